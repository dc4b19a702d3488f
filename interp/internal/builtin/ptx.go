package builtin

// PTX is the one description of NVIDIA's operations: inline assembly is parsed into it, and NVVM's
// intrinsics and libdevice's are translated to it by name. An instruction such as "add.rz.sat.f32"
// is an opcode, modifiers and types. Its expansion takes the modifiers that it understands, and one
// that is left over refuses the instruction, so none is ever ignored by accident.
//
// The reference is NVIDIA's "Parallel Thread Execution ISA"; testdata/gpu holds a GPU's results.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

type ptxType struct {
	emit.Type
	isSigned bool
	pair     bool // two 16-bit floats in a word
}

func parsePTXType(name string) (t ptxType, ok bool) {
	name, t.pair = strings.CutSuffix(name, "x2")
	switch name {
	case "pred":
		t.Type = emit.I1
	case "bf16":
		t.Type = emit.BF16
	case "f16", "f32", "f64":
		t.Kind = emit.Float
		t.Bits, _ = strconv.Atoi(name[1:])
	case "b8", "b16", "b32", "b64", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64":
		t.isSigned = name[0] == 's'
		t.Bits, _ = strconv.Atoi(name[1:])
	default:
		return t, false
	}
	return t, !t.pair || t.IsFloat() && t.Bits == 16
}

// ptxInstr is an instruction that is being expanded. Its embedded type is the first that it names.
type ptxInstr struct {
	*Call
	ptxType
	text, opcode string
	modifiers    []string
	types        []ptxType
	sources      []emit.Value // of any type, since registers are only bits
	destinations int
	carry        *emit.Value // the I1 that add.cc and its kind leave
}

// A ptxOp expands an instruction, and returns what its destinations get.
type ptxOp func(in *ptxInstr) []emit.Value

func ptxOperation(opcode string) ptxOp {
	for _, family := range [...]func(string) ptxOp{ptxArithmetic, ptxBits, ptxConversion, ptxMemory, ptxTeam} {
		if op := family(opcode); op != nil {
			return op
		}
	}
	return nil
}

// single is the ptxOp of an instruction with one result.
func single(f func(in *ptxInstr) emit.Value) ptxOp {
	return func(in *ptxInstr) []emit.Value { return []emit.Value{f(in)} }
}

func (c *Call) newPTX(text string, sources []emit.Value) *ptxInstr {
	words := strings.Split(text, ".")
	in := &ptxInstr{Call: c, text: text, opcode: words[0], sources: sources, destinations: 1, carry: new(emit.Value)}
	for _, word := range words[1:] {
		if t, ok := parsePTXType(word); ok {
			in.types = append(in.types, t)
		} else {
			in.modifiers = append(in.modifiers, word)
		}
	}
	if len(in.types) > 0 {
		in.ptxType = in.types[0]
	}
	return in
}

// ptx expands one instruction.
func (c *Call) ptx(text string, sources ...emit.Value) []emit.Value {
	return c.newPTX(text, sources).expand()
}

// asPTX returns the entry of a function that is one instruction, on its arguments in order.
func asPTX(text string) Entry {
	return func(c *Call) []emit.Value { return c.resultsFrom(c.ptx(text, c.registers()...)) }
}

// registers returns each argument as one value.
func (c *Call) registers() []emit.Value {
	registers := make([]emit.Value, len(c.Args))
	for i, arg := range c.Args {
		if registers[i] = arg[0]; len(arg) > 1 {
			registers[i] = c.Extract(arg, 0, emit.IntType(len(arg)*arg[0].Type.Bits))
		}
	}
	return registers
}

// resultsFrom gives an instruction's results the call's types. One register may fill a vector.
func (c *Call) resultsFrom(registers []emit.Value) []emit.Value {
	if len(registers) == 1 && len(c.Result) > 1 {
		return c.Reinterpret(registers, c.Result[0], len(c.Result))
	}
	results := make([]emit.Value, len(c.Result))
	for i, t := range c.Result {
		results[i] = c.registerAs(registers[i], t)
	}
	return results
}

// registerAs reads the low bits of a register as a type.
func (c *Call) registerAs(x emit.Value, t emit.Type) emit.Value {
	switch {
	case x.Type == t:
		return x
	case x.Type.Kind == emit.Pointer && t.Kind == emit.Pointer:
		return c.Bitcast(x, t)
	case x.Type.IsFloat() && t.IsFloat() && x.Type.Bits != t.Bits: // a literal
		return c.FloatCast(x, t)
	case t == emit.I1:
		return c.NonZero(x)
	}
	return c.Bitcast(c.Resize(c.Bitcast(x, emit.IntType(x.Type.Bits)), emit.IntType(t.Bits), false), t)
}

func (in *ptxInstr) expand() []emit.Value {
	op := ptxOperation(in.opcode)
	in.need(op != nil)
	if in.pair && ptxArithmetic(in.opcode) != nil {
		return in.expandHalves()
	}
	results := op(in)
	in.need(len(in.modifiers) == 0 && len(results) >= in.destinations*min(len(results), 1))
	return results
}

func (in *ptxInstr) expandHalves() []emit.Value {
	var halves []emit.Value
	for _, start := range []int{0, 16} {
		half := *in
		half.pair, half.modifiers = false, slices.Clone(in.modifiers)
		half.sources = mapScalars(in.sources, func(x emit.Value) emit.Value { return in.Extract([]emit.Value{x}, start, in.Type) })
		halves = append(halves, half.expand()[0])
	}
	return []emit.Value{in.Extract(halves, 0, emit.I32)}
}

// need refuses the instruction unless ok.
func (in *ptxInstr) need(ok bool) {
	if !ok {
		emit.Refuse("the PTX instruction %s is not supported", in.text)
	}
}

// take removes the first modifier that is one of names, and returns it, or "".
func (in *ptxInstr) take(names ...string) string {
	for i, modifier := range in.modifiers {
		if slices.Contains(names, modifier) {
			in.modifiers = slices.Delete(in.modifiers, i, i+1)
			return modifier
		}
	}
	return ""
}

func (in *ptxInstr) has(name string) bool { return in.take(name) != "" }

func (in *ptxInstr) sourceAs(i int, t emit.Type) emit.Value {
	in.need(i < len(in.sources) && t.Bits > 0)
	return in.registerAs(in.sources[i], t)
}

// source returns a source operand in the instruction's type, and word as an I32.
func (in *ptxInstr) source(i int) emit.Value { return in.sourceAs(i, in.Type) }
func (in *ptxInstr) word(i int) emit.Value   { return in.sourceAs(i, emit.I32) }

// extended returns a result as a register of any width would hold it.
func (in *ptxInstr) extended(x emit.Value) emit.Value {
	if in.isSigned {
		return in.Resize(x, emit.I64, true)
	}
	return x
}

func (c *Call) int32(n int64) emit.Value { return c.Int(emit.I32, n) }

// masked returns x & bits.
func (c *Call) masked(x emit.Value, bits int64) emit.Value { return c.And(x, c.Int(x.Type, bits)) }

func ptxTypeName(t emit.Type, signed bool) string {
	prefix := "u"
	switch {
	case t.Kind == emit.BFloat:
		prefix = "bf"
	case t.Kind == emit.Float:
		prefix = "f"
	case signed:
		prefix = "s"
	}
	return prefix + strconv.Itoa(t.Bits)
}
