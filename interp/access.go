package interp

import (
	"math"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An access is first tried for all lanes at once: one object, one check of the range of offsets.
// Only if that fails are the lanes sorted, one by one, into those with each kind of fault and
// those that go on.

// access runs a Load, Store or Atomic.
func (r *runner) access(in *code.Instr) {
	d, regs, set := in.Detail, r.frame.regs, &r.active
	r.visit(d.Site)
	object := &regs[in.A]
	all := object.flags
	for i := range d.Terms {
		all |= regs[d.Terms[i].Reg].flags & undefined
	}
	r.activity.polled = r.activity.polled || d.Site.Volatile
	id := object.bits
	if all == varying {
		var same workitem.Lanes
		if id, same = r.common(object, &set.Lanes); same == set.Lanes {
			if all = 0; len(r.frame.parked) == 0 { // lanes that wait further on may point elsewhere
				object.setUniform(id)
			}
		}
	}
	if all == 0 {
		b := r.binding(id)
		if r.permits(b, d.Site, &set.Lanes) && r.locate(d, set, b.size, r.watched(d.Site)) {
			r.perform(in, b, set, true)
			return
		}
	}
	r.accessByParts(in)
}

func (r *runner) permits(b *binding, site *plugins.Site, lanes *workitem.Lanes) bool {
	o := b.object
	refused := site.Writes && o.Mode == memory.ReadOnly || site.Reads && o.Mode == memory.WriteOnly ||
		b.anyDead && b.dead.Meets(lanes) || o.Buffer != nil && o.Buffer.Released()
	return !refused
}

// perform makes the runner's reach take effect. If whole is set, no other lanes have results to keep.
func (r *runner) perform(in *code.Instr, b *binding, set *laneSet, whole bool) {
	switch in.Op {
	case code.Load:
		r.load(in.Detail, b, set, whole)
	case code.Store:
		r.store(in.Detail, b, set)
	default:
		r.atomic(in.Detail, b, set, whole)
	}
}

// accessByParts takes each object in turn, and leaves zero in the results of lanes that fail.
func (r *runner) accessByParts(in *code.Instr) {
	d, regs := in.Detail, r.frame.regs
	for _, result := range d.Results {
		if result != code.NoReg {
			regs[result].setUniform(0)
		}
	}
	address := []*register{&regs[in.A]}
	for _, t := range d.Terms {
		address = append(address, &regs[t.Reg])
	}
	excused := r.use(plugins.UseAddress, d.Site, &r.active.Lanes, address...)
	set := &r.part
	for rest := r.active.Lanes; !rest.Empty(); {
		id, lanes := r.common(address[0], &rest)
		rest.Drop(&lanes)
		b := r.binding(id)
		if set.set(&lanes); r.permits(b, d.Site, &lanes) && r.locate(d, set, b.size, true) {
			r.perform(in, b, set, false)
			continue
		}
		for good := r.sort(d, b, lanes, &excused); !good.Empty(); good.Drop(&set.Lanes) {
			r.window(&good, set)
			r.perform(in, b, set, false)
		}
	}
}

// sort works out each lane's offset, announces the faults, and returns the lanes that go on.
func (r *runner) sort(d *code.Detail, b *binding, lanes workitem.Lanes, excused *workitem.Lanes) workitem.Lanes {
	offsets, regs := r.laneOffsets(), r.frame.regs
	var badSubscript workitem.Lanes
	for lane := range lanes.All() {
		offsets[lane] = d.Displacement
	}
	for i := range d.Terms {
		t, index := &d.Terms[i], &regs[d.Terms[i].Reg]
		for lane := range lanes.All() {
			value := extend(t, index.class, r.lane(index, lane))
			if offsets[lane] += value * t.Scale; t.Bound != 0 && uint64(value) >= uint64(t.Bound) {
				badSubscript.Add(lane)
			}
		}
	}
	attempt := attempt{site: d.Site, binding: b, size: d.Size, align: d.Align, reads: d.Site.Reads, writes: d.Site.Writes, excused: *excused}
	good := r.admit(&attempt, lanes)
	badSubscript.Keep(&good)
	good.Drop(&badSubscript)
	if badSubscript.Drop(excused); !badSubscript.Empty() {
		fault := attempt.fault(plugins.FaultSubscript)
		for i := range d.Terms {
			t, index := &d.Terms[i], &regs[d.Terms[i].Reg]
			if value := extend(t, index.class, r.lane(index, badSubscript.First())); t.Bound != 0 && uint64(value) >= uint64(t.Bound) && fault.Bound == 0 {
				fault.Index, fault.Bound = value, t.Bound
			}
		}
		r.announceFault(d.Site, badSubscript, fault)
	}
	return good
}

// An attempt is an access at the runner's laneOffsets that has yet to be checked.
type attempt struct {
	site          *plugins.Site
	binding       *binding
	size, align   int64
	reads, writes bool
	// excused is the lanes whose address is undefined: they have had their finding.
	excused workitem.Lanes
}

func (a *attempt) fault(kind plugins.FaultKind) plugins.Fault {
	return plugins.Fault{Kind: kind, Object: a.binding.object, Write: a.writes, Size: a.size, Align: a.align}
}

// admit announces the faults of an attempt, and returns the lanes for which it is carried out.
func (r *runner) admit(a *attempt, lanes workitem.Lanes) workitem.Lanes {
	b, o, offsets := a.binding, a.binding.object, r.laneOffsets()
	announce := func(kind plugins.FaultKind, guilty workitem.Lanes) {
		guilty.Keep(&lanes)
		if guilty.Drop(&a.excused); !guilty.Empty() {
			r.announceFault(a.site, guilty, a.fault(kind))
		}
	}
	refuse := func(kind plugins.FaultKind, guilty workitem.Lanes) {
		announce(kind, guilty)
		lanes.Drop(&guilty)
	}
	switch {
	case o.Null:
		refuse(plugins.FaultNull, lanes)
	case o.Buffer != nil && o.Buffer.Released():
		refuse(plugins.FaultReleased, lanes)
	case b.anyDead:
		refuse(plugins.FaultDead, b.dead)
	}
	var outside, misaligned workitem.Lanes
	for lane := range lanes.All() {
		if offset := offsets[lane]; offset < 0 || a.size < 0 || offset > b.size-a.size {
			outside.Add(lane)
		} else if offset&(a.align-1) != 0 {
			misaligned.Add(lane)
		}
	}
	refuse(plugins.FaultBounds, outside)
	if a.writes && o.Mode == memory.ReadOnly {
		refuse(plugins.FaultReadOnly, lanes)
	} else if a.reads && o.Mode == memory.WriteOnly {
		refuse(plugins.FaultWriteOnly, lanes)
	}
	announce(plugins.FaultMisaligned, misaligned)
	return lanes
}

// window makes the runner's reach from the laneOffsets that lie near the first lane's, and puts
// those lanes in set.
func (r *runner) window(among *workitem.Lanes, set *laneSet) {
	offsets := r.laneOffsets()
	x := &r.reach
	*x = reach{base: offsets[among.First()], column: r.work(workOffsets), low: math.MaxInt64}
	set.Lanes = workitem.Lanes{}
	all := int64(maxSpan)
	for lane := range among.All() {
		if offset := offsets[lane]; offset-x.base > -maxSpan/2 && offset-x.base < maxSpan/2 {
			*at32(x.column, lane) = uint32(offset - x.base)
			x.low, x.high, all = min(x.low, offset), max(x.high, offset), all|offset
			set.Add(lane)
		}
	}
	x.alignment = all & -all
	set.refresh()
}

// describe returns the event for the runner's reach.
func (r *runner) describe(d *code.Detail, b *binding, lanes *workitem.Lanes) *plugins.Access {
	x, a := &r.reach, &r.scratch.access
	a.Batch, a.Lanes, a.Site, a.Calls, a.Object = &r.batch, lanes, d.Site, r.calls, b.object
	a.Read, a.Write, a.Size, a.Base, a.Strides = d.Site.Reads, d.Site.Writes, d.Size, x.base, x.strides
	a.Low, a.High, a.Align = x.low, x.high+d.Size, x.alignment
	a.Column, a.Values, a.Atomic, a.Order, a.Scope, a.Failed, a.Copy = nil, a.Values[:0], false, 0, 0, nil, 0
	if x.column != nil {
		a.Column = unsafe.Slice((*int32)(x.column), r.batch.Lanes)
	}
	return a
}

// offset returns one lane's offset in the runner's reach.
func (r *runner) offset(lane int) int64 {
	x := &r.reach
	if x.column != nil {
		return x.base + int64(int32(*at32(x.column, lane)))
	}
	return x.base + x.strides.At(r.batch.Coordinates[lane])
}
