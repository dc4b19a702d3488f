package scalar

import "math"

// A Float8 is a format of 8-bit floats. The zero value is none.
type Float8 uint8

// The formats. E5M2 is the upper byte of a half. E4M3 has no infinity, and one NaN of each sign.
const (
	E4M3 Float8 = 1 + iota
	E5M2
)

const (
	float8Sign   = 0x80
	float8NaN    = 0x7f
	e5m2Infinity = 0x7c
)

var float8Formats = [...]struct {
	name           string
	fraction, bias int
	overflow       uint64 // the first magnitude that is not finite
}{
	E4M3: {"e4m3", 3, 7, float8NaN},
	E5M2: {"e5m2", 2, 15, e5m2Infinity},
}

func (f Float8) String() string { return float8Formats[f].name }

// Float returns a number of the format, widened.
func (f Float8) Float(bits uint64) float64 {
	format := float8Formats[f]
	magnitude := bits & (float8Sign - 1)
	exponent := int(magnitude >> format.fraction)
	significand := magnitude & (1<<format.fraction - 1)
	if exponent > 0 {
		significand |= 1 << format.fraction
	}
	x := math.Ldexp(float64(significand), max(exponent, 1)-format.bias-format.fraction)
	switch {
	case f == E5M2 && magnitude == e5m2Infinity:
		x = math.Inf(1)
	case magnitude >= format.overflow:
		x = math.NaN()
	}
	if bits&float8Sign != 0 {
		return math.Copysign(x, -1)
	}
	return x
}

// Bits rounds a float to the format, once. What is too large becomes infinity or, without one, NaN.
func (f Float8) Bits(x float64) (bits uint64) {
	format := float8Formats[f]
	if math.Signbit(x) {
		bits = float8Sign
	}
	if math.IsNaN(x) {
		return bits | float8NaN
	}
	size := min(math.Abs(x), math.MaxFloat32)
	exponent := max(math.Ilogb(size), 1-format.bias)
	significand := uint64(math.RoundToEven(math.Ldexp(size, format.fraction-exponent)))
	// The significand's leading one adds the last 1 to the exponent.
	return bits | min(uint64(exponent+format.bias-1)<<format.fraction+significand, format.overflow)
}
