package jit_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

var floats = []float64{
	0, math.Copysign(0, -1), 0.5, -0.5, 1, -1, 2.5, 65520, 1 << 31, -1 << 31, 1 << 32, 1 << 63, -1 << 63, 1 << 64, 1e-42, 1e300,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

// awkward returns the bits of a value that is likely to be a special case.
func awkward(random *rand.Rand, class lanes.Class) uint64 {
	bits := random.Uint64()
	switch x := floats[random.IntN(len(floats))]; random.IntN(6) {
	case 0:
		bits = uint64(random.IntN(70) - 3)
	case 1:
		bits = class.Mask()>>1 + uint64(random.IntN(3))
	case 2:
		bits |= 0x7ff000007f800000 // mostly a NaN with a payload
	case 3, 4:
		bits = math.Float64bits(x)
		if class == lanes.W32 {
			bits = uint64(math.Float32bits(float32(x)))
		}
	}
	return bits & class.Mask()
}

// program returns random operations on so many registers of each class that some must be spilled.
func program(random *rand.Rand, length int, allows func(lanes.Op) bool) *code.Function {
	f := &code.Function{Classes: []lanes.Class{lanes.W32}, Constants: []code.Constant{{}}}
	each := 1 + random.IntN(40)
	for _, class := range []lanes.Class{lanes.Bool, lanes.W32, lanes.W64} {
		for range each {
			f.Classes = append(f.Classes, class)
		}
	}
	pick := func(class lanes.Class) code.Reg { return code.Reg(1 + int(class)*each + random.IntN(each)) }
	narrow := random.IntN(2) == 0
	for len(f.Instrs) < length {
		op := lanes.Op(random.IntN(int(lanes.NumOps)))
		info := &lanes.Infos[op]
		if !allows(op) || narrow && (info.Result == lanes.W64 || info.Operands[0] == lanes.W64) {
			continue
		}
		in := code.Instr{Op: op, Dst: pick(info.Result)}
		for i, operand := range []*code.Reg{&in.A, &in.B, &in.C}[:info.Arity] {
			*operand = pick(info.Operands[i])
		}
		f.Instrs = append(f.Instrs, in)
	}
	return f
}

func evaluate(instrs []code.Instr, values []uint64) {
	for _, in := range instrs {
		values[in.Dst] = lanes.Scalar(in.Op, values[in.A], values[in.B], values[in.C])
	}
}

func TestLoopsAgreeWithTheTable(t *testing.T) {
	if !jit.CompilesLoops {
		t.Log("this processor gets no machine code")
		return
	}
	random, compiled := rand.New(rand.NewPCG(1, 2)), map[lanes.Op]bool{}
	for range 1500 {
		f := program(random, 1+random.IntN(30), jit.Compiles)
		end := int32(len(f.Instrs))
		f.Instrs, f.Edges = append(f.Instrs, code.Instr{Op: code.Loop}), []code.Edge{{}}
		f.LastUses = make([]int32, len(f.Instrs))
		loop := jit.CompileLoop(&code.Kernel{}, f, f.BodyOf(end), true)
		for range 20 {
			regs, want := alu.NewRegisters(f.Classes...), make([]uint64, len(f.Classes))
			for i := 1; i < len(regs); i++ {
				want[i] = awkward(random, f.Classes[i])
				regs[i].Bits = want[i]
			}
			start := random.Int32N(end)
			stop, _ := loop.Run(regs, nil, start, 1)
			evaluate(f.Instrs[start:stop], want)
			for _, in := range f.Instrs[start:stop] {
				compiled[in.Op] = true
			}
			for i := range regs {
				if regs[i].Bits != want[i] {
					t.Fatalf("register %d is %#x, not %#x, after %v", i, regs[i].Bits, want[i], names(f.Instrs[start:stop], code.Reg(i)))
				}
			}
		}
	}
	for op := range lanes.NumOps {
		if jit.Compiles(op) && !compiled[op] {
			t.Errorf("%s was always left to the interpreter", lanes.Infos[op].Name)
		}
	}
}

// names returns the operations that write a register.
func names(instrs []code.Instr, reg code.Reg) (names []string) {
	for _, in := range instrs {
		if in.Dst == reg {
			names = append(names, lanes.Infos[in.Op].Name)
		}
	}
	return names
}

func TestRunsAgreeWithTheTable(t *testing.T) {
	if !jit.CompilesRuns {
		t.Log("this processor gets no machine code for columns")
		return
	}
	const width = 64
	var u alu.Unit
	var scratch jit.Scratch
	u.Init(width, false)
	u.Reshape(workitem.ID{width, 1, 1}, 1, 1)
	random := rand.New(rand.NewPCG(3, 4))
	fuses := func(op lanes.Op) bool {
		return op < lanes.NumOps && jit.Fuses(op, alu.Varying, alu.Varying, alu.Varying)
	}
	for round := range 4000 {
		f := program(random, 1+random.IntN(1+round%2*150), fuses)
		regs, want := alu.NewRegisters(f.Classes...), make([][]uint64, width)
		for i := 1; i < len(regs); i++ {
			regs[i].Bits = awkward(random, f.Classes[i])
			if random.IntN(2+round%2*30) > 0 {
				u.Overwrite(&regs[i])
				for lane := range width {
					regs[i].SetLane(lane, awkward(random, f.Classes[i]))
				}
			}
		}
		if first := f.Instrs[0]; !jit.Fuses(first.Op, regs[first.A].Shape(), regs[first.B].Shape(), regs[first.C].Shape()) {
			continue
		}
		outlives := map[code.Reg]bool{}
		for pc, in := range f.Instrs {
			f.LastUses = append(f.LastUses, 0)
			if random.IntN(3) == 0 || pc == 0 {
				f.LastUses[pc] = int32(len(f.Instrs))
			}
			outlives[in.Dst] = false
		}
		f.Instrs = append(f.Instrs, code.Instr{Op: code.Jump})
		run := jit.CompileRun(f, 0, regs)
		for pc, in := range f.Instrs[:run.End] {
			outlives[in.Dst] = f.LastUses[pc] > 0
		}
		for lane := range want {
			for i := range regs {
				want[lane] = append(want[lane], u.Lane(&regs[i], lane))
			}
			evaluate(f.Instrs[:run.End], want[lane])
		}
		if !run.Apply(&u, regs, &scratch) {
			t.Fatal("a run with no checks gave up")
		}
		for reg, isNeeded := range outlives {
			for lane := 0; isNeeded && lane < width; lane++ {
				if got := u.Lane(&regs[reg], lane); got != want[lane][reg] {
					t.Fatalf("lane %d is %#x, not %#x, after %v", lane, got, want[lane][reg], names(f.Instrs[:run.End], reg))
				}
			}
		}
	}
}

func TestRunsGiveUpAtOverflows(t *testing.T) {
	if !jit.CompilesRuns {
		t.Log("this processor gets no machine code for columns")
		return
	}
	const width, x, y = 64, 1, 2
	var u alu.Unit
	var scratch jit.Scratch
	u.Init(width, false)
	u.Reshape(workitem.ID{width, 1, 1}, 1, 1)
	random := rand.New(rand.NewPCG(5, 6))
	for _, op := range []code.Op{code.CheckedAdd, code.CheckedSub, code.CheckedMul} {
		for _, class := range []lanes.Class{lanes.W32, lanes.W64} {
			f := &code.Function{
				Classes: []lanes.Class{lanes.W32, class, class}, LastUses: []int32{1},
				Instrs: []code.Instr{{Op: op, Dst: x, A: x, B: y}, {Op: code.Jump}},
			}
			regs := alu.NewRegisters(f.Classes...)
			u.Overwrite(&regs[x])
			u.Overwrite(&regs[y])
			run, passed := jit.CompileRun(f, 0, regs), 0
			for range 3000 {
				for lane := range width {
					regs[x].SetLane(lane, awkward(random, class))
					regs[y].SetLane(lane, awkward(random, class))
				}
				lane := random.IntN(width)
				u.Active.SetOne(lane)
				a, b := u.Lane(&regs[x], lane), u.Lane(&regs[y], lane)
				want := a
				if run.Apply(&u, regs, &scratch) {
					plain, _ := code.Unchecked(op)
					want = lanes.Scalar(plain.Wide(class), a, b, 0)
					passed++
					if code.Overflows(op, class, code.Signed(class, a), code.Signed(class, b)) {
						t.Fatalf("operation %d on %#x and %#x passed", op, a, b)
					}
				}
				if got := u.Lane(&regs[x], lane); got != want {
					t.Fatalf("operation %d on %#x and %#x left %#x, not %#x", op, a, b, got, want)
				}
			}
			if passed < 300 {
				t.Errorf("operation %d passed only %d times", op, passed)
			}
		}
	}
}
