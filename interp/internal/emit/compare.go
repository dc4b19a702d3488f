package emit

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// NonZero reports whether an integer or pointer is not zero.
func (b *Builder) NonZero(x Value) Value { return b.Compare(ir.IntNE, x, b.Bits(x.Type, 0)) }

// Equal compares integers or pointers.
func (b *Builder) Equal(x, y Value) Value { return b.Compare(ir.IntEQ, x, y) }

// Less reports whether x < y, for integers and floats.
func (b *Builder) Less(x, y Value, signed bool) Value {
	switch {
	case x.Type.IsFloat():
		return b.Compare(ir.OLT, x, y)
	case signed:
		return b.Compare(ir.IntSLT, x, y)
	}
	return b.Compare(ir.IntULT, x, y)
}

// An integerTest is how an integer predicate is computed.
type integerTest struct {
	op, unsignedOp lanes.Op
	swapped        bool
}

var integerTests = map[ir.Predicate]integerTest{
	ir.IntEQ:  {op: lanes.Eq32, unsignedOp: lanes.Eq32},
	ir.IntNE:  {op: lanes.Ne32, unsignedOp: lanes.Ne32},
	ir.IntULT: {op: lanes.ULt32, unsignedOp: lanes.ULt32},
	ir.IntULE: {op: lanes.ULe32, unsignedOp: lanes.ULe32},
	ir.IntUGT: {op: lanes.ULt32, unsignedOp: lanes.ULt32, swapped: true},
	ir.IntUGE: {op: lanes.ULe32, unsignedOp: lanes.ULe32, swapped: true},
	ir.IntSLT: {op: lanes.SLt32, unsignedOp: lanes.ULt32},
	ir.IntSLE: {op: lanes.SLe32, unsignedOp: lanes.ULe32},
	ir.IntSGT: {op: lanes.SLt32, unsignedOp: lanes.ULt32, swapped: true},
	ir.IntSGE: {op: lanes.SLe32, unsignedOp: lanes.ULe32, swapped: true},
}

// Compare applies one of LLVM's predicates to integers, pointers or floats, and returns an I1.
func (b *Builder) Compare(p ir.Predicate, x, y Value) Value {
	test, onIntegers := integerTests[p]
	switch {
	case !onIntegers:
		return b.compareFloats(p, x, y)
	case x.Type.Kind == Pointer:
		return b.comparePointers(p, x, y)
	case x.Type.Bits == 1 && p == ir.IntNE:
		return b.Xor(x, y)
	case test.swapped:
		x, y = y, x
	}
	signed := test.op != test.unsignedOp
	full := registerType(x.Type)
	x, y = b.Resize(x, full, signed), b.Resize(y, full, signed)
	if x.b != nil {
		return b.compareWide(test, x, y)
	}
	return b.test(test.op, x, y)
}

func (b *Builder) test(op lanes.Op, x, y Value) Value { return Value{Type: I1, a: b.op(op, x.a, y.a)} }

func (b *Builder) compareWide(test integerTest, x, y Value) Value {
	xLow, xHigh := halves(x)
	yLow, yHigh := halves(y)
	if test.op == lanes.Eq32 || test.op == lanes.Ne32 {
		return b.test(test.op, b.Or(b.Xor(xLow, yLow), b.Xor(xHigh, yHigh)), b.Int(I64, 0))
	}
	return b.Select(b.Equal(xHigh, yHigh), b.test(test.unsignedOp, xLow, yLow), b.test(test.op, xHigh, yHigh))
}

func (b *Builder) comparePointers(p ir.Predicate, x, y Value) Value {
	if (p == ir.IntEQ || p == ir.IntNE) && x.a == y.a {
		return b.Compare(p, x.Offset(), y.Offset())
	}
	return b.Compare(p, b.address(x), b.address(y))
}

// orderedOpposites gives, for each predicate that a NaN passes, the one that is its negation.
var orderedOpposites = map[ir.Predicate]ir.Predicate{
	ir.UNO: ir.ORD, ir.UEQ: ir.ONE, ir.UGT: ir.OLE, ir.UGE: ir.OLT,
	ir.ULT: ir.OGE, ir.ULE: ir.OGT, ir.UNE: ir.OEQ, ir.TruePred: ir.FalsePred,
}

func (b *Builder) compareFloats(p ir.Predicate, x, y Value) Value {
	if opposite, unordered := orderedOpposites[p]; unordered {
		return b.Not(b.compareFloats(opposite, x, y))
	}
	x, y = b.computable(x), b.computable(y)
	switch p {
	case ir.OEQ:
		return b.test(lanes.FEq32, x, y)
	case ir.OGT:
		return b.test(lanes.FLt32, y, x)
	case ir.OGE:
		return b.test(lanes.FLe32, y, x)
	case ir.OLT:
		return b.test(lanes.FLt32, x, y)
	case ir.OLE:
		return b.test(lanes.FLe32, x, y)
	case ir.ONE:
		return b.Or(b.test(lanes.FLt32, x, y), b.test(lanes.FLt32, y, x))
	case ir.ORD:
		return b.And(b.test(lanes.FEq32, x, x), b.test(lanes.FEq32, y, y))
	}
	return b.Bool(false)
}
