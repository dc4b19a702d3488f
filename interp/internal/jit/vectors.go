package jit

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// vectors treats the machine's vector and mask registers as a cache of the frame's. A value is loaded
// when it is first needed, and stored if it outlives the run or must make room for another.
type vectors struct {
	x86.Assembler
	f       *code.Function
	pc, end int32
	// lanes is how many a vector has: 16, or 8 if any value is 64 bits wide.
	lanes   int32
	uniform map[code.Reg]bool
	held    []*value
	stored  []code.Reg
}

// A value is a frame's register, while it is in one of the machine's.
type value struct {
	reg    code.Reg
	holder x86.Reg
	isMask bool
	// dirty says that its column does not have it, and anyNaN that its NaNs are not yet pinned.
	dirty, anyNaN bool
}

// The registers that hold no value. The first of the lanes is in firstNumber.
const (
	maskIndex      = x86.CX // where those lanes are in a Bool column
	columnBase     = x86.DX
	constantBits   = x86.BX
	spare, another = x86.Reg(28), x86.Reg(29)
	nan32, nan64   = x86.Reg(30), x86.Reg(31)
	spareMask      = x86.Reg(7)
	allLanes       = x86.Reg(0) // as a mask
)

var (
	loadVector       = x86.Opcode{Map: x86.M0F, Byte: 0x10}
	storeVector      = x86.Opcode{Map: x86.M0F, Byte: 0x11}
	broadcast32      = x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: 0x58}
	broadcast64      = x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: 0x59, Wide: true}
	broadcastGeneral = x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: 0x7c}
)

// The bytes of the opcodes on masks.
const (
	maskAnd         = 0x41
	maskAndNot      = 0x42
	maskNot         = 0x44
	maskOr          = 0x45
	maskXor         = 0x47
	maskLoad        = 0x90
	maskStore       = 0x91
	maskFromGeneral = 0x92
)

func newVectors(f *code.Function, start int32, r *Run) *vectors {
	v := &vectors{f: f, end: r.End, lanes: 16, uniform: map[code.Reg]bool{}}
	for _, in := range r.inputs {
		v.uniform[in.reg] = in.shape == 0
	}
	for _, in := range f.Instrs[start:r.End] {
		if v.isWide(in.Dst) || v.isWide(in.A) {
			v.lanes = 8
		}
	}
	return v
}

// prepare emits what comes before the loop.
func (v *vectors) prepare() {
	v.broadcast(nan32, lanes.W32, lanes.NaN32, allLanes)
	v.broadcast(nan64, lanes.W64, lanes.NaN64, allLanes)
}

func (v *vectors) isWide(reg code.Reg) bool { return v.f.Classes[reg] == lanes.W64 }

func (v *vectors) lengthOf(class lanes.Class) x86.Length {
	if class == lanes.W32 && v.lanes == 8 {
		return x86.YMM
	}
	return x86.ZMM
}

// broadcast puts a constant in some lanes of a vector register.
func (v *vectors) broadcast(to x86.Reg, class lanes.Class, bits uint64, mask x86.Reg) {
	v.MoveImmediate(constantBits, int64(bits))
	v.EVEX(broadcastGeneral.W(class == lanes.W64), v.lengthOf(class), to, 0, x86.In(constantBits), mask)
}

// onMasks returns an opcode on masks of as many bits as a vector has lanes.
func (v *vectors) onMasks(opcode byte) x86.Opcode {
	if v.lanes == 8 {
		return x86.Opcode{Prefix: x86.P66, Map: x86.M0F, Byte: opcode}
	}
	return x86.Opcode{Map: x86.M0F, Byte: opcode}
}

// column returns where the current lanes of a register are, by way of columnBase.
func (v *vectors) column(reg code.Reg) x86.Operand {
	v.Legacy(x86.Load.W(true), columnBase, fieldOf(reg, alu.ColumnField))
	start := x86.At(columnBase, 0)
	switch v.f.Classes[reg] {
	case lanes.W32:
		return start.Plus(firstNumber, 2)
	case lanes.W64:
		return start.Plus(firstNumber, 3)
	}
	return start.Plus(maskIndex, 0)
}

const never = math.MaxInt32

// nextRead returns the first instruction of the run, from one on, that reads a register's present value.
func (v *vectors) nextRead(reg code.Reg, from int32) int32 {
	for pc := from; pc < v.end; pc++ {
		in := &v.f.Instrs[pc]
		if in.A == reg || in.B == reg || in.C == reg {
			return pc
		}
		if in.Dst == reg {
			break
		}
	}
	return never
}

func (v *vectors) find(reg code.Reg) *value {
	if i := slices.IndexFunc(v.held, func(x *value) bool { return x.reg == reg }); i >= 0 {
		return v.held[i]
	}
	return nil
}

// allocate returns a value in a free register. It is not yet among those held.
func (v *vectors) allocate(reg code.Reg) *value {
	fresh := &value{reg: reg, isMask: v.f.Classes[reg] == lanes.Bool}
	first, end := x86.Reg(0), spare
	if fresh.isMask {
		first, end = allLanes+1, spareMask
	}
	var farthest *value
	for fresh.holder = first; fresh.holder < end; fresh.holder++ {
		i := slices.IndexFunc(v.held, func(x *value) bool { return x.holder == fresh.holder && x.isMask == fresh.isMask })
		if i < 0 {
			return fresh
		}
		if farthest == nil || v.nextRead(v.held[i].reg, v.pc) > v.nextRead(farthest.reg, v.pc) {
			farthest = v.held[i]
		}
	}
	if farthest.dirty {
		v.store(farthest)
	}
	v.held = slices.DeleteFunc(v.held, func(x *value) bool { return x == farthest })
	fresh.holder = farthest.holder
	return fresh
}

// load returns the machine's register that holds one of the frame's.
func (v *vectors) load(reg code.Reg) x86.Reg {
	if x := v.find(reg); x != nil {
		return x.holder
	}
	x, class := v.allocate(reg), v.f.Classes[reg]
	v.held = append(v.held, x)
	switch {
	case x.isMask && v.uniform[reg]:
		v.Legacy(x86.Load, constantBits, bitsOf(reg))
		v.Unary(x86.Negate, false, x86.In(constantBits), 0)
		v.VEX(v.onMasks(maskFromGeneral), x86.XMM, x.holder, 0, x86.In(constantBits))
	case x.isMask:
		v.VEX(v.onMasks(maskLoad), x86.XMM, x.holder, 0, v.column(reg))
	case !v.uniform[reg]:
		v.EVEX(loadVector, v.lengthOf(class), x.holder, 0, v.column(reg), allLanes)
	case class == lanes.W64:
		v.EVEX(broadcast64, v.lengthOf(class), x.holder, 0, bitsOf(reg), allLanes)
	default:
		v.EVEX(broadcast32, v.lengthOf(class), x.holder, 0, bitsOf(reg), allLanes)
	}
	return x.holder
}

// operand returns a register that has been loaded, or a uniform one as an instruction's last operand.
func (v *vectors) operand(reg code.Reg) x86.Operand {
	if x := v.find(reg); x != nil {
		return x86.In(x.holder)
	}
	return bitsOf(reg).Broadcast()
}

func (v *vectors) store(x *value) {
	if x.isMask {
		v.VEX(v.onMasks(maskStore), x86.XMM, x.holder, 0, v.column(x.reg))
	} else {
		v.pin(x)
		v.EVEX(storeVector, v.lengthOf(v.f.Classes[x.reg]), x.holder, 0, v.column(x.reg), allLanes)
	}
	x.dirty = false
	if !slices.Contains(v.stored, x.reg) {
		v.stored = append(v.stored, x.reg)
	}
}

// pin gives a value's NaNs their one form. That waits until its bits can show.
func (v *vectors) pin(x *value) {
	if x.anyNaN {
		v.pinIn(x.holder, v.f.Classes[x.reg])
		x.anyNaN = false
	}
}

func (v *vectors) pinIn(holder x86.Reg, class lanes.Class) {
	nan := nan32
	if class == lanes.W64 {
		nan = nan64
	}
	v.findNaNs(holder, class)
	v.EVEX(onFloats(loadVector.Byte, class), v.lengthOf(class), holder, 0, x86.In(nan), spareMask)
}

// findNaNs sets spareMask.
func (v *vectors) findNaNs(holder x86.Reg, class lanes.Class) {
	v.EVEX(onFloats(floatCompare, class), v.lengthOf(class), spareMask, holder, x86.In(holder), allLanes)
	v.Bytes(floatsUnordered)
}

// instruction compiles a lane operation.
func (v *vectors) instruction(pc int32) {
	v.pc = pc
	in := &v.f.Instrs[pc]
	info, operands := &lanes.Infos[in.Op], in.Reads()
	for i, reg := range operands {
		isBroadcast := i > 0 && i == len(operands)-1 && v.uniform[reg] && v.f.Classes[reg] != lanes.Bool && info.Result == info.Operands[i]
		if isBroadcast {
			continue
		}
		v.load(reg)
		if !info.TakesFloats {
			v.pin(v.find(reg))
		}
	}
	result := v.allocate(in.Dst)
	result.dirty, result.anyNaN = true, info.GivesFloat && (info.TakesFloats || in.Op == lanes.HalfToF32)
	vectorOps[in.Op](&step{vectors: v, Instr: in, to: result.holder, class: info.Operands[info.Arity-1]})

	v.uniform[in.Dst] = false
	v.held = append(slices.DeleteFunc(v.held, func(x *value) bool { return x.reg == in.Dst }), result)
	if v.f.LastUses[pc] >= v.end {
		v.store(result)
	}
	v.held = slices.DeleteFunc(v.held, func(x *value) bool { return v.nextRead(x.reg, pc+1) == never })
}
