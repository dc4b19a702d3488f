package interp

import (
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
)

// machineCode is what has been compiled of a kernel, which all runners share.
type machineCode struct {
	mu    sync.Mutex
	runs  map[*code.Function][]atomic.Pointer[variant] // by first instruction
	loops map[loopKey]*jit.Loop
}

type loopKey struct {
	function *code.Function
	end      int32
	tracking bool
}

// A variant is a run for one combination of shapes, in a list of those that start at an instruction.
type variant struct {
	run  *jit.Run
	cost cost // of its instructions
	next *variant
}

const (
	// hotChunks is how many chunks an instruction works on before compiling it is likely to pay.
	hotChunks   = 4096
	maxVariants = 4
)

// hotCode is what one runner knows of where a function spends its time.
type hotCode struct {
	kernel   *compiled
	function *code.Function
	tracking bool

	runs  []atomic.Pointer[variant] // shared
	heat  []uint16                  // by instruction: chunks since a run was last compiled there
	loops []*loop                   // by back edge, as an index of function.Edges
}

// hotCodeFinder returns the function with which a runner finds its hotCode.
func (c *compiled) hotCodeFinder(tracking bool) func(*code.Function) *hotCode {
	known := map[*code.Function]*hotCode{}
	return func(f *code.Function) *hotCode {
		if known[f] == nil {
			known[f] = &hotCode{
				kernel: c, function: f, tracking: tracking,
				runs: c.machineCode.runsOf(f), heat: make([]uint16, len(f.Instrs)), loops: make([]*loop, len(f.Edges)),
			}
		}
		return known[f]
	}
}

func (m *machineCode) runsOf(f *code.Function) []atomic.Pointer[variant] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.runs == nil {
		m.runs, m.loops = map[*code.Function][]atomic.Pointer[variant]{}, map[loopKey]*jit.Loop{}
	}
	if m.runs[f] == nil {
		m.runs[f] = make([]atomic.Pointer[variant], len(f.Instrs))
	}
	return m.runs[f]
}

// variantAt returns a run that starts at a frame's next instruction and suits its registers, or nil.
// Whether there is one shows in nothing but speed, so it may depend on other threads.
func (h *hotCode) variantAt(f *frame, in *code.Instr, active *alu.LaneSet, eager bool) *variant {
	variants := 0
	for v := h.runs[f.pc].Load(); v != nil; v = v.next {
		if v.run.Suits(f.regs) {
			return v
		}
		variants++
	}
	regs := f.regs
	if variants < maxVariants && jit.Fuses(in.Op, regs[in.A].Shape(), regs[in.B].Shape(), regs[in.C].Shape()) {
		h.heat[f.pc] += uint16(2 + active.Occupied())
		if h.heat[f.pc] >= hotChunks || eager {
			return h.compileRun(f)
		}
	}
	return nil
}

// compileRun compiles the run that starts at a frame's next instruction.
func (h *hotCode) compileRun(f *frame) *variant {
	h.heat[f.pc] = 0
	run := jit.CompileRun(h.function, f.pc, f.regs)
	if run == nil {
		return nil
	}
	list := &h.runs[f.pc]
	v := &variant{run: run, cost: costOf(h.function.Instrs[f.pc:run.End]), next: list.Load()}
	list.Store(v) // one that another thread adds meanwhile is made again
	return v
}

// loopEndingAt returns the loop whose back edge is just before an instruction.
func (h *hotCode) loopEndingAt(end int32) *loop {
	edge := h.function.Instrs[end-1].Imm
	if h.loops[edge] == nil {
		h.loops[edge] = newLoop(h, h.function.BodyOf(end-1))
	}
	return h.loops[edge]
}

// compileLoop returns nil if there can be no machine code.
func (h *hotCode) compileLoop(body *code.Body) *jit.Loop {
	m, key := &h.kernel.machineCode, loopKey{h.function, body.End, h.tracking}
	m.mu.Lock()
	defer m.mu.Unlock()
	compiled, isKnown := m.loops[key]
	if !isKnown {
		compiled = jit.CompileLoop(h.kernel.Kernel, h.function, body, h.tracking)
		m.loops[key] = compiled
	}
	return compiled
}
