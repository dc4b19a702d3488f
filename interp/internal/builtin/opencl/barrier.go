package opencl

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// fenceFlags has the bits of cl_mem_fence_flags.
var fenceFlags = memmodel.FenceFlags{Local: 1, Global: 2, Image: 4}

// orders is indexed by memory_order.
var orders = []memory.Order{
	0: memory.Relaxed,
	1: memory.Acquire, // consume
	2: memory.Acquire,
	3: memory.Release,
	4: memory.AcquireRelease,
	5: memory.SequentiallyConsistent,
}

// scopes is indexed by memory_scope.
var scopes = []memory.Scope{
	0: memory.ScopeItem,
	1: memory.ScopeGroup,
	2: memory.ScopeDevice,
	3: memory.ScopeDevice, // all_svm_devices
	4: memory.ScopeSubGroup,
}

func spacesArg(c *call.Call, i int) emit.Value { return fenceFlags.Spaces(c, c.Integer(i)) }
func orderArg(c *call.Call, i int) emit.Value  { return memmodel.Translate(c, orders, c.Integer(i)) }
func scopeArg(c *call.Call, i int) emit.Value  { return memmodel.Translate(c, scopes, c.Integer(i)) }

func findBarrier(name string) call.Entry {
	switch name {
	case "barrier", "work_group_barrier":
		return barrier(memory.ScopeGroup)
	case "sub_group_barrier":
		return barrier(memory.ScopeSubGroup)
	case "mem_fence":
		return legacyFence(memory.SequentiallyConsistent)
	case "read_mem_fence":
		return legacyFence(memory.Acquire | memory.Sequential)
	case "write_mem_fence":
		return legacyFence(memory.Release | memory.Sequential)
	case "atomic_work_item_fence":
		return workItemFence
	}
	return nil
}

// barrier takes flags, and may take a memory scope.
func barrier(team memory.Scope) call.Entry {
	return func(c *call.Call) []emit.Value {
		uniform := c.Uniform("set of flags")
		scope := c.Int(emit.I32, int64(team))
		if len(c.Args) > 1 {
			c.Arity(2)
			uniform = c.Uniform("set of flags", "scope")
			scope = scopeArg(c, 1)
		}
		memmodel.Barrier(c, team, spacesArg(c, 0), scope, uniform)
		return nil
	}
}

func legacyFence(order memory.Order) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(1)
		c.Fence(spacesArg(c, 0), c.Ordering(order, memory.ScopeDevice))
		return nil
	}
}

func workItemFence(c *call.Call) []emit.Value {
	c.Arity(3)
	c.Fence(spacesArg(c, 0), emit.Ordering{Order: orderArg(c, 1), Scope: scopeArg(c, 2)})
	return nil
}
