package opencl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Two commands are ordered by an in-order queue, a barrier, a wait list, or the host having seen
// the first complete before the second could start: through a blocking call, a wait, clFinish, a
// query or a callback. What one host thread has seen counts for all, since their own
// synchronisation is out of sight.
//
// A kernel is judged by the bytes that it really touched. Recording those has a price, so it is
// done only when a finding is possible: the context has had two queues or an out-of-order one, or
// something is mapped. A kernel from before then is remembered as unwatched, and if a command that
// it does not precede uses its buffer, the run is called partial.

// A storage is the bytes that a memory object and all its views share.
type storage struct {
	owner   *memObject // nil for a program-scope variable
	history order.History[*actor]
	mapped  []*mapping
	// unwatched is the last kernels that may have read, and written, unknown bytes.
	unwatched [2]*order.Task
}

// An actor is a command, as a finding names it.
type actor struct {
	call            string
	queue, position int
	// These are set for a kernel.
	kernel *program.Kernel
	object *plugins.Object
	site   *plugins.Site
}

func (e *event) actor() *actor {
	return &actor{call: e.call, queue: e.queue.number, position: e.position}
}

func (a *actor) String() string {
	if a.kernel != nil {
		return "kernel " + a.kernel.Name
	}
	return a.call
}

func (a *actor) location(role plugins.Role, did string) plugins.Location {
	l := plugins.Location{
		Place: program.Place{Function: a.call}, Role: role,
		Label: fmt.Sprintf("%s by command %d of queue %d", did, a.position, a.queue),
	}
	if a.kernel != nil {
		l.Place = append(a.site.Stack(a.kernel.Program), a.kernel.Place)[0]
		l.Source = a.kernel.Program.SourceLine(l.Place)
	}
	return l
}

// A touch is a command's access to one storage.
type touch struct {
	storage   *storage
	mode      order.Mode
	bytes     order.Ranges
	by        *actor // nil for a command that is not a kernel
	byMapping bool
}

func verbs(mode order.Mode) (does, done string) {
	if mode.Writes() {
		return "writes", "written"
	}
	return "reads", "read"
}

// check reports what is wrong with a touch by the command that is running.
func (r *Runtime) check(e *event, t touch) {
	s := t.storage
	e.queue.context.noticeHostWrites(s)
	if t.by == nil {
		t.by = e.actor()
	}
	for _, m := range s.mapped {
		if t.byMapping || !(m.mode | t.mode).Writes() {
			continue
		}
		if shared := m.bytes.Intersect(t.bytes); shared != nil {
			r.config.Recorder.Finding(t.whileMapped(m, shared))
		}
	}
	if r.config.Skip&device.CheckRace != 0 {
		return
	}
	for _, conflict := range s.history.Touch(order.Access[*actor]{Task: e.task, Mode: t.mode, By: t.by}, t.bytes) {
		if !t.explainedByMapping(conflict) {
			r.config.Recorder.Finding(t.unordered(conflict))
		}
	}
	for mode, earlier := range s.unwatched {
		if earlier != nil && (order.Mode(mode) | t.mode).Writes() && !e.task.Follows(earlier) {
			r.partial(fmt.Sprintf("a kernel ran before its context had a second queue, and nothing orders it before %v, "+
				"which uses the same buffer; --always-track checks whether they touch the same bytes", t.by))
		}
	}
}

// explainedByMapping reports whether a conflict is with a mapping that is still in force, and so
// has been reported as such.
func (t touch) explainedByMapping(c order.Conflict[*actor]) bool {
	return !t.byMapping && slices.ContainsFunc(t.storage.mapped, func(m *mapping) bool { return *m.by == *c.By })
}

func (t touch) finding(kind plugins.Kind, shared order.Ranges, other *actor, otherDid, note string) plugins.Finding {
	_, done := verbs(t.mode)
	f := plugins.Finding{
		Kind:      kind,
		Locations: []plugins.Location{t.by.location(plugins.Primary, done), other.location(plugins.Other, otherDid)},
	}
	f.Locations[1].Message = note
	first, last := shared[0].Start, shared[len(shared)-1].End-1
	f.Object = fmt.Sprintf("%d bytes from %d to %d of ", shared.Size(), first, last)
	var through string
	for _, a := range []*actor{other, t.by} {
		if a.kernel != nil {
			f.Kernel, through = a.kernel.Name, fmt.Sprintf("%s in %v", a.object.Name, a)
		}
	}
	switch owner := t.storage.owner; {
	case owner == nil:
		f.Object += through
	case through == "":
		f.Object += owner.String()
	default:
		f.Object += fmt.Sprintf("%v, which is %s", owner, through)
	}
	return f
}

func (t touch) whileMapped(m *mapping, shared order.Ranges) plugins.Finding {
	purpose := "reading"
	if m.mode.Writes() {
		purpose = "writing"
	}
	does, _ := verbs(t.mode)
	f := t.finding(plugins.MappedMemory, shared, m.by, "mapped", "the mapping, which is still in force")
	f.Message = fmt.Sprintf("%v %s memory that the host has mapped for %s", t.by, does, purpose)
	f.Hint = "unmap it first, and order the unmap before this command"
	return f
}

func (t touch) unordered(c order.Conflict[*actor]) plugins.Finding {
	does, _ := verbs(t.mode)
	otherDoes, otherDone := verbs(c.Mode)
	f := t.finding(plugins.UnorderedCommands, c.Bytes, c.By, otherDone, "the command that happened to run first")
	f.Message = fmt.Sprintf("%v %s bytes that %v %s, and nothing orders the two", t.by, does, c.By, otherDoes)
	f.Hint = "put the event of one in the wait list of the other, or wait for it first"
	if t.by.queue == c.By.queue {
		f.Hint = "the queue is out-of-order: " + f.Hint
	}
	return f
}

// mustWatch reports whether the bytes that a kernel touches could matter.
func (r *Runtime) mustWatch(c *context, launch interp.Launch) bool {
	if r.config.Skip&device.CheckRace == 0 && (c.concurrent || r.config.AlwaysTrack) {
		return true
	}
	for _, arg := range launch.Args {
		if s := c.storageOf(arg.Object); s != nil && len(s.mapped) > 0 {
			return true
		}
	}
	return c.mappedSVM > 0 // a stored pointer may lead there
}

func (c *context) storageOf(o *memory.Object) *storage {
	if o == nil {
		return nil
	}
	root, _ := o.Root()
	return c.storages[root]
}

// checkWatched checks what a kernel touched.
func (r *Runtime) checkWatched(e *event, k *program.Kernel, watcher *order.Watcher) {
	c := e.queue.context
	for _, use := range watcher.Uses() {
		if c.storages[use.Root] == nil { // a program-scope variable
			maps.DeleteFunc(c.storages, func(root *memory.Object, _ *storage) bool { return root.Released() })
			c.storages[use.Root] = &storage{}
		}
		by := e.actor()
		by.kernel, by.object, by.site = k, use.Object, use.Site
		r.check(e, touch{storage: c.storages[use.Root], mode: use.Mode, bytes: use.Bytes, by: by})
	}
}

// noteUnwatched remembers a kernel whose accesses were not recorded.
func (c *context) noteUnwatched(e *event, launch interp.Launch) {
	for i, arg := range launch.Args {
		if s, p := c.storageOf(arg.Object), launch.Kernel.Params[i]; s != nil {
			readOnly := p.Type.Const || p.Space == memory.Constant || p.Mode == memory.ReadOnly || arg.Object.Mode == memory.ReadOnly
			if s.unwatched[order.Read] = e.task; !readOnly {
				s.unwatched[order.Write] = e.task
			}
		}
	}
}
