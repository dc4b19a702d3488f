// Package scalar handles numbers that travel as their bits, in the low end of a uint64. Widths are
// in bits: 1 to 64 for an integer, and 16, 32 or 64 for a float.
package scalar

import (
	"math"

	"github.com/x448/float16"
)

// Int returns an integer, extended by its sign.
func Int(bits uint64, width int) int64 { return int64(bits) << (64 - width) >> (64 - width) }

// Float returns a float, widened.
func Float(bits uint64, width int) float64 {
	switch width {
	case 16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// FloatBits rounds a float to a width, once.
func FloatBits(x float64, width int) uint64 {
	switch width {
	case 16:
		return uint64(float16.Fromfloat32(roundToOdd(x)).Bits())
	case 32:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// roundToOdd narrows so that rounding the result further is the same as rounding x once.
func roundToOdd(x float64) float32 {
	narrow := float32(x)
	if math.Abs(float64(narrow)) > math.Abs(x) {
		narrow = math.Nextafter32(narrow, 0)
	}
	if float64(narrow) != x {
		narrow = math.Float32frombits(math.Float32bits(narrow) | 1)
	}
	return narrow
}

// ULPs returns how many steps through the floats of a width lead from one to another. The two
// zeros are the same float.
func ULPs(a, b uint64, width int) uint64 {
	if sign := uint64(1) << (width - 1); (a^b)&sign != 0 {
		return a&^sign + b&^sign
	}
	return max(a, b) - min(a, b)
}
