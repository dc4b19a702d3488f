package opencl

import (
	"math/bits"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
)

// The groups of memory flags.
const (
	kernelAccessFlags = cl.MEM_READ_WRITE | cl.MEM_WRITE_ONLY | cl.MEM_READ_ONLY
	hostAccessFlags   = cl.MEM_HOST_WRITE_ONLY | cl.MEM_HOST_READ_ONLY | cl.MEM_HOST_NO_ACCESS
	hostPointerFlags  = cl.MEM_USE_HOST_PTR | cl.MEM_ALLOC_HOST_PTR | cl.MEM_COPY_HOST_PTR
)

// A memObject is a buffer, a sub-buffer, an image or an SVM allocation.
type memObject struct {
	object
	kind       uint32 // cl.MEM_OBJECT_...
	flags      uint64
	properties []uint64
	data       *memory.Object
	parent     *memObject // of a sub-buffer, or of an image made from another object
	origin     uint64     // in parent
	host       Address    // with cl.MEM_USE_HOST_PTR
	inSVM      bool       // host points into an SVM allocation
	mappings   []mapping  // those that no unmap has been enqueued for
}

func (*memObject) class() (string, cl.Status) { return "memory object", cl.INVALID_MEM_OBJECT }

func (m *memObject) size() uint64 { return uint64(m.data.Size()) }

// memIn returns a memory object that a command on q may use.
func (a *API) memIn(q *commandQueue, h Handle) *memObject {
	m := lookup[*memObject](a, h)
	requireContext(m, q.context)
	return m
}

func (a *API) bufferIn(q *commandQueue, h Handle) *memObject {
	m := a.memIn(q, h)
	require(m.kind == cl.MEM_OBJECT_BUFFER, cl.INVALID_MEM_OBJECT, "an image was given as the buffer")
	return m
}

func checkMemFlags(flags uint64) {
	require(flags&^(kernelAccessFlags|hostAccessFlags|hostPointerFlags) == 0, cl.INVALID_VALUE, "the flags have unknown bits")
	require(bits.OnesCount64(flags&kernelAccessFlags) <= 1, cl.INVALID_VALUE,
		"the flags have more than one of CL_MEM_READ_WRITE, CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY")
	require(bits.OnesCount64(flags&hostAccessFlags) <= 1, cl.INVALID_VALUE, "the flags have more than one CL_MEM_HOST_ flag")
	require(flags&cl.MEM_USE_HOST_PTR == 0 || flags&hostPointerFlags == cl.MEM_USE_HOST_PTR, cl.INVALID_VALUE,
		"CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR and CL_MEM_COPY_HOST_PTR")
}

func checkHostPointer(flags uint64, host Address) {
	require((host != 0) == (flags&(cl.MEM_USE_HOST_PTR|cl.MEM_COPY_HOST_PTR) != 0), cl.INVALID_HOST_PTR,
		"there must be a host pointer just when the flags have CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR")
}

func readMemProperties(properties Properties) []uint64 {
	return properties.read(cl.INVALID_PROPERTY, func(name, _ uint64) {
		refuse(cl.INVALID_PROPERTY, "%#x is not a property of a memory object", name)
	})
}

// CreateBuffer is clCreateBuffer.
func (a *API) CreateBuffer(context Handle, flags, size uint64, host Address) Handle {
	return a.CreateBufferWithProperties(context, 0, flags, size, host)
}

// CreateBufferWithProperties is clCreateBufferWithProperties.
func (a *API) CreateBufferWithProperties(context Handle, properties Properties, flags, size uint64, host Address) Handle {
	c := a.useContext(context)
	m := &memObject{kind: cl.MEM_OBJECT_BUFFER, flags: flags, properties: readMemProperties(properties)}
	checkMemFlags(flags)
	a.checkAllocationSize(size, cl.INVALID_BUFFER_SIZE)
	checkHostPointer(flags, host)
	a.allocate(c, m, size, host, func() { copy(m.data.Bytes(), hostBytes(host, size)) })
	return a.registerMem(c, m, "buffer")
}

func (a *API) checkAllocationSize(size uint64, invalid cl.Status) {
	if limit := a.rt.maxAllocation(); size == 0 || size > limit {
		refuse(invalid, "the size is %d, and must be from 1 to %d bytes (see --global-mem-size)", size, limit)
	}
}

// allocate gives a new memory object its bytes. copyIn is called for cl.MEM_COPY_HOST_PTR.
func (a *API) allocate(c *context, m *memObject, size uint64, host Address, copyIn func()) {
	if m.flags&cl.MEM_USE_HOST_PTR != 0 {
		m.host = host
		if svm, offset := c.svm.find(host); svm != nil {
			require(size <= svm.size()-offset, cl.INVALID_BUFFER_SIZE, "the size runs past the end of the SVM allocation")
			m.share(svm, offset, size)
			m.inSVM = true
			return
		}
		hostptr.Probe(hostBytes(host, size))
		m.data = memory.Wrap(hostBytes(host, size))
	} else {
		data, err := memory.New(int64(size))
		if err != nil {
			refuse(cl.MEM_OBJECT_ALLOCATION_FAILURE, "%v", err)
		}
		m.data = data
		failure := refusals.Attempt(func() {
			if m.flags&cl.MEM_COPY_HOST_PTR != 0 {
				copyIn()
			} else if a.rt.config.Checks(device.CheckUninit) {
				must(data.Undefine(), cl.MEM_OBJECT_ALLOCATION_FAILURE)
			}
		})
		if failure != nil {
			data.Release()
			panic(failure)
		}
	}
	c.commands.Add(m.data, m)
	if m.host != 0 {
		c.commands.Expose(m.data, command.HostOwned)
	}
}

// share makes m a view of some of another object's bytes.
func (m *memObject) share(other *memObject, offset, size uint64) {
	m.data = other.data.Part(int64(offset), int64(size))
	m.hold(other)
}

func (a *API) registerMem(c *context, m *memObject, noun string) Handle {
	switch m.flags & kernelAccessFlags {
	case cl.MEM_READ_ONLY:
		m.data.Mode = memory.ReadOnly
	case cl.MEM_WRITE_ONLY:
		m.data.Mode = memory.WriteOnly
	default:
		m.data.Mode = memory.ReadWrite
	}
	m.destroy = func() {
		for _, mapped := range m.mappings {
			c.commands.Unmap(mapped.Mapping)
			c.forgetMapping(mapped)
		}
		c.commands.Remove(m.data)
		m.data.Release()
	}
	return a.rt.registerAs(noun, m, c)
}

// CreateSubBuffer is clCreateSubBuffer.
func (a *API) CreateSubBuffer(h Handle, flags uint64, createType uint32, region *[2]uint64) Handle {
	parent := lookup[*memObject](a, h)
	require(parent.kind == cl.MEM_OBJECT_BUFFER && parent.parent == nil, cl.INVALID_MEM_OBJECT, "the parent is an image or a sub-buffer")
	m := &memObject{kind: cl.MEM_OBJECT_BUFFER, flags: parent.inheritFlags(flags)}
	require(createType == cl.BUFFER_CREATE_TYPE_REGION, cl.INVALID_VALUE, "the type is not CL_BUFFER_CREATE_TYPE_REGION")
	require(region != nil, cl.INVALID_VALUE, "the region is NULL")
	origin, size := region[0], region[1]
	require(size > 0, cl.INVALID_BUFFER_SIZE, "the region's size is 0")
	parent.requireBytes(origin, size)
	if origin%memory.Alignment != 0 {
		refuse(cl.MISALIGNED_SUB_BUFFER_OFFSET, "the origin, %d, is not a multiple of %d bytes", origin, memory.Alignment)
	}
	m.derive(parent, origin, size)
	return a.registerMem(parent.context, m, "sub-buffer")
}

// derive makes m a sub-buffer of parent, or an image over it.
func (m *memObject) derive(parent *memObject, origin, size uint64) {
	m.share(parent, origin, size)
	m.parent, m.origin = parent, origin
	m.inSVM = parent.inSVM
	if parent.host != 0 {
		m.host = parent.host + Address(origin)
	}
}

// inheritFlags returns the flags of an object made from m.
func (m *memObject) inheritFlags(flags uint64) uint64 {
	checkMemFlags(flags)
	require(flags&hostPointerFlags == 0, cl.INVALID_VALUE, "an object made from another takes no host pointer flags")
	kernel, host := m.flags&kernelAccessFlags, m.flags&hostAccessFlags
	if asked := flags & kernelAccessFlags; asked != 0 {
		require(kernel&^cl.MEM_READ_WRITE == 0 || asked == kernel, cl.INVALID_VALUE, "the flags allow kernels more than the parent's do")
		kernel = asked
	}
	if asked := flags & hostAccessFlags; asked != 0 {
		narrower := host == 0 || asked == host || asked == cl.MEM_HOST_NO_ACCESS
		require(narrower, cl.INVALID_VALUE, "the flags allow the host more than the parent's do")
		host = asked
	}
	return kernel | host | m.flags&hostPointerFlags
}

func (m *memObject) requireBytes(offset, size uint64) {
	if offset > m.size() || size > m.size()-offset {
		refuse(cl.INVALID_VALUE, "%d bytes from offset %d do not fit in %v, which has %d", size, offset, m, m.size())
	}
}

func (m *memObject) requireHostAccess(read, write bool) {
	if read && m.flags&(cl.MEM_HOST_WRITE_ONLY|cl.MEM_HOST_NO_ACCESS) != 0 {
		refuse(cl.INVALID_OPERATION, "the flags of %v forbid the host to read it", m)
	}
	if write && m.flags&(cl.MEM_HOST_READ_ONLY|cl.MEM_HOST_NO_ACCESS) != 0 {
		refuse(cl.INVALID_OPERATION, "the flags of %v forbid the host to write it", m)
	}
}

// RetainMemObject is clRetainMemObject.
func (a *API) RetainMemObject(h Handle) { retain[*memObject](a, h) }

// ReleaseMemObject is clReleaseMemObject.
func (a *API) ReleaseMemObject(h Handle) { release[*memObject](a, h) }

// SetMemObjectDestructorCallback is clSetMemObjectDestructorCallback.
func (a *API) SetMemObjectDestructorCallback(h Handle, callback Callback) {
	onDestroy[*memObject](a, h, callback)
}

// GetMemObjectInfo is clGetMemObjectInfo.
func (a *API) GetMemObjectInfo(h Handle, q Query) {
	m := lookup[*memObject](a, h)
	switch q.Name {
	case cl.MEM_TYPE:
		q.uint32(m.kind)
	case cl.MEM_FLAGS:
		q.uint64(m.flags)
	case cl.MEM_SIZE:
		q.uint64(m.size())
	case cl.MEM_HOST_PTR:
		put(q, m.host)
	case cl.MEM_MAP_COUNT:
		q.uint32(uint32(len(m.mappings)))
	case cl.MEM_REFERENCE_COUNT:
		q.uint32(m.refs)
	case cl.MEM_CONTEXT:
		put(q, m.context.handle)
	case cl.MEM_ASSOCIATED_MEMOBJECT:
		put(q, m.parentHandle())
	case cl.MEM_OFFSET:
		q.uint64(m.origin)
	case cl.MEM_USES_SVM_POINTER:
		q.bool(m.inSVM)
	case cl.MEM_PROPERTIES:
		q.uint64(m.properties...)
	default:
		q.unknown()
	}
}

func (m *memObject) parentHandle() Handle {
	if m.parent == nil {
		return 0
	}
	return m.parent.handle
}

// EnqueueMigrateMemObjects is clEnqueueMigrateMemObjects. There is one memory, so nothing moves,
// but contents that the host gives up become uninitialised.
func (a *API) EnqueueMigrateMemObjects(queueHandle Handle, objects List[Handle], flags uint64, events Events) {
	q := lookup[*commandQueue](a, queueHandle)
	r := request{kind: cl.COMMAND_MIGRATE_MEM_OBJECTS}
	var discarded []memRegion
	for _, h := range objects.nonEmpty("memory objects") {
		m := a.memIn(q, h)
		if flags&cl.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED != 0 && m.host == 0 {
			discarded = append(discarded, m.slice(0, m.size()))
			r.use(m.slice(0, m.size()), hazard.Write)
		}
	}
	checkMigrationFlags(flags)
	if a.rt.config.Checks(device.CheckUninit) {
		r.run = func(*queue.Event) {
			for _, whole := range discarded {
				must(whole.Undefine(), cl.MEM_OBJECT_ALLOCATION_FAILURE)
			}
		}
	}
	a.enqueue(q, events, r)
}

func checkMigrationFlags(flags uint64) {
	const known = cl.MIGRATE_MEM_OBJECT_HOST | cl.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED
	require(flags&^known == 0, cl.INVALID_VALUE, "the flags have unknown bits")
}
