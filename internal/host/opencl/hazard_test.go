package opencl

import (
	"testing"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/plugins"
)

func (h *host) read(q, buffer Handle, first, count uint64) {
	h.Helper()
	into := place(h, make([]int32, count)...)
	h.do(func(a *API) { a.EnqueueReadBuffer(q, buffer, cl.TRUE, 4*first, 4*count, into, Events{}) })
}

func TestWhatOrdersTwoQueues(t *testing.T) {
	type scene struct {
		*host
		other, written Handle
	}
	for name, test := range map[string]struct {
		between func(s scene)
		ordered bool
	}{
		"nothing":                  {func(scene) {}, false},
		"flush":                    {func(s scene) { s.do(func(a *API) { a.Flush(s.queue) }) }, false},
		"finish of the wrong one":  {func(s scene) { s.do(func(a *API) { a.Finish(s.other) }) }, false},
		"barrier with no events":   {func(s scene) { s.do(func(a *API) { a.EnqueueBarrier(s.other) }) }, false},
		"finish":                   {func(s scene) { s.do(func(a *API) { a.Finish(s.queue) }) }, true},
		"wait":                     {func(s scene) { s.do(func(a *API) { a.WaitForEvents(list(s.written)) }) }, true},
		"status":                   {func(s scene) { s.status(s.written) }, true},
		"blocking call":            {func(s scene) { s.read(s.queue, s.buffer(0), 0, 1) }, true},
		"marker":                   {func(s scene) { s.marker(s.other, s.written) }, true},
		"chain over a third queue": {func(s scene) { s.marker(s.other, s.marker(s.newQueue(0), s.marker(s.queue))) }, true},
		"callback": {func(s scene) {
			s.do(func(a *API) { a.SetEventCallback(s.written, cl.COMPLETE, s.callback(func([4]uintptr) {})) })
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			other, b := h.newQueue(0), h.buffer(0, 0, 0, 0)
			test.between(scene{h, other, h.fill(h.queue, b, 1, 3)})
			h.read(other, b, 0, 3)
			if test.ordered {
				h.expect()
				return
			}
			f := h.expect(plugins.UnorderedCommands)[0]
			equal(t, "clTest reads bytes that kernel fill writes, and nothing orders the two", f.Message)
			equal(t, "8 bytes from 4 to 11 of buffer 1, which is out in kernel fill", f.Object)
		})
	}
}

func TestKernelsAreJudgedByTheBytesTheyTouch(t *testing.T) {
	h := newHost(t)
	other, b := h.newQueue(0), h.buffer(make([]int32, 512)...)
	h.fill(h.queue, b, 0, 256)
	h.fill(other, b, 256, 256)

	even := h.buffer(make([]int32, 512)...)
	h.run(h.queue, h.kernel("fill", arg(h, even), arg(h, int32(1)), arg(h, int64(2))), 0, 256)
	h.read(other, even, 101, 1)

	shared, counter := h.buffer(1, 2), h.buffer(0)
	for _, q := range []Handle{h.queue, other} {
		h.run(q, h.kernel("next", arg(h, h.freshBuffer(2)), arg(h, shared)), 0, 2)
		h.run(q, h.kernel("count", arg(h, counter)), 0, 8)
	}
	h.expect()

	var part Handle
	h.do(func(a *API) { part = a.CreateSubBuffer(b, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{896, 256}) })
	h.fill(other, part, 31, 2)
	equal(t, "4 bytes from 1020 to 1023 of buffer 1, which is out in kernel fill", h.expect(plugins.UnorderedCommands)[0].Object)
}

func TestOutOfOrderQueue(t *testing.T) {
	h := newHost(t)
	q, b := h.newQueue(cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), h.buffer(0)
	h.fill(q, b, 0, 1, h.fill(q, b, 0, 1))
	h.do(func(a *API) { a.EnqueueBarrier(q) })
	h.fill(q, b, 0, 1)
	h.fill(q, b, 0, 1, h.marker(q))
	h.expect()
	h.marker(q)
	h.read(q, b, 0, 1)
	h.expect(plugins.UnorderedCommands)
}

func TestKernelFromBeforeTheSecondQueue(t *testing.T) {
	h := newHost(t)
	b := h.buffer(0, 0)
	h.fill(h.queue, b, 0, 1)
	h.read(h.newQueue(0), b, 1, 1)
	h.expect()
	h.read(h.newQueue(0), b, 0, 1)
	h.expect(plugins.UnorderedCommands)
}

func TestMappedMemory(t *testing.T) {
	for name, test := range map[string]struct {
		flags       uint64
		kernelReads bool
		first       uint64
		want        []plugins.Kind
	}{
		"both read":       {cl.MAP_READ, true, 0, nil},
		"other bytes":     {cl.MAP_WRITE, false, 2, nil},
		"kernel writes":   {cl.MAP_READ, false, 1, []plugins.Kind{plugins.MappedMemory}},
		"host may write":  {cl.MAP_WRITE, true, 1, []plugins.Kind{plugins.MappedMemory}},
		"host must write": {cl.MAP_WRITE_INVALIDATE_REGION, true, 0, []plugins.Kind{plugins.MappedMemory}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			b, spare := h.buffer(0, 0, 0, 0), h.buffer(0, 0, 0, 0)
			k := h.kernel("next", arg(h, b), arg(h, spare))
			if test.kernelReads {
				k = h.kernel("next", arg(h, spare), arg(h, b))
			}
			var mapped Address
			h.do(func(a *API) { mapped = a.EnqueueMapBuffer(h.queue, b, cl.TRUE, test.flags, 0, 8, Events{}) })
			h.run(h.queue, k, test.first, 2)
			h.do(func(a *API) { a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{}) })
			h.fill(h.queue, b, 0, 4)
			h.expect(test.want...)
			h.fails(cl.INVALID_VALUE, func(a *API) { a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{}) })
		})
	}
}

func TestLaunchThatIsWaitedForStillRacesWithEarlierOnes(t *testing.T) {
	h := newHost(t)
	b, first := h.buffer(0), h.queue
	h.do(func(a *API) {
		a.EnqueueFillBuffer(first, b, place(h, byte(1)), 1, 0, 4, Events{})
		a.ReleaseCommandQueue(first)
	})
	h.queue = h.newQueue(0)
	h.fill(h.queue, b, 0, 1)
	h.finish()
	h.expect(plugins.UnorderedCommands)
}

func TestWaitForAnEarlierLaunchDoesNotCoverALaterOne(t *testing.T) {
	h := newHost(t)
	b := h.buffer(0, 0)
	first := h.fill(h.queue, b, 0, 1)
	h.fill(h.queue, b, 1, 1)
	h.do(func(a *API) { a.WaitForEvents(list(first)) })
	h.read(h.newQueue(0), b, 0, 2)
	equal(t, "4 bytes from 4 to 7 of buffer 1, which is out in kernel fill", h.expect(plugins.UnorderedCommands)[0].Object)
}

func TestLaunchRunsThoughTheHostMakesNoFurtherCall(t *testing.T) {
	h := newHost(t)
	b, destroyed := h.buffer(0), make(chan struct{})
	h.fill(h.queue, b, 0, 2)
	h.do(func(a *API) {
		a.SetMemObjectDestructorCallback(b, h.callback(func([4]uintptr) { close(destroyed) }))
		a.ReleaseMemObject(b)
	})
	<-destroyed
	h.expect(plugins.OutOfBounds)
}

func TestLaunchesDeferredInAnOutOfOrderQueue(t *testing.T) {
	h := newHost(t)
	q, b := h.newQueue(cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), h.buffer(0)
	h.fill(q, b, 0, 1, h.fill(q, b, 0, 1))
	if h.rt.deferred == nil {
		t.Error("a sequence of launches was not deferred")
	}
	h.do(func(a *API) { a.Finish(h.queue) })
	if h.rt.deferred == nil {
		t.Error("a wait for an idle queue ran the launches")
	}
	h.do(func(a *API) { a.Finish(q) })
	h.expect()

	h.fill(q, b, 0, 1)
	h.fill(q, b, 0, 1)
	h.do(func(a *API) { a.Finish(q) })
	h.expect(plugins.UnorderedCommands)
}

func TestLaunchesOfSeveralThreadsAreNotDeferred(t *testing.T) {
	h := newHost(t)
	other, b := h.newQueue(0), h.buffer(0)
	h.rt.config.Thread = func() int { return 2 }
	h.fill(other, b, 0, 1)
	if h.rt.deferred != nil {
		t.Error("the launch was deferred, though another thread may race with it during the wait")
	}
}
