package opencl

import (
	"bytes"
	"math/bits"
	"slices"
	"sort"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

// An SVM allocation is a memory object whose handle the host never sees, and whose address is the
// same for host and kernels. Programs often fill one without mapping it, which cannot be watched.
// So a new allocation holds a known byte, and if an uninitialised one is seen to have changed, all
// of the allocation counts as initialised. The looking ends once the host maps it for writing.
const svmPoison = 0xcd

// SVMAlloc is clSVMAlloc, whose failure the host sees only as NULL.
func (a *API) SVMAlloc(context Handle, flags, size uint64, alignment uint32) Address {
	c := a.useContext(context)
	require(flags&(cl.MEM_SVM_FINE_GRAIN_BUFFER|cl.MEM_SVM_ATOMICS) == 0, cl.INVALID_VALUE, "the device has only coarse-grained SVM")
	require(flags&^kernelAccessFlags == 0, cl.INVALID_VALUE, "the flags have bits that SVM does not take")
	checkMemFlags(flags)
	a.checkAllocationSize(size, cl.INVALID_BUFFER_SIZE)
	require(bits.OnesCount32(alignment) <= 1 && alignment <= memory.Alignment, cl.INVALID_VALUE, "the alignment is not a power of two up to 128")
	m := &memObject{kind: cl.MEM_OBJECT_BUFFER, flags: flags}
	a.allocate(c, m, size, 0, nil)
	m.host = addressOf(m.data.Bytes())
	m.data.HostAddress = uint64(m.host)
	if m.data.Undefined() != nil {
		arena.Fill(m.data.Bytes(), svmPoison)
		c.poisoned[m.storage] = false
	}
	a.registerMem(c, m, "SVM allocation")
	m.data.Name = m.String()
	_, err := c.addresses.Place(m.data, 64)
	must(err, cl.OUT_OF_RESOURCES)
	c.svm = slices.Insert(c.svm, c.svmAfter(m.host), m)
	return m.host
}

// noticeHostWrites must come before a command's use of an SVM allocation.
func (c *context) noticeHostWrites(s *storage) {
	if _, suspect := c.poisoned[s]; !suspect {
		return
	}
	c.poisoned[s] = true
	data := s.owner.data
	values, undefined := data.Bytes(), data.Undefined()
	var poison [256]byte
	arena.Fill(poison[:], svmPoison)
	at := arena.FirstSet(undefined)
	if at == len(undefined) {
		delete(c.poisoned, s)
		return
	}
	for at < len(values) {
		end := min(at+len(poison), len(values))
		if !bytes.Equal(values[at:end], poison[:end-at]) {
			for ; at < end; at++ {
				if undefined[at] != 0 && values[at] != svmPoison {
					data.Define(0, data.Size())
					delete(c.poisoned, s)
					return
				}
			}
		}
		at = end + arena.FirstSet(undefined[end:])
	}
}

// noticeHostWritesFor must come before a launch. A stored pointer may lead to any allocation, but
// a large one that is not an argument is looked at only once.
func (c *context) noticeHostWritesFor(launch interp.Launch) {
	const large = 1 << 20
	for s, seen := range c.poisoned {
		isArgument := slices.ContainsFunc(launch.Args, func(arg interp.Arg) bool { return c.storageOf(arg.Object) == s })
		if !seen || isArgument || s.owner.size() < large {
			c.noticeHostWrites(s)
		}
	}
}

// hostWrote initialises a region of the host's memory that a command wrote, if it is SVM.
func (c *context) hostWrote(r region) {
	if m, offset := c.findSVM(r.address()); m != nil && r.span() <= m.size()-offset {
		r.data, r.start = m.data, offset
		r.define()
	}
}

func (c *context) svmAfter(address Address) int {
	return sort.Search(len(c.svm), func(i int) bool { return c.svm[i].host > address })
}

// findSVM returns the allocation that an address lies in or just past, and the offset there.
func (c *context) findSVM(address Address) (*memObject, uint64) {
	if i := c.svmAfter(address) - 1; i >= 0 && uint64(address-c.svm[i].host) <= c.svm[i].size() {
		return c.svm[i], uint64(address - c.svm[i].host)
	}
	return nil, 0
}

func (c *context) requireSVM(address Address) (*memObject, uint64) {
	m, offset := c.findSVM(address)
	require(m != nil, cl.INVALID_VALUE, "the pointer is not into a live SVM allocation of this context")
	return m, offset
}

// svmRegion returns some bytes of an SVM allocation, or else of the host's memory.
func (c *context) svmRegion(address Address, size uint64) region {
	if m, offset := c.findSVM(address); m != nil {
		return flat(offset, size).in(m)
	}
	return flat(0, size).at(address)
}

// SVMFree is clSVMFree.
func (a *API) SVMFree(context Handle, address Address) { a.rt.freeSVM(a.useContext(context), address) }

func (r *Runtime) freeSVM(c *context, address Address) {
	if address == 0 {
		return
	}
	m, offset := c.requireSVM(address)
	require(offset == 0, cl.INVALID_VALUE, "the pointer is not the start of its SVM allocation")
	i := c.svmAfter(address) - 1
	c.svm = slices.Delete(c.svm, i, i+1)
	c.noticeHostWrites(m.storage)
	delete(c.poisoned, m.storage)
	if e := r.running; e != nil { // another thread's kernel may be using it through a stored pointer
		m.holds++
		e.needs = append(e.needs, m)
	}
	m.refs = 0
	r.collect(&m.object)
}

// EnqueueSVMFree is clEnqueueSVMFree.
func (a *API) EnqueueSVMFree(h Handle, list List[Address], free Callback, events Events) {
	q := lookup[*queue](a, h)
	pointers := slices.Clone(list.slice("pointers", cl.INVALID_VALUE))
	a.enqueue(q, events, command{kind: cl.COMMAND_SVM_FREE, run: func(*event) {
		if free.Function == 0 {
			for _, address := range pointers {
				a.rt.freeSVM(q.context, address)
			}
			return
		}
		array := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pointers))), len(pointers)*int(unsafe.Sizeof(Address(0))))
		a.rt.unlocked(func() {
			withCString(string(array), func(array Address) {
				a.rt.config.Invoke(free.Function, [4]uintptr{uintptr(h), uintptr(len(pointers)), uintptr(array), free.Data})
			})
		})
	}})
}

// EnqueueSVMMemcpy is clEnqueueSVMMemcpy.
func (a *API) EnqueueSVMMemcpy(h Handle, blocking uint32, target, source Address, size uint64, events Events) {
	q := lookup[*queue](a, h)
	to, from := q.context.svmRegion(target, size), q.context.svmRegion(source, size)
	require(uint64(max(target, source)-min(target, source)) >= size, cl.MEM_COPY_OVERLAP, "the source and the destination overlap")
	a.enqueueCopy(q, cl.COMMAND_SVM_MEMCPY, blocking, to, from, events)
}

// EnqueueSVMMemFill is clEnqueueSVMMemFill.
func (a *API) EnqueueSVMMemFill(h Handle, target, pattern Address, patternSize, size uint64, events Events) {
	q := lookup[*queue](a, h)
	to := q.context.svmRegion(target, size)
	a.enqueueFill(q, cl.COMMAND_SVM_MEMFILL, to, readPattern(pattern, patternSize, uint64(target), size), events)
}

// EnqueueSVMMap is clEnqueueSVMMap.
func (a *API) EnqueueSVMMap(h Handle, blocking uint32, flags uint64, address Address, size uint64, events Events) {
	q := lookup[*queue](a, h)
	m, offset := q.context.requireSVM(address)
	a.enqueueMap(q, cl.COMMAND_SVM_MAP, blocking, flags, flat(offset, size).in(m), events)
}

// EnqueueSVMUnmap is clEnqueueSVMUnmap.
func (a *API) EnqueueSVMUnmap(h Handle, address Address, events Events) {
	q := lookup[*queue](a, h)
	m, _ := q.context.requireSVM(address)
	a.enqueueUnmap(q, cl.COMMAND_SVM_UNMAP, m, address, events)
}

// EnqueueSVMMigrateMem is clEnqueueSVMMigrateMem.
func (a *API) EnqueueSVMMigrateMem(h Handle, pointers List[Address], sizes *uint64, flags uint64, events Events) {
	q := lookup[*queue](a, h)
	for i, address := range pointers.nonEmpty("pointers") {
		if m, offset := q.context.requireSVM(address); sizes != nil {
			m.requireBytes(offset, unsafe.Slice(sizes, pointers.Count)[i])
		}
	}
	checkMigrationFlags(flags)
	a.enqueue(q, events, command{kind: cl.COMMAND_SVM_MIGRATE_MEM})
}
