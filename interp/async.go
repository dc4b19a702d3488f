package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An asynchronous copy is made at once, by its group's first active lane. It is the race check that
// treats it as going on until the wait.

// asyncCopies runs a batch's AsyncCopy and AsyncWait instructions.
type asyncCopies struct {
	alu      *alu.Unit
	spans    *spanUnit
	barriers *barriers
	events   *notifier
	copyState
}

type copyState struct {
	recent    []asyncCopy // pending, or just awaited
	count     int
	lists     uint64   // of events, that have been waited for
	lastEvent []uint64 // by group
}

type asyncCopy struct {
	id, lane int
	event    uint64
	site     *plugins.Site
	// awaitedAt is the number of the list that named it, or 0 while the copy is pending.
	awaitedAt uint64
}

func (a *asyncCopies) start() {
	a.copyState = copyState{recent: a.recent[:0], lastEvent: a.lastEvent[:0]}
}

func (s copyState) clone() copyState {
	return copyState{recent: slices.Clone(s.recent), count: s.count, lists: s.lists, lastEvent: slices.Clone(s.lastEvent)}
}

// begin makes each group's copy.
func (a *asyncCopies) begin(regs []alu.Register, d *code.AsyncCopyDetail) {
	u := a.alu
	a.events.visit(d.To.Site)
	a.events.visit(d.From.Site)
	good := a.spans.definedLanes(d.To.Site, &regs[d.To.Object], &regs[d.To.Offset], &regs[d.From.Object], &regs[d.From.Offset],
		&regs[d.Count], &regs[d.ToStride], &regs[d.FromStride], &regs[d.Event])
	var result *alu.Register
	if d.Results[0] != code.NoReg {
		result = &regs[d.Results[0]]
		u.Overwrite(result)
	}
	a.lastEvent = append(a.lastEvent, make([]uint64, u.Batch.Groups-len(a.lastEvent))...)
	a.recent = slices.DeleteFunc(a.recent, func(old asyncCopy) bool { return old.awaitedAt != 0 })
	u.Batch.EachTeam(&u.Active.Lanes, workitem.MaxGroupSize, func(low, high int) {
		lane := u.Active.Next(low)
		started := a.add(d.To.Site, lane, u.Lane(&regs[d.Event], lane))
		for member := low; result != nil && member < high; member++ {
			result.SetLane(member, started.event)
		}
		a.events.copy(plugins.CopyStarted, started.site, started)
		if good.Has(lane) {
			a.copyElements(regs, d, started)
		}
	})
	if result != nil {
		u.Settle(result)
	}
}

// add notes a copy, with a new event unless it is given one.
func (a *asyncCopies) add(site *plugins.Site, lane int, event uint64) asyncCopy {
	if event == 0 {
		group := a.alu.Batch.GroupOf(lane)
		a.lastEvent[group]++
		event = a.lastEvent[group]
	}
	a.count++
	started := asyncCopy{id: a.count, lane: lane, event: event, site: site}
	a.recent = append(a.recent, started)
	return started
}

func (a *asyncCopies) copyElements(regs []alu.Register, d *code.AsyncCopyDetail, c asyncCopy) {
	operand := func(r code.Reg) int64 { return int64(a.alu.Lane(&regs[r], c.lane)) }
	count, size := operand(d.Count), d.ElementSize
	toStride, fromStride := operand(d.ToStride), operand(d.FromStride)
	to, from := a.spans.spanAt(regs, &d.To, c.lane, size), a.spans.spanAt(regs, &d.From, c.lane, size)
	to.copy, from.copy = c.id, c.id
	if count < 0 || count > memory.MaxObjectSize || toStride == 1 && fromStride == 1 {
		to.size = min(max(count, -1), memory.MaxObjectSize+1) * size
		from.size = to.size
		a.spans.copySpan(&to, &from)
		return
	}
	larger := max(a.spans.bindingOf(&to).size, a.spans.bindingOf(&from).size)
	for range min(count, larger/size+1) {
		a.spans.copySpan(&to, &from)
		to.at.Offset += toStride * size
		from.at.Offset += fromStride * size
	}
}

// await ends each group's copies that have the given event.
func (a *asyncCopies) await(site *plugins.Site, events, index *alu.Register) {
	good := a.spans.definedLanes(site, events)
	if a.alu.Lane(index, a.alu.Active.First) == 0 {
		a.lists++
	}
	now := a.lists
	a.alu.Batch.EachTeam(&good, workitem.MaxGroupSize, func(low, high int) {
		lane := good.Next(low)
		event, known := a.alu.Lane(events, lane), false
		for i := range a.recent {
			c := &a.recent[i]
			if c.lane < low || c.lane >= high || c.event != event {
				continue
			}
			if c.awaitedAt == 0 {
				c.awaitedAt = now
				a.events.copy(plugins.CopyAwaited, site, *c)
			}
			known = known || c.awaitedAt == now // one list may name an event twice
		}
		if !known && !a.barriers.diverged.Has(lane) {
			a.events.copy(plugins.CopyUnknown, site, asyncCopy{lane: lane, event: event})
		}
	})
}

// abandon announces the copies that a finished batch never waited for.
func (a *asyncCopies) abandon(trapped *workitem.Lanes) {
	for _, c := range a.recent {
		if c.awaitedAt == 0 && !a.barriers.diverged.Has(c.lane) && !trapped.Has(c.lane) {
			a.events.copy(plugins.CopyAbandoned, c.site, c)
		}
	}
}
