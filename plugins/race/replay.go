package race

import (
	"cmp"
	"slices"
)

// What the sieve and the claims leave in doubt is put to a screen or to cells, in the order of its batches.

// replay checks records lane by lane.
func (w *recorder) replay(t *accessLog, records []*record) {
	w.wake()
	slices.SortStableFunc(records, bySequence)
	a := t.area
	if a.space == local {
		if t.cells == nil {
			t.cells = &cells{store: &store{scratch: true}}
		}
		for _, r := range records {
			if found := t.cells.replay(w.checker, a, r); len(found) > 0 {
				w.runner.AwaitTurn()
				w.report(a, r, found)
			}
		}
		return
	}
	w.runner.AwaitTurn()
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.replaying.Load() {
		w.startReplay(a, nil)
	}
	w.catchUp(a, w.batch.Index)
	w.replayGlobal(a, records)
}

// replayGlobal takes records in their order.
func (c *checker) replayGlobal(a *area, records []*record) {
	if a.screen != nil {
		if !a.screen.passes(records) {
			c.restart()
		}
		return
	}
	for _, r := range records {
		c.report(a, r, a.cells.replay(c, a, r))
	}
}

// startReplay readies an area for replaying some lines or, given nil, all.
func (c *checker) startReplay(a *area, lines *bitmap) {
	switch {
	case a.isForgotten.Load():
		c.restart()
	case c.speculates && c.ordersBatches && lines == nil:
		a.screen = newScreen(c, a, nil)
	default:
		a.cells = &cells{store: &a.store, only: lines}
	}
	a.replaying.Store(true)
	if !c.ordersBatches {
		slices.SortStableFunc(a.filed, func(x, y batchRecords) int { return cmp.Compare(x.index, y.index) })
	}
}

// catchUp replays the history of the batches before the given one.
func (c *checker) catchUp(a *area, before uint64) {
	for ; len(a.filed) > 0 && (a.filed[0].index < before || c.ordersBatches); a.filed = a.filed[1:] {
		records := a.filed[0].records
		slices.SortStableFunc(records, bySequence)
		c.replayGlobal(a, records)
	}
}

// conclude replays what is left of an area's history, once no batch runs.
func (c *checker) conclude(a *area) {
	if !a.replaying.Load() {
		c.compareClaims(a)
		if a.disputedLines == 0 || c.screensDisputes(a) {
			return
		}
		c.startReplay(a, &a.disputed)
	}
	c.backlog.run()
	c.catchUp(a, ^uint64(0))
}

// screensDisputes reports whether a screen shows that atomics order the accesses to an area's disputed lines.
func (c *checker) screensDisputes(a *area) bool {
	if !c.ordersBatches || c.copies {
		return false
	}
	c.backlog.run()
	s := newScreen(c, a, &a.disputed)
	for _, filed := range a.filed {
		slices.SortStableFunc(filed.records, bySequence)
		if !s.passes(filed.records) {
			return false
		}
	}
	return true
}
