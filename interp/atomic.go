package interp

import (
	"cmp"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// contention is how many lanes must lose for each that wins before they are run one at a time.
const contention = 4

// atomic runs an Atomic at the reach. Plugins hear of it outside the lock, since they may wait for
// a batch that needs that.
func (m *accessUnit) atomic(d *code.AtomicDetail) {
	m.updateLanes(d)
	m.stores.commit(d.Site, m.binding)
	if !m.events.wants(d.Site) {
		return
	}
	u, scope := m.alu, &m.regs[d.Scope]
	order, failedOrder := &m.regs[d.Order], &m.regs[d.FailedOrder]
	u.EachCommon(m.set.Lanes, func(lanes *workitem.Lanes) {
		event, first := m.describe(&d.AccessDetail, lanes), lanes.First()
		event.Atomic = true
		event.Order = memory.Order(u.Lane(order, first))
		event.Scope = memory.Scope(u.Lane(scope, first))
		event.FailedOrder = memory.Order(u.Lane(failedOrder, first))
		if m.failed.Meets(lanes) {
			event.Failed = &m.failed
		}
		m.events.access(event)
	}, order, scope, failedOrder)
}

// updateTail runs a widened Atomic on just the bytes that an object has of its last word, for those
// of some lanes that are at that word. It takes them out of the set.
func (m *accessUnit) updateTail(d *code.AtomicDetail, b *binding, lanes *workitem.Lanes) {
	clipped := *d
	clipped.Size = b.size % d.Size
	m.checks.locate(m.regs, &d.AccessDetail, lanes)
	var atTail workitem.Lanes
	for lane := range lanes.All() {
		if clipped.Size > 0 && m.checks.offsets()[lane] == b.size-clipped.Size {
			atTail.Add(lane)
		}
	}
	if atTail.Empty() {
		return
	}
	lanes.Drop(&atTail)
	m.binding, m.set = b, &m.part
	m.reach.gather(m.checks.offsets(), &atTail, m.set)
	m.atomic(&clipped)
}

// updateLanes works lane after lane. Threads exclude each other for the whole instruction, which
// costs less than a locked operation for each lane.
func (m *accessUnit) updateLanes(d *code.AtomicDetail) {
	u, l := m.alu, m.launch
	b, set := m.binding, m.set
	if b.object.Buffer != nil {
		if l.takesTurns {
			m.awaitTurn()
		}
		if l.threads > 1 && (!l.takesTurns || l.atomicsEnd != nowhere) { // those set aside may run beside later batches
			l.atomics.Lock()
			defer l.atomics.Unlock()
		}
		m.bindings.catchUpOnShadows()
	}
	if journal := &m.bindings.journal; journal.isOn() && d.Site.Writes && !m.onlyPolls(d) {
		journal.beforeStore(b, &m.reach, d.Size, set)
	}
	operand, expected := &m.regs[d.Operand], &m.regs[d.Expected]
	result := d.Results[0]
	isUsed := result != code.NoReg
	old := &m.loaded[operand.Class]
	if isUsed && !m.isPartial() {
		old = &m.regs[result]
	}
	u.BeginShadow()
	m.failed = workitem.Lanes{}
	m.route.plan(&d.AccessDetail, b, set)
	mayBeUndefined := operand.HasShadow() || expected.HasShadow() || !b.defined() && !m.isDefined(d)
	var changed int
	if d.Size == 4 && !mayBeUndefined && m.route.way != byLane && set.Count > 1 {
		changed = m.update32(d, u.Overwrite(old))
	} else {
		u.Overwrite(old)
		changed = m.update(d, old, mayBeUndefined)
	}
	m.noteUpdate(d, changed)
	if set.Count == 1 {
		old.SetUniform(u.Lane(old, set.First))
	}
	u.AttachShadow(old)
	if isUsed && m.isPartial() {
		u.Blend(&m.regs[result], old, set)
	}
}

// isDefined reports whether it is plain that the words which an update is about to read are defined.
func (m *accessUnit) isDefined(d *code.AtomicDetail) bool {
	if d.Size != 4 {
		return false
	}
	least, most := m.fetchShadow(&m.shadowBits[lanes.W32], &code.Part{Size: d.Size})
	return least|most == 0
}

// onlyPolls reports whether an update leaves memory as it is, as in atomicAdd(flag, 0).
func (m *accessUnit) onlyPolls(d *code.AtomicDetail) bool {
	operand := &m.regs[d.Operand]
	return (d.Kind == code.AtomicSum || d.Kind == code.AtomicOr) && operand.Flags == 0 && operand.Bits == 0
}

// noteUpdate adds to the strand's activity an update that changed memory in some number of lanes.
func (m *accessUnit) noteUpdate(d *code.AtomicDetail, changed int) {
	did, isUsed := &m.activity, d.Results[0] != code.NoReg
	did.polled = true
	did.asked = did.asked || isUsed
	did.fruitless = did.fruitless || isUsed && changed == 0
	did.changed = did.changed || changed > 0
	if d.Replaces && isUsed && changed > 0 && m.set.Count > changed*contention {
		did.contended = did.contended || m.crowded()
	}
}

// crowded reports whether many lanes of the reach are at the first's or the last's address.
func (m *accessUnit) crowded() bool {
	first, last := m.reach.offset(m.set.First), m.reach.offset(m.set.Last)
	same := 0
	for lane := range m.set.All() {
		offset := m.reach.offset(lane)
		same += int(lanes.Bit(offset == first || offset == last))
	}
	return same > 2*contention
}

// update32 is update for the usual case: four bytes, all defined.
func (m *accessUnit) update32(d *code.AtomicDetail, results unsafe.Pointer) (changed int) {
	set, offsets := m.set, m.route.laneOffsets(4)
	base, at := m.binding.base, m.route.at
	operands := m.alu.Materialise(&m.regs[d.Operand])
	cell := func(lane int) *uint32 { return (*uint32)(unsafe.Add(base, at+int64(int32(*alu.At32(offsets, lane))))) }
	switch d.Kind {
	case code.AtomicSum:
		var added uint32
		for lane := range set.All() {
			cell, amount := cell(lane), *alu.At32(operands, lane)
			old := *cell
			*cell = old + amount
			*alu.At32(results, lane) = old
			added |= amount
		}
		return int(min(added, 1))
	case code.AtomicLoad:
		for lane := range set.All() {
			*alu.At32(results, lane) = *cell(lane)
		}
	case code.AtomicCompareExchange:
		expected := m.alu.Materialise(&m.regs[d.Expected])
		for lane := range set.All() {
			cell, next := cell(lane), *alu.At32(operands, lane)
			old := *cell
			*alu.At32(results, lane) = old
			if old != *alu.At32(expected, lane) {
				m.failed.Add(lane)
			} else if old != next {
				*cell = next
				changed++
			}
		}
	default:
		for lane := range set.All() {
			cell := cell(lane)
			old := *cell
			*cell = uint32(d.Apply(uint64(old), uint64(*alu.At32(operands, lane))))
			*alu.At32(results, lane) = old
			changed += int(lanes.Bit(*cell != old))
		}
	}
	return changed
}

// update applies an atomic operation in each lane, and returns in how many it changed memory.
func (m *accessUnit) update(d *code.AtomicDetail, results *alu.Register, mayBeUndefined bool) (changed int) {
	u, b := m.alu, m.binding
	operand, expected := &m.regs[d.Operand], &m.regs[d.Expected]
	for lane := range m.set.All() {
		offset := m.reach.offset(lane)
		old := b.readLane(b.data, lane, offset, d.Size)
		results.SetLane(lane, old)
		writes := d.Kind != code.AtomicLoad
		if d.Kind == code.AtomicCompareExchange && old != u.Lane(expected, lane) {
			writes = false
			m.failed.Add(lane)
		}
		next := old
		if writes {
			next = d.Apply(old, u.Lane(operand, lane)) & scalarMask(d.Size)
		}
		if next != old {
			b.writeLane(b.data, lane, offset, d.Size, next)
			changed++
		}
		if mayBeUndefined {
			before := m.shadowOfOld(d, lane)
			if writes {
				m.updateShadow(d, lane, old, next, before)
			}
		}
	}
	return changed
}

// shadowOfOld gives one lane's result the undefined bits that are in memory, and returns them.
func (m *accessUnit) shadowOfOld(d *code.AtomicDetail, lane int) alu.UndefinedBits {
	b, offset := m.binding, m.reach.offset(lane)
	if b.shadow == nil || !m.alu.Tracking {
		return alu.UndefinedBits{}
	}
	bits := b.readLane(b.shadow, lane, offset, d.Size)
	if padding := paddingOf(b.object, d.Size); bits != 0 {
		bits &^= padding.at(offset)
	}
	before := m.bindings.withOrigin(b, lane, offset, bits)
	m.alu.AddUndefined(lane, before)
	return before
}

// updateShadow carries definedness through one lane's write.
func (m *accessUnit) updateShadow(d *code.AtomicDetail, lane int, old, next uint64, before alu.UndefinedBits) {
	b := m.binding
	operand, offset := &m.regs[d.Operand], m.reach.offset(lane)
	after := operand.Undefined(lane)
	if !d.Replaces && before.Bits|after.Bits != 0 {
		values, shadows := [3]uint64{old, m.alu.Lane(operand, lane)}, [3]uint64{before.Bits, after.Bits}
		after.Bits = lanes.Undefined(shadowOp(d.Kind).Wide(operand.Class), &values, &shadows)
		after.Origin = cmp.Or(before.Origin, after.Origin)
	}
	after.Bits &= scalarMask(d.Size)
	if b.shadow != nil {
		b.writeLane(b.shadow, lane, offset, d.Size, 0)
	}
	var kept uint64
	if isPartial := after.Bits != scalarMask(d.Size); isPartial && worksOnParts(d.Kind) {
		kept = before.Bits &^ (old ^ next)
	}
	m.writeUndefined(undefinedStore{after, lane, offset, d.Size}, kept)
}

// worksOnParts reports whether programs use a kind of update to change only some of a word.
func worksOnParts(kind code.UpdateKind) bool {
	return kind == code.AtomicCompareExchange || kind == code.AtomicAnd || kind == code.AtomicOr || kind == code.AtomicXor
}

// shadowOp returns the operation whose rule for undefined bits an update follows.
func shadowOp(kind code.UpdateKind) lanes.Op {
	switch kind {
	case code.AtomicSum:
		return lanes.Add32
	case code.AtomicAnd:
		return lanes.And32
	case code.AtomicOr:
		return lanes.Or32
	case code.AtomicXor:
		return lanes.Xor32
	}
	return lanes.UMin32 // like any other that mixes all bits
}
