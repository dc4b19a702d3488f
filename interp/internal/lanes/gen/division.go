package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// division is one of the integer divisions. A float64 quotient of integers below 2^52 never rounds
// up to a whole number, so truncating it is exact.
type division struct {
	integers
	signed, remainder bool
}

func (d division) recipe() recipe {
	if d.integers == 64 {
		return recipe{compute: d.wide, unfit: func(a, b, _ Op) Op { return from52Bits(do(VPOR, a, b)) }}
	}
	return recipe{compute: d.narrow, byUniform: d.byUniform}
}

func (d division) wide(a, b, _ Op) Op {
	x, y := toDouble(a, unsignedMagic), toDouble(b, unsignedMagic)
	result := do(VDIVPD, x, y)
	if d.remainder {
		result = into(x, VFNMADD231PD, do(VROUNDPD, result, toZero), y)
	}
	return do(VPANDN, d.equal(zero(), b), fromDouble(result, unsignedMagic))
}

func (d division) narrow(a, b, _ Op) Op {
	four := func(offset int) Op {
		x, y := a.(Mem).Offset(offset), b.(Mem).Offset(offset)
		if d.signed {
			return half(VCVTTPD2DQY, do(VDIVPD, do(VCVTDQ2PD, x), do(VCVTDQ2PD, y)))
		}
		quotient := do(VDIVPD, toDouble(do(VPMOVZXDQ, x), unsignedMagic), toDouble(do(VPMOVZXDQ, y), unsignedMagic))
		return halves(fromDouble(quotient, unsignedMagic), 0)
	}
	result := do(VINSERTI128, four(0).(reg.VecVirtual).AsY(), four(16), U8(1))
	if d.remainder {
		result = d.sub(a, d.mul(result, b))
	}
	return do(VPANDN, d.equal(zero(), b), result)
}

// byUniform multiplies by the divisor's reciprocal, which leaves the quotient at most 1 short.
func (d division) byUniform(b Mem, general LabelRef) vectorForm {
	CMPL(b, U8(0))
	JEQ(general)
	divisor := do(VPBROADCASTD, b)
	size := divisor
	if d.signed {
		size = do(VPABSD, divisor)
	}
	scalar := into(GP32(), VMOVD, low128(size))
	MOVL(U32(math.MaxUint32), reg.EAX)
	XORL(reg.EDX, reg.EDX)
	DIVL(scalar)
	reciprocal := do(VPBROADCASTD, half(VMOVD, reg.EAX))
	return func(a, _, _ Op) Op {
		a = load(a)
		x := a
		if d.signed {
			x = do(VPABSD, a)
		}
		result := do(VPBLENDD, upper(do(VPMULUDQ, x, reciprocal)), do(VPMULUDQ, upper(x), reciprocal), U8(0xaa))
		rest := d.sub(x, d.mul(result, size))
		if d.remainder {
			result = do(VPMINUD, rest, d.sub(rest, size))
		} else {
			result = d.sub(result, d.equal(do(VPMINUD, rest, size), size))
		}
		if d.signed {
			result = do(VPSIGND, result, a)
		}
		if d.signed && !d.remainder {
			result = do(VPSIGND, result, divisor)
		}
		return result
	}
}
