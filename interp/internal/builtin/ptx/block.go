package ptx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A Block is a piece of straight-line inline assembly that is being expanded. Its operands are the
// registers $0, $1 and so on, of which the outputs come first.
type Block struct {
	call      *call.Call
	registers map[string]emit.Value
	outputs   int
	carry     emit.Value
}

// NewBlock puts a call's arguments in the registers that LLVM's constraints give them.
func NewBlock(c *call.Call, constraints string) *Block {
	b := &Block{call: c, registers: map[string]emit.Value{}}
	args := Registers(c)
	for i, constraint := range strings.Split(constraints, ",") {
		indirect := strings.Contains(constraint, "*") // it is passed as a pointer
		switch {
		case constraint == "", strings.HasPrefix(constraint, "~"): // a clobber
		case strings.HasPrefix(constraint, "=") && !indirect:
			b.outputs++
		default:
			c.Require(len(args) > 0)
			b.registers[operandName(i)] = args[0]
			if _, err := strconv.Atoi(constraint); err == nil { // tied to an output
				b.registers["$"+constraint] = args[0]
			}
			args = args[1:]
		}
	}
	return b
}

func operandName(i int) string { return "$" + strconv.Itoa(i) }

// Results returns the outputs as the call's result.
func (b *Block) Results() []emit.Value {
	outputs := make([]emit.Value, b.outputs)
	for i := range outputs {
		outputs[i] = b.read(operandName(i))
	}
	return Results(b.call, outputs)
}

// Expand expands one statement, which is not blank.
func (b *Block) Expand(statement string) {
	words := strings.Fields(statement)
	if strings.HasPrefix(words[0], ".reg") {
		return // a register exists once it is written
	}
	guard := b.call.Bool(true)
	if predicate, guarded := strings.CutPrefix(words[0], "@"); guarded && len(words) > 1 {
		guard = b.readPredicate(predicate)
		words = words[1:]
	}
	in := parseInstruction(b.call, words[0])
	in.need(findOperation(in.opcode) != nil)
	in.carry = &b.carry

	operands := splitOperands(strings.Join(words[1:], ""))
	var destinations []string
	if writesRegisters(in) && len(operands) > 0 {
		destinations = operands[0]
		operands = operands[1:]
	}
	in.destinations = len(destinations)
	in.sources = scalars.Map(slices.Concat(operands...), b.read)
	for i, x := range b.expandIf(guard, in, destinations) {
		b.registers[destinations[i]] = x
	}
}

// expandIf returns what an instruction's destinations hold after it. Where its guard is false they
// keep their bits, and one never written holds zero.
func (b *Block) expandIf(guard emit.Value, in *instruction, destinations []string) []emit.Value {
	c := b.call
	asBits := func(x emit.Value) emit.Value { return registerAs(c, x, emit.I64) }
	before := scalars.Map(destinations, func(name string) emit.Value {
		if x, written := b.registers[name]; written {
			return asBits(x)
		}
		return c.Int(emit.I64, 0)
	})
	_, certain := guard.Constant()
	return scalars.ReplaceIf(c.Builder, guard, before, func() []emit.Value {
		results := in.expand()
		in.need(len(results) >= len(destinations))
		results = results[:len(destinations)]
		if certain {
			return results
		}
		in.need(!strings.Contains(in.text, ".cc")) // the carry could not leave the branch
		return scalars.Map(results, asBits)
	})
}

func writesRegisters(in *instruction) bool {
	switch in.opcode {
	case "st", "red", "prefetch", "prefetchu", "nanosleep":
		return false
	case "bar", "barrier":
		return slices.Contains(in.modifiers, "red")
	}
	return true
}

// splitOperands returns the names in each operand: one, or several for {a,b} and a|p.
func splitOperands(text string) (operands [][]string) {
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

// read returns the value of a register, a negated predicate, an address or a literal.
func (b *Block) read(operand string) emit.Value {
	c := b.call
	if value, ok := b.registers[operand]; ok {
		return value
	}
	if predicate, ok := strings.CutPrefix(operand, "!"); ok {
		return c.Not(b.readPredicate(predicate))
	}
	if address, ok := strings.CutPrefix(operand, "["); ok {
		return b.readAddress(strings.TrimSuffix(address, "]"))
	}
	if value, ok := specialRegister(c, strings.TrimPrefix(operand, "%")); ok {
		return value
	}
	return literal(c, operand)
}

func (b *Block) readPredicate(operand string) emit.Value {
	return registerAs(b.call, b.read(operand), emit.I1)
}

// readAddress reads BASE or BASE+OFFSET.
func (b *Block) readAddress(address string) emit.Value {
	base, offset, moved := strings.Cut(address, "+")
	p := AsPointer(b.call, b.read(base))
	if !moved {
		return p
	}
	distance := b.read(offset)
	b.call.Require(call.Integers(distance.Type))
	return b.call.Offset(p, distance, 1)
}

// hexFloats has the type for each prefix of a float that is written as its bits.
var hexFloats = map[string]emit.Type{"0f": emit.F32, "0d": emit.F64}

func literal(c *call.Call, text string) emit.Value {
	lower := strings.ToLower(text)
	for prefix, t := range hexFloats {
		if digits, ok := strings.CutPrefix(lower, prefix); ok {
			if raw, err := strconv.ParseUint(digits, 16, t.Bits); err == nil {
				return c.Bits(t, raw)
			}
		}
	}
	digits, negative := strings.CutPrefix(strings.TrimSuffix(lower, "u"), "-")
	if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
		if negative {
			n = -n
		}
		return c.Bits(emit.I64, n)
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		emit.Refuse("inline assembly reads %s, which it has not set and oclsim does not provide", text)
	}
	return c.Float(emit.F64, x)
}
