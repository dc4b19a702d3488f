package code

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// AccessDetail describes a Load or Store of Size bytes, at Displacement plus its Terms into Object.
type AccessDetail struct {
	Effect
	Object       Reg
	Terms        []Term
	Displacement int64
	Size         int64
	Align        int64
	Parts        []Part
	Stored       []Reg // of a Store, one for each part; a Load has a result for each

	// MayMissSpace says that the object may be in another address space than the site is for.
	MayMissSpace bool

	// Scale is that of a Simple access's only term, and Signed says to sign-extend that term.
	Scale  int64
	Signed bool
}

// Operands implements Detail. The terms come last, since optimising changes their number.
func (d *AccessDetail) Operands(visit OperandVisitor) {
	visit("object", &d.Object)
	visit.each("value", d.Stored)
	d.visitTerms(visit)
}

func (d *AccessDetail) visitTerms(visit OperandVisitor) {
	for i := range d.Terms {
		visit("term", &d.Terms[i].Reg)
	}
}

// AccessOf returns what a Load, Store and Atomic have in common, or nil for any other detail.
func AccessOf(d Detail) *AccessDetail {
	switch d := d.(type) {
	case *AccessDetail:
		return d
	case *AtomicDetail:
		return &d.AccessDetail
	}
	return nil
}

// Part is one scalar of an access: 1, 2, 4 or 8 bytes.
type Part struct {
	Offset, Size int64
	// Kept is the bits of a stored part that only put back what was there, around a bit-field.
	Kept uint64
	// Pointer marks a part that holds an address.
	Pointer bool
}

// Class returns the class of the part's register.
func (p Part) Class() lanes.Class {
	if p.Size == 8 {
		return lanes.W64
	}
	return lanes.W32
}

// Term is a register's share of an offset: its value, extended to 64 bits, times Scale. If Bound is
// not 0 the value is a subscript, and must lie from 0 up to Bound.
type Term struct {
	Reg      Reg
	Unsigned bool // a W32 register is zero-extended
	Scale    int64
	Bound    int64
}

// Extend returns the term's value, given the class and bits of its register.
func (t *Term) Extend(class lanes.Class, bits uint64) int64 {
	if t.Unsigned {
		return int64(bits)
	}
	return Signed(class, bits)
}

// Exceeds reports whether a value of the term is a subscript outside its bound.
func (t *Term) Exceeds(value int64) bool { return t.Bound != 0 && uint64(value) >= uint64(t.Bound) }

// AtomicDetail describes an Atomic, whose one result is the old value.
type AtomicDetail struct {
	AccessDetail
	Update
	Order, Scope Reg
	Operand      Reg
	// Expected and FailedOrder count only for a compare-and-swap.
	Expected, FailedOrder Reg
	// Widened says that the word may stand for just some of its bytes, and so pass the object's end.
	Widened bool
}

// Operands implements Detail.
func (d *AtomicDetail) Operands(visit OperandVisitor) {
	visit("object", &d.Object)
	visit("order", &d.Order)
	visit("scope", &d.Scope)
	visit("operand", &d.Operand)
	visit("expected", &d.Expected)
	visit("failed", &d.FailedOrder)
	d.visitTerms(visit)
}

// Update says what an Atomic does to memory.
type Update struct {
	Kind UpdateKind
	// Apply returns the new value. Bits past the access's size are ignored.
	Apply func(old, operand uint64) uint64
	// Replaces marks an update whose new value does not depend on the old.
	Replaces bool
}

// UpdateKind is the family of an Update.
type UpdateKind uint8

// The kinds of update.
const (
	AtomicLoad UpdateKind = iota
	AtomicStore
	AtomicCompareExchange
	AtomicOrdered // any other whose order matters: an exchange, float arithmetic
	AtomicSum
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicSMin
	AtomicSMax
	AtomicUMin
	AtomicUMax
)

var updateKinds = [...]struct {
	name     string
	commutes bool
}{
	AtomicLoad:            {name: "load"},
	AtomicStore:           {name: "store"},
	AtomicCompareExchange: {name: "cmpxchg"},
	AtomicOrdered:         {name: "update"},
	AtomicSum:             {name: "add", commutes: true},
	AtomicAnd:             {name: "and", commutes: true},
	AtomicOr:              {name: "or", commutes: true},
	AtomicXor:             {name: "xor", commutes: true},
	AtomicSMin:            {name: "smin", commutes: true},
	AtomicSMax:            {name: "smax", commutes: true},
	AtomicUMin:            {name: "umin", commutes: true},
	AtomicUMax:            {name: "umax", commutes: true},
}

func (k UpdateKind) String() string { return updateKinds[k].name }

// Commutes reports whether updates of this kind give the same total in any order.
func (k UpdateKind) Commutes() bool { return updateKinds[k].commutes }

// An End is where a copy or fill reads or writes. Each end has a site of its own.
type End struct {
	Site           *plugins.Site
	Object, Offset Reg
	Align          int64
}

// CopyDetail describes a Copy.
type CopyDetail struct {
	Effect
	To, From End
	Size     Reg
}

// Operands implements Detail.
func (d *CopyDetail) Operands(visit OperandVisitor) {
	d.To.operands(visit, "to")
	d.From.operands(visit, "from")
	visit("size", &d.Size)
}

func (e *End) operands(visit OperandVisitor, name string) {
	visit(name, &e.Object)
	visit("offset", &e.Offset)
}

// FillDetail describes a Fill.
type FillDetail struct {
	Effect
	To          End
	Value, Size Reg
}

// Operands implements Detail.
func (d *FillDetail) Operands(visit OperandVisitor) {
	d.To.operands(visit, "to")
	visit("value", &d.Value)
	visit("size", &d.Size)
}

// AsyncCopyDetail describes an AsyncCopy, whose result is its event.
type AsyncCopyDetail struct {
	Effect
	To, From    End
	ElementSize int64
	// Count and the strides are in elements.
	Count, ToStride, FromStride Reg
	Event                       Reg // to share, or 0
}

// Operands implements Detail.
func (d *AsyncCopyDetail) Operands(visit OperandVisitor) {
	d.To.operands(visit, "to")
	d.From.operands(visit, "from")
	visit("count", &d.Count)
	visit("to_stride", &d.ToStride)
	visit("from_stride", &d.FromStride)
	visit("event", &d.Event)
}

// AliveDetail describes a RequireAlive: the access that it stands for.
type AliveDetail struct {
	Effect
	Variable     *plugins.Object
	Offset, Size int64
}
