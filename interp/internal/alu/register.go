package alu

import (
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A Register holds one scalar for each lane of a batch.
type Register struct {
	Flags   Flags
	Class   lanes.Class
	Bits    uint64           // of a uniform one, or of lane 0 of an affine one
	Strides workitem.Strides // sign-extended from the class; zero where the batch's extent is 1
	column  unsafe.Pointer   // allocated when first needed
	shadow  *shadow          // counts only while Undefined is set
}

// Flags gives a register's shape. With none set, it is uniform and defined.
type Flags uint8

// The flags.
const (
	Affine       Flags = 1 << iota
	Varying            // it has a column
	Undefined          // it has a shadow
	materialised       // an affine value is in the column too
)

// ColumnField is where in a Register the pointer to its column is, for machine code.
const ColumnField = unsafe.Offsetof(Register{}.column)

// Shape returns the flags that say what the register holds, however that is stored.
func (x *Register) Shape() Flags { return x.Flags &^ materialised }

// IsUniform reports whether all lanes hold Bits.
func (x *Register) IsUniform() bool { return x.Flags&(Affine|Varying) == 0 }

// HasShadow reports whether any lane may have an undefined bit.
func (x *Register) HasShadow() bool { return x.Flags&Undefined != 0 }

// SetUniform gives all lanes one defined value.
func (x *Register) SetUniform(bits uint64) { x.Flags, x.Bits = 0, bits }

// SetAffine gives lane 0 a defined value, and the others what strides add to that.
func (x *Register) SetAffine(base uint64, strides *workitem.Strides) {
	x.Flags = Affine
	x.Bits = base & x.Class.Mask()
	x.Strides = *strides
	if x.Class == lanes.W32 {
		for d := range x.Strides {
			x.Strides[d] = int64(int32(x.Strides[d]))
		}
	}
	if x.Strides.Zero() {
		x.Flags = 0
	}
}

// SetLane sets one lane of a register that has a column.
func (x *Register) SetLane(lane int, bits uint64) {
	switch x.Class {
	case lanes.W32:
		*At32(x.column, lane) = uint32(bits)
	case lanes.W64:
		*At64(x.column, lane) = bits
	default:
		word := At64(x.column, lane/64)
		*word = *word&^(1<<(lane%64)) | bits&1<<(lane%64)
	}
}

// Truths returns a Bool column as a set of lanes. Only the active ones mean anything.
func (x *Register) Truths() *workitem.Lanes { return (*workitem.Lanes)(x.column) }

// TakeColumn moves the value of a defined, varying register that is not needed again.
func (x *Register) TakeColumn(from *Register) {
	x.Flags, from.Flags = Varying, 0
	x.SwapColumn(from)
}

// Lane returns a register's value in one lane.
func (u *Unit) Lane(x *Register, lane int) uint64 {
	switch {
	case x.IsUniform():
		return x.Bits
	case x.Flags&Affine != 0:
		return (x.Bits + uint64(x.Strides.At(u.Batch.Coordinates[lane]))) & x.Class.Mask()
	case x.Class == lanes.W32:
		return uint64(*At32(x.column, lane))
	case x.Class == lanes.W64:
		return *At64(x.column, lane)
	}
	return *At64(x.column, lane/64) >> (lane % 64) & 1
}

// Overwrite returns the register's column, for an instruction to fill.
func (u *Unit) Overwrite(x *Register) unsafe.Pointer {
	x.Flags = Varying
	u.Reserve(x)
	return x.column
}

// Reserve gives a register a column if it has none, and leaves its value alone.
func (u *Unit) Reserve(x *Register) {
	if x.column == nil {
		x.column = u.newColumn(x.Class)
	}
}

// SwapColumn exchanges the columns of two registers of one class.
func (x *Register) SwapColumn(y *Register) { x.column, y.column = y.column, x.column }

// Materialise returns a column with the register's value in every lane of the batch.
func (u *Unit) Materialise(x *Register) unsafe.Pointer {
	if x.Flags&(Varying|materialised) != 0 {
		return x.column
	}
	u.Reserve(x)
	if x.Flags&Affine == 0 {
		splat(x.Class, x.column, x.Bits, u.All.Chunks())
		return x.column
	}
	low, high := u.Batch.Extremes(&x.Strides)
	switch {
	case x.Class == lanes.W32:
		steps := Words(u.Pattern(&x.Strides))
		u.Apply(lanes.Add32, &u.All, x.column, steps, u.repeated(slotMaterialise, lanes.W32, x.Bits), Source{})
	case modest(&x.Strides) && high-low < 1<<31:
		u.Apply(lanes.SExt, &u.All, x.column, Words(u.Pattern(&x.Strides)), Source{}, Source{})
		if x.Bits != 0 {
			steps := Source{x.column, lanes.W64.ChunkBytes()}
			u.Apply(lanes.Add64, &u.All, x.column, steps, u.repeated(slotMaterialise, lanes.W64, x.Bits), Source{})
		}
	default:
		for lane := range u.Batch.Lanes {
			*At64(x.column, lane) = u.Lane(x, lane)
		}
	}
	x.Flags |= materialised
	return x.column
}

// Isolate gives dst the value that src has in one lane, with its undefined bits. They may be the same register.
func (u *Unit) Isolate(dst, src *Register, lane int) {
	flags := src.Flags & Undefined
	if flags != 0 && !src.shadow.lanes.Has(lane) {
		flags = 0
	} else if flags != 0 && dst != src {
		dst.copyShadow(src)
	}
	dst.Bits = u.Lane(src, lane)
	dst.Flags = flags
}

// Vary gives a register a column that may be changed lane by lane.
func (u *Unit) Vary(x *Register) {
	u.Materialise(x)
	x.Flags = x.Flags&Undefined | Varying
}

func splat(class lanes.Class, column unsafe.Pointer, bits uint64, chunks int) {
	switch class {
	case lanes.W32:
		lanes.Splat32(column, uint32(bits), chunks)
	case lanes.W64:
		lanes.Splat64(column, bits, chunks)
	default:
		for i := range chunks {
			*At32(column, i) = -uint32(bits)
		}
	}
}

// Assign gives dst the value of src in the given lanes, and anything in the others.
func (u *Unit) Assign(dst, src *Register, set *LaneSet) {
	if src.HasShadow() {
		dst.copyShadow(src)
	}
	switch {
	case src.Flags&Varying == 0:
		dst.Flags = src.Flags &^ materialised
		dst.Bits, dst.Strides = src.Bits, src.Strides
	case set.Count == 1:
		dst.Bits = u.Lane(src, set.First)
		dst.Flags = src.Flags & Undefined
	default:
		step := int(src.Class.ChunkBytes())
		start, size := set.First/lanes.Chunk*step, set.Chunks()*step
		copy(Bytes(u.Overwrite(dst), start, size), Bytes(src.column, start, size))
		dst.Flags = src.Flags
	}
}

// fewLanes is how many lanes are quicker to visit one by one than through a loop over chunks.
const fewLanes = 6

// Blend gives dst the value of src in the given lanes, and keeps its own in the others.
func (u *Unit) Blend(dst, src *Register, set *LaneSet) {
	if (dst.Flags|src.Flags)&Undefined != 0 {
		u.blendShadow(dst, src, &set.Lanes)
	}
	sameShape := (dst.Flags|src.Flags)&Varying == 0 && (dst.Flags^src.Flags)&Affine == 0
	if sameShape && dst.Bits == src.Bits && (src.IsUniform() || dst.Strides.Equal(&src.Strides)) {
		return
	}
	u.Vary(dst)
	if set.Count <= fewLanes {
		for lane := range set.All() {
			dst.SetLane(lane, u.Lane(src, lane))
		}
		return
	}
	op := lanes.Select32.Wide(dst.Class)
	if dst.Class == lanes.Bool {
		op = lanes.SelectBool
	}
	chosen := Source{unsafe.Pointer(&set.Lanes), lanes.Bool.ChunkBytes()}
	u.Apply(op, set, dst.column, chosen, u.source(slotB, src), u.source(slotC, dst))
}

// Common returns the value of a register in the first of some lanes, and those that share it.
func (u *Unit) Common(x *Register, among *workitem.Lanes) (uint64, workitem.Lanes) {
	bits, same := u.Lane(x, among.First()), *among
	switch {
	case x.IsUniform():
	case x.Class != lanes.Bool:
		matches := unsafe.Pointer(&u.matches)
		u.Apply(lanes.Eq32.Wide(x.Class), &u.All, matches, u.source(slotA, x), u.repeated(slotB, x.Class, bits), Source{})
		same.Keep(&u.matches)
	case bits != 0:
		same.Keep(x.Truths())
	default:
		same.Drop(x.Truths())
	}
	return bits, same
}

// EachCommon splits some lanes into the sets that agree on all of the registers, and visits each.
func (u *Unit) EachCommon(rest workitem.Lanes, visit func(*workitem.Lanes), registers ...*Register) {
	if !slices.ContainsFunc(registers, func(x *Register) bool { return !x.IsUniform() }) && !rest.Empty() {
		u.agreed = rest
		visit(&u.agreed)
		return
	}
	for !rest.Empty() {
		u.agreed = rest
		for _, x := range registers {
			_, u.agreed = u.Common(x, &u.agreed)
		}
		rest.Drop(&u.agreed)
		visit(&u.agreed)
	}
}

// Settle makes an instruction's result uniform if it is the same in all active lanes.
func (u *Unit) Settle(x *Register) {
	if x.Flags&Varying == 0 {
		return
	}
	if bits, same := u.Common(x, &u.Active.Lanes); same == u.Active.Lanes {
		x.Flags &= Undefined
		x.Bits = bits
	}
}

// SizeOf returns about how many bytes a copy of a register takes.
func (u *Unit) SizeOf(x *Register) int {
	size := int(unsafe.Sizeof(*x))
	if x.Flags&Varying != 0 {
		size += u.capacity.Chunks() * int(x.Class.ChunkBytes())
	}
	if x.HasShadow() {
		size += int(unsafe.Sizeof(workitem.Lanes{})) + len(x.shadow.each)*int(unsafe.Sizeof(UndefinedBits{}))
	}
	return size
}
