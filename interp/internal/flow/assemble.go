package flow

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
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
			if n.Op == code.Load || n.Op == code.Store || n.Op == code.Atomic {
				foldOffset(n)
			}
		}
	}
	g.schedule()
	g.closeLoops()
	g.markLoops(waits)

	a := &assembler{allocator: allocator{g: g, f: f}, objectID: objectID}
	f.Constants = []code.Constant{{Reg: a.newReg(lanes.W32)}}
	g.countTurns(a)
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
	f.Instrs = make([]code.Instr, 0, count)
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			a.instruction(n)
		}
		a.terminator(b)
	}
}

// countTurns gives each loop that holds a meeting a counter, so that lanes which arrive apart can
// be told to be on the same turn or not.
func (g *Graph) countTurns(a *assembler) {
	for _, l := range g.loops {
		if l.meets && !l.header.Uncounted {
			l.counter = a.newReg(lanes.W64)
			a.f.Counters = append(a.f.Counters, l.counter)
			for keep, b := range [...]*Block{l.header.idom, l.latch} {
				b.Add(g.Node(code.Iterate, lanes.W64)).Imm = uint64(l.counter)<<1 | uint64(keep)
			}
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
			constant.Bits = uint64(a.objectID(n.Imm))
		}
		a.f.Constants = append(a.f.Constants, constant)
	}
	return life.reg
}

func (a *assembler) operands(n *Node) code.Instr {
	in := code.Instr{Op: n.Op, Imm: int32(n.Imm), Detail: n.Detail}
	for i, operand := range [...]*code.Reg{&in.A, &in.B, &in.C} {
		if i < len(n.Args) {
			*operand = a.reg(n.Args[i])
		}
	}
	if d := n.Detail; d != nil && !n.IsPure() {
		plain := len(n.Args) - len(d.Terms)
		for i, arg := range n.Args {
			if i < plain {
				d.Args = append(d.Args, a.reg(arg))
			} else {
				d.Terms[i-plain].Reg = a.reg(arg)
			}
		}
	}
	return in
}

func (a *assembler) instruction(n *Node) {
	at := int32(len(a.f.Instrs))
	a.begin(at)
	in := a.operands(n)
	switch {
	case n.Op < lanes.NumOps: // may overwrite an operand
		a.release(at)
		in.Dst = a.take(n)
	case n.IsPure():
		if in.Dst = a.take(n); n.Op == code.Frame {
			in.Imm = a.objectID(n.Imm)
		}
	case n.Op == code.Iterate:
		in.Dst, in.Imm = code.Reg(n.Imm>>1), int32(n.Imm&1)
	case n.Op == code.Keep:
		for len(a.f.Homes) <= int(n.Imm) {
			a.f.Homes = append(a.f.Homes, 0)
		}
		if a.f.Homes[n.Imm] == 0 {
			a.f.Homes[n.Imm] = a.newReg(n.Class)
		}
		in.Dst = a.f.Homes[n.Imm]
	case n.Op == code.Converge:
		for l := n.Block.loop; l != nil; l = l.parent {
			n.Detail.Barrier.Iterations = append(n.Detail.Barrier.Iterations, l.counter)
		}
	}
	for _, result := range n.Results {
		if in.Dst = code.NoReg; a.lives[result.id].used {
			in.Dst = a.take(result)
		}
		n.Detail.Results = append(n.Detail.Results, in.Dst)
	}
	if n.Op == code.Load || n.Op == code.Store {
		a.markSimple(&in)
	}
	a.release(at)
	a.f.Instrs = append(a.f.Instrs, in)
}

func (a *assembler) markSimple(in *code.Instr) {
	d := in.Detail
	if len(d.Parts) > 1 || in.Dst == code.NoReg || d.Site.Volatile {
		return
	}
	if in.B, in.C = 0, 0; in.Op == code.Store {
		in.C = d.Args[1]
	}
	in.Form, in.Imm = code.Simple, int32(d.Site.ID)
	for _, t := range d.Terms {
		in.B, d.Scale, d.Signed = t.Reg, t.Scale, a.f.Classes[t.Reg] == lanes.W32 && !t.Unsigned
		if t.Bound != 0 || len(d.Terms) > 1 {
			in.Form = code.Simple | code.Summed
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
	for i, to := range b.Succs {
		edge := code.Edge{Target: to.first, Moves: a.moves(b, to, a.reg)}
		if l := b.loop; l != nil && l.latch == b {
			if in.Op, in.Detail, edge.Spins = code.Loop, a.loopDetail(l), l.spins; !l.spins {
				in.Form = code.Simple
			}
		}
		if len(edge.Moves) > 0 {
			in.Form |= code.Moving
		}
		*[...]*code.Reg{&in.Dst, &in.C}[i], a.f.Edges = code.Reg(edge.Target), append(a.f.Edges, edge)
	}
	a.release(b.last)
	a.f.Instrs = append(a.f.Instrs, in)
}

// loopDetail places a loop at its first test or, if it has none, at the jump that closes it.
func (a *assembler) loopDetail(l *loop) *code.Detail {
	for _, b := range a.g.Blocks[l.header.index : l.latch.index+1] {
		if b.End != nil && b.End.Detail.Site != nil && (!l.contains(b.Succs[0]) || !l.contains(b.Succs[1])) {
			return &code.Detail{Site: b.End.Detail.Site}
		}
	}
	return &code.Detail{Site: l.header.Site}
}
