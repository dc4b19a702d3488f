package interp

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// maxCallDepth is how deep calls that are not inlined may nest.
const maxCallDepth = 10_000

// execute runs an instruction that is not a lane operation. The frame's pc is already past it.
func (r *runner) execute(f *frame, in *code.Instr) {
	regs, zero := f.regs, &r.alu.Zero
	a, b := &regs[in.A], &regs[in.B]
	switch in.Op {
	case code.Load, code.Store:
		if d := in.Detail.(*code.AccessDetail); d.Site.RelaxedIn == 0 || r.progress.beforeAtomic() {
			r.memory.access(f, in, d)
			r.meter.chargeAccess(d, r.memory.route.way, r.events.wants(d.Site))
		}
	case code.Atomic:
		if r.progress.beforeAtomic() {
			r.memory.access(f, in, &in.Detail.(*code.AtomicDetail).AccessDetail)
		}
	case code.Jump:
		r.flow.follow(&f.code.Edges[in.Imm])
	case code.Branch:
		if a.HasShadow() {
			r.events.use(plugins.UseBranch, in.Site(), &r.alu.Active.Lanes, a)
		}
		before := r.alu.Active.Count
		r.flow.branch(a, &f.code.Edges[in.Imm], &f.code.Edges[in.Imm+1])
		r.meter.chargeSplit(before)
		if r.alu.Active.Count < before && r.launch.order.IsRandom() {
			r.progress.afterBranch()
		}
	case code.Loop:
		r.repeat(f, in)
	case code.Converge:
		r.converge(in.Detail.(*code.BarrierDetail))
	case code.Arrive:
		r.barriers.arrive(in.Detail.(*code.ArriveDetail), a, b)
	case code.Sync:
		r.events.syncActive(in.Detail.(*code.SyncDetail), a, b)
	case code.Activate:
		r.events.activate(in.Site())
	case code.Query:
		r.query(&regs[in.Dst], in)
	case code.Apply:
		r.alu.Map(&regs[in.Dst], a, b, &regs[in.C], in.Detail.(*code.ApplyDetail).Func.Do)
	case code.Address:
		r.bindings.addresses(&regs[in.Dst], a, b)
	case code.FindObject:
		r.bindings.findObjects(&regs[in.Dst], a)
	case code.FindOffset:
		r.bindings.findOffsets(&regs[in.Dst], a)
	case code.Inspect:
		r.alu.Map(&regs[in.Dst], a, zero, zero, func(id, _, _ uint64) uint64 {
			return inspect(r.bindings.get(id).object, code.Property(in.Imm))
		})
	case code.Freeze:
		r.alu.Freeze(&regs[in.Dst], a)
	case code.CheckedAdd, code.CheckedSub, code.CheckedMul:
		r.marks.checked(in, &regs[in.Dst], a, b)
	case code.Guard:
		r.marks.guard(in, &regs[in.Dst], a, b, &regs[in.C])
	case code.Unmark:
		r.marks.unmark(&regs[in.Dst], a, b)
	case code.Frame:
		regs[in.Dst].SetUniform(r.bindings.frameObject(in.Imm, len(r.flow.strand.frames)))
	case code.RequireDivisor:
		if failed, some := r.alu.FalseLanes(a); some {
			r.events.failure(in.Site(), failed, plugins.FailedDivision, "")
		}
	case code.RequireAlive:
		if failed, some := r.alu.FalseLanes(a); some {
			r.memory.checks.reportDead(in.Detail.(*code.AliveDetail), failed)
		}
	case code.Use:
		if a.HasShadow() {
			r.events.use(plugins.Use(in.Imm), in.Site(), &r.alu.Active.Lanes, a)
		}
	case code.BeginLife, code.EndLife:
		r.bindings.lifetime(a, in.Op == code.BeginLife)
	case code.Resize:
		r.events.use(plugins.UseAddress, in.Site(), &r.alu.Active.Lanes, b)
		r.bindings.resize(in.Site(), a, b)
	case code.Copy:
		r.spans.copy(regs, in.Detail.(*code.CopyDetail))
	case code.Fill:
		r.spans.fill(regs, in.Detail.(*code.FillDetail))
	case code.Fence:
		r.events.fence(regs, in.Detail.(*code.FenceDetail))
	case code.Shuffle, code.Scan:
		if in.Dst != code.NoReg {
			r.acrossLanes(in, &regs[in.Dst], a, b)
		}
	case code.Matrix:
		r.alu.Matrix(regs, in.Detail, r.launch.SubGroupSize)
	case code.AsyncCopy:
		r.copies.begin(regs, in.Detail.(*code.AsyncCopyDetail))
	case code.AsyncWait:
		r.copies.await(in.Site(), a, b)
	case code.Native:
		r.callNative(in.Detail.(*code.NativeDetail))
	case code.Call:
		r.call(in.Detail.(*code.CallDetail))
	case code.Return:
		r.flow.ret(in.Detail.(*code.ReturnDetail))
	case code.Trap:
		r.trap(in.Detail.(*code.TrapDetail))
	case code.Step, code.Keep:
		r.paused = r.worker.machine.observe(r, f)
	}
}

// repeat runs a Loop.
func (r *runner) repeat(f *frame, in *code.Instr) {
	l, s := f.hot.loopEndingAt(f.pc), r.flow.strand
	r.flow.repeat(&f.code.Edges[in.Imm])
	r.progress.afterIteration(in, l)
	isFavoured := r.meter.favoursSolo(l) || r.launch.eager
	hasYielded := r.flow.strand != s || r.flow.frame != f || f.pc != l.Start
	if isFavoured && l.maySolo && !hasYielded {
		r.solo.run(l)
	}
}

func (r *runner) trap(d *code.TrapDetail) {
	if d.Message == "" {
		r.flow.finish(r.alu.Active.Lanes)
		return
	}
	r.events.failure(d.Site, r.alu.Active.Lanes, plugins.FailedTrap, d.Message)
	r.flow.trap(r.alu.Active.Lanes)
}

// acrossLanes runs a Shuffle or Scan.
func (r *runner) acrossLanes(in *code.Instr, result, a, b *alu.Register) {
	switch d := in.Detail.(type) {
	case *code.ShuffleDetail:
		r.alu.Shuffle(d, r.launch.teamSize(d.Scope), result, a, b)
	case *code.ScanDetail:
		r.alu.Scan(d, r.launch.teamSize(d.Scope), result, a, b)
	}
}

func (r *runner) converge(d *code.BarrierDetail) {
	if waiting, some := r.barriers.mustWait(d); some {
		r.progress.endProbe()
		if !r.barriers.wait(d, &waiting) {
			return
		}
	}
	r.barriers.pass(d)
}

func (r *runner) call(d *code.CallDetail) {
	callee := d.Callee
	if callee == nil {
		callee = r.chooseCallee(d)
	}
	if callee == nil {
		return
	}
	if len(r.flow.strand.frames) > maxCallDepth {
		r.launch.abort(d.Site, fmt.Errorf("calls nest more than %d deep", maxCallDepth))
	}
	r.launch.checkStop()
	r.flow.call(d, callee)
}

// chooseCallee keeps active the lanes that call the same function as the first, and has the rest
// come back to the call. Lanes whose pointer leads to no fitting function end there.
func (r *runner) chooseCallee(d *code.CallDetail) *code.Function {
	f := r.flow.frame
	pointer := &f.regs[d.Pointer]
	id, same := r.alu.Common(pointer, &r.alu.Active.Lanes)
	r.flow.postponeAllBut(&same)
	r.events.use(plugins.UseAddress, d.Site, &same, pointer)
	b := r.bindings.get(id)
	if static := b.static; static != nil && static.Kind == code.FunctionObject {
		if static.Function == nil {
			r.launch.abort(d.Site, fmt.Errorf("%s is called through a pointer, but is not defined in the program", static.Name))
		}
		if fitsCall(static.Function, f.code, d) {
			return static.Function
		}
	}
	r.memory.checks.report(d.Site, same, plugins.Fault{Kind: plugins.FaultCall, Object: b.object})
	r.flow.finish(same)
	return nil
}

// fitsCall reports whether a function takes and gives the classes that a call has.
func fitsCall(callee, caller *code.Function, d *code.CallDetail) bool {
	takes := slices.EqualFunc(callee.Params, d.Args, func(param, arg code.Reg) bool {
		return callee.Classes[param] == caller.Classes[arg]
	})
	gives := slices.EqualFunc(callee.Results, d.Results, func(class lanes.Class, result code.Reg) bool {
		return result == code.NoReg || class == caller.Classes[result]
	})
	return takes && (gives || len(d.Results) == 0)
}
