package interp

import (
	"fmt"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// nativeCall is the code.Context of one Native instruction.
type nativeCall struct {
	r       *runner
	detail  *code.NativeDetail
	regs    []alu.Register
	trapped workitem.Lanes
}

func (r *runner) callNative(d *code.NativeDetail) {
	if l := r.launch; l.Speculative && l.trial == nil { // what it does or prints could not be taken back
		panic(plugins.Abort{Err: plugins.ErrRestart})
	}
	r.progress.endProbe() // Go code has state of its own
	r.events.visit(d.Site)
	c := &r.nativeCall
	*c = nativeCall{r: r, detail: d, regs: r.flow.frame.regs}
	clearResults(c.regs, d.Results)
	if m := r.worker.machine; m != nil {
		m.callNative(c)
	} else {
		d.Run(c)
	}
	if d.Site.Writes { // it may have released buffers
		r.bindings.forgetFastPaths()
	}
	c.propagateUndefined()
	if r.launch.alone {
		r.worker.flushOutput()
	}
	if !c.trapped.Empty() {
		r.flow.trap(c.trapped)
	}
}

func (c *nativeCall) propagateUndefined() {
	var undefined []*alu.Register
	for _, arg := range c.detail.Args {
		if c.regs[arg].HasShadow() {
			undefined = append(undefined, &c.regs[arg])
		}
	}
	for _, result := range c.detail.Results {
		if result != code.NoReg && c.r.alu.Propagate(c.regs[result].Class, undefined...) {
			c.r.alu.AttachShadow(&c.regs[result])
		}
	}
}

func (c *nativeCall) Batch() *workitem.Batch  { return &c.r.alu.Batch }
func (c *nativeCall) Lanes() *workitem.Lanes  { return &c.r.alu.Active.Lanes }
func (c *nativeCall) Launch() *plugins.Launch { return &c.r.launch.Launch }

func (c *nativeCall) Arg(index, lane int) uint64 {
	return c.r.alu.Lane(&c.regs[c.detail.Args[index]], lane)
}

func (c *nativeCall) SetResult(index, lane int, value uint64) {
	result := c.detail.Results[index]
	if result == code.NoReg {
		return
	}
	x := &c.regs[result]
	value &= x.Class.Mask()
	if c.r.alu.Active.Count == 1 {
		x.SetUniform(value)
	} else if x.Flags != 0 || x.Bits != value {
		c.r.alu.Vary(x)
		x.SetLane(lane, value)
	}
}

func (c *nativeCall) Object(id uint32) *plugins.Object { return c.r.bindings.get(uint64(id)).object }

func (c *nativeCall) span(lane int, at code.Pointer, data []byte) *span {
	return &span{site: c.detail.Site, lane: lane, at: at, size: int64(len(data)), align: 1}
}

func (c *nativeCall) Read(lane int, at code.Pointer, data []byte, use plugins.Use) bool {
	p := payload{data: data}
	done := len(data) == 0 || c.r.spans.read(c.span(lane, at, data), &p)
	if len(p.shadow) > 0 {
		c.r.events.undefined(c.detail.Site, workitem.Span(lane, lane+1), p.origin, plugins.UndefinedUse{Use: use})
	}
	return done
}

func (c *nativeCall) Write(lane int, at code.Pointer, data []byte) bool {
	return len(data) == 0 || c.r.spans.write(c.span(lane, at, data), &payload{data: data})
}

func (c *nativeCall) Find(address uint64) code.Pointer { return c.r.bindings.find(address) }

func (c *nativeCall) Address(p code.Pointer) uint64 {
	return c.r.bindings.addressOf(c.r.bindings.get(uint64(p.Object)), p.Offset)
}

func (c *nativeCall) Adopt(buffer *memory.Object) code.Pointer {
	id, err := c.r.launch.objects.adopt(buffer)
	if err != nil {
		c.Abort(err)
	}
	return code.Pointer{Object: id}
}

func (c *nativeCall) Print(lane int, text []byte) {
	r := c.r
	output, printed := &r.output, &r.launch.printed
	output.add(c.Batch().GroupOf(lane), text)
	if printed.Load()+output.uncounted > maxOutput {
		c.Abort(fmt.Errorf("the launch has printed more than the limit of %d MiB", maxOutput>>20))
	}
	if output.uncounted > countStep {
		output.count(printed)
		if c.Batch().Groups == 1 && output.size > flushSize && r.worker.seat.HasTurn() {
			r.worker.flushOutput()
		}
	}
}

func (c *nativeCall) Messages() *code.Messages { return &c.r.launch.messages }

func (c *nativeCall) Trap(lane int, message string) {
	c.r.events.failure(c.detail.Site, workitem.Span(lane, lane+1), plugins.FailedTrap, message)
	c.trapped.Add(lane)
}

func (c *nativeCall) Abort(err error) { c.r.launch.abort(c.detail.Site, err) }
