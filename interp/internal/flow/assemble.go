package flow

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// Assemble turns a simplified graph into flat code. objectID gives the number by which an Object or
// Frame node's object is known at run time. waits reports whether an effect reads something that
// another work-item may be about to change.
func (g *Graph) Assemble(f *code.Function, objectID func(index uint64) int32, waits func(*Node) bool) {
	g.skipEmptyBlocks()
	g.layOut()
	g.numberEdges()
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			if access, ok := n.AsAccess(); ok {
				foldOffset(access)
			}
		}
	}
	g.schedule()
	g.closeLoops()
	g.markLoops(waits)

	a := &assembler{allocator: allocator{g: g, f: f}, objectID: objectID}
	f.Constants = []code.Constant{{Reg: a.newReg(lanes.W32)}}
	g.countIterations(a)
	var count int32
	for _, b := range g.Blocks {
		b.first = count
		count += int32(len(b.Nodes)) + 1
		b.last = count - 1
	}
	a.measure(count)
	for _, param := range g.Params {
		a.lives[param.id].reg = a.newReg(param.Class)
		f.Params = append(f.Params, a.lives[param.id].reg)
	}
	f.Instrs, f.LastUses = make([]code.Instr, 0, count), make([]int32, count)
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			a.instruction(n)
		}
		a.terminator(b)
	}
}

// countIterations gives each loop that holds a barrier a counter, so that lanes which arrive apart
// can be told to be on the same iteration or not.
func (g *Graph) countIterations(a *assembler) {
	for _, l := range g.loops {
		if l.hasBarrier && !l.header.Uncounted {
			l.counter = a.newReg(lanes.W64)
			a.f.Counters = append(a.f.Counters, l.counter)
			l.header.idom.Add(g.Node(code.StartCount, lanes.W64)).Imm = uint64(l.counter)
			l.latch.Add(g.Node(code.Count, lanes.W64)).Imm = uint64(l.counter)
		}
	}
}

type assembler struct {
	allocator
	objectID func(uint64) int32
}

func (a *assembler) reg(n *Node) code.Reg {
	life := &a.lives[n.id]
	if life.reg == 0 && n.IsLeaf() {
		life.reg = a.newReg(n.Class)
		constant := code.Constant{Reg: life.reg, Bits: n.Imm}
		switch n.Op {
		case Undef:
			constant = code.Constant{Reg: life.reg, Undefined: true, Origin: code.Origin(n.Imm)}
		case Object:
			constant.IsObject = true
			constant.Bits = uint64(a.objectID(n.Imm))
		}
		a.f.Constants = append(a.f.Constants, constant)
	}
	return life.reg
}

// operands starts a node's instruction, and gives the operands in its Detail their registers.
func (a *assembler) operands(n *Node) code.Instr {
	in := code.Instr{Op: n.Op, Imm: int32(n.Imm), Detail: n.Detail}
	for i, operand := range [...]*code.Reg{&in.A, &in.B, &in.C} {
		if i < len(n.Args) {
			*operand = a.reg(n.Args[i])
		}
	}
	if n.Detail != nil {
		args := n.Args
		n.Detail.Operands(func(_ string, reg *code.Reg) {
			*reg = a.reg(args[0])
			args = args[1:]
		})
	}
	return in
}

func (a *assembler) instruction(n *Node) {
	at := int32(len(a.f.Instrs))
	a.begin(at)
	in := a.operands(n)
	a.f.LastUses[at] = a.lives[n.id].end
	switch {
	case n.Op < lanes.NumOps: // may overwrite an operand
		a.release(at)
		in.Dst = a.take(n)
	case n.IsPure():
		in.Dst = a.take(n)
	}
	switch n.Op {
	case code.Frame:
		in.Imm = a.objectID(n.Imm)
	case code.StartCount, code.Count:
		in.Dst = code.Reg(n.Imm)
	case code.Keep:
		in.Dst = a.home(n)
	}
	for _, result := range n.Results {
		in.Dst = code.NoReg
		if a.lives[result.id].used {
			in.Dst = a.take(result)
		}
		effect := n.Detail.Common()
		effect.Results = append(effect.Results, in.Dst)
	}
	switch d := n.Detail.(type) {
	case *code.AccessDetail:
		a.markSimple(&in, d)
	case *code.BarrierDetail:
		for l := n.Block.loop; l != nil; l = l.parent {
			d.Iterations = append(d.Iterations, l.counter)
		}
	}
	a.release(at)
	a.f.Instrs = append(a.f.Instrs, in)
}

// home returns the register that a Keep writes.
func (a *assembler) home(keep *Node) code.Reg {
	for len(a.f.Homes) <= int(keep.Imm) {
		a.f.Homes = append(a.f.Homes, 0)
	}
	if a.f.Homes[keep.Imm] == 0 {
		a.f.Homes[keep.Imm] = a.newReg(keep.Class)
	}
	return a.f.Homes[keep.Imm]
}

func (a *assembler) markSimple(in *code.Instr, d *code.AccessDetail) {
	if len(d.Parts) > 1 || in.Dst == code.NoReg || d.Site.Volatile || d.MayMissSpace {
		return
	}
	in.Form = code.Simple
	in.Imm = int32(d.Site.ID)
	in.B, in.C = 0, 0
	if in.Op == code.Store {
		in.C = d.Stored[0]
	}
	for _, t := range d.Terms {
		in.B = t.Reg
		d.Scale = t.Scale
		d.Signed = a.f.Classes[t.Reg] == lanes.W32 && !t.Unsigned
		if t.Bound != 0 || len(d.Terms) > 1 {
			in.Form |= code.Summed
		}
	}
}

func (a *assembler) terminator(b *Block) {
	a.begin(b.last)
	in := code.Instr{Op: code.Jump}
	if b.End != nil {
		in = a.operands(b.End)
		if n := len(b.Nodes); in.Op == code.Branch && n > 0 && b.Nodes[n-1] == b.End.Args[0] {
			in.Form = code.Follows
		}
	}
	in.Imm = int32(len(a.f.Edges))
	targetHints := [...]*code.Reg{&in.Dst, &in.C}
	for i, to := range b.Succs {
		edge := code.Edge{Target: to.first, Moves: a.moves(b, to, a.reg)}
		if l := b.loop; l != nil && l.latch == b {
			in.Op = code.Loop
			in.Detail = &code.Effect{Site: a.loopSite(l)}
			edge.Spins = l.spins
			if !l.spins {
				in.Form = code.Simple
			}
		}
		if len(edge.Moves) > 0 {
			in.Form |= code.Moving
		}
		*targetHints[i] = code.Reg(edge.Target)
		a.f.Edges = append(a.f.Edges, edge)
	}
	a.release(b.last)
	a.f.Instrs = append(a.f.Instrs, in)
}

// loopSite places a loop at its first test or, if it has none, at the jump that closes it.
func (a *assembler) loopSite(l *loop) *plugins.Site {
	for _, b := range a.g.Blocks[l.header.index : l.latch.index+1] {
		if b.End != nil && b.End.Site() != nil && (!l.contains(b.Succs[0]) || !l.contains(b.Succs[1])) {
			return b.End.Site()
		}
	}
	return l.header.Site
}
