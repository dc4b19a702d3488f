// Package builtintest expands built-ins without a kernel. On constants an expansion folds to its value.
package builtintest

import (
	"math"
	"math/big"
	"testing"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/program"
)

// Try returns an entry's result, or why it refuses the call. Any other panic goes on.
func Try(entry builtin.Entry, c *builtin.Call) (result []emit.Value, refusal string) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case emit.Refusal:
			refusal = string(cause)
		default:
			panic(cause)
		}
	}()
	return entry(c), ""
}

// TrySymbol is Try for the entry of the call's symbol, in OpenCL.
func TrySymbol(c *builtin.Call) (result []emit.Value, refusal string) {
	entry, _ := builtin.Lookup(c.Symbol, program.Target{})
	if entry == nil {
		return nil, "not found"
	}
	return Try(entry, c)
}

// Expand returns the result of a call that must not be refused.
func Expand(t *testing.T, b *emit.Builder, symbol string, result []emit.Type, args ...[]emit.Value) []emit.Value {
	t.Helper()
	values, refusal := TrySymbol(&builtin.Call{Builder: b, Symbol: symbol, Args: args, Result: result})
	if refusal != "" {
		t.Fatalf("%s: %s", symbol, refusal)
	}
	return values
}

// Unknown returns a value that is not a constant.
func Unknown(b *emit.Builder, t emit.Type) emit.Value {
	nodes := emit.Nodes(nil)
	for _, class := range t.Classes() {
		nodes = append(nodes, b.Graph.NewParam(class))
	}
	return emit.Make(t, nodes...)
}

// Integer returns the constant that has the low bits of x.
func Integer(b *emit.Builder, t emit.Type, x *big.Int) emit.Value {
	word := func(start uint) uint64 {
		shifted := new(big.Int).Rsh(x, start)
		return shifted.And(shifted, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	}
	if t.Bits <= 64 {
		return b.Bits(t, word(0))
	}
	return b.Wide(t, word(0), word(64))
}

// FloatValue returns the value of a floating-point constant.
func FloatValue(t *testing.T, v emit.Value) float64 {
	bits, known := v.Constant()
	if !known {
		t.Fatal("an expansion on constants did not fold")
	}
	return scalar.Float(bits, v.Type.Bits)
}
