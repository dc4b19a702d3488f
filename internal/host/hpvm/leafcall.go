package hpvm

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/hazard"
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
	task   *hazard.Task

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
		old := p.written.Load()
		if old != nil && old.ID <= site.ID {
			return
		}
		if p.written.CompareAndSwap(old, site) {
			return
		}
	}
}

// bind returns the kernel's arguments, for a launch with the given number of replicas.
func (c *leafCall) bind(inputs []value, replicas uint64) ([]interp.Arg, error) {
	args := make([]interp.Arg, len(inputs))
	c.pointers = make([]pointerArg, len(inputs))
	for i, p := range c.leaf.Params {
		input := inputs[i]
		if p.Kind == program.ValueParam {
			args[i] = device.ScalarArg(p, input.bits[0])
		} else {
			args[i] = c.bindPointer(i, inputs)
		}
		if input.varies() {
			table, _ := binary.Append(nil, binary.LittleEndian, input.bits) // integers have a fixed size
			c.tables = append(c.tables, memory.Wrap(table))
			args = append(args, interp.Arg{Object: c.tables[len(c.tables)-1]})
		}
	}
	if c.kernel.storesOutputs {
		rows, err := memory.New(int64(replicas) * wordSize * int64(rowWords(c.leaf.outputs)))
		if err != nil {
			return nil, fmt.Errorf("%v: the outputs of leaf %s: %w", c.at.node().place, c.leaf.Name, err)
		}
		c.rows = rows
		c.tables = append(c.tables, rows)
		args = append(args, interp.Arg{Object: rows})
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
	if input.varies() || input.bits[0] == 0 {
		return interp.Arg{}
	}
	root, offset := c.addresses.locate(input.bits[0])
	if root == nil || root.Released() { // the engine reports any access
		return interp.Arg{Object: root, Offset: offset}
	}
	arg := &c.pointers[i]
	arg.object = root
	arg.tracking = c.checkTracked(i, root, offset)
	room := root.Size() - offset
	if offset < 0 || room < 0 {
		return interp.Arg{Object: root, Offset: offset}
	}
	if size := c.statedSize(i, inputs, root.Name, room); size < root.Size() {
		arg.object = c.tracker.bufferOf(root).parts.Of(root, offset, size)
		arg.object.Name = root.Name
	}
	return interp.Arg{Object: arg.object}
}

// statedSize returns the size that follows a pointer, or room if there is none or it is larger.
func (c *leafCall) statedSize(i int, inputs []value, name string, room int64) int64 {
	if i+1 == len(inputs) || inputs[i+1].varies() || !inputs[i+1].typ.Equal(i64) {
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
	c.report(finding(kind, c.host.started, format, args...),
		note(c.at.node().inputs[i].place, "%s is fed here", p.Name), note(p.Place, "%s is declared here", p.Name))
}

// hideOldContents makes each out-only buffer count as unwritten, as it is on a GPU.
func (c *leafCall) hideOldContents() error {
	if !c.checks(device.CheckUninit) {
		return nil
	}
	for i := range c.pointers {
		arg := &c.pointers[i]
		outOnly := c.leaf.out[i] && !c.leaf.in[i]
		neverRead := c.kernel.unread != nil && c.kernel.unread[i]
		if arg.object == nil || !outOnly || neverRead || c.isAliased(i) {
			continue
		}
		arg.hidden = true
		arg.shadow = slices.Clone(arg.object.Undefined())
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
	c.lastCalls[c.kernel.Name] = c
	for i := range c.pointers {
		arg := &c.pointers[i]
		if arg.tracking != nil {
			c.noteUse(arg.tracking, arg.written.Load())
		}
		if !arg.hidden || arg.object.Released() {
			continue
		}
		arg.uncover()
	}
	if c.rows != nil { // their bits pass on as plain values
		c.reachHost(c.rows, hazard.Range{End: c.rows.Size()})
	}
}

// uncover gives the bytes that a launch did not write the shadow that they had before it.
func (p *pointerArg) uncover() {
	if p.shadow == nil && !p.object.HasProvenance() {
		p.object.Define(0, p.object.Size())
		return
	}
	shadow := p.object.Undefined()
	for at := range arena.EachSet(shadow) {
		switch {
		case p.object.ProvenanceAt(int64(at)) != nil:
		case p.shadow == nil:
			shadow[at] = 0
		default:
			shadow[at] &= p.shadow[at]
		}
	}
}

func (*leafCall) Name() string { return "hpvm" }

// Attach subscribes to the writes that matter: through an in-only pointer, and to a device's copy.
func (c *leafCall) Attach(l *plugins.Launch) plugins.Subscription {
	if c.kernel.unread == nil {
		c.kernel.unread = c.unreadParams(l)
	}
	s := plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		i, isParam := c.paramOf(a.Object)
		switch {
		case !isParam || !a.Write:
		case c.forbidsWrites(i):
			c.reportInOnly(l, a)
		default:
			c.pointers[i].noteWrite(a.Site)
		}
	}})
	writeMatters := func(i int) bool {
		onDevice := c.pointers[i].tracking != nil && c.leavesHost()
		return onDevice || c.forbidsWrites(i)
	}
	s.Wants = func(site *plugins.Site) bool { return site.Writes && c.mayAccess(l, site, writeMatters) }
	return s
}

func (c *leafCall) forbidsWrites(param int) bool {
	return c.leaf.in[param] && !c.leaf.out[param] && c.checks(device.CheckMemory)
}

// paramOf returns which of the leaf's own parameters an object is.
func (c *leafCall) paramOf(o *plugins.Object) (index int, ok bool) {
	if o.Param == nil || o.Param.Index >= len(c.pointers) {
		return 0, false
	}
	return o.Param.Index, true
}

// mayAccess reports whether a site may go through one of the chosen parameters.
func (c *leafCall) mayAccess(l *plugins.Launch, site *plugins.Site, chosen func(param int) bool) bool {
	for _, o := range l.Objects {
		i, isParam := c.paramOf(o)
		if isParam && chosen(i) && (site.Targets == nil || slices.Contains(site.Targets, o.ID)) {
			return true
		}
	}
	return false
}

// unreadParams returns, for each parameter, whether no site can read through it.
func (c *leafCall) unreadParams(l *plugins.Launch) []bool {
	unread := make([]bool, len(c.pointers))
	for i := range unread {
		isThis := func(param int) bool { return param == i }
		unread[i] = !slices.ContainsFunc(l.Sites, func(site *plugins.Site) bool { return site.Reads && c.mayAccess(l, site, isThis) })
	}
	return unread
}

func (c *leafCall) reportInOnly(l *plugins.Launch, a *plugins.Access) {
	sighting := plugins.Sighting{
		Kind: plugins.AccessMode, Event: &a.Event, Object: a.Object,
		Low: a.Low, High: a.High - a.Size, Size: a.Size,
	}
	l.Report(sighting, func() (plugins.Finding, func(plugins.Summary) string) {
		element := a.Object.Element(a.Offset(a.Lanes.First()), a.Size)
		return plugins.Finding{
			Message:   fmt.Sprintf("write to %s, which the attributes of leaf %s list only as read", element, c.leaf.Name),
			Locations: append(l.Trace(&a.Event, "written"), note(c.leaf.attributes, "the attributes")),
			Object:    l.Describe(a.Object),
			Hint:      "add " + a.Object.Name + " to the second list, or a device's copy of it is never brought back",
		}, nil
	})
}
