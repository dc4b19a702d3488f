package builtin

import (
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// vectorFunction finds the functions that load, store and rearrange vectors.
func vectorFunction(name string) Entry {
	switch name {
	case "shuffle":
		return shuffleElements(1)
	case "shuffle2":
		return shuffleElements(2)
	case "prefetch":
		return noEffect
	}
	name, mode := cutRoundingMode(name)
	switch name, width := cutVectorWidth(name); name {
	case "vload", "vload_half", "vloada_half":
		return vectorLoad(vectorLayout{width, name != "vload", name == "vloada_half"})
	case "vstore", "vstore_half", "vstorea_half":
		return vectorStore(vectorLayout{width, name != "vstore", name == "vstorea_half"}, mode)
	}
	return nil
}

// A vectorLayout says how vload and vstore find vectors in memory.
type vectorLayout struct {
	width   int
	halves  bool // the elements are stored as half
	aligned bool // each vector is aligned as a whole, and one of 3 takes the room of 4
}

// locate returns the pointer to the vector at an index, its elements' type, and its alignment.
func (l vectorLayout) locate(c *Call, p, index emit.Value, t emit.Type) (at emit.Value, stored emit.Type, align int64) {
	if c.fits(overNumbers(t)); l.halves {
		c.fits(t.IsFloat())
		t = emit.F16
	}
	stride, align := int64(l.width)*t.Size(), t.Size()
	if l.aligned {
		stride = int64(paddedWidth(l.width)) * t.Size()
		align = stride
	}
	return c.Offset(p, index, stride), t, align
}

func paddedWidth(width int) int {
	if width == 3 {
		return 4
	}
	return width
}

func vectorLoad(l vectorLayout) Entry {
	return func(c *Call) []emit.Value {
		c.arity(2)
		at, stored, align := l.locate(c, c.pointer(1), c.integer(0), c.resultType())
		return c.floatsAs(c.Load(at, stored, l.width, align), c.resultType())
	}
}

func vectorStore(l vectorLayout, mode roundingMode) Entry {
	return func(c *Call) []emit.Value {
		c.fits(len(c.Args) == 3 && len(c.Args[0]) == l.width)
		at, stored, align := l.locate(c, c.pointer(2), c.integer(1), c.Args[0][0].Type)
		c.Store(at, mapScalars(c.Args[0], func(x emit.Value) emit.Value { return c.floatToFloat(x, stored, mode) }), align)
		return nil
	}
}

// shuffleElements chooses with one bit of the mask at a time, so its higher bits never matter.
func shuffleElements(vectors int) Entry {
	return func(c *Call) []emit.Value {
		c.arity(vectors + 1)
		c.alike(overNumbers, c.Args[:vectors]...)
		c.alike(overIntegers, c.Args[vectors])
		elements := slices.Concat(c.Args[:vectors]...)
		c.fits(bits.OnesCount(uint(len(elements))) == 1)
		return mapScalars(c.Args[vectors], func(mask emit.Value) emit.Value {
			mask = c.Resize(mask, emit.I32, false)
			left := slices.Clone(elements)
			for bit := 0; len(left) > 1; bit++ {
				odd := c.bitSet(mask, bit)
				for i := range len(left) / 2 {
					left[i] = c.Select(odd, left[2*i+1], left[2*i])
				}
				left = left[:len(left)/2]
			}
			return left[0]
		})
	}
}
