package restrict_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/restrict"
	"github.com/oclsim/oclsim/workitem"
)

const kernels = `
kernel void twice(global const int *restrict in, global int *restrict out) {
	size_t i = get_global_id(0);
	out[i] = in[i];
	out[i] += in[i];
}
kernel void backwards(global const int *restrict in, global int *restrict out, int n) {
	for (int i = n - 1 - get_global_id(0); i >= 0; i -= get_global_size(0)) out[i] = 2 * in[i];
}
kernel void refined(global const char *restrict in, global int *restrict out, int at) {
	out[0] = 1;
	char next = in[4];
	((global char *)out)[9] = in[3 + at] + next;
	out[3] = in[8 + at] + in[5];
	out[4] = in[at];
}
kernel void image(read_only image2d_t from, write_only image2d_t to) {
	int2 at = (int2)(get_global_id(0), 0);
	write_imagef(to, at, read_imagef(from, at));
}`

func words(count int) interp.Arg { return kerneltest.Buffer(make([]int32, count)...) }

func integer(n int32) interp.Arg { return interp.Arg{Bytes: kerneltest.Buffer(n).Object.Bytes()} }

func launch(t *testing.T, r *kerneltest.Rig, options device.Options, kernel string, args ...interp.Arg) []plugins.Finding {
	t.Helper()
	k, err := r.Kernel(kernel)
	if err != nil {
		t.Fatal(err)
	}
	four := workitem.ID{4, 1, 1}
	result, err := r.Launch(t.Context(), interp.Launch{Kernel: k, Range: workitem.Range{Dims: 1, Global: four, Local: four}, Args: args}, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

func TestArgumentsInOneBuffer(t *testing.T) {
	r := kerneltest.New(t, "k.cl", kernels, "")
	whole := words(2048)
	r.Finds(plugins.Restrict, "written through the restrict pointer out and then read through the restrict pointer in", "twice", 1024, whole, whole)
	r.Clean("twice", 1024, whole, interp.Arg{Object: whole.Object, Offset: 4096})

	low, high := interp.Arg{Object: whole.Object.Part(0, 4096)}, interp.Arg{Object: whole.Object.Part(4096, 4096)}
	r.Clean("twice", 1024, low, high)
	r.Finds(plugins.Restrict, "in[0]", "twice", 1024, interp.Arg{Object: whole.Object, Offset: 4096}, high)
}

func TestInPlace(t *testing.T) {
	r := kerneltest.New(t, "k.cl", kernels, "")
	const count = 40_000 // more iterations than a trail logs
	data := words(count)
	r.Clean("backwards", 4, data, data, integer(count))
	found := launch(t, r, device.Options{Strict: true}, "backwards", data, data, integer(count))
	if len(found) != 1 || found[0].Count != count {
		t.Errorf("got %+v, want one finding for every element", found)
	}
}

func TestCellsAreCutFiner(t *testing.T) {
	r := kerneltest.New(t, "k.cl", kernels, "")
	data := words(8)
	var got []string
	for _, f := range r.Run("refined", 1, data, data, integer(1)) {
		element, _, _ := strings.Cut(f.Message, " ")
		got = append(got, element)
	}
	if want := []string{"in[1]", "in[9]"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestImageInPlace(t *testing.T) {
	r := kerneltest.New(t, "k.cl", kernels, "")
	newImage := func() interp.Arg {
		description, err := memory.NewImage(memory.Image{Kind: memory.Image2D, Order: memory.OrderR, Type: memory.Float, Width: 4, Height: 1})
		if err != nil {
			t.Fatal(err)
		}
		image := words(4)
		image.Object.Image = description
		return image
	}
	source, strict := newImage(), device.Options{Strict: true}
	r.Clean("image", 4, source, source)
	if found := launch(t, r, strict, "image", source, newImage()); len(found) != 0 {
		t.Errorf("got %+v for two images", found)
	}
	if found := launch(t, r, strict, "image", source, source); len(found) != 1 || found[0].Kind != plugins.Restrict {
		t.Errorf("got %+v for one image", found)
	}
}

// spy notes whether the check subscribes to anything.
type spy struct {
	restrict.Plugin
	subscribed *bool
}

func (s spy) Attach(l *plugins.Launch) plugins.Subscription {
	*s.subscribed = s.Plugin.Attach(l).Events != nil
	return plugins.Subscription{}
}

func TestSubscribesOnlyToSharedMemory(t *testing.T) {
	r := kerneltest.New(t, "k.cl", kernels, "")
	var subscribed bool
	options := device.Options{Options: interp.Options{Plugins: []plugins.Plugin{spy{subscribed: &subscribed}}}}
	data := words(4)
	launch(t, r, options, "twice", data, words(4))
	if subscribed {
		t.Error("it subscribes to two buffers")
	}
	launch(t, r, options, "twice", data, data)
	if !subscribed {
		t.Error("it does not subscribe to one buffer under two names")
	}
}
