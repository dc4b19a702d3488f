package scalar

import "math"

// BFloat returns a bfloat16, which is the upper half of a float, widened.
func BFloat(bits uint64) float64 { return Float(bits<<16, 32) }

// BFloatBits rounds a float to a bfloat16, once.
func BFloatBits(x float64) uint64 {
	const quiet = 0x40
	bits := uint64(math.Float32bits(roundToOdd(x)))
	if math.IsNaN(x) {
		return bits>>16 | quiet
	}
	tieToEven := bits >> 16 & 1
	return (bits + 0x7fff + tieToEven) >> 16
}
