package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// AVX2 converts only between floats and int32. The rest rests on this: between 2^52 and 2^53 the
// low bits of a float64 are an integer.
const (
	unsignedMagic = 0x1p52
	signedMagic   = 0x1.8p52
)

func toDouble(a Op, magic float64) Op {
	m := everyFloat(64, magic)
	return do(VSUBPD, do(VPADDQ, a, m), m)
}

func fromDouble(a Op, magic float64) Op {
	m := everyFloat(64, magic)
	return do(VPSUBQ, do(VADDPD, do(VROUNDPD, a, toZero), m), m)
}

// from52Bits is non-zero where an integer is too large for unsignedMagic.
func from52Bits(a Op) Op { return do(VPAND, a, every(64, math.MaxUint64>>52<<52)) }

// halves returns the low (0) or high (1) half of each 64-bit lane.
func halves(a Op, which int) Op {
	return low128(do(VPERMD, table(32, func(i int) int { return i%4*2 + which }), a))
}

// wideToDouble converts the halves apart, exactly, and rounds once when it adds them.
func wideToDouble(a Op, bias uint64) Op {
	a = load(a)
	high := do(VPXOR, upper(a), every(64, math.Float64bits(0x1p84)|bias>>32))
	low := do(VPBLENDD, a, everyFloat(64, unsignedMagic), U8(0xaa))
	return do(VADDPD, do(VSUBPD, high, everyFloat(64, 0x1p84+0x1p52+float64(bias))), low)
}

func floatToUint32(a Op) Op {
	a = do(VMAXPS, a, zero()) // also for NaN
	top := everyFloat(32, 1<<31)
	large := do(VCMPPS, a, top, atLeast)
	rest := do(VCVTTPS2DQ, do(VSUBPS, a, do(VPAND, large, top)))
	return do(VPOR, do(VPOR, rest, do(VPSLLD, large, U8(31))), do(VCMPPS, a, everyFloat(32, 1<<32), atLeast))
}

func zeroForNaN(width int, a Op) Op {
	a = load(a)
	return do(VPANDN, isNaN(width, a), a)
}

func conversionRecipes() map[string]recipe {
	fromInteger := func(f func(a Op) Op) recipe {
		r := unary(f)
		r.neverNaN = true
		return r
	}
	only := func(r recipe, unfit func(a Op) Op) recipe {
		r.unfit = unary(unfit).compute
		return r
	}
	wideToFloat := fromInteger(func(a Op) Op { return half(VCVTPD2PSY, toDouble(a, signedMagic)) })
	large := func(a Op) Op {
		return do(VCMPPD, do(VPAND, a, every(64, math.MaxInt64)), everyFloat(64, 1<<51), atLeast)
	}
	return map[string]recipe{
		"S32ToF32": fromInteger(func(a Op) Op { return do(VCVTDQ2PS, a) }),
		"S32ToF64": fromInteger(func(a Op) Op { return do(VCVTDQ2PD, a) }),
		"U32ToF32": fromInteger(func(a Op) Op {
			low := do(VCVTDQ2PS, do(VPAND, a, every(32, 0xffff)))
			return into(low, VFMADD231PS, do(VCVTDQ2PS, do(VPSRLD, a, U8(16))), everyFloat(32, 1<<16))
		}),
		"U32ToF64": fromInteger(func(a Op) Op { return toDouble(do(VPMOVZXDQ, a), unsignedMagic) }),
		"S64ToF32": only(wideToFloat, func(a Op) Op { return from52Bits(do(VPADDQ, a, every(64, 1<<51))) }),
		"U64ToF32": only(wideToFloat, func(a Op) Op { return do(VPSRLQ, a, U8(51)) }),
		"S64ToF64": fromInteger(func(a Op) Op { return wideToDouble(a, 1<<63) }),
		"U64ToF64": fromInteger(func(a Op) Op { return wideToDouble(a, 0) }),
		"F32ToS32": unary(func(a Op) Op { // overflow gives the least int32, which flips to the greatest
			a = zeroForNaN(32, a)
			return do(VPXOR, do(VCVTTPS2DQ, a), do(VCMPPS, a, everyFloat(32, 1<<31), atLeast))
		}),
		"F64ToS32": unary(func(a Op) Op {
			return half(VCVTTPD2DQY, do(VMINPD, zeroForNaN(64, a), everyFloat(64, math.MaxInt32)))
		}),
		"F32ToU32": unary(floatToUint32),
		"F64ToU32": unary(func(a Op) Op {
			return halves(fromDouble(do(VMINPD, do(VMAXPD, a, zero()), everyFloat(64, math.MaxUint32)), unsignedMagic), 0)
		}),
		"F64ToS64":  only(unary(func(a Op) Op { return fromDouble(zeroForNaN(64, a), signedMagic) }), large),
		"F64ToU64":  only(unary(func(a Op) Op { return fromDouble(do(VMAXPD, a, zero()), unsignedMagic) }), large),
		"F32ToF64":  unary(func(a Op) Op { return do(VCVTPS2PD, a) }),
		"F64ToF32":  unary(func(a Op) Op { return half(VCVTPD2PSY, a) }),
		"HalfToF32": unary(func(a Op) Op { return do(VCVTPH2PS, narrow(a, 2)) }),
		"F32ToHalf": unary(func(a Op) Op {
			a = load(a)
			return do(VPMOVZXWD, half(VCVTPS2PH, choose(32, isNaN(32, a), quietNaN(32), a), U8(0)))
		}),
		"ZExt": unary(func(a Op) Op { return do(VPMOVZXDQ, a) }),
		"SExt": unary(func(a Op) Op { return do(VPMOVSXDQ, a) }),
		"Low":  unary(func(a Op) Op { return halves(a, 0) }),
		"High": unary(func(a Op) Op { return halves(a, 1) }),
		"Pack": binary(func(a, b Op) Op { return do(VPOR, do(VPMOVZXDQ, a), do(VPSLLQ, do(VPMOVZXDQ, b), U8(32))) }),
	}
}

// narrow packs the low size bytes of eight 32-bit lanes end to end.
func narrow(a Op, size int) Op {
	packed := do(VPSHUFB, a, table(8, func(i int) int { return (i/size*4 + i%size) % 16 }))
	return low128(do(VPERMD, table(32, func(i int) int { return (i/size*4 + i%size) % 8 }), packed))
}
