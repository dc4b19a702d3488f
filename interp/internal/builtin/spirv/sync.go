package spirv

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// The bits of Memory Semantics that give the order.
const (
	acquire                = 0x2
	release                = 0x4
	acquireRelease         = 0x8
	sequentiallyConsistent = 0x10
)

// storageSemantics has the bits of Memory Semantics that name memory.
var storageSemantics = memmodel.FenceFlags{Local: 0x100, Global: 0x200, Image: 0x800}

// The values of Scope.
const (
	scopeCrossDevice = 0
	scopeDevice      = 1
	scopeWorkgroup   = 2
	scopeSubgroup    = 3
	scopeInvocation  = 4
)

var scopes = []memory.Scope{
	scopeCrossDevice: memory.ScopeDevice,
	scopeDevice:      memory.ScopeDevice,
	scopeWorkgroup:   memory.ScopeGroup,
	scopeSubgroup:    memory.ScopeSubGroup,
	scopeInvocation:  memory.ScopeItem,
}

func scopeArg(c *call.Call, i int) emit.Value { return memmodel.Translate(c, scopes, c.Integer(i)) }

func spacesArg(c *call.Call, i int) emit.Value { return storageSemantics.Spaces(c, c.Integer(i)) }

func orderArg(c *call.Call, i int) emit.Value {
	const both = acquireRelease | sequentiallyConsistent
	semantics := c.Integer(i)
	acquires := memmodel.BitsIf(c, semantics, acquire|both, int64(memory.Acquire))
	releases := memmodel.BitsIf(c, semantics, release|both, int64(memory.Release))
	sequential := memmodel.BitsIf(c, semantics, sequentiallyConsistent, int64(memory.Sequential))
	return c.Or(c.Or(acquires, releases), sequential)
}

// orderingArgs reads a scope from argument i, and semantics from the next.
func orderingArgs(c *call.Call, i int) emit.Ordering {
	return emit.Ordering{Scope: scopeArg(c, i), Order: orderArg(c, i+1)}
}

// byExecutionScope returns the entry of an instruction whose first argument names its team. That is
// a constant, but in unoptimised code it may not be known yet.
func byExecutionScope(forTeam func(team memory.Scope) call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		scope := c.Integer(0)
		if value, known := scope.Constant(); known && value != scopeSubgroup && value != scopeWorkgroup {
			c.Refuse("the execution scope must be Workgroup or Subgroup")
		}
		results := scalars.Map(c.Result, func(t emit.Type) emit.Value { return c.Bits(t, 0) })
		expandIf := func(condition emit.Value, team memory.Scope) {
			results = scalars.ReplaceIf(c.Builder, condition, results, func() []emit.Value {
				return c.AsResult(forTeam(team)(c.WithoutFirstArg()))
			})
		}
		isSubgroup := c.Equal(scope, c.Int(scope.Type, scopeSubgroup))
		expandIf(isSubgroup, memory.ScopeSubGroup)
		expandIf(c.Not(isSubgroup), memory.ScopeGroup)
		return results
	}
}

func findSynchronization(name string) call.Entry {
	switch name {
	case "ControlBarrier":
		return byExecutionScope(controlBarrier)
	case "MemoryBarrier":
		return func(c *call.Call) []emit.Value {
			c.Fence(spacesArg(c, 1), orderingArgs(c, 0))
			return nil
		}
	}
	if operation, ok := strings.CutPrefix(name, "Atomic"); ok {
		return findAtomic(operation)
	}
	return nil
}

func controlBarrier(team memory.Scope) call.Entry {
	return func(c *call.Call) []emit.Value {
		memmodel.Barrier(c, team, spacesArg(c, 1), scopeArg(c, 0), c.Uniform("scope", "set of semantics"))
		return nil
	}
}

// An atomic instruction takes a pointer, a scope and semantics, then its operands.
const (
	atomicOrderingArg = 1
	atomicOperandArg  = 3
)

func findAtomic(name string) call.Entry {
	switch name {
	case "Load":
		return atomicOn(memmodel.Load)
	case "Store":
		return atomicOn(func(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
			memmodel.Store(c, p, c.Scalar(atomicOperandArg, call.Anything), o)
			return nil
		})
	case "FlagClear":
		return atomicOn(memmodel.ClearFlag)
	case "FlagTestAndSet":
		return atomicOn(memmodel.TestAndSet)
	case "CompareExchange", "CompareExchangeWeak":
		return atomicOn(compareExchange)
	}
	operation, ok := updates[name]
	if !ok {
		return nil
	}
	signed := !strings.HasPrefix(name, "U")
	return atomicOn(memmodel.Update{Operation: operation, OperandArg: atomicOperandArg, Signed: signed}.Apply)
}

// updates has OpenCL's name for each read-modify-write.
var updates = map[string]string{
	"Exchange": "xchg", "And": "and", "Or": "or", "Xor": "xor",
	"IIncrement": "inc", "IDecrement": "dec", "IAdd": "add", "FAddEXT": "add", "ISub": "sub",
	"SMin": "min", "UMin": "min", "FMinEXT": "min",
	"SMax": "max", "UMax": "max", "FMaxEXT": "max",
}

func atomicOn(access func(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value) call.Entry {
	return func(c *call.Call) []emit.Value { return access(c, c.Pointer(0), orderingArgs(c, atomicOrderingArg)) }
}

func compareExchange(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
	failureOrder := orderArg(c, 3)
	desired := c.Scalar(4, call.Anything)
	expected := c.Scalar(5, call.Only(desired.Type))
	return []emit.Value{memmodel.CompareExchange(c, p, expected, desired, o, failureOrder)}
}
