package debugger

import (
	"cmp"
	"errors"
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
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

	seen bool // the user has stopped at it
	// passed says that it was seen, and lies ahead only because the run went back for another finding.
	passed bool
}

// A findingLog holds the findings of one launch.
type findingLog struct {
	byTime   []*finding
	unplaced []plugins.Finding // reported since the last pause, and not yet given a time
	latest   *finding          // that the user stopped at
}

func (l *findingLog) add(f *finding) {
	l.byTime = append(l.byTime, f)
	slices.SortStableFunc(l.byTime, func(a, b *finding) int { return cmp.Compare(a.time, b.time) })
}

// Findings returns those that the run has come to, in the order of time.
func (r *Run) Findings() (all []plugins.Finding) {
	for _, f := range r.findings.byTime {
		all = append(all, f.Finding)
	}
	return all
}

func (f *finding) stop() Stop {
	return Stop{Reason: Found, Item: f.item, Finding: &f.Finding, time: f.time, finding: f}
}

func (l *findingLog) at(t interp.Time) (stops []Stop) {
	for _, f := range l.byTime {
		if f.time == t {
			stops = append(stops, f.stop())
		}
	}
	return stops
}

// after returns the time of the first finding after t, or interp.Never.
func (l *findingLog) after(t interp.Time) interp.Time {
	for _, f := range l.byTime {
		if f.time > t {
			return f.time
		}
	}
	return interp.Never
}

// passSeenAfter keeps the findings after t that the user has had from stopping the run again.
func (l *findingLog) passSeenAfter(t interp.Time) {
	for _, f := range l.byTime {
		if f.seen && f.time > t {
			f.passed = true
		}
	}
}

// passNone lets every finding stop the run, as it should once the user has chosen to go back.
func (l *findingLog) passNone() {
	for _, f := range l.byTime {
		f.passed = false
	}
}

// addPast is the goal of the findings, going backwards.
func (l *findingLog) addPast(s *scan) {
	var from interp.Time
	s.starts = append(s.starts, func() { from = s.machine.Now() })
	s.visits = append(s.visits, func() {
		now := s.machine.Now()
		for _, f := range l.byTime {
			if f.time >= from && f.time <= now {
				s.found = append(s.found, f.stop())
			}
		}
		from = now + 1
	})
}

// withFindings adds the present's findings that the user has yet to see. If the checks have just
// reported any, it goes back to the first of those, and the other stops will come again.
func (r *Run) withFindings(stops []Stop) []Stop {
	m := r.machine
	now := m.Now()
	if first := r.placeReported(now); first < now {
		r.seek(first)
		r.findings.passSeenAfter(first)
		stops = nil
	}
	for _, stop := range r.findings.at(m.Now()) {
		justShown := r.shownAt == m.Now() && slices.ContainsFunc(r.shown, stop.sameAs)
		if !justShown && !stop.finding.passed {
			stops = append(stops, stop)
		}
	}
	return stops
}

// placeReported logs the findings that the checks have just reported. It returns the time of the
// earliest, or now if there is none.
func (r *Run) placeReported(now interp.Time) interp.Time {
	first := now
	for _, reported := range r.findings.unplaced {
		if r.Wanted == nil || r.Wanted(reported) {
			f := r.place(reported, now)
			r.findings.add(f)
			first = min(first, f.time)
		}
	}
	r.findings.unplaced = nil
	return first
}

// place works out when, and for which work-item, to stop for a finding that was reported just before
// now. It leaves the machine anywhere.
func (r *Run) place(reported plugins.Finding, now interp.Time) *finding {
	f := &finding{Finding: reported, time: max(now-1, r.machine.Earliest()), item: r.focus}
	var places []*plugins.Location
	for i, l := range f.Locations {
		if l.Item != nil && (l.Role == plugins.Primary || l.Role == plugins.Other) {
			places = append(places, &f.Locations[i])
		}
	}
	r.seek(f.time)
	if len(places) == 0 {
		return f
	}
	// A race may be shown at either of its accesses, and anything else only at its first place.
	shown := slices.IndexFunc(places, r.standsAt)
	if shown < 0 || shown > 0 && f.Kind != plugins.DataRace {
		shown = 0
		stops := r.search(now, places[0].Item, r.passing(places[0], Found))
		if len(stops) > 0 && stops[0].Reason == Found {
			f.time = stops[0].time
		}
	}
	f.item = *places[shown].Item
	if others := slices.Delete(places, shown, shown+1); len(others) > 0 {
		f.other = others[0]
	}
	return f
}

// otherAccess goes between the two places of the latest finding.
func (r *Run) otherAccess() Stop {
	f := r.findings.latest
	now := r.machine.Now()
	switch {
	case f == nil || f.other == nil:
		return r.refuse(errors.New("the run has not stopped at a race, or at any finding with a second place"))
	case f.time < r.machine.Earliest():
		return r.refuse(errors.New("the finding is further back than the run can be replayed"))
	}
	atFinding := now == f.time && r.focus == f.item
	if !atFinding && r.focus == *f.other.Item {
		return r.goTo(f.stop())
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
