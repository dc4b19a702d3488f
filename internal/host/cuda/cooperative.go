package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/gridsync"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/plugins"
)

// Only a cooperative launch may use the grid's barrier. Its state is a variable of the program, so
// such launches run one at a time, as they may on a GPU.

// acquireGridBarrier waits until no other cooperative launch is running. Meanwhile this one counts
// as stalled, so that it does not hide a hang of the other.
func (w *work) acquireGridBarrier() {
	c := w.context
	if c.gridBarrier.TryLock() {
		return
	}
	w.Yield()
	c.stalledKernels++
	c.rt.commands.Unlocked(c.gridBarrier.Lock)
	c.stalledKernels--
}

// withCooperative returns a copy of the launch that is cooperative, or is not.
func (op *kernelOperation) withCooperative(cooperative bool) *kernelOperation {
	changed := *op
	changed.cooperative = cooperative
	return &changed
}

// forbiddenGridWaits returns the sites that a launch which is not cooperative must not reach. A
// program that asks is_valid has none, since it is always told yes.
func forbiddenGridWaits(l *plugins.Launch) (waits []*plugins.Site) {
	for _, site := range l.Sites {
		if in := ir.Of(site); site.Atomic && in != nil && in.Block.Func.Name == gridsync.Wait {
			waits = append(waits, site)
		}
	}
	asksIfValid := func(f *ir.Function) bool { return f.Name == gridsync.IsValid }
	if waits == nil || slices.ContainsFunc(ir.Of(l.Kernel.Program).Functions, asksIfValid) {
		return nil
	}
	return waits
}

// reportGridWait is for a forbidden wait, at which a GPU traps.
func (r *kernelRun) reportGridWait(e *plugins.Event) {
	r.fail(cu.ErrorLaunchFailure)
	r.launch.Report(plugins.Sighting{Kind: plugins.InvalidLaunch, Event: e}, func() (plugins.Finding, func(plugins.Summary) string) {
		return plugins.Finding{
			Message:   "the grid's sync is reached in a launch that is not cooperative",
			Locations: r.launch.Trace(e, "reached"),
			Hint:      "launch the kernel with " + r.context.rt.name("LaunchCooperativeKernel"),
		}, nil
	})
}
