package numeric

// NVIDIA's floats that have no type in LLVM, and so travel as integers.

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

const (
	floatFraction = 23
	floatBias     = 127
	float8Sign    = 0x80
	float8NaN     = 0x7f
)

// A Float8 is a format of 8-bit floats.
type Float8 struct {
	fraction, bias int
	largest        float64
}

// The formats. E5M2 is the upper byte of a half. E4M3 has no infinity, and one NaN of each sign.
var (
	E4M3 = Float8{fraction: 3, bias: 7, largest: 448}
	E5M2 = Float8{fraction: 2, bias: 15, largest: 57344}
)

// Widen returns an I8 of the format as an F32.
func (f Float8) Widen(c *call.Call, x emit.Value) emit.Value {
	fromHalf := func(bits emit.Value) emit.Value { return c.FloatCast(c.Bitcast(bits, emit.F16), emit.F32) }
	x = c.Resize(x, emit.I16, false)
	if f == E5M2 {
		return fromHalf(c.ShiftLeft(x, 8))
	}
	const halfFraction, halfBias = 10, 15
	magnitude := Masked(c, x, float8Sign-1)
	half := c.Or(c.ShiftLeft(Masked(c, x, float8Sign), 8), c.ShiftLeft(magnitude, halfFraction-f.fraction))
	number := c.Mul(fromHalf(half), c.Float(emit.F32, math.Ldexp(1, halfBias-f.bias)))
	return c.Select(c.Equal(magnitude, c.Int(emit.I16, float8NaN)), QuietNaN(c, emit.F32), number)
}

// Narrow returns the finite number of the format that is nearest to an F32, or NaN, as an I8.
func (f Float8) Narrow(c *call.Call, x emit.Value) emit.Value {
	word := func(n int) emit.Value { return c.Int(emit.I32, int64(n)) }
	power := func(n int) emit.Value { return c.Float(emit.F32, math.Ldexp(1, n)) }
	size := c.Min(c.Abs(x), c.Float(emit.F32, f.largest), true)

	dropped := floatFraction - f.fraction
	bits := c.Sub(AsInteger(c, size), word((floatBias-f.bias)<<floatFraction))
	odd := Masked(c, c.ShiftRight(bits, dropped, false), 1)
	normal := c.ShiftRight(c.Add(c.Add(bits, odd), word(1<<(dropped-1)-1)), dropped, false)
	subnormal := c.ToInt(c.RoundEven(c.Mul(size, power(f.bias-1+f.fraction))), emit.I32, true)

	magnitude := c.Select(c.Less(size, power(1-f.bias), true), subnormal, normal)
	sign := Masked(c, c.ShiftRight(AsInteger(c, x), 24, false), float8Sign)
	return c.Resize(c.Select(c.IsNaN(x), word(float8NaN), c.Or(sign, magnitude)), emit.I8, false)
}

// tf32Ignored is how many low bits of a float are no part of a TF32.
const tf32Ignored = 13

// TruncateToTF32 returns the F32 that the bits of a TF32 stand for.
func TruncateToTF32(c *call.Call, x emit.Value) emit.Value {
	return c.Bitcast(Masked(c, AsInteger(c, x), -1<<tf32Ignored), emit.F32)
}

// RoundToTF32 rounds an F32 to the nearest TF32, and ties away from zero.
func RoundToTF32(c *call.Call, x emit.Value) emit.Value {
	bits := AsInteger(c, x)
	return TruncateToTF32(c, c.Select(IsFinite(c, x), c.Add(bits, c.Int(emit.I32, 1<<(tf32Ignored-1))), bits))
}
