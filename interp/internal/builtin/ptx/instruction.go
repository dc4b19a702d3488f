package ptx

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// An instruction is one that is being expanded.
type instruction struct {
	call         *call.Call
	text, opcode string
	operandType                // the first that it names
	types        []operandType // all of them
	modifiers    []string      // those that no one has taken yet
	sources      []emit.Value  // registers, of any type; each element of {a, b} is one, and [a+4] is a pointer
	destinations int
	space        memory.Space // that a load, store or atomic names
	carry        *emit.Value  // the I1 that add.cc and its kind leave
}

// parseInstruction reads an instruction's opcode, modifiers and types. It has no sources yet.
func parseInstruction(c *call.Call, text string) *instruction {
	words := strings.Split(text, ".")
	in := &instruction{call: c, text: text, opcode: words[0], destinations: 1, space: memory.Generic, carry: new(emit.Value)}
	for _, word := range words[1:] {
		if t, ok := parseType(word); ok {
			in.types = append(in.types, t)
		} else {
			in.modifiers = append(in.modifiers, word)
		}
	}
	if len(in.types) > 0 {
		in.operandType = in.types[0]
	}
	return in
}

// operation refuses an instruction whose opcode has none.
func (in *instruction) operation() operation {
	if feature := hopperFeature(in.text); feature != "" {
		emit.Refuse("the PTX instruction %s belongs to %s, and oclsim runs code up to sm_89", in.text, feature)
	}
	op := findOperation(in.opcode)
	in.need(op != nil)
	return op
}

func (in *instruction) expand() []emit.Value {
	op := in.operation()
	if in.pair && findArithmetic(in.opcode) != nil {
		return in.expandHalves()
	}
	results := op(in.call, in)
	in.need(len(in.modifiers) == 0)
	in.need(len(results) == 0 || len(results) >= in.destinations)
	return results
}

// expandHalves expands an instruction on pairs once for each half of its sources.
func (in *instruction) expandHalves() []emit.Value {
	var halves []emit.Value
	for _, start := range []int{0, 16} {
		half := *in
		half.pair = false
		half.modifiers = slices.Clone(in.modifiers)
		half.sources = scalars.Map(in.sources, func(x emit.Value) emit.Value {
			return in.call.Extract([]emit.Value{x}, start, in.Type)
		})
		halves = append(halves, half.expand()[0])
	}
	return []emit.Value{in.call.Extract(halves, 0, emit.I32)}
}

// need refuses the instruction unless ok.
func (in *instruction) need(ok bool) {
	if !ok {
		emit.Refuse("the PTX instruction %s is not supported", in.text)
	}
}

// takeOneOf removes the first modifier that is one of names, and returns it, or "".
func (in *instruction) takeOneOf(names ...string) string {
	for i, modifier := range in.modifiers {
		if slices.Contains(names, modifier) {
			in.modifiers = slices.Delete(in.modifiers, i, i+1)
			return modifier
		}
	}
	return ""
}

// needOneOf is takeOneOf that refuses an instruction with none of them.
func (in *instruction) needOneOf(names ...string) string {
	modifier := in.takeOneOf(names...)
	in.need(modifier != "")
	return modifier
}

// take removes a modifier, and reports whether the instruction had it.
func (in *instruction) take(name string) bool { return in.takeOneOf(name) != "" }

// takeRounding takes .rn, .rz, .rp or .rm, each followed by suffix.
func (in *instruction) takeRounding(suffix string) numeric.Rounding {
	switch {
	case in.take("rn" + suffix):
		return numeric.NearestEven
	case in.take("rz" + suffix):
		return numeric.TowardsZero
	case in.take("rp" + suffix):
		return numeric.TowardsPositive
	case in.take("rm" + suffix):
		return numeric.TowardsNegative
	}
	return numeric.DefaultRounding
}

// sourceAs returns a source operand in a given type.
func (in *instruction) sourceAs(i int, t emit.Type) emit.Value {
	in.need(i < len(in.sources) && t.Bits > 0)
	return registerAs(in.call, in.sources[i], t)
}

// source returns a source operand in the instruction's type.
func (in *instruction) source(i int) emit.Value { return in.sourceAs(i, in.Type) }

// elements returns a source operand as one value of a type, or as the two of a pair.
func (in *instruction) elements(i int, t operandType) []emit.Value {
	if t.pair {
		return in.call.Reinterpret([]emit.Value{in.word(i)}, t.Type, 2)
	}
	return []emit.Value{in.sourceAs(i, t.Type)}
}

// word returns a source operand as an I32.
func (in *instruction) word(i int) emit.Value { return in.sourceAs(i, emit.I32) }

// predicate returns a source operand as an I1.
func (in *instruction) predicate(i int) emit.Value { return in.sourceAs(i, emit.I1) }

// address returns the first source operand as a pointer.
func (in *instruction) address() emit.Value {
	in.need(len(in.sources) > 0)
	p := AsPointer(in.call, in.sources[0])
	if in.space != memory.Generic {
		p.Type.Space = in.space
	}
	return p
}

// extended returns a result as a register of any width would hold it.
func (in *instruction) extended(x emit.Value) emit.Value {
	if in.signed {
		return in.call.Resize(x, emit.I64, true)
	}
	return x
}
