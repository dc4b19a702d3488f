package opencl

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// A host stands in for a C program with one context and one in-order queue.
type host struct {
	testing.TB
	rt                     *Runtime
	device, context, queue Handle
	program                Handle // of testdata/kernels.ll, once a kernel is asked for
	stdout                 bytes.Buffer

	mu        sync.Mutex
	functions []func(args [4]uintptr)
}

func newHost(t testing.TB, adjust ...func(*relay.Settings)) *host {
	settings := relay.Settings{Folder: t.TempDir(), Limits: relay.DefaultLimits()}
	for _, f := range adjust {
		f(&settings)
	}
	h := &host{TB: t}
	recorder := relay.NewRecorder(settings, io.Discard)
	t.Cleanup(recorder.Flush)
	settings.Stdout = &h.stdout
	shared := command.Config{Settings: settings, Recorder: recorder}
	h.rt = New(Config{Config: shared, Thread: func() int { return 1 }, Invoke: func(function Address, args [4]uintptr) {
		h.mu.Lock()
		f := h.functions[function-1]
		h.mu.Unlock()
		f(args)
	}})
	h.do(func(a *API) {
		a.GetDeviceIDs(0, cl.DEVICE_TYPE_GPU, Listing[Handle]{Room: 1, Items: &h.device})
		h.context = a.CreateContext(0, list(h.device), Callback{})
	})
	h.queue = h.newQueue(0)
	t.Cleanup(h.rt.Exit)
	return h
}

func (h *host) do(call func(*API)) {
	h.Helper()
	h.rt.Call("clTest", func(a *API) {
		if failure := refusals.Attempt(func() { call(a) }); failure != nil {
			h.Fatalf("a call failed with %v: %s", failure.status, failure.reason)
		}
	})
}

func (h *host) fails(want cl.Status, call func(*API)) {
	h.Helper()
	if got := h.rt.Call("clTest", call); got != want {
		h.Errorf("a call gave %v, want %v", got, want)
	}
}

func (h *host) callback(f func(args [4]uintptr)) Callback {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.functions = append(h.functions, f)
	return Callback{Function: Address(len(h.functions)), Data: 77}
}

func list[T any](items ...T) List[T] { return List[T]{uint32(len(items)), unsafe.SliceData(items)} }

func after(events ...Handle) Events { return Events{Wait: list(events...)} }

// place copies values to where Go will not move them.
func place[T any](h *host, values ...T) Address {
	block, err := arena.Allocate(int64(len(values)) * int64(unsafe.Sizeof(values[0])))
	if err != nil {
		h.Fatal(err)
	}
	h.Cleanup(block.Free)
	address := hostptr.Of(block.Bytes)
	copy(view[T](address, len(values)), values)
	return address
}

func view[T any](address Address, count int) []T { return unsafe.Slice(hostptr.At[T](address), count) }

func (h *host) text(s string) Address { return place(h, []byte(s+"\x00")...) }

// ask returns the answer to a query, whose size it asks for first.
func ask[T any](h *host, name uint32, call func(*API, Query)) []T {
	h.Helper()
	var size uint64
	h.do(func(a *API) { call(a, Query{Name: name, Needed: &size}) })
	value := place(h, make([]byte, size+1)...)
	h.do(func(a *API) { call(a, Query{Name: name, Room: size, Value: value}) })
	var one T
	return view[T](value, int(size/uint64(unsafe.Sizeof(one))))
}

func askText(h *host, name uint32, call func(*API, Query)) string {
	h.Helper()
	return string(bytes.TrimSuffix(ask[byte](h, name, call), []byte{0}))
}

func (h *host) status(event Handle) int32 {
	h.Helper()
	return ask[int32](h, cl.EVENT_COMMAND_EXECUTION_STATUS, func(a *API, q Query) { a.GetEventInfo(event, q) })[0]
}

func (h *host) newQueue(flags uint64) (q Handle) {
	h.do(func(a *API) { q = a.CreateCommandQueue(h.context, h.device, flags) })
	return q
}

func (h *host) buffer(values ...int32) (b Handle) {
	h.do(func(a *API) {
		b = a.CreateBuffer(h.context, cl.MEM_COPY_HOST_PTR, 4*uint64(len(values)), place(h, values...))
	})
	return b
}

func (h *host) freshBuffer(count uint64) (b Handle) {
	h.do(func(a *API) { b = a.CreateBuffer(h.context, 0, 4*count, 0) })
	return b
}

func (h *host) expectBuffer(b Handle, want ...int32) {
	h.Helper()
	into := place(h, make([]int32, len(want))...)
	h.do(func(a *API) { a.EnqueueReadBuffer(h.queue, b, cl.TRUE, 0, 4*uint64(len(want)), into, Events{}) })
	equal(h, want, view[int32](into, len(want)))
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// A value is a kernel's argument.
type value func(a *API, kernel Handle, index uint32)

func arg[T any](h *host, v T) value {
	address := place(h, v)
	return func(a *API, kernel Handle, index uint32) {
		a.SetKernelArg(kernel, index, uint64(unsafe.Sizeof(v)), address)
	}
}

func svmArg(pointer Address) value {
	return func(a *API, kernel Handle, index uint32) { a.SetKernelArgSVMPointer(kernel, index, pointer) }
}

func (h *host) kernel(name string, args ...value) (k Handle) {
	h.Helper()
	if h.program == 0 {
		text, err := os.ReadFile("testdata/kernels.ll")
		if err != nil {
			h.Fatal(err)
		}
		h.do(func(a *API) {
			h.program = a.CreateProgramWithIL(h.context, place(h, text...), uint64(len(text)))
			a.BuildProgram(h.program, List[Handle]{}, 0, Callback{})
		})
	}
	h.do(func(a *API) {
		k = a.CreateKernel(h.program, h.text(name))
		for i, set := range args {
			set(a, k, uint32(i))
		}
	})
	return k
}

func (h *host) run(q, kernel Handle, first, count uint64, wait ...Handle) (event Handle) {
	h.Helper()
	h.do(func(a *API) { a.EnqueueNDRangeKernel(q, kernel, 1, &first, &count, nil, Events{list(wait...), &event}) })
	return event
}

// fill sets count elements of a buffer from first, with a kernel.
func (h *host) fill(q, buffer Handle, first, count uint64, wait ...Handle) Handle {
	h.Helper()
	return h.run(q, h.kernel("fill", arg(h, buffer), arg(h, int32(7)), arg(h, int64(1))), first, count, wait...)
}

func (h *host) outcome() (report.Report, relay.Remarks) {
	h.Helper()
	h.do(func(*API) { h.rt.runDeferred() })
	h.rt.config.Recorder.Flush()
	var found report.Collector
	remarks, err := relay.Gather(h.rt.config.Folder, &found)
	if err != nil {
		h.Fatal(err)
	}
	return found.Report(), remarks
}

// expect checks the kinds of all the findings so far, and that nothing failed or went unchecked.
func (h *host) expect(want ...plugins.Kind) []plugins.Finding {
	h.Helper()
	r, remarks := h.outcome()
	var got []plugins.Kind
	for _, f := range r.Findings {
		got = append(got, f.Kind)
	}
	if !slices.Equal(want, got) || len(remarks.Failures)+len(remarks.Gaps) > 0 {
		h.Fatalf("want findings %v, got:\n%s%v", want, report.Text{}.Report(r), remarks)
	}
	return r.Findings
}
