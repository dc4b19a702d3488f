// Package memmodel translates the dialects' address spaces, orders and scopes to the engine's, and
// builds the barriers and atomic operations that several of them share.
//
// Flags, orders and scopes may be computed at run time, so they are I32 values and are translated
// by arithmetic.
package memmodel

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// GenericPointer is the type of CUDA's and HIP's pointers.
var GenericPointer = emit.Type{Kind: emit.Pointer, Bits: 64, Space: memory.Generic}

// PointsInto reports whether p points into an address space.
func PointsInto(c *call.Call, p emit.Value, space memory.Space) emit.Value {
	return c.Equal(c.Inspect(p, code.SpaceOf), c.Int(emit.I64, int64(space)))
}

// AllSpaces is the set of spaces that CUDA's barriers and fences order.
func AllSpaces(c *call.Call) emit.Value { return c.Int(emit.I32, int64(memory.Shared)) }

// FenceFlags says which bits of a dialect's flags stand for each kind of memory.
type FenceFlags struct{ Local, Global, Image int64 }

// Spaces returns the set of spaces that flags name.
func (f FenceFlags) Spaces(c *call.Call, flags emit.Value) emit.Value {
	local := BitsIf(c, flags, f.Local, int64(memory.Local.Set()))
	global := BitsIf(c, flags, f.Global, int64(memory.Global.Set()))
	images := BitsIf(c, flags, f.Image, int64(memory.Images))
	return c.Or(c.Or(local, global), images)
}

// OfPointer is the entry that gives the flag for the memory that its argument points into. Private
// memory needs no fence, and has none.
func (f FenceFlags) OfPointer(c *call.Call) []emit.Value {
	p := c.Pointer(0)
	flags := c.Select(PointsInto(c, p, memory.Global), c.Int(emit.I32, f.Global), c.Int(emit.I32, 0))
	return c.IntegerResult(c.Select(PointsInto(c, p, memory.Local), c.Int(emit.I32, f.Local), flags))
}

// BitsIf returns bits, as an I32, if any of mask is set in flags, and otherwise 0.
func BitsIf(c *call.Call, flags emit.Value, mask, bits int64) emit.Value {
	return c.Select(c.NonZero(numeric.Masked(c, flags, mask)), c.Int(emit.I32, bits), c.Int(emit.I32, 0))
}

// Translate returns table[index] as an I32, or its last element for an index past the end.
func Translate[T memory.Order | memory.Scope](c *call.Call, table []T, index emit.Value) emit.Value {
	return c.Pick(scalars.Map(table, func(v T) emit.Value { return c.Int(emit.I32, int64(v)) }), index)
}

// Barrier orders spaces within a work-group or sub-group. Where its memory scope is wider, it is
// also a fence at that scope on both sides, so that any member may publish what the others wrote.
func Barrier(c *call.Call, team memory.Scope, spaces, memoryScope emit.Value, uniform []emit.Uniform) {
	wider := c.Less(c.Int(emit.I32, int64(team)), memoryScope, false)
	fence := func() {
		c.Fence(spaces, emit.Ordering{Order: c.Int(emit.I32, int64(memory.AcquireRelease)), Scope: memoryScope})
	}
	c.If(wider, fence, nil)
	c.Converge(emit.Barrier{Scope: team, Fences: spaces, Uniform: uniform})
	c.If(wider, fence, nil)
}
