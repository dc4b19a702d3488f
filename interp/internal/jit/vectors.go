package jit

import (
	"math"
	"slices"
	"unsafe"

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
	// replaced is Run.replaced, and written holds the registers that the run has given a value so far.
	replaced []code.Reg
	written  map[code.Reg]bool
	stop     x86.Label
	held     []*value
	stored   []code.Reg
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
	maskIndex              = x86.CX // where those lanes are in a Bool column
	columnBase             = x86.DX
	activeLanes            = x86.SI
	constantBits           = x86.BX
	spare, another         = x86.Reg(28), x86.Reg(29)
	nan32, nan64           = x86.Reg(30), x86.Reg(31)
	spareMask, anotherMask = x86.Reg(7), x86.Reg(6)
	allLanes               = x86.Reg(0) // as a mask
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
	maskTest        = 0x99
	maskLoad        = 0x90
	maskStore       = 0x91
	maskFromGeneral = 0x92
)

func newVectors(f *code.Function, start int32, r *Run) *vectors {
	v := &vectors{f: f, end: r.End, lanes: 16, uniform: map[code.Reg]bool{}, replaced: r.replaced, written: map[code.Reg]bool{}}
	v.stop = v.NewLabel()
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
	var s Scratch
	v.Legacy(x86.Load.W(true), activeLanes, x86.At(slotsBase, int32(unsafe.Offsetof(s.active))))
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
	pointer := fieldOf(reg, alu.ColumnField)
	if i := slices.Index(v.replaced, reg); i >= 0 && !v.written[reg] {
		var s Scratch
		place := uintptr(int(v.f.Classes[reg])*maxReplaced+i) * unsafe.Sizeof(alu.Register{})
		pointer = x86.At(slotsBase, int32(unsafe.Offsetof(s.inputs)+place+alu.ColumnField))
	}
	v.Legacy(x86.Load.W(true), columnBase, pointer)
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
		if in.A == reg || in.B == reg || in.C == reg && in.Op != code.Guard {
			return pc
		}
		if in.Dst == reg && code.IsPure(in.Op) {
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
		first, end = allLanes+1, anotherMask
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

func (v *vectors) instruction(pc int32) {
	v.pc = pc
	s := &step{vectors: v, Instr: &v.f.Instrs[pc]}
	if s.Op < lanes.NumOps {
		s.operation()
	} else {
		s.other()
	}
	v.held = slices.DeleteFunc(v.held, func(x *value) bool { return v.nextRead(x.reg, pc+1) == never })
}

// operation compiles a lane operation.
func (s *step) operation() {
	info := &lanes.Infos[s.Op]
	for i, reg := range s.Reads() {
		isLast := i > 0 && i == info.Arity-1
		if isLast && s.uniform[reg] && info.Result == info.Operands[i] && info.Result != lanes.Bool {
			continue // it is broadcast
		}
		s.load(reg)
		if !info.TakesFloats {
			s.pin(s.find(reg))
		}
	}
	result := s.allocate(s.Dst)
	result.anyNaN = info.GivesFloat && (info.TakesFloats || s.Op == lanes.HalfToF32)
	s.to, s.class = result.holder, info.Operands[info.Arity-1]
	vectorOps[s.Op](s)
	s.define(result)
}

// other compiles an instruction that checks or passes on its operands.
func (s *step) other() {
	operands := s.Reads()
	for _, reg := range operands[:min(len(operands), 2)] {
		if s.Op != code.Use {
			s.load(reg)
			s.pin(s.find(reg))
		}
	}
	var result *value
	if code.IsPure(s.Op) {
		result = s.allocate(s.Dst)
		s.to, s.class = result.holder, s.f.Classes[s.Dst]
	}
	otherSteps[s.Op].compile(s)
	if result != nil {
		s.define(result)
	}
}

// define makes a value the one that its register holds.
func (v *vectors) define(x *value) {
	x.dirty = true
	v.uniform[x.reg], v.written[x.reg] = false, true
	v.held = append(slices.DeleteFunc(v.held, func(old *value) bool { return old.reg == x.reg }), x)
	if v.f.LastUses[v.pc] >= v.end {
		v.store(x)
	}
}
