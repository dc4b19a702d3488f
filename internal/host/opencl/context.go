package opencl

import (
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

// findingWords are OpenCL's, for findings about commands.
var findingWords = command.Words{
	Queue:     "queue",
	OrderHint: "put the event of one in the wait list of the other, or wait for it first",
	WaitHint:  "call clFinish or wait for the command's event first, or make the call a blocking one",
	UnmapHint: "unmap it first, and order the unmap before this command",
}

type context struct {
	object
	properties []uint64
	notify     Callback

	commands  *command.Context
	addresses memory.Map
	svm       svmTable
	thread    int // that made it
	queues    int // that are alive
	// These say what threads other than that one have done.
	othersMakeQueues, othersEnqueue bool
	// writeMappings holds the mappings of buffers and images for writing that no unmap has been enqueued for.
	writeMappings []*command.Mapping
}

func (*context) class() (string, cl.Status) { return "context", cl.INVALID_CONTEXT }

// CreateContext is clCreateContext.
func (a *API) CreateContext(properties Properties, devices List[Handle], notify Callback) Handle {
	c := a.newContext(properties, notify)
	a.checkDevices(devices.nonEmpty("devices"))
	return a.rt.register(c, nil)
}

// CreateContextFromType is clCreateContextFromType.
func (a *API) CreateContextFromType(properties Properties, deviceType uint64, notify Callback) Handle {
	c := a.newContext(properties, notify)
	a.deviceOfType(deviceType)
	return a.rt.register(c, nil)
}

func (a *API) newContext(properties Properties, notify Callback) *context {
	notify.check()
	list := properties.read(cl.INVALID_PROPERTY, func(name, value uint64) {
		switch name {
		case cl.CONTEXT_PLATFORM:
			lookup[*platform](a, Handle(value))
		case cl.CONTEXT_INTEROP_USER_SYNC:
			require(value <= cl.TRUE, cl.INVALID_PROPERTY, "CL_CONTEXT_INTEROP_USER_SYNC is neither true nor false")
		default:
			refuse(cl.INVALID_PROPERTY, "%#x is not a property of a context", name)
		}
	})
	return &context{thread: a.rt.config.Thread(), properties: list, notify: notify, commands: a.rt.commands.NewContext(findingWords)}
}

// useContext returns the context that a call works in.
func (a *API) useContext(h Handle) *context {
	a.context = lookup[*context](a, h)
	return a.context
}

// RetainContext is clRetainContext.
func (a *API) RetainContext(h Handle) { retain[*context](a, h) }

// ReleaseContext is clReleaseContext.
func (a *API) ReleaseContext(h Handle) { release[*context](a, h) }

// SetContextDestructorCallback is clSetContextDestructorCallback.
func (a *API) SetContextDestructorCallback(h Handle, callback Callback) {
	onDestroy[*context](a, h, callback)
}

// GetContextInfo is clGetContextInfo.
func (a *API) GetContextInfo(h Handle, q Query) {
	c := a.useContext(h)
	switch q.Name {
	case cl.CONTEXT_REFERENCE_COUNT:
		q.uint32(c.refs)
	case cl.CONTEXT_NUM_DEVICES:
		q.uint32(1)
	case cl.CONTEXT_DEVICES:
		put(q, a.rt.device.handle)
	case cl.CONTEXT_PROPERTIES:
		q.uint64(c.properties...)
	default:
		q.unknown()
	}
}
