package jit

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A Slot is what a Loop knows of the object that one of its instructions last used. The zero Slot
// leaves the instruction to the interpreter.
type Slot struct {
	Object uint64
	// An offset is good if it is below Limit. Below PlainLimit, there is no shadow or series to see to.
	Limit, PlainLimit uint64
	// The lane's byte at an offset is at Data + (offset &^ Inside) * Scale + (offset & Inside).
	Data          uintptr
	Inside, Scale uint64
	// ToShadow, if not 0, leads from a byte to its shadow.
	ToShadow uintptr
	// Series, if not 0, is where accesses are noted: SeriesLength offsets of 32 bits, then as many
	// values for each stored part. Count is how many there are.
	Series uintptr
	Count  uint64
	// Address is the object's, for turning pointers into integers and back.
	Address uint64
}

// SeriesLength is how many accesses a Slot can note.
const SeriesLength = 2048

// SeriesStart returns where in a Slot's series the values of a stored part begin or, given the number
// of those, where it ends.
func SeriesStart(d *code.AccessDetail, part int) int {
	size := int64(unsafe.Sizeof(int32(0)))
	for _, earlier := range d.Parts[:part] {
		size += earlier.Size
	}
	return int(size) * SeriesLength
}

// NeedsSlot reports whether an instruction concerns an object.
func NeedsSlot(op code.Op) bool {
	return op == code.Load || op == code.Store || op == code.Address || op == code.FindObject || op == code.FindOffset
}

// slotFields is where the fields of one Slot are.
type slotFields struct {
	object, limit, plainLimit, data, inside, scale, toShadow, series, count, address x86.Operand
}

func (c *loopCompiler) slot() *slotFields {
	var s Slot
	start := uintptr(c.slots) * unsafe.Sizeof(s)
	at := func(offset uintptr) x86.Operand { return x86.At(slotsBase, int32(start+offset)) }
	return &slotFields{
		object: at(unsafe.Offsetof(s.Object)), limit: at(unsafe.Offsetof(s.Limit)), plainLimit: at(unsafe.Offsetof(s.PlainLimit)),
		data: at(unsafe.Offsetof(s.Data)), inside: at(unsafe.Offsetof(s.Inside)), scale: at(unsafe.Offsetof(s.Scale)),
		toShadow: at(unsafe.Offsetof(s.ToShadow)), series: at(unsafe.Offsetof(s.Series)), count: at(unsafe.Offsetof(s.Count)),
		address: at(unsafe.Offsetof(s.Address)),
	}
}

// requireObject stops unless a register names the slot's object, as a constant always does.
func (c *loopCompiler) requireObject(object code.Reg, slot *slotFields) {
	if _, isConstant := c.f.ConstantIn(object); !isConstant {
		c.Legacy(x86.Compare, c.inGeneral(object, x86.AX), slot.object)
		c.JumpIf(x86.NotEqual, c.stop)
	}
}

// jumpUnlessBelow compares AX with a limit.
func (c *loopCompiler) jumpUnlessBelow(limit x86.Operand, to x86.Label) {
	c.Legacy(x86.Compare.W(true), x86.AX, limit)
	c.JumpIf(x86.AboveOrEqual, to)
}

func (c *loopCompiler) address(in *code.Instr) {
	slot, done := c.slot(), c.NewLabel()
	c.Unary(x86.CompareImmediate, false, c.operand(in.A, x86.AX), 0)
	c.load(x86.AX, in.B)
	c.JumpIf(x86.Equal, done) // an offset from null is its own address
	c.requireObject(in.A, slot)
	c.load(x86.AX, in.B)
	c.jumpUnlessBelow(slot.limit, c.stop)
	c.Legacy(x86.Add.W(true), x86.AX, slot.address)
	c.Place(done)
	c.store(in.Dst, x86.AX)
}

// find compiles a FindObject or FindOffset. It works out the object in CX, and the offset in AX.
func (c *loopCompiler) find(in *code.Instr) {
	slot, done := c.slot(), c.NewLabel()
	c.load(x86.AX, in.A)
	c.Legacy(x86.Xor, x86.CX, x86.In(x86.CX))
	c.Unary(x86.CompareImmediate, true, x86.In(x86.AX), code.NullAddresses)
	c.JumpIf(x86.Below, done)
	c.Legacy(x86.Sub.W(true), x86.AX, slot.address)
	c.jumpUnlessBelow(slot.limit, c.stop)
	c.Legacy(x86.Load, x86.CX, slot.object)
	c.Place(done)
	if in.Op == code.FindObject {
		c.store(in.Dst, x86.CX)
	} else {
		c.store(in.Dst, x86.AX)
	}
}

// An access is a Load or Store that is being compiled. Its offset stays in AX.
type access struct {
	*loopCompiler
	*code.AccessDetail
	slot *slotFields
	stop x86.Label
	// interleaved says that the object may be private, and granule is its granule if that is known.
	interleaved bool
	granule     int64
}

func (c *loopCompiler) access(in *code.Instr) {
	a := &access{loopCompiler: c, AccessDetail: in.Detail.(*code.AccessDetail), slot: c.slot(), stop: c.stop}
	a.findLayout()
	if !a.fits() {
		c.Jump(a.stop)
		return
	}
	c.requireObject(a.Object, a.slot)
	a.sumOffset()
	checked := c.NewLabel()
	c.jumpUnlessBelow(a.slot.plainLimit, c.later(func() {
		c.jumpUnlessBelow(a.slot.limit, a.stop)
		a.seeToShadowAndSeries()
		c.Jump(checked)
	}))
	c.Place(checked)
	for i, part := range a.Parts {
		switch {
		case in.Op == code.Store:
			place := a.place(part)
			c.Legacy(x86.Stores[part.Size], c.inGeneral(a.Stored[i], x86.CX), place)
		case a.Results[i] != code.NoReg:
			result := c.general(a.Results[i], x86.CX)
			c.Legacy(x86.Loads[part.Size], result, a.place(part))
			c.store(a.Results[i], result)
		}
	}
}

// ExpectsPrivate reports whether a site is compiled for objects whose lanes' copies are interleaved.
func ExpectsPrivate(kernel *code.Kernel, site *plugins.Site) bool {
	isPrivate := func(id int) bool { return kernel.Objects[id].Space == memory.Private }
	return slices.ContainsFunc(site.Targets, isPrivate) || site.Targets == nil && site.Space.Reaches(memory.Private)
}

func (a *access) findLayout() {
	a.interleaved = ExpectsPrivate(a.kernel, a.Site)
	if a.interleaved && len(a.Site.Targets) == 1 {
		a.granule = a.kernel.Objects[a.Site.Targets[0]].Granule
	}
}

// fits reports whether the access's constants fit in instructions, and no part can lie in two granules.
func (a *access) fits() bool {
	isSmall := func(n int64) bool { return n > math.MinInt32 && n <= math.MaxInt32 }
	isOdd := func(part code.Part) bool { return a.interleaved && part.Offset%part.Size != 0 }
	isLarge := func(t code.Term) bool { return !isSmall(t.Scale) || !isSmall(t.Bound) }
	return isSmall(a.Displacement) && !slices.ContainsFunc(a.Terms, isLarge) && !slices.ContainsFunc(a.Parts, isOdd)
}

// WidestPart returns the size of an access's widest part, which a slot's granule must hold.
func WidestPart(d *code.AccessDetail) (size int64) {
	for _, part := range d.Parts {
		size = max(size, part.Size)
	}
	return size
}

// sumOffset puts the offset in AX, having checked the subscripts and its alignment.
func (a *access) sumOffset() {
	a.Unary(x86.MoveImmediate, true, x86.In(x86.AX), int32(a.Displacement))
	steps := a.Displacement
	for _, t := range a.Terms {
		index := x86.CX
		if a.f.Classes[t.Reg] == lanes.W32 && !t.Unsigned {
			a.Legacy(x86.SignExtend, index, a.operand(t.Reg, index))
		} else {
			index = a.inGeneral(t.Reg, index)
		}
		if t.Bound != 0 {
			a.Unary(x86.CompareImmediate, true, x86.In(index), int32(t.Bound))
			a.JumpIf(x86.AboveOrEqual, a.stop)
		}
		a.addMultiple(index, t.Scale)
		steps |= t.Scale
	}
	align := a.Align
	if a.interleaved {
		align = max(align, WidestPart(a.AccessDetail))
	}
	if steps&(align-1) != 0 {
		a.Unary(x86.TestImmediate, false, x86.In(x86.AX), int32(align-1))
		a.JumpIf(x86.NotEqual, a.stop)
	}
}

func (a *access) addMultiple(index x86.Reg, scale int64) {
	switch scale {
	case 0:
	case 1, 2, 4, 8:
		a.Legacy(x86.Address, x86.AX, x86.At(x86.AX, 0).Plus(index, log2(scale)))
	default:
		a.MultiplyImmediate(x86.CX, x86.In(index), int32(scale))
		a.Legacy(x86.Add.W(true), x86.AX, x86.In(x86.CX))
	}
}

func log2(size int64) uint8 { return uint8(bits.TrailingZeros64(uint64(size))) }

// place returns where a part is, by way of DX. It may change CX.
func (a *access) place(part code.Part) x86.Operand {
	if !a.interleaved {
		a.Legacy(x86.Load.W(true), x86.DX, a.slot.data)
		return x86.At(x86.DX, int32(part.Offset)).Plus(x86.AX, 0)
	}
	a.Legacy(x86.Address, x86.DX, x86.At(x86.AX, int32(part.Offset)))
	if part.Size == a.granule {
		a.Legacy(x86.Multiply.W(true), x86.DX, a.slot.scale)
	} else {
		a.Legacy(x86.Load.W(true), x86.CX, a.slot.inside)
		a.Legacy(x86.And.W(true), x86.CX, x86.In(x86.DX))
		a.Legacy(x86.Sub.W(true), x86.DX, x86.In(x86.CX))
		a.Legacy(x86.Multiply.W(true), x86.DX, a.slot.scale)
		a.Legacy(x86.Add.W(true), x86.DX, x86.In(x86.CX))
	}
	a.Legacy(x86.Add.W(true), x86.DX, a.slot.data)
	return x86.At(x86.DX, 0)
}

// seeToShadowAndSeries stops if the series is full, or a load would give undefined bits.
func (a *access) seeToShadowAndSeries() {
	noShadow, noSeries := a.NewLabel(), a.NewLabel()
	a.Unary(x86.CompareImmediate, true, a.slot.count, SeriesLength)
	a.JumpIf(x86.AboveOrEqual, a.stop)
	a.Unary(x86.CompareImmediate, true, a.slot.toShadow, 0)
	a.JumpIf(x86.Equal, noShadow)
	for i, part := range a.Parts {
		if a.Stored == nil && a.Results[i] == code.NoReg {
			continue
		}
		shadow := a.place(part)
		a.Legacy(x86.Add.W(true), x86.DX, a.slot.toShadow)
		if a.Stored != nil {
			a.Legacy(x86.Xor, x86.CX, x86.In(x86.CX))
			a.Legacy(x86.Stores[part.Size], x86.CX, shadow)
		} else {
			a.Legacy(x86.Loads[part.Size], x86.CX, shadow)
			a.Legacy(x86.Test.W(true), x86.CX, x86.In(x86.CX))
			a.JumpIf(x86.NotEqual, a.stop)
		}
	}
	a.Place(noShadow)
	a.Legacy(x86.Load.W(true), x86.DX, a.slot.series)
	a.Legacy(x86.Test.W(true), x86.DX, x86.In(x86.DX))
	a.JumpIf(x86.Equal, noSeries)
	a.note()
	a.Place(noSeries)
}

// note adds the access to the series that DX points to.
func (a *access) note() {
	a.Legacy(x86.Load.W(true), x86.CX, a.slot.count)
	a.Unary(x86.AddImmediate, true, a.slot.count, 1)
	offset := x86.At(x86.DX, 0).Plus(x86.CX, 2)
	a.Legacy(x86.Store, x86.AX, offset)
	for i, value := range a.Stored {
		start, size := SeriesStart(a.AccessDetail, i), a.Parts[i].Size
		a.Legacy(x86.Stores[size], a.inGeneral(value, x86.AX), x86.At(x86.DX, int32(start)).Plus(x86.CX, log2(size)))
	}
	if a.Stored != nil {
		a.Legacy(x86.Load, x86.AX, offset)
	}
}
