package lower

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
)

// Where a variable starts decides which accesses to it are aligned. A GPU's compiler packs the local
// variables that a kernel uses in the order of their declarations, and dynamic shared memory after
// them. Every other object starts well aligned.
//
// Under StrictAlignment a variable has only the alignment that it declares. A kernel that looks at
// addresses may find a better aligned place inside one, so there it starts at the worst address that
// it could have. Program-scope variables get theirs elsewhere, and so stay well aligned.

const (
	dynamicSharedAlignment = 16
	wordSize               = 4
)

func (l *lowerer) declaredAlignment(g *ir.Global) int64 {
	if g.Align != 0 {
		return int64(g.Align)
	}
	return l.layout.Align(g.ValueType)
}

// layOut gives each variable its Start.
func (l *lowerer) layOut() {
	if l.widensAtomics { // the library takes the whole word round a narrow value
		for _, o := range l.kernel.Objects {
			if o.Space == memory.Local && o.Align != 0 {
				o.Align = max(o.Align, wordSize)
			}
		}
	}
	if l.StrictAlignment {
		l.layOutStrictly()
	} else {
		l.packLocals()
	}
}

func (l *lowerer) packLocals() {
	var declared, dynamic []*code.Object
	for _, o := range l.kernel.Objects {
		switch o.Kind {
		case code.LocalObject:
			declared = append(declared, o)
		case code.SharedObject:
			dynamic = append(dynamic, o)
		}
	}
	slices.SortFunc(declared, func(a, b *code.Object) int { return cmp.Compare(a.Index, b.Index) })
	end := int64(0)
	for _, o := range append(declared, dynamic...) {
		o.Start = ir.RoundUp(end, o.Align)
		end = o.Start + o.Size
	}
}

func (l *lowerer) layOutStrictly() {
	seesAddresses := l.seesAddresses()
	for _, o := range l.kernel.Objects {
		if o.Align == 0 || seesAddresses && o.Kind == code.VariableObject {
			continue
		}
		o.Start = o.Align
		o.Floating = !seesAddresses
	}
}

// seesAddresses reports whether any function that the kernel reaches makes an integer of a pointer.
func (l *lowerer) seesAddresses() bool {
	for _, facts := range l.facts {
		for _, block := range facts.order {
			if slices.ContainsFunc(block.Instrs, takesAddress) {
				return true
			}
		}
	}
	return false
}

func takesAddress(in *ir.Instr) bool {
	return in.Op == ir.PtrToInt || slices.ContainsFunc(in.Args, func(arg ir.Value) bool {
		constant, ok := arg.(*ir.Const)
		return ok && constant.Kind == ir.ConstExpr && takesAddress(constant.Expr)
	})
}

// mayBeMisaligned reports whether an access to a private variable asks for more than the variable is sure to have.
func (l *lowerer) mayBeMisaligned(o *code.Object, align int64) bool {
	return l.StrictAlignment && o.Align != 0 && align > o.Align
}
