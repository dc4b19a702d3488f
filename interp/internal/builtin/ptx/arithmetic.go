package ptx

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findArithmetic(opcode string) operation {
	switch opcode {
	case "add", "addc", "sub", "subc", "mul", "mul24", "mad", "madc", "mad24", "div", "rem", "abs", "neg", "min", "max", "sad",
		"fma", "sqrt", "rcp", "rsqrt", "ex2", "lg2", "sin", "cos", "tanh", "copysign":
		return single(func(c *call.Call, in *instruction) emit.Value {
			if in.IsFloat() {
				return floatArithmetic(c, in)
			}
			return integerArithmetic(c, in)
		})
	case "vabsdiff4":
		return single(sumOfByteDifferences)
	}
	return nil
}

// sumOfByteDifferences is the usual form of vabsdiff4.
func sumOfByteDifferences(c *call.Call, in *instruction) emit.Value {
	in.need(in.text == "vabsdiff4.u32.u32.u32.add" && in.take("add"))
	sum := in.word(2)
	for start := 0; start < 32; start += 8 {
		byteOf := func(source int) emit.Value { return c.Extract([]emit.Value{in.word(source)}, start, emit.I8) }
		sum = c.Add(sum, c.Resize(numeric.AbsDiff(c, byteOf(0), byteOf(1), false), emit.I32, false))
	}
	return sum
}

func integerArithmetic(c *call.Call, in *instruction) emit.Value {
	x := in.source(0)
	switch in.opcode {
	case "abs":
		return c.Abs(x)
	case "neg":
		return c.Neg(x)
	}
	y := in.source(1)
	switch in.opcode {
	case "add", "addc", "sub", "subc":
		return integerSum(c, in, x, y)
	case "mul", "mul24":
		return integerProduct(c, in, x, y)
	case "mad", "madc", "mad24":
		product := integerProduct(c, in, x, y)
		return integerSum(c, in, product, in.sourceAs(2, product.Type))
	case "div":
		c.RequireDivisor(y)
		return c.Div(x, y, in.signed)
	case "rem":
		c.RequireDivisor(y)
		return c.Rem(x, y, in.signed)
	case "min":
		return c.Min(x, y, in.signed)
	case "max":
		return c.Max(x, y, in.signed)
	}
	in.need(in.opcode == "sad")
	return c.Add(numeric.AbsDiff(c, x, y, in.signed), in.source(2))
}

// integerSum adds or subtracts, with saturation, or with a carry in or out.
func integerSum(c *call.Call, in *instruction, x, y emit.Value) emit.Value {
	step, saturating := addWithCarry, numeric.SaturatingAdd
	if strings.HasPrefix(in.opcode, "sub") {
		step, saturating = subWithBorrow, numeric.SaturatingSub
	}
	if in.take("sat") {
		return saturating(c, x, y, in.signed)
	}
	result, carry := step(c, x, y)
	if takesCarry := strings.HasSuffix(in.opcode, "c"); takesCarry {
		if !in.carry.Valid() {
			emit.Refuse("%s needs a carry from the same piece of inline assembly", in.text)
		}
		var secondCarry emit.Value
		result, secondCarry = step(c, result, c.Resize(*in.carry, x.Type, false))
		carry = c.Or(carry, secondCarry)
	}
	if in.take("cc") {
		*in.carry = carry
	}
	return result
}

func addWithCarry(c *call.Call, x, y emit.Value) (sum, carry emit.Value) {
	sum = c.Add(x, y)
	return sum, c.Less(sum, x, false)
}

func subWithBorrow(c *call.Call, x, y emit.Value) (difference, borrow emit.Value) {
	difference = c.Sub(x, y)
	return difference, c.Less(x, difference, false)
}

func integerProduct(c *call.Call, in *instruction, x, y emit.Value) emit.Value {
	narrow := strings.HasSuffix(in.opcode, "24")
	if narrow {
		low24 := func(v emit.Value) emit.Value { return c.ShiftRight(c.ShiftLeft(v, 8), 8, in.signed) }
		x, y = low24(x), low24(y)
	}
	part := in.takeOneOf("lo", "hi", "wide")
	switch {
	case part == "lo":
		return c.Mul(x, y)
	case part == "hi" && narrow: // bits 16 to 47
		return c.MulHigh(c.ShiftLeft(x, 8), c.ShiftLeft(y, 8), in.signed)
	case part == "hi":
		return c.MulHigh(x, y, in.signed)
	}
	in.need(part == "wide" && in.Bits <= 32)
	wide := emit.IntType(2 * in.Bits)
	return c.Mul(c.Resize(x, wide, in.signed), c.Resize(y, wide, in.signed))
}

// floatArithmetic gives approximations the exact result, which is within their error.
func floatArithmetic(c *call.Call, in *instruction) emit.Value {
	flushes := in.take("ftz")
	in.takeOneOf("approx", "full")
	operands := make([]emit.Value, len(in.sources))
	for i := range operands {
		operands[i] = in.source(i)
		if flushes {
			operands[i] = numeric.FlushSubnormal(c, operands[i])
		}
	}
	return finishFloat(c, in, floatOperation(c, in, operands), flushes)
}

func floatOperation(c *call.Call, in *instruction, operands []emit.Value) emit.Value {
	mode := in.takeRounding("")
	switch in.opcode {
	case "add", "sub", "mul", "div", "fma", "sqrt":
		return numeric.Rounded(c, in.opcode, mode, operands...)
	case "mad":
		return numeric.Rounded(c, "fma", mode, operands...)
	case "rcp":
		c.Require(len(operands) == 1)
		return numeric.Rounded(c, "div", mode, c.Float(in.Type, 1), operands[0])
	case "abs":
		return libm.Apply(c, "fabs", operands...)
	case "neg":
		c.Require(len(operands) == 1)
		return c.Neg(operands[0])
	case "copysign":
		c.Require(len(operands) == 2)
		sign, magnitude := operands[0], operands[1]
		return c.CopySign(magnitude, sign)
	case "min", "max":
		in.need(len(operands) == 2)
		return floatExtreme(c, in, operands[0], operands[1])
	case "ex2":
		return libm.Apply(c, "exp2", operands...)
	case "lg2":
		return libm.Apply(c, "log2", operands...)
	}
	in.need(slices.Contains([]string{"rsqrt", "sin", "cos", "tanh"}, in.opcode))
	return libm.Apply(c, in.opcode, operands...)
}

// finishFloat applies the modifiers that act on a result.
func finishFloat(c *call.Call, in *instruction, x emit.Value, flushes bool) emit.Value {
	if flushes {
		x = numeric.FlushSubnormal(c, x)
	}
	if in.take("sat") {
		x = numeric.Saturate(c, x)
	}
	if in.take("relu") {
		x = rectify(c, x)
	}
	return x
}

// rectify replaces a negative number by zero.
func rectify(c *call.Call, x emit.Value) emit.Value {
	return c.Select(c.IsNaN(x), x, c.Max(x, c.Float(x.Type, 0), true))
}

func floatExtreme(c *call.Call, in *instruction, x, y emit.Value) emit.Value {
	op := numeric.Operator(in.opcode)
	number := op.Apply(c.Builder, x, y, true)
	if in.take("xorsign") {
		in.need(in.take("abs"))
		number = c.CopySign(op.Apply(c.Builder, c.Abs(x), c.Abs(y), true), c.Xor(x, y))
	}
	if in.takeOneOf("NaN", "nan") == "" {
		return number
	}
	return numeric.PropagateNaN(c, number, x, y)
}
