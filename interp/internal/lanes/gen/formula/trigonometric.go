package formula

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/lanes/exact"
)

// wholeBits, added to a value, rounds it and leaves the whole number in the low bits.
const wholeBits = 0x1.8p52

// angle is a number of quadrants, plus wholeBits, and a rest of at most π/4 either way.
type angle struct {
	quadrants value
	rest      pair
}

// radians reduces a, which is not negative, with π/2 in three parts.
func (p precision) radians(a value) angle {
	quadrants := fma(a, 2/math.Pi, wholeBits)
	n := sub(quadrants, wholeBits)
	quadrant := exact.Pi().Times(-0.5)
	first := quadrant.Float64()
	others := double.constant(quadrant.Plus(-first))
	rest := lone(fma(n, others.high, fma(n, first, a)))
	if p == double {
		rest = p.tidy(p.plus(lone(fma(n, first, a)), p.times(lone(n), others)))
	}
	huge := both(less(0x1p40, a), less(a, infinity))
	return angle{
		rare(huge, quadrants, "hugeQuadrants", a),
		p.pair(rare(huge, rest.high, "hugeRest", a), rare(huge, rest.low, "hugeRestLow", a)),
	}
}

// timesPi reduces πa, exactly.
func (p precision) timesPi(a value) angle {
	a = fma(floor(mul(a, 0.5)), -2, a)
	quadrants := fma(a, 2, wholeBits)
	return angle{quadrants, p.times(lone(fma(sub(quadrants, wholeBits), -0.5, a)), p.constant(exact.Pi()))}
}

func (p precision) sine(x angle) value {
	const top = 0.6172 // of the square
	r := x.rest
	square := p.times(r, r)
	z := square.high
	odd := p.fit(z, 0, top, top, func(z exact.Real) exact.Real { return z.Sqrt().Sin().Div(z.Sqrt()).Plus(-1).Div(z) })
	even := p.fit(z, 0, top, top*top, func(z exact.Real) exact.Real { return z.Sqrt().Cos().Plus(-1).Div(z).Plus(0.5).Div(z) })
	start := fma(z, -0.5, 1)
	lost := p.pair(start, fma(square.low, -0.5, fma(z, -0.5, sub(1, start)))).low
	sin := p.extendBy(r.high, mul(z, r.high), odd, mul(r.low, start)).high
	cos := p.extendBy(start, mul(z, z), even, lost).high
	return flip(choose(negative(shiftLeft(x.quadrants, 63)), cos, sin), shiftLeft(x.quadrants, 62))
}

func (p precision) cosine(x angle) value { return p.sine(angle{add(x.quadrants, 1), x.rest}) }

func (p precision) sin(x value) value { return flip(p.sine(p.radians(abs(x))), x) }
func (p precision) cos(x value) value { return p.cosine(p.radians(abs(x))) }
func (p precision) tan(x value) value { return div(p.sin(x), p.cos(x)) }

// Adding zero makes a zero positive.
func (p precision) sinpi(x value) value { return flip(add(p.sine(p.timesPi(abs(x))), 0), x) }
func (p precision) cospi(x value) value { return add(p.cosine(p.timesPi(abs(x))), 0) }
func (p precision) tanpi(x value) value { return div(p.sinpi(x), p.cospi(x)) }

// arc returns the angle of the point (x, y), in radians or else in multiples of π.
func (p precision) arc(y, x value, inRadians bool) value {
	steep := less(abs(x), abs(y))
	diagonal := equal(abs(x), abs(y))
	short, long := choose(steep, abs(x), abs(y)), choose(steep, abs(y), abs(x))
	slope := p.over(lone(short), lone(long))
	t := slope.high
	z := mul(t, t)
	if slope.low != absent {
		slope.low = choose(both(less(0x1p-960, short), less(long, infinity)), mul(slope.low, fma(z, -0.5, 1)), 0)
	}
	curve := p.fit(z, 0, 1, 1, func(z exact.Real) exact.Real { return z.Sqrt().Atan().Div(z.Sqrt()).Plus(-1).Div(z) })
	rest := p.extendBy(t, mul(z, t), curve, slope.low)
	quadrant := exact.Pi().Scale(-1)
	if !inRadians {
		rest = p.times(rest, p.constant(exact.Pi().Inverse()))
		quadrant = exact.Of(0.5)
	}
	// The angle is some quadrants, and the rest forwards or backwards from there.
	quadrants := choose(steep, 1, choose(negative(x), 2, 0))
	quadrants = choose(both(diagonal, less(0, long)), choose(negative(x), 1.5, 0.5), quadrants)
	rest = choosePair(diagonal, lone(0), rest).scaled(flip(choose(steep, -1, 1), x))
	return flip(p.plus(p.times(lone(quadrants), p.constant(quadrant)), rest).rounded(), y)
}

func otherLeg(x value) value { return sqrt(fma(neg(x), x, 1)) }

func (p precision) asin(x value) value       { return p.arc(x, otherLeg(x), true) }
func (p precision) acos(x value) value       { return p.arc(otherLeg(x), x, true) }
func (p precision) atan(x value) value       { return p.arc(x, number(1), true) }
func (p precision) atan2(y, x value) value   { return p.arc(y, x, true) }
func (p precision) asinpi(x value) value     { return p.arc(x, otherLeg(x), false) }
func (p precision) acospi(x value) value     { return p.arc(otherLeg(x), x, false) }
func (p precision) atanpi(x value) value     { return p.arc(x, number(1), false) }
func (p precision) atan2pi(y, x value) value { return p.arc(y, x, false) }

func (p precision) hypot(x, y value) value {
	a, b := abs(x), abs(y)
	length := sqrt(fma(a, a, mul(b, b)))
	if p == double {
		size := add(a, b)
		scale := choose(less(0x1p400, size), 0x1p-600, choose(less(size, 0x1p-400), 0x1p600, 1))
		a, b := mul(a, scale), mul(b, scale)
		length = div(sqrt(fma(a, a, mul(b, b))), scale)
	}
	return choose(either(equal(a, infinity), equal(b, infinity)), infinity, length)
}

// fmod is exact: the quotient is at most one too great, and the fused remainder loses nothing.
func (precision) fmod(x, y value) value {
	a, b := abs(x), abs(y)
	rest := fma(neg(floor(div(a, b))), b, a)
	rest = choose(less(a, b), a, add(rest, choose(less(rest, 0), b, 0)))
	distant := both(less(mul(b, 0x1p50), a), both(less(0, b), less(a, infinity)))
	return flip(rare(distant, rest, "hugeRemainder", a, b), x)
}
