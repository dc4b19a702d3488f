package opencl

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findAddressSpace finds the functions that ask where a generic pointer points.
func findAddressSpace(name string) call.Entry {
	switch name {
	case "to_global", "__to_global":
		return toSpace(memory.Global)
	case "to_local", "__to_local":
		return toSpace(memory.Local)
	case "to_private", "__to_private":
		return toSpace(memory.Private)
	case "get_fence":
		return fenceFlags.OfPointer
	}
	return nil
}

// toSpace gives null for a pointer into another space.
func toSpace(space memory.Space) call.Entry {
	return func(c *call.Call) []emit.Value {
		p := c.Pointer(0)
		return []emit.Value{c.Select(memmodel.PointsInto(c, p, space), p, c.Bits(p.Type, 0))}
	}
}
