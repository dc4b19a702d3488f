package code

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// Verify returns the first way in which a kernel breaks the rules of this package. The engine indexes
// registers and follows hints unchecked, so a mistake in lowering is best caught here. It takes one
// pass over the code.
func Verify(k *Kernel) error {
	for _, f := range k.Functions {
		v := &verifier{kernel: k, code: f, states: make([]regState, len(f.Classes))}
		v.function()
		if v.err != nil {
			return fmt.Errorf("function %s, instruction %d: %w", f.Name, v.pc, v.err)
		}
	}
	return nil
}

// regState is what the code before some instruction has done to a register. Blocks come after those
// that dominate them, so a read with no write anywhere before it can have no value.
type regState uint8

const (
	unwritten regState = iota
	written
	constant
)

type verifier struct {
	kernel *Kernel
	code   *Function
	states []regState // by register
	loops  []loopSpan // the outermost of those that have ended, in order
	pc     int32
	err    error
}

type loopSpan struct{ header, latch int32 }

func (v *verifier) fail(format string, args ...any) {
	if v.err == nil {
		v.err = fmt.Errorf(format, args...)
	}
}

func (v *verifier) function() {
	f := v.code
	if len(f.Instrs) == 0 || !v.endsBlock(int32(len(f.Instrs)-1)) {
		v.err = errors.New("the code does not end in a terminator")
		return
	}
	for _, c := range f.Constants {
		v.constant(c)
	}
	for _, param := range f.Params {
		v.write(param)
	}
	read := func(_ string, r *Reg) { v.read(*r) }
	for pc := range f.Instrs {
		if v.err != nil {
			return
		}
		v.pc = int32(pc)
		v.instruction(&f.Instrs[pc], read)
	}
}

func (v *verifier) endsBlock(pc int32) bool {
	op := v.code.Instrs[pc].Op
	return op < NumOps && opInfos[op].role == terminator
}

func (v *verifier) constant(c Constant) {
	v.write(c.Reg)
	if v.err != nil {
		return
	}
	v.states[c.Reg] = constant
	if c.Bits&^v.code.Classes[c.Reg].Mask() != 0 {
		v.fail("the constant in register %d is wider than its class", c.Reg)
	}
	if c.IsObject && c.Bits >= uint64(len(v.kernel.Objects)) {
		v.fail("there is no object %d", c.Bits)
	}
}

func (v *verifier) exists(r Reg) bool {
	if r < 0 || int(r) >= len(v.states) {
		v.fail("there is no register %d", r)
		return false
	}
	return true
}

func (v *verifier) read(r Reg) {
	if v.exists(r) && v.states[r] == unwritten {
		v.fail("register %d is read before anything writes it", r)
	}
}

func (v *verifier) write(r Reg) {
	switch {
	case !v.exists(r):
	case v.states[r] == constant:
		v.fail("register %d is a constant, and is written", r)
	default:
		v.states[r] = written
	}
}

func (v *verifier) wantClass(r Reg, class lanes.Class) {
	if class != anyClass && r != NoReg && v.exists(r) && v.code.Classes[r] != class {
		v.fail("register %d has the wrong class", r)
	}
}

func (v *verifier) instruction(in *Instr, read OperandVisitor) {
	if in.Op >= NumOps {
		v.fail("%d is not an instruction", in.Op)
		return
	}
	if !hasFittingDetail(in) {
		v.fail("%s has a detail of type %T", infoOf(in.Op).name, in.Detail)
		return
	}
	info := infoOf(in.Op)
	v.exists(in.A) // the scalar loop looks at these two whatever the instruction
	v.exists(in.B)
	in.eachOperand(read)
	own := [...]Reg{in.A, in.B, in.C}
	for i, class := range info.operands {
		v.wantClass(own[i], class)
	}
	if in.Op < lanes.NumOps {
		v.wantClass(in.Dst, lanes.Infos[in.Op].Result)
	}
	for _, result := range in.written() {
		if result != NoReg || info.writes {
			v.write(result)
		}
	}
	if v.err != nil {
		return
	}
	v.detail(in)
	v.edges(in, info.edges)
}

func hasFittingDetail(in *Instr) bool {
	switch in.Op {
	case Load, Store:
		return is[*AccessDetail](in.Detail)
	case Atomic:
		return is[*AtomicDetail](in.Detail)
	case Copy:
		return is[*CopyDetail](in.Detail)
	case Fill:
		return is[*FillDetail](in.Detail)
	case AsyncCopy:
		return is[*AsyncCopyDetail](in.Detail)
	case Fence:
		return is[*FenceDetail](in.Detail)
	case Converge:
		return is[*BarrierDetail](in.Detail)
	case Shuffle:
		return is[*ShuffleDetail](in.Detail)
	case Scan:
		return is[*ScanDetail](in.Detail)
	case Arrive:
		return is[*ArriveDetail](in.Detail)
	case Sync:
		return is[*SyncDetail](in.Detail)
	case Matrix:
		return is[*ProductDetail](in.Detail) || is[*PermuteDetail](in.Detail)
	case RequireAlive:
		return is[*AliveDetail](in.Detail)
	case Apply:
		return is[*ApplyDetail](in.Detail)
	case Native:
		return is[*NativeDetail](in.Detail)
	case Call:
		return is[*CallDetail](in.Detail)
	case Return:
		return is[*ReturnDetail](in.Detail)
	case Trap:
		return is[*TrapDetail](in.Detail)
	case Activate:
		return is[*ActivateDetail](in.Detail)
	case Step:
		return is[*StepDetail](in.Detail)
	case Resize, AsyncWait, RequireDivisor, Use, Branch, Loop:
		return is[*Effect](in.Detail)
	}
	return true
}

func is[T Detail](d Detail) bool {
	_, ok := d.(T)
	return ok
}

func (v *verifier) detail(in *Instr) {
	switch d := in.Detail.(type) {
	case *AccessDetail:
		v.access(in, d)
		v.simpleAccess(in, d)
	case *AtomicDetail:
		v.access(in, &d.AccessDetail)
	case *CopyDetail:
		v.listed(d.To.Site, d.From.Site)
	case *AsyncCopyDetail:
		v.listed(d.To.Site, d.From.Site)
	case *FillDetail:
		v.listed(d.To.Site)
	case *FenceDetail, *NativeDetail, *ArriveDetail, *SyncDetail, *ActivateDetail:
		v.listed(in.Site())
	case *BarrierDetail:
		v.listed(d.Site)
		for _, counter := range d.Iterations {
			v.read(counter)
		}
	case *CallDetail:
		if d.Callee != nil {
			v.sameClasses(d.Args, d.Callee.ParamClasses())
		}
	case *ReturnDetail:
		if v.code != v.kernel.Entry {
			v.sameClasses(d.Values, v.code.Results)
		}
	}
}

// listed checks that sites are among the kernel's, where plugins look them up.
func (v *verifier) listed(sites ...*plugins.Site) {
	for _, site := range sites {
		if site == nil || site.ID < 0 || site.ID >= len(v.kernel.Sites) || v.kernel.Sites[site.ID] != site {
			v.fail("its site is not listed")
		}
	}
}

func (v *verifier) sameClasses(regs []Reg, classes []lanes.Class) {
	if len(regs) != len(classes) {
		v.fail("%d values are passed where %d are taken", len(regs), len(classes))
		return
	}
	for i, r := range regs {
		v.wantClass(r, classes[i])
	}
}

func (v *verifier) access(in *Instr, d *AccessDetail) {
	v.listed(d.Site)
	v.wantClass(d.Object, lanes.W32)
	if bits.OnesCount64(uint64(d.Align)) != 1 {
		v.fail("an alignment of %d", d.Align)
	}
	values := d.Results
	if in.Op == Store {
		values = d.Stored
	}
	if len(values) != len(d.Parts) || len(d.Parts) == 0 {
		v.fail("%d values for %d parts", len(values), len(d.Parts))
		return
	}
	var end int64
	for i, part := range d.Parts {
		if part.Offset != end || part.Size > 8 || bits.OnesCount64(uint64(part.Size)) != 1 {
			v.fail("a part of %d bytes at %d", part.Size, part.Offset)
		}
		v.wantClass(values[i], part.Class())
		end += part.Size
	}
	if end != d.Size {
		v.fail("parts of %d bytes in an access of %d", end, d.Size)
	}
}

func (v *verifier) simpleAccess(in *Instr, d *AccessDetail) {
	if in.Form&Simple == 0 || v.err != nil {
		return
	}
	isPlain := len(d.Terms) == 0 || len(d.Terms) == 1 && d.Terms[0].Bound == 0 && in.B == d.Terms[0].Reg
	value, wanted := in.Dst, d.Results
	if in.Op == Store {
		value, wanted = in.C, d.Stored
	}
	agrees := in.A == d.Object && int(in.Imm) == d.Site.ID && len(d.Parts) == 1 && value == wanted[0] && value != NoReg
	if !agrees || !isPlain && in.Form&Summed == 0 {
		v.fail("its hints do not agree with its detail")
	}
}

func (v *verifier) edges(in *Instr, count int) {
	if count == 0 {
		return
	}
	if in.Imm < 0 || int(in.Imm)+count > len(v.code.Edges) {
		v.fail("there is no edge %d", in.Imm)
		return
	}
	hints := [...]Reg{in.Dst, in.C}
	for i, edge := range v.code.Edges[in.Imm:][:count] {
		v.target(in, edge.Target)
		if int32(hints[i]) != edge.Target || len(edge.Moves) > 0 && in.Form&Moving == 0 {
			v.fail("its hints do not agree with its edges")
		}
		for _, move := range edge.Moves {
			v.read(move.Src)
			v.write(move.Dst)
			if v.err == nil {
				v.wantClass(move.Dst, v.code.Classes[move.Src])
			}
		}
	}
	if in.Form&Follows != 0 && (v.pc == 0 || v.code.Instrs[v.pc-1].Dst != in.A) {
		v.fail("it does not follow its condition")
	}
}

func (v *verifier) target(in *Instr, target int32) {
	switch {
	case target < 0 || int(target) >= len(v.code.Instrs) || target > 0 && !v.endsBlock(target-1):
		v.fail("instruction %d does not start a block", target)
	case in.Op != Loop && target <= v.pc:
		v.fail("only a loop may go back")
	case in.Op == Loop && target > v.pc:
		v.fail("a loop goes forward")
	case in.Op == Loop:
		v.closeLoop(loopSpan{header: target, latch: v.pc})
	}
}

// closeLoop checks that a loop holds the whole of each earlier one that it overlaps.
func (v *verifier) closeLoop(loop loopSpan) {
	for len(v.loops) > 0 && v.loops[len(v.loops)-1].latch >= loop.header {
		if v.loops[len(v.loops)-1].header <= loop.header {
			v.fail("two loops overlap, or share a header")
		}
		v.loops = v.loops[:len(v.loops)-1]
	}
	v.loops = append(v.loops, loop)
}
