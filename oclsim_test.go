package oclsim_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
)

const (
	reverseIR     = "examples/race/reverse.ll"
	firstBodyLine = 4
)

// kernelIR returns a module with one kernel, whose body has its global id in %id.
func kernelIR(params, body, rest string) oclsim.Input {
	return oclsim.String("k.ll", fmt.Sprintf(`target triple = "spir64"
define spir_kernel void @k(%s) {
%%id = call i64 @_Z13get_global_idj(i32 0)
%s
}
declare i64 @_Z13get_global_idj(i32)
%s`, params, body, rest))
}

func items(n int) oclsim.Launch { return oclsim.Launch{Global: oclsim.Size{n}} }

func reversal(kernel string) oclsim.Launch {
	return oclsim.Launch{Kernel: kernel, Global: oclsim.Size{64}, Local: oclsim.Size{64}}
}

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	asWanted := err == nil
	if want != "" {
		asWanted = err != nil && strings.Contains(err.Error(), want)
	}
	if !asWanted {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func Example() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.File("examples/race/reverse.ll"))
	if err != nil {
		panic(err)
	}
	in, out := make([]float32, 64), make([]float32, 64)
	launch := oclsim.Launch{Kernel: "reverse", Global: oclsim.Size{64}, Skip: oclsim.CheckUninit}
	result, err := program.Run(ctx, launch, oclsim.In(in), oclsim.Out(out))
	if err != nil {
		panic(err)
	}
	for _, f := range result.Findings {
		fmt.Println(f.Kind, "between lines", f.Locations[0].Line, "and", f.Locations[1].Line)
	}
	// Output: data-race between lines 8 and 7
}

func TestBuffersKeepTheirStateAcrossLaunches(t *testing.T) {
	p, launch := oclsimtest.Load(t, oclsim.File(reverseIR)), reversal("reverse_fixed")
	a, b := must(oclsim.NewOutput[float32](64)), must(oclsim.NewOutput[float32](64))
	wantError(t, a.Write(0, make([]float32, 63)), "")
	f := oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.Uninitialized}, p, launch, a, oclsim.Out(make([]float32, 64)))
	oclsimtest.Equal(t, f.Count, 1)
	wantError(t, a.Write(63, []float32{7}), "")
	oclsimtest.Run(t, p, launch, a, b)
	oclsimtest.Equal(t, must(b.Read()), []float32{0: 7, 63: 0})
	oclsimtest.Run(t, p, launch, b, a)
	oclsimtest.Equal(t, must(a.Read()), []float32{63: 7})
	wantError(t, a.Write(63, []float32{1, 2}), "do not fit")

	wantError(t, a.Close(), "")
	_, readErr := a.Read()
	_, bufferErr := p.Run(t.Context(), launch, b, a)
	wantError(t, p.Close(), "")
	_, programErr := p.Run(t.Context(), launch, b, b)
	for _, err := range []error{readErr, bufferErr, programErr} {
		if !errors.Is(err, oclsim.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
}

func TestVariablesLastAcrossLaunches(t *testing.T) {
	p := oclsimtest.Load(t, kernelIR("ptr addrspace(1) %out", `
%old = atomicrmw add ptr addrspace(1) @count, i32 1 monotonic
store i32 %old, ptr addrspace(1) %out
ret void`, "@count = addrspace(1) global i32 40"))
	out := make([]int32, 1)
	for range 3 {
		oclsimtest.Run(t, p, items(1), oclsim.Out(out))
	}
	oclsimtest.Equal(t, out[0], 42)
}

func copier(t *testing.T) *oclsim.Program {
	return oclsimtest.Load(t, kernelIR("ptr addrspace(1) %in, ptr addrspace(1) %out", `
%from = getelementptr i32, ptr addrspace(1) %in, i64 %id
%to = getelementptr i32, ptr addrspace(1) %out, i64 %id
%x = load i32, ptr addrspace(1) %from
%y = add i32 %x, 1
store i32 %y, ptr addrspace(1) %to
ret void`, ""))
}

func TestSlices(t *testing.T) {
	p, x := copier(t), []int32{1, 2, 3, 4}
	oclsimtest.Run(t, p, items(3), oclsim.In(x), oclsim.Out(x))
	oclsimtest.Run(t, p, items(1), oclsim.In(x[:2]), oclsim.Out(x[2:]))
	oclsimtest.Equal(t, x, []int32{2, 3, 3, 4})
	oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.DataRace}, p, items(3), oclsim.In(x), oclsim.InOut(x[1:]))
	oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.AccessMode}, p, items(3), oclsim.In(x), oclsim.In(x))
	oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.OutOfBounds}, p, items(1), oclsim.In([]int32{}), oclsim.Out(x))
	oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.InvalidPointer}, p, items(1), nil, oclsim.Out(x))
}

func TestBadLaunches(t *testing.T) {
	p, x := oclsimtest.Load(t, oclsim.File(reverseIR)), oclsim.InOut(make([]float32, 64))
	for want, launch := range map[string]oclsim.Launch{
		"no Global size": {Kernel: "reverse"},
		"is negative":    {Kernel: "reverse", Global: oclsim.Size{-1}},
		"did you mean":   {Kernel: "revers"},
		"name one of":    {},
	} {
		_, err := p.Run(t.Context(), launch, x, x)
		wantError(t, err, want)
	}
	for want, args := range map[string][]oclsim.Arg{
		"takes 2 arguments, not 1":      {x},
		"*out: it takes a Buffer":       {x, oclsim.Value(1)},
		"cannot take Go's string":       {x, oclsim.In([]string{"a"})},
		"was not made by":               {x, (*oclsim.Buffer[float32])(nil)},
		"Go's float64 does not match f": {x, oclsim.In([]float64{1})},
	} {
		_, err := p.Run(t.Context(), reversal("reverse"), args...)
		wantError(t, err, want)
	}
	_, err := oclsim.NewOutput[float32](-1)
	wantError(t, err, "limit")
	_, err = oclsim.Load(t.Context(), oclsim.File("absent.ll"))
	wantError(t, err, "absent.ll")
	_, err = oclsim.Load(t.Context(), oclsim.Module(nil))
	wantError(t, err, "cannot print the module")
}

func TestContextStopsALaunch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := oclsimtest.Load(t, oclsim.Func("stop", func(*oclsim.Call) { cancel() }),
		kernelIR("", "br label %loop\nloop:\ncall void @stop()\nbr label %loop", "declare void @stop()"))
	if result, err := p.Run(ctx, items(1)); !errors.Is(err, context.Canceled) || result.Complete {
		t.Errorf("got %v and %v", result, err)
	}
}

func TestSourceFromFS(t *testing.T) {
	clangtest.Need(t)
	files := fstest.MapFS{
		"gpu/k.cl": {Data: []byte(`#include "lib/a.h"
kernel void k(read_only image2d_t image, sampler_t s, local float *scratch, global float *out, uchar n, float f, float3 v) {
  *scratch = read_imagef(image, s, (int2)(5, 0)).x;
  out[0] = *scratch + A + B + C + n + f + v.z;
  out[1] = 1; // oclsim: ignore out-of-bounds
}`)},
		"gpu/lib/a.h": {Data: []byte("#include \"b.h\"\n#define A 10")},
		"gpu/lib/b.h": {Data: []byte("#define B 100")},
	}
	p := oclsimtest.Load(t, oclsim.FS(files, "gpu/k.cl"), oclsim.BuildOptions("-DC=1000"))
	image := must(oclsim.NewImage(memory.Image{Kind: memory.Image2D, Order: memory.OrderR, Type: memory.Float, Width: 2, Height: 1}, []float32{1, 2}))
	out := make([]float32, 1)
	args := []oclsim.Arg{image, oclsim.Sampler(memory.AddressClampToEdge), oclsim.Local[float32](1), oclsim.Out(out),
		oclsim.Value(200), oclsim.Value(0.5), oclsim.Value([3]float32{2: 4})}
	oclsimtest.Run(t, p, items(1), args...)
	oclsimtest.Equal(t, out[0], 1316.5)
	for _, n := range []int{256, -1} {
		args[4] = oclsim.Value(n)
		_, err := p.Run(t.Context(), items(1), args...)
		wantError(t, err, "does not fit in uchar")
	}
}

func TestGoroutinesShareAProgram(t *testing.T) {
	p, in := oclsimtest.Load(t, oclsim.File(reverseIR)), must(oclsim.NewBuffer([]float32{0: 1, 63: 0}))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				out := make([]float32, 64)
				oclsimtest.Expect(t, oclsimtest.Want{Kind: plugins.DataRace}, p, reversal("reverse"), in, oclsim.Out(out))
				oclsimtest.Run(t, p, reversal("reverse_fixed"), in, oclsim.Out(out))
				oclsimtest.Equal(t, out, []float32{63: 1})
			}
		})
	}
	group.Wait()
}

// A bufferLog is a plugin that notes the buffer of each access.
type bufferLog struct{ buffers []*memory.Object }

func (*bufferLog) Name() string { return "buffers" }

func (l *bufferLog) Attach(*plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		l.buffers = append(l.buffers, a.Object.Buffer)
	}})
}

func TestDroppedMemoryIsGivenBack(t *testing.T) {
	p := must(oclsim.Load(t.Context(), kernelIR("ptr addrspace(1) %p",
		"store i32 1, ptr addrspace(1) %p\nstore i32 1, ptr addrspace(1) @v\nret void",
		"@v = addrspace(1) global i32 0")))
	log := new(bufferLog)
	launch := oclsim.Launch{Global: oclsim.Size{1}, Plugins: []plugins.Plugin{log}}
	oclsimtest.Run(t, p, launch, must(oclsim.NewOutput[int32](1)))
	buffer, variable := log.buffers[0], log.buffers[1]
	for tries := 0; !buffer.Released() || !variable.Released(); tries++ {
		if tries == 1000 {
			t.Fatalf("released: the buffer %v, the variable %v", buffer.Released(), variable.Released())
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
}

func TestManyLaunchesLeaveTheHeapFlat(t *testing.T) {
	p, launch := oclsimtest.Load(t, oclsim.File(reverseIR)), reversal("reverse_fixed")
	in, out := must(oclsim.NewBuffer(make([]float32, 64))), make([]float32, 64)
	heapAfter := func(launches int) int64 {
		for range launches {
			must(p.Run(t.Context(), launch, in, oclsim.Out(out)))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(100)
	if grown := heapAfter(100_000) - before; grown > 100_000 {
		t.Errorf("the heap grew by %d bytes", grown)
	} else {
		t.Logf("the heap grew by %d bytes", grown)
	}
}

// BenchmarkLaunch runs 64 work-items, with local memory and a barrier, under every check.
func BenchmarkLaunch(b *testing.B) {
	p, launch := oclsimtest.Load(b, oclsim.File(reverseIR)), reversal("reverse_fixed")
	in, out := make([]float32, 64), make([]float32, 64)
	for name, args := range map[string][]oclsim.Arg{
		"buffers": {must(oclsim.NewBuffer(in)), must(oclsim.NewBuffer(out))},
		"slices":  {oclsim.In(in), oclsim.Out(out)},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(p.Run(b.Context(), launch, args...))
			}
		})
	}
}

func TestUnreachedAccesses(t *testing.T) {
	clangtest.Need(t)
	p := oclsimtest.Load(t, oclsim.String("k.cu", `#include <assert.h>
__device__ void set(int *p) { *p = 1; }
__global__ void k(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, own[4] = {};
  assert(n >= 0);
  if (n > 9) { own[n % 4] = 1; printf("%d", own[i % 4]); set(out); }
  set(out + i);
  if (i == 9999) out[i] = 2;
  if (n == 1)
    atomicAdd(out + i, 1);
}`))
	for n, want := range [][]int{{10}, nil} {
		launch := oclsim.Launch{Global: oclsim.Size{10_000}, Threads: 4}
		result := oclsimtest.Run(t, p, launch, oclsim.Out(make([]int32, 10_000)), oclsim.Value(n))
		var lines []int
		for _, place := range result.Unreached {
			lines = append(lines, place.Line)
		}
		oclsimtest.Equal(t, lines, want)
		oclsimtest.Equal(t, strings.HasSuffix(result.String(), "; 1 memory access was never reached, so not checked: k.cu:10\n"), want != nil)
	}
}
