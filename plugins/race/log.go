package race

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An accessLog is one batch's records of one area, in three ages. Each barrier sieves the records that it
// ends, and moves them on: a sub-group's from open to sinceBarrier, a group's from there to closed.
// Local memory needs no closed records.
type accessLog struct {
	area                       *area
	open, sinceBarrier, closed []*record
	lastClosed                 map[*plugins.Site]*record
	// rewrites holds the sites that have been found to write the same rows over and over.
	rewrites         map[*plugins.Site]bool
	store, spare     store
	bytes, compactAt int64
	// since is the sequence number from which records are still open, and so may absorb others.
	since uint32
	// suspect says that the sieve has failed, and the records must be replayed.
	suspect bool
	// disputes holds the lines of a global area that must be, or disputesAll that they are not known.
	disputes    []word
	disputesAll bool
	claims      *claims // that it used last
	// replaying says that each access is replayed at once, and none is logged.
	replaying bool
	// cells, inFlight and flag are for a local area.
	cells    *cells
	inFlight inFlight
	flag     atomic.Uint64
	taken    []*record
}

// noneOpen is the value of since while no record may absorb another.
const noneOpen = ^uint32(0)

func (t *accessLog) reset() {
	t.empty()
	t.replaying = false
	clear(t.rewrites)
	t.inFlight.cells = t.inFlight.cells[:0]
	if t.cells != nil {
		t.cells.reset()
	}
}

func (t *accessLog) empty() {
	t.open = t.open[:0]
	t.sinceBarrier = t.sinceBarrier[:0]
	t.closed = t.closed[:0]
	t.store.reset()
	t.bytes, t.compactAt = 0, limits.firstCompaction
	t.suspect, t.disputesAll = false, false
	t.disputes = t.disputes[:0]
	t.since = noneOpen
	clear(t.lastClosed)
	if t.flag.Load() != 0 {
		t.flag.Store(0)
	}
}

func (w *recorder) logOf(o *plugins.Object) *accessLog {
	if o.ID < len(w.logs) && w.logs[o.ID] != nil {
		return w.logs[o.ID]
	}
	var a *area
	if o.ID < len(w.byObject) {
		a = w.byObject[o.ID]
	} else {
		w.mu.Lock()
		a = w.areaOf(o)
		w.mu.Unlock()
	}
	t := w.byArea[a]
	if t == nil {
		t = w.acquireLog(a)
	}
	for len(w.logs) <= o.ID {
		w.logs = append(w.logs, nil)
	}
	w.logs[o.ID] = t
	return t
}

func (w *recorder) acquireLog(a *area) (t *accessLog) {
	if n := len(w.idle); n > 0 {
		t, w.idle = w.idle[n-1], w.idle[:n-1]
	} else {
		t = &accessLog{store: store{scratch: true}, spare: store{scratch: true}, rewrites: map[*plugins.Site]bool{}}
		t.empty()
	}
	t.area = a
	a.logs.Add(1)
	w.inUse[a.space] = append(w.inUse[a.space], t)
	w.byArea[a] = t
	return t
}

// releaseLogs lets go of all areas.
func (w *recorder) releaseLogs() {
	for space := range spaces {
		for _, t := range w.inUse[space] {
			t.reset()
			t.area, t.claims = nil, nil
			w.idle = append(w.idle, t)
		}
		w.inUse[space] = w.inUse[space][:0]
	}
	clear(w.logs)
	clear(w.byArea)
}

func (w *recorder) record(t *accessLog, a *plugins.Access) {
	if a.Failed == nil && !w.ignoring {
		w.recordLanes(t, a, a.Lanes, a.Write)
		return
	}
	wrote := *a.Lanes
	wrote.Drop(&w.ignored)
	if a.Failed != nil {
		failed := wrote
		failed.Keep(a.Failed)
		wrote.Drop(a.Failed)
		w.recordLanes(t, a, &failed, false)
	}
	w.recordLanes(t, a, &wrote, a.Write)
}

func (w *recorder) recordLanes(t *accessLog, a *plugins.Access, lanes *workitem.Lanes, writes bool) {
	earlier := w.latest[a.Site.ID]
	if !w.isOpen(t, earlier, a.Site) {
		earlier = nil
	}
	unbroken := earlier != nil && earlier.sequence >= w.unbrokenFrom[t.area.space]
	if unbroken && !w.launch.Stepped && earlier.lengthen(a, startOf(a.Object), lanes, writes) {
		return
	}
	if lanes.Empty() {
		return
	}
	r := w.draftOf(t, a, lanes, writes)
	r.raisesFlag = t.isFlag(r)
	if unbroken && earlier.absorb(r) || earlier != nil && earlier.extend(r) {
		w.checkAtOnce(t, r)
		return
	}
	w.latest[a.Site.ID] = w.keep(t, r)
}

// keep logs a draft and returns the lasting record, or replays it and returns nil.
func (w *recorder) keep(t *accessLog, r *record) *record {
	r.moment = w.momentOf(r, t.area.space)
	if t.replaying {
		w.replay(t, []*record{r})
		return nil
	}
	r.cover(t.open)
	kept := &t.store.records.copyOf(*r)[0]
	t.bytes += kept.own(&t.store, false)
	t.open = append(t.open, kept)
	t.since = min(t.since, r.sequence)
	w.checkAtOnce(t, kept)
	if t.bytes > t.compactAt {
		w.compact(t)
	}
	return kept
}

// draftOf returns a record that borrows from an access, and is valid until the next call.
func (w *recorder) draftOf(t *accessLog, a *plugins.Access, lanes *workitem.Lanes, writes bool) *record {
	first, last := lanes.First(), lanes.Last()
	start := startOf(a.Object)
	w.sequence++
	w.draftLanes = *lanes
	r := &w.draft
	*r = record{
		site: a.Site, object: a.Object, batch: w.batch, lanes: &w.draftLanes, log: t, sequence: w.sequence,
		base: start + a.Base, size: a.Size, element: a.Size, low: start + a.Low, high: start + a.High, strides: a.Strides,
		first: int32(first), last: int32(last), count: int32(lanes.Count()), copy: int32(a.Copy), repeats: 1,
		writes: writes, atomic: a.Atomic, scope: a.Scope, guess: a.Site.FirstGuess && !w.strict,
		grain: grainOf(start | a.Size | max(a.Align, 1)), values: r.values[:0],
	}
	if a.Column != nil {
		r.column = a.Column[first : last+1]
	}
	if !w.strict && a.Copy == 0 {
		for _, part := range a.Values {
			r.values = append(r.values, between(part, first, last))
		}
	}
	return r
}

// isFlag reports whether a record writes, in every lane, the first such value that its area had
// written: in the launch or, for local memory, since the last barrier.
func (t *accessLog) isFlag(r *record) bool {
	if len(r.values) != 1 || r.values[0].Step != 0 || r.size > 4 || 1<<r.grain != r.size {
		return false
	}
	var value [8]byte
	copy(value[:], r.values[0].Data)
	flag, chosen := binary.LittleEndian.Uint64(value[:])|uint64(r.size)<<32, &t.area.flag
	if t.area.space == local {
		chosen = &t.flag
	}
	return chosen.Load() == flag || chosen.CompareAndSwap(0, flag)
}

// isOpen reports whether a record that was a site's latest has been through no sieve since. Its
// memory may have been used again.
func (w *recorder) isOpen(t *accessLog, r *record, site *plugins.Site) bool {
	return r != nil && r.log == t && r.site == site && r.batch == w.batch && r.sequence >= t.since
}

// split takes out of a list, and returns, the records or parts of records in some lanes. The result
// is valid until the next call.
func (t *accessLog) split(list *[]*record, lanes *workitem.Lanes) []*record {
	t.taken, t.since = t.taken[:0], noneOpen
	*list = slices.DeleteFunc(*list, func(r *record) bool {
		if lanes == &r.batch.All || r.lanes.Within(lanes) {
			t.taken = append(t.taken, r)
			return true
		}
		if r.lanes.Meets(lanes) {
			inside, both := &t.store.records.copyOf(*r)[0], t.store.lanes.copyOf(*r.lanes, *r.lanes)
			inside.lanes, r.lanes = &both[0], &both[1]
			inside.lanes.Keep(lanes)
			r.lanes.Drop(lanes)
			inside.count = int32(inside.lanes.Count())
			r.count -= inside.count
			t.taken = append(t.taken, inside)
			t.bytes += recordBytes
		}
		return false
	})
	return t.taken
}

// close ends a stretch between barriers for some teams. With ScopeDevice it ends the batch.
func (w *recorder) close(t *accessLog, scope memory.Scope, teams *workitem.Lanes) {
	if len(t.open)+len(t.sinceBarrier) == 0 {
		return
	}
	separate := t.area.space == local
	earlier := len(t.sinceBarrier)
	ended := t.split(&t.open, teams)
	w.sift(t, ended, memory.ScopeItem)
	if copiesOverlap(ended, t.sinceBarrier) {
		t.suspect, t.disputesAll = true, true
	}
	t.sinceBarrier = append(t.sinceBarrier, ended...)
	if scope == memory.ScopeSubGroup {
		t.reopenCopies(&t.sinceBarrier)
		return
	}
	ended = t.split(&t.sinceBarrier, teams)
	if earlier > 0 {
		w.sift(t, ended, memory.ScopeSubGroup)
	}
	if separate && t.suspect {
		w.replay(t, w.worthReplaying(ended))
		t.cells.reset()
	}
	if scope == memory.ScopeGroup {
		t.reopenCopies(&ended)
	}
	switch {
	case !separate:
		w.archive(t, ended, scope == memory.ScopeGroup)
	case len(t.open)+len(t.sinceBarrier) == 0:
		t.empty()
	}
}

// sift sieves some of a log's records between the teams of a scope, and notes what must be replayed.
func (w *recorder) sift(t *accessLog, records []*record, scope memory.Scope) {
	isLocal := t.area.space == local
	if t.disputesAll || t.suspect && isLocal {
		return
	}
	if !isLocal && t.area.replaying.Load() { // as they will be in any case
		t.suspect, t.disputesAll = true, true
		return
	}
	p := w.passOver(t, scope)
	if !isLocal {
		p.fail = func(r *record) { t.disputes = r.appendWords(t.disputes, lineShift) }
	}
	if !w.runPass(t, records, &p) {
		t.suspect = true
		t.disputesAll = int64(len(t.disputes)) > maxDisputes
	}
}

// maxDisputes is how many words of disputes a log keeps.
const maxDisputes = 1 << 18

// sieves reports whether some of a log's records are sure to hold no conflict between the teams of a scope.
func (w *recorder) sieves(t *accessLog, records []*record, scope memory.Scope) bool {
	p := w.passOver(t, scope)
	return w.runPass(t, records, &p)
}

func (w *recorder) passOver(t *accessLog, scope memory.Scope) pass {
	a := t.area
	p := pass{
		// An atomic must reach past its owner, and only a pass over groups looks beyond the group.
		reach: max(scope+1, memory.ScopeGroup), separate: a.space == local,
		seeksSameValue: w.seeksSameValue(a), expectsSameValue: a.sameValue.Load(),
	}
	if classes := &w.classes[a.space]; scope == memory.ScopeSubGroup && classes.cutBy != nil {
		p.owners = &classes.owners
		return p
	}
	teamSize := [...]int{memory.ScopeItem: 1, memory.ScopeSubGroup: w.launch.SubGroupSize, memory.ScopeGroup: workitem.MaxGroupSize}[scope]
	p.owners = w.sieve.owners[scope].divide(w.batch, teamSize)
	return p
}

func (w *recorder) runPass(t *accessLog, records []*record, p *pass) bool {
	passes := w.sieve.passes(records, p)
	if p.seeksSameValue && w.sieve.sawSameValue {
		t.area.sameValue.Store(true)
	}
	return passes
}

// seeksSameValue reports whether it is worth knowing that two teams wrote an area's flag to one place.
// Where atomics may have ordered them, only a replay can tell.
func (c *checker) seeksSameValue(a *area) bool { return !c.synchronizes && !a.sameValue.Load() }

// reopenCopies moves the copies that are still going on from a list back to the open records.
func (t *accessLog) reopenCopies(list *[]*record) {
	*list = slices.DeleteFunc(*list, func(r *record) bool {
		pending := r.copy != 0 && r.batch.awaited[r.copy] == 0
		if pending {
			t.open = append(t.open, r)
		}
		return pending
	})
}

// archive moves records to closed. While they matter only to other groups, for which time does not
// count, a loop's repeats are merged. Lanes that share a flag must not seem to have written other values.
func (w *recorder) archive(t *accessLog, ended []*record, merge bool) {
	merge = merge && !w.synchronizes && !t.suspect
	isAll := len(t.closed)+len(t.open)+len(t.sinceBarrier) == 0 && !w.hasCommitted
	if merge && w.groups == 1 && isAll && !w.launch.Stepped {
		t.empty() // there is no other group
		return
	}
	if merge && t.lastClosed == nil {
		t.lastClosed = map[*plugins.Site]*record{}
	}
	for _, r := range ended {
		if merge {
			r.vetted = !w.copies
			if earlier := t.lastClosed[r.site]; earlier != nil && earlier.takesIn(r) {
				continue
			}
			t.lastClosed[r.site] = r
		}
		t.closed = append(t.closed, r)
	}
}

// copy ends a copy's records at its wait: all that follows in its group is ordered after them.
func (w *recorder) copy(c *plugins.Copy) {
	for len(w.batch.awaited) <= c.ID {
		w.batch.awaited = append(w.batch.awaited, 0)
	}
	if c.Stage != plugins.CopyAwaited {
		return
	}
	w.order.awaitCopy(c)
	w.noteChanges()
	w.passedBarrier = true
	for s := range spaces {
		for _, t := range w.inUse[s] {
			own := func(r *record) bool { return r.copy == int32(c.ID) }
			for _, r := range t.open {
				if own(r) && (r.overlapsAny(t.open) || r.overlapsAny(t.sinceBarrier)) {
					t.suspect, t.disputesAll = true, true
				}
			}
			if i := slices.IndexFunc(t.open, own); i >= 0 && !t.suspect {
				if s != local {
					t.closed = append(t.closed, t.open[i])
				}
				t.open, t.since = slices.Delete(t.open, i, i+1), noneOpen
			}
		}
	}
}

func copiesOverlap(ended, earlier []*record) bool {
	return slices.ContainsFunc(ended, func(r *record) bool { return r.copy != 0 && (r.overlapsAny(ended) || r.overlapsAny(earlier)) })
}

// overlapsAny reports whether a copy may conflict with any of some records in its own group.
func (r *record) overlapsAny(others []*record) bool {
	low, high := r.batch.Team(int(r.first), workitem.MaxGroupSize)
	return slices.ContainsFunc(others, func(other *record) bool {
		return other != r && (r.writes || other.writes) && r.low < other.high && other.low < r.high && other.lanes.CountSpan(low, high) > 0
	})
}

// replayFromNowOn replays all that a log holds, and has it replay each further access at once.
func (w *recorder) replayFromNowOn(t *accessLog) {
	w.replay(t, slices.Concat(t.closed, t.sinceBarrier, t.open))
	t.empty()
	t.replaying = true
}

func bySequence(a, b *record) int { return cmp.Compare(a.sequence, b.sequence) }
