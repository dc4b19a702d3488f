package main

import (
	"math/bits"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// vectorForm computes one vector of results. Where an operation mixes widths a vector has four
// lanes, and the 32-bit values fill 128 bits.
type vectorForm func(a, b, c Op) Op

// recipe says how an operation is done with AVX2, FMA and F16C.
type recipe struct {
	compute  vectorForm
	inverted bool // compute gives the opposite of the comparison
	neverNaN bool
	// unfit, if set, is non-zero in the lanes that compute would get wrong.
	unfit vectorForm
	// byUniform, if set, prepares a faster form for a second operand whose Step is 0, or else
	// jumps to general.
	byUniform func(b Mem, general LabelRef) vectorForm
}

// The predicates of VCMPPS.
const (
	equal       U8 = 0
	less        U8 = 1
	lessOrEqual U8 = 2
	unordered   U8 = 3
	notEqual    U8 = 4
	atLeast     U8 = 13
)

// The modes of VROUNDPS.
const (
	toEven U8 = 8
	down   U8 = 9
	up     U8 = 10
	toZero U8 = 11
)

// recipeFor returns the recipe of a row of the table. An operation with none keeps its portable loop.
func recipeFor(o op) (recipe, bool) {
	for _, width := range []struct {
		name string
		bits int
	}{{"32", 32}, {"64", 64}} {
		for _, recipes := range []map[string]recipe{integerRecipes(width.bits), floatRecipes(width.bits)} {
			if r, ok := recipes[strings.TrimSuffix(o.name, width.name)]; ok && strings.HasSuffix(o.name, width.name) {
				return r, true
			}
		}
	}
	r, ok := conversionRecipes()[o.name]
	return r, ok
}

func unary(f func(a Op) Op) recipe { return recipe{compute: func(a, _, _ Op) Op { return f(a) }} }

func binary(f func(a, b Op) Op) recipe {
	return recipe{compute: func(a, b, _ Op) Op { return f(a, b) }}
}

func plain[I instruction](f I, immediate ...Op) func(a, b Op) Op {
	return func(a, b Op) Op { return do(f, append([]Op{a, b}, immediate...)...) }
}

func not(r recipe) recipe {
	r.inverted = true
	return r
}

func swapped(f func(a, b Op) Op) func(a, b Op) Op { return func(a, b Op) Op { return f(b, a) } }

// integers is the arithmetic of one width, with what AVX2 lacks filled in.
type integers int

func (w integers) add(a, b Op) Op     { return do(pick(int(w), VPADDD, VPADDQ), a, b) }
func (w integers) sub(a, b Op) Op     { return do(pick(int(w), VPSUBD, VPSUBQ), a, b) }
func (w integers) equal(a, b Op) Op   { return do(pick(int(w), VPCMPEQD, VPCMPEQQ), a, b) }
func (w integers) greater(a, b Op) Op { return do(pick(int(w), VPCMPGTD, VPCMPGTQ), a, b) }
func (w integers) left(a, n Op) Op    { return do(pick(int(w), VPSLLVD, VPSLLVQ), a, n) }
func (w integers) right(a, n Op) Op   { return do(pick(int(w), VPSRLVD, VPSRLVQ), a, n) }
func (w integers) every(x uint64) Op  { return every(int(w), x) }
func (w integers) count(n Op) Op      { return do(VPAND, n, w.every(uint64(w-1))) }
func (w integers) negative(a Op) Op   { return w.greater(zero(), a) }

func (w integers) above(a, b Op) Op {
	sign := w.every(1 << (w - 1))
	return w.greater(do(VPXOR, a, sign), do(VPXOR, b, sign))
}

func (w integers) extreme(narrow func(...Op), greater func(a, b Op) Op) func(a, b Op) Op {
	if w == 32 {
		return plain(narrow)
	}
	return func(a, b Op) Op {
		a, b = load(a), load(b)
		return choose(64, greater(a, b), a, b)
	}
}

func (w integers) min(a, b Op) Op { return w.extreme(VPMINSD, swapped(w.greater))(a, b) }
func (w integers) max(a, b Op) Op { return w.extreme(VPMAXSD, w.greater)(a, b) }

func upper(a Op) Op { return do(VPSRLQ, a, U8(32)) }

func lower(a Op) Op { return do(VPAND, a, every(64, 1<<32-1)) }

func (w integers) mul(a, b Op) Op {
	if w == 32 {
		return do(VPMULLD, a, b)
	}
	a, b = load(a), load(b)
	cross := w.add(do(VPMULUDQ, upper(a), b), do(VPMULUDQ, upper(b), a))
	return w.add(do(VPMULUDQ, a, b), do(VPSLLQ, cross, U8(32)))
}

func mulHigh32(multiply func(...Op), a, b Op) Op {
	a, b = load(a), load(b)
	return do(VPBLENDD, upper(do(multiply, a, b)), do(multiply, upper(a), upper(b)), U8(0xaa))
}

func (w integers) unsignedMulHigh(a, b Op) Op {
	if w == 32 {
		return mulHigh32(VPMULUDQ, a, b)
	}
	a, b = load(a), load(b)
	aHigh, bHigh := upper(a), upper(b)
	first := w.add(do(VPMULUDQ, aHigh, b), upper(do(VPMULUDQ, a, b)))
	second := w.add(do(VPMULUDQ, a, bHigh), lower(first))
	return w.add(w.add(do(VPMULUDQ, aHigh, bHigh), upper(first)), upper(second))
}

func (w integers) signedMulHigh(a, b Op) Op {
	if w == 32 {
		return mulHigh32(VPMULDQ, a, b)
	}
	return w.sub(w.unsignedMulHigh(a, b), w.add(do(VPAND, w.negative(a), b), do(VPAND, w.negative(b), a)))
}

// byNibble looks up both halves of each byte, and returns the two results.
func byNibble(a Op, ofLow, ofHigh func(nibble uint8) int) (low, high Op) {
	lookUp := func(f func(uint8) int, x Op) Op {
		return do(VPSHUFB, table(8, func(i int) int { return f(uint8(i % 16)) }), do(VPAND, x, every(8, 15)))
	}
	a = load(a)
	return lookUp(ofLow, a), lookUp(ofHigh, do(VPSRLW, a, U8(4)))
}

func (w integers) popcount(a Op) Op {
	low, high := byNibble(a, bits.OnesCount8, bits.OnesCount8)
	bytes := do(VPADDB, low, high)
	if w == 64 {
		return do(VPSADBW, bytes, zero())
	}
	return do(VPMADDWD, do(VPMADDUBSW, bytes, every(8, 1)), every(16, 1))
}

// leadingZeros reads a float's exponent. Clearing a bit below the top one stops it rounding up.
func (w integers) leadingZeros(a Op) Op {
	a = load(a)
	exponent := do(VPSRLD, do(VCVTDQ2PS, do(VPANDN, do(VPSRLD, a, U8(8)), a)), U8(23))
	zeros := do(VPMINSD, do(VPSUBUSW, every(32, 127+31), exponent), every(32, 32))
	if w == 32 {
		return zeros
	}
	high := upper(zeros)
	return w.add(high, lower(do(VPAND, zeros, w.equal(high, w.every(32)))))
}

func (w integers) reverse(a Op) Op {
	low, high := byNibble(a, func(n uint8) int { return int(bits.Reverse8(n)) }, func(n uint8) int { return int(bits.Reverse8(n << 4)) })
	return do(VPSHUFB, do(VPOR, low, high), table(8, func(i int) int { return i%16 ^ (int(w)/8 - 1) }))
}

func integerRecipes(width int) map[string]recipe {
	w := integers(width)
	return map[string]recipe{
		"Add":    binary(w.add),
		"Sub":    binary(w.sub),
		"Mul":    binary(w.mul),
		"MulAdd": {compute: func(a, b, c Op) Op { return w.add(w.mul(a, b), c) }},
		"UMulHi": binary(w.unsignedMulHigh),
		"SMulHi": binary(w.signedMulHigh),
		"UDiv":   division{integers: w}.recipe(),
		"SDiv":   division{integers: w, signed: true}.recipe(),
		"URem":   division{integers: w, remainder: true}.recipe(),
		"SRem":   division{integers: w, signed: true, remainder: true}.recipe(),
		"And":    binary(plain(VPAND)),
		"Or":     binary(plain(VPOR)),
		"Xor":    binary(plain(VPXOR)),
		"Shl":    binary(func(a, b Op) Op { return w.left(a, w.count(b)) }),
		"LShr":   binary(func(a, b Op) Op { return w.right(a, w.count(b)) }),
		"AShr": binary(func(a, b Op) Op {
			if w == 32 {
				return do(VPSRAVD, a, w.count(b))
			}
			sign := w.negative(a)
			return do(VPXOR, w.right(do(VPXOR, sign, a), w.count(b)), sign)
		}),
		"RotL": binary(func(a, b Op) Op {
			a, b = load(a), w.count(b)
			return do(VPOR, w.left(a, b), w.right(a, w.sub(w.every(uint64(w)), b)))
		}),
		"UMin":       binary(w.extreme(VPMINUD, swapped(w.above))),
		"UMax":       binary(w.extreme(VPMAXUD, w.above)),
		"SMin":       binary(w.min),
		"SMax":       binary(w.max),
		"Popcount":   unary(w.popcount),
		"Clz":        unary(w.leadingZeros),
		"Ctz":        unary(func(a Op) Op { return w.popcount(do(VPANDN, a, w.sub(a, w.every(1)))) }),
		"BitReverse": unary(w.reverse),
		"Eq":         binary(w.equal),
		"Ne":         not(binary(w.equal)),
		"ULt":        binary(swapped(w.above)),
		"ULe":        not(binary(w.above)),
		"SLt":        binary(swapped(w.greater)),
		"SLe":        not(binary(w.greater)),
		"Select":     {compute: func(a, b, c Op) Op { return choose(width, a, b, c) }},
	}
}

func isNaN(width int, x Op) Op { return do(pick(width, VCMPPS, VCMPPD), x, x, unordered) }

func floatRecipes(w int) map[string]recipe {
	add, mul := plain(pick(w, VADDPS, VADDPD)), plain(pick(w, VMULPS, VMULPD))
	round := func(mode U8) recipe { return unary(func(a Op) Op { return do(pick(w, VROUNDPS, VROUNDPD), a, mode) }) }
	compare := func(predicate U8) recipe { return binary(plain(pick(w, VCMPPS, VCMPPD), predicate)) }
	// The instructions return their second operand for a NaN or a tie, so both orders together
	// settle the sign of zero.
	extreme := func(f, merge func(a, b Op) Op) recipe {
		return binary(func(a, b Op) Op {
			a, b = load(a), load(b)
			a = choose(w, isNaN(w, a), b, a)
			return merge(f(b, a), choose(w, isNaN(w, b), a, f(a, b)))
		})
	}
	return map[string]recipe{
		"FAdd":       binary(add),
		"FSub":       binary(plain(pick(w, VSUBPS, VSUBPD))),
		"FMul":       binary(mul),
		"FDiv":       binary(plain(pick(w, VDIVPS, VDIVPD))),
		"FMulAdd":    {compute: func(a, b, c Op) Op { return add(mul(a, b), c) }},
		"FMA":        {compute: func(a, b, c Op) Op { return into(load(c), pick(w, VFMADD231PS, VFMADD231PD), a, b) }},
		"FSqrt":      unary(func(a Op) Op { return do(pick(w, VSQRTPS, VSQRTPD), a) }),
		"FMin":       extreme(plain(pick(w, VMINPS, VMINPD)), plain(VPOR)),
		"FMax":       extreme(plain(pick(w, VMAXPS, VMAXPD)), plain(VPAND)),
		"FFloor":     round(down),
		"FCeil":      round(up),
		"FTrunc":     round(toZero),
		"FRoundEven": round(toEven),
		"FEq":        compare(equal),
		"FLt":        compare(less),
		"FLe":        compare(lessOrEqual),
	}
}
