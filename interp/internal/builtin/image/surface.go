package image

// A surface is an image's raw bytes. Its first coordinate counts bytes, and an access may be of any
// size, whatever the texels are.

import (
	"fmt"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// The values of cudaSurfaceBoundaryMode. With any other, an access outside is out of bounds.
const (
	boundaryZero  = 0
	boundaryClamp = 1
)

// A surfaceAccess is count units at a pointer, in the lanes where happens is true.
type surfaceAccess struct {
	pointer, happens emit.Value
	unit             emit.Type
	count            int
}

// surfaceArgs takes a handle, a shape, a size, three coordinates and a boundary mode.
func surfaceArgs(c *call.Call) surfaceAccess {
	im := handleArg(c, shapeArg(c, 1).kind, false)
	size := int64(c.Immediate(2))
	c.Require(size > 0 && 16%size == 0)
	x := placeArg(c, 3, emit.I32)
	y := placeArg(c, 4, emit.I32)
	slice := placeArg(c, 5, emit.I32)
	boundary := placeArg(c, 6, emit.I32)

	im.trapDescribing(im.NonZero(numeric.Masked(c, x, size-1)), "a surface's", x, func(x uint32) string {
		return fmt.Sprintf("x counts bytes, and %d is not a multiple of the access's size, %d", int32(x), size)
	})
	at := []emit.Value{x, y, slice}[:im.Kind.Coordinates()]
	if im.Kind == memory.Image1DArray {
		at[1] = slice
	}
	texelSize := im.property(code.ImageTexelSize)
	lastX := numeric.Masked(c, im.Sub(im.Mul(im.extent(0), texelSize), im.int(size)), -size)
	at = changeIf(c, im.Equal(boundary, im.int(boundaryClamp)), at, func(axis int, i emit.Value) emit.Value {
		if axis == 0 {
			return im.clamp(i, im.int(0), lastX)
		}
		return im.clampIndex(axis, i)
	})

	x = at[0]
	at[0] = im.int(0)
	offset := im.Add(im.offset(at), im.Resize(x, emit.I64, true))
	isOutside := im.Or(im.outside(at), im.Or(im.Less(x, im.int(0), true), im.Less(lastX, x, true)))
	at[0] = im.Shr(x, im.TrailingZeros(texelSize), true)
	unit := min(size, 4)
	return surfaceAccess{
		pointer: im.pointerOrStray(offset, isOutside, at),
		happens: im.Not(im.And(isOutside, im.Equal(boundary, im.int(boundaryZero)))),
		unit:    emit.IntType(8 * int(unit)),
		count:   int(size / unit),
	}
}

// clampIndex moves an index into the image. A layer has no sign, so a negative one becomes the last.
func (im image) clampIndex(axis int, i emit.Value) emit.Value {
	if im.isLayer(axis) {
		return im.Min(i, im.lastIndex(axis), false)
	}
	return im.clampToExtent(axis, i)
}

func loadSurface(c *call.Call) []emit.Value {
	a := surfaceArgs(c)
	units := newVars(c, a.count, c.Int(a.unit, 0))
	c.If(a.happens, func() { setAll(c, units, c.Load(a.pointer, a.unit, a.count, 1)) }, nil)
	return texelResult(c, getAll(c, units))
}

func storeSurface(c *call.Call) []emit.Value {
	a := surfaceArgs(c)
	units := c.Reinterpret(c.Vector(7, call.Only(emit.I32)), a.unit, a.count)
	c.If(a.happens, func() { c.Store(a.pointer, units, 1) }, nil)
	return nil
}
