package interp

import (
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A runner runs one batch at a time. It only decodes instructions and hands each to the unit that
// owns the state concerned. A unit knows just those above it here.
//
// Between instructions the batch is all in plain data, never on a Go stack, so it can be set aside
// for later or copied.
type runner struct {
	launch *launch
	kernel *code.Kernel
	worker *worker

	alu      alu.Unit     // the lanes, and arithmetic on their registers
	bindings bindings     // the objects, as this batch sees them
	flow     controlFlow  // strands and their frames
	marks    marker       // results that the language leaves undefined
	events   notifier     // the plugins' handlers
	memory   accessUnit   // loads, stores and atomics
	spans    spanUnit     // accesses of any length, by one lane at a time
	barriers barriers     // who waits for whom
	copies   asyncCopies  // those in flight
	progress progress     // whether loops get anywhere
	meter    meter        // what running in lockstep costs
	solo     soloist      // loops that lanes run one after another
	output   outputBuffer // what the batch has printed

	firstGroup workitem.ID
	atomicsEnd int32 // the launch's, until the batch has got there
	nativeCall nativeCall
	scratch    *jit.Scratch
	// paused says that a debugger stopped the batch part way through a run.
	paused bool
	// saved is a copy of the batch that a debugger's checkpoints may share, until it runs again.
	saved *savedBatch
}

func newRunner(c *compiled, width int, tracking bool) *runner {
	kernel := c.Kernel
	r := &runner{kernel: kernel}
	r.alu.Init(width, tracking)
	r.bindings.init(&r.alu)
	r.flow.init(&r.alu, c.hotCodeFinder(tracking))
	r.marks = marker{alu: &r.alu, marks: kernel.Marks}
	r.events.init(kernel, &r.alu, &r.bindings, &r.flow, &r.marks)
	r.memory.init(&r.alu, &r.bindings, &r.events, r.awaitAtomics)
	r.spans = spanUnit{alu: &r.alu, bindings: &r.bindings, events: &r.events, checks: &r.memory.checks, stores: &r.memory.stores}
	r.barriers = barriers{alu: &r.alu, flow: &r.flow, events: &r.events}
	r.copies = asyncCopies{alu: &r.alu, spans: &r.spans, barriers: &r.barriers, events: &r.events}
	r.progress = progress{alu: &r.alu, flow: &r.flow, bindings: &r.bindings, activity: &r.memory.activity}
	r.meter = meter{active: &r.alu.Active}
	r.solo = soloist{runner: r}
	return r
}

// serve ties the runner to a launch or, given nil, unties it.
func (r *runner) serve(l *launch) {
	r.launch = l
	r.bindings.launch = l
	r.events.launch = l
	r.memory.launch = l
	r.barriers.launch = l
	r.progress.launch = l
}

// start sets the runner to the beginning of the batch at a position in the launch's order.
func (r *runner) start(position uint64) {
	l, b := r.launch, &r.alu.Batch
	first, groups := l.partition.Batch(l.batchIndex(position))
	b.Index, b.FirstGroup = position, first
	r.firstGroup = l.partition.Groups.At(first)
	r.alu.Reshape(l.Range.GroupSize(r.firstGroup), groups, l.partition.Most)
	r.flow.wave = 1
	if l.InLockstep() {
		r.flow.wave = l.SubGroupSize
	}
	r.bindings.start()
	r.marks.start()
	r.barriers.start()
	r.copies.start()
	r.progress.start()
	r.meter.start()
	r.atomicsEnd = l.atomicsEnd
	entry := r.flow.start(r.kernel.Entry)
	for i, param := range entry.code.Params {
		entry.regs[param].SetUniform(l.inputs[i])
	}
	r.events.start()
}

// run runs the batch until it finishes or has to let others run.
func (r *runner) run() sched.Outcome {
	if !r.paused {
		r.progress.beginRun()
	}
	r.paused = false
	r.saved = nil
	for {
		if r.flow.strand == nil && !r.pickStrand() {
			r.copies.abandon(&r.flow.trapped)
			return sched.Finished
		}
		r.runStrand()
		if r.paused {
			return sched.Paused
		}
		if outcome, stops := r.progress.afterStrand(); stops {
			return outcome
		}
	}
}

// pickStrand makes the first strand that can run the current one, and reports whether there is any.
func (r *runner) pickStrand() bool {
	if len(r.flow.strands) == 0 {
		return false
	}
	r.barriers.wake()
	r.rendezvous()
	if r.flow.ready() == 0 {
		r.barriers.releaseEarliest()
	}
	r.progress.beginStrand(r.flow.enterFirstReady())
	return true
}

// runStrand runs the current strand until it ends, waits or yields.
func (r *runner) runStrand() {
	for r.flow.strand != nil && !r.paused {
		f := r.flow.frame
		if f.pc >= r.atomicsEnd && len(r.flow.strands) == 0 && f.call == nil {
			r.worker.seat.PassAtomics()
			r.atomicsEnd = nowhere
		}
		if f.mayRunUniform() {
			f.pc = r.runUniform(f)
			if r.events.entered.count > 0 {
				r.events.blocks()
			}
		}
		r.step(f)
	}
}

// step runs the current frame's next instruction, or several at once.
func (r *runner) step(f *frame) {
	in, regs := &f.code.Instrs[f.pc], f.regs
	if jit.MayFuse(in.Op) && r.alu.Active.Count > 1 && r.applyRun(f, in) {
		return
	}
	f.pc++
	if in.Op >= lanes.NumOps {
		r.meter.charge(in.Op)
		r.execute(f, in)
		return
	}
	r.alu.Op(in.Op, &regs[in.Dst], &regs[in.A], &regs[in.B], &regs[in.C])
	r.meter.chargeOp(in.Op, &regs[in.Dst])
}

// applyRun reports whether machine code has run a frame's next instructions.
func (r *runner) applyRun(f *frame, in *code.Instr) bool {
	v := f.hot.variantAt(f, in, &r.alu.Active, r.launch.eager)
	if v == nil {
		return false
	}
	if r.scratch == nil {
		r.scratch = &jit.Scratch{}
	}
	if !v.run.Apply(&r.alu, f.regs, r.scratch) {
		return false
	}
	r.meter.chargeSum(&v.cost)
	f.pc = v.run.End
	return true
}

// awaitAtomics waits until the batch may make a global atomic whose order shows.
func (r *runner) awaitAtomics() {
	l := r.launch
	if l.atomicsEnd == nowhere {
		r.worker.awaitTurn()
	} else if !r.worker.seat.AwaitAtomics(&l.stopping) {
		panic(plugins.Abort{})
	}
}

// AwaitTurn implements plugins.Runner.
func (r *runner) AwaitTurn() { r.worker.awaitTurn() }
