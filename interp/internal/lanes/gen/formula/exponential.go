package formula

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/lanes/exact"
)

// Adding biased rounds a value to a whole number n, and leaves in the low bits the exponent field
// of 2^n.
const biased = 0x1.8p52 + 1023

func ln(x float64) exact.Real { return exact.Of(x).Log() }

// power is 2^n (1 + fraction), with n biased.
type power struct {
	n        value
	fraction pair
}

func (p precision) powerOfE(x pair) power {
	limit := p.pick(700, 1400)
	high, low := atLeast(atMost(x.high, limit), -limit), x.low
	if low != absent {
		low = choose(less(abs(x.high), limit), low, 0)
	}
	n := fma(high, math.Log2E, biased)
	whole := sub(n, biased)
	ln2 := p.constant(ln(2)).negated()
	r := p.tidy(pair{fma(whole, ln2.high, high), fma(whole, ln2.low, low)})
	curve := p.fit(r.high, -0.3466, 0.3466, 0.35, func(r exact.Real) exact.Real { return r.Exp().Plus(-1).Sub(r).Div(r.Mul(r)) })
	return power{n, p.extendBy(r.high, mul(r.high, r.high), curve, fma(r.low, r.high, r.low))}
}

func (p precision) mantissa(e power) pair {
	m := p.extend(number(1), e.fraction.high)
	return p.pair(m.high, add(m.low, e.fraction.low))
}

// scale returns x 2^n, for a biased n. Two factors reach the subnormal float64s.
func (p precision) scale(x, n value) value {
	if p == single {
		return mul(x, shiftLeft(n, 52))
	}
	half := fma(sub(n, biased), 0.5, biased)
	return mul(mul(x, shiftLeft(half, 52)), shiftLeft(sub(n, sub(half, biased)), 52))
}

func (p precision) expOf(x pair) value {
	e := p.powerOfE(x)
	return p.scale(p.mantissa(e).rounded(), e.n)
}

func (p precision) exp(x value) value   { return p.expOf(lone(x)) }
func (p precision) exp2(x value) value  { return p.expOf(p.times(lone(x), p.constant(ln(2)))) }
func (p precision) exp10(x value) value { return p.expOf(p.times(lone(x), p.constant(ln(10)))) }

// minusOne returns e - 1, for an e well inside the range of float64.
func (p precision) minusOne(e power) pair {
	scale := shiftLeft(e.n, 52)
	return p.plus(p.plus(lone(scale), lone(-1)), e.fraction.scaled(scale))
}

func (p precision) expm1(x value) value {
	bounded := atLeast(x, -100)
	result := p.minusOne(p.powerOfE(lone(bounded))).rounded()
	if p == double {
		result = choose(less(x, 100), result, p.exp(bounded))
	}
	return choose(equal(x, 0), x, result)
}

func (p precision) halfOf(e power) value { return p.scale(p.mantissa(e).rounded(), sub(e.n, 1)) }

func (p precision) cosh(x value) value {
	half := p.halfOf(p.powerOfE(lone(abs(x))))
	return add(half, div(0.25, half))
}

func (p precision) sinh(x value) value {
	e := p.powerOfE(lone(abs(x)))
	m := p.minusOne(e).rounded()
	return flip(choose(less(abs(x), 100), mul(add(m, div(m, add(m, 1))), 0.5), p.halfOf(e)), x)
}

func (p precision) tanh(x value) value {
	m := p.tidy(p.minusOne(p.powerOfE(lone(mul(atMost(abs(x), 20), 2)))))
	return flip(p.over(m, p.plus(m, lone(2))).rounded(), x)
}

// logOf returns the logarithm of a positive, finite x. An amplified one is about to be multiplied
// and raised to a power, so it gets ten more bits.
func (p precision) logOf(x pair, amplified bool) pair {
	const one, exponentField = 0x3ff << 52, 0xfff << 52
	normal := x.high
	bias := number(0x1p52 + 1023)
	if p == double {
		tiny := less(normal, 0x1p-1022)
		normal = mul(normal, choose(tiny, 0x1p54, 1))
		bias = choose(tiny, 0x1p52+1023+54, bias)
	}
	// x is 2^n m, with m between √½ and √2, and log m is 2 atanh(s/2).
	shifted := step(AddBits, normal, bitsOf(one-math.Float64bits(math.Sqrt2/2)))
	n := sub(step(Xor, shiftRight(shifted, 52), number(0x1p52)), bias)
	m := step(AddBits, step(SubBits, normal, and(shifted, exponentField)), bitsOf(one))
	s := p.over(lone(fma(m, 2, -2)), p.extend(number(1), m))
	square := p.times(s, s)
	curve := func(z exact.Real) exact.Real {
		s := z.Sqrt()
		return s.Plus(2).Div(exact.Of(2).Sub(s)).Log().Sub(s).Div(s.Mul(z))
	}
	const top = 0.1178 // of the square
	var ofM pair
	if amplified {
		twelfth := exact.Of(12).Inverse()
		rest := p.fit(square.high, 0, top, top*top*p.pick(128, 1024), func(z exact.Real) exact.Real { return curve(z).Sub(twelfth).Div(z) })
		first := p.constant(twelfth)
		ofM = p.plus(s, p.times(p.times(square, s), p.extendBy(first.high, square.high, rest, first.low)))
	} else {
		ofM = p.extendBy(s.high, mul(square.high, s.high), p.fit(square.high, 0, top, top, curve), s.low)
	}
	result := p.plus(p.times(lone(n), p.constant(ln(2))), ofM)
	if x.low != absent {
		result.low = add(result.low, div(x.low, x.high))
	}
	return result
}

// orLogLimit returns result if x is positive and finite, and otherwise the logarithm of x.
func orLogLimit(result, x value) value {
	return choose(both(less(0, x), less(x, infinity)), result, choose(equal(x, 0), -infinity, choose(less(x, 0), nan, x)))
}

func (p precision) log(x value) value { return orLogLimit(p.logOf(lone(x), false).rounded(), x) }

func (p precision) logTo(base float64, x value) value {
	return orLogLimit(p.times(p.logOf(lone(x), false), p.constant(ln(base).Inverse())).rounded(), x)
}

func (p precision) log2(x value) value  { return p.logTo(2, x) }
func (p precision) log10(x value) value { return p.logTo(10, x) }

func (p precision) log1p(x value) value {
	sum := double.plus(lone(1), lone(x))
	return choose(equal(x, 0), x, orLogLimit(p.logOf(sum, false).rounded(), sum.high))
}

// inverseHyperbolic returns log(1 + excess), or log(2a) where a is so large that this is the same.
func (p precision) inverseHyperbolic(a, excess value) value {
	large := less(0x1p60, a)
	return add(p.log1p(choose(large, a, excess)), choose(large, math.Ln2, 0))
}

func (p precision) asinh(x value) value {
	a := abs(x)
	return flip(p.inverseHyperbolic(a, fma(a, div(a, add(sqrt(fma(a, a, 1)), 1)), a)), x)
}

func (p precision) acosh(x value) value {
	t := sub(x, 1)
	return choose(less(x, 1), nan, p.inverseHyperbolic(x, add(t, sqrt(fma(t, t, add(t, t))))))
}

func (p precision) atanh(x value) value {
	a := abs(x)
	ratio := div(a, sub(1, a))
	ratio = choose(less(a, 0.5), fma(ratio, a, a), ratio)
	excess := choose(less(1, a), nan, mul(ratio, 2))
	return flip(mul(p.log1p(excess), 0.5), x)
}

// exponentOf returns the logarithm of x, ready to be multiplied.
func (p precision) exponentOf(x value, amplified bool) pair {
	log := p.tidy(p.logOf(lone(x), amplified))
	return pair{orLogLimit(log.high, x), log.low}
}

func (p precision) powr(x, y value) value { return p.expOf(p.times(p.exponentOf(x, true), lone(y))) }

func isWhole(x value) value { return equal(round(x), x) }

// isOdd is for a whole x.
func isOdd(x value) value { return notEqual(round(mul(x, 0.5)), mul(x, 0.5)) }

func (p precision) pow(x, y value) value {
	a := abs(x)
	unitToInfinity := both(equal(a, 1), equal(abs(y), infinity))
	isOne := either(equal(y, 0), either(equal(x, 1), unitToInfinity))
	size := choose(isOne, 1, p.powr(a, y))
	imaginary := both(less(x, 0), less(a, infinity))
	return choose(isWhole(y), flip(size, choose(isOdd(y), x, 0)), choose(imaginary, nan, size))
}

func (p precision) rootn(x, n value) value {
	size := p.expOf(p.over(p.exponentOf(abs(x), false), lone(n)))
	return choose(isOdd(n), flip(size, x), choose(either(less(x, 0), equal(n, 0)), nan, size))
}

func (p precision) cbrt(x value) value {
	return flip(p.expOf(p.times(p.exponentOf(abs(x), false), p.constant(exact.Of(3).Inverse()))), x)
}
