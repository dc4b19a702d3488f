package race

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/oclsim/oclsim/memory"
)

// Between batches, barriers do not matter. A batch that has finished claims the bytes that it used,
// in a bitmap for each usage, and files its records in the area's history. While no claims conflict,
// nothing is ever replayed. Once some do, the whole history is, and from then on every batch, in the
// order of the batches: so the findings do not depend on which thread came first.

const (
	// fullHistory is how many bytes of history are kept before it is thinned.
	fullHistory = 12 << 20
	// replayCost is how many times its area history must take before witnesses take less.
	replayCost = 16
)

// batchRecords is the records of one batch.
type batchRecords struct {
	index   uint64
	records []*record
}

// commit checks a finished batch's records of a global area against its other groups and all other batches.
func (w *recorder) commit(t *accessLog) {
	if len(t.closed) == 0 {
		return
	}
	if w.batch.Groups > 1 && !t.suspect && (w.order.now > 0 || slices.ContainsFunc(t.closed, isNarrowOrCopy)) {
		t.suspect = !w.sieves(t, t.closed, memory.ScopeGroup)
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

// file makes a log's claims and keeps its records, unless they need replaying. The copying needs
// no lock, since they are read only once its batch has passed on the turn.
func (w *recorder) file(t *accessLog) bool {
	a := t.area
	filed := a.admit(w, t.closed, w.sieve.condense(t.closed, memory.ScopeDevice))
	if filed == nil {
		return false
	}
	filed.records = make([]*record, 0, len(t.closed))
	var size int64
	for _, r := range t.closed {
		if r.count > 0 {
			kept := &w.kept.records.copyOf(*r)[0]
			size += kept.own(&w.kept, true)
			filed.records = append(filed.records, kept)
		}
	}
	a.bytes.Add(size)
	return true
}

// admit claims a batch's records, given also in condensed form, and starts a place in history for them. It
// returns nil if they need replaying.
func (a *area) admit(w *recorder, records, condensed []*record) *batchRecords {
	a.mu.Lock()
	defer a.mu.Unlock()
	size := a.bytes.Load()
	if a.cells != nil || size > replayCost*a.size+4*fullHistory || slices.ContainsFunc(condensed, a.claims.conflictsWith) {
		return nil
	}
	if w.seeksSameValue(a) && slices.ContainsFunc(condensed, a.claims.sharesFlag) {
		a.sameValue.Store(true)
	}
	if size > fullHistory && !w.synchronizes {
		a.claimAndThin(records)
	} else {
		for _, r := range condensed {
			a.claim(r)
		}
	}
	a.history = append(a.history, &batchRecords{index: w.batch.Index})
	return a.history[len(a.history)-1]
}

// claimAndThin empties the records that claim nothing new. Where atomics order nothing, any other
// batch's access races with all of a byte's earlier ones of a usage or with none, so one is witness
// enough. The exception is a write of the same value, so it notes which bytes have had several.
func (a *area) claimAndThin(records []*record) {
	var stale []*record
	rewrites := false
	for _, r := range records {
		if !a.claim(r) {
			stale = append(stale, r)
			rewrites = rewrites || r.usage(memory.ScopeDevice) == plainWrite
		}
	}
	for _, r := range records {
		if rewrites && len(r.values) > 0 {
			a.noteVaried(r)
		}
	}
	for _, r := range stale {
		r.count = 0
	}
}

// noteVaried marks the bytes that no longer hold what a record wrote, or to which it wrote several values.
func (a *area) noteVaried(r *record) {
	if a.varied == nil {
		a.varied = zeroed[byte](&a.store, int(a.size/8)+2)
	}
	final := a.root.Bytes()
	mark := func(at int64, differences []byte) {
		for ; len(differences) > 0; at += 8 {
			var word [8]byte
			differences = differences[copy(word[:], differences):]
			set := nonZeroBytes(binary.LittleEndian.Uint64(word[:])) << (at % 8)
			a.varied[at/8] |= byte(set)
			a.varied[at/8+1] |= byte(set >> 8)
		}
	}
	compare := func(at int64, written []byte) {
		if !bytes.HasPrefix(final[at:], written) {
			a.scratch = append(a.scratch[:0], make([]byte, len(written))...)
			markDifferences(a.scratch, final[at:], written)
			mark(at, a.scratch)
		}
	}
	row := r.batch.Linear(r.size)
	isOnePart := len(r.values) == 1 && r.values[0].Step == int(r.size)
	if r.column == nil && r.repeats == 1 && r.varied == nil && isOnePart && r.strides.Equal(&row) {
		for first, end := range r.lanes.Spans() {
			compare(r.base+int64(first)*r.size, r.values[0].Data[(first-int(r.first))*int(r.size):][:(end-first)*int(r.size)])
		}
		return
	}
	value := make([]byte, r.size)
	r.each(func(_, index int, offset int64) {
		r.written(index, value)
		compare(offset, value)
		if r.varied != nil {
			mark(offset, r.varied[int64(index)*r.size:][:r.size])
		}
	})
}

// nonZeroBytes returns a bit for each byte of a word that is not 0.
func nonZeroBytes(word uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return (word&low + low | word) &^ low >> 7 * 0x0102040810204080 >> 56
}

// replay checks records lane by lane.
func (w *recorder) replay(t *accessLog, records []*record) {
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
		a.cells = &cells{store: &a.store}
		if !w.synchronizes {
			slices.SortStableFunc(a.history, func(x, y *batchRecords) int { return cmp.Compare(x.index, y.index) })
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
