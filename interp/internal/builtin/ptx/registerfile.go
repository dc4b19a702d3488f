package ptx

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx/syntax"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// sink is the destination of a result that is not wanted.
var sink = syntax.Symbol{Name: "_"}

// A registerFile holds the registers that a piece of inline assembly has set, and evaluates operands.
type registerFile struct {
	call   *call.Call
	values map[syntax.Symbol]emit.Value
}

func newRegisterFile(c *call.Call, operands map[string]emit.Value) registerFile {
	r := registerFile{call: c, values: map[syntax.Symbol]emit.Value{}}
	for name, x := range operands {
		r.values[syntax.Symbol{Name: name}] = x
	}
	return r
}

// writeIf gives registers what results builds, in the lanes where a guard is true. In the others
// they keep their bits, and one never written holds zero.
func (r registerFile) writeIf(guard emit.Value, registers []syntax.Symbol, results func() []emit.Value) {
	c := r.call
	if holds, known := guard.Constant(); known && holds != 0 {
		r.write(registers, results())
		return
	}
	var vars []emit.Var
	takeResults := func() {
		for i, x := range results() {
			t := x.Type
			if old, written := r.values[registers[i]]; written && old.Type != t {
				t = emit.IntType(max(t.Bits, old.Type.Bits))
			}
			vars = append(vars, c.NewVar(registerAs(c, x, t)))
		}
	}
	keepOld := func() {
		for i, v := range vars {
			if old, written := r.values[registers[i]]; written {
				c.Set(v, registerAs(c, old, v.Type))
			} else {
				c.Set(v, c.Bits(v.Type, 0))
			}
		}
	}
	// Both arms are built even for a guard that is false, since the first finds the types.
	c.If(c.Get(c.NewVar(guard)), takeResults, keepOld)
	r.write(registers, scalars.Map(vars, c.Get))
}

func (r registerFile) write(registers []syntax.Symbol, values []emit.Value) {
	for i, register := range registers {
		r.values[register] = values[i]
	}
}

// operand returns the values of an operand's elements. An address starts with a pointer.
func (r registerFile) operand(operand syntax.Operand) []emit.Value {
	if !operand.Address {
		return scalars.Map(operand.Elements, r.evaluate)
	}
	coordinates := scalars.Map(operand.Elements[1:], r.evaluate)
	return append([]emit.Value{r.address(operand.Elements[0])}, coordinates...)
}

// address moves a pointer by its offsets, so that it stays in the object of its base.
func (r registerFile) address(x syntax.Expression) emit.Value {
	if sum, ok := x.(syntax.Binary); ok {
		switch sum.Operator {
		case "+":
			return r.call.Offset(r.address(sum.X), r.integer(sum.Y), 1)
		case "-":
			return r.call.Offset(r.address(sum.X), r.integer(sum.Y), -1)
		}
	}
	return AsPointer(r.call, r.evaluate(x))
}

func (r registerFile) predicate(x syntax.Expression) emit.Value {
	return registerAs(r.call, r.evaluate(x), emit.I1)
}

// integer returns an operand of a constant expression, as an I64.
func (r registerFile) integer(x syntax.Expression) emit.Value {
	n := r.evaluate(x)
	if !call.Integers(n.Type) {
		emit.Refuse("an offset or an operator's operand is not an integer")
	}
	return r.call.Resize(n, emit.I64, true)
}

func (r registerFile) evaluate(x syntax.Expression) emit.Value {
	switch x := x.(type) {
	case syntax.Integer:
		return r.call.Bits(emit.I64, uint64(x))
	case syntax.Float:
		return r.call.Bits(emit.Type{Kind: emit.Float, Bits: x.Width}, x.Bits)
	case syntax.Unary:
		return r.unary(x)
	case syntax.Binary:
		return r.binary(x)
	}
	return r.read(symbolOf(x))
}

func (r registerFile) read(register syntax.Symbol) emit.Value {
	if x, written := r.values[register]; written && register != sink {
		return x
	}
	x, special := specialRegister(r.call, strings.TrimPrefix(register.Name, "%"))
	if !special {
		emit.Refuse("inline assembly reads %s, which it has not set and oclsim does not provide", register.Name)
	}
	return x
}

func (r registerFile) unary(x syntax.Unary) emit.Value {
	switch x.Operator {
	case "!":
		return r.call.Not(r.predicate(x.X))
	case "~":
		return r.call.Not(r.integer(x.X))
	case "-":
		if operand := r.evaluate(x.X); operand.Type.IsFloat() {
			return r.call.Neg(operand)
		}
		return r.call.Neg(r.integer(x.X))
	}
	return r.evaluate(x.X)
}

func (r registerFile) binary(expression syntax.Binary) emit.Value {
	c := r.call
	x, y := r.integer(expression.X), r.integer(expression.Y)
	switch expression.Operator {
	case "+":
		return c.Add(x, y)
	case "-":
		return c.Sub(x, y)
	case "*":
		return c.Mul(x, y)
	case "&":
		return c.And(x, y)
	case "|":
		return c.Or(x, y)
	case "^":
		return c.Xor(x, y)
	case "<<":
		return c.Shl(x, y)
	case ">>":
		return c.Shr(x, y, true)
	}
	c.RequireDivisor(y)
	if expression.Operator == "/" {
		return c.Div(x, y, true)
	}
	return c.Rem(x, y, false)
}
