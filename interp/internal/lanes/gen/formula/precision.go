package formula

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/lanes/exact"
)

// precision is the width of the result that a formula aims at.
type precision int

const (
	single precision = 32
	double precision = 64
)

func (p precision) pick(ifSingle, ifDouble float64) float64 {
	if p == single {
		return ifSingle
	}
	return ifDouble
}

// pair is the unevaluated sum of a value and a much smaller one, which single precision does
// without. An infinite high part makes the low part meaningless.
type pair struct{ high, low value }

func lone[T operand](x T) pair { return pair{number(x), absent} }

func (x pair) rounded() value { return add(x.high, x.low) }

func (x pair) negated() pair { return pair{neg(x.high), neg(x.low)} }

// scaled multiplies by a power of two.
func (x pair) scaled(by value) pair { return pair{mul(x.high, by), mul(x.low, by)} }

func choosePair(condition value, x, y pair) pair {
	return pair{choose(condition, x.high, y.high), choose(condition, x.low, y.low)}
}

func (p precision) pair(high, low value) pair {
	if p == single {
		return lone(high)
	}
	return pair{high, low}
}

func (p precision) constant(x exact.Real) pair {
	return p.pair(number(x.Float64()), number(x.Plus(-x.Float64()).Float64()))
}

// extend returns large + small as a pair. Large is zero or has the greater exponent.
func (p precision) extend(large, small value) pair {
	sum := add(large, small)
	return p.pair(sum, add(sub(large, sum), small))
}

// extendBy is extend for large + a*b + rest.
func (p precision) extendBy(large, a, b, rest value) pair {
	if p == single {
		return lone(fma(a, b, large))
	}
	return p.extend(large, fma(a, b, rest))
}

// tidy makes the low part as small as it can be.
func (p precision) tidy(x pair) pair {
	if x.low == absent {
		return x
	}
	return p.extend(x.high, x.low)
}

func (p precision) plus(x, y pair) pair {
	sum := add(x.high, y.high)
	fromY := sub(sum, x.high)
	return p.pair(sum, add(add(sub(x.high, sub(sum, fromY)), sub(y.high, fromY)), add(x.low, y.low)))
}

func (p precision) times(x, y pair) pair {
	product := mul(x.high, y.high)
	return p.pair(product, fma(x.high, y.low, fma(x.low, y.high, fma(x.high, y.high, neg(product)))))
}

func (p precision) over(x, y pair) pair {
	quotient := div(x.high, y.high)
	rest := fma(neg(quotient), y.low, add(fma(neg(quotient), y.high, x.high), x.low))
	return p.pair(quotient, div(rest, y.high))
}

// fit returns the shortest polynomial in x that follows f from low to high closely enough, given
// that an error in it causes weight times that relative error in the result.
func (p precision) fit(x value, low, high, weight float64, f func(exact.Real) exact.Real) value {
	series := chebyshevSeries(low, high, f)
	tolerance := p.pick(0x1p-29, 0x1p-57) / weight
	dropped := 0.0
	for {
		last := len(series) - 1
		dropped += math.Abs(series[last].Float64())
		if dropped > tolerance {
			break
		}
		series = series[:last]
	}
	if len(series) > chebyshevNodes-4 {
		panic("a fit does not converge")
	}
	return polynomial(x, powerSeries(series, low, high))
}

const chebyshevNodes = 48

func chebyshevSeries(low, high float64, f func(exact.Real) exact.Real) []exact.Real {
	series := zeros(chebyshevNodes)
	for node := range chebyshevNodes {
		t := exact.Pi().Times(float64(2*node + 1)).Div(exact.Of(2 * chebyshevNodes)).Cos()
		y := f(t.Plus(1).Mul(exact.Of(high).Plus(-low)).Scale(-1).Plus(low)).Div(exact.Of(chebyshevNodes / 2))
		this, next := exact.Of(1), t
		for k := range series {
			series[k] = series[k].Add(y.Mul(this))
			this, next = next, next.Mul(t).Scale(1).Sub(this)
		}
	}
	series[0] = series[0].Scale(-1)
	return series
}

func zeros(n int) []exact.Real {
	all := make([]exact.Real, n)
	for i := range all {
		all[i] = exact.Of(0)
	}
	return all
}

// powerSeries turns a Chebyshev series on an interval into the coefficients of powers of x.
func powerSeries(series []exact.Real, low, high float64) (coefficients []float64) {
	slope := exact.Of(2).Div(exact.Of(high).Plus(-low))
	offset := slope.Times(-low).Plus(-1)
	n := len(series) + 1
	sum := zeros(n)
	this, next := zeros(n), zeros(n) // two of Chebyshev's polynomials, in powers of x
	this[0] = exact.Of(1)
	next[0], next[1] = offset, slope
	for _, c := range series {
		after := zeros(n)
		for i := range n {
			sum[i] = sum[i].Add(c.Mul(this[i]))
			after[i] = next[i].Mul(offset).Scale(1).Sub(this[i])
			if i > 0 {
				after[i] = after[i].Add(next[i-1].Mul(slope).Scale(1))
			}
		}
		this, next = next, after
	}
	for _, c := range sum[:n-1] {
		coefficients = append(coefficients, c.Float64())
	}
	return coefficients
}

// polynomial evaluates a long polynomial's even and odd terms side by side, which halves the wait.
func polynomial(x value, c []float64) value {
	if len(c) < 7 {
		return horner(x, c, 1)
	}
	square := mul(x, x)
	return fma(fma(horner(square, c[2:], 2), x, horner(square, c[1:], 2)), x, c[0])
}

func horner(x value, c []float64, stride int) value {
	if len(c) <= stride {
		return number(c[0])
	}
	return fma(horner(x, c[stride:], stride), x, c[0])
}
