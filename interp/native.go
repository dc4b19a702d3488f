package interp

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// nativeCall is the code.Context of one Native instruction.
type nativeCall struct {
	r       *runner
	detail  *code.Detail
	trapped workitem.Lanes
}

func (r *runner) native(d *code.Detail) {
	r.endWatch() // Go code has state of its own
	r.visit(d.Site)
	regs := r.frame.regs
	for _, result := range d.Results {
		if result != code.NoReg {
			regs[result].setUniform(0)
		}
	}
	c := &r.scratch.native
	*c = nativeCall{r: r, detail: d}
	if r.machine != nil {
		r.machine.callNative(c)
	} else {
		d.Native(c)
	}
	if d.Site.Writes { // it may have released buffers
		r.forgetQuickWays()
	}

	var doubted []*register
	for _, arg := range d.Args {
		if regs[arg].flags&undefined != 0 {
			doubted = append(doubted, &regs[arg])
		}
	}
	for _, result := range d.Results {
		if result != code.NoReg && r.spoil(regs[result].class.Mask(), doubted...) {
			r.attachShadow(&regs[result])
		}
	}
	if r.launch.alone {
		r.flushOutput()
	}
	if !c.trapped.Empty() {
		r.trapped.Join(&c.trapped)
		r.finish(c.trapped)
	}
}

func (c *nativeCall) Batch() *workitem.Batch  { return &c.r.batch }
func (c *nativeCall) Lanes() *workitem.Lanes  { return &c.r.active.Lanes }
func (c *nativeCall) Launch() *plugins.Launch { return &c.r.launch.Launch }

func (c *nativeCall) Arg(index, lane int) uint64 {
	return c.r.lane(&c.r.frame.regs[c.detail.Args[index]], lane)
}

func (c *nativeCall) SetResult(index, lane int, value uint64) {
	result := c.detail.Results[index]
	if result == code.NoReg {
		return
	}
	x := &c.r.frame.regs[result]
	if value &= x.class.Mask(); c.r.active.count == 1 {
		x.setUniform(value)
	} else if x.flags != 0 || x.bits != value {
		c.r.vary(x)
		x.setLane(lane, value)
	}
}

func (c *nativeCall) Object(id uint32) *plugins.Object { return c.r.binding(uint64(id)).object }

func (c *nativeCall) Read(lane int, at code.Pointer, data []byte, use plugins.Use) bool {
	r, p := c.r, payload{data: data}
	done := len(data) == 0 || r.readSpan(&span{site: c.detail.Site, lane: lane, at: at, size: int64(len(data)), align: 1}, &p)
	if len(p.shadow) > 0 {
		r.announceUse(&plugins.UndefinedUse{Event: r.event(c.detail.Site, &r.scratch.one), Use: use, Origin: r.originObject(p.origin)})
	}
	return done
}

func (c *nativeCall) Write(lane int, at code.Pointer, data []byte) bool {
	return len(data) == 0 || c.r.writeSpan(&span{site: c.detail.Site, lane: lane, at: at, size: int64(len(data)), align: 1}, &payload{data: data})
}

func (c *nativeCall) Find(address uint64) code.Pointer { return c.r.find(address) }

func (c *nativeCall) Address(p code.Pointer) uint64 {
	return c.r.addressOf(c.r.binding(uint64(p.Object)), p.Offset)
}

func (c *nativeCall) Adopt(buffer *memory.Object) code.Pointer {
	id, err := c.r.launch.objects.adopt(buffer)
	if err != nil {
		c.Abort(err)
	}
	return code.Pointer{Object: id}
}

func (c *nativeCall) Print(lane int, text []byte) { c.r.print(c.detail.Site, lane, text) }

func (c *nativeCall) Trap(lane int, message string) {
	var one workitem.Lanes
	one.Add(lane)
	c.r.announceFailure(c.detail.Site, one, plugins.FailedTrap, message)
	c.trapped.Add(lane)
}

func (c *nativeCall) Abort(err error) { c.r.abort(c.detail.Site, err) }
