package image

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A blend is the weighted sum of a texture's taps. Where it is not active there is one tap, which is
// taken as it is.
type blend struct {
	texels
	active emit.Value
	only   []emit.Var
	sums   []emit.Var // of F64, in which they are all but exact
}

func newBlend(t texture, active emit.Value) blend {
	return blend{
		texels: t.texels(), active: active,
		only: newVars(t.Call, t.components, t.int(0)),
		sums: newVars(t.Call, t.components, t.Float(emit.F64, 0)),
	}
}

func (b blend) double(x float64) emit.Value { return b.Float(emit.F64, x) }

func (b blend) isFixedPoint() emit.Value {
	return b.encodedAsOneOf(1<<memory.EncodingUnorm | 1<<memory.EncodingSnorm)
}

// one returns what 1 is in 16 bits.
func (b blend) one() emit.Value {
	return b.Select(b.encodedAs(memory.EncodingSnorm), b.double(math.MaxInt16), b.double(math.MaxUint16))
}

func (b blend) add(color []emit.Value, weight emit.Value) {
	b.If(b.active, func() {
		values := scalars.Map(color, func(bits emit.Value) emit.Value { return b.FloatCast(b.Bitcast(bits, emit.F32), emit.F64) })
		values = changeIf(b.Call, b.isFixedPoint(), values, func(_ int, x emit.Value) emit.Value { return b.RoundEven(b.Mul(x, b.one())) })
		share := b.Mul(b.ToFloat(weight, emit.F64, true), b.double(1.0/wholeWeight))
		setEach(b.Call, b.sums, func(i int) emit.Value { return b.MulAdd(share, values[i], b.Get(b.sums[i])) })
	}, func() {
		setAll(b.Call, b.only, color)
	})
}

func (b blend) color() []emit.Value {
	const pastTie = 1 + 0x1p-40 // floats round half away from zero
	return scalars.ReplaceIf(b.Builder, b.active, getAll(b.Call, b.only), func() []emit.Value {
		sums := changeIf(b.Call, b.isFixedPoint(), getAll(b.Call, b.sums), func(_ int, sum emit.Value) emit.Value {
			return b.Div(b.Floor(b.Add(sum, b.double(0.5))), b.one(), true)
		})
		sums = scalars.Map(sums, func(sum emit.Value) emit.Value { return b.Mul(sum, b.double(pastTie)) })
		sums = changeIf(b.Call, b.encodedAs(memory.EncodingHalf), sums, func(_ int, sum emit.Value) emit.Value {
			return b.FloatCast(b.FloatCast(sum, emit.F16), emit.F64)
		})
		return scalars.Map(sums, func(sum emit.Value) emit.Value { return b.Bitcast(b.FloatCast(sum, emit.F32), emit.I32) })
	})
}
