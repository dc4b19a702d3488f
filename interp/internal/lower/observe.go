package lower

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// What Options.Blocks and Options.Debug add to the code. Without them none of this does anything.

func (f *frame) newBasicBlock(block *ir.Block, from *plugins.BasicBlock) *plugins.BasicBlock {
	b := &plugins.BasicBlock{ID: len(f.kernel.Blocks), Caller: f.call, From: from}
	ir.Tie(b, block)
	f.kernel.Blocks = append(f.kernel.Blocks, b)
	return b
}

func (f *frame) listBlocks() {
	if f.Blocks {
		f.basicBlocks = make([]*plugins.BasicBlock, len(f.source.Blocks))
		for _, block := range f.facts.order {
			f.basicBlocks[block.Index] = f.newBasicBlock(block, nil)
		}
	}
}

// enter announces a block or, given where it comes from, an edge.
func (f *frame) enter(block, from *ir.Block) {
	if !f.Blocks {
		return
	}
	announced := f.basicBlocks[block.Index]
	if from != nil {
		announced = f.newBasicBlock(block, f.basicBlocks[from.Index])
	}
	f.Effect(code.Enter).Imm = uint64(announced.ID)
}

// edge returns the block that a branch or switch goes to for its ith target.
func (f *frame) edge(in *ir.Instr, i int) *flow.Block {
	target := f.blocks[in.Blocks[i].Index]
	if !f.Blocks {
		return target
	}
	current, via := f.Block, f.Graph.NewBlock()
	f.Block = via
	f.enter(in.Blocks[i], in.Block)
	f.Jump(target)
	f.Block = current
	return via
}

func (f *frame) step() {
	if f.Debug {
		d := &code.StepDetail{Activation: f.activation}
		f.EffectWith(code.Step, d).Imm = uint64(len(f.kernel.Steps))
		f.kernel.Steps = append(f.kernel.Steps, d)
		f.kernel.UsesAddresses = true // a debugger shows them
	}
}

// agreeWithPlainCode gives code for a debugger what can be known of its atomics only once variables
// are promoted, so that the checks find the same in both.
func (l *lowerer) agreeWithPlainCode(k *program.Kernel) {
	if !l.Debug || !slices.ContainsFunc(l.kernel.Sites, func(s *plugins.Site) bool { return s.Atomic || s.Volatile }) {
		return
	}
	plain, err := Kernel(k, l.externals, Options{Offsets: l.Offsets})
	if err != nil {
		return
	}
	l.kernel.TakesTurns, l.kernel.OneGroup = plain.TakesTurns, plain.OneGroup
	guesses, relaxed := map[*ir.Instr]bool{}, map[*ir.Instr]memory.Spaces{}
	for _, site := range plain.Sites {
		guesses[ir.Of(site)] = guesses[ir.Of(site)] || site.FirstGuess
		relaxed[ir.Of(site)] |= site.RelaxedIn
	}
	for _, site := range l.kernel.Sites {
		site.FirstGuess = guesses[ir.Of(site)] && !site.Writes
		site.RelaxedIn = relaxed[ir.Of(site)]
	}
}

// keep copies a value, or the contents of a plain alloca, to where a debugger finds it.
func (f *frame) keep(id int, t *ir.Type, values []emit.Value, contents bool) {
	if !f.Debug || len(values) == 0 {
		return
	}
	nodes := emit.Nodes(nil, values...)
	home, known := f.activation.Homes[id]
	if !known {
		home = code.Home{First: f.homes, Contents: contents}
		for _, field := range f.fieldsOf(t) {
			part := code.Part{Offset: field.Offset, Size: field.Type.Size(), Pointer: field.Type.Kind == emit.Pointer}
			if part.Size > 8 {
				home.Parts = append(home.Parts, code.Part{Offset: part.Offset, Size: 8})
				part.Offset, part.Size = part.Offset+8, part.Size-8
			}
			home.Parts = append(home.Parts, part)
		}
		f.activation.Homes[id] = home
		f.homes += len(nodes)
	}
	for i, n := range nodes {
		f.Block.Add(f.Graph.Node(code.Keep, n.Class, n)).Imm = uint64(home.First + i)
	}
}
