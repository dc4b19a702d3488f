package race

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// What it takes to explain a race in global memory is most of what it costs to look for one. So where
// the engine can run the launch again, the check speculates that there is none:
//
//   - If atomics do not order batches, an area forgets its history once that is no longer small.
//   - If they do, an area that would be replayed whole is only screened: see screen.go.
//
// At a dispute that it then cannot settle, it has the launch restarted.

// Saving buffers is worth so many bytes for each work-item. Replaying is far dearer than keeping
// history, and a few work-items may need much of it, so there it is always worth leastSaved.
const (
	savedToForget, savedToScreen = 16, 256
	leastSaved                   = 8 << 20
)

// speculate reports whether the check may.
func (c *checker) speculate() bool {
	l := c.launch
	if l.Speculate == nil || c.copies || c.pipelines || !c.matters[global] && !c.matters[images] {
		return false
	}
	const manyItems = 1 << 40
	items := int64(min(l.Range.Global.Volume(), manyItems))
	switch {
	case c.ordersBatches:
		return l.Speculate(max(items*savedToScreen, leastSaved))
	case items*savedToForget > limits.keptHistory:
		return l.Speculate(items * savedToForget)
	}
	return l.Speculate(0)
}

// mayForget reports whether history is kept only while it is small.
func (c *checker) mayForget() bool { return c.speculates && !c.ordersBatches }

// forget drops an area's history unless that is sure to be needed, and reports whether it is gone.
func (a *area) forget() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.disputedLines == 0 && !a.replaying.Load() {
		a.isForgotten.Store(true)
		a.filed = nil
	}
	return a.isForgotten.Load()
}

// restart gives up a launch in which the check speculated.
func (c *checker) restart() {
	c.gaveUp.Store(true)
	panic(plugins.Abort{Err: plugins.ErrRestart})
}

// claimsFlagsEarly reports whether it has emptied a long log by committing it. That loses nothing
// where all are writes of one value, and some are already known to be unordered.
func (w *recorder) claimsFlagsEarly(t *accessLog) bool {
	a := t.area
	isOther := func(r *record) bool { return r.usage(memory.ScopeDevice) != flagWrite }
	isOnlyWritten := a.phases[plainRead]|a.phases[atomicRead]|a.phases[atomicWrite] == 0
	isAllOpen := len(t.closed)+len(t.sinceBarrier) == 0
	if !w.mayForget() || a.space == local || !isOnlyWritten || !isAllOpen || slices.ContainsFunc(t.open, isOther) {
		return false
	}
	if w.seeksSameValue(a) {
		w.sieves(t, t.open, memory.ScopeItem)
	}
	if !a.sameValue.Load() || !a.forget() { // a replay needs whole stretches between barriers
		return false
	}
	w.commitSoFar(t)
	return true
}
