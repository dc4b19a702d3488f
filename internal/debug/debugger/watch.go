package debugger

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// An Access is a read or a write that a run stopped for.
type Access struct {
	Name  string // of what was watched or touched
	Write bool
	Place program.Place
	// Old and New are what it held before and after, if known. A read has only New.
	Old, New *Value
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

func (k WatchKind) stopsAtReads() bool { return k == WatchReads || k == WatchAccesses }

func (k WatchKind) stopsAtWrites() bool { return k != WatchReads }

type watch struct {
	*Target
	kind WatchKind
}

// Watch adds a watchpoint. The breakpoint gives any condition or work-item.
func (r *Run) Watch(b *Breakpoint, target *Target, kind WatchKind) error {
	if err := b.parseCondition(r.source); err != nil {
		return err
	}
	b.watch = &watch{Target: target, kind: kind}
	b.Watched = target.Name
	r.add(b)
	return nil
}

// WatchKind returns the kind of a watchpoint, and false for a breakpoint.
func (b *Breakpoint) WatchKind() (WatchKind, bool) {
	if b.watch == nil {
		return 0, false
	}
	return b.watch.kind, true
}

// addWatches is the goal of the enabled watchpoints.
func (r *Run) addWatches(s *scan) {
	for _, b := range r.breakpoints {
		if b.watch == nil || b.Disabled {
			continue
		}
		if b.watch.launch == nil || b.watch.launch == r.debuggee {
			w := &watcher{watch: *b.watch, debuggee: r.debuggee, breakpoint: b}
			w.addTo(s)
		}
	}
}

// A watcher makes one scan stop at accesses to a region: just after each or, going backwards, just
// before. What an access did shows only when its instruction has run, so it is noted as pending,
// and judged at the next pause.
type watcher struct {
	watch
	debuggee   *debuggee
	breakpoint *Breakpoint // nil in a search for the last write

	held    *Value // what the region held before the pending access
	pending *Stop
}

func (w *watcher) addTo(s *scan) {
	s.starts = append(s.starts, w.reset)
	s.visits = append(s.visits, func() { w.judgePending(s) })
	if w.kept != nil {
		w.addKept(s)
		return
	}
	s.reads = s.reads || w.kind.stopsAtReads()
	s.writes = s.writes || w.kind.stopsAtWrites()
	s.accesses = append(s.accesses, w.observe)
}

func (w *watcher) reset() {
	w.held = w.read(w.debuggee, w.typ)
	w.pending = nil
}

// note makes an access the pending one. If it is done already, as an atomic is when it is
// announced, the old value can no longer be read.
func (w *watcher) note(item workitem.Item, site *plugins.Site, write, done bool) {
	d := w.debuggee
	if w.pending == nil && !done {
		w.held = w.read(d, w.typ)
	}
	access := &Access{Name: w.Name, Write: write, Place: d.placeOf(site)}
	w.pending = &Stop{Reason: HitWatchpoint, Breakpoint: w.breakpoint, Item: item, Access: access, time: d.machine.Now()}
	if w.breakpoint == nil {
		w.pending.Reason = Accessed
	}
}

// observe notes an access to memory, if it is one that is watched for.
func (w *watcher) observe(a *plugins.Access) {
	lane := w.lastLane(a)
	wanted := a.Read && w.kind.stopsAtReads() || a.Write && w.kind.stopsAtWrites()
	if lane < 0 || !wanted {
		return
	}
	if failed := a.Failed != nil && a.Failed.Has(lane); failed && w.kind == watchWrites {
		return // a compare-and-swap that wrote nothing
	}
	w.note(w.debuggee.launch.Range.Item(a.Batch.Locate(lane)), a.Site, a.Write, a.Atomic)
	w.debuggee.machine.Pause()
}

// judgePending gives the scan a stop for the pending access, once that is done, if it deserves one.
func (w *watcher) judgePending(s *scan) {
	now := s.machine.Now()
	if w.pending == nil || w.pending.time == now {
		return
	}
	stop := *w.pending
	old := w.held
	w.reset()
	stop.Access.New = w.held
	if stop.Access.Write {
		stop.Access.Old = old
	}
	if w.kind == WatchChanges && alike(old, w.held) {
		return
	}
	admitted, err := w.admits(stop.Item)
	if !admitted && err == nil {
		return
	}
	stop.Err = err
	if !s.backwards {
		stop.time = now
	}
	s.found = append(s.found, stop)
}

// admits applies the watchpoint's work-item and condition.
func (w *watcher) admits(item workitem.Item) (bool, error) {
	switch b := w.breakpoint; {
	case b == nil:
		return true, nil
	case b.Item != nil && *b.Item != item.Global:
		return false, nil
	case b.condition != nil:
		return w.debuggee.Frames(item)[0].holds(b.condition)
	}
	return true, nil
}

// addKept looks for the loads and stores of a variable in registers, which the engine does not announce.
func (w *watcher) addKept(s *scan) {
	d := w.debuggee
	m := d.machine
	ours := make([]bool, len(d.points))
	for i, p := range d.points {
		wanted := p.instr.Op == ir.Load && w.kind.stopsAtReads() || p.instr.Op == ir.Store && w.kind.stopsAtWrites()
		if wanted && allocaOf(p.instr.Address()) == w.kept.alloca && m.Point(i).Call() == w.kept.call {
			ours[i] = true
			s.arm(i)
			s.arm(i + 1) // a load or store never ends a block
		}
	}
	look := func() {
		if m.Ended() || !ours[m.At()] || d.laneOf(w.owner) < 0 {
			return
		}
		if _, _, depth := m.Running(); depth == w.kept.depth {
			site := m.Point(m.At()).Site()
			w.note(d.launch.Range.Item(w.owner.group, w.owner.local), site, ir.Of(site).Op == ir.Store, false)
		}
	}
	s.starts = append(s.starts, look)
	s.visits = append(s.visits, look)
}

func alike(a, b *Value) bool {
	return a != nil && b != nil && bytes.Equal(a.data, b.data) && slices.Equal(a.undefined, b.undefined)
}

func (r *Run) lastWrite(t *Target) Stop {
	now := r.machine.Now()
	var owner *workitem.Item
	if t.buffer == nil {
		owner = new(r.launch.Range.Item(t.owner.group, t.owner.local))
	}
	w := &watcher{watch: watch{Target: t, kind: watchWrites}, debuggee: r.debuggee}
	stops := r.search(now, owner, w.addTo)
	if len(stops) > 0 {
		return r.goTo(stops[len(stops)-1])
	}
	r.seek(now)
	if r.machine.Earliest() > 1 {
		return r.refuse(fmt.Errorf("nothing wrote %s as far back as the run can be replayed", t.Name))
	}
	return r.refuse(fmt.Errorf("nothing has written %s in this launch", t.Name))
}
