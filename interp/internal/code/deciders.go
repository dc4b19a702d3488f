package code

import (
	"math"
	"math/big"
	"slices"
)

// A loop is stuck once all that decides what it does has repeated. That leaves out a count of its
// iterations which is only read afterwards, and a timer which only chooses how long to sleep.
//
// The registers that decide are found as live ones are, backwards and until nothing changes. But a
// use counts only in a step that matters: an effect, a way out or round, or what sets a deciding
// register. A branch matters unless both its edges lead to the same next step that does.

// Deciders returns the registers that decide what effects a loop has and whether it ends, at its
// header and at those inside it. isNeverTaken picks ways out to leave aside, by their targets.
func (f *Function) Deciders(body *Body, isNeverTaken func(target int32) bool) map[int32][]Reg {
	search := &deciderSearch{f: f, body: body, isNeverTaken: isNeverTaken, blocks: map[int32]*future{}}
	for search.pass() {
	}
	deciders := map[int32][]Reg{}
	for pc := body.Start; pc < body.End; pc++ {
		if in := &f.Instrs[pc]; in.Op == Loop {
			header := f.Edges[in.Imm].Target
			deciders[header] = search.blocks[header].deciders(f)
		}
	}
	return deciders
}

type deciderSearch struct {
	f            *Function
	body         *Body
	isNeverTaken func(target int32) bool
	blocks       map[int32]*future // by first instruction
}

// A future is what matters from some place on.
type future struct {
	regs big.Int // a bit for each that decides
	next step
}

// A step is the index of an instruction, or the complement of an edge's.
type step int32

const noStep step = math.MaxInt32

func (u *future) has(reg Reg) bool { return u.regs.Bit(int(reg)) != 0 }
func (u *future) add(reg Reg)      { u.regs.SetBit(&u.regs, int(reg), 1) }
func (u *future) remove(reg Reg)   { u.regs.SetBit(&u.regs, int(reg), 0) }

func (u *future) deciders(f *Function) (regs []Reg) {
	for reg := range Reg(u.regs.BitLen()) {
		if _, isConstant := f.ConstantIn(reg); u.has(reg) && !isConstant {
			regs = append(regs, reg)
		}
	}
	return regs
}

// pass goes once through the loop, and reports whether it found more deciders.
func (s *deciderSearch) pass() (grew bool) {
	var ahead *future
	for pc := s.body.End - 1; pc >= s.body.Start; pc-- {
		in := &s.f.Instrs[pc]
		var matters bool
		if isTerminator(in.Op) {
			ahead, matters = s.beforeEdges(in)
		} else {
			matters = isVisible(in.Op) || slices.ContainsFunc(in.Writes(), ahead.has)
		}
		if matters {
			ahead.precede(pc, in)
		}
		if pc == s.body.Start || isTerminator(s.f.Instrs[pc-1].Op) {
			known := s.blocks[pc]
			grew = grew || known == nil || known.regs.Cmp(&ahead.regs) != 0
			s.blocks[pc] = ahead
		}
	}
	return grew
}

func isTerminator(op Op) bool { return infoOf(op).role == terminator }

// isVisible reports whether an instruction has an effect, other than a check that a value is defined.
func isVisible(op Op) bool { return !IsSilent(op) && op != Use }

// precede takes in an instruction that matters.
func (u *future) precede(pc int32, in *Instr) {
	u.next = step(pc)
	for _, reg := range in.Writes() {
		u.remove(reg)
	}
	for _, reg := range in.Reads() {
		u.add(reg)
	}
}

// beforeEdges joins the futures of a terminator's edges, and reports whether it matters itself.
func (s *deciderSearch) beforeEdges(in *Instr) (joined *future, matters bool) {
	joined = &future{next: noStep}
	matters = in.Op != Branch && in.Op != Jump
	for i := range s.f.EdgesOf(in) {
		along := s.along(in.Imm + int32(i))
		if along.next == noStep {
			continue
		}
		matters = matters || joined.next != noStep && joined.next != along.next
		joined.regs.Or(&joined.regs, &along.regs)
		joined.next = along.next
	}
	return joined, matters
}

// along returns the future at the start of an edge.
func (s *deciderSearch) along(index int32) *future {
	edge := &s.f.Edges[index]
	if edge.Target >= s.body.End && s.isNeverTaken(edge.Target) {
		return &future{next: noStep}
	}
	along := &future{next: step(^index)}
	target := s.blocks[edge.Target]
	if target == nil { // a way out, or a back edge in the first pass
		return along
	}
	along.regs.Set(&target.regs)
	along.next = target.next
	for _, move := range slices.Backward(edge.Moves) {
		if along.has(move.Dst) {
			along.next = step(^index)
			along.remove(move.Dst)
			along.add(move.Src)
		}
	}
	return along
}
