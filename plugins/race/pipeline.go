package race

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A pipelined access lasts from its instruction to its work-item's wait. It is recorded at both
// ends, which finds its races with whatever runs before or after. Whatever runs in between races with
// it however they are ordered, so each access is also compared with those in flight.

// A flight is a pipelined access by some lanes that all have the same state.
type flight struct {
	plugins.Access
	lanes   workitem.Lanes
	log     *accessLog
	start   int64 // of its object in the area
	commits int   // since it was issued
	// tracker is the barrier object that waits for it, in the phase of that number.
	tracker *phase
	number  int

	places []place // sorted; made when first needed
	// The room for what Access borrows.
	column []int32
	data   []byte
}

// A place is where in the area a lane's access starts. Each group has its own local memory.
type place struct {
	group, lane int
	offset      int64
}

func byPlace(a, b place) int {
	return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.offset, b.offset))
}

// pipeline holds a batch's accesses in flight, oldest first.
type pipeline struct {
	flights, idle []*flight
	// ended counts the times that flights have ended.
	ended int
}

func (p *pipeline) reset() {
	p.idle = append(p.idle, p.flights...)
	p.flights = p.flights[:0]
	p.ended++
}

func startOf(o *plugins.Object) (start int64) {
	if o.Buffer != nil {
		_, start = o.Buffer.Root()
	}
	return start
}

// issue adds a copy of an access.
func (p *pipeline) issue(t *accessLog, a *plugins.Access) *flight {
	var f *flight
	if n := len(p.idle); n > 0 {
		f, p.idle = p.idle[n-1], p.idle[:n-1]
	} else {
		f = &flight{}
	}
	f.Values = append(f.Values[:0], a.Values...)
	values := f.Values
	*f = flight{Access: *a, lanes: *a.Lanes, log: t, start: startOf(a.Object), places: f.places[:0], column: f.column[:0], data: f.data[:0]}
	f.Lanes, f.Values = &f.lanes, values
	if a.Column != nil {
		f.column = append(f.column, a.Column[:f.lanes.Last()+1]...)
		f.Column = f.column
	}
	for i, part := range values {
		f.data = append(f.data, part.Data...)
		values[i].Data = f.data[len(f.data)-len(part.Data):]
	}
	p.flights = append(p.flights, f)
	return f
}

// each visits the flights that a test picks, after splitting them so that they have only the given lanes.
func (p *pipeline) each(lanes *workitem.Lanes, picks func(*flight) bool, visit func(*flight)) {
	for _, f := range p.flights {
		if !picks(f) || !f.lanes.Meets(lanes) {
			continue
		}
		if !f.lanes.Within(lanes) {
			rest := p.issue(f.log, &f.Access)
			rest.lanes.Drop(lanes)
			rest.commits = f.commits
			rest.tracker, rest.number = f.tracker, f.number
			f.lanes.Keep(lanes)
			f.places = f.places[:0]
		}
		visit(f)
	}
}

// end takes out the flights that a test picks.
func (p *pipeline) end(picks func(*flight) bool) {
	p.flights = slices.DeleteFunc(p.flights, func(f *flight) bool {
		ends := picks(f)
		if ends {
			p.idle = append(p.idle, f)
			p.ended++
		}
		return ends
	})
}

func (p *pipeline) commit(lanes *workitem.Lanes) {
	p.each(lanes, func(*flight) bool { return true }, func(f *flight) { f.commits++ })
}

// awaitGroups ends the lanes' copies that are not in their last few groups.
func (w *recorder) awaitGroups(s *plugins.Sync) {
	isOld := func(f *flight) bool { return uint64(f.commits) > s.Count }
	w.pipeline.each(s.Lanes, isOld, func(f *flight) {
		if f.tracker == nil {
			w.record(f.log, &f.Access)
		}
	})
	w.pipeline.end(func(f *flight) bool { return isOld(f) && f.lanes.Within(s.Lanes) })
}

// track records the far end of the lanes' copies, for their arrival to release. They stay in flight
// until someone has passed the barrier.
func (w *recorder) track(s *plugins.Sync) {
	w.order.eachPhase(s, func(tracker *phase, lanes *workitem.Lanes) {
		w.pipeline.each(lanes, func(f *flight) bool { return f.tracker == nil }, func(f *flight) {
			f.tracker, f.number = tracker, tracker.number
			w.record(f.log, &f.Access)
		})
	})
}

func (w *recorder) endTracked(s *plugins.Sync) {
	w.order.eachPhase(s, func(tracker *phase, _ *workitem.Lanes) {
		w.pipeline.end(func(f *flight) bool { return f.tracker == tracker && f.number < tracker.number })
	})
}

// checkInFlight reports the races of an access with those in flight.
func (w *recorder) checkInFlight(t *accessLog, a *plugins.Access) {
	isNear := false
	for _, f := range w.pipeline.flights {
		if f.log != t || !f.Write && !a.Write {
			continue
		}
		start := startOf(a.Object)
		if start+a.Low >= f.start+f.High || f.start+f.Low >= start+a.High || w.isSaturated(int32(a.Site.ID), int32(f.Site.ID)) {
			continue
		}
		isNear = isNear || t.area.space != local || t.inFlight.meets(&w.pipeline, t, a)
		if !isNear {
			return
		}
		if found := w.overlap(f, a, start); found.count > 0 {
			w.runner.AwaitTurn()
			w.report(t.area, w.draftOf(t, a, a.Lanes, a.Write), []conflict{found})
		}
	}
}

// inFlight marks the cells of a local area that some flight touches, so that most accesses need be
// compared with none.
type inFlight struct {
	cells []bool
	// It holds the first marked flights, as they were when the pipeline's count of ends was ended.
	ended, marked int
}

func (m *inFlight) meets(p *pipeline, t *accessLog, a *plugins.Access) bool {
	perGroup := t.area.size/cellSize + 1
	if m.ended != p.ended || len(m.cells) == 0 {
		m.cells = append(m.cells[:0], make([]bool, perGroup*int64(a.Batch.Groups))...)
		m.ended, m.marked = p.ended, 0
	}
	cellsOf := func(a *plugins.Access, lane int) []bool {
		offset := a.Offset(lane)
		return m.cells[perGroup*int64(a.Batch.GroupOf(lane)):][offset/cellSize : (offset+a.Size-1)/cellSize+1]
	}
	for _, f := range p.flights[m.marked:] {
		for lane := range f.lanes.All() {
			if f.log != t {
				break
			}
			for cells, i := cellsOf(&f.Access, lane), 0; i < len(cells); i++ {
				cells[i] = true
			}
		}
	}
	m.marked = len(p.flights)
	for lane := range a.Lanes.All() {
		if slices.Contains(cellsOf(a, lane), true) {
			return true
		}
	}
	return false
}

// overlap returns where an access touches the bytes of one in flight.
func (w *recorder) overlap(f *flight, a *plugins.Access, start int64) (found conflict) {
	placeOf := func(lane int, offset int64) place {
		if f.log.area.space != local {
			return place{lane: lane, offset: offset}
		}
		return place{w.batch.GroupOf(lane), lane, offset}
	}
	if len(f.places) == 0 {
		for lane := range f.lanes.All() {
			f.places = append(f.places, placeOf(lane, f.start+f.Offset(lane)))
		}
		slices.SortFunc(f.places, byPlace)
	}
	for lane := range a.Lanes.All() {
		offset := start + a.Offset(lane)
		lowest := placeOf(lane, offset-f.Size+1)
		i, _ := slices.BinarySearchFunc(f.places, lowest, byPlace)
		if i == len(f.places) || f.places[i].group != lowest.group || f.places[i].offset >= offset+a.Size || w.ignored.Has(lane) {
			continue
		}
		if found.count == 0 {
			found = conflict{other: f.witness(f.places[i].lane), offset: max(offset, f.places[i].offset), low: offset, high: offset}
		}
		found.lanes.Add(lane)
		found.low, found.high = min(found.low, offset), max(found.high, offset)
		found.count++
	}
	return found
}

func (f *flight) witness(lane int) witness {
	group, local := f.Batch.Locate(lane)
	w := witness{site: int32(f.Site.ID), group: uint32(group), local: uint16(local), bytes: 1<<cellSize - 1, flags: isInFlight}
	if f.Write {
		w.flags |= wrote
	}
	return w
}
