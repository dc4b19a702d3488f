package opencl

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/plugins"
)

func TestDeviceTypeAndLimits(t *testing.T) {
	var count uint32
	find := func(deviceType uint64) func(*API) {
		return func(a *API) { a.GetDeviceIDs(0, deviceType, Listing[Handle]{Count: &count}) }
	}
	h := newHost(t)
	h.do(find(cl.DEVICE_TYPE_CPU))
	h.fails(cl.DEVICE_NOT_FOUND, find(cl.DEVICE_TYPE_ACCELERATOR))
	h.fails(cl.INVALID_DEVICE_TYPE, find(1<<20))

	h = newHost(t, func(s *relay.Settings) {
		s.DeviceType = "gpu"
		s.Limits.GroupSize = 6
		s.Limits.GlobalMemory = 1000
	})
	h.fails(cl.DEVICE_NOT_FOUND, find(cl.DEVICE_TYPE_CPU))
	equal(t, []uint64{6, 6, 6}, ask[uint64](h, cl.DEVICE_MAX_WORK_ITEM_SIZES, func(a *API, q Query) { a.GetDeviceInfo(h.device, q) }))
	h.fails(cl.INVALID_BUFFER_SIZE, func(a *API) { a.CreateBuffer(h.context, 0, 1001, 0) })
	k := h.kernel("count", arg(h, h.buffer(0)))
	h.do(func(a *API) {
		equal(t, 5, int(a.newRange(lookup[*kernel](a, k), []uint64{20, 5}, nil, nil).Local.Volume()))
	})
}

func TestBadHandles(t *testing.T) {
	h := newHost(t, func(s *relay.Settings) { s.CheckAPI = true })
	b := h.buffer(1)
	h.fails(cl.INVALID_COMMAND_QUEUE, func(a *API) { a.Finish(b) })
	h.do(func(a *API) { a.ReleaseMemObject(b) })
	h.buffer(2)
	h.fails(cl.INVALID_MEM_OBJECT, func(a *API) { a.RetainMemObject(b) })
	h.fails(cl.INVALID_KERNEL, func(a *API) { a.RetainKernel(0) })
	findings := h.expect(plugins.APIError, plugins.APIError, plugins.APIError)
	equal(t, "clTest failed with CL_INVALID_COMMAND_QUEUE: what was given as the queue is buffer 1", findings[0].Message)
}

func TestFailedCallsAreQuietByDefaultButTellTheContext(t *testing.T) {
	h := newHost(t)
	var told string
	var c Handle
	h.do(func(a *API) {
		c = a.CreateContext(0, list(h.device), h.callback(func(args [4]uintptr) { told = hostText(Address(args[0])) }))
	})
	h.fails(cl.INVALID_BUFFER_SIZE, func(a *API) { a.CreateBuffer(c, 0, 0, 0) })
	if !strings.Contains(told, "CL_INVALID_BUFFER_SIZE") {
		t.Errorf("the context's callback was told %q", told)
	}
	h.expect()
}

func TestFaultsDoNotCrashTheHost(t *testing.T) {
	h := newHost(t)
	const unmapped = Address(1 << 15) // below where any program is loaded
	b := h.buffer(1)
	h.fails(cl.INVALID_VALUE, func(a *API) { a.EnqueueReadBuffer(h.queue, b, cl.TRUE, 0, 4, unmapped, Events{}) })
	h.expect(plugins.APIError)
	h.fails(cl.INVALID_VALUE, func(a *API) { a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 4, unmapped) })
	h.fails(cl.OUT_OF_RESOURCES, func(*API) { panic("oops") })
	h.expectBuffer(b, 1)
	if _, remarks := h.outcome(); len(remarks.Failures) != 1 || !strings.Contains(remarks.Failures[0], "bug in oclsim") {
		t.Errorf("the remarks are %v", remarks)
	}
}

// Calls with handles of every type and awkward numbers must be refused or carried out, never break.
func TestArbitraryArguments(t *testing.T) {
	h := newHost(t, func(s *relay.Settings) { s.Limits.GlobalMemory = 1 << 16 })
	random := rand.New(rand.NewPCG(1, 2))
	b := h.buffer(make([]int32, 64)...)
	k := h.kernel("count", arg(h, b))
	handles := []Handle{0, 12345, h.device, h.context, h.queue, h.queue, h.queue, b, b, k, h.program, h.run(h.queue, k, 0, 1), h.image2D(4, 4)}
	numbers := []uint64{0, 0, 1, 1, 2, 3, 4, 8, 16, 128, math.MaxUint64, 1 << 63}
	scratch := place(h, make([]byte, 3*128*128*128)...) // which any of those numbers fit, or are refused for
	var generate func(v reflect.Value)
	generate = func(v reflect.Value) {
		switch v.Interface().(type) {
		case Handle:
			v.SetUint(uint64(handles[random.IntN(len(handles))]))
		case Address:
			v.SetUint(uint64(scratch) * min(random.Uint64N(4), 1))
		case List[Handle]:
			v.Set(reflect.ValueOf(list([]Handle{handles[random.IntN(len(handles))]}[:random.IntN(2)]...)))
		case Query:
			v.Set(reflect.ValueOf(Query{Name: 0x1000 + random.Uint32N(0x300), Room: 1 << 16, Value: scratch + 1<<16}))
		case Callback, Properties, Events, Listing[Handle], List[Address], *Address, *cl.Status:
		case *uint64:
			v.Set(reflect.ValueOf(&(&[3]uint64{random.Uint64N(5), random.Uint64N(3), 1})[0]))
		default:
			switch v.Kind() {
			case reflect.Pointer:
				v.Set(reflect.New(v.Type().Elem()))
				generate(v.Elem())
			case reflect.Struct:
				for _, field := range v.Fields() {
					generate(field)
				}
			case reflect.Array:
				for i := range v.Len() {
					generate(v.Index(i))
				}
			case reflect.Uint32, reflect.Uint64:
				v.SetUint(numbers[random.IntN(len(numbers))])
			}
		}
	}
	succeeded := 0
	for method := range reflect.TypeFor[*API]().Methods() {
		if strings.HasPrefix(method.Name, "Release") || strings.Contains(method.Name, "WithIL") || method.Name == "GetSupportedImageFormats" {
			continue // the first would invalidate the handles, and the others trust the host's sizes
		}
		for range 1000 {
			status := h.rt.Call(method.Name, func(a *API) {
				args := []reflect.Value{reflect.ValueOf(a)}
				for i := 1; i < method.Type.NumIn(); i++ {
					args = append(args, reflect.New(method.Type.In(i)).Elem())
					generate(args[i])
				}
				method.Func.Call(args)
			})
			if status == cl.SUCCESS {
				succeeded++
			}
		}
	}
	if _, remarks := h.outcome(); len(remarks.Failures) > 0 || succeeded < 1000 {
		t.Errorf("%d calls succeeded, with these remarks:\n%v", succeeded, remarks)
	}
}

func TestObjectsLiveWhileTheyAreNeeded(t *testing.T) {
	h := newHost(t)
	var order []string
	note := func(what string) Callback { return h.callback(func([4]uintptr) { order = append(order, what) }) }
	b := h.buffer(make([]int32, 64)...)
	var gate, part Handle
	h.do(func(a *API) {
		gate = a.CreateUserEvent(h.context)
		part = a.CreateSubBuffer(b, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{128, 8})
		a.SetMemObjectDestructorCallback(b, note("buffer, registered first"))
		a.SetMemObjectDestructorCallback(b, note("buffer, registered second"))
		a.SetMemObjectDestructorCallback(part, note("part"))
		a.SetContextDestructorCallback(h.context, note("context"))
		a.EnqueueFillBuffer(h.queue, part, place(h, int32(1)), 4, 0, 8, after(gate))
		a.ReleaseMemObject(b)
		a.ReleaseMemObject(part)
		a.ReleaseCommandQueue(h.queue)
		a.ReleaseContext(h.context)
	})
	h.fails(cl.INVALID_MEM_OBJECT, func(a *API) { a.ReleaseMemObject(b) })
	equal(t, nil, order)
	h.do(func(a *API) { a.SetUserEventStatus(gate, cl.COMPLETE) })
	h.do(func(a *API) { a.ReleaseEvent(gate) })
	equal(t, []string{"part", "buffer, registered second", "buffer, registered first", "context"}, order)
	equal(t, 2, len(h.rt.handles.live))
}

func TestManyThreads(t *testing.T) {
	h := newHost(t)
	const threads, rounds = 6, 50
	var group sync.WaitGroup
	for range threads {
		q, b := h.newQueue(0), h.buffer(0)
		k := h.kernel("count", arg(h, b))
		group.Go(func() {
			for range rounds {
				event := h.run(q, k, 0, 3)
				h.do(func(a *API) { a.WaitForEvents(list(event)) })
				h.do(func(a *API) { a.ReleaseEvent(event) })
			}
			h.expectBuffer(b, 3*rounds)
		})
	}
	group.Wait()
	h.expect()
	r, _ := h.outcome()
	equal(t, threads*rounds, r.Summary.Launches)
}

func BenchmarkLaunch(b *testing.B) {
	for name, flags := range map[string]uint64{"in-order": 0, "out-of-order": cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE} {
		b.Run(name, func(b *testing.B) {
			h := newHost(b)
			h.do(func(a *API) { a.ReleaseCommandQueue(h.queue) })
			q, size := h.newQueue(flags), uint64(64)
			k := h.kernel("fill", arg(h, h.freshBuffer(size)), arg(h, int32(7)), arg(h, int64(1)))
			b.ReportAllocs()
			for b.Loop() {
				h.rt.Call("clEnqueueNDRangeKernel", func(a *API) { a.EnqueueNDRangeKernel(q, k, 1, nil, &size, nil, Events{}) })
				h.rt.Call("clFinish", func(a *API) { a.Finish(q) })
			}
		})
	}
}
