package debugger

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// The goals that follow one work-item through its code.

// A level orders calls by depth: first by those that were not inlined, and then by those that were.
type level int64

const anyLevel = level(math.MaxInt64)

func levelOf(real, inlined int) level { return level(real)<<32 + level(inlined) }

// A position is a line in a call.
type position struct {
	level level
	line  program.Place
}

func (f *Frame) position() position { return position{level: f.level, line: f.Place.WholeLine()} }

// A pointFilter chooses among the points that a work-item passes.
type pointFilter func(*point, position) bool

func anyPoint(*point, position) bool { return true }

func anyStatement(p *point, _ position) bool { return p.statement }

// following is the goal of the points where a work-item runs, and that accept chooses.
func (d *debuggee) following(item workitem.Item, reason Reason, accept pointFilter) goal {
	followed := d.indexOf(item)
	return func(s *scan) {
		for i := range s.points {
			s.arm(i)
		}
		s.atPoint(func(index int) {
			batch, active, depth := d.machine.Running()
			if followed.laneIn(batch, active) < 0 {
				return
			}
			p := &d.points[index]
			if accept(p, position{level: levelOf(depth, p.calls), line: p.line}) {
				s.stop(reason, item)
			}
		})
	}
}

// stepGoal is the goal of a work-item's next point that accept chooses, or else of its end.
func (d *debuggee) stepGoal(item workitem.Item, reason Reason, accept pointFilter) goal {
	followed := d.indexOf(item)
	return func(s *scan) {
		d.following(item, reason, accept)(s)
		ran := true
		s.visits = append(s.visits, func() {
			running := d.laneOf(followed) >= 0
			if ran && !running && !d.machine.Ended() && d.view(followed).Status == interp.Finished {
				s.stop(ItemFinished, item)
			}
			ran = running
		})
	}
}

// nextStatement is the goal of a work-item's next statement.
func (d *debuggee) nextStatement(item workitem.Item) goal {
	return d.stepGoal(item, Stepped, anyStatement)
}

// entering is the goal of a work-item's start.
func (d *debuggee) entering(item workitem.Item) goal {
	awaited := d.indexOf(item)
	return func(s *scan) {
		s.arm(d.entry)
		s.atPoint(func(int) {
			if d.laneOf(awaited) >= 0 {
				s.stop(Stepped, item)
			}
		})
	}
}

// passing is the goal of the points where a location's work-item is at its place.
func (d *debuggee) passing(l *plugins.Location, reason Reason) goal {
	return d.following(*l.Item, reason, func(p *point, _ position) bool {
		return p.line.Line == l.Line && d.placeOf(d.machine.Point(d.machine.At()).Site()) == l.Place
	})
}

// regionsTouched runs the instruction at the present time, and returns what a work-item accesses in it.
func (d *debuggee) regionsTouched(item itemIndex) (touched []*region) {
	d.newScan(false, func(s *scan) {
		s.reads, s.writes = true, true
		s.accesses = append(s.accesses, func(a *plugins.Access) {
			if lane := item.laneIn(a.Batch, a.Lanes); lane >= 0 {
				touched = append(touched, d.regionOf(a.Object, item, a.Offset(lane), a.Size))
			}
		})
	})
	d.machine.Run(d.machine.Now() + 1)
	return touched
}

// racing is the goal of the accesses by a race's other work-item to the bytes that its first
// touches. The machine must be at the race.
func (d *debuggee) racing(f *finding) goal {
	touched := d.regionsTouched(d.indexOf(f.item))
	other := d.indexOf(*f.other.Item)
	return func(s *scan) {
		var seen []Stop
		s.reads, s.writes = true, true
		s.accesses = append(s.accesses, func(a *plugins.Access) {
			lane := other.laneIn(a.Batch, a.Lanes)
			overlaps := func(g *region) bool { return g.touchedBy(a, lane) }
			if lane < 0 || !slices.ContainsFunc(touched, overlaps) || d.placeOf(a.Site) != f.other.Place {
				return
			}
			access := &Access{Name: a.Object.Element(a.Offset(lane), a.Size), Write: a.Write, Place: f.other.Place}
			seen = append(seen, Stop{Reason: Accessed, Item: *f.other.Item, Access: access, time: d.machine.Now()})
			d.machine.Pause()
		})
		s.visits = append(s.visits, func() {
			s.found = append(s.found, seen...)
			seen = nil
		})
	}
}
