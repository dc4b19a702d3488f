package hpvm

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A leafCall is one launch of a leaf. It is also the plugin that holds the leaf to its attributes.
type leafCall struct {
	*run
	leaf   *leaf
	kernel *kernel
	at     *placement
	task   *order.Task

	pointers []pointerArg // by parameter
	tables   []*memory.Object
	rows     *memory.Object // of outputs
}

// A pointerArg is a pointer to a buffer that all replicas are given.
type pointerArg struct {
	object   *memory.Object
	tracking *tracking
	written  atomic.Pointer[plugins.Site]
	// hidden says that the buffer counts as unwritten during the launch, and shadow how it was before.
	hidden bool
	shadow []byte
}

// noteWrite keeps the first site in the code, so that no report depends on the threads' timing.
func (p *pointerArg) noteWrite(site *plugins.Site) {
	for {
		if old := p.written.Load(); old != nil && old.ID <= site.ID || p.written.CompareAndSwap(old, site) {
			return
		}
	}
}

func valueArg(p *program.Param, bits uint64) interp.Arg {
	return interp.Arg{Bytes: binary.LittleEndian.AppendUint64(nil, bits)[:min(p.Type.Size, 8)]}
}

// bind returns the kernel's arguments, for a launch with the given number of replicas.
func (c *leafCall) bind(inputs []value, replicas uint64) ([]interp.Arg, error) {
	args := make([]interp.Arg, len(inputs))
	c.pointers = make([]pointerArg, len(inputs))
	for i, p := range c.leaf.Params {
		input := inputs[i]
		if p.Kind == program.ValueParam {
			args[i] = valueArg(p, input.bits[0])
		} else {
			args[i] = c.bindPointer(i, inputs)
		}
		if len(input.bits) > 1 {
			table, _ := binary.Append(nil, binary.LittleEndian, input.bits) // integers have a fixed size
			c.tables = append(c.tables, memory.Wrap(table))
			args = append(args, interp.Arg{Object: c.tables[len(c.tables)-1]})
		}
	}
	if c.kernel.storesOutputs {
		var err error
		if c.rows, err = memory.New(int64(replicas) * 8 * int64(1+len(c.leaf.outputs))); err != nil {
			return nil, fmt.Errorf("%v: the outputs of leaf %s: %w", c.at.node().place, c.leaf.Name, err)
		}
		c.tables, args = append(c.tables, c.rows), append(args, interp.Arg{Object: c.rows})
	}
	return args, c.hideOldContents()
}

func (c *leafCall) release() {
	for _, table := range c.tables {
		table.Release()
	}
}

// bindPointer checks a pointer, and bounds it by the size that follows it.
func (c *leafCall) bindPointer(i int, inputs []value) interp.Arg {
	input := inputs[i]
	if input.isLocal {
		return interp.Arg{LocalSize: c.statedSize(i, inputs, "its block", int64(input.bits[0]))}
	}
	if len(input.bits) > 1 || input.bits[0] == 0 {
		return interp.Arg{}
	}
	root, offset := c.locate(input.bits[0])
	if root == nil || root.Released() { // the engine reports any access
		return interp.Arg{Object: root, Offset: offset}
	}
	arg := &c.pointers[i]
	arg.object, arg.tracking = root, c.checkTracked(i, root, offset)
	room := root.Size() - offset
	if offset < 0 || room < 0 {
		return interp.Arg{Object: root, Offset: offset}
	}
	if size := c.statedSize(i, inputs, root.Name, room); size < root.Size() {
		arg.object = c.bufferOf(root).part(root, offset, size)
	}
	return interp.Arg{Object: arg.object}
}

// statedSize returns the size that follows a pointer, or room if there is none or it is larger.
func (c *leafCall) statedSize(i int, inputs []value, name string, room int64) int64 {
	if i+1 == len(inputs) || len(inputs[i+1].bits) > 1 || !inputs[i+1].typ.Equal(integer(0).Typ) {
		return room
	}
	size := inputs[i+1].bits[0]
	if size > uint64(room) && c.checks(device.CheckMemory) {
		c.reportArgument(plugins.OutOfBounds, i+1, "leaf %s is told that %s has %d bytes, but %s has %d from there",
			c.leaf.Name, c.leaf.Params[i].Name, size, name, room)
	}
	return int64(min(size, uint64(room)))
}

// reportArgument reports a bad input at the host's call, and where the leaf is fed it.
func (c *leafCall) reportArgument(kind plugins.Kind, i int, format string, args ...any) {
	p := c.leaf.Params[i]
	c.report(finding(kind, c.started, format, args...),
		note(c.at.node().inputs[i].place, "%s is fed here", p.Name), note(p.Place, "%s is declared here", p.Name))
}

// hideOldContents makes each out-only buffer count as unwritten, as it is on a GPU.
func (c *leafCall) hideOldContents() error {
	for i := range c.pointers {
		arg := &c.pointers[i]
		if arg.object == nil || c.leaf.in[i] || !c.leaf.out[i] || !c.checks(device.CheckUninit) ||
			c.kernel.unread != nil && c.kernel.unread[i] || c.isAliased(i) {
			continue
		}
		arg.hidden, arg.shadow = true, slices.Clone(arg.object.Undefined())
		if err := arg.object.Undefine(); err != nil {
			return err
		}
	}
	return nil
}

func (c *leafCall) isAliased(i int) bool {
	own, _ := c.pointers[i].object.Root()
	for j := range c.pointers {
		if other := c.pointers[j].object; j != i && other != nil {
			if root, _ := other.Root(); root == own {
				return true
			}
		}
	}
	return false
}

// conclude uncovers what the launch left of out-only buffers, and notes where each buffer now is.
func (c *leafCall) conclude() {
	for i := range c.pointers {
		if t := c.pointers[i].tracking; t != nil {
			c.noteUse(t, c.pointers[i].written.Load())
		}
		arg := &c.pointers[i]
		if !arg.hidden || arg.object.Released() {
			continue
		}
		if arg.shadow == nil {
			arg.object.Define(0, arg.object.Size())
		}
		shadow := arg.object.Undefined()
		for at := range shadow {
			shadow[at] &= arg.shadow[at]
		}
	}
}

func (*leafCall) Name() string { return "hpvm" }

// Attach watches the writes that matter: through an in-only pointer, and to a device's copy.
func (c *leafCall) Attach(l *plugins.Launch) plugins.Subscription {
	parameterOf := func(o *plugins.Object) (index int, ok bool) {
		if o.Param == nil || o.Param.Index >= len(c.pointers) {
			return 0, false
		}
		return o.Param.Index, true
	}
	mayAccess := func(site *plugins.Site, test func(parameter int) bool) bool {
		return slices.ContainsFunc(l.Objects, func(o *plugins.Object) bool {
			i, ok := parameterOf(o)
			return ok && (site.Targets == nil || slices.Contains(site.Targets, o.ID)) && test(i)
		})
	}
	if c.kernel.unread == nil {
		for i := range c.pointers {
			c.kernel.unread = append(c.kernel.unread, !slices.ContainsFunc(l.Sites, func(site *plugins.Site) bool {
				return site.Reads && mayAccess(site, func(parameter int) bool { return parameter == i })
			}))
		}
	}
	inOnly := func(i int) bool { return c.leaf.in[i] && !c.leaf.out[i] && c.checks(device.CheckMemory) }
	s := plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		switch i, ok := parameterOf(a.Object); {
		case !ok || !a.Write:
		case inOnly(i):
			c.reportInOnly(l, a)
		default:
			c.pointers[i].noteWrite(a.Site)
		}
	}})
	s.Wants = func(site *plugins.Site) bool {
		return site.Writes && mayAccess(site, func(i int) bool { return inOnly(i) || c.pointers[i].tracking != nil && c.leavesHost() })
	}
	return s
}

func (c *leafCall) reportInOnly(l *plugins.Launch, a *plugins.Access) {
	sighting := plugins.Sighting{Kind: plugins.AccessMode, Event: &a.Event, Object: a.Object, Low: a.Low, High: a.High - a.Size, Size: a.Size}
	l.Report(sighting, func() (plugins.Finding, func(plugins.Summary) string) {
		return plugins.Finding{
			Message:   fmt.Sprintf("write to %s, which the attributes of leaf %s list only as read", a.Object.Element(a.Offset(a.Lanes.First()), a.Size), c.leaf.Name),
			Locations: append(l.Trace(&a.Event, "written"), note(c.leaf.attributes, "the attributes")),
			Object:    l.Describe(a.Object), Hint: "add " + a.Object.Name + " to the second list, or a device's copy of it is never brought back",
		}, nil
	})
}
