package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/ir"
)

// facts is what is worked out once about a function, however often it is inlined.
type facts struct {
	order   []*ir.Block // the reachable blocks, each after those that dominate it
	size    int         // in instructions
	returns int
	// allocas gives, by ID, the alloca that an instruction is, or is a cast of.
	allocas []*alloca
	lanes   vectorLanes
}

type alloca struct {
	instr *ir.Instr
	// plain says that it holds one scalar and is only ever loaded and stored as such.
	plain bool
	// marked says that lifetime markers bracket its uses.
	marked   bool
	variable *ir.Variable
}

func (l *lowerer) factsOf(f *ir.Function) *facts {
	if known := l.facts[f]; known != nil {
		return known
	}
	facts := &facts{order: reversePostorder(f), allocas: make([]*alloca, f.NumValues)}
	l.facts[f] = facts
	for _, block := range facts.order {
		facts.size += len(block.Instrs)
		for _, in := range block.Instrs {
			facts.note(in)
		}
	}
	for _, block := range facts.order { // phis may name what comes later
		for _, in := range block.Instrs {
			facts.noteUses(in)
		}
	}
	facts.lanes = findVectorLanes(facts.order)
	return facts
}

func reversePostorder(f *ir.Function) (order []*ir.Block) {
	seen := make([]bool, len(f.Blocks))
	var visit func(*ir.Block)
	visit = func(b *ir.Block) {
		seen[b.Index] = true
		for _, succ := range slices.Backward(b.Instrs[len(b.Instrs)-1].Blocks) {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		order = append(order, b)
	}
	visit(f.Blocks[0])
	slices.Reverse(order)
	return order
}

func (f *facts) allocaOf(v ir.Value) *alloca {
	if in, ok := v.(*ir.Instr); ok {
		return f.allocas[in.ID]
	}
	return nil
}

func isPointerCast(in *ir.Instr) bool {
	return (in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast) && in.Typ.Kind == ir.Pointer
}

func (f *facts) note(in *ir.Instr) {
	switch {
	case in.Op == ir.Ret:
		f.returns++
	case in.Op == ir.Alloca:
		kind := in.Elem.Kind
		count, known := constantInt(in.Args, 0)
		f.allocas[in.ID] = &alloca{instr: in, plain: kind != ir.Vector && kind != ir.Array && kind != ir.Struct &&
			(len(in.Args) == 0 || known && count == 1)}
	case isPointerCast(in):
		f.allocas[in.ID] = f.allocaOf(in.Args[0])
	}
}

func (f *facts) noteUses(in *ir.Instr) {
	for _, binding := range in.Bindings {
		if a := f.allocaOf(binding.Value); a != nil && binding.Address && binding.FragmentBits == 0 {
			a.variable = binding.Var
		}
	}
	for i, arg := range in.Args {
		a := f.allocaOf(arg)
		switch {
		case a == nil || isPointerCast(in):
		case in.Op == ir.Load:
			a.plain = a.plain && in.Ordering == ir.NotAtomic && in.Typ.Equal(a.instr.Elem)
		case in.Op == ir.Store && i == 1:
			a.plain = a.plain && in.Ordering == ir.NotAtomic && in.Args[0].Type().Equal(a.instr.Elem)
		case strings.HasPrefix(calleeName(in), "llvm.lifetime."):
			a.marked = true
		default:
			a.plain = false
		}
	}
}

// calleeName returns the name of the function that an instruction calls directly, or "".
func calleeName(in *ir.Instr) string {
	if in.Op == ir.Call {
		if f, ok := in.Args[0].(*ir.Function); ok {
			return f.Name
		}
	}
	return ""
}

// constantInt returns the ith value, sign-extended, if there is one and it is an integer constant.
func constantInt(values []ir.Value, i int) (int64, bool) {
	if i >= 0 && i < len(values) {
		if c, ok := values[i].(*ir.Const); ok && c.Typ.Kind == ir.Int && c.Kind <= ir.ConstZero {
			return c.Int(), true
		}
	}
	return 0, false
}
