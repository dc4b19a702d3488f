package builtin

import (
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// The bits of cl_mem_fence_flags.
const (
	clLocalFence  = 1
	clGlobalFence = 2
	clImageFence  = 4
)

func barrierFunction(name string) Entry {
	switch name {
	case "barrier", "work_group_barrier":
		return openCLBarrier(memory.ScopeGroup)
	case "sub_group_barrier":
		return openCLBarrier(memory.ScopeSubGroup)
	case "mem_fence":
		return legacyFence(memory.AcquireRelease)
	case "read_mem_fence":
		return legacyFence(memory.Acquire)
	case "write_mem_fence":
		return legacyFence(memory.Release)
	case "atomic_work_item_fence":
		return func(c *Call) []emit.Value {
			c.arity(3)
			c.Fence(c.openCLSpaces(c.integer(0)), emit.Ordering{Order: c.openCLOrder(c.integer(1)), Scope: c.openCLScope(c.integer(2))})
			return nil
		}
	}
	return nil
}

func legacyFence(order memory.Order) Entry {
	return func(c *Call) []emit.Value {
		c.arity(1)
		c.Fence(c.openCLSpaces(c.integer(0)), c.Ordering(order, memory.ScopeDevice))
		return nil
	}
}

func openCLBarrier(team memory.Scope) Entry {
	return func(c *Call) []emit.Value {
		uniform, reach := c.uniform("set of flags"), c.Int(emit.I32, int64(team))
		if len(c.Args) > 1 {
			c.arity(2)
			uniform, reach = c.uniform("set of flags", "scope"), c.openCLScope(c.integer(1))
		}
		c.scopedBarrier(team, c.openCLSpaces(c.integer(0)), reach, uniform)
		return nil
	}
}

// scopedBarrier orders spaces within a team. Where its memory scope reaches further, it is also a
// fence at that scope on both sides, so that any member may publish what the others wrote.
func (c *Call) scopedBarrier(team memory.Scope, spaces, reach emit.Value, uniform []emit.Uniform) {
	further := c.Less(c.Int(emit.I32, int64(team)), reach, false)
	fence := func() {
		c.If(further, func() {
			c.Fence(spaces, emit.Ordering{Order: c.Int(emit.I32, int64(memory.AcquireRelease)), Scope: reach})
		}, nil)
	}
	fence()
	c.Converge(emit.Barrier{Scope: team, Fences: spaces, Uniform: uniform})
	fence()
}

// uniform names the first arguments as those that a whole team must agree on.
func (c *Call) uniform(names ...string) (uniform []emit.Uniform) {
	for i, name := range names {
		for _, v := range c.Args[i] {
			uniform = append(uniform, emit.Uniform{Name: name, Value: v})
		}
	}
	return uniform
}

// Flags, orders and scopes may be computed at run time, so they are translated by arithmetic.

func (c *Call) openCLSpaces(flags emit.Value) emit.Value {
	return c.spacesIf(flags, clLocalFence, clGlobalFence|clImageFence)
}

func (c *Call) spacesIf(flags emit.Value, local, global int64) emit.Value {
	return c.Or(c.bitsIf(flags, local, int64(memory.Local.Set())), c.bitsIf(flags, global, int64(memory.Global.Set())))
}

// bitsIf returns bits, as an I32, if any of mask is set in flags, and otherwise 0.
func (c *Call) bitsIf(flags emit.Value, mask, bits int64) emit.Value {
	return c.Select(c.NonZero(c.And(flags, c.Int(flags.Type, mask))), c.Int(emit.I32, bits), c.Int(emit.I32, 0))
}

// openCLOrder translates a memory_order: relaxed, consume, acquire, release, acq_rel, seq_cst.
func (c *Call) openCLOrder(order emit.Value) emit.Value {
	return enumerator(c, order, memory.Relaxed, memory.Acquire, memory.Acquire, memory.Release, memory.AcquireRelease)
}

// openCLScope translates a memory_scope: work_item, work_group, device, all_svm_devices, sub_group.
func (c *Call) openCLScope(scope emit.Value) emit.Value {
	return enumerator(c, scope, memory.ScopeItem, memory.ScopeGroup, memory.ScopeDevice, memory.ScopeDevice, memory.ScopeSubGroup)
}

// enumerator returns table[index] as an I32, or its last element for an index past the end.
func enumerator[T ~uint8](c *Call, index emit.Value, table ...T) emit.Value {
	values := make([]emit.Value, len(table))
	for i, v := range table {
		values[i] = c.Int(emit.I32, int64(v))
	}
	return c.Pick(values, index)
}
