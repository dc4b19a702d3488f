package difftest

import (
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

var (
	moreSeeds = flag.String("seeds", "", "a pattern of more IR files to mutate")
	mutants   = flag.Int("mutants", 300, "how many mutants of IR to run")
)

// seeds returns valid modules. A file may hold several, parted by "; ---".
func seeds(t testing.TB) (texts []string) {
	for _, pattern := range []string{"testdata/*.ll", "../../../testdata/workloads/*.ll", "../../../interp/internal/builtin/testdata/*.ll", *moreSeeds} {
		paths, err := filepath.Glob(pattern)
		must(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			must(t, err)
			for text := range strings.SplitSeq(string(data), "; ---") {
				_, err := parse.Module(path, text)
				must(t, err)
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func FuzzRun(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text, uint64(0), uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64, edits uint8) {
		runAnything(t, mutate(text, rand.New(rand.NewPCG(seed, 0)), int(edits%16)))
	})
}

// TestMutantsRun is FuzzRun without the fuzzer, whose changes to bytes seldom leave IR valid.
func TestMutantsRun(t *testing.T) {
	texts := seeds(t)
	launched := 0
	for seed := *firstSeed; seed < *firstSeed+*mutants; seed++ {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		text := mutate(texts[random.IntN(len(texts))], random, 1+random.IntN(24))
		if *keep != "" { // beforehand, in case the process dies
			must(t, os.WriteFile(filepath.Join(*keep, "latest.ll"), []byte(text), 0o666))
		}
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) { launched += runAnything(t, text) })
		if !passed && *keep != "" {
			must(t, os.Rename(filepath.Join(*keep, "latest.ll"), filepath.Join(*keep, fmt.Sprintf("mutant%d.ll", seed))))
		}
	}
	t.Logf("%d mutants gave %d launches", *mutants, launched)
	if launched < *mutants/4 {
		t.Error("too few mutants could run")
	}
}

// runAnything launches the first kernels of a text that verifies, and returns how many started.
// They may be refused, have findings or be cancelled, but oclsim must not fail.
func runAnything(t *testing.T, text string) (launched int) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	module, err := parse.Module("fuzz.ll", text)
	if err != nil {
		return 0
	}
	source, err := describe.Program(module)
	if err != nil {
		return 0
	}
	p := device.Load(source, nil)
	defer p.Release()
	for _, k := range source.Kernels[:min(len(source.Kernels), 4)] {
		if p.Prepare(k) == nil && launchAnything(t, p, k) {
			launched++
		}
	}
	return launched
}

func launchAnything(t *testing.T, p *device.Program, k *program.Kernel) (started bool) {
	launch := interp.Launch{Kernel: k, SharedMem: 256, Range: workitem.Range{Dims: 2, Global: workitem.ID{70, 2, 1}, Local: workitem.ID{35, 1, 1}}}
	for _, param := range k.Params {
		arg := anyArgument(t, param)
		if arg.Object != nil {
			defer arg.Object.Release()
		}
		launch.Args = append(launch.Args, arg)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	result, err := p.Launch(ctx, launch, device.Options{Options: interp.Options{Threads: 2, Stdout: io.Discard}})
	if err != nil && strings.Contains(err.Error(), "internal error") {
		t.Error(err)
	}
	var found report.Collector
	found.AddLaunch(launch.Kernel, launch.Range, report.Result(result))
	found.Report()
	return result.Groups > 0
}

func anyArgument(t *testing.T, param *program.Param) interp.Arg {
	switch param.Kind {
	case program.ValueParam, program.SamplerParam:
		size := min(param.Type.Size, 1<<16)
		if param.Kind == program.SamplerParam {
			size = 4
		}
		return interp.Arg{Bytes: append([]byte{18}, make([]byte, size)...)[:size]}
	case program.LocalParam:
		return interp.Arg{LocalSize: 1024}
	}
	object, err := memory.New(4096)
	must(t, err)
	for i := range 512 {
		binary.LittleEndian.PutUint32(object.Bytes()[4*i:], uint32(i*i%23))
	}
	if param.Kind == program.ImageParam {
		format := memory.Formats()[param.Index*37%len(memory.Formats())]
		object.Image, err = memory.NewImage(memory.Image{Kind: param.Image, Order: format.Order, Type: format.Type, Width: 8, Height: 1, Depth: 1, Layers: 1})
	}
	if err != nil {
		t.Log(err)
	}
	return interp.Arg{Object: object}
}
