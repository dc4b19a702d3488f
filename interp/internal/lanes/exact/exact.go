// Package exact computes mathematical functions slowly, from their series, to about 200 bits.
// The generator fits polynomials to them, and tests measure errors against them.
package exact

import (
	"math"
	"math/big"
	"sync"
)

const precision = 256

// Real is an immutable number.
type Real struct{ f *big.Float }

func fresh() *big.Float { return new(big.Float).SetPrec(precision) }

// Of returns x, which must not be NaN.
func Of(x float64) Real { return Real{fresh().SetFloat64(x)} }

// Float64 returns the nearest float64.
func (x Real) Float64() float64 {
	f, _ := x.f.Float64()
	return f
}

// Add returns x + y.
func (x Real) Add(y Real) Real { return Real{fresh().Add(x.f, y.f)} }

// Sub returns x - y.
func (x Real) Sub(y Real) Real { return Real{fresh().Sub(x.f, y.f)} }

// Mul returns x * y.
func (x Real) Mul(y Real) Real { return Real{fresh().Mul(x.f, y.f)} }

// Div returns x / y.
func (x Real) Div(y Real) Real { return Real{fresh().Quo(x.f, y.f)} }

// Plus returns x + y.
func (x Real) Plus(y float64) Real { return x.Add(Of(y)) }

// Times returns x * y.
func (x Real) Times(y float64) Real { return x.Mul(Of(y)) }

// Inverse returns 1 / x.
func (x Real) Inverse() Real { return Of(1).Div(x) }

// Abs returns the magnitude of x.
func (x Real) Abs() Real { return Real{fresh().Abs(x.f)} }

// Sqrt returns the square root of x.
func (x Real) Sqrt() Real { return Real{fresh().Sqrt(x.f)} }

// Scale returns x times 2 to the power n.
func (x Real) Scale(n int) Real { return Real{fresh().SetMantExp(x.f, n)} }

// Exponent returns the n for which the magnitude of x is at least 2^(n-1) and below 2^n.
func (x Real) Exponent() int { return x.f.MantExp(nil) }

// series sums terms, each the last times x times the ratio of two integers, at the precision of first.
func series(first, x *big.Float, ratio func(n int64) (above, below int64)) *big.Float {
	sum := new(big.Float).Set(first)
	term := new(big.Float).Set(first)
	factor := new(big.Float)
	for n := int64(1); term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(first.Prec()); n++ {
		above, below := ratio(n)
		term.Mul(term, x).Mul(term, factor.SetInt64(above)).Quo(term, factor.SetInt64(below))
		sum.Add(sum, term)
	}
	return sum
}

func oddPowers(n int64) (above, below int64) { return 2*n - 1, 2*n + 1 }

// longPi is 6 asin(1/2), with enough bits to reduce any float64.
var longPi = sync.OnceValue(func() *big.Float {
	return series(big.NewFloat(3).SetPrec(1400), big.NewFloat(0.25), func(n int64) (int64, int64) {
		return (2*n - 1) * (2*n - 1), 2 * n * (2*n + 1)
	})
})

// Pi returns π.
func Pi() Real { return Real{fresh().Set(longPi())} }

// TwoOverPiBits returns the first bits of 2/π after the point, as an integer.
func TwoOverPiBits(count int) *big.Int {
	bits, _ := new(big.Float).Quo(new(big.Float).SetMantExp(big.NewFloat(2), count), longPi()).Int(nil)
	return bits
}

func logNearOne(x Real) Real {
	s := x.Plus(-1).Div(x.Plus(1))
	return Real{series(s.Scale(1).f, s.Mul(s).f, oddPowers)}
}

var ln2 = sync.OnceValue(func() Real { return logNearOne(Of(2)) })

// Log returns the natural logarithm of a positive x.
func (x Real) Log() Real {
	n := x.Times(math.Sqrt2).Exponent() - 1
	return logNearOne(x.Scale(-n)).Add(ln2().Times(float64(n)))
}

// Exp returns e^x, or for x beyond a million either way its value there.
func (x Real) Exp() Real {
	if x.Exponent() > 20 {
		x = Of(float64(x.f.Sign() << 20))
	}
	n := math.Round(x.Float64() / math.Ln2)
	return Real{series(Of(1).f, x.Sub(ln2().Times(n)).f, func(n int64) (int64, int64) { return 1, n })}.Scale(int(n))
}

// Sin returns the sine of x.
func (x Real) Sin() Real {
	halfPeriods, _ := new(big.Float).Quo(x.f, longPi()).Int(nil)
	whole := new(big.Float).SetPrec(longPi().Prec()).SetInt(halfPeriods)
	r := Real{fresh().Sub(x.f, whole.Mul(whole, longPi()))}
	sine := Real{series(r.f, r.Mul(r).f, func(n int64) (int64, int64) { return -1, 2 * n * (2*n + 1) })}
	return sine.Times(1 - 2*float64(halfPeriods.Bit(0)))
}

// Cos returns the cosine of x.
func (x Real) Cos() Real {
	s := x.Scale(-1).Sin()
	return s.Mul(s).Times(-2).Plus(1)
}

// Atan returns the inverse tangent of x.
func (x Real) Atan() Real {
	const halvings = 3
	for range halvings {
		x = x.Div(x.Mul(x).Plus(1).Sqrt().Plus(1))
	}
	return Real{series(x.f, x.Mul(x).Times(-1).f, oddPowers)}.Scale(halvings)
}

// Erf returns the error function of x.
func (x Real) Erf() Real {
	if math.Abs(x.Float64()) > 6 {
		return Of(1).Sub(x.Abs().Erfc()).Times(float64(x.f.Sign()))
	}
	sum := Real{series(x.Scale(1).f, x.Mul(x).f, func(n int64) (int64, int64) { return 2, 2*n + 1 })}
	return sum.Mul(gaussian(x))
}

func gaussian(x Real) Real { return x.Mul(x).Times(-1).Exp().Div(Pi().Sqrt()) }

// Erfc returns 1 - Erf, by a continued fraction where that would cancel.
func (x Real) Erfc() Real {
	if x.Float64() <= 6 {
		return Of(1).Sub(x.Erf())
	}
	fraction := x
	for n := 100.0; n > 0; n-- {
		fraction = x.Add(Of(n / 2).Div(fraction))
	}
	return gaussian(x).Div(fraction)
}

// stirling holds B(2n) / (2n (2n-1)), with Bernoulli's numbers by the Akiyama–Tanigawa algorithm.
var stirling = sync.OnceValue(func() (terms []Real) {
	var row [61]*big.Rat
	for m := range int64(len(row)) {
		row[m] = big.NewRat(1, m+1)
		for j := m; j > 0; j-- {
			row[j-1].Sub(row[j-1], row[j]).Mul(row[j-1], big.NewRat(j, 1))
		}
		if m > 0 && m%2 == 0 {
			terms = append(terms, Real{fresh().SetRat(row[0])}.Div(Of(float64(m*(m-1)))))
		}
	}
	return terms
})

// LogGamma returns the logarithm of the magnitude of Γ(x), away from its poles.
func (x Real) LogGamma() Real {
	if x.f.Sign() < 0 {
		return Pi().Div(x.Mul(Pi()).Sin().Abs()).Log().Sub(Of(1).Sub(x).LogGamma())
	}
	product := Of(1)
	for ; x.Float64() < 40; x = x.Plus(1) {
		product = product.Mul(x)
	}
	sum := x.Stirling().Sub(product.Log())
	power := x
	square := x.Mul(x)
	for _, term := range stirling() {
		sum = sum.Add(term.Div(power))
		power = power.Mul(square)
	}
	return sum
}

// Stirling returns the leading terms of LogGamma: (x - 1/2) log x - x + log(2π)/2.
func (x Real) Stirling() Real {
	return x.Plus(-0.5).Mul(x.Log()).Sub(x).Add(Pi().Scale(1).Log().Scale(-1))
}
