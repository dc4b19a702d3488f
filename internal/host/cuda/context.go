package cuda

import (
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A context is all that cudaDeviceReset destroys, but for allocations.
type context struct {
	rt       *Runtime
	streams  *streams
	events   table[event]
	arrays   table[array]
	mipmaps  table[mipmap]
	textures *textures
	surfaces *textures
	blas     *blasObjects
	pools    *pools
	graphs   *graphs

	// fault is the error of a kernel that has faulted, after which no command works. It becomes
	// sticky, and fails every call, once the host has waited for anything.
	fault, sticky cu.Error
	waits         int // that the host is in, and that will order what it waits for
	// stalledKernels counts the running kernels that have been found waiting for memory to change.
	stalledKernels int
	lastActive     time.Time  // when something last happened that could help them
	gridBarrier    sync.Mutex // held by the cooperative launch that is running
}

func newContext(r *Runtime) *context {
	c := &context{
		rt:       r,
		events:   newTable[event](r, "event", cu.ErrorInvalidResourceHandle),
		arrays:   newTable[array](r, "array", cu.ErrorInvalidResourceHandle),
		mipmaps:  newTable[mipmap](r, "mipmapped array", cu.ErrorInvalidResourceHandle),
		textures: newTextures(r, "texture object"),
		surfaces: newTextures(r, "surface object"),
		blas:     newBLASObjects(r),
		pools:    newPools(r),
		graphs:   newGraphs(r),
	}
	c.streams = newStreams(c)
	return c
}

func newCommands(runner *command.Runner) *command.Context {
	commands := runner.NewContext(command.Words{
		Queue:         "stream",
		OrderHint:     "record an event in the first stream and have the other wait for it, or put both in one stream",
		SameQueueHint: "add a dependency between the two nodes",
	})
	commands.Signals = true
	return commands
}

func (c *context) requireHealthy() {
	if c.sticky != cu.Success {
		panic(&refusal{status: c.sticky, blame: reported})
	}
}

// await blocks until some commands have ended, and orders them before what the host does next. Nil ones are ignored.
func (c *context) await(commands ...*queue.Event) {
	c.finish(commands)
	c.requireHealthy()
}

// finish is await for a call that does not fail.
func (c *context) finish(commands []*queue.Event) {
	for _, e := range commands {
		if e != nil {
			c.waits++
			c.rt.commands.Wait(e)
			c.waits--
			e.Observe()
			c.rt.heap.monitor.Observe(e.Task)
		}
	}
	c.rt.output.flush()
	c.pools.trim()
	c.sticky = c.fault
}

// isAwaited reports whether every command that has not started will be ordered after a running one.
func (c *context) isAwaited(e *queue.Event) bool {
	return c.rt.commands.RunsAlone() && len(c.rt.threads) == 1 && c.waits > 0 && e.Needed()
}

// poll is await for commands that have ended, and otherwise reports that they have not.
func (c *context) poll(commands ...*queue.Event) (ended bool) {
	for _, e := range commands {
		if e != nil && !e.Done() {
			c.rt.commands.RunNow()
			c.streams.lastPolled = time.Now()
			return false
		}
	}
	c.await(commands...)
	return true
}

// awaitAll is await for all the work of the device.
func (c *context) awaitAll() { c.await(c.streams.lastOfEach()...) }

// DeviceSynchronize is cudaDeviceSynchronize.
func (a *API) DeviceSynchronize() {
	c := a.context()
	c.graphs.forbidWaitForDevice()
	c.awaitAll()
}

// ThreadSynchronize is cudaThreadSynchronize.
func (a *API) ThreadSynchronize() { a.DeviceSynchronize() }

// DeviceReset is cudaDeviceReset.
func (a *API) DeviceReset() {
	r := a.rt
	require(!a.call.InCallback, cu.ErrorNotPermitted, "a host function must not reset the device")
	if c := r.context; c != nil {
		c.finish(c.streams.lastOfEach())
	}
	r.reportUnread(a.thread)
	a.thread.lastError = cu.Success
	r.context = nil
	r.device.reset()
	r.heap.reset(a.site())
	r.commands.AfterRunning(r.modules.Reset)
}

// ThreadExit is cudaThreadExit.
func (a *API) ThreadExit() { a.DeviceReset() }
