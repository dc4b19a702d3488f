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

// atomic runs an Atomic at the runner's reach, lane after lane. Threads exclude each other for the
// whole instruction, which costs less than a locked operation for each lane.
func (r *runner) atomic(d *code.Detail, b *binding, set *laneSet, whole bool) {
	if b.object.Buffer != nil {
		if r.kernel.TakesTurns {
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
	if tainted := (operand.flags|expected.flags)&undefined != 0 || !b.defined(); !tainted && d.Update.Kind == code.AtomicSum && d.Size == 4 && via.way == byOffsets {
		r.sum32(b, &via, operand, old, set)
	} else {
		r.update(d, b, set, old, tainted)
	}
	r.activity.polled = true
	if set.count == 1 {
		old.setUniform(r.lane(old, set.first))
	}
	if r.attachShadow(old); !whole && d.Results[0] != code.NoReg {
		r.blend(&regs[d.Results[0]], old, set)
	}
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

// sum32 is update for what histograms and counters do.
func (r *runner) sum32(b *binding, via *route, operand, old *register, set *laneSet) {
	base, at, offsets, amounts, results := b.base, via.at, via.offsets, r.spell(operand), old.column
	for lane := range set.All() {
		cell := (*uint32)(unsafe.Add(base, at+int64(int32(*at32(offsets, lane)))))
		value := *cell
		*at32(results, lane), *cell = value, value+*at32(amounts, lane)
	}
	r.activity.changed = true
}

func (r *runner) update(d *code.Detail, b *binding, set *laneSet, old *register, tainted bool) {
	regs, u, size := r.frame.regs, d.Update, d.Size
	operand, expected := &regs[d.Args[3]], &regs[d.Args[4]]
	mask := uint64(1)<<(8*size) - 1
	changed := 0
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
	r.activity.changed = r.activity.changed || changed > 0
	r.activity.contended = r.activity.contended || u.Replaces && d.Results[0] != code.NoReg && changed > 0 && set.count > changed*contention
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
