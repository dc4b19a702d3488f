package formula

import "github.com/oclsim/oclsim/interp/internal/lanes/exact"

// erfTail returns erfc(a), for an a that is not negative, as exp(-a²) times a smooth function.
func (p precision) erfTail(a value) value {
	centre, limit := p.pick(3, 4), p.pick(10.25, 28)
	a = atMost(a, limit)
	inverse := div(1, add(a, centre))
	curve := p.fit(mul(sub(a, centre), inverse), -1, (limit-centre)/(limit+centre), 1, func(t exact.Real) exact.Real {
		a := t.Plus(1).Div(exact.Of(1).Sub(t)).Times(centre)
		return a.Erfc().Mul(a.Mul(a).Exp()).Mul(a.Plus(centre))
	})
	e := p.powerOfE(p.times(lone(neg(a)), lone(a)))
	smooth := mul(curve, inverse)
	return p.scale(fma(smooth, e.fraction.high, smooth), e.n)
}

// erfNearZero returns erf(x) for |x| < 1.
func (p precision) erfNearZero(x value) value {
	return fma(x, p.fit(mul(x, x), 0, 1, 1, func(z exact.Real) exact.Real { return z.Sqrt().Erf().Div(z.Sqrt()).Plus(-1) }), x)
}

func (p precision) erf(x value) value {
	return choose(less(abs(x), 1), p.erfNearZero(x), flip(sub(1, p.erfTail(abs(x))), x))
}

func (p precision) erfc(x value) value {
	tail := p.erfTail(abs(x))
	result := choose(negative(x), sub(2, tail), tail)
	if p == double {
		return choose(less(abs(x), 0.75), sub(1, p.erfNearZero(x)), result)
	}
	return result
}

// gammaParts returns Γ(x) as exp(exponent) / divisor, by Stirling's series at |x| or |x| + 4, and
// reflection for a negative x. The magnitude of x is given as a, and is not tiny.
func (p precision) gammaParts(x, a value) (exponent, divisor pair) {
	small := less(a, 4)
	w := p.plus(lone(a), lone(choose(small, 4, 0)))
	inverse := div(1, w.high)
	correction := p.fit(mul(inverse, inverse), 0, 1.0/16, 4, func(z exact.Real) exact.Real {
		w := z.Sqrt().Inverse()
		return w.LogGamma().Sub(w.Stirling()).Mul(w)
	})
	constant := p.constant(exact.Pi().Scale(1).Log().Plus(-1).Scale(-1))
	exponent = p.times(p.plus(p.tidy(p.logOf(w, true)), lone(-1)), p.plus(w, lone(-0.5)))
	exponent = p.plus(exponent, p.extendBy(constant.high, inverse, correction, constant.low))

	// a (a+1) (a+2) (a+3) is q (q+2).
	q := p.times(lone(a), p.plus(lone(a), lone(3)))
	product := choosePair(small, p.times(q, p.plus(q, lone(2))), lone(1))
	reflected := p.over(p.times(lone(a), lone(p.sinpi(x))), p.times(product, p.constant(exact.Pi())))
	return p.tidy(exponent.scaled(flip(number(1), x))), choosePair(negative(x), reflected, product)
}

// Below tiny, Γ(x) is 1/x.
const tiny = 0x1p-60

func isPole(x value) value { return both(less(x, 0), isWhole(x)) }

func (p precision) tgamma(x value) value {
	exponent, divisor := p.gammaParts(x, atMost(abs(x), p.pick(60, 200)))
	e := p.powerOfE(exponent)
	result := p.scale(p.over(p.mantissa(e), divisor).rounded(), e.n)
	return choose(less(abs(x), tiny), div(1, x), choose(isPole(x), nan, result))
}

func (p precision) lgamma(x value) value {
	a := abs(x)
	exponent, divisor := p.gammaParts(x, a)
	// At both ends the result comes from the logarithm of a alone.
	small, huge := less(a, tiny), less(0x1p1000, a)
	log := p.logOf(choosePair(either(small, huge), lone(a), divisor.scaled(flip(number(1), divisor.high))), true)
	result := p.plus(exponent, log.negated()).rounded()
	result = choose(small, neg(log.rounded()), choose(huge, fma(log.rounded(), a, neg(a)), result))

	// Around the roots at 1 and 2 those terms cancel.
	t := sub(x, 1.5)
	curve := p.fit(t, -0.75, 0.75, 2, func(t exact.Real) exact.Real { return t.Plus(1.5).LogGamma().Div(t.Mul(t).Plus(-0.25)) })
	result = choose(less(abs(t), 0.75), fma(mul(sub(x, 1), sub(x, 2)), curve, 0), result)
	return choose(either(isPole(x), either(equal(a, 0), equal(a, infinity))), infinity, result)
}
