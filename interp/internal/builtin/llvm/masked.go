package llvm

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findMasked finds the accesses that touch only the elements whose bit of a mask is set.
func findMasked(name string) call.Entry {
	switch name {
	case "masked.load", "masked.gather":
		return maskedLoad(false)
	case "masked.expandload":
		return maskedLoad(true)
	case "masked.store", "masked.scatter":
		return maskedStore(false)
	case "masked.compressstore":
		return maskedStore(true)
	}
	return nil
}

// maskedLoad takes the pointers first, and last the mask and the values of disabled elements.
func maskedLoad(packed bool) call.Entry {
	return func(c *call.Call) []emit.Value {
		last := len(c.Args) - 1
		loaded := slices.Clone(c.Vector(last, call.Anything))
		t := loaded[0].Type
		access := maskedAccess{pointerArg: 0, maskArg: last - 1, element: t, width: len(loaded), packed: packed}
		access.eachElement(c, func(i int, enabled, p emit.Value, align int64) {
			load := func() []emit.Value { return c.Load(p, t, 1, align) }
			loaded[i] = scalars.ReplaceIf(c.Builder, enabled, loaded[i:i+1], load)[0]
		})
		return loaded
	}
}

// maskedStore takes the values, then the pointers, and last the mask.
func maskedStore(packed bool) call.Entry {
	return func(c *call.Call) []emit.Value {
		values := c.Vector(0, call.Anything)
		access := maskedAccess{pointerArg: 1, maskArg: len(c.Args) - 1, element: values[0].Type, width: len(values), packed: packed}
		access.eachElement(c, func(i int, enabled, p emit.Value, align int64) {
			c.If(enabled, func() { c.Store(p, values[i:i+1], align) }, nil)
		})
		return nil
	}
}

type maskedAccess struct {
	pointerArg int // one pointer, or one for each element
	maskArg    int
	element    emit.Type
	width      int
	packed     bool // disabled elements take no room
}

func (a maskedAccess) eachElement(c *call.Call, visit func(i int, enabled, p emit.Value, align int64)) {
	pointers := c.Vector(a.pointerArg, call.Pointers)
	mask := c.Vector(a.maskArg, call.Only(emit.I1))
	scattered := len(pointers) > 1
	c.Require(a.element.Bits%8 == 0 && len(mask) == a.width)
	c.Require(!scattered || len(pointers) == a.width)
	align := a.alignment(c)
	size := a.element.Size()
	next := pointers[0]
	for i, enabled := range mask {
		switch {
		case scattered:
			visit(i, enabled, pointers[i], align)
		case a.packed:
			visit(i, enabled, next, min(align, lowestBit(size)))
			next = c.Offset(next, c.Resize(enabled, emit.I32, false), size)
		default:
			offset := int64(i) * size
			visit(i, enabled, c.Advance(next, offset), lowestBit(align|offset))
		}
	}
}

// alignment is an argument between the pointers and the mask or, since LLVM 22, an attribute.
func (a maskedAccess) alignment(c *call.Call) int64 {
	switch {
	case a.maskArg > a.pointerArg+1:
		return max(int64(c.Immediate(a.pointerArg+1)), 1)
	case c.Instr != nil && a.pointerArg < len(c.Instr.ArgAttrs):
		return max(int64(c.Instr.ArgAttrs[a.pointerArg].Align), 1)
	}
	return 1
}

func lowestBit(n int64) int64 { return n & -n }
