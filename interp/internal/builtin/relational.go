package builtin

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func relationalFunction(name string) Entry {
	switch name {
	case "isequal":
		return floatComparison(ir.OEQ)
	case "isnotequal":
		return floatComparison(ir.UNE)
	case "isgreater":
		return floatComparison(ir.OGT)
	case "isgreaterequal":
		return floatComparison(ir.OGE)
	case "isless":
		return floatComparison(ir.OLT)
	case "islessequal":
		return floatComparison(ir.OLE)
	case "islessgreater":
		return floatComparison(ir.ONE)
	case "isordered":
		return floatComparison(ir.ORD)
	case "isunordered":
		return floatComparison(ir.UNO)
	case "isnan":
		return floatTest((*Call).IsNaN)
	case "isinf":
		return floatTest((*Call).infinite)
	case "isfinite":
		return floatTest(func(c *Call, x emit.Value) emit.Value { return c.inFloatClasses(x, finiteClasses) })
	case "isnormal":
		return floatTest(func(c *Call, x emit.Value) emit.Value { return c.inFloatClasses(x, normalClasses) })
	case "signbit":
		return floatTest((*Call).topBit)
	case "any":
		return topBitsFolded((*Call).Or)
	case "all":
		return topBitsFolded((*Call).And)
	case "bitselect":
		return each3(overNumbers, (*Call).selectBits)
	case "select":
		return selectElements
	}
	return nil
}

func floatComparison(p ir.Predicate) Entry {
	return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.truth(c.Compare(p, x, y)) })
}

func floatTest(test func(*Call, emit.Value) emit.Value) Entry {
	return each1(overFloats, func(c *Call, x emit.Value) emit.Value { return c.truth(test(c, x)) })
}

// truth returns an I1 as an element of the result: true is 1 in a scalar and -1 in a vector.
func (c *Call) truth(condition emit.Value) emit.Value {
	c.fits(c.resultType().Kind == emit.Int)
	return c.Resize(condition, c.resultType(), len(c.Result) > 1)
}

// topBit depends on no other bit of x being defined.
func (c *Call) topBit(x emit.Value) emit.Value {
	return c.bitSet(c.Bitcast(x, emit.IntType(x.Type.Bits)), x.Type.Bits-1)
}

func (c *Call) bitSet(x emit.Value, bit int) emit.Value {
	return c.NonZero(c.And(x, c.ShiftLeft(c.Int(x.Type, 1), bit)))
}

func topBitsFolded(combine func(c *Call, x, y emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value {
		c.arity(1)
		c.alike(overIntegers, c.Args[0])
		return c.integerResult(c.topBit(c.fold(c.Args[0], combine)))
	}
}

// selectBits takes the bits of y where mask is set, and of x elsewhere. The shorter form with Xor
// would let undefined bits through that are not chosen.
func (c *Call) selectBits(x, y, mask emit.Value) emit.Value {
	return c.Or(c.And(x, c.Not(mask)), c.And(y, mask))
}

func selectElements(c *Call) []emit.Value {
	c.arity(3)
	c.alike(overNumbers, c.Args[:2]...)
	c.alike(overIntegers, c.Args[2])
	chosen := c.NonZero
	if len(c.Args[2]) > 1 {
		chosen = c.topBit
	}
	return c.elementwise(c.Args, func(x []emit.Value) emit.Value { return c.Select(chosen(x[2]), x[1], x[0]) })
}

func (c *Call) infinite(x emit.Value) emit.Value {
	return c.Compare(ir.OEQ, c.Abs(x), c.Float(x.Type, math.Inf(1)))
}

// Sets of classes, as llvm.is.fpclass numbers them: signalling and quiet NaN, then negative
// infinity, normal, subnormal and zero, then the positive ones in the opposite order.
const (
	normalClasses = 1<<3 | 1<<8
	finiteClasses = 0b111111 << 3
)

// inFloatClasses tests x against a set of classes. In order of magnitude, each class is a range of
// bit patterns, and neighbours are tested as one.
func (c *Call) inFloatClasses(x emit.Value, classes uint64) emit.Value {
	raw := emit.IntType(x.Type.Bits)
	infinity, _ := c.Float(x.Type, math.Inf(1)).Constant()
	leastNormal := infinity & -infinity
	starts := [...]uint64{0, 1, leastNormal, infinity, infinity + 1, infinity + leastNormal/2, infinity + leastNormal}
	magnitude := c.Bitcast(c.Abs(x), raw)
	within := func(order [6]int) emit.Value {
		in := c.Bool(false)
		for first := 0; first < len(order); first++ {
			end := first
			for end < len(order) && classes>>order[end]&1 != 0 {
				end++
			}
			if end > first {
				past := c.Sub(magnitude, c.Bits(raw, starts[first]))
				in, first = c.Or(in, c.Less(past, c.Bits(raw, starts[end]-starts[first]), false)), end
			}
		}
		return in
	}
	return c.Select(c.topBit(x), within([6]int{5, 4, 3, 2, 0, 1}), within([6]int{6, 7, 8, 9, 0, 1}))
}
