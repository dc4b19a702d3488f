package race

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// Between batches, barriers do not matter. A batch that has finished claims the bytes that it used,
// in a bitmap for each usage, and files its records in the area's history. While no claims conflict,
// nothing is ever replayed. Once some do, the whole history is, and from then on every batch, in the
// order of the batches: so the findings do not depend on which thread came first.

const (
	claimPage  = 32 << 10 // bytes of the area
	claimWords = claimPage / 64
	// spareHistory is how far history may outgrow its area before it has to be thinned or replayed.
	spareHistory = 8 << 20
)

// claims has, for each usage, pages with a bit for each byte.
type claims [usages][][]uint64

// A chapter is the records of one batch.
type chapter struct {
	index   uint64
	records []*record
}

// eachWord visits the words of a bitmap that cover a record's bytes, with a mask for each.
func (r *record) eachWord(visit func(page, word, mask uint64)) {
	if r.eachRun(func(from, to int64) {
		for at := uint64(from); at < uint64(to); at = at&^63 + 64 {
			mask := ^uint64(0) << (at & 63)
			if uint64(to) < at|63+1 {
				mask &= 1<<(to&63) - 1
			}
			visit(at/claimPage, at%claimPage/64, mask)
		}
	}) {
		return
	}
	// Each lane's bytes are in one word, and neighbours' often in the same.
	var current, mask uint64
	own, column, first, coordinates := uint64(1)<<r.size-1, r.column, int(r.first), r.batch.Coordinates
	for lane := range r.lanes.All() {
		at := uint64(r.base)
		if column != nil {
			at += uint64(column[lane-first])
		} else {
			at += uint64(r.strides.At(coordinates[lane]))
		}
		if at/64 != current {
			if mask != 0 {
				visit(current/claimWords, current%claimWords, mask)
			}
			current, mask = at/64, 0
		}
		mask |= own << (at & 63)
	}
	visit(current/claimWords, current%claimWords, mask)
}

// meets reports whether any byte that a record touches is claimed with a usage that it conflicts with.
func (c *claims) meets(r *record) bool {
	u := r.usage(memory.ScopeDevice)
	rivals := make([][][]uint64, 0, usages)
	for v, pages := range c {
		if pages != nil && u.conflicts(usage(v)) &&
			slices.ContainsFunc(pages[r.low/claimPage:(r.high-1)/claimPage+1], func(page []uint64) bool { return page != nil }) {
			rivals = append(rivals, pages)
		}
	}
	var met uint64
	if len(rivals) > 0 {
		r.eachWord(func(page, word, mask uint64) {
			for _, pages := range rivals {
				if words := pages[page]; words != nil {
					met |= words[word] & mask
				}
			}
		})
	}
	return met != 0
}

// claim claims a record's bytes, and reports whether any were not claimed so before.
func (a *area) claim(r *record) bool {
	u := r.usage(memory.ScopeDevice)
	if a.claims[u] == nil {
		a.claims[u] = make([][]uint64, a.size/claimPage+1)
	}
	pages := a.claims[u]
	var fresh uint64
	r.eachWord(func(page, word, mask uint64) {
		if pages[page] == nil {
			pages[page] = zeroed[uint64](&a.store, claimWords)
		}
		fresh |= mask &^ pages[page][word]
		pages[page][word] |= mask
	})
	return fresh != 0
}

// commit checks a finished batch's records of a global area against its other groups and all other batches.
func (w *watcher) commit(t *trail) {
	if len(t.closed) == 0 {
		return
	}
	if w.batch.Groups > 1 && !t.suspect && (w.now > 0 || slices.ContainsFunc(t.closed, isNarrowOrCopy)) {
		t.suspect = !w.sieve.passes(t.closed, memory.ScopeGroup, workitem.MaxGroupSize, false)
	}
	if !t.suspect && uint64(w.batch.Groups) == w.groups && t.area.cells == nil {
		return
	}
	if w.synchronizes { // history must be in an order that agrees with happens-before
		w.runner.AwaitTurn()
	}
	if t.suspect || !w.file(t) {
		w.replay(t, t.closed)
	}
}

func isNarrowOrCopy(r *record) bool { return r.copy != 0 || r.atomic && r.scope < memory.ScopeDevice }

// file makes a trail's claims and keeps its records, unless they need replaying.
func (w *watcher) file(t *trail) bool {
	a := t.area
	claimed := w.sieve.condense(t.closed, memory.ScopeDevice)
	a.mu.Lock()
	crowded := a.bytes > 2*a.size+spareHistory
	if a.cells != nil || a.bytes > 4*a.size+4*spareHistory || slices.ContainsFunc(claimed, a.claims.meets) {
		a.mu.Unlock()
		return false
	}
	// Where atomics order nothing, one reader is witness enough for all the others.
	thin := crowded && !w.synchronizes && slices.ContainsFunc(claimed, func(r *record) bool { return r.usage(memory.ScopeDevice) != plainWrite })
	if thin {
		claimed = t.closed
	}
	for _, r := range claimed {
		if !a.claim(r) && thin && r.usage(memory.ScopeDevice) != plainWrite {
			r.count = 0
		}
	}
	records := make([]*record, 0, len(t.closed))
	for _, r := range t.closed {
		if r.count > 0 {
			kept := &w.kept.records.copyOf(*r)[0]
			a.bytes += kept.own(&w.kept, true)
			records = append(records, kept)
		}
	}
	a.history = append(a.history, chapter{w.batch.Index, records})
	a.mu.Unlock()
	return true
}

// replay checks records lane by lane.
func (w *watcher) replay(t *trail, records []*record) {
	slices.SortStableFunc(records, bySequence)
	a := t.area
	if a.space == local {
		if t.cells == nil {
			t.cells = &cells{store: &store{scratch: true}}
		}
		for _, r := range records {
			if found := t.cells.replay(w.checker, a, r); len(found) > 0 {
				w.runner.AwaitTurn()
				w.report(r, found)
			}
		}
		return
	}
	w.runner.AwaitTurn()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.cells == nil {
		if a.cells = (&cells{store: &a.store}); !w.synchronizes {
			slices.SortStableFunc(a.history, func(x, y chapter) int { return cmp.Compare(x.index, y.index) })
		}
	}
	w.catchUp(a, w.batch.Index)
	for _, r := range records {
		w.report(r, a.cells.replay(w.checker, a, r))
	}
}

// catchUp replays the history of the batches before the given one.
func (c *checker) catchUp(a *area, before uint64) {
	for ; len(a.history) > 0 && (a.history[0].index < before || c.synchronizes); a.history = a.history[1:] {
		records := a.history[0].records
		slices.SortStableFunc(records, bySequence)
		for _, r := range records {
			c.report(r, a.cells.replay(c, a, r))
		}
	}
}
