package interp

import (
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A checker sorts the lanes of an access, one by one, into those with each kind of fault and those
// that go on.
type checker struct {
	alu     *alu.Unit
	events  *notifier
	scratch alu.Scratch
}

// offsets returns room for each lane's offset in full.
func (c *checker) offsets() []int64 {
	return unsafe.Slice((*int64)(c.alu.Column(&c.scratch)), c.alu.Batch.Lanes)
}

// permits reports whether nothing but their offsets could make some lanes' accesses faults.
func permits(b *binding, site *plugins.Site, lanes *workitem.Lanes) bool {
	mode := b.object.Mode
	wrongMode := site.Writes && mode == memory.ReadOnly || site.Reads && mode == memory.WriteOnly
	isDead := b.anyDead && b.dead.Meets(lanes)
	return !wrongMode && !site.Misses(b.object) && !isDead && !b.released()
}

// An attempt is an access at the checker's offsets that has yet to be checked.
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

// locate works out each lane's offset, and returns the lanes that have a subscript outside its bound.
func (c *checker) locate(regs []alu.Register, d *code.AccessDetail, lanes *workitem.Lanes) (badSubscript workitem.Lanes) {
	offsets := c.offsets()
	for lane := range lanes.All() {
		offsets[lane] = d.Displacement
	}
	for i := range d.Terms {
		t := &d.Terms[i]
		for lane := range lanes.All() {
			value := c.termValue(regs, t, lane)
			offsets[lane] += value * t.Scale
			if t.Exceeds(value) {
				badSubscript.Add(lane)
			}
		}
	}
	return badSubscript
}

// sort works out each lane's offset, announces the faults, and returns the lanes that go on.
func (c *checker) sort(regs []alu.Register, d *code.AccessDetail, b *binding, lanes, excused workitem.Lanes) workitem.Lanes {
	badSubscript := c.locate(regs, d, &lanes)
	a := attempt{site: d.Site, binding: b, size: d.Size, align: d.Align, reads: d.Site.Reads, writes: d.Site.Writes, excused: excused}
	good := c.admit(&a, lanes)
	badSubscript.Keep(&good)
	good.Drop(&badSubscript)
	badSubscript.Drop(&excused)
	if badSubscript.Empty() {
		return good
	}
	fault := a.fault(plugins.FaultSubscript)
	for i := range d.Terms {
		t := &d.Terms[i]
		if value := c.termValue(regs, t, badSubscript.First()); t.Exceeds(value) {
			fault.Index, fault.Bound = value, t.Bound
			break
		}
	}
	c.report(d.Site, badSubscript, fault)
	return good
}

func (c *checker) termValue(regs []alu.Register, t *code.Term, lane int) int64 {
	index := &regs[t.Reg]
	return t.Extend(index.Class, c.alu.Lane(index, lane))
}

// admit announces the faults of an attempt, and returns the lanes for which it is carried out.
func (c *checker) admit(a *attempt, lanes workitem.Lanes) workitem.Lanes {
	b, offsets := a.binding, c.offsets()
	announce := func(kind plugins.FaultKind, guilty workitem.Lanes) {
		guilty.Keep(&lanes)
		guilty.Drop(&a.excused)
		if !guilty.Empty() {
			c.report(a.site, guilty, a.fault(kind))
		}
	}
	refuse := func(kind plugins.FaultKind, guilty workitem.Lanes) {
		announce(kind, guilty)
		lanes.Drop(&guilty)
	}
	switch {
	case b.object.Null:
		refuse(plugins.FaultNull, lanes)
	case b.released():
		refuse(plugins.FaultReleased, lanes)
	case a.site.Misses(b.object):
		refuse(plugins.FaultSpace, lanes)
	case b.anyDead:
		refuse(plugins.FaultDead, b.dead)
	}
	var outside, misaligned workitem.Lanes
	for lane := range lanes.All() {
		if offset := offsets[lane]; offset < 0 || a.size < 0 || offset > b.size-a.size {
			outside.Add(lane)
		} else if !b.object.Aligned(offset, a.align) {
			misaligned.Add(lane)
		}
	}
	refuse(plugins.FaultBounds, outside)
	if a.writes && b.object.Mode == memory.ReadOnly {
		refuse(plugins.FaultReadOnly, lanes)
	} else if a.reads && b.object.Mode == memory.WriteOnly {
		announce(plugins.FaultWriteOnly, lanes)
	}
	announce(plugins.FaultMisaligned, misaligned)
	return lanes
}

// report announces a fault at the checker's offsets.
func (c *checker) report(site *plugins.Site, lanes workitem.Lanes, fault plugins.Fault) {
	fault.Event = c.events.event(site, &lanes)
	fault.Offsets = c.offsets()
	c.events.fault(&fault)
}

// reportDead announces an access to a variable that is kept in registers, and whose life has ended.
func (c *checker) reportDead(d *code.AliveDetail, lanes workitem.Lanes) {
	offsets := c.offsets()
	for lane := range lanes.All() {
		offsets[lane] = d.Offset
	}
	c.report(d.Site, lanes, plugins.Fault{Kind: plugins.FaultDead, Object: d.Variable, Write: d.Site.Writes, Size: d.Size})
}
