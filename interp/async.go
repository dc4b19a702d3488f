package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An asynchronous copy is made at once, by its group's first active lane. It is the race check that
// treats it as going on until the wait.

type asyncCopy struct {
	id, lane int
	event    uint64
	site     *plugins.Site
	// awaitedAt is the runner's count of meetings at the wait, or 0 while the copy is pending.
	awaitedAt uint64
}

// copies is a batch's asynchronous copies.
type copies struct {
	recent []asyncCopy // pending, or just awaited
	count  int
	events []uint64 // how many each group has made
}

func (r *runner) startCopies(in *code.Instr) {
	d, regs := in.Detail, r.frame.regs
	r.visit(d.Site)
	r.visit(d.FromSite)
	good := r.definedOperands(d.Site, d.Args...)
	result := &r.loaded[lanes.W64]
	if in.Dst != code.NoReg {
		result = &regs[in.Dst]
	}
	r.overwrite(result)
	c := &r.copies
	c.events = append(c.events, make([]uint64, r.batch.Groups-len(c.events))...)
	c.recent = slices.DeleteFunc(c.recent, func(old asyncCopy) bool { return old.awaitedAt != 0 })
	r.eachTeam(memory.ScopeGroup, &r.active.Lanes, func(low, high int) {
		lane := r.active.Next(low)
		arg := func(i int) int64 { return int64(r.lane(&regs[d.Args[i]], lane)) }
		c.count++
		started := asyncCopy{id: c.count, lane: lane, event: uint64(arg(7)), site: d.Site}
		if started.event == 0 {
			c.events[r.batch.GroupOf(lane)]++
			started.event = c.events[r.batch.GroupOf(lane)]
		}
		c.recent = append(c.recent, started)
		for member := low; member < high; member++ {
			result.setLane(member, started.event)
		}
		r.announceCopy(plugins.CopyStarted, d.Site, started)
		if good.Has(lane) {
			to := span{d.Site, lane, r.pointer(d.Args[0], d.Args[1], lane), d.Size, d.Align, started.id}
			from := span{d.FromSite, lane, r.pointer(d.Args[2], d.Args[3], lane), d.Size, d.FromAlign, started.id}
			r.copyElements(to, from, arg(4), arg(5), arg(6))
		}
	})
	r.settle(result)
}

func (r *runner) copyElements(to, from span, count, toStride, fromStride int64) {
	size := to.size
	if count < 0 || count > memory.MaxObjectSize || toStride == 1 && fromStride == 1 {
		to.size = min(max(count, -1), memory.MaxObjectSize+1) * size
		from.size = to.size
		r.copySpan(&to, &from)
		return
	}
	for range min(count, max(r.binding(uint64(to.at.Object)).size, r.binding(uint64(from.at.Object)).size)/size+1) {
		r.copySpan(&to, &from)
		to.at.Offset += toStride * size
		from.at.Offset += fromStride * size
	}
}

func (r *runner) awaitCopies(d *code.Detail) {
	good := r.definedOperands(d.Site, d.Args...)
	r.eachTeam(memory.ScopeGroup, &good, func(low, high int) {
		lane := good.Next(low)
		event, known := r.lane(&r.frame.regs[d.Args[0]], lane), false
		for i := range r.copies.recent {
			c := &r.copies.recent[i]
			if c.lane < low || c.lane >= high || c.event != event {
				continue
			}
			if c.awaitedAt == 0 {
				c.awaitedAt = r.meetings
				r.announceCopy(plugins.CopyAwaited, d.Site, *c)
			}
			known = known || c.awaitedAt == r.meetings // one list may name an event twice
		}
		if !known && !r.diverged.Has(lane) {
			r.announceCopy(plugins.CopyUnknown, d.Site, asyncCopy{lane: lane, event: event})
		}
	})
}

// abandonCopies announces the copies that a finished batch never waited for.
func (r *runner) abandonCopies() {
	for _, c := range r.copies.recent {
		if c.awaitedAt == 0 && !r.diverged.Has(c.lane) && !r.trapped.Has(c.lane) {
			r.announceCopy(plugins.CopyAbandoned, c.site, c)
		}
	}
}

func (r *runner) announceCopy(stage plugins.CopyStage, site *plugins.Site, c asyncCopy) {
	one, event := &r.scratch.one, &r.scratch.copy
	*one = workitem.Lanes{}
	one.Add(c.lane)
	*event = plugins.Copy{Event: r.event(site, one), Stage: stage, ID: c.id, Value: c.event}
	for i := range r.events {
		if handler := r.events[i].Copy; handler != nil {
			handler(event)
		}
	}
}
