package opencl

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

// Handle is a cl_context, cl_mem or the like. The loader reads the word that it points at, even
// after the object is gone, so handles are slots that are never freed and are reused only late.
type Handle uintptr

const (
	slotsPerBlock = 4000
	// quarantine is how many objects must be destroyed before the handle of one names another.
	quarantine = 1 << 16
)

type handleTable struct {
	dispatch Address
	live     map[Handle]resource
	blocks   []arena.Block
	fresh    []Address
	released []Handle
}

func (t *handleTable) acquire(r resource) Handle {
	var h Handle
	if len(t.released) > quarantine {
		h = t.released[0]
		t.released = t.released[1:]
	} else {
		h = t.newSlot()
	}
	t.live[h] = r
	return h
}

func (t *handleTable) newSlot() Handle {
	if len(t.fresh) == 0 {
		block, err := arena.Allocate(slotsPerBlock * int64(pointerSize))
		must(err, cl.OUT_OF_HOST_MEMORY)
		t.blocks = append(t.blocks, block)
		t.fresh = unsafe.Slice((*Address)(unsafe.Pointer(&block.Bytes[0])), slotsPerBlock)
	}
	slot := &t.fresh[0]
	t.fresh = t.fresh[1:]
	*slot = t.dispatch
	return Handle(unsafe.Pointer(slot))
}

func (t *handleTable) release(h Handle) {
	delete(t.live, h)
	t.released = append(t.released, h)
}

// A resource is anything that a handle can name.
type resource interface {
	base() *object
	// class returns the word for the type, and the error for a bad handle. It accepts nil.
	class() (noun string, invalid cl.Status)
}

// object is the part that all resources have. One lives while the host has references to it or
// other objects and commands hold it.
type object struct {
	handle      Handle
	noun        string
	number      int // among those with the same noun, from 1
	context     *context
	refs, holds uint32
	held        []resource
	destructors []Callback
	destroy     func()
}

func (o *object) base() *object { return o }

func (o *object) String() string { return fmt.Sprintf("%s %d", o.noun, o.number) }

// hold keeps another resource alive as long as o is.
func (o *object) hold(other resource) {
	other.base().holds++
	o.held = append(o.held, other)
}

// register gives a new resource its handle and the host's first reference. c is nil for a resource
// that belongs to no context.
func (r *Runtime) register(res resource, c *context) Handle {
	noun, _ := res.class()
	return r.registerAs(noun, res, c)
}

func (r *Runtime) registerAs(noun string, res resource, c *context) Handle {
	o := res.base()
	o.handle = r.handles.acquire(res)
	r.counts[noun]++
	o.noun, o.number = noun, r.counts[noun]
	o.refs = 1
	o.context = c
	if c != nil {
		o.hold(c)
	}
	return o.handle
}

// dropHolds ends the holds on some resources.
func (r *Runtime) dropHolds(held []resource) {
	for _, res := range slices.Backward(held) {
		res.base().holds--
		r.collect(res.base())
	}
}

// collect destroys an object if nothing keeps it alive.
func (r *Runtime) collect(o *object) {
	if o.refs > 0 || o.holds > 0 {
		return
	}
	r.handles.release(o.handle)
	if len(o.destructors) > 0 { // they tell the host that the object's commands have ended
		r.commands.EndTransfers()
	}
	if o.destroy != nil {
		o.destroy()
	}
	for _, callback := range slices.Backward(o.destructors) {
		r.later(callback, o.handle)
	}
	r.dropHolds(o.held)
	o.held = nil
}

// lookup returns the resource that a handle names.
func lookup[T resource](a *API, h Handle) T {
	var none T
	_, invalid := none.class()
	return lookupOr[T](a, h, invalid)
}

func lookupOr[T resource](a *API, h Handle, invalid cl.Status) T {
	named := a.rt.handles.live[h]
	res, ok := named.(T)
	if !ok {
		noun, _ := res.class()
		switch {
		case h == 0:
			refuse(invalid, "the %s is NULL", noun)
		case named != nil:
			refuse(invalid, "what was given as the %s is %v", noun, named.base())
		}
		refuse(invalid, "the %s has been released, or never was one", noun)
	}
	if a.context == nil {
		a.context = res.base().context
	}
	return res
}

// requireContext refuses a resource of another context.
func requireContext(res resource, c *context) {
	if o := res.base(); o.context != c {
		refuse(cl.INVALID_CONTEXT, "%v belongs to %v, not to %v", o, o.context, c)
	}
}

func retain[T resource](a *API, h Handle) { lookup[T](a, h).base().refs++ }

func release[T resource](a *API, h Handle) {
	res := lookup[T](a, h)
	o := res.base()
	if o.refs == 0 {
		_, invalid := res.class()
		refuse(invalid, "%v is released more often than it was retained", o)
	}
	o.refs--
	a.rt.collect(o)
}

func onDestroy[T resource](a *API, h Handle, callback Callback) {
	o := lookup[T](a, h).base()
	require(callback.Function != 0, cl.INVALID_VALUE, "the callback is NULL")
	o.destructors = append(o.destructors, callback)
}
