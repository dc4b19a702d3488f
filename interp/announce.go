package interp

import (
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

func (r *runner) event(site *plugins.Site, lanes *workitem.Lanes) plugins.Event {
	return plugins.Event{Batch: &r.batch, Lanes: lanes, Site: site, Calls: r.calls}
}

// watched reports whether any plugin wants a site's accesses.
func (r *runner) watched(site *plugins.Site) bool { return r.watchers[site.ID] != 0 }

func (r *runner) announceAccess(event *plugins.Access) {
	for wanting := r.watchers[event.Site.ID]; wanting != 0; wanting &= wanting - 1 {
		if handler := r.events[bits.TrailingZeros32(wanting)].Access; handler != nil {
			handler(event)
		}
	}
}

// announceFault takes the lanes' offsets from laneOffsets.
func (r *runner) announceFault(site *plugins.Site, lanes workitem.Lanes, fault plugins.Fault) {
	fault.Event, fault.Offsets = r.event(site, &lanes), r.laneOffsets()
	for i := range r.events {
		if handler := r.events[i].Fault; handler != nil {
			handler(&fault)
		}
	}
}

func (r *runner) announceUse(event *plugins.UndefinedUse) {
	for i := range r.events {
		if handler := r.events[i].Undefined; handler != nil {
			handler(event)
		}
	}
}

// announceStore announces undefined bits stored to global memory, given those of the first lane.
func (r *runner) announceStore(site *plugins.Site, b *binding, lanes workitem.Lanes, offset, size int64, d doubt) {
	r.announceUse(&plugins.UndefinedUse{
		Event: r.event(site, &lanes), Use: plugins.UseStore, Origin: r.originObject(d.origin),
		Object: b.object, Offset: offset, Size: size,
	})
}

func (r *runner) announceFailure(site *plugins.Site, lanes workitem.Lanes, kind plugins.FailureKind, message string) {
	event := &plugins.Failure{Event: r.event(site, &lanes), Kind: kind, Message: message}
	for i := range r.events {
		if handler := r.events[i].Failure; handler != nil {
			handler(event)
		}
	}
}

func (r *runner) announceBarrier(d *code.Detail, lanes *workitem.Lanes, fences memory.Spaces, mask *register) {
	event := &r.scratch.barrier
	r.scratch.common = *lanes
	*event = plugins.Barrier{Event: r.event(d.Site, &r.scratch.common), Scope: d.Barrier.Scope, Fences: fences}
	if d.Barrier.Masked && !r.namesAll(mask) {
		event.Masks = unsafe.Slice((*uint64)(r.spell(mask)), r.batch.Lanes)
	}
	for i := range r.events {
		if handler := r.events[i].Barrier; handler != nil {
			handler(event)
		}
	}
}

// namesAll reports whether a mask is the whole sub-group in every lane.
func (r *runner) namesAll(mask *register) bool {
	return mask.isUniform() && bits.TrailingZeros64(^mask.bits) >= r.launch.SubGroupSize
}

// enteredBlocks counts the blocks that runUniform passes, during which the active lanes stay the same.
type enteredBlocks struct {
	times []int64 // by ID
	order []int32 // the first count of these have been entered
	count int
}

func (e *enteredBlocks) note(id int32) {
	if e.times[id]++; e.times[id] == 1 {
		e.order[e.count] = id
		e.count++
	}
}

func (r *runner) announceBlocks() {
	event, entered := &r.scratch.block, &r.entered
	event.Event = r.event(nil, &r.active.Lanes)
	for _, id := range entered.order[:entered.count] {
		event.Block, event.Times, entered.times[id] = r.kernel.Blocks[id], entered.times[id], 0
		for i := range r.events {
			if handler := r.events[i].Block; handler != nil {
				handler(event)
			}
		}
	}
	entered.count = 0
}

// announceBatch calls the handler that pick chooses from each plugin's events.
func (r *runner) announceBatch(pick func(*plugins.Events) func(*workitem.Batch)) {
	for i := range r.events {
		if handler := pick(&r.events[i]); handler != nil {
			handler(&r.batch)
		}
	}
}
