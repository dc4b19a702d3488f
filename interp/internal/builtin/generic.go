package builtin

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// genericFunction finds the functions that ask where a generic pointer points.
func genericFunction(name string) Entry {
	switch name {
	case "to_global", "__to_global":
		return pointerInto(memory.Global)
	case "to_local", "__to_local":
		return pointerInto(memory.Local)
	case "to_private", "__to_private":
		return pointerInto(memory.Private)
	case "get_fence":
		return fenceOfPointer(clLocalFence, clGlobalFence)
	}
	return nil
}

func (c *Call) pointsInto(p emit.Value, space memory.Space) emit.Value {
	return c.Equal(c.Inspect(p, code.SpaceOf), c.Int(emit.I64, int64(space)))
}

func pointerInto(space memory.Space) Entry {
	return func(c *Call) []emit.Value {
		p := c.pointer(0)
		return []emit.Value{c.Select(c.pointsInto(p, space), p, c.Bits(p.Type, 0))}
	}
}

// fenceOfPointer gives no flag for private memory, which needs no fence.
func fenceOfPointer(local, global int64) Entry {
	return func(c *Call) []emit.Value {
		p := c.pointer(0)
		flags := c.Select(c.pointsInto(p, memory.Global), c.Int(emit.I32, global), c.Int(emit.I32, 0))
		return c.integerResult(c.Select(c.pointsInto(p, memory.Local), c.Int(emit.I32, local), flags))
	}
}
