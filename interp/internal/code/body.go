package code

import "slices"

// A Body is the instructions of a loop, with those of the loops inside it.
type Body struct {
	// Start is its header, and End is just past its back edge.
	Start, End int32
	// Inputs holds the registers whose values at the header it may read, other than constants. With
	// memory, they are all that decides what it does from there.
	Inputs []Reg
	// Written holds those that it may change while it stays in the loop.
	Written []Reg
}

// BodyOf returns the loop that a Loop instruction closes. A value's life has no holes, so a register
// is an input just if the code names it first as an operand.
func (f *Function) BodyOf(backEdge int32) *Body {
	body := &Body{Start: f.Edges[f.Instrs[backEdge].Imm].Target, End: backEdge + 1}
	named, written := map[Reg]bool{}, map[Reg]bool{}
	read := func(reg Reg) {
		if _, isConstant := f.ConstantIn(reg); !named[reg] && !isConstant {
			body.Inputs = append(body.Inputs, reg)
		}
		named[reg] = true
	}
	write := func(reg Reg) {
		if !written[reg] {
			body.Written = append(body.Written, reg)
		}
		named[reg], written[reg] = true, true
	}
	for pc := body.Start; pc < body.End; pc++ {
		in := &f.Instrs[pc]
		for _, reg := range in.Reads() {
			read(reg)
		}
		for _, reg := range in.Writes() {
			write(reg)
		}
		for _, edge := range f.EdgesOf(in) {
			for _, m := range edge.Moves {
				read(m.Src)
				if edge.Target < body.End {
					write(m.Dst)
				}
			}
		}
	}
	return body
}

// Holds reports whether another loop is this one or inside it.
func (b *Body) Holds(other *Body) bool { return b.Start <= other.Start && other.End <= b.End }

// EdgesOf returns the edges that an instruction may take.
func (f *Function) EdgesOf(in *Instr) []Edge {
	if count := infoOf(in.Op).edges; count > 0 {
		return f.Edges[in.Imm:][:count]
	}
	return nil
}

// ConstantIn returns the constant that a register holds, if it holds one.
func (f *Function) ConstantIn(reg Reg) (Constant, bool) {
	i, found := slices.BinarySearchFunc(f.Constants, reg, func(c Constant, reg Reg) int { return int(c.Reg - reg) })
	if !found {
		return Constant{}, false
	}
	return f.Constants[i], true
}

// AtomicsEnd returns the instruction from which a function can make no further atomic or volatile access, or call.
func (f *Function) AtomicsEnd() (end int32) {
	for pc := range f.Instrs {
		in := &f.Instrs[pc]
		isAtomic := in.Op == Atomic || AccessOf(in.Detail) != nil && (in.Site().RelaxedIn != 0 || in.Site().Volatile)
		if isAtomic || in.Op == Call || in.Op == Loop && f.Edges[in.Imm].Target < end {
			end = int32(pc) + 1
		}
	}
	return end
}
