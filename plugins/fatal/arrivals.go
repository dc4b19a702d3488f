package fatal

import (
	"fmt"
	"maps"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// arrivals follows one batch's barrier objects, so that a wait that never ends can say who is missing.
type arrivals struct {
	arrived map[barrierKey]*workitem.Lanes // in the current phase
	// polled holds, by lane, the barrier that its last test found unfinished.
	polled map[int]poll
}

type barrierKey struct {
	group   int
	barrier uint64
}

type poll struct{ barrier, missing uint64 }

func (a *arrivals) start(*workitem.Batch) { *a = arrivals{} }

func (a *arrivals) sync(s *plugins.Sync) {
	if a.arrived == nil {
		*a = arrivals{arrived: map[barrierKey]*workitem.Lanes{}, polled: map[int]poll{}}
	}
	s.Batch.EachTeam(s.Lanes, workitem.MaxGroupSize, func(low, high int) {
		key := barrierKey{s.Batch.GroupOf(low), s.Barrier}
		lanes := workitem.Span(low, high)
		lanes.Keep(s.Lanes)
		switch s.Kind {
		case plugins.SyncArrive:
			if earlier := a.arrived[key]; earlier != nil {
				lanes.Join(earlier)
			}
			a.arrived[key] = &lanes
		case plugins.SyncComplete:
			delete(a.arrived, key)
		case plugins.SyncPoll:
			a.polled[lanes.First()] = poll{s.Barrier, s.Count}
		case plugins.SyncPass:
			maps.DeleteFunc(a.polled, func(lane int, _ poll) bool { return lanes.Has(lane) })
		}
	})
}

// missing describes the barrier that a loop waits for, or returns "".
func (a *arrivals) missing(l *plugins.Launch, loop *plugins.Event) string {
	lane := loop.Lanes.First()
	last, isWaiting := a.polled[lane]
	if !isWaiting {
		return ""
	}
	text := "the barrier's phase lacks " + usertext.Count(int64(last.missing), "arrival")
	absent := workitem.Span(loop.Batch.Team(lane, workitem.MaxGroupSize))
	if arrived := a.arrived[barrierKey{loop.Batch.GroupOf(lane), last.barrier}]; arrived != nil {
		absent.Drop(arrived)
	}
	if absent.Empty() {
		return text + ", though the whole " + l.Noun(memory.ScopeGroup) + " has arrived"
	}
	first := l.First(&plugins.Event{Batch: loop.Batch, Lanes: &absent})
	return fmt.Sprintf("%s; %s did not arrive, first %s", text, usertext.Count(absent.Count(), l.Noun(memory.ScopeItem)), l.Who(first))
}
