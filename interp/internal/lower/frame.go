package lower

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/plugins"
)

// A frame is one function being translated into a unit: the unit's own, or one that is inlined.
type frame struct {
	*unit
	source *ir.Function
	facts  *facts
	caller *frame
	call   *plugins.Site
	depth  int

	values    [][]emit.Value // by ID
	variables [][]emit.Var   // by ID: of a phi, or of a plain alloca
	blocks    []*flow.Block
	// unmarked holds the variables in memory whose life ends when the function returns.
	unmarked []emit.Value
	extras   emit.Value // points to the arguments after the named ones

	// An inlined function's returns lead to exit, with their value in result or returned.
	exit     *flow.Block
	result   []emit.Value
	returned []emit.Var

	basicBlocks []*plugins.BasicBlock
	activation  *code.Activation
}

func (u *unit) newFrame(source *ir.Function, caller *frame, call *plugins.Site) *frame {
	f := &frame{
		unit: u, source: source, facts: u.factsOf(source), caller: caller, call: call,
		values: make([][]emit.Value, source.NumValues), variables: make([][]emit.Var, source.NumValues),
		blocks: make([]*flow.Block, len(source.Blocks)),
	}
	if u.Debug {
		f.activation = &code.Activation{Func: source, Homes: map[int]code.Home{}}
	}
	if caller != nil {
		f.depth = caller.depth + 1
		if u.Debug {
			f.activation.Caller, f.activation.Call = caller.activation, ir.Of(call)
		}
	}
	u.Here = siteOf(source.Blocks[0].Instrs[0], call)
	return f
}

// define gives a parameter or instruction its value.
func (f *frame) define(id int, t *ir.Type, values []emit.Value) {
	if values == nil {
		values = []emit.Value{}
	}
	f.values[id] = values
	f.keep(id, t, values, false)
}

// body translates the function's blocks, starting in the builder's current one.
func (f *frame) body() {
	for _, block := range f.facts.order {
		f.blocks[block.Index] = f.Graph.NewBlock()
	}
	f.translated += f.facts.size
	f.Jump(f.blocks[0])
	f.listBlocks()
	f.markNests()
	for _, block := range f.facts.order {
		f.Block = f.blocks[block.Index]
		f.Here = siteOf(block.Instrs[len(block.Instrs)-1], f.call)
		f.Block.Site = f.NewSite()
		f.enter(block, nil)
		for rest := block.Instrs; len(rest) > 0; { // going on after each instruction that is refused
			f.attempt(f.here, func() {
				for len(rest) > 0 {
					in := rest[0]
					rest = rest[1:]
					f.Here = siteOf(in, f.call)
					f.instruction(in)
				}
			})
		}
	}
}

func (f *frame) instruction(in *ir.Instr) {
	if in.Op != ir.Phi {
		f.step()
	}
	if in.IsTerminator() {
		f.terminator(in)
	} else if values := f.compute(in); in.Typ.Kind != ir.Void {
		f.define(in.ID, in.Typ, values)
	}
}

func (f *frame) declare(t *ir.Type) []emit.Var {
	fields := f.fieldsOf(t)
	vars := make([]emit.Var, len(fields))
	for i, field := range fields {
		vars[i] = f.Declare(f.zero(field.Type))
	}
	return vars
}

func (u *unit) getAll(vars []emit.Var) []emit.Value {
	values := make([]emit.Value, len(vars))
	for i, v := range vars {
		values[i] = u.Get(v)
	}
	return values
}

func (f *frame) setAll(vars []emit.Var, values []emit.Value) {
	for i, v := range vars {
		f.Set(v, values[i])
	}
}

// phiVariables returns the variables that each way into a phi's block sets.
func (f *frame) phiVariables(phi *ir.Instr) []emit.Var {
	if f.variables[phi.ID] == nil {
		f.variables[phi.ID] = f.declare(phi.Typ)
	}
	return f.variables[phi.ID]
}

func (f *frame) terminator(in *ir.Instr) {
	for _, target := range in.Blocks {
		for _, phi := range target.Instrs {
			if phi.Op != ir.Phi {
				break
			}
			f.setAll(f.phiVariables(phi), f.value(f.facts.valueFrom(phi, in.Block)))
		}
	}
	switch {
	case in.Op == ir.Ret:
		f.ret(in)
	case in.Op == ir.Unreachable:
		f.Trap("unreachable code was reached")
	case in.Op == ir.Switch:
		f.switchOn(in)
	case in.Op != ir.Br:
		emit.Refuse("the instruction %s is not supported", in.Name)
	case len(in.Args) == 0:
		f.Jump(f.blocks[in.Blocks[0].Index])
	default:
		f.Branch(f.scalar(in.Args[0]), f.edge(in, 0), f.edge(in, 1))
	}
}

func (f *frame) ret(in *ir.Instr) {
	var values []emit.Value
	if len(in.Args) > 0 {
		values = f.value(in.Args[0])
	}
	if f.caller != nil || !f.isKernel {
		for _, p := range f.unmarked {
			f.lifetime(p, false)
		}
	} else {
		values = nil
	}
	switch {
	case f.caller == nil:
		f.Return(values...)
		return
	case f.facts.returns == 1:
		f.result = values
	default:
		f.setAll(f.returned, values)
	}
	f.Jump(f.exit)
}

// switchOn searches the cases by halves, and tries the last few one by one.
func (f *frame) switchOn(in *ir.Instr) {
	type arm struct {
		value  *ir.Const
		target *flow.Block
	}
	x, otherwise := f.scalar(in.Args[0]), f.edge(in, 0)
	arms := make([]arm, len(in.Args)-1)
	for i, value := range in.Args[1:] {
		arms[i] = arm{value.(*ir.Const), f.edge(in, i+1)}
	}
	slices.SortFunc(arms, func(a, b arm) int {
		return cmp.Or(cmp.Compare(a.value.Hi, b.value.Hi), cmp.Compare(a.value.Lo, b.value.Lo))
	})
	var search func([]arm)
	search = func(arms []arm) {
		if half := len(arms) / 2; half > 2 {
			below, above := f.Graph.NewBlock(), f.Graph.NewBlock()
			f.Branch(f.Less(x, f.scalar(arms[half].value), false), below, above)
			f.Block = below
			search(arms[:half])
			f.Block = above
			search(arms[half:])
			return
		}
		for _, a := range arms {
			next := f.Graph.NewBlock()
			f.Branch(f.Equal(x, f.scalar(a.value)), a.target, next)
			f.Block = next
		}
		f.Jump(otherwise)
	}
	search(arms)
}

func siteOf(in *ir.Instr, caller *plugins.Site) plugins.Site {
	site := plugins.Site{Caller: caller}
	ir.Tie(&site, in)
	return site
}
