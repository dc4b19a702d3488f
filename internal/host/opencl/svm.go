package opencl

import (
	"math/bits"
	"slices"
	"sort"
	"unsafe"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
)

// An svmTable holds a context's SVM allocations, by address. Each is a memory object whose handle
// the host never sees, and whose address is the same for host and kernels.
type svmTable []*memObject

// after returns the index of the first allocation that starts past an address.
func (t svmTable) after(address Address) int {
	return sort.Search(len(t), func(i int) bool { return t[i].host > address })
}

func (t *svmTable) add(m *memObject) { *t = slices.Insert(*t, t.after(m.host), m) }

func (t *svmTable) remove(m *memObject) {
	end := t.after(m.host)
	*t = slices.Delete(*t, end-1, end)
}

// find returns the allocation that an address lies in or just past, or nil, and the offset there.
func (t svmTable) find(address Address) (*memObject, uint64) {
	i := t.after(address) - 1
	if i < 0 {
		return nil, 0
	}
	offset := uint64(address - t[i].host)
	if offset > t[i].size() {
		return nil, 0
	}
	return t[i], offset
}

func (t svmTable) require(address Address) (*memObject, uint64) {
	m, offset := t.find(address)
	require(m != nil, cl.INVALID_VALUE, "the pointer is not into a live SVM allocation of this context")
	return m, offset
}

func (t svmTable) startingAt(address Address) *memObject {
	m, offset := t.require(address)
	require(offset == 0, cl.INVALID_VALUE, "the pointer is not the start of its SVM allocation")
	return m
}

// slice returns some bytes of an SVM allocation, or else of the host's memory.
func (t svmTable) slice(address Address, size uint64) memRegion {
	if m, offset := t.find(address); m != nil {
		return m.slice(offset, size)
	}
	return hostRange(address, size)
}

// define initialises a region of the host's memory that a command wrote, if it is SVM.
func (t svmTable) define(r memRegion) {
	m, offset := t.find(r.address())
	if m != nil && r.Span() <= m.size()-offset {
		r.Object, r.Start = m.data, offset
		r.Define()
	}
}

// SVMAlloc is clSVMAlloc, whose failure the host sees only as NULL.
func (a *API) SVMAlloc(context Handle, flags, size uint64, alignment uint32) Address {
	c := a.useContext(context)
	require(flags&(cl.MEM_SVM_FINE_GRAIN_BUFFER|cl.MEM_SVM_ATOMICS) == 0, cl.INVALID_VALUE, "the device has only coarse-grained SVM")
	require(flags&^kernelAccessFlags == 0, cl.INVALID_VALUE, "the flags have bits that SVM does not take")
	checkMemFlags(flags)
	a.checkAllocationSize(size, cl.INVALID_BUFFER_SIZE)
	canAlign := bits.OnesCount32(alignment) <= 1 && alignment <= memory.Alignment
	require(canAlign, cl.INVALID_VALUE, "the alignment is not a power of two up to 128")
	m := &memObject{kind: cl.MEM_OBJECT_BUFFER, flags: flags}
	a.allocate(c, m, size, 0, nil)
	m.host = hostptr.Of(m.data.Bytes())
	m.data.HostAddress = uint64(m.host)
	c.commands.Expose(m.data, command.Shared)
	a.registerMem(c, m, "SVM allocation")
	m.data.Name = m.String()
	_, err := c.addresses.Place(m.data, 64)
	must(err, cl.OUT_OF_RESOURCES)
	c.svm.add(m)
	return m.host
}

// SVMFree is clSVMFree.
func (a *API) SVMFree(context Handle, address Address) {
	c := a.useContext(context)
	if address != 0 {
		a.rt.runDeferred()
		m := c.svm.startingAt(address)
		c.commands.CheckFree(a.name, m.data)
		a.rt.freeSVM(c, m)
	}
}

func (r *Runtime) freeSVM(c *context, m *memObject) {
	c.svm.remove(m)
	r.commands.AfterRunning(func() { // another thread's kernel may be using it through a stored pointer
		m.refs = 0
		r.collect(&m.object)
	})
}

// EnqueueSVMFree is clEnqueueSVMFree.
func (a *API) EnqueueSVMFree(h Handle, list List[Address], free Callback, events Events) {
	q := lookup[*commandQueue](a, h)
	pointers := slices.Clone(list.slice("pointers", cl.INVALID_VALUE))
	a.enqueue(q, events, request{kind: cl.COMMAND_SVM_FREE, run: func(e *queue.Event) {
		if free.Function == 0 {
			a.rt.freeEachSVM(q.context, pointers)
			return
		}
		e.Task.Settle() // the host is about to learn that all before it have ended
		a.rt.commands.Unlocked(func() {
			withCString(string(bytesOf(pointers)), func(array Address) {
				a.rt.invoke(free, uintptr(h), uintptr(len(pointers)), uintptr(array))
			})
		})
	}})
}

func (r *Runtime) freeEachSVM(c *context, pointers []Address) {
	for _, address := range pointers {
		if address != 0 {
			r.freeSVM(c, c.svm.startingAt(address))
		}
	}
}

// EnqueueSVMMemcpy is clEnqueueSVMMemcpy.
func (a *API) EnqueueSVMMemcpy(h Handle, blocking uint32, target, source Address, size uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	to, from := q.context.svm.slice(target, size), q.context.svm.slice(source, size)
	require(uint64(max(target, source)-min(target, source)) >= size, cl.MEM_COPY_OVERLAP, "the source and the destination overlap")
	a.enqueueCopy(q, cl.COMMAND_SVM_MEMCPY, blocking, to, from, events)
}

// EnqueueSVMMemFill is clEnqueueSVMMemFill.
func (a *API) EnqueueSVMMemFill(h Handle, target, pattern Address, patternSize, size uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	to := q.context.svm.slice(target, size)
	a.enqueueFill(q, cl.COMMAND_SVM_MEMFILL, to, readPattern(pattern, patternSize, uint64(target), size), events)
}

// EnqueueSVMMap is clEnqueueSVMMap.
func (a *API) EnqueueSVMMap(h Handle, blocking uint32, flags uint64, address Address, size uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	m, offset := q.context.svm.require(address)
	a.enqueueMap(q, cl.COMMAND_SVM_MAP, blocking, flags, m.slice(offset, size), events)
}

// EnqueueSVMUnmap is clEnqueueSVMUnmap.
func (a *API) EnqueueSVMUnmap(h Handle, address Address, events Events) {
	q := lookup[*commandQueue](a, h)
	m, _ := q.context.svm.require(address)
	a.enqueueUnmap(q, cl.COMMAND_SVM_UNMAP, m, address, events)
}

// EnqueueSVMMigrateMem is clEnqueueSVMMigrateMem.
func (a *API) EnqueueSVMMigrateMem(h Handle, pointers List[Address], sizes *uint64, flags uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	for i, address := range pointers.nonEmpty("pointers") {
		m, offset := q.context.svm.require(address)
		if sizes != nil {
			m.requireBytes(offset, unsafe.Slice(sizes, pointers.Count)[i])
		}
	}
	checkMigrationFlags(flags)
	a.enqueue(q, events, request{kind: cl.COMMAND_SVM_MIGRATE_MEM})
}
