package ptx

// A register holds the value that was last written to it, with its type, so constants and pointers
// stay what they are in straight-line code. Where paths join at a label, the registers that the
// assembly writes pass through variables, as plain bits.

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx/syntax"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
)

// carryFlag is the register that add.cc and its kind write.
var carryFlag = syntax.Symbol{Name: "the carry"}

// A block is a piece of inline assembly that is being expanded.
type block struct {
	call      *call.Call
	builtin   string // what sites are part of, unless an instruction names itself
	registers registerFile
	labels    map[syntax.Symbol]*flow.Block
	variables []variable
}

// A variable takes a register to a label.
type variable struct {
	register syntax.Symbol
	emit.Var
}

// ExpandAssembly expands a piece of inline assembly. Operands holds the value of each register that
// is set at its start, by name, and gets those at its end.
func ExpandAssembly(c *call.Call, text string, operands map[string]emit.Value) {
	statements, err := syntax.Parse(text)
	if err != nil {
		emit.Refuse("inline PTX: %v", err)
	}
	b := &block{call: c, builtin: c.Here.Builtin, registers: newRegisterFile(c, operands), labels: map[syntax.Symbol]*flow.Block{}}
	b.declareLabels(statements)
	for _, s := range statements {
		b.expand(s)
	}
	for symbol, x := range b.registers.values {
		if symbol.Scope == 0 {
			operands[symbol.Name] = x
		}
	}
}

func (b *block) declareLabels(statements []syntax.Statement) {
	var written []syntax.Symbol
	for _, s := range statements {
		if s.Label != nil {
			b.labels[*s.Label] = b.call.Graph.NewBlock()
			continue
		}
		destinations, _ := splitOperands(parseInstruction(b.call, s.Instruction), s.Operands)
		for _, destination := range destinations {
			if symbol, ok := destination.(*syntax.Symbol); ok && !slices.Contains(written, *symbol) {
				written = append(written, *symbol)
			}
		}
	}
	if len(b.labels) == 0 {
		return
	}
	for _, register := range written {
		b.variables = append(b.variables, variable{register, b.call.Declare(b.call.Int(emit.I64, 0))})
	}
}

// expand expands a statement, and adds its place to a refusal.
func (b *block) expand(s syntax.Statement) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case emit.Refusal:
			emit.Refuse("%s, in %v", cause, s.Place)
		default:
			panic(cause)
		}
	}()
	if s.Label != nil {
		b.enterLabel(b.labels[*s.Label])
		return
	}
	b.call.Here.Builtin = b.builtin
	guard := b.call.Bool(true)
	if s.Guard != nil {
		guard = b.registers.predicate(s.Guard)
	}
	in := parseInstruction(b.call, s.Instruction)
	if in.opcode == "bra" {
		b.branch(guard, in, s.Operands)
	} else {
		b.expandInstruction(guard, in, s.Operands)
	}
}

func (b *block) saveRegisters() {
	for _, v := range b.variables {
		if x, written := b.registers.values[v.register]; written {
			if x.Type.Bits > v.Type.Bits {
				emit.Refuse("the register %s is too wide to keep across a branch", v.register.Name)
			}
			b.call.Set(v.Var, registerAs(b.call, x, v.Type))
		}
	}
}

func (b *block) enterLabel(label *flow.Block) {
	b.saveRegisters()
	b.call.Jump(label)
	b.call.Block = label
	for _, v := range b.variables {
		b.registers.values[v.register] = b.call.Get(v.Var)
	}
	delete(b.registers.values, carryFlag)
}

func (b *block) branch(guard emit.Value, in *instruction, operands []syntax.Operand) {
	in.take("uni")
	in.need(len(in.modifiers) == 0 && len(operands) == 1)
	label := symbolOf(operands[0].Elements[0])
	target := b.labels[label]
	if target == nil {
		emit.Refuse("the label %s is not in the same piece of inline assembly", label.Name)
	}
	b.saveRegisters()
	next := b.call.Graph.NewBlock()
	b.call.Branch(guard, target, next)
	b.call.Block = next
}

func (b *block) expandInstruction(guard emit.Value, in *instruction, operands []syntax.Operand) {
	in.operation() // an unknown opcode is a better reason to refuse than its operands are
	destinations, sources := splitOperands(in, operands)
	written := scalars.Map(destinations, symbolOf)
	in.destinations = len(written)
	for _, source := range sources {
		in.sources = append(in.sources, b.registers.operand(source)...)
	}
	*in.carry = b.registers.values[carryFlag]
	setsCarry := slices.Contains(in.modifiers, "cc")
	if setsCarry {
		written = append(written, carryFlag)
	}
	b.registers.writeIf(guard, written, func() []emit.Value {
		results := in.expand()
		in.need(len(results) >= in.destinations)
		results = slices.Clone(results[:in.destinations])
		if setsCarry {
			in.need(in.carry.Valid())
			results = append(results, *in.carry)
		}
		return results
	})
}

// splitOperands separates what an instruction writes, which is its first operand or nothing, from
// what it reads.
func splitOperands(in *instruction, operands []syntax.Operand) (destinations []syntax.Expression, sources []syntax.Operand) {
	if len(operands) == 0 || operands[0].Address || !writesRegisters(in) {
		return nil, operands
	}
	return operands[0].Elements, operands[1:]
}

func writesRegisters(in *instruction) bool {
	switch in.opcode {
	case "bra", "cp", "nanosleep", "pmevent":
		return false
	case "bar", "barrier":
		return slices.Contains(in.modifiers, "red")
	}
	return true
}

func symbolOf(x syntax.Expression) syntax.Symbol {
	symbol, ok := x.(*syntax.Symbol)
	if !ok {
		emit.Refuse("the first operand must be a name")
	}
	return *symbol
}
