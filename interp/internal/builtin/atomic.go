package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func atomicFunction(name string) Entry {
	if operation, ok := strings.CutPrefix(name, "atom_"); ok {
		return legacyAtomic(operation)
	}
	operation, ok := strings.CutPrefix(name, "atomic_")
	if !ok {
		return nil
	}
	return firstEntry(operation, legacyAtomic, c11Atomic)
}

// legacyAtomic finds an atomic function of OpenCL 1.x, which is relaxed at device scope.
func legacyAtomic(operation string) Entry {
	operands := 1
	switch operation {
	case "inc", "dec":
		operands = 0
	case "cmpxchg":
		operands = 2
	case "add", "sub", "xchg", "min", "max", "and", "or", "xor":
	default:
		return nil
	}
	return func(c *Call) []emit.Value {
		c.arity(1 + operands)
		p, o := c.pointer(0), c.Ordering(memory.Relaxed, memory.ScopeDevice)
		if operation == "cmpxchg" {
			c.alike(overNumbers, c.Args[1:]...)
			return []emit.Value{c.CompareExchange(p, c.scalar(1), c.scalar(2), o, o.Order)}
		}
		return c.fetchAndUpdate(operation, p, 1, c.signed(0), o)
	}
}

// fetchAndUpdate applies an operation, as OpenCL 1.x names it, with the given argument as its operand.
func (c *Call) fetchAndUpdate(operation string, p emit.Value, argument int, signed bool, o emit.Ordering) []emit.Value {
	t := c.resultType()
	var operand emit.Value
	switch operation {
	case "inc":
		operation, operand = "add", c.Int(t, 1)
	case "dec":
		operation, operand = "add", c.Int(t, -1)
	default:
		operand = c.scalar(argument)
	}
	switch {
	case t.IsFloat() && operation != "xchg":
		operation = "f" + operation
	case !signed && (operation == "min" || operation == "max"):
		operation = "u" + operation
	}
	return []emit.Value{c.AtomicUpdate(operation, p, operand, o)}
}

func c11Atomic(operation string) Entry {
	switch operation = strings.TrimSuffix(operation, "_explicit"); operation {
	case "init":
		return func(c *Call) []emit.Value {
			c.arity(2)
			c.Store(c.pointer(0), c.Args[1], c.scalar(1).Type.Size())
			return nil
		}
	case "load":
		return func(c *Call) []emit.Value { return c.acquiringLoad(c.pointer(0), c.c11Ordering(1, 1)) }
	case "store":
		return func(c *Call) []emit.Value { return c.releasingStore(c.pointer(0), c.scalar(1), c.c11Ordering(2, 1)) }
	case "flag_clear":
		return func(c *Call) []emit.Value {
			return c.releasingStore(c.pointer(0), c.Int(emit.I32, 0), c.c11Ordering(1, 1))
		}
	case "flag_test_and_set":
		return func(c *Call) []emit.Value { return c.testAndSet(c.pointer(0), c.c11Ordering(1, 1)) }
	case "compare_exchange_strong", "compare_exchange_weak":
		return c11CompareExchange
	case "exchange":
		operation = "xchg"
	case "fetch_add", "fetch_sub", "fetch_min", "fetch_max", "fetch_and", "fetch_or", "fetch_xor":
		operation = operation[len("fetch_"):]
	default:
		return nil
	}
	return func(c *Call) []emit.Value {
		return c.fetchAndUpdate(operation, c.pointer(0), 1, c.signed(0), c.c11Ordering(2, 1))
	}
}

// c11Ordering reads the optional arguments that follow the operands: some orders, then a scope.
func (c *Call) c11Ordering(operands, orders int) emit.Ordering {
	o := c.Ordering(memory.AcquireRelease, memory.ScopeDevice)
	if len(c.Args) > operands {
		o.Order = c.openCLOrder(c.integer(operands))
	}
	if len(c.Args) > operands+orders {
		c.arity(operands + orders + 1)
		o.Scope = c.openCLScope(c.integer(operands + orders))
	}
	return o
}

// c11CompareExchange never fails spuriously.
func c11CompareExchange(c *Call) []emit.Value {
	where, desired, o := c.pointer(1), c.scalar(2), c.c11Ordering(3, 2)
	failed := o.Order
	if len(c.Args) > 3 {
		failed = c.openCLOrder(c.integer(4))
	}
	t, raw := desired.Type, emit.IntType(desired.Type.Bits)
	expected := c.Load(where, t, 1, t.Size())[0]
	old := c.CompareExchange(c.pointer(0), expected, desired, o, c.orderPart(failed, memory.Acquire))
	same := c.Equal(c.Bitcast(old, raw), c.Bitcast(expected, raw))
	c.If(c.Not(same), func() { c.Store(where, []emit.Value{old}, t.Size()) }, nil)
	return c.integerResult(same)
}

// orderPart keeps the half of an order that applies: a sequentially consistent load releases nothing.
func (c *Call) orderPart(order emit.Value, part memory.Order) emit.Value {
	return c.And(order, c.Int(emit.I32, int64(part)))
}

func (c *Call) acquiringLoad(p emit.Value, o emit.Ordering) []emit.Value {
	o.Order = c.orderPart(o.Order, memory.Acquire)
	return []emit.Value{c.AtomicLoad(p, c.resultType(), o)}
}

func (c *Call) releasingStore(p, value emit.Value, o emit.Ordering) []emit.Value {
	o.Order = c.orderPart(o.Order, memory.Release)
	c.AtomicStore(p, value, o)
	return nil
}

func (c *Call) testAndSet(p emit.Value, o emit.Ordering) []emit.Value {
	return c.integerResult(c.NonZero(c.AtomicUpdate("xchg", p, c.Int(emit.I32, 1), o)))
}
