package emit

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Floats of 16 bits are computed as float32, which has enough bits that rounding twice is harmless.

func (b *Builder) float(op lanes.Op, args ...Value) Value {
	t := args[0].Type
	var nodes [3]*flow.Node
	for i, arg := range args {
		nodes[i] = b.computable(arg).a
	}
	return b.FloatCast(Value{Type: b.computable(args[0]).Type, a: b.op(op, nodes[:len(args)]...)}, t)
}

func (b *Builder) computable(x Value) Value {
	if x.Type.Bits == 16 {
		return b.FloatCast(x, F32)
	}
	return x
}

func (b *Builder) signBit(t Type) Value { return b.Bits(t, 1<<(t.Bits-1)) }

// MulAdd returns x*y + z, for integers and floats. The product of floats is rounded.
func (b *Builder) MulAdd(x, y, z Value) Value {
	if x.Type == F32 || x.Type == F64 {
		return b.float(lanes.FMulAdd32, x, y, z)
	}
	return b.Add(b.Mul(x, y), z)
}

// FMA returns x*y + z, rounded once.
func (b *Builder) FMA(x, y, z Value) Value {
	if x.Type.Bits == 16 {
		return b.FloatCast(b.Apply(fmaToOdd, F64, b.FloatCast(x, F64), b.FloatCast(y, F64), b.FloatCast(z, F64)), x.Type)
	}
	return b.float(lanes.FMA32, x, y, z)
}

// Sqrt returns the correctly rounded square root.
func (b *Builder) Sqrt(x Value) Value { return b.float(lanes.FSqrt32, x) }

// Floor rounds down to a whole number.
func (b *Builder) Floor(x Value) Value { return b.float(lanes.FFloor32, x) }

// Ceil rounds up to a whole number.
func (b *Builder) Ceil(x Value) Value { return b.float(lanes.FCeil32, x) }

// Trunc rounds towards zero to a whole number.
func (b *Builder) Trunc(x Value) Value { return b.float(lanes.FTrunc32, x) }

// RoundEven rounds to the nearest whole number, ties to even.
func (b *Builder) RoundEven(x Value) Value { return b.float(lanes.FRoundEven32, x) }

// CopySign returns the magnitude of x with the sign of y.
func (b *Builder) CopySign(x, y Value) Value { return b.Or(b.Abs(x), b.And(y, b.signBit(y.Type))) }

// IsNaN reports whether a float is not a number.
func (b *Builder) IsNaN(x Value) Value { return b.Compare(ir.UNE, x, x) }

// fmaToOdd takes operands whose product is exact, and makes the sum's last bit odd if the sum is not.
var fmaToOdd = &code.Func{Name: "fma to odd", Do: func(x, y, z uint64) uint64 {
	product, addend := float64(math.Float64frombits(x)*math.Float64frombits(y)), math.Float64frombits(z)
	sum := product + addend
	rest, raw := sum-product, math.Float64bits(sum)
	if err := (product - (sum - rest)) + (addend - rest); err > 0 || err < 0 {
		if (err > 0) != (sum > 0) {
			raw--
		}
		raw |= 1
	}
	return raw
}}
