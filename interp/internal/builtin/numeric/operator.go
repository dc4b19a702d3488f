package numeric

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// An Operator is an associative operation, as reductions and scans take one. Its value is the name
// that OpenCL, PTX and LLVM all give it.
type Operator string

// The operators.
const (
	Add Operator = "add"
	Mul Operator = "mul"
	And Operator = "and"
	Or  Operator = "or"
	Xor Operator = "xor"
	Min Operator = "min"
	Max Operator = "max"
)

// OperatorNamed reports whether a name is an operator's.
func OperatorNamed(name string) (Operator, bool) {
	switch op := Operator(name); op {
	case Add, Mul, And, Or, Xor, Min, Max:
		return op, true
	}
	return "", false
}

// Apply combines two integers or floats.
func (op Operator) Apply(b *emit.Builder, x, y emit.Value, signed bool) emit.Value {
	switch op {
	case Add:
		return b.Add(x, y)
	case Mul:
		return b.Mul(x, y)
	case And:
		return b.And(x, y)
	case Or:
		return b.Or(x, y)
	case Xor:
		return b.Xor(x, y)
	case Min:
		return b.Min(x, y, signed)
	case Max:
		return b.Max(x, y, signed)
	}
	panic("unknown operator " + op)
}

// Identity returns the operator's identity element in type t.
func (op Operator) Identity(c *call.Call, t emit.Type, signed bool) emit.Value {
	var least, greatest, one emit.Value
	if t.IsFloat() {
		least = c.Float(t, math.Inf(-1))
		greatest = c.Float(t, math.Inf(1))
		one = c.Float(t, 1)
	} else {
		least, greatest = Limits(c, t, signed)
		one = c.Int(t, 1)
	}
	switch op {
	case Min:
		return greatest
	case Max:
		return least
	case Mul:
		return one
	case And:
		return c.Int(t, -1)
	}
	return c.Bits(t, 0)
}
