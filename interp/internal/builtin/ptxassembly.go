package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// inlineAssembly returns the entry for straight-line PTX, and for any target's empty assembly.
func inlineAssembly(asm *ir.InlineAsm) Entry {
	return func(c *Call) []emit.Value {
		a := assembly{Call: c, registers: map[string]emit.Value{}}
		outputs := a.bind(asm.Constraints)
		family := ir.FamilyOf(ir.Of(c.Program).Triple)
		for _, statement := range assemblyStatements(asm.Template, family) {
			switch {
			case family == ir.NVPTX:
				a.run(statement)
			case family != ir.AMDGCN || !amdgcnStatement(c, statement):
				emit.Refuse("the inline assembly %q is not supported", statement)
			}
		}
		results := make([]emit.Value, outputs)
		for i := range results {
			results[i] = a.read("$" + strconv.Itoa(i))
		}
		return c.resultsFrom(results)
	}
}

func assemblyStatements(template string, family ir.Family) (statements []string) {
	var text strings.Builder
	for line := range strings.Lines(template) {
		line, _, _ = strings.Cut(line, "//")
		if text.WriteString(line + " "); family != ir.NVPTX {
			text.WriteByte(';')
		}
	}
	// LLVM escapes braces and bars.
	plain := strings.NewReplacer("$(", "{", "$)", "}", "$|", "|").Replace(text.String())
	for statement := range strings.SplitSeq(plain, ";") {
		if statement = strings.TrimSpace(strings.TrimLeft(statement, "{} \t\r\n")); statement != "" {
			statements = append(statements, statement)
		}
	}
	return statements
}

// assembly is a piece of PTX that is being expanded. Its operands are the registers $0, $1 and so on.
type assembly struct {
	*Call
	registers map[string]emit.Value
	carry     emit.Value
}

// bind puts the arguments in their registers, and returns the number of outputs, which come first.
func (a *assembly) bind(constraints string) (outputs int) {
	args := a.Call.registers()
	for i, constraint := range strings.Split(constraints, ",") {
		switch {
		case constraint == "" || constraint[0] == '~':
		case constraint[0] == '=' && !strings.Contains(constraint, "*"):
			outputs++
		default:
			a.registers["$"+strconv.Itoa(i)] = args[0]
			if _, err := strconv.Atoi(constraint); err == nil { // tied to an output
				a.registers["$"+constraint] = args[0]
			}
			args = args[1:]
		}
	}
	return outputs
}

func (a *assembly) run(statement string) {
	words := strings.Fields(statement)
	if strings.HasPrefix(words[0], ".reg") {
		return // a register exists once it is written
	}
	guard := a.Bool(true)
	if predicate, guarded := strings.CutPrefix(words[0], "@"); guarded && len(words) > 1 {
		guard, words = a.registerAs(a.read(predicate), emit.I1), words[1:]
	}
	in := a.newPTX(words[0], nil)
	in.need(ptxOperation(in.opcode) != nil)
	in.carry = &a.carry
	operands := splitPTXOperands(strings.Join(words[1:], ""))
	var destinations []string
	if in.writesRegisters() && len(operands) > 0 {
		destinations, operands = operands[0], operands[1:]
	}
	in.destinations = len(destinations)
	for _, name := range slices.Concat(operands...) {
		in.sources = append(in.sources, a.read(name))
	}

	// Where the guard is false the destinations keep their bits, and one never written holds zero.
	before := make([]emit.Value, len(destinations))
	for i, name := range destinations {
		if before[i] = a.Int(emit.I64, 0); a.registers[name].Valid() {
			before[i] = a.registerAs(a.registers[name], emit.I64)
		}
	}
	_, certain := guard.Constant()
	after := a.replacedIf(guard, before, func() []emit.Value {
		results := in.expand()
		in.need(len(results) >= len(destinations) && (certain || !strings.Contains(in.text, ".cc")))
		if results = results[:len(destinations)]; certain {
			return results
		}
		return mapScalars(results, func(x emit.Value) emit.Value { return a.registerAs(x, emit.I64) })
	})
	for i, name := range destinations {
		a.registers[name] = after[i]
	}
}

func (in *ptxInstr) writesRegisters() bool {
	switch in.opcode {
	case "st", "red", "prefetch", "prefetchu", "nanosleep":
		return false
	case "bar", "barrier":
		return slices.Contains(in.modifiers, "red")
	}
	return true
}

// splitPTXOperands returns the names in each operand: one, or several for {a,b} and a|p.
func splitPTXOperands(text string) (operands [][]string) {
	for text != "" {
		var operand string
		if inner, braced := strings.CutPrefix(text, "{"); braced {
			operand, text, _ = strings.Cut(inner, "}")
			text = strings.TrimPrefix(text, ",")
		} else {
			operand, text, _ = strings.Cut(text, ",")
		}
		operands = append(operands, strings.FieldsFunc(operand, func(r rune) bool { return r == ',' || r == '|' }))
	}
	return operands
}

func (a *assembly) read(operand string) emit.Value {
	if value, ok := a.registers[operand]; ok {
		return value
	}
	if predicate, ok := strings.CutPrefix(operand, "!"); ok {
		return a.Not(a.registerAs(a.read(predicate), emit.I1))
	}
	if address, ok := strings.CutPrefix(operand, "["); ok {
		base, offset, moved := strings.Cut(strings.TrimSuffix(address, "]"), "+")
		p := a.genericPointer(a.read(base))
		if moved {
			p = a.Offset(p, a.read(offset), 1)
		}
		return p
	}
	if value, ok := a.specialRegister(strings.TrimPrefix(operand, "%")); ok {
		return value
	}
	return a.literal(operand)
}

// genericPointer returns a pointer, or an address of any width, as a pointer.
func (c *Call) genericPointer(x emit.Value) emit.Value {
	if x.Type.Kind == emit.Pointer {
		return x
	}
	return c.registerAs(x, emit.Type{Kind: emit.Pointer, Bits: 64, Space: memory.Generic})
}

func (a *assembly) literal(text string) emit.Value {
	lower := strings.ToLower(text)
	for prefix, t := range map[string]emit.Type{"0f": emit.F32, "0d": emit.F64} {
		if digits, ok := strings.CutPrefix(lower, prefix); ok {
			if bits, err := strconv.ParseUint(digits, 16, t.Bits); err == nil {
				return a.Bits(t, bits)
			}
		}
	}
	digits, negative := strings.CutPrefix(strings.TrimSuffix(lower, "u"), "-")
	if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
		if negative {
			n = -n
		}
		return a.Bits(emit.I64, n)
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		emit.Refuse("inline assembly reads %s, which it has not set and oclsim does not provide", text)
	}
	return a.Float(emit.F64, x)
}
