package jit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// scalars says where a Loop keeps each of the frame's registers. The busiest are assigned to the
// machine's for as long as it runs, and the rest stay in the frame. AX, CX, DX and the first three
// vector registers are scratch. A value in a general register is zero-extended.
type scalars struct {
	x86.Assembler
	f        *code.Function
	assigned map[code.Reg]assignment
	// stop leaves the current instruction to the interpreter. It must not have changed anything.
	stop x86.Label
}

type assignment struct {
	reg      x86.Reg
	isVector bool
}

var (
	assignableGeneral = []x86.Reg{x86.BX, x86.SI, x86.DI, x86.R8, x86.R9, x86.R10, x86.R11, x86.R12, x86.R13}
	assignableVector  = []x86.Reg{3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}
)

// The moves between a vector register and a general one, or memory.
var (
	toVector   = x86.Opcode{Prefix: x86.P66, Map: x86.M0F, Byte: 0x6e}
	fromVector = x86.Opcode{Prefix: x86.P66, Map: x86.M0F, Byte: 0x7e}
	copyVector = x86.Opcode{Map: x86.M0F, Byte: 0x28}
)

// A demand counts the uses of a register, with those in inner loops counting more.
type demand struct{ all, asFloat int }

// demands has an entry for each register that is worth assigning.
type demands map[code.Reg]demand

func (ds demands) add(regs []code.Reg, weight int, asFloat bool) {
	for _, reg := range regs {
		if d, isCandidate := ds[reg]; isCandidate {
			d.all += weight
			if asFloat {
				d.asFloat += weight
			}
			ds[reg] = d
		}
	}
}

// assignRegisters chooses among the registers that a loop writes or is given.
func (s *scalars) assignRegisters(body *code.Body) {
	demands := demands{}
	for _, reg := range slices.Concat(body.Inputs, body.Written) {
		demands[reg] = demand{}
	}
	var headers []int32 // of the loops around the instruction
	for pc := body.End - 1; pc >= body.Start; pc-- {
		in := &s.f.Instrs[pc]
		if in.Op == code.Loop {
			headers = append(headers, s.f.Edges[in.Imm].Target)
		}
		weight := 1 << (2 * min(len(headers), 8))
		isLaneOp := in.Op < lanes.NumOps
		demands.add(in.Reads(), weight, isLaneOp && lanes.Infos[in.Op].TakesFloats)
		demands.add(in.Writes(), weight, isLaneOp && lanes.Infos[in.Op].GivesFloat)
		if headers[len(headers)-1] == pc {
			headers = headers[:len(headers)-1]
		}
	}
	busiest := slices.SortedFunc(maps.Keys(demands), func(a, b code.Reg) int {
		return cmp.Or(cmp.Compare(demands[b].all, demands[a].all), cmp.Compare(a, b))
	})
	s.assigned = map[code.Reg]assignment{}
	general, vector := assignableGeneral, assignableVector
	for _, reg := range busiest {
		isFloat := 2*demands[reg].asFloat > demands[reg].all
		free := &general
		if isFloat {
			free = &vector
		}
		if len(*free) > 0 {
			s.assigned[reg] = assignment{(*free)[0], isFloat}
			*free = (*free)[1:]
		}
	}
}

func (s *scalars) loadAssigned() { s.moveAssigned(x86.Load, toVector) }

func (s *scalars) storeAssigned() { s.moveAssigned(x86.Store, fromVector) }

func (s *scalars) moveAssigned(general, vector x86.Opcode) {
	for _, reg := range slices.Sorted(maps.Keys(s.assigned)) {
		if held := s.assigned[reg]; held.isVector {
			s.VEX(vector.W(s.isWide(reg)), x86.XMM, held.reg, 0, bitsOf(reg))
		} else {
			s.Legacy(general.W(s.isWide(reg)), held.reg, bitsOf(reg))
		}
	}
}

func (s *scalars) isWide(reg code.Reg) bool { return s.f.Classes[reg] == lanes.W64 }

// operand returns a register for an instruction on general registers, in scratch if need be.
func (s *scalars) operand(reg code.Reg, scratch x86.Reg) x86.Operand {
	held, isAssigned := s.assigned[reg]
	switch {
	case !isAssigned:
		return bitsOf(reg)
	case held.isVector:
		s.VEX(fromVector.W(s.isWide(reg)), x86.XMM, held.reg, 0, x86.In(scratch))
		return x86.In(scratch)
	}
	return x86.In(held.reg)
}

// load puts a register in a general one. Like store and operand, it leaves the flags alone.
func (s *scalars) load(to x86.Reg, reg code.Reg) {
	if from := s.operand(reg, to); from != x86.In(to) {
		s.Legacy(x86.Load.W(s.isWide(reg)), to, from)
	}
}

// general returns the general register that a register is assigned to, or else scratch.
func (s *scalars) general(reg code.Reg, scratch x86.Reg) x86.Reg {
	if held, isAssigned := s.assigned[reg]; isAssigned && !held.isVector {
		return held.reg
	}
	return scratch
}

// inGeneral returns a general register that holds a register's value.
func (s *scalars) inGeneral(reg code.Reg, scratch x86.Reg) x86.Reg {
	holder := s.general(reg, scratch)
	s.load(holder, reg)
	return holder
}

func (s *scalars) store(reg code.Reg, from x86.Reg) {
	held, isAssigned := s.assigned[reg]
	switch wide := s.isWide(reg); {
	case !isAssigned:
		s.Legacy(x86.Store.W(wide), from, bitsOf(reg))
	case held.isVector:
		s.VEX(toVector.W(wide), x86.XMM, held.reg, 0, x86.In(from))
	case held.reg != from:
		s.Legacy(x86.Load.W(wide), held.reg, x86.In(from))
	}
}

// inVector returns a vector register that holds a register's value.
func (s *scalars) inVector(reg code.Reg, scratch x86.Reg) x86.Reg {
	if held := s.assigned[reg]; held.isVector {
		return held.reg
	}
	s.VEX(toVector.W(s.isWide(reg)), x86.XMM, scratch, 0, s.operand(reg, x86.AX))
	return scratch
}

func (s *scalars) storeVector(reg code.Reg, from x86.Reg) {
	if held := s.assigned[reg]; held.isVector {
		s.VEX(copyVector, x86.XMM, held.reg, 0, x86.In(from))
	} else {
		s.VEX(fromVector.W(s.isWide(reg)), x86.XMM, from, 0, s.operand(reg, x86.AX))
	}
}

func (s *scalars) move(to, from code.Reg) {
	if held := s.assigned[from]; held.isVector {
		s.storeVector(to, held.reg)
	} else {
		s.store(to, s.inGeneral(from, s.general(to, x86.AX)))
	}
}

// test returns the condition that a Bool is true.
func (s *scalars) test(reg code.Reg) x86.Condition {
	s.Unary(x86.TestImmediate, false, s.operand(reg, x86.DX), 1)
	return x86.NotEqual
}
