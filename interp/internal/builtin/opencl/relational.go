package opencl

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findRelational(name string) call.Entry {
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
		return floatTest((*call.Call).IsNaN)
	case "isinf":
		return floatTest(numeric.IsInf)
	case "isfinite":
		return floatTest(numeric.IsFinite)
	case "isnormal":
		return floatTest(numeric.IsNormal)
	case "signbit":
		return floatTest(numeric.TopBit)
	case "any":
		return func(c *call.Call) []emit.Value { return foldTopBits(c, c.Or) }
	case "all":
		return func(c *call.Call) []emit.Value { return foldTopBits(c, c.And) }
	case "bitselect":
		return call.Ternary(call.Numbers, numeric.SelectBits)
	case "select":
		return selectElements
	}
	return nil
}

func floatComparison(p ir.Predicate) call.Entry {
	return call.Binary(call.Floats, func(c *call.Call, x, y emit.Value) emit.Value { return truth(c, c.Compare(p, x, y)) })
}

func floatTest(test call.UnaryOp) call.Entry {
	return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value { return truth(c, test(c, x)) })
}

// truth returns an I1 as an element of the result: true is 1 in a scalar and -1 in a vector.
func truth(c *call.Call, condition emit.Value) emit.Value {
	isVector := len(c.Result) > 1
	return c.Resize(condition, c.ResultType(call.Integers), isVector)
}

func foldTopBits(c *call.Call, combine func(x, y emit.Value) emit.Value) []emit.Value {
	c.Arity(1)
	return c.IntegerResult(numeric.TopBit(c, scalars.Fold(c.Vector(0, call.Integers), combine)))
}

// selectElements tests a scalar condition against zero, and a vector's elements by their top bits.
func selectElements(c *call.Call) []emit.Value {
	c.Arity(3)
	conditions := c.Vector(2, call.Integers)
	holds := (*call.Call).NonZero
	if len(conditions) > 1 {
		holds = numeric.TopBit
	}
	args := c.Splat(append(c.Alike(2, call.Numbers), conditions)...)
	return scalars.Zip(args, func(operands []emit.Value) emit.Value {
		ifFalse, ifTrue := operands[0], operands[1]
		condition := operands[2]
		return c.Select(holds(c, condition), ifTrue, ifFalse)
	})
}
