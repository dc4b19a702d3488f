// Package blas is the arithmetic of cuBLAS: how its matrices lie in memory, and what is done to them.
//
// Every operand is widened to float64, gonum does the work, and a result is rounded once, as it is
// stored. So results are at least as accurate as a GPU's, though not the same in their last bits.
package blas

import (
	"encoding/binary"
	"math"

	"github.com/oclsim/oclsim/internal/base/scalar"
)

// Type is a cudaDataType.
type Type int32

// The types that are supported.
const (
	Float  Type = 0
	Double Type = 1
	Half   Type = 2
	Int8   Type = 3
	Int32  Type = 10
	BFloat Type = 14
)

// Size returns the bytes in an element, or 0 for a type that is not supported.
func (t Type) Size() int64 {
	switch t {
	case Int8:
		return 1
	case Half, BFloat:
		return 2
	case Float, Int32:
		return 4
	case Double:
		return 8
	}
	return 0
}

// Decode returns the element that data starts with.
func (t Type) Decode(data []byte) float64 {
	switch t {
	case Float:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	case Half:
		return scalar.Float(uint64(binary.LittleEndian.Uint16(data)), 16)
	case BFloat:
		return scalar.BFloat(uint64(binary.LittleEndian.Uint16(data)))
	case Int8:
		return float64(int8(data[0]))
	case Int32:
		return float64(int32(binary.LittleEndian.Uint32(data)))
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(data))
}

// Encode sets the element that data starts with.
func (t Type) Encode(data []byte, x float64) {
	switch t {
	case Float:
		binary.LittleEndian.PutUint32(data, math.Float32bits(float32(x)))
	case Half:
		binary.LittleEndian.PutUint16(data, uint16(scalar.FloatBits(x, 16)))
	case BFloat:
		binary.LittleEndian.PutUint16(data, uint16(scalar.BFloatBits(x)))
	case Int8:
		data[0] = byte(int8(min(max(math.RoundToEven(x), math.MinInt8), math.MaxInt8)))
	case Int32:
		binary.LittleEndian.PutUint32(data, uint32(int64(x)))
	default:
		binary.LittleEndian.PutUint64(data, math.Float64bits(x))
	}
}
