package interp

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A numbered barrier counts the sub-groups that arrive at it, from anywhere in the code. When it has
// its count the phase ends, and the lanes that chose to wait go on. Until then they are blocked, and
// the Converge that follows their Arrive holds them.

type numberedBarrier struct {
	count            int // of work-items that end this phase, or 0 for all
	arrived, waiting workitem.Lanes
	site             *plugins.Site // of the last arrival
	aligned          *plugins.Site // of an aligned wait in this phase
}

// arrive runs an Arrive, a sub-group at a time.
func (b *barriers) arrive(d *code.ArriveDetail, numbers, counts *alu.Register) {
	batch, active := &b.alu.Batch, &b.alu.Active
	if len(b.numbered) == 0 {
		b.numbered = append(b.numbered, make([]numberedBarrier, batch.Groups*code.NumberedBarriers)...)
	}
	b.events.use(plugins.UseArgument, d.Site, &active.Lanes, numbers, counts)
	batch.EachTeam(&active.Lanes, b.launch.SubGroupSize, func(low, high int) {
		lanes, first := workitem.Span(low, high), active.Next(low)
		lanes.Keep(&active.Lanes)
		index := batch.GroupOf(first)*code.NumberedBarriers + int(b.alu.Lane(numbers, first)%code.NumberedBarriers)
		n, count := &b.numbered[index], int(b.alu.Lane(counts, first))
		b.checkArrival(d, n, &lanes, count)
		n.count, n.site = count, d.Site
		n.arrived.Join(&lanes)
		if d.Waits {
			n.waiting.Join(&lanes)
			b.blocked.Join(&lanes)
		} else {
			b.events.sync(d.Site, &lanes, plugins.SyncArrive, uint64(index%code.NumberedBarriers), 0)
		}
		b.endPhaseIfFull(index)
	})
}

// checkArrival reports an arrival that does not agree with the earlier ones of its phase.
func (b *barriers) checkArrival(d *code.ArriveDetail, n *numberedBarrier, lanes *workitem.Lanes, count int) {
	var differs string
	switch {
	case n.arrived.Empty():
	case n.arrived.Meets(lanes):
		differs = "number of arrivals"
	case count != n.count:
		differs = "count"
	case d.Waits && d.Aligned && n.aligned != nil && ir.Of(n.aligned) != ir.Of(d.Site):
		differs = "instruction, which is aligned,"
	}
	if d.Waits && d.Aligned {
		n.aligned = d.Site
	}
	if differs != "" && !b.diverged.Meets(lanes) {
		odd := *lanes
		b.diverge(&code.BarrierDetail{Scope: memory.ScopeGroup}, &plugins.Diverged{Event: b.events.event(d.Site, &odd), Differs: differs})
	}
}

func (b *barriers) endPhaseIfFull(index int) {
	n, batch := &b.numbered[index], &b.alu.Batch
	present := n.arrived
	present.Join(&b.flow.finished)
	isWholeGroup := present.CountSpan(batch.Team(n.arrived.First(), workitem.MaxGroupSize)) == batch.GroupLanes
	counted := 0
	batch.EachTeam(&n.arrived, b.launch.SubGroupSize, func(low, high int) {
		if present.CountSpan(low, high) == high-low {
			counted += b.launch.SubGroupSize
		}
	})
	if n.count == 0 && !isWholeGroup || counted < n.count {
		return
	}
	number := uint64(index % code.NumberedBarriers)
	if n.waiting != n.arrived {
		b.events.sync(n.site, &n.arrived, plugins.SyncComplete, number, 0)
	}
	if n.waiting != n.arrived && !n.waiting.Empty() {
		b.events.sync(n.site, &n.waiting, plugins.SyncPass, number, 0)
	}
	if !n.waiting.Empty() {
		b.events.partialBarrier(n.site, &n.waiting, isWholeGroup && n.waiting == n.arrived)
	}
	b.blocked.Drop(&n.waiting)
	*n = numberedBarrier{}
}

// excuseExited ends the phases that were waiting only for work-items that have now finished.
func (b *barriers) excuseExited() {
	for index := range b.numbered {
		if !b.numbered[index].arrived.Empty() {
			b.endPhaseIfFull(index)
		}
	}
}

// arrivedWith returns the lanes that are at the numbered barrier which blocks one.
func (b *barriers) arrivedWith(lane int) *workitem.Lanes {
	i := slices.IndexFunc(b.numbered, func(n numberedBarrier) bool { return n.waiting.Has(lane) })
	return &b.numbered[i].arrived
}

// abandon gives up the phases that some lanes wait for in vain.
func (b *barriers) abandon(lanes *workitem.Lanes) {
	for i := range b.numbered {
		if n := &b.numbered[i]; n.waiting.Meets(lanes) {
			b.blocked.Drop(&n.waiting)
			*n = numberedBarrier{}
		}
	}
}
