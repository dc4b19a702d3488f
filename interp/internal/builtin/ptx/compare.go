package ptx

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findComparison finds the instructions that compare and select.
func findComparison(opcode string) operation {
	switch opcode {
	case "setp":
		return setPredicates
	case "set":
		return single(setNumber)
	case "testp":
		return single(testClass)
	case "selp":
		return single(func(c *call.Call, in *instruction) emit.Value {
			return c.Select(in.predicate(2), in.source(0), in.source(1))
		})
	case "slct":
		return single(selectBySign)
	}
	return nil
}

var floatRelations = map[string]ir.Predicate{
	"eq": ir.OEQ, "ne": ir.ONE, "lt": ir.OLT, "le": ir.OLE, "gt": ir.OGT, "ge": ir.OGE, "num": ir.ORD,
	"equ": ir.UEQ, "neu": ir.UNE, "ltu": ir.ULT, "leu": ir.ULE, "gtu": ir.UGT, "geu": ir.UGE, "nan": ir.UNO,
}

var signedRelations = map[string]ir.Predicate{
	"eq": ir.IntEQ, "ne": ir.IntNE, "lt": ir.IntSLT, "le": ir.IntSLE, "gt": ir.IntSGT, "ge": ir.IntSGE,
}

var unsignedRelations = map[string]ir.Predicate{
	"eq": ir.IntEQ, "ne": ir.IntNE, "lt": ir.IntULT, "le": ir.IntULE, "gt": ir.IntUGT, "ge": ir.IntUGE,
	"lo": ir.IntULT, "ls": ir.IntULE, "hi": ir.IntUGT, "hs": ir.IntUGE,
}

// compare compares the first two sources, or each half of them, as a type.
func compare(c *call.Call, in *instruction, t operandType) []emit.Value {
	in.need(len(in.modifiers) > 0)
	relations := unsignedRelations
	switch {
	case t.IsFloat():
		relations = floatRelations
	case t.signed:
		relations = signedRelations
	}
	relation, known := relations[in.takeOneOf(in.modifiers[0])]
	in.need(known)
	flushes := t.IsFloat() && in.take("ftz")
	return scalars.Map2(in.elements(0, t), in.elements(1, t), func(x, y emit.Value) emit.Value {
		if flushes {
			x, y = numeric.FlushSubnormal(c, x), numeric.FlushSubnormal(c, y)
		}
		return c.Compare(relation, x, y)
	})
}

// combine joins each predicate with the third source, if the instruction names an operator.
func combine(c *call.Call, in *instruction, predicates []emit.Value) []emit.Value {
	op, named := numeric.OperatorNamed(in.takeOneOf("and", "or", "xor"))
	if !named {
		return predicates
	}
	return scalars.Map(predicates, func(p emit.Value) emit.Value { return op.Apply(c.Builder, p, in.predicate(2), false) })
}

// setPredicates gives a comparison and its opposite, or the comparisons of a pair's halves.
func setPredicates(c *call.Call, in *instruction) []emit.Value {
	holds := compare(c, in, in.operandType)
	if !in.pair {
		holds = append(holds, c.Not(holds[0]))
	}
	return combine(c, in, holds)
}

// setNumber gives 1 as a float, or all ones as an integer, where a comparison holds.
func setNumber(c *call.Call, in *instruction) emit.Value {
	in.need(len(in.types) == 2)
	compared := in.types[1]
	t := in.Type
	if compared.pair && !t.IsFloat() {
		t = emit.I16
	}
	numbers := scalars.Map(combine(c, in, compare(c, in, compared)), func(holds emit.Value) emit.Value {
		if t.IsFloat() {
			return c.Select(holds, c.Float(t, 1), c.Float(t, 0))
		}
		return c.Resize(holds, t, true)
	})
	return c.Extract(numbers, 0, emit.IntType(len(numbers)*t.Bits))
}

func testClass(c *call.Call, in *instruction) emit.Value {
	in.need(in.IsFloat())
	x := in.source(0)
	normal := c.Or(numeric.IsNormal(c, x), numeric.IsZero(c, x)) // as PTX has it
	switch in.takeOneOf("finite", "infinite", "number", "notanumber", "normal") {
	case "finite":
		return numeric.IsFinite(c, x)
	case "infinite":
		return numeric.IsInf(c, x)
	case "number":
		return c.Not(c.IsNaN(x))
	case "notanumber":
		return c.IsNaN(x)
	case "normal":
		return normal
	}
	in.need(in.take("subnormal"))
	return c.And(numeric.IsFinite(c, x), c.Not(normal))
}

// selectBySign gives the first source if the third is not negative, and otherwise the second.
func selectBySign(c *call.Call, in *instruction) emit.Value {
	in.need(len(in.types) == 2)
	t := in.types[1].Type
	x := in.sourceAs(2, t)
	relation := ir.IntSGE
	if t.IsFloat() {
		relation = ir.OGE
		if in.take("ftz") {
			x = numeric.FlushSubnormal(c, x)
		}
	}
	return c.Select(c.Compare(relation, x, c.Bits(t, 0)), in.source(0), in.source(1))
}
