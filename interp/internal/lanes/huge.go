package lanes

import (
	"math"
	"math/bits"
)

// The rare cases of the mathematical functions, for which float64 arithmetic has too few bits.

// unpack returns a positive, finite x as mantissa times 2^exponent.
func unpack(x float64) (mantissa uint64, exponent int) {
	fraction, exponent := math.Frexp(x)
	return uint64(fraction * (1 << 53)), exponent - 53
}

// reduceHuge divides x by π/2, after Payne and Hanek: the bits of 2/π that would give whole periods
// are skipped. The rest is a pair of floats that lies within π/4 of zero.
func reduceHuge(x float64) (quadrants uint64, high, low float64) {
	mantissa, exponent := unpack(x)
	start := uint(exponent + 128 - 2)
	word := func(i uint) uint64 {
		return twoOverPi[start/64+i]<<(start%64) | twoOverPi[start/64+i+1]>>(64-start%64)
	}
	// The product has two bits before the point.
	top, middle := bits.Mul64(mantissa, word(1))
	middle, carry := bits.Add64(middle, umulHi64(mantissa, word(2)), 0)
	top += mantissa*word(0) + carry
	quadrants = (top + 1<<61) >> 62
	top, middle = top<<2|middle>>62, middle<<2
	sign := 1.0
	if int64(top) < 0 {
		sign = -1
		top, middle = ^top, ^middle
	}
	zeros := bits.LeadingZeros64(top)
	top, middle = top<<zeros|middle>>(64-zeros), middle<<zeros
	scale := math.Ldexp(sign, -53-zeros)
	first := float64(float64(top>>11) * scale)
	second := float64(float64(top<<53|middle>>11) * (scale * 0x1p-64))

	const halfPiLow = math.Pi/2 - 0x1.921fb54442d18p0
	high = float64(first * (math.Pi / 2))
	low = math.FMA(second, math.Pi/2, math.FMA(first, halfPiLow, math.FMA(first, math.Pi/2, -high)))
	return quadrants, high, low
}

// hugeQuadrants returns the number of quadrants in the low bits of a float.
func hugeQuadrants(x float64) float64 {
	quadrants, _, _ := reduceHuge(x)
	return float64(quadrants) + 0x1.8p52
}

func hugeRest(x float64) float64 {
	_, high, _ := reduceHuge(x)
	return high
}

func hugeRestLow(x float64) float64 {
	_, _, low := reduceHuge(x)
	return low
}

// hugeRemainder returns a modulo b, for finite a > b > 0.
func hugeRemainder(a, b float64) float64 {
	rest, from := unpack(a)
	divisor, to := unpack(b)
	rest %= divisor
	for ; from > to; from -= 64 {
		shift := min(from-to, 64)
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, divisor)
	}
	return math.Ldexp(float64(rest), to)
}
