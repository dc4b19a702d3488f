package race

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A trail is one batch's records of one area, in three ages. Each barrier sieves the records that it
// ends, and moves them on: a sub-group's from open to sinceBarrier, a group's from there to closed.
// Local memory needs no closed records.
type trail struct {
	area                       *area
	open, sinceBarrier, closed []*record
	lastClosed                 map[*plugins.Site]*record
	store                      store
	bytes                      int64
	// since is the sequence number from which records are still open, and so may absorb others.
	since uint32
	// suspect says that the sieve has failed, and the records must be replayed.
	suspect bool
	// direct says that each access is replayed at once, and none is logged.
	direct bool
	// cells and flag are for a local area.
	cells *cells
	flag  atomic.Uint64
	taken []*record
}

// spareTrail is how far a trail may outgrow its area before replaying is the better way.
const spareTrail = 16 << 20

func (t *trail) reset() {
	t.empty()
	t.direct = false
	if t.cells != nil {
		t.cells.reset()
	}
}

func (t *trail) empty() {
	t.open, t.sinceBarrier, t.closed = t.open[:0], t.sinceBarrier[:0], t.closed[:0]
	t.store.reset()
	t.bytes, t.suspect, t.since = 0, false, ^uint32(0)
	clear(t.lastClosed)
	if t.flag.Load() != 0 {
		t.flag.Store(0)
	}
}

func (w *watcher) trailOf(o *plugins.Object, s space) *trail {
	if o.ID < len(w.trails) && w.trails[o.ID] != nil {
		return w.trails[o.ID]
	}
	var a *area
	if o.ID < len(w.byObject) {
		a = w.byObject[o.ID]
	} else {
		w.mu.Lock()
		a = w.areaOf(o)
		w.mu.Unlock()
	}
	i := slices.IndexFunc(w.inUse[s], func(t *trail) bool { return t.area == a })
	if i < 0 {
		var t *trail
		if n := len(w.idle); n > 0 {
			t, w.idle = w.idle[n-1], w.idle[:n-1]
		} else {
			t = &trail{store: store{scratch: true}}
			t.empty()
		}
		t.area, i, w.inUse[s] = a, len(w.inUse[s]), append(w.inUse[s], t)
	}
	for len(w.trails) <= o.ID {
		w.trails = append(w.trails, nil)
	}
	w.trails[o.ID] = w.inUse[s][i]
	return w.inUse[s][i]
}

func (w *watcher) log(t *trail, a *plugins.Access) {
	if a.Failed == nil && !w.ignoring {
		w.logLanes(t, a, a.Lanes, a.Write)
		return
	}
	wrote := *a.Lanes
	if wrote.Drop(&w.ignored); a.Failed != nil {
		failed := wrote
		failed.Keep(a.Failed)
		wrote.Drop(a.Failed)
		w.logLanes(t, a, &failed, false)
	}
	w.logLanes(t, a, &wrote, a.Write)
}

func (w *watcher) logLanes(t *trail, a *plugins.Access, lanes *workitem.Lanes, writes bool) {
	var start int64
	if a.Object.Buffer != nil {
		_, start = a.Object.Buffer.Root()
	}
	earlier := w.latest[a.Site.ID]
	if !w.isOpen(t, earlier, a.Site) {
		earlier = nil
	}
	unbroken := earlier != nil && earlier.time >= w.changed[t.area.space]
	if unbroken && !w.launch.Stepped && earlier.lengthen(a, start, lanes, writes) {
		return
	}
	first, last := lanes.First(), lanes.Last()
	if first < 0 {
		return
	}
	w.sequence++
	w.draftLanes = *lanes
	r := &w.draft
	*r = record{
		site: a.Site, object: a.Object, batch: w.batch, lanes: &w.draftLanes, trail: t, sequence: w.sequence,
		base: start + a.Base, size: a.Size, element: a.Size, low: start + a.Low, high: start + a.High, strides: a.Strides,
		first: int32(first), last: int32(last), count: int32(lanes.Count()), copy: int32(a.Copy), repeats: 1,
		writes: writes, atomic: a.Atomic, scope: a.Scope, guess: a.Site.FirstGuess && !w.strict,
		grain: uint8(bits.TrailingZeros64(uint64(start | a.Size | max(a.Align, 1)))), values: r.values[:0],
	}
	if a.Column != nil {
		r.column = a.Column[first : last+1]
	}
	if !w.strict && a.Copy == 0 {
		for _, part := range a.Values {
			r.values = append(r.values, between(part, first, last))
		}
	}
	r.raisesFlag = t.isFlag(r)
	if unbroken && earlier.absorb(r) || earlier != nil && earlier.extend(r) {
		w.vet(t, r)
		return
	}
	r.moment = w.momentOf(t.area.space, lanes)
	if !t.direct && t.bytes > 3*t.area.size+spareTrail {
		w.goDirect(t)
	}
	if t.direct {
		w.replay(t, []*record{r})
		return
	}
	kept := &t.store.records.copyOf(*r)[0]
	t.bytes += kept.own(&t.store, false)
	t.open, t.since, w.latest[a.Site.ID] = append(t.open, kept), min(t.since, r.sequence), kept
	w.vet(t, kept)
}

// isFlag reports whether a record writes, in every lane, the first such value that its area had
// written: in the launch or, for local memory, since the last barrier.
func (t *trail) isFlag(r *record) bool {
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
func (w *watcher) isOpen(t *trail, r *record, site *plugins.Site) bool {
	return r != nil && r.trail == t && r.site == site && r.batch == w.batch && r.sequence >= t.since
}

// between trims a stored part to the lanes from first to last.
func between(part plugins.Part, first, last int) plugins.Part {
	part.Data = part.Data[first*part.Step : last*part.Step+max(part.Step, int(part.Size))]
	return part
}

// lengthen takes in an access to the element just after or before those that each lane has
// touched, so that a loop along a row is one record.
func (r *record) lengthen(a *plugins.Access, start int64, lanes *workitem.Lanes, writes bool) bool {
	base := start + a.Base
	if base != r.base+r.size && base != r.base-a.Size || r.column != nil || a.Column != nil || r.varied != nil || a.Copy != 0 || a.Atomic ||
		r.object != a.Object || r.element != a.Size || r.writes != writes || !r.strides.Equal(&a.Strides) || *r.lanes != *lanes {
		return false
	}
	if base < r.base {
		r.base, r.shift = base, r.shift+a.Size
	}
	r.size, r.low, r.high = r.size+a.Size, min(r.low, start+a.Low), max(r.high, start+a.High)
	if r.raisesFlag = false; len(r.values) == 0 {
		return true
	}
	t := r.trail
	before := t.store.used
	if cap(r.values)-len(r.values) < len(a.Values) {
		r.values = append(t.store.parts.take(2 * (len(r.values) + len(a.Values)))[:0], r.values...)
	}
	for _, part := range a.Values {
		part = between(part, int(r.first), int(r.last))
		part.Offset, part.Data = part.Offset+base-r.base-r.shift, append(t.store.bytes(len(part.Data))[:0], part.Data...)
		r.values = append(r.values, part)
	}
	t.bytes += t.store.used - before
	return true
}

// extend adds the next element of a strided copy.
func (r *record) extend(next *record) bool {
	if r.copy == 0 || r.copy != next.copy || r.size != next.size || r.repeats > 1 && next.base != r.base+int64(r.repeats)*r.step {
		return false
	}
	if r.repeats == 1 {
		r.step = next.base - r.base
	}
	r.repeats++
	r.low, r.high, r.grain = min(r.low, next.low), max(r.high, next.high), min(r.grain, next.grain)
	return true
}

// split takes out of a list, and returns, the records or parts of records in some lanes. The result
// is valid until the next call.
func (t *trail) split(list *[]*record, lanes *workitem.Lanes) []*record {
	t.taken, t.since = t.taken[:0], ^uint32(0)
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
			t.taken, t.bytes = append(t.taken, inside), t.bytes+recordBytes
		}
		return false
	})
	return t.taken
}

// close ends a stretch between barriers for some teams. With ScopeDevice it ends the batch.
func (w *watcher) close(t *trail, scope memory.Scope, teams *workitem.Lanes) {
	if len(t.open)+len(t.sinceBarrier) == 0 {
		return
	}
	separate := t.area.space == local
	earlier := len(t.sinceBarrier)
	ended := t.split(&t.open, teams)
	t.suspect = t.suspect || !w.sieve.passes(ended, memory.ScopeItem, 1, separate) || copiesOverlap(ended, t.sinceBarrier)
	t.sinceBarrier = append(t.sinceBarrier, ended...)
	if scope == memory.ScopeSubGroup {
		t.reopenCopies(&t.sinceBarrier)
		return
	}
	ended = t.split(&t.sinceBarrier, teams)
	t.suspect = t.suspect || earlier > 0 && !w.sieve.passes(ended, memory.ScopeSubGroup, w.launch.SubGroupSize, separate)
	if separate && t.suspect {
		w.replay(t, ended)
		t.cells.reset()
	}
	if scope == memory.ScopeGroup {
		t.reopenCopies(&ended)
	}
	switch {
	case !separate:
		w.retire(t, ended, scope == memory.ScopeGroup)
	case len(t.open)+len(t.sinceBarrier) == 0:
		t.empty()
	}
}

// reopenCopies moves the copies that are still going on from a list back to the open records.
func (t *trail) reopenCopies(list *[]*record) {
	*list = slices.DeleteFunc(*list, func(r *record) bool {
		pending := r.copy != 0 && r.batch.awaited[r.copy] == 0
		if pending {
			t.open = append(t.open, r)
		}
		return pending
	})
}

// retire moves records to closed. While they matter only to other groups, for which time does not
// count, a loop's repeats are merged. Lanes that share a flag must not seem to have written other values.
func (w *watcher) retire(t *trail, ended []*record, merge bool) {
	if merge = merge && !w.synchronizes && !t.suspect; merge && t.lastClosed == nil {
		t.lastClosed = map[*plugins.Site]*record{}
	}
	for _, r := range ended {
		if merge {
			if earlier := t.lastClosed[r.site]; earlier != nil && (r.raisesFlag && r.varied == nil || !earlier.raisesFlag) && earlier.absorb(r) {
				continue
			}
			t.lastClosed[r.site] = r
		}
		t.closed = append(t.closed, r)
	}
}

// copy ends a copy's records at its wait: all that follows in its group is ordered after them.
func (w *watcher) copy(c *plugins.Copy) {
	for len(w.batch.awaited) <= c.ID {
		w.batch.awaited = append(w.batch.awaited, 0)
	}
	if c.Stage != plugins.CopyAwaited {
		return
	}
	w.awaitCopy(c)
	for s := range spaces {
		for _, t := range w.inUse[s] {
			own := func(r *record) bool { return r.copy == int32(c.ID) }
			for _, r := range t.open {
				t.suspect = t.suspect || own(r) && (r.overlapsAny(t.open) || r.overlapsAny(t.sinceBarrier))
			}
			if i := slices.IndexFunc(t.open, own); i >= 0 && !t.suspect {
				if s == global {
					t.closed = append(t.closed, t.open[i])
				}
				t.open, t.since = slices.Delete(t.open, i, i+1), ^uint32(0)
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

// goDirect replays all that a trail holds, and has it replay each further access at once.
func (w *watcher) goDirect(t *trail) {
	w.replay(t, slices.Concat(t.closed, t.sinceBarrier, t.open))
	t.empty()
	t.direct = true
}

func bySequence(a, b *record) int { return cmp.Compare(a.sequence, b.sequence) }
