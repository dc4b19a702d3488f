package race

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A barrier object gathers the clocks of those who arrive. They are on offer only once the phase is
// complete, so that passing one phase orders nothing after the early arrivals of the next.

type phaseKey struct {
	group   int // in the batch
	barrier uint64
}

type phase struct {
	gathered, completed [spaces]*clock
	number              int // of phases that are complete
}

func (o *order) phaseOf(s *plugins.Sync, lane int) *phase {
	at := phaseKey{o.batch.GroupOf(lane), s.Barrier}
	if o.phases == nil {
		o.phases = map[phaseKey]*phase{}
	}
	if o.phases[at] == nil {
		o.phases[at] = &phase{}
	}
	return o.phases[at]
}

// eachPhase visits the barrier of each group that has some of a step's lanes, with those lanes.
func (o *order) eachPhase(step *plugins.Sync, visit func(*phase, *workitem.Lanes)) {
	o.eachTeam(memory.ScopeGroup, step.Lanes, func(low, high int) {
		o.arrived = workitem.Span(low, high)
		o.arrived.Keep(step.Lanes)
		visit(o.phaseOf(step, low), &o.arrived)
	})
}

func (o *order) arrive(step *plugins.Sync) {
	o.now++
	for s := range spaces {
		if !o.matters[s] {
			continue
		}
		o.changed[s] = true
		m := o.momentOf(s, step.Lanes, false)
		o.eachPhase(step, func(p *phase, lanes *workitem.Lanes) {
			var own, last *clock
			for lane := range lanes.All() {
				own = own.with(o.itemKey(lane), o.now)
				if known := m.knownAt(lane); known != last {
					p.gathered[s], last = join(p.gathered[s], known), known
				}
			}
			o.eachTeam(memory.ScopeSubGroup, lanes, func(low, _ int) { own = join(own, o.barriersPassed(m, low)) })
			p.gathered[s] = join(p.gathered[s], own)
		})
	}
}

func (o *order) complete(step *plugins.Sync) {
	o.eachPhase(step, func(p *phase, _ *workitem.Lanes) {
		for s, gathered := range p.gathered {
			p.completed[s] = join(p.completed[s], gathered)
		}
		*p = phase{completed: p.completed, number: p.number + 1}
	})
}

func (o *order) pass(step *plugins.Sync) {
	o.needItems()
	o.now++
	o.eachPhase(step, func(p *phase, lanes *workitem.Lanes) {
		var joins joinCache
		for s, completed := range p.completed {
			if completed == nil {
				continue
			}
			o.changed[s] = true
			for item := range o.items[s].ownSpans(lanes) {
				item.known = joins.join(item.known, completed)
			}
		}
	})
}
