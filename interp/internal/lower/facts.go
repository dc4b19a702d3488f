package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/program"
)

// facts is what is worked out once about a function, however often it is inlined.
type facts struct {
	order   []*ir.Block // the reachable blocks, each after those that dominate it
	size    int         // in instructions
	returns int
	// operations counts the scalars that its instructions yield or pass on.
	operations int
	// incoming gives, for each phi of many arguments, the one that comes from each block.
	incoming map[*ir.Instr]map[*ir.Block]ir.Value
	// allocas gives, by ID, the alloca that an instruction is, or is a cast of.
	allocas []*alloca
	skipped skippedElements
	// isOurs says that it comes from one of oclsim's own headers.
	isOurs bool
}

type alloca struct {
	instr *ir.Instr
	// plain says that it holds one scalar and is only ever loaded and stored as such.
	plain bool
	// marked says that lifetime markers bracket its uses.
	marked bool
	// touched says that it is used other than as the source of a memcpy.
	touched  bool
	variable *ir.Variable
}

func (l *lowerer) factsOf(f *ir.Function) *facts {
	if known := l.facts[f]; known != nil {
		return known
	}
	facts := &facts{
		order: reversePostorder(f), allocas: make([]*alloca, f.NumValues), incoming: map[*ir.Instr]map[*ir.Block]ir.Value{},
	}
	l.facts[f] = facts
	for _, block := range facts.order {
		facts.size += len(block.Instrs)
		for _, in := range block.Instrs {
			facts.note(in)
			facts.operations += l.operationsIn(in)
		}
	}
	l.operations += facts.operations
	for _, block := range facts.order { // phis may name what comes later
		for _, in := range block.Instrs {
			facts.noteUses(in)
		}
	}
	facts.skipped = findSkippedElements(facts.order)
	facts.isOurs = program.IsEmbedded(describe.Stack(l.program, f.Blocks[0].Instrs[len(f.Blocks[0].Instrs)-1])[0].File)
	return facts
}

// The most operations on scalars in one function, which also bounds how deep passes recurse, and
// in all that a kernel reaches.
const (
	maxFunctionOperations = 2_000_000
	maxKernelOperations   = 8_000_000
)

func (l *lowerer) operationsIn(in *ir.Instr) int {
	count := l.countScalars(in.Typ)
	passesOn := in.Op == ir.Phi || in.Op == ir.Store || in.Op == ir.Call || in.Op == ir.Ret
	for _, arg := range in.Args {
		if _, isConstant := arg.(*ir.Const); isConstant || passesOn {
			count += l.countScalars(arg.Type()) - 1
		}
	}
	return count
}

// countScalars gives at least 1, and refuses nothing.
func (l *lowerer) countScalars(t *ir.Type) (count int) {
	switch t.Kind {
	case ir.Int:
		return (t.Bits + limbBits - 1) / limbBits
	case ir.Vector, ir.Array:
		return max(int(t.Len)*l.countScalars(t.Elem), 1)
	case ir.Struct:
		count = l.scalarCounts[t]
		if count == 0 {
			for _, member := range t.Fields {
				count += l.countScalars(member)
			}
			count = max(count, 1)
			l.scalarCounts[t] = count
		}
		return count
	}
	return 1
}

func (f *frame) checkSize() {
	if f.facts.operations > maxFunctionOperations {
		emit.Refuse("the function %s is past the limit of %d operations", describe.FunctionName(f.source), maxFunctionOperations)
	}
	if f.operations > maxKernelOperations {
		emit.Refuse("the kernel and the functions that it calls are past the limit of %d operations", maxKernelOperations)
	}
}

// valueFrom returns a phi's argument for a predecessor.
func (f *facts) valueFrom(phi *ir.Instr, pred *ir.Block) ir.Value {
	const few = 16
	if len(phi.Args) <= few {
		return phi.Args[slices.Index(phi.Blocks, pred)]
	}
	if f.incoming[phi] == nil {
		f.incoming[phi] = make(map[*ir.Block]ir.Value, len(phi.Args))
		for i, block := range phi.Blocks {
			f.incoming[phi][block] = phi.Args[i]
		}
	}
	return f.incoming[phi][pred]
}

func successors(b *ir.Block) []*ir.Block { return b.Instrs[len(b.Instrs)-1].Blocks }

func reversePostorder(f *ir.Function) (order []*ir.Block) {
	seen := make([]bool, len(f.Blocks))
	var visit func(*ir.Block)
	visit = func(b *ir.Block) {
		seen[b.Index] = true
		for _, succ := range slices.Backward(successors(b)) {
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

func (f *facts) note(in *ir.Instr) {
	switch {
	case in.Op == ir.Ret:
		f.returns++
	case in.Op == ir.Alloca:
		kind := in.Elem.Kind
		count, known := constantInt(in.Args, 0)
		isScalar := kind != ir.Vector && kind != ir.Array && kind != ir.Struct && !hasLimbs(in.Elem)
		isSingle := len(in.Args) == 0 || known && count == 1
		f.allocas[in.ID] = &alloca{instr: in, plain: isScalar && isSingle}
	case in.IsPointerCast():
		f.allocas[in.ID] = f.allocaOf(in.Args[0])
	}
}

func isMemcpy(in *ir.Instr) bool {
	callee := in.Callee()
	return callee != nil && strings.HasPrefix(callee.Name, "llvm.memcpy.")
}

func (f *facts) noteUses(in *ir.Instr) {
	for _, binding := range in.Bindings {
		if a := f.allocaOf(binding.Value); a != nil && binding.Address && binding.FragmentBits == 0 {
			a.variable = binding.Var
		}
	}
	for i, arg := range in.Args {
		a := f.allocaOf(arg)
		if a != nil && !in.IsPointerCast() && !in.IsLifetimeMarker() && (i != 2 || !isMemcpy(in)) {
			a.touched = true
		}
		switch {
		case a == nil || in.IsPointerCast():
		case in.Op == ir.Load:
			a.plain = a.plain && in.Ordering == ir.NotAtomic && in.Typ.Equal(a.instr.Elem)
		case in.Op == ir.Store && i == 1:
			a.plain = a.plain && in.Ordering == ir.NotAtomic && in.Args[0].Type().Equal(a.instr.Elem)
		case in.IsLifetimeMarker():
			a.marked = true
		default:
			a.plain = false
		}
	}
}

// constantInt returns the ith value, sign-extended, if there is one and it is an integer constant.
func constantInt(values []ir.Value, i int) (int64, bool) {
	if i >= 0 && i < len(values) {
		if c, ok := values[i].(*ir.Const); ok && c.Typ.Kind == ir.Int && (c.Kind == ir.ConstScalar || c.Kind == ir.ConstZero) {
			return c.Int(), true
		}
	}
	return 0, false
}
