package lower

import (
	"regexp"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Where the source casts a variable's address and accesses it at once, as in *(float4 *)&tile[i],
// clang gives the access only the variable's alignment, and so compiles it safely. nvcc believes the
// cast. For CUDA, the alignment of the type that was cast to is therefore worked out again. The IR
// does not name that type, so this is done only where the evidence is plain.

// A variableAddress is a pointer that comes straight from a variable, through subscripts and casts.
type variableAddress struct {
	variable *ir.Type
	// maySelectMember says that a struct is on the way, which may be a packed one.
	maySelectMember bool
}

func asVariableAddress(pointer ir.Value) (address variableAddress, ok bool) {
	for {
		pointer = ir.WithoutCasts(pointer)
		if global, ok := pointer.(*ir.Global); ok {
			address.variable = global.ValueType
			return address, true
		}
		in := ir.AsInstr(pointer)
		switch {
		case in != nil && in.Op == ir.Alloca:
			address.variable = in.Elem
			return address, true
		case in == nil || in.Op != ir.GetElementPtr:
			return address, false
		}
		foldedToBytes := in.Block == nil && in.Elem.Kind == ir.Int && in.Elem.Bits == 8
		address.maySelectMember = address.maySelectMember || foldedToBytes || holdsStructs(in.Elem)
		pointer = in.Args[0]
	}
}

func holdsStructs(t *ir.Type) bool {
	return t.Kind == ir.Struct || t.Kind == ir.Array && holdsStructs(t.Elem)
}

// holdsStructOfSize reports whether a type is or holds a struct of some size, which can be copied without a cast.
func (l *lowerer) holdsStructOfSize(t *ir.Type, size int64) bool {
	holds := func(t *ir.Type) bool { return l.holdsStructOfSize(t, size) }
	switch {
	case t.Kind == ir.Array:
		return holds(t.Elem)
	case t.Kind != ir.Struct || t.Opaque || l.layout.Size(t) < size:
		return false
	}
	return l.layout.Size(t) == size || slices.ContainsFunc(t.Fields, holds)
}

func (f *frame) believesCasts() bool {
	return f.program.Target.Dialect == program.CUDA && ir.Of(f.program).Compiled && !f.source.Optimized
}

// widestAccess is the most bytes that a GPU loads or stores at once.
const widestAccess = 16

// accessAlignment returns the alignment that a load or store needs.
func (f *frame) accessAlignment(in *ir.Instr, pointer ir.Value) int64 {
	stated, t := int64(in.Align), in.Typ
	if in.Op == ir.Store {
		t = in.Args[0].Type()
	}
	if f.program.Target.Dialect.LikeCUDA() { // a member may claim all of its struct's, which no instruction needs
		stated = min(stated, widestAccess)
	}
	if !f.believesCasts() || t.Kind == ir.Struct || t.Kind == ir.Array || stated >= f.layout.Align(t) {
		return stated
	}
	address, ok := asVariableAddress(pointer)
	if !ok || address.maySelectMember || holdsStructs(address.variable) {
		return stated
	}
	return min(f.layout.Align(t), widestAccess)
}

// copiesBytes matches a line that may ask for a copy of bytes. In the IR that looks like an assignment.
var copiesBytes = regexp.MustCompile(`(?i)mem_?(cpy|move)|bit_?cast`)

// castAlignment returns the alignment that one end of a struct's assignment needs for having been
// cast, or 0. The other end, which states the given alignment, shows what the struct's is.
func (f *frame) castAlignment(end, other ir.Value, otherAlign, size int64) int64 {
	isCast := func(pointer ir.Value) bool {
		address, ok := asVariableAddress(pointer)
		return ok && !f.holdsStructOfSize(address.variable, size)
	}
	if !f.believesCasts() || otherAlign <= 1 || size%otherAlign != 0 || !isCast(end) || isCast(other) {
		return 0
	}
	place := describe.Stack(f.program, ir.Of(&f.Here))[0]
	if line := f.program.SourceLine(place); line == "" || place.Instruction != "" || copiesBytes.MatchString(line) {
		return 0
	}
	return otherAlign
}
