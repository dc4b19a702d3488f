package debugger

import (
	"cmp"
	"errors"
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A check reports while an instruction runs, so the machine pauses just after. The user is then
// taken back to just before, where the work-item at fault still stands at the guilty line. Replays
// do not run the checks, so findings are remembered by that time.

type finding struct {
	plugins.Finding
	time interp.Time
	item workitem.Item
	// other is its second place that has a work-item, or nil.
	other *plugins.Location
}

// Findings returns those that the run has come to, in the order of time.
func (r *Run) Findings() (all []plugins.Finding) {
	for _, f := range r.findings {
		all = append(all, f.Finding)
	}
	return all
}

func (f *finding) stop() Stop {
	return Stop{Reason: Found, Item: f.item, Finding: &f.Finding, time: f.time, finding: f}
}

func (r *Run) findingsAt(t interp.Time) (stops []Stop) {
	for _, f := range r.findings {
		if f.time == t {
			stops = append(stops, f.stop())
		}
	}
	return stops
}

func (r *Run) nextFinding() interp.Time {
	for _, f := range r.findings {
		if f.time > r.machine.Now() {
			return f.time
		}
	}
	return interp.Never
}

// withFindings adds the present's findings that the user has yet to see. If the checks have just
// reported any, it goes back to the first of those, and the other stops will come again.
func (r *Run) withFindings(stops []Stop) []Stop {
	if len(r.fresh) == 0 && len(r.findings) == 0 {
		return stops
	}
	m := r.machine
	if now := m.Now(); len(r.fresh) > 0 {
		first := now
		for _, f := range r.fresh {
			if r.Wanted == nil || r.Wanted(f) {
				first = min(first, r.place(f, now).time)
			}
		}
		r.fresh = nil
		if first < now {
			r.seek(first)
			stops = nil
		}
	}
	for _, stop := range r.findingsAt(m.Now()) {
		if r.shownAt != m.Now() || !slices.ContainsFunc(r.shown, stop.same) {
			stops = append(stops, stop)
		}
	}
	return stops
}

// place remembers a finding that was reported just before a time, and leaves the machine anywhere.
func (r *Run) place(reported plugins.Finding, now interp.Time) *finding {
	f := &finding{Finding: reported, time: max(now-1, r.machine.Earliest()), item: r.focus}
	var places []*plugins.Location
	for i, l := range f.Locations {
		if l.Item != nil && (l.Role == plugins.Primary || l.Role == plugins.Other) {
			places = append(places, &f.Locations[i])
		}
	}
	r.seek(f.time)
	if len(places) > 0 {
		at := slices.IndexFunc(places, r.standsAt)
		if at < 0 || at > 0 && f.Kind != plugins.DataRace {
			at = 0
			if stops := r.search(now, places[0].Item, r.passing(places[0], Found)); len(stops) > 0 && stops[0].Reason == Found {
				f.time = stops[0].time
			}
		}
		if f.item = *places[at].Item; len(places) > 1 {
			f.other = slices.Delete(places, at, at+1)[0]
		}
	}
	r.findings = append(r.findings, f)
	slices.SortStableFunc(r.findings, func(a, b *finding) int { return cmp.Compare(a.time, b.time) })
	return f
}

func (r *Run) standsAt(l *plugins.Location) bool {
	f := r.Frames(*l.Item)[0]
	return f.call != nil && f.Place == l.Place
}

func (r *Run) placeOf(site *plugins.Site) program.Place { return r.launch.Place(site) }

// passing is the goal of the points where a location's work-item is at its place.
func (r *Run) passing(l *plugins.Location, reason Reason) goal {
	return r.following(*l.Item, reason, func(p *point, _ position) bool {
		return p.line.Line == l.Line && r.placeOf(r.machine.Point(r.machine.At()).Site()) == l.Place
	})
}

// pastFindings is the goal of the findings, going backwards.
func (r *Run) pastFindings(s *scan) {
	var from interp.Time
	s.starts = append(s.starts, func() { from = r.machine.Now() })
	s.visits = append(s.visits, func() {
		now := r.machine.Now()
		for _, f := range r.findings {
			if f.time >= from && f.time <= now {
				s.found = append(s.found, f.stop())
			}
		}
		from = now + 1
	})
}

// otherAccess goes between the two places of the latest finding.
func (r *Run) otherAccess() Stop {
	f, now := r.latest, r.machine.Now()
	switch {
	case f == nil || f.other == nil:
		return r.refuse(errors.New("the run has not stopped at a race, or at any finding with a second place"))
	case f.time < r.machine.Earliest():
		return r.refuse(errors.New("the finding is further back than the run can be replayed"))
	case now != f.time || r.focus != f.item:
		if r.focus == *f.other.Item {
			return r.goTo(f.stop())
		}
	}
	r.seek(f.time)
	if f.Kind != plugins.DataRace && r.standsAt(f.other) {
		return Stop{Reason: Switched, Item: *f.other.Item}
	}
	goals := []goal{r.passing(f.other, Switched)}
	if f.Kind == plugins.DataRace {
		goals = slices.Insert(goals, 0, r.racing(f))
	}
	for _, target := range goals {
		for _, end := range [...]interp.Time{f.time + 1, r.machine.Frontier()} {
			if stops := r.search(end, f.other.Item, target); len(stops) > 0 {
				return r.goTo(stops[0])
			}
		}
	}
	r.seek(now)
	return r.refuse(errors.New("the other access is further back than the run can be replayed"))
}

// racing is the goal of the accesses by a race's other work-item to the bytes that its first touches.
func (r *Run) racing(f *finding) goal {
	var touched []*region
	first, second := r.seatOf(f.item), r.seatOf(*f.other.Item)
	r.newScan(false, func(s *scan) {
		s.reads, s.writes = true, true
		s.accesses = append(s.accesses, func(a *plugins.Access) {
			if lane := first.in(a.Batch, a.Lanes); lane >= 0 {
				touched = append(touched, r.regionOf(a.Object, first, a.Offset(lane), a.Size))
			}
		})
	})
	r.machine.Run(f.time + 1)
	return func(s *scan) {
		var seen []Stop
		s.reads, s.writes = true, true
		s.accesses = append(s.accesses, func(a *plugins.Access) {
			lane := second.in(a.Batch, a.Lanes)
			if lane < 0 || !slices.ContainsFunc(touched, func(g *region) bool { return g.touchedBy(a, lane) }) || r.placeOf(a.Site) != f.other.Place {
				return
			}
			access := &Access{Name: a.Object.Element(a.Offset(lane), a.Size), Write: a.Write, Place: f.other.Place}
			seen = append(seen, Stop{Reason: Accessed, Item: *f.other.Item, Access: access, time: r.machine.Now()})
			r.machine.Pause()
		})
		s.visits = append(s.visits, func() { s.found, seen = append(s.found, seen...), nil })
	}
}
