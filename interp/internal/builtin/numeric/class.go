package numeric

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// IsZero reports whether a float is 0 or -0.
func IsZero(c *call.Call, x emit.Value) emit.Value { return c.Compare(ir.OEQ, x, c.Float(x.Type, 0)) }

// IsInf reports whether a float is infinite.
func IsInf(c *call.Call, x emit.Value) emit.Value {
	return c.Compare(ir.OEQ, c.Abs(x), c.Float(x.Type, math.Inf(1)))
}

// IsFinite reports whether a float is neither infinite nor NaN.
func IsFinite(c *call.Call, x emit.Value) emit.Value {
	const negative = negativeNormal | negativeSubnormal | negativeZero
	const positive = positiveNormal | positiveSubnormal | positiveZero
	return InClasses(c, x, negative|positive)
}

// IsNormal reports whether a float is finite, and neither zero nor subnormal.
func IsNormal(c *call.Call, x emit.Value) emit.Value {
	return InClasses(c, x, negativeNormal|positiveNormal)
}

// Classes is a set of classes of floats, with the bits of llvm.is.fpclass.
type Classes uint64

const (
	signallingNaN     Classes = 1 << 0
	quietNaN          Classes = 1 << 1
	negativeInfinity  Classes = 1 << 2
	negativeNormal    Classes = 1 << 3
	negativeSubnormal Classes = 1 << 4
	negativeZero      Classes = 1 << 5
	positiveZero      Classes = 1 << 6
	positiveSubnormal Classes = 1 << 7
	positiveNormal    Classes = 1 << 8
	positiveInfinity  Classes = 1 << 9
)

// InClasses reports whether a float is in one of a set of classes.
func InClasses(c *call.Call, x emit.Value, classes Classes) emit.Value {
	// Without the sign, each class is a range of bit patterns. These are in rising order.
	infinity, _ := c.Float(x.Type, math.Inf(1)).Constant()
	leastNormal := infinity & -infinity
	ranges := []struct {
		negative, positive Classes
		end                uint64
	}{
		{negativeZero, positiveZero, 1},
		{negativeSubnormal, positiveSubnormal, leastNormal},
		{negativeNormal, positiveNormal, infinity},
		{negativeInfinity, positiveInfinity, infinity + 1},
		{signallingNaN, signallingNaN, infinity + leastNormal/2},
		{quietNaN, quietNaN, infinity + leastNormal},
	}
	var negative, positive bitRanges
	start := uint64(0)
	for _, r := range ranges {
		if classes&r.negative != 0 {
			negative = negative.with(start, r.end)
		}
		if classes&r.positive != 0 {
			positive = positive.with(start, r.end)
		}
		start = r.end
	}
	magnitude := AsInteger(c, c.Abs(x))
	return c.Select(TopBit(c, x), negative.contain(c, magnitude), positive.contain(c, magnitude))
}

type bitRange struct{ start, end uint64 }

// bitRanges is a rising list of ranges, in which neighbours are joined so as to be tested as one.
type bitRanges []bitRange

func (ranges bitRanges) with(start, end uint64) bitRanges {
	if last := len(ranges) - 1; last >= 0 && ranges[last].end == start {
		ranges[last].end = end
		return ranges
	}
	return append(ranges, bitRange{start, end})
}

func (ranges bitRanges) contain(c *call.Call, x emit.Value) emit.Value {
	inside := c.Bool(false)
	for _, r := range ranges {
		offset := c.Sub(x, c.Bits(x.Type, r.start))
		inside = c.Or(inside, c.Less(offset, c.Bits(x.Type, r.end-r.start), false))
	}
	return inside
}
