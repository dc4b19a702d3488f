// Package device wires the engine to the checks. Every front end launches kernels through it.
package device

import (
	"context"
	"errors"
	"io"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Options says how to run a launch. The zero value has every check on.
type Options struct {
	Skip         Checks // the checks to leave out
	Strict       bool   // also report same-value writes and the first guess of a compare-and-swap loop
	Threads      int    // 0 for one on each core
	SubGroupSize int    // 0 for the kernel's or the target's own
	Quick        bool   // run only the first and the last work-group
	Plugins      []plugins.Plugin
	Stdout       io.Writer // takes printf's output; nil drops it
	// Progress, if set, is called now and then from any goroutine with counts of work-groups.
	Progress func(done, total uint64)
}

// Result is what a launch found.
type Result struct {
	Findings []plugins.Finding
	// GroupsRun is less than Groups after a quick, hung or cancelled run, which is not a clean one.
	GroupsRun, Groups uint64
	// Stopped says where the work-items of a cancelled run were.
	Stopped []plugins.Location
}

// Program is a program loaded on the device. It holds the lowered kernels and the values of the
// program-scope variables. Goroutines may share it.
type Program struct {
	*program.Program
}

// Load readies a program. Programs that pass pointers to each other through memory must share
// addresses, which may otherwise be nil.
func Load(p *program.Program, addresses *memory.Map) *Program {
	return &Program{p}
}

// Prepare lowers a kernel, and lists all that it needs and that cannot be run. Launch does so too.
func (p *Program) Prepare(k *program.Kernel) error { return nil }

// LocalMemory returns the bytes of local memory that a kernel declares.
func (p *Program) LocalMemory(k *program.Kernel) (int64, error) { return 0, nil }

// Launch runs a kernel. If ctx ends first, it returns the findings so far with ctx's cause.
func (p *Program) Launch(ctx context.Context, launch interp.Launch, options Options) (Result, error) {
	return Result{}, errors.New("the engine is not written yet")
}

// Release gives back the memory of the program-scope variables.
func (p *Program) Release() {}
