package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func ptxArithmetic(opcode string) ptxOp {
	switch opcode {
	case "add", "addc", "sub", "subc", "mul", "mul24", "mad", "madc", "mad24", "div", "rem", "abs", "neg", "min", "max", "sad",
		"fma", "sqrt", "rcp", "rsqrt", "ex2", "lg2", "sin", "cos", "tanh", "copysign":
		return single(func(in *ptxInstr) emit.Value {
			if in.IsFloat() {
				return in.floatArithmetic()
			}
			return in.integerArithmetic()
		})
	}
	return nil
}

func (in *ptxInstr) integerArithmetic() emit.Value {
	x := in.source(0)
	switch in.opcode {
	case "abs":
		return in.Abs(x)
	case "neg":
		return in.Neg(x)
	}
	y := in.source(1)
	switch in.opcode {
	case "add", "addc", "sub", "subc":
		return in.sum(x, y)
	case "mul", "mul24":
		return in.product(x, y)
	case "mad", "madc", "mad24":
		product := in.product(x, y)
		return in.sum(product, in.sourceAs(2, product.Type))
	case "div":
		in.RequireDivisor(y)
		return in.Div(x, y, in.isSigned)
	case "rem":
		in.RequireDivisor(y)
		return in.Rem(x, y, in.isSigned)
	case "min":
		return in.Min(x, y, in.isSigned)
	case "max":
		return in.Max(x, y, in.isSigned)
	}
	in.need(in.opcode == "sad")
	return in.Add(in.distance(x, y, in.isSigned), in.source(2))
}

func (c *Call) distance(x, y emit.Value, signed bool) emit.Value {
	return c.Sub(c.Max(x, y, signed), c.Min(x, y, signed))
}

// sum adds or subtracts, with saturation, or with a carry in or out.
func (in *ptxInstr) sum(x, y emit.Value) emit.Value {
	subtracts := strings.HasPrefix(in.opcode, "sub")
	step, saturating := in.Add, in.saturatingAdd
	if subtracts {
		step, saturating = in.Sub, in.saturatingSub
	}
	if in.has("sat") {
		return saturating(x, y, in.isSigned)
	}
	wrapped := func(before, after emit.Value) emit.Value {
		if subtracts {
			return in.Less(before, after, false)
		}
		return in.Less(after, before, false)
	}
	result := step(x, y)
	carry := wrapped(x, result)
	if strings.HasSuffix(in.opcode, "c") {
		if !in.carry.Valid() {
			emit.Refuse("%s needs a carry from the same piece of inline assembly", in.text)
		}
		partial := result
		result = step(partial, in.Resize(*in.carry, x.Type, false))
		carry = in.Or(carry, wrapped(partial, result))
	}
	if in.has("cc") {
		*in.carry = carry
	}
	return result
}

func (in *ptxInstr) product(x, y emit.Value) emit.Value {
	narrow := strings.HasSuffix(in.opcode, "24")
	if narrow {
		low24 := func(v emit.Value) emit.Value { return in.ShiftRight(in.ShiftLeft(v, 8), 8, in.isSigned) }
		x, y = low24(x), low24(y)
	}
	switch part := in.take("lo", "hi", "wide"); {
	case part == "lo":
		return in.Mul(x, y)
	case part == "hi" && narrow: // bits 16 to 47
		return in.MulHigh(in.ShiftLeft(x, 8), in.ShiftLeft(y, 8), in.isSigned)
	case part == "hi":
		return in.MulHigh(x, y, in.isSigned)
	default:
		in.need(part == "wide" && in.Type.Bits <= 32)
		wide := emit.IntType(2 * in.Type.Bits)
		return in.Mul(in.Resize(x, wide, in.isSigned), in.Resize(y, wide, in.isSigned))
	}
}

// roundingMode takes .rn, .rz, .rp or .rm, each followed by suffix.
func (in *ptxInstr) roundingMode(suffix string) roundingMode {
	for mode, name := range [...]string{modeRTE: "rn", modeRTZ: "rz", modeRTP: "rp", modeRTN: "rm"} {
		if in.has(name + suffix) {
			return roundingMode(mode)
		}
	}
	return modeDefault
}

// flushed returns x, or a zero of its sign if it is subnormal.
func (c *Call) flushed(x emit.Value) emit.Value {
	const subnormalClasses = 1<<4 | 1<<7
	return c.Select(c.inFloatClasses(x, subnormalClasses), c.CopySign(c.Bits(x.Type, 0), x), x)
}

// saturated limits a float to the range from 0 to 1. NaN gives 0.
func (c *Call) saturated(x emit.Value) emit.Value {
	zero := c.Bits(x.Type, 0)
	return c.Select(c.Less(zero, x, true), c.Min(x, c.Float(x.Type, 1), true), zero)
}

// floatResult applies the modifiers that act on a result.
func (in *ptxInstr) floatResult(x emit.Value, flushes bool) emit.Value {
	if flushes {
		x = in.flushed(x)
	}
	if in.has("sat") {
		x = in.saturated(x)
	}
	if in.has("relu") {
		x = in.Select(in.IsNaN(x), x, in.Max(x, in.Float(x.Type, 0), true))
	}
	return x
}

// Approximations get the exact result, which is within their error.
func (in *ptxInstr) floatArithmetic() emit.Value {
	flushes, mode := in.has("ftz"), in.roundingMode("")
	in.take("approx", "full")
	x := make([]emit.Value, len(in.sources))
	for i := range x {
		if x[i] = in.source(i); flushes {
			x[i] = in.flushed(x[i])
		}
	}
	var result emit.Value
	switch in.opcode {
	case "add", "sub", "mul", "div", "fma", "sqrt":
		result = in.rounded(in.opcode, mode, x...)
	case "mad":
		result = in.rounded("fma", mode, x...)
	case "rcp":
		result = in.rounded("div", mode, in.Float(in.Type, 1), x[0])
	case "abs":
		result = in.Abs(x[0])
	case "neg":
		result = in.Neg(x[0])
	case "copysign":
		result = in.CopySign(x[1], x[0])
	case "min", "max":
		in.need(len(x) == 2)
		if result = combiner(in.opcode, true)(in.Builder, x[0], x[1]); in.take("NaN", "nan") != "" {
			result = in.Select(in.Compare(ir.UNO, x[0], x[1]), in.Add(x[0], x[1]), result)
		}
	case "ex2":
		result = in.deviceMath("exp2", x...)
	case "lg2":
		result = in.deviceMath("log2", x...)
	default:
		in.need(strings.Contains("rsqrt sin cos tanh", in.opcode))
		result = in.deviceMath(in.opcode, x...)
	}
	return in.floatResult(result, flushes)
}

// ptxConversion finds the instructions that move, convert and compare.
func ptxConversion(opcode string) ptxOp {
	switch opcode {
	case "mov":
		return ptxMove
	case "cvt":
		return single(ptxConvert)
	case "setp":
		return ptxCompare
	case "selp":
		return single(func(in *ptxInstr) emit.Value { return in.Select(in.sourceAs(2, emit.I1), in.source(0), in.source(1)) })
	}
	return nil
}

// ptxMove also packs several sources, or unpacks to several destinations.
func ptxMove(in *ptxInstr) []emit.Value {
	switch {
	case len(in.sources) > 1:
		part := emit.IntType(in.Type.Bits / len(in.sources))
		parts := mapScalars(in.sources, func(x emit.Value) emit.Value { return in.registerAs(x, part) })
		return in.Reinterpret(parts, in.Type, 1)
	case in.destinations > 1:
		return in.Reinterpret([]emit.Value{in.source(0)}, emit.IntType(in.Type.Bits/in.destinations), in.destinations)
	case in.sources[0].Type.Kind == emit.Pointer:
		return in.sources
	}
	return []emit.Value{in.source(0)}
}

func ptxConvert(in *ptxInstr) emit.Value {
	in.need(len(in.types) == 2 && !in.types[1].pair)
	from, flushes, whole := in.types[1], in.has("ftz"), in.roundingMode("i")
	if in.pair { // the first source goes in the upper half
		half := func(i int) emit.Value {
			return in.ptx(strings.Replace(in.text, "x2", "", 1), in.sourceAs(i, from.Type))[0]
		}
		in.modifiers = nil
		return in.Extract([]emit.Value{half(1), half(0)}, 0, emit.I32)
	}
	x := in.sourceAs(0, from.Type)
	if flushes && from.Type == emit.F32 {
		x = in.flushed(x)
	}
	switch {
	case in.IsFloat() && whole != modeDefault:
		in.need(from.IsFloat())
		if x = in.wholeNumber(x, whole); whole == modeRTZ {
			x = in.Trunc(x)
		}
		return in.floatResult(in.FloatCast(x, in.Type), false)
	case in.IsFloat():
		x = in.converted(x, in.Type, conversion{fromSigned: from.isSigned, mode: in.roundingMode("")})
		return in.floatResult(x, flushes && in.Type == emit.F32)
	}
	n := in.converted(x, in.Type, conversion{from.isSigned, in.isSigned, in.has("sat"), whole})
	if from.IsFloat() && (from.Bits == 64 || in.Type.Bits == 64) {
		n = in.Select(in.IsNaN(x), in.ShiftLeft(in.Int(in.Type, 1), in.Type.Bits-1), n)
	}
	return in.extended(n)
}

func ptxCompare(in *ptxInstr) []emit.Value {
	in.need(len(in.modifiers) > 0 && !in.pair)
	relation := in.take(in.modifiers[0])
	var predicates map[string]ir.Predicate
	switch {
	case in.IsFloat():
		predicates = map[string]ir.Predicate{"eq": ir.OEQ, "ne": ir.ONE, "lt": ir.OLT, "le": ir.OLE, "gt": ir.OGT, "ge": ir.OGE,
			"equ": ir.UEQ, "neu": ir.UNE, "ltu": ir.ULT, "leu": ir.ULE, "gtu": ir.UGT, "geu": ir.UGE, "num": ir.ORD, "nan": ir.UNO}
	case in.isSigned:
		predicates = map[string]ir.Predicate{"eq": ir.IntEQ, "ne": ir.IntNE, "lt": ir.IntSLT, "le": ir.IntSLE, "gt": ir.IntSGT, "ge": ir.IntSGE}
	default:
		predicates = map[string]ir.Predicate{"eq": ir.IntEQ, "ne": ir.IntNE, "lt": ir.IntULT, "le": ir.IntULE, "gt": ir.IntUGT, "ge": ir.IntUGE,
			"lo": ir.IntULT, "ls": ir.IntULE, "hi": ir.IntUGT, "hs": ir.IntUGE}
	}
	predicate, known := predicates[relation]
	in.need(known)
	x, y := in.source(0), in.source(1)
	if in.has("ftz") {
		x, y = in.flushed(x), in.flushed(y)
	}
	holds := in.Compare(predicate, x, y)
	results := []emit.Value{holds, in.Not(holds)}
	if combine := combiner(in.take("and", "or", "xor"), false); combine != nil {
		return mapScalars(results, func(p emit.Value) emit.Value { return combine(in.Builder, p, in.sourceAs(2, emit.I1)) })
	}
	return results
}
