package matrix

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// A Product describes D = A × B + C.
type Product struct {
	Shape      Shape
	D, A, B, C Format
	WMMA       bool // and not mma
	// The layouts of the factors. Only mma.m8n8k4 of halves has fragments that depend on them.
	AByRows, BByRows bool
	Saturates        bool             // for integers
	Combine          numeric.Operator // And or Xor, for bits
	Rounding         numeric.Rounding // for doubles
}

// Exists reports whether PTX has the product, up to sm_89.
func (p Product) Exists() bool {
	f := p.A.family()
	if f == nil || p.B.family() != f {
		return false
	}
	shapes := f.mma
	if p.WMMA {
		shapes = f.wmma
	}
	typesFit := slices.Contains(shapes, p.Shape) && slices.Contains(f.sums, p.C) && slices.Contains(f.sums, p.D)
	layoutsFit := p.WMMA || p.inQuadPairs() || p.AByRows && !p.BByRows
	combines := p.Combine == numeric.And || p.Combine == numeric.Xor
	saturationFits := !p.Saturates || f == bytes || f == nibbles
	roundingFits := p.Rounding == numeric.DefaultRounding || f == doubles
	return typesFit && layoutsFit && combines == (f == bits) && saturationFits && roundingFits
}

func (p Product) fragment(role Role, format Format) Fragment {
	return Fragment{Role: role, Shape: p.Shape, Format: format, Padded: p.WMMA}
}

// Registers returns how many each lane has of a matrix in the given role and format.
func (p Product) Registers(role Role, format Format) int {
	if !p.inQuadPairs() {
		return p.fragment(role, format).Registers()
	}
	if role == Sums {
		return p.Shape.N / format.perRegister()
	}
	return p.Shape.K / format.perRegister()
}

func (p Product) multiplyAdds() int64 {
	count := int64(p.Shape.M * p.Shape.N * p.Shape.K)
	if p.inQuadPairs() {
		return count * quadPairsInWarp
	}
	return count
}

// Multiply returns the registers of D, given those of A, B and C.
func (p Product) Multiply(c *call.Call, a, b, sums []emit.Value) []emit.Value {
	c.Here.MultiplyAdds = p.multiplyAdds()
	awaitWarp(c)
	c.Here.MultiplyAdds = 0
	addends := p.C.unpack(c, sums)
	if p.C == S32 {
		return p.multiplyIntegers(c, a, b, addends)
	}
	addends = widenAll(c, p.C, addends)
	var results []emit.Value
	switch {
	case p.inQuadPairs():
		results = p.multiplyInQuadPairs(c, a, b, addends)
	case p.Rounding != numeric.DefaultRounding && p.Rounding != numeric.NearestEven:
		results = multiplyDirected(c, p.Rounding, a[0], b[0], addends)
	case p.A.family() == float8s && p.D == F16:
		results = p.multiplyInSteps(c, a, b, addends)
	default:
		left, right := p.factors(c, a, b)
		results = p.multiplyFloats(c, left, right, addends)
	}
	return p.D.pack(c, numeric.CastFloats(c, results, p.D.element()))
}

func widenAll(c *call.Call, f Format, elements []emit.Value) []emit.Value {
	return scalars.Map(elements, func(x emit.Value) emit.Value { return f.widen(c, x) })
}

// factors returns the slices of A and B.
func (p Product) factors(c *call.Call, a, b []emit.Value) (left, right [][]emit.Value) {
	widenA, widenB := p.A.widen, p.B.widen
	if p.Combine == numeric.Xor {
		widenA, widenB = asSign, asSign
	}
	return p.fragment(A, p.A).slices(c, a, widenA), p.fragment(B, p.B).slices(c, b, widenB)
}

func zeros(c *call.Call, count int) []emit.Value {
	return slices.Repeat([]emit.Value{c.Float(emit.F32, 0)}, count)
}

// multiplyInSteps sums products of 8-bit floats to halves as a GPU was seen to: it rounds after each
// 16 of them, which come from one half of each register, and adds C last.
func (p Product) multiplyInSteps(c *call.Call, a, b, addends []emit.Value) []emit.Value {
	left, right := p.factors(c, a, b)
	steps := p.Shape.K / 16
	sums := zeros(c, len(addends))
	for step := range steps {
		ofStep := func(all []emit.Value) (some []emit.Value) {
			for i := 2 * step; i < len(all); i += 2 * steps {
				some = append(some, all[i:i+2]...)
			}
			return some
		}
		sums = c.MatrixProduct(scalars.Map(left, ofStep), scalars.Map(right, ofStep), sums)
		sums = widenAll(c, F16, numeric.CastFloats(c, sums, emit.F16))
	}
	return scalars.Map2(sums, addends, c.Add)
}

func (p Product) multiplyFloats(c *call.Call, a, b [][]emit.Value, addends []emit.Value) []emit.Value {
	if p.Shape.transposed() {
		return c.MatrixProduct(b, a, addends)
	}
	return c.MatrixProduct(a, b, addends)
}

// multiplyIntegers multiplies as floats, which is exact: no shape's products add up to 2^24.
func (p Product) multiplyIntegers(c *call.Call, a, b, addends []emit.Value) []emit.Value {
	left, right := p.factors(c, a, b)
	products := p.multiplyFloats(c, left, right, zeros(c, len(addends)))
	return scalars.Map2(products, addends, func(product, addend emit.Value) emit.Value {
		n := c.ToInt(product, emit.I32, true)
		if p.Combine == numeric.Xor { // n is the bits that agree, less those that differ
			n = c.ShiftRight(c.Sub(c.Int(emit.I32, int64(p.Shape.K)), n), 1, false)
		}
		if p.Saturates {
			return numeric.SaturatingAdd(c, n, addend, true)
		}
		return c.Add(n, addend)
	})
}

func asSign(c *call.Call, bit emit.Value) emit.Value {
	return c.Select(bit, c.Float(emit.F32, -1), c.Float(emit.F32, 1))
}

// multiplyDirected multiplies one slice of doubles by another, in a mode that the engine lacks.
func multiplyDirected(c *call.Call, mode numeric.Rounding, a, b emit.Value, addends []emit.Value) []emit.Value {
	element := func(slice emit.Value, k int, line func(lane int) int) emit.Value {
		words := c.Permute(c.Reinterpret([]emit.Value{slice}, emit.I32, 2), 2, func(word, lane int) (int, int) {
			return word, line(lane)*lanes.SliceDepth + k
		})
		return c.Extract(words, 0, emit.F64)
	}
	row := func(lane int) int { return lane / lanes.SliceDepth }
	sums := slices.Clone(addends)
	for parity := range sums {
		column := func(lane int) int { return 2*(lane%lanes.SliceDepth) + parity }
		for k := range lanes.SliceDepth {
			sums[parity] = numeric.Rounded(c, "fma", mode, element(a, k, row), element(b, k, column), sums[parity])
		}
	}
	return sums
}

// awaitWarp waits for all 32 lanes, of which none may have exited. It orders no memory.
func awaitWarp(c *call.Call, uniform ...emit.Uniform) {
	c.If(collective.MayLackLanes(c, lanes.WarpSize), func() {
		short := c.Not(c.Equal(collective.SubGroupSize(c), c.Int(emit.I32, lanes.WarpSize)))
		c.TrapIf(short, c.Here.Builtin+" needs a warp of 32 threads, which the block's size does not give")
	}, nil)
	c.Converge(emit.Barrier{Scope: memory.ScopeSubGroup, Uniform: uniform})
}
