package opencl

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findVector finds the functions that load, store and rearrange vectors.
func findVector(name string) call.Entry {
	switch name {
	case "shuffle":
		return shuffleElements(1)
	case "shuffle2":
		return shuffleElements(2)
	case "prefetch":
		return call.NoEffect
	}
	name, mode := numeric.CutRounding(name)
	name, width := mangling.CutVectorWidth(name)
	access := VectorAccess{
		Width:    width,
		Halves:   strings.HasSuffix(name, "_half"),
		Aligned:  strings.HasSuffix(name, "a_half"),
		Rounding: mode,
	}
	switch name {
	case "vload", "vload_half", "vloada_half":
		return access.Load
	case "vstore", "vstore_half", "vstorea_half":
		return access.Store
	}
	return nil
}

// A VectorAccess says how a form of vload or vstore finds vectors in memory.
type VectorAccess struct {
	Width    int
	Halves   bool             // the elements are stored as half
	Aligned  bool             // each vector is aligned as a whole, and one of 3 takes the room of 4
	Rounding numeric.Rounding // of what is stored as half
}

// Load is the entry that takes an index and a pointer.
func (a VectorAccess) Load(c *call.Call) []emit.Value {
	c.Arity(2)
	t := c.ResultType(call.Numbers)
	stored := a.storedType(c, t)
	at, align := a.locate(c, c.Pointer(1), c.Integer(0), stored)
	elements := c.Load(at, stored, a.Width, align)
	if a.Halves {
		return numeric.CastFloats(c, elements, t)
	}
	return elements
}

// Store is the entry that takes a vector, an index and a pointer.
func (a VectorAccess) Store(c *call.Call) []emit.Value {
	c.Arity(3)
	elements := c.Vector(0, call.Numbers)
	c.Require(len(elements) == a.Width)
	stored := a.storedType(c, elements[0].Type)
	at, align := a.locate(c, c.Pointer(2), c.Integer(1), stored)
	if a.Halves {
		how := numeric.Conversion{Rounding: a.Rounding}
		elements = scalars.Map(elements, func(x emit.Value) emit.Value { return numeric.Convert(c, x, stored, how) })
	}
	c.Store(at, elements, align)
	return nil
}

// storedType returns the type that elements of type t have in memory.
func (a VectorAccess) storedType(c *call.Call, t emit.Type) emit.Type {
	if !a.Halves {
		return t
	}
	c.Require(t.IsFloat())
	return emit.F16
}

// locate returns the pointer to the vector at an index, and the alignment that it must have.
func (a VectorAccess) locate(c *call.Call, p, index emit.Value, stored emit.Type) (at emit.Value, align int64) {
	if a.Aligned {
		stride := int64(scalars.PaddedWidth(a.Width)) * stored.Size()
		return c.Offset(p, index, stride), stride
	}
	return c.Offset(p, index, int64(a.Width)*stored.Size()), stored.Size()
}

// shuffleElements takes a number of vectors, then a mask.
func shuffleElements(vectors int) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(vectors + 1)
		elements := slices.Concat(c.Alike(vectors, call.Numbers)...)
		c.Require(bits.OnesCount(uint(len(elements))) == 1)
		return scalars.Map(c.Vector(vectors, call.Integers), func(index emit.Value) emit.Value {
			return elementAt(c, elements, c.Resize(index, emit.I32, false))
		})
	}
}

// elementAt chooses with one bit of the index at a time, so its higher bits never matter.
func elementAt(c *call.Call, elements []emit.Value, index emit.Value) emit.Value {
	candidates := slices.Clone(elements)
	for bit := 0; len(candidates) > 1; bit++ {
		odd := numeric.BitSet(c, index, bit)
		pairs := len(candidates) / 2
		for i := range pairs {
			candidates[i] = c.Select(odd, candidates[2*i+1], candidates[2*i])
		}
		candidates = candidates[:pairs]
	}
	return candidates[0]
}
