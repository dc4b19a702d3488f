package interp

import (
	"cmp"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// contention is how many lanes must lose for each that wins before they are run one at a time.
const contention = 4

// atomic runs an Atomic at the runner's reach. Plugins hear of it outside the lock, since they may
// wait for a batch that needs that.
func (r *runner) atomic(d *code.Detail, b *binding, set *laneSet, whole bool) {
	r.updateLanes(d, b, set, whole)
	regs := r.frame.regs
	if r.watched(d.Site) {
		r.eachCommon(set.Lanes, []*register{&regs[d.Args[1]], &regs[d.Args[2]], &regs[d.Args[5]]}, func(lanes *workitem.Lanes, v [3]uint64) {
			event := r.describe(d, b, lanes)
			event.Atomic, event.Order, event.Scope, event.FailedOrder = true, memory.Order(v[0]), memory.Scope(v[1]), memory.Order(v[2])
			if r.scratch.failed.Meets(lanes) {
				event.Failed = &r.scratch.failed
			}
			r.announceAccess(event)
		})
	}
}

// updateLanes works lane after lane. Threads exclude each other for the whole instruction, which
// costs less than a locked operation for each lane.
func (r *runner) updateLanes(d *code.Detail, b *binding, set *laneSet, whole bool) {
	if b.object.Buffer != nil {
		if r.launch.takesTurns {
			r.awaitTurn()
		} else if r.launch.threads > 1 {
			r.launch.atomics.Lock()
			defer r.launch.atomics.Unlock()
		}
	}
	if r.journaling() && d.Site.Writes {
		r.journalReach(b, set, d.Size)
	}
	regs := r.frame.regs
	operand, expected := &regs[d.Args[3]], &regs[d.Args[4]]
	old := &r.loaded[operand.class]
	if whole && d.Results[0] != code.NoReg {
		old = &regs[d.Results[0]]
	}
	r.overwrite(old)
	r.spare.reset()
	r.scratch.failed = workitem.Lanes{}
	via := r.plan(d, b, set)
	tainted := (operand.flags|expected.flags)&undefined != 0 || !b.defined()
	var changed int
	if d.Size == 4 && !tainted && via.way != byLane && set.count > 1 {
		changed = r.update32(d, b, &via, set, old)
	} else {
		changed = r.update(d, b, set, old, tainted)
	}
	r.activity.changed = r.activity.changed || changed > 0
	if d.Update.Replaces && d.Results[0] != code.NoReg && changed > 0 && set.count > changed*contention {
		r.activity.contended = r.activity.contended || r.crowded(set)
	}
	r.activity.polled, r.activity.asked = true, r.activity.asked || d.Results[0] != code.NoReg
	if set.count == 1 {
		old.setUniform(r.lane(old, set.first))
	}
	if r.attachShadow(old); !whole && d.Results[0] != code.NoReg {
		r.blend(&regs[d.Results[0]], old, set)
	}
}

// crowded reports whether many lanes of the runner's reach are at the first's or the last's address.
func (r *runner) crowded(set *laneSet) bool {
	first, last, same := r.offset(set.first), r.offset(set.last), 0
	for lane := range set.All() {
		offset := r.offset(lane)
		same += int(lanes.Bit(offset == first || offset == last))
	}
	return same > 2*contention
}

// update32 is update for the usual case: four bytes, all defined.
func (r *runner) update32(d *code.Detail, b *binding, via *route, set *laneSet, old *register) (changed int) {
	regs, offsets := r.frame.regs, via.offsets
	switch via.way {
	case oneAddress:
		offsets = r.pattern(&noStrides)
	case inRow:
		offsets = r.pattern(&r.rows[0])
	}
	base, at, operands, results := b.base, via.at, r.spell(&regs[d.Args[3]]), old.column
	cell := func(lane int) *uint32 { return (*uint32)(unsafe.Add(base, at+int64(int32(*at32(offsets, lane))))) }
	switch u := d.Update; u.Kind {
	case code.AtomicSum:
		var added uint32
		for lane := range set.All() {
			cell, amount := cell(lane), *at32(operands, lane)
			*at32(results, lane), *cell, added = *cell, *cell+amount, added|amount
		}
		return int(min(added, 1))
	case code.AtomicLoad:
		for lane := range set.All() {
			*at32(results, lane) = *cell(lane)
		}
	case code.AtomicCompareExchange:
		expected := r.spell(&regs[d.Args[4]])
		for lane := range set.All() {
			cell, next := cell(lane), *at32(operands, lane)
			if *at32(results, lane) = *cell; *cell != *at32(expected, lane) {
				r.scratch.failed.Add(lane)
			} else if *cell != next {
				*cell, changed = next, changed+1
			}
		}
	default:
		for lane := range set.All() {
			cell := cell(lane)
			value := *cell
			*at32(results, lane), *cell = value, uint32(u.Apply(uint64(value), uint64(*at32(operands, lane))))
			changed += int(lanes.Bit(*cell != value))
		}
	}
	return changed
}

// update applies an atomic operation in each lane, and returns in how many it changed memory.
func (r *runner) update(d *code.Detail, b *binding, set *laneSet, old *register, tainted bool) (changed int) {
	regs, u, size := r.frame.regs, d.Update, d.Size
	operand, expected := &regs[d.Args[3]], &regs[d.Args[4]]
	mask := uint64(1)<<(8*size) - 1
	var leaked workitem.Lanes
	var leak doubt
	for lane := range set.All() {
		offset := r.offset(lane)
		value := r.readLane(b, b.data, lane, offset, size)
		old.setLane(lane, value)
		writes := u.Kind != code.AtomicLoad
		if u.Kind == code.AtomicCompareExchange && value != r.lane(expected, lane) {
			writes = false
			r.scratch.failed.Add(lane)
		}
		if writes {
			if next := u.Apply(value, r.lane(operand, lane)) & mask; next != value {
				r.writeLane(b, b.data, lane, offset, size, next)
				changed++
			}
		}
		if tainted {
			if left := r.updateShadow(d, b, lane, value, writes); left.bits != 0 {
				leaked.Add(lane)
				leak = cmp.Or(leak, left)
			}
		}
	}
	if leak.bits != 0 {
		r.announceStore(d.Site, b, leaked, r.offset(leaked.First()), size, leak)
	}
	return changed
}

// updateShadow carries definedness through one lane's atomic operation. It returns any undefined
// bits that were stored to global memory.
func (r *runner) updateShadow(d *code.Detail, b *binding, lane int, value uint64, wrote bool) doubt {
	operand, offset := &r.frame.regs[d.Args[3]], r.offset(lane)
	var before doubt
	if b.shadow != nil && r.tracking {
		if undefined := r.readLane(b, b.shadow, lane, offset, d.Size); undefined != 0 {
			before = r.doubtAt(b, lane, offset, undefined)
			r.spare.add(lane, before, r.width())
		}
	}
	if !wrote {
		return doubt{}
	}
	after := operand.doubt(lane)
	if !d.Update.Replaces && before.bits|after.bits != 0 {
		op := lanes.UMin32 // like any other that mixes all bits
		if kind := d.Update.Kind; kind >= code.AtomicSum && kind <= code.AtomicXor {
			op = [...]lanes.Op{lanes.Add32, lanes.And32, lanes.Or32, lanes.Xor32}[kind-code.AtomicSum]
		}
		bits := lanes.Undefined(op.Wide(operand.class), &[3]uint64{value, r.lane(operand, lane)}, &[3]uint64{before.bits, after.bits})
		after = doubt{bits & (1<<(8*d.Size) - 1), cmp.Or(before.origin, after.origin)}
	}
	if after.bits != 0 && b.object.Buffer == nil {
		r.writeDoubt(b, lane, offset, d.Size, after)
		return doubt{}
	}
	if b.shadow != nil {
		r.writeLane(b, b.shadow, lane, offset, d.Size, 0)
	}
	return after
}
