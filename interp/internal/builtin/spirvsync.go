package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// The bits of SPIR-V's memory semantics.
const (
	spirvAcquire              = 0x2
	spirvRelease              = 0x4
	spirvAcquireRelease       = 0x8 | 0x10 // or sequentially consistent
	spirvWorkgroupMemory      = 0x100
	spirvCrossWorkgroupMemory = 0x200
	spirvImageMemory          = 0x800
)

// spirvScope translates CrossDevice, Device, Workgroup, Subgroup and Invocation.
func (c *Call) spirvScope(scope emit.Value) emit.Value {
	return enumerator(c, scope, memory.ScopeDevice, memory.ScopeDevice, memory.ScopeGroup, memory.ScopeSubGroup, memory.ScopeItem)
}

func (c *Call) spirvOrder(semantics emit.Value) emit.Value {
	return c.Or(c.bitsIf(semantics, spirvAcquire|spirvAcquireRelease, int64(memory.Acquire)),
		c.bitsIf(semantics, spirvRelease|spirvAcquireRelease, int64(memory.Release)))
}

func (c *Call) spirvSpaces(semantics emit.Value) emit.Value {
	return c.spacesIf(semantics, spirvWorkgroupMemory, spirvCrossWorkgroupMemory|spirvImageMemory)
}

// spirvOrdering reads a scope from argument i, and semantics from the next.
func (c *Call) spirvOrdering(i int) emit.Ordering {
	return emit.Ordering{Scope: c.spirvScope(c.integer(i)), Order: c.spirvOrder(c.integer(i + 1))}
}

// inExecutionScope expands an instruction whose first argument names its team. That is a constant,
// but in unoptimised code it may not be known yet.
func (c *Call) inExecutionScope(expand func(c *Call, team memory.Scope) []emit.Value) []emit.Value {
	const subgroup = 3
	scope, rest := c.integer(0), c.withoutArg(0)
	if known, ok := scope.Constant(); ok && known != subgroup && known != subgroup-1 {
		emit.Refuse("%s: the execution scope must be Workgroup or Subgroup", c.Name)
	}
	results := make([]emit.Value, len(c.Result))
	for i, t := range c.Result {
		results[i] = c.Bits(t, 0)
	}
	narrow := c.Equal(scope, c.Int(scope.Type, subgroup))
	results = c.replacedIf(narrow, results, func() []emit.Value { return expand(rest, memory.ScopeSubGroup) })
	return c.replacedIf(c.Not(narrow), results, func() []emit.Value { return expand(rest, memory.ScopeGroup) })
}

func spirvSynchronization(name string) Entry {
	switch name {
	case "ControlBarrier":
		return func(c *Call) []emit.Value {
			return c.inExecutionScope(func(c *Call, team memory.Scope) []emit.Value {
				c.scopedBarrier(team, c.spirvSpaces(c.integer(1)), c.spirvScope(c.integer(0)), c.uniform("scope", "set of semantics"))
				return nil
			})
		}
	case "MemoryBarrier":
		return func(c *Call) []emit.Value {
			c.Fence(c.spirvSpaces(c.integer(1)), c.spirvOrdering(0))
			return nil
		}
	}
	if operation, ok := strings.CutPrefix(name, "Atomic"); ok {
		return spirvAtomic(operation)
	}
	return nil
}

// spirvAtomic finds an instruction that takes a pointer, a scope and semantics, then its operands.
func spirvAtomic(name string) Entry {
	var operation string
	switch name {
	case "Load":
		return func(c *Call) []emit.Value { return c.acquiringLoad(c.pointer(0), c.spirvOrdering(1)) }
	case "Store":
		return func(c *Call) []emit.Value { return c.releasingStore(c.pointer(0), c.scalar(3), c.spirvOrdering(1)) }
	case "FlagClear":
		return func(c *Call) []emit.Value {
			return c.releasingStore(c.pointer(0), c.Int(emit.I32, 0), c.spirvOrdering(1))
		}
	case "FlagTestAndSet":
		return func(c *Call) []emit.Value { return c.testAndSet(c.pointer(0), c.spirvOrdering(1)) }
	case "CompareExchange", "CompareExchangeWeak":
		return func(c *Call) []emit.Value {
			failed := c.orderPart(c.spirvOrder(c.integer(3)), memory.Acquire)
			return []emit.Value{c.CompareExchange(c.pointer(0), c.scalar(5), c.scalar(4), c.spirvOrdering(1), failed)}
		}
	case "Exchange":
		operation = "xchg"
	case "And", "Or", "Xor":
		operation = strings.ToLower(name)
	case "IAdd", "ISub", "IIncrement", "IDecrement", "SMin", "SMax", "UMin", "UMax", "FAddEXT", "FMinEXT", "FMaxEXT":
		operation = strings.ToLower(name[1:4])
	default:
		return nil
	}
	return func(c *Call) []emit.Value {
		return c.fetchAndUpdate(operation, c.pointer(0), 3, name[0] != 'U', c.spirvOrdering(1))
	}
}
