package memmodel

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// acquirePart keeps the half of an order that applies to a load, which releases nothing even when
// it is sequentially consistent. The same holds for a compare-exchange that fails.
func acquirePart(c *call.Call, order emit.Value) emit.Value {
	return numeric.Masked(c, order, int64(memory.Acquire|memory.Sequential))
}

// Load returns the result of an atomic load.
func Load(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
	o.Order = acquirePart(c, o.Order)
	return []emit.Value{c.AtomicLoad(p, c.ResultType(call.Anything), o)}
}

// Store builds an atomic store, which acquires nothing.
func Store(c *call.Call, p, value emit.Value, o emit.Ordering) {
	o.Order = numeric.Masked(c, o.Order, int64(memory.Release|memory.Sequential))
	c.AtomicStore(p, value, o)
}

// TestAndSet sets an atomic flag, and returns as the result whether it was set.
func TestAndSet(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
	return c.IntegerResult(c.NonZero(c.AtomicUpdate("xchg", p, c.Int(emit.I32, 1), o)))
}

// ClearFlag clears an atomic flag.
func ClearFlag(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
	Store(c, p, c.Int(emit.I32, 0), o)
	return nil
}

// CompareExchange returns what p held, and stores desired if that was expected.
func CompareExchange(c *call.Call, p, expected, desired emit.Value, o emit.Ordering, failureOrder emit.Value) emit.Value {
	return c.CompareExchange(p, expected, desired, o, acquirePart(c, failureOrder))
}

// An Update is an atomic read-modify-write whose result is the old value.
type Update struct {
	Operation  string // as OpenCL 1.x names it
	OperandArg int    // the index of the argument that is its operand; inc and dec have none
	Signed     bool
}

// Apply returns the result of the update at p.
func (u Update) Apply(c *call.Call, p emit.Value, o emit.Ordering) []emit.Value {
	operation := u.Operation
	var operand emit.Value
	switch operation {
	case "inc":
		operation = "add"
		operand = c.Int(c.ResultType(call.Integers), 1)
	case "dec":
		operation = "add"
		operand = c.Int(c.ResultType(call.Integers), -1)
	case "xchg":
		operand = c.Scalar(u.OperandArg, call.Anything)
	default:
		operand = c.Scalar(u.OperandArg, call.Numbers)
	}
	c.Require(operand.Type.Bits <= 64)
	return []emit.Value{c.AtomicUpdate(RMWName(operation, operand.Type, u.Signed), p, operand, o)}
}

// RMWName returns the name that LLVM's atomicrmw has for an operation on a type.
func RMWName(operation string, t emit.Type, signed bool) string {
	switch {
	case operation == "xchg":
		return operation
	case t.IsFloat():
		return "f" + operation
	case !signed && (operation == "min" || operation == "max"):
		return "u" + operation
	}
	return operation
}
