package lanes

import (
	"math"
	"math/bits"

	"github.com/x448/float16"
)

type integer interface {
	int32 | int64 | uint32 | uint64
}

type float interface{ float32 | float64 }

// NaN32 and NaN64 are the bits of every NaN result.
const (
	NaN32 = 0x7fc00000
	NaN64 = 0x7ff8000000000000
)

// pin32 and pin64 return the bits of a float, with one form for every NaN.
func pin32(x float32) uint32 {
	if x != x {
		return NaN32
	}
	return math.Float32bits(x)
}

func pin64(x float64) uint64 {
	if x != x {
		return NaN64
	}
	return math.Float64bits(x)
}

func pinEach[T float](values []T) {
	for i, x := range values {
		if x != x {
			values[i] = T(math.Float64frombits(pin64(float64(x))))
		}
	}
}

// widen converts four values before it stores any, so that each gets a register of its own.
func widen[T int32 | float32](to *[Chunk]float64, from *[Chunk]T) {
	for i := 0; i <= Chunk-4; i += 4 {
		a := float64(from[i])
		b := float64(from[i+1])
		c := float64(from[i+2])
		d := float64(from[i+3])
		to[i] = a
		to[i+1] = b
		to[i+2] = c
		to[i+3] = d
	}
}

func choose[T integer | float](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}

// lesser and greater give b if either is NaN, as x86's instructions do.
func lesser(a, b float64) float64  { return choose(a < b, a, b) }
func greater(a, b float64) float64 { return choose(a > b, a, b) }

func quotient[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a % b
}

func umulHi32(a, b uint32) uint32 { return uint32(uint64(a) * uint64(b) >> 32) }

func smulHi32(a, b int32) int32 { return int32(int64(a) * int64(b) >> 32) }

func umulHi64(a, b uint64) uint64 {
	high, _ := bits.Mul64(a, b)
	return high
}

func smulHi64(a, b int64) int64 {
	return int64(umulHi64(uint64(a), uint64(b))) - a>>63&b - b>>63&a
}

// minNumber prefers a number to a NaN, and -0 to +0.
func minNumber[T float](a, b T) T {
	switch {
	case a != a:
		return b
	case b != b:
		return a
	}
	return min(a, b)
}

func maxNumber[T float](a, b T) T { return -minNumber(-a, -b) }

func fma64(a, b, c float64) float64 { return math.FMA(a, b, c) }

// fma32 rounds once. The product is exact in a float64, so the sum can round twice only when it
// lands on a tie between two float32 values; then its own error says which way to go.
func fma32(a, b, c float32) float32 {
	product, addend := float64(float64(a)*float64(b)), float64(c)
	sum := product + addend
	if raw := math.Float64bits(sum); raw&(1<<28-1) == 0 {
		rest := sum - product
		if err := (product - (sum - rest)) + (addend - rest); err > 0 || err < 0 {
			if (err > 0) == (sum > 0) {
				raw++
			} else {
				raw--
			}
			sum = math.Float64frombits(raw)
		}
	}
	return float32(sum)
}

func saturate(x, low, high float64) int64 {
	switch {
	case x >= high:
		return int64(high)
	case x > low:
		return int64(x)
	case x <= low:
		return int64(low)
	}
	return 0
}

func toInt64(x float64) int64 {
	if x >= 1<<63 {
		return math.MaxInt64
	}
	return saturate(x, math.MinInt64, math.Inf(1))
}

func toUint64(x float64) uint64 {
	switch {
	case x >= 1<<64:
		return math.MaxUint64
	case x > 0:
		return uint64(x)
	}
	return 0
}

// fromHalf lets a multiplication move the exponent, which also normalises subnormals.
func fromHalf(a uint32) float32 {
	raw := a&0x8000<<16 | a&0x7fff<<13
	if a&0x7c00 == 0x7c00 {
		raw |= 0x7f800000
	}
	return math.Float32frombits(raw) * 0x1p112
}

func toHalf(a float32) uint32 {
	if a != a {
		return 0x7e00
	}
	return uint32(float16.Fromfloat32(a).Bits())
}
