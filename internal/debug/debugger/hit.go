package debugger

import (
	"slices"

	"github.com/oclsim/oclsim/workitem"
)

// An armedBreakpoint is a breakpoint at one point, during one scan.
type armedBreakpoint struct {
	*Breakpoint
	debuggee *debuggee
	screen   screen
	only     *itemIndex // nil for every work-item
}

// addBreakpoints makes a scan stop at the enabled breakpoints: for every work-item, or only for one.
func (r *Run) addBreakpoints(s *scan, only *workitem.Item) {
	byPoint := r.armBreakpoints(only)
	for i, here := range byPoint {
		if len(here) > 0 && !s.points[i] {
			s.points[i] = true
			s.screens[i] = func() bool { return slices.ContainsFunc(here, (*armedBreakpoint).mayHit) }
		}
	}
	s.atPoint(func(index int) {
		for _, a := range byPoint[index] {
			if a.mayHit() {
				s.found = append(s.found, a.hits(r.focus)...)
			}
		}
	})
}

// armBreakpoints returns the enabled breakpoints of each point.
func (r *Run) armBreakpoints(only *workitem.Item) [][]*armedBreakpoint {
	byPoint := make([][]*armedBreakpoint, len(r.points))
	for _, b := range r.breakpoints {
		if b.Disabled || b.watch != nil {
			continue
		}
		item, possible := r.stoppedBy(b, only)
		if !possible {
			continue
		}
		entries, _ := b.resolve(r.source)
		for i, p := range r.points {
			if entries[p.instr.Original()] {
				a := &armedBreakpoint{Breakpoint: b, debuggee: r.debuggee, screen: r.newScreen(b.condition, i), only: item}
				byPoint[i] = append(byPoint[i], a)
			}
		}
	}
	return byPoint
}

// stoppedBy returns the one work-item that a breakpoint may stop, nil if it may stop any, and false if none.
func (d *debuggee) stoppedBy(b *Breakpoint, only *workitem.Item) (item *itemIndex, possible bool) {
	id := b.Item
	if only != nil {
		if id != nil && *id != only.Global {
			return nil, false
		}
		id = &only.Global
	}
	if id == nil {
		return nil, true
	}
	group, local, inside := d.launch.Range.Locate(*id)
	return &itemIndex{group: group, local: local}, inside
}

// mayHit reports, without evaluating the condition, whether a running lane may stop here.
func (a *armedBreakpoint) mayHit() bool {
	if a.only != nil && a.debuggee.laneOf(*a.only) < 0 {
		return false
	}
	return a.screen(nil) != holdsForNone
}

// hits returns the stops that the breakpoint gives at the machine's point. Work-items that come
// together share one, which is the preferred one's if it can be, unless the condition tells them apart.
func (a *armedBreakpoint) hits(preferred workitem.Item) (stops []Stop) {
	d := a.debuggee
	batch, active, _ := d.machine.Running()
	here := *active
	if a.only != nil {
		here = workitem.Lanes{}
		here.Add(d.laneOf(*a.only))
	}
	stopOf := func(lane int) Stop {
		item := d.launch.Range.Item(batch.Locate(lane))
		return Stop{Reason: HitBreakpoint, Breakpoint: a.Breakpoint, Item: item, time: d.machine.Now()}
	}
	chosen := here
	if lane, err := a.filter(here, &chosen); err != nil {
		failed := stopOf(lane)
		failed.Err = err
		return []Stop{failed}
	}
	if chosen != here {
		for lane := range chosen.All() {
			stops = append(stops, stopOf(lane))
		}
		return stops
	}
	lane := d.laneOf(d.indexOf(preferred))
	if lane < 0 || !here.Has(lane) {
		lane = here.First()
	}
	shared := stopOf(lane)
	shared.Others = here.Count() - 1
	return []Stop{shared}
}

// fewLanes is how many lanes are quicker to evaluate than to screen further.
const fewLanes = 4

// filter takes out of chosen those of some lanes that the condition does not hold for. If it cannot
// be evaluated, it returns the first lane where that is so.
func (a *armedBreakpoint) filter(among workitem.Lanes, chosen *workitem.Lanes) (failed int, err error) {
	switch a.screen(&among) {
	case holdsForNone:
		chosen.Drop(&among)
		return 0, nil
	case holdsForAll:
		return 0, nil
	}
	if among.Count() > fewLanes {
		lower, upper := halve(among)
		if lane, err := a.filter(lower, chosen); err != nil {
			return lane, err
		}
		return a.filter(upper, chosen)
	}
	for lane := range among.All() {
		holds, err := a.debuggee.laneFrame(lane).holds(a.condition)
		if err != nil {
			return lane, err
		}
		if !holds {
			chosen.Remove(lane)
		}
	}
	return 0, nil
}

func halve(lanes workitem.Lanes) (lower, upper workitem.Lanes) {
	lower = workitem.Span(0, (lanes.First()+lanes.Last()+1)/2)
	lower.Keep(&lanes)
	upper = lanes
	upper.Drop(&lower)
	return lower, upper
}
