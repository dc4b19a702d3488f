package debugger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// maxWatched is the size of the largest value that can be watched.
const maxWatched = 1 << 20

// An Access is a read or a write that a run stopped for.
type Access struct {
	Name  string // of what was watched or touched
	Write bool
	Place program.Place
	// Old and New are what it held before and after, if known. A read has only New.
	Old, New *Value
}

// A region is bytes of a buffer, of one group's or work-item's copy of an object, or of a variable
// that is kept in registers.
type region struct {
	buffer       *memory.Object // a root; the only kind of region that outlives its launch
	offset, size int64

	run    *Run
	owner  seat
	object *plugins.Object
	kept   *keptVariable
}

func (r *Run) regionOf(o *plugins.Object, owner seat, offset, size int64) *region {
	if o.Buffer != nil {
		root, start := o.Buffer.Root()
		return &region{buffer: root, offset: start + offset, size: size}
	}
	return &region{run: r, owner: owner, object: o, offset: offset, size: size}
}

// A Target is a place that can be watched. Unlike a Value, it stays valid when the run moves.
type Target struct {
	Name string
	*region
	typ *program.Type
}

// Target returns the place that a value is in.
func (v *Value) Target() (*Target, error) {
	g, err := v.region()
	if err != nil {
		return nil, err
	}
	return &Target{v.Name(), g, v.Type}, nil
}

func (v *Value) region() (*region, error) {
	f := v.frame
	switch {
	case v.err != nil:
		return nil, v.err
	case v.kept != nil:
		return &region{run: f.run, owner: f.run.seatOf(f.Item), kept: v.kept, size: v.Type.Size}, nil
	case v.at == nil:
		return nil, errors.New("that is a value, not a place in memory or a variable")
	case v.Type.Size > maxWatched || v.Type.Size == 0:
		return nil, fmt.Errorf("from 1 byte to %d MiB can be watched, not %d bytes", maxWatched>>20, v.Type.Size)
	}
	if err := v.loaded().err; err != nil {
		return nil, err
	}
	return f.run.regionOf(f.view.Object(v.at.Object), f.run.seatOf(f.Item), v.at.Offset, v.Type.Size), nil
}

// span returns where the region starts in an object, if it lies in the same bytes.
func (g *region) span(o *plugins.Object) (start int64, shared bool) {
	if g.buffer == nil || o.Buffer == nil {
		return g.offset, g.object != nil && g.object.ID == o.ID
	}
	root, offset := o.Buffer.Root()
	return g.offset - offset, root == g.buffer
}

func (g *region) touchedBy(a *plugins.Access, lane int) bool {
	start, shared := g.span(a.Object)
	if !shared || a.Offset(lane) >= start+g.size || a.Offset(lane)+a.Size <= start {
		return false
	}
	group, local := a.Batch.Locate(lane)
	return g.buffer != nil || group == g.owner.group && (a.Object.Space == memory.Local || local == g.owner.local)
}

// toucher returns the last lane of an access that touches the region, whose write is the one that stays, or -1.
func (g *region) toucher(a *plugins.Access) (last int) {
	last = -1
	if start, shared := g.span(a.Object); shared && a.Low < start+g.size && a.High > start {
		for lane := range a.Lanes.All() {
			if g.touchedBy(a, lane) {
				last = lane
			}
		}
	}
	return last
}

// read returns what the region holds now, or nil if it does not exist.
func (g *region) read(r *Run, t *program.Type) *Value {
	owner := g.owner
	if g.run != r {
		owner = seat{}
	}
	view := r.view(owner)
	frame := &Frame{scope: scope{run: r}, view: &view}
	var v *Value
	switch {
	case g.kept != nil:
		for _, call := range view.Frames() {
			if call.Call == g.kept.call && call.Depth == g.kept.depth {
				if held, ok := call.Value(g.kept.alloca.ID); ok {
					v = frame.fromHeld(held, t)
				}
			}
		}
	case g.object != nil:
		v = frame.inMemory(interp.Reference{Object: g.object.ID, Offset: g.offset}, t).loaded()
	default:
		for _, o := range r.machine.Objects() {
			if start, shared := g.span(o); shared && start >= 0 && start+g.size <= o.Size {
				v = frame.inMemory(interp.Reference{Object: o.ID, Offset: start}, t).loaded()
				break
			}
		}
	}
	if v == nil || v.err != nil {
		return nil
	}
	return v
}

// WatchKind says which accesses a watchpoint stops at.
type WatchKind uint8

// The kinds of watchpoint.
const (
	WatchChanges WatchKind = iota
	WatchReads
	WatchAccesses
	watchWrites // also of the same value
)

type watch struct {
	*Target
	kind WatchKind
}

// Watch adds a watchpoint. The breakpoint gives any condition or work-item.
func (r *Run) Watch(b *Breakpoint, target *Target, kind WatchKind) error {
	err := r.parseCondition(b)
	if err == nil {
		b.watch, b.Watched = &watch{target, kind}, target.Name
		r.add(b)
	}
	return err
}

// WatchKind returns the kind of a watchpoint, and false for a breakpoint.
func (b *Breakpoint) WatchKind() (WatchKind, bool) {
	if b.watch == nil {
		return 0, false
	}
	return b.watch.kind, true
}

// dropWatches deletes the watchpoints on what ends with a launch.
func (s *Session) dropWatches(r *Run) {
	for _, b := range s.Breakpoints() {
		if b.watch != nil && b.watch.run == r {
			s.Delete(b)
		}
	}
}

func (r *Run) addWatches(s *scan) {
	for _, b := range r.breakpoints {
		if w := b.watch; w != nil && !b.Disabled && (w.run == nil || w.run == r) {
			r.addWatch(s, w, Stop{Reason: HitWatchpoint, Breakpoint: b}, b)
		}
	}
}

// addWatch makes a scan stop at accesses to a region: just after each or, going backwards, just before.
func (r *Run) addWatch(s *scan, w *watch, model Stop, b *Breakpoint) {
	m := r.machine
	reads, writes := w.kind == WatchReads || w.kind == WatchAccesses, w.kind != WatchReads
	var held *Value
	var pending *Stop
	touch := func(item workitem.Item, site *plugins.Site, write, done bool) {
		if pending == nil && !done {
			held = w.read(r, w.typ)
		}
		stop := model
		stop.Item, stop.time, stop.Access = item, m.Now(), &Access{Name: w.Name, Write: write, Place: r.placeOf(site)}
		pending = &stop
	}
	s.starts = append(s.starts, func() { held, pending = w.read(r, w.typ), nil })
	s.visits = append(s.visits, func() {
		if pending == nil || pending.time == m.Now() {
			return
		}
		stop, old := *pending, held
		held, pending = w.read(r, w.typ), nil
		if stop.Access.New = held; stop.Access.Write {
			stop.Access.Old = old
		}
		if w.kind == WatchChanges && alike(old, held) || b.Item != nil && *b.Item != stop.Item.Global {
			return
		}
		if b.condition != nil {
			holds, err := r.Frames(stop.Item)[0].holds(b.condition)
			if stop.Err = err; !holds && err == nil {
				return
			}
		}
		if !s.backwards {
			stop.time = m.Now()
		}
		s.found = append(s.found, stop)
	})
	if w.kept != nil {
		r.watchKept(s, w.region, reads, writes, touch)
		return
	}
	s.reads, s.writes = s.reads || reads, s.writes || writes
	s.accesses = append(s.accesses, func(a *plugins.Access) {
		if lane := w.toucher(a); lane >= 0 && (reads && a.Read || writes && a.Write) {
			if wrote := a.Write && (a.Failed == nil || !a.Failed.Has(lane)); wrote || reads || w.kind == WatchChanges {
				touch(r.launch.Range.Item(a.Batch.Locate(lane)), a.Site, a.Write, a.Atomic)
				m.Pause()
			}
		}
	})
}

// watchKept looks for the loads and stores of a variable in registers, which the engine does not announce.
func (r *Run) watchKept(s *scan, g *region, reads, writes bool, touch func(workitem.Item, *plugins.Site, bool, bool)) {
	m := r.machine
	ours := make([]bool, len(r.points))
	for i, p := range r.points {
		if allocaOf(accessed(p.instr)) == g.kept.alloca && m.Point(i).Call() == g.kept.call && (reads && p.instr.Op == ir.Load || writes && p.instr.Op == ir.Store) {
			ours[i] = true
			s.arm(i)
			s.arm(i + 1) // a load or store never ends a block
		}
	}
	look := func() {
		if m.Ended() || !ours[m.At()] || r.laneOf(g.owner) < 0 {
			return
		}
		if _, _, depth := m.Running(); depth == g.kept.depth {
			site := m.Point(m.At()).Site()
			touch(r.launch.Range.Item(g.owner.group, g.owner.local), site, ir.Of(site).Op == ir.Store, false)
		}
	}
	s.starts, s.visits = append(s.starts, look), append(s.visits, look)
}

func alike(a, b *Value) bool {
	return a != nil && b != nil && bytes.Equal(a.data, b.data) && slices.Equal(a.undefined, b.undefined)
}

func (r *Run) lastWrite(t *Target) Stop {
	now, name := r.machine.Now(), t.Name
	var owner *workitem.Item
	if t.buffer == nil {
		owner = new(r.launch.Range.Item(t.owner.group, t.owner.local))
	}
	stops := r.search(now, owner, func(s *scan) { r.addWatch(s, &watch{t, watchWrites}, Stop{Reason: Accessed}, &Breakpoint{}) })
	if len(stops) > 0 {
		return r.goTo(stops[len(stops)-1])
	}
	r.seek(now)
	if r.machine.Earliest() > 1 {
		return r.refuse(fmt.Errorf("nothing wrote %s as far back as the run can be replayed", name))
	}
	return r.refuse(fmt.Errorf("nothing has written %s in this launch", name))
}
