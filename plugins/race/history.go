package race

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
)

// Between batches, barriers do not matter. A batch that has finished claims the bytes that it used,
// and files its records in the area's history. Where claims conflict, or the sieve has failed, lines
// of the area are disputed. While they are few, only they are replayed, when the launch ends. Once
// they are many, the whole history is, and from then on every batch. Either way batches are replayed
// in their order, so the findings do not depend on which thread came first.

const (
	// replayCost is how many times its area history must take before witnesses take less.
	replayCost = 16

	lineShift = 6
	// Disputed lines are many when they are more than limits.fewLines, plus one in disputedShare.
	disputedShare = 16
	// smallArea is the size below which an area's own memory comes from the Go heap.
	smallArea = 64 << 10
)

// history is what all batches share of a global area.
type history struct {
	bytes atomic.Int64 // that filed takes
	logs  atomic.Int32 // how many it has had
	// replaying says that there are cells or a screen, and isDisputed that some line is disputed.
	replaying, isDisputed atomic.Bool
	// isForgotten says that filed has been dropped, so that nothing can be replayed.
	isForgotten atomic.Bool

	mu            sync.Mutex
	claims        []*claims
	filed         []batchRecords
	disputed      bitmap // by line
	disputedLines int64
	cells         *cells
	screen        *screen // in place of cells
	store         store
	thinning
}

// batchRecords is the records of one batch.
type batchRecords struct {
	index   uint64
	records []*record
}

// commitSoFar commits and empties a log whose batch has not finished.
func (w *recorder) commitSoFar(t *accessLog) {
	w.hasCommitted = true
	w.commit(t)
	t.empty()
}

// commit ends a log of a global area.
func (w *recorder) commit(t *accessLog) {
	a := t.area
	isWhole := !w.hasCommitted && !a.replaying.Load() && (uint64(w.batch.Groups) == w.groups || a.diedAlone())
	// Claims show, for no more work, that scattered writes miss one another.
	unsieved := !isWhole && !w.copies && len(t.closed)+len(t.sinceBarrier) == 0 && slices.ContainsFunc(t.open, isScatteredWrite)
	if unsieved {
		t.closed, t.open = t.open, t.closed
	} else {
		w.close(t, memory.ScopeDevice, &w.batch.All)
		w.sieveGroups(t)
	}
	if len(t.closed) == 0 || isWhole && !t.suspect {
		return
	}
	if w.ordersBatches { // history must be in an order that agrees with happens-before
		w.runner.AwaitTurn()
	}
	if !a.replaying.Load() {
		w.claim(t, unsieved)
		if w.file(t) {
			return
		}
	}
	w.replay(t, t.closed)
}

// diedAlone reports whether an area was freed before any but the present batch had touched it, as a
// kernel's own allocations mostly are.
func (a *area) diedAlone() bool {
	return a.root.Released() && a.logs.Load() == 1 && a.bytes.Load() == 0
}

func isScatteredWrite(r *record) bool {
	return r.column != nil && r.usage(memory.ScopeDevice) == plainWrite
}

// sieveGroups compares a batch's groups with one another, where sieving its lanes has not.
func (w *recorder) sieveGroups(t *accessLog) {
	if w.batch.Groups > 1 && (w.passedBarrier || slices.ContainsFunc(t.closed, isNarrowOrCopy)) {
		w.sift(t, t.closed, memory.ScopeGroup)
	}
}

func isNarrowOrCopy(r *record) bool { return r.copy != 0 || r.atomic && r.scope < memory.ScopeDevice }

// lockClaims returns a set of claims that no other thread is using, if possible the one that it had last.
func (a *area) lockClaims(last *claims) *claims {
	if last != nil && last.mu.TryLock() {
		return last
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, c := range a.claims {
		if c.mu.TryLock() {
			return c
		}
	}
	c := newClaims(a.size)
	c.mu.Lock()
	a.claims = append(a.claims, c)
	return c
}

// claim makes a log's claims, and adds their conflicts to its disputes. If its records are not yet
// sieved, it sieves them unless the claims show that to be needless.
func (w *recorder) claim(t *accessLog, unsieved bool) {
	a := t.area
	c := a.lockClaims(t.claims)
	defer c.mu.Unlock()
	t.claims = c

	thins := !w.synchronizes && a.bytes.Load() > max(limits.fullHistory, limits.thinningCost*a.size) && !a.isDisputed.Load()
	parts := splitByAccesses(w.sieve.condense(t.closed, memory.ScopeDevice))
	if len(parts) == 1 && !thins { // as is usual: one request serves for all
		w.checkClaims(t, c, parts[0])
		fresh := c.grant(&w.request)
		isApart := unsieved && len(t.disputes) == 0 && c.isApart(&w.request, &fresh)
		if unsieved && (!isApart || slices.ContainsFunc(t.closed, isNarrowOrCopy)) {
			w.sieveWhole(t)
		}
		return
	}

	for _, part := range parts {
		if c.mayConflict(part) || w.seeksSameValue(a) {
			w.checkClaims(t, c, part)
		}
	}
	if unsieved {
		w.sieveWhole(t)
	}
	a.claimEach(c, &w.request, t.closed, thins && len(t.disputes) == 0 && !t.suspect)
}

// checkClaims leaves the request for some of a log's records in w.request.
func (w *recorder) checkClaims(t *accessLog, c *claims, records []*record) {
	q := &w.request
	c.describe(q, records...)
	c.check(q, w.seeksSameValue(t.area))
	t.disputes = appendLines(t.disputes, q.conflicts, c.grain)
	if q.sharesFlag {
		t.area.sameValue.Store(true)
	}
}

// sieveWhole sieves a log that has passed no barrier.
func (w *recorder) sieveWhole(t *accessLog) {
	w.sift(t, t.closed, memory.ScopeItem)
	w.sieveGroups(t)
}

// splitByAccesses cuts a list of records that is too long for one request into parts whose requests stay in the cache.
func splitByAccesses(records []*record) (parts [][]*record) {
	const mostInWhole, mostInPart = 1 << 18, 1 << 14
	total := 0
	for _, r := range records {
		total += r.accesses()
	}
	if total <= mostInWhole {
		return [][]*record{records}
	}
	start, accesses := 0, 0
	for i, r := range records {
		accesses += r.accesses()
		if accesses > mostInPart || i == len(records)-1 {
			parts = append(parts, records[start:i+1])
			start, accesses = i+1, 0
		}
	}
	return parts
}

// appendLines appends the lines that hold some bits of a grain.
func appendLines(lines, words []word, grain uint8) []word {
	for _, w := range words {
		w.eachSpan(func(low, high int64) {
			lines = appendSpan(lines, low<<grain>>lineShift, (high<<grain-1)>>lineShift+1)
		})
	}
	return lines
}

// dispute adds lines to those that must be replayed. The caller must hold a.mu.
func (a *area) dispute(lines []word) {
	if len(lines) == 0 {
		return
	}
	if a.disputed.isEmpty() {
		a.disputed = newBitmap(a.size >> lineShift)
	}
	a.disputedLines += a.disputed.add(lines, &a.store)
	a.isDisputed.Store(true)
}

// needsReplay reports whether history has become a worse way than replaying every batch.
func (a *area) needsReplay() bool {
	limit := replayCost*a.size + 4*limits.fullHistory
	if a.disputedLines > 0 {
		limit = 3*a.size + limits.fullHistory
	}
	return a.replaying.Load() || a.bytes.Load() > limit || a.disputedLines > limits.fewLines+a.size>>lineShift/disputedShare
}

// file keeps a log's records in history, unless they need replaying now.
func (w *recorder) file(t *accessLog) bool {
	a := t.area
	if t.disputesAll || w.launch.Stepped && len(t.disputes) > 0 {
		return false
	}
	if a.isForgotten.Load() {
		return len(t.disputes) == 0
	}
	if t.suspect {
		w.wake()
	}
	records := make([]*record, 0, len(t.closed))
	var size int64
	for _, r := range t.closed {
		if r.count > 0 {
			kept := &w.kept.records.copyOf(*r)[0]
			kept.vetted = kept.vetted || w.isDormant() && !w.ordersBatches // its moment will never be known
			kept.log = nil
			size += kept.own(&w.kept, true)
			records = append(records, kept)
		}
	}
	isFiled := a.add(batchRecords{w.batch.Index, records}, size, t.disputes)
	if w.mayForget() && a.bytes.Load() > limits.keptHistory {
		a.forget()
	}
	return isFiled
}

// add notes a batch's disputes, and files its records unless they need replaying now.
func (a *area) add(b batchRecords, size int64, disputes []word) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.dispute(disputes)
	if a.needsReplay() {
		return false
	}
	a.filed = append(a.filed, b)
	a.bytes.Add(size)
	return true
}

// compareClaims disputes the lines at which an area's sets of claims conflict with one another. It
// merges them in pairs, and those of a large area side by side.
func (c *checker) compareClaims(a *area) {
	const largeArea = 1 << 20
	for step := 1; step < len(a.claims); step *= 2 {
		var merges sync.WaitGroup
		for i := 0; i+step < len(a.claims); i += 2 * step {
			merge := func() { c.mergeClaims(a, a.claims[i], a.claims[i+step]) }
			if a.size < largeArea {
				merge()
			} else {
				merges.Go(merge)
			}
		}
		merges.Wait()
	}
}

func (c *checker) mergeClaims(a *area, into, other *claims) {
	var q request
	into.absorb(other, &q, c.seeksSameValue(a))
	if q.sharesFlag {
		a.sameValue.Store(true)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.dispute(appendLines(nil, q.conflicts, into.grain))
}

func (a *area) free() {
	for _, c := range a.claims {
		c.store.free()
	}
	a.store.free()
}
