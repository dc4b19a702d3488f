// Package irtest runs hand-written IR for the engine's tests, which so need no compiler.
package irtest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// T is what a test, or one of rapid's checks, provides.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Declarations declares the built-ins that tests use most.
const Declarations = `
declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z12get_local_idj(i32)
declare i64 @_Z12get_group_idj(i32)
declare void @_Z7barrierj(i32)
declare void @_Z17sub_group_barrierj(i32)
declare void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)
`

// Kernel is the kernel @k of a module.
type Kernel struct {
	*interp.Program
	Source *program.Kernel
}

// Load parses IR, to which it adds Declarations.
func Load(t T, text string) Kernel {
	t.Helper()
	module, err := parse.Module("test.ll", text+Declarations)
	must(t, err)
	p, err := describe.Program(module)
	must(t, err)
	k, err := p.Kernel("k")
	must(t, err)
	return Kernel{interp.Load(p, nil), k}
}

func must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Line returns a one-dimensional range.
func Line(global, local uint64) workitem.Range {
	return workitem.Range{Dims: 1, Global: workitem.ID{global, 1, 1}, Local: workitem.ID{local, 1, 1}}
}

// Launch runs the kernel on buffers, which it changes in place.
func (k Kernel) Launch(ctx context.Context, r workitem.Range, options interp.Options, buffers ...[]uint64) (interp.Result, error) {
	launch := interp.Launch{Kernel: k.Source, Range: r}
	for _, buffer := range buffers {
		object, err := memory.New(8 * int64(len(buffer)))
		if err != nil {
			return interp.Result{}, err
		}
		defer object.Release()
		if _, err := binary.Encode(object.Bytes(), binary.LittleEndian, buffer); err != nil {
			return interp.Result{}, err
		}
		launch.Args = append(launch.Args, interp.Arg{Object: object})
	}
	result, err := k.Run(ctx, launch, options)
	for i, buffer := range buffers {
		err = cmp.Or(err, binary.Read(bytes.NewReader(launch.Args[i].Object.Bytes()), binary.LittleEndian, buffer))
	}
	return result, err
}

// MustLaunch is Launch for a kernel that must run to its end or to a hang.
func (k Kernel) MustLaunch(t T, r workitem.Range, options interp.Options, buffers ...[]uint64) interp.Result {
	t.Helper()
	result, err := k.Launch(context.Background(), r, options, buffers...)
	must(t, err)
	return result
}
