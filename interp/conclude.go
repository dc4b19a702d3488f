package interp

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// conclude tells the plugins how the launch ended, and collects the result.
func (l *launch) conclude(hung bool) Result {
	hung = hung && !l.awaitsGroupsLeftOut() && !l.speculation.failed.Load()
	result := Result{GroupsRun: l.groupsRun, Groups: l.partition.Groups.Volume(), Hung: hung}
	l.turns.End()
	unfinished := l.unfinished()
	for _, r := range unfinished {
		l.Print(r.output.take(nil, &l.printed))
		l.tell(r.events.finish)
	}
	var loops []plugins.Event
	if hung {
		loops = stuckLoops(unfinished)
		if l.crowded {
			l.Crowded = l.residentGroups
		}
	} else {
		result.Stopped = l.describeStopped(unfinished)
	}
	for _, s := range l.subscriptions {
		if hung && s.Hang != nil {
			s.Hang(loops)
		}
		if s.End != nil {
			l.tell(s.End)
		}
	}
	result.Findings = l.Findings()
	result.SameValueWrites = l.SameValueWrites
	result.Unreached = l.unreached()
	return result
}

// awaitsGroupsLeftOut reports whether a quick run is stuck only in loops that may be waiting for other groups.
func (l *launch) awaitsGroupsLeftOut() bool {
	if l.batches == l.partition.Count || !l.takesTurns {
		return false
	}
	for _, r := range l.unfinished() {
		for _, s := range r.flow.strands {
			if s.stuckIn != nil && s.stuckIn.Form&code.Simple != 0 {
				return false
			}
		}
	}
	return true
}

// tell calls plugins outside any batch, where they may still abort.
func (l *launch) tell(call func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case plugins.Abort:
			l.fail(cause.Err)
		default:
			panic(cause)
		}
	}()
	call()
}

// hangs reports whether batches are left that can get nowhere, once no policy has any to choose.
func (l *launch) hangs() bool { return l.crowded || len(l.aside) > 0 && !l.stopping.Load() }

// unfinished returns the runners whose batches started and did not finish, in their order.
func (l *launch) unfinished() []*runner {
	runners := l.stopped
	for _, suspended := range l.aside {
		runners = append(runners, suspended.Batch)
	}
	slices.SortFunc(runners, func(a, b *runner) int { return cmp.Compare(a.alu.Batch.Index, b.alu.Batch.Index) })
	return runners
}

func stuckLoops(runners []*runner) (loops []plugins.Event) {
	for _, r := range runners {
		for _, s := range r.flow.strands {
			if s.stuckIn != nil {
				loops = append(loops, plugins.Event{Batch: &r.alu.Batch, Lanes: &s.lanes, Site: s.stuckIn.Site(), Calls: s.callSites(nil)})
			}
		}
	}
	return loops
}

// describeStopped gives each place where work-items are, with their number and the first of them.
func (l *launch) describeStopped(runners []*runner) (places []plugins.Location) {
	var counts []int
	for _, r := range runners {
		for _, event := range r.flow.whereabouts() {
			at, _ := l.Locations(event.Site, event.Calls, plugins.Primary, "reached", l.First(&event))
			i := slices.IndexFunc(places, func(other plugins.Location) bool { return other.Place == at.Place })
			if i < 0 {
				at.Source = l.Kernel.Program.SourceLine(at.Place)
				i = len(places)
				places = append(places, at)
				counts = append(counts, 0)
			}
			counts[i] += event.Lanes.Count()
			places[i].Message = usertext.Count(counts[i], l.Noun(memory.ScopeItem)) + " stopped here"
		}
	}
	return places
}
