package opencl

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func findAtomic(name string) call.Entry {
	if operation, ok := strings.CutPrefix(name, "atom_"); ok {
		return findLegacyAtomic(operation)
	}
	if operation, ok := strings.CutPrefix(name, "atomic_"); ok {
		return call.First(operation, findLegacyAtomic, findC11Atomic)
	}
	return nil
}

// findLegacyAtomic finds an atomic function of OpenCL 1.x, which is relaxed at device scope.
func findLegacyAtomic(operation string) call.Entry {
	switch operation {
	case "inc", "dec":
		return legacyUpdate(operation, 1)
	case "add", "sub", "xchg", "min", "max", "and", "or", "xor":
		return legacyUpdate(operation, 2)
	case "cmpxchg":
		return legacyCompareExchange
	}
	return nil
}

func legacyUpdate(operation string, arity int) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(arity)
		update := memmodel.Update{Operation: operation, OperandArg: 1, Signed: c.Signed(0)}
		return update.Apply(c, c.Pointer(0), c.Ordering(memory.Relaxed, memory.ScopeDevice))
	}
}

func legacyCompareExchange(c *call.Call) []emit.Value {
	c.Arity(3)
	expected := c.Scalar(1, call.Numbers)
	desired := c.Scalar(2, call.Only(expected.Type))
	o := c.Ordering(memory.Relaxed, memory.ScopeDevice)
	return []emit.Value{memmodel.CompareExchange(c, c.Pointer(0), expected, desired, o, o.Order)}
}

func findC11Atomic(name string) call.Entry {
	name = strings.TrimSuffix(name, "_explicit")
	switch name {
	case "init":
		return c11Init
	case "load":
		return func(c *call.Call) []emit.Value { return memmodel.Load(c, c.Pointer(0), c11Ordering(c, 1, 1)) }
	case "store":
		return func(c *call.Call) []emit.Value {
			memmodel.Store(c, c.Pointer(0), c.Scalar(1, call.Anything), c11Ordering(c, 2, 1))
			return nil
		}
	case "flag_clear":
		return func(c *call.Call) []emit.Value { return memmodel.ClearFlag(c, c.Pointer(0), c11Ordering(c, 1, 1)) }
	case "flag_test_and_set":
		return func(c *call.Call) []emit.Value { return memmodel.TestAndSet(c, c.Pointer(0), c11Ordering(c, 1, 1)) }
	case "compare_exchange_strong", "compare_exchange_weak":
		return c11CompareExchange
	case "exchange":
		return c11Update("xchg")
	case "fetch_add", "fetch_sub", "fetch_min", "fetch_max", "fetch_and", "fetch_or", "fetch_xor":
		return c11Update(strings.TrimPrefix(name, "fetch_"))
	}
	return nil
}

// c11Ordering reads the optional arguments that follow a number of operands: a number of orders,
// then a scope. It returns the first order.
func c11Ordering(c *call.Call, operands, orders int) emit.Ordering {
	o := c.Ordering(memory.SequentiallyConsistent, memory.ScopeDevice)
	if len(c.Args) > operands {
		o.Order = orderArg(c, operands)
	}
	if len(c.Args) > operands+orders {
		c.Arity(operands + orders + 1)
		o.Scope = scopeArg(c, operands+orders)
	}
	return o
}

// c11Init is a plain store.
func c11Init(c *call.Call) []emit.Value {
	c.Arity(2)
	value := c.Scalar(1, call.Anything)
	c.Store(c.Pointer(0), []emit.Value{value}, value.Type.Size())
	return nil
}

func c11Update(operation string) call.Entry {
	return func(c *call.Call) []emit.Value {
		update := memmodel.Update{Operation: operation, OperandArg: 1, Signed: c.Signed(0)}
		return update.Apply(c, c.Pointer(0), c11Ordering(c, 2, 1))
	}
}

// c11CompareExchange never fails spuriously.
func c11CompareExchange(c *call.Call) []emit.Value {
	const operands = 3
	object := c.Pointer(0)
	expectedAt := c.Pointer(1)
	desired := c.Scalar(2, call.Anything)
	o := c11Ordering(c, operands, 2)
	failureOrder := o.Order
	if len(c.Args) > operands {
		failureOrder = orderArg(c, operands+1)
	}
	t := desired.Type
	expected := c.Load(expectedAt, t, 1, t.Size())[0]
	old := memmodel.CompareExchange(c, object, expected, desired, o, failureOrder)
	same := c.Equal(numeric.AsInteger(c, old), numeric.AsInteger(c, expected))
	c.If(c.Not(same), func() { c.Store(expectedAt, []emit.Value{old}, t.Size()) }, nil)
	return c.IntegerResult(same)
}
