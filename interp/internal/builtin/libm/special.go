package libm

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findSpecial finds the functions that CUDA and HIP have and OpenCL lacks.
func findSpecial(name string) call.Entry {
	var f func(float64) float64
	switch name {
	case "erfinv":
		f = erfInverse
	case "erfcinv":
		f = erfcInverse
	case "erfcx":
		f = scaledErfc
	case "normcdf", "ncdf":
		f = normalCDF
	case "normcdfinv", "ncdfinv":
		f = func(p float64) float64 { return 0 - math.Sqrt2*erfcInverse(2*p) }
	case "cyl_bessel_i0", "i0":
		f = func(x float64) float64 { return besselI(0, math.Abs(x)) }
	case "cyl_bessel_i1", "i1":
		f = func(x float64) float64 { return math.Copysign(besselI(1, math.Abs(x)), x) }
	case "j0":
		f = math.J0
	case "j1":
		f = math.J1
	case "y0":
		f = besselY0
	case "y1":
		f = math.Y1
	case "jn":
		return besselOfOrder(name, math.Jn)
	case "yn":
		return besselOfOrder(name, math.Yn)
	default:
		return nil
	}
	apply := &code.Func{Name: name, Do: func(x, _, _ uint64) uint64 { return pinnedBits(f(math.Float64frombits(x))) }}
	return InDouble(func(c *call.Call, x emit.Value) emit.Value { return c.Apply(apply, emit.F64, x) })
}

// pinnedBits gives every NaN the same bits on every processor.
func pinnedBits(x float64) uint64 {
	if math.IsNaN(x) {
		return numeric.QuietNaNBits
	}
	return math.Float64bits(x)
}

func besselOfOrder(name string, f func(int, float64) float64) call.Entry {
	apply := &code.Func{Name: name, Do: func(order, x, _ uint64) uint64 {
		if int32(order) < 0 {
			return pinnedBits(math.NaN())
		}
		return pinnedBits(f(int(order), math.Float64frombits(x)))
	}}
	return func(c *call.Call) []emit.Value {
		order := c.Scalar(0, call.Only(emit.I32))
		x := c.Scalar(1, call.Floats)
		return []emit.Value{c.FloatCast(c.Apply(apply, emit.F64, order, c.FloatCast(x, emit.F64)), x.Type)}
	}
}

// Products below are converted, which stops Go from fusing them on some processors.

// scaledErfc is exp(x²)·erfc(x).
func scaledErfc(x float64) float64 {
	if x < -27 {
		return math.Inf(1)
	}
	if x < 25 {
		square := float64(x * x)
		return math.Exp(square) * math.Erfc(x) * (1 + math.FMA(x, x, -square))
	}
	sum := 1.0
	for k := 10.0; k > 0; k-- { // the asymptotic series, from its end
		sum = 1 - float64(sum*(k-0.5))/x/x
	}
	return sum / math.SqrtPi / x
}

func erfInverse(y float64) float64 {
	if math.Abs(y) > 0.5 {
		return math.Copysign(erfcInverse(1-math.Abs(y)), y)
	}
	return math.Erfinv(y)
}

func erfcInverse(y float64) float64 {
	switch {
	case y > 1.5:
		return -erfcInverse(2 - y)
	case y < 0:
		return math.NaN()
	case y >= 0.5 || y == 0:
		return math.Erfinv(1 - y)
	}
	// Newton's method on the logarithm, which stays smooth however small y is.
	fraction, exponent := math.Frexp(y)
	target := math.Log(fraction) + float64(float64(exponent)*math.Ln2)
	x := math.Sqrt(-target)
	for range 7 {
		scaled := scaledErfc(x)
		x += float64((math.Log(scaled) - math.FMA(x, x, target)) * scaled * (math.SqrtPi / 2))
	}
	return x
}

func normalCDF(x float64) float64 {
	const root, rest = 0.7071067811865476, -4.833646656726457e-17 // their sum is √½
	z := float64(-x * root)
	p := math.Erfc(z) / 2
	if z > 1 && z < 30 { // in the tail, the error in z is magnified by 2z
		lost := math.FMA(-x, root, -z) - float64(x*rest)
		p -= float64(p * lost * 2 / (math.SqrtPi * scaledErfc(z)))
	}
	return p
}

// besselY0 keeps subnormals from math.Y0, whose logarithm is wrong for them on some processors.
func besselY0(x float64) float64 {
	if x > 0 && x < 0x1p-1000 {
		return math.Y0(x*0x1p100) - 100*math.Ln2*2/math.Pi
	}
	return math.Y0(x)
}

// besselI is the modified Bessel function of order 0 or 1, for x ≥ 0.
func besselI(order, x float64) float64 {
	sum := 1.0
	switch {
	case x > 720:
		return math.Inf(1)
	case x > 20:
		for k := 30.0; k > 0; k-- {
			sum = 1 + float64(sum*((2*k-1)*(2*k-1)-4*order))/(8*k*x)
		}
		half := math.Exp(x / 2)
		return half * (sum / math.Sqrt(2*math.Pi*x)) * half
	}
	for k := 45.0; k > 0; k-- {
		sum = 1 + float64(sum*x*x)/(4*k*(k+order))
	}
	if order == 1 {
		return sum * x / 2
	}
	return sum
}
