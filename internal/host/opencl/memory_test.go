package opencl

import (
	"math"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

var rInt32 = memory.Format{Order: cl.R, Type: cl.SIGNED_INT32}

func (h *host) image2D(width, height uint64) (image Handle) {
	h.do(func(a *API) { image = a.CreateImage2D(h.context, 0, &rInt32, width, height, 0, 0) })
	return image
}

func (h *host) svm(count uint64) (pointer Address) {
	h.do(func(a *API) { pointer = a.SVMAlloc(h.context, 0, 4*count, 0) })
	return pointer
}

func TestRectangles(t *testing.T) {
	h := newHost(t)
	b := h.buffer(make([]int32, 12)...)
	column := &[3]uint64{4, 3, 1}
	copyColumn := func(from, to uint64) func(*API) {
		return func(a *API) {
			a.EnqueueCopyBufferRect(h.queue, b, b, Rectangles{&[3]uint64{from}, &[3]uint64{to}, column, 16, 0, 16, 0}, Events{})
		}
	}
	h.do(func(a *API) {
		shape := Rectangles{FirstOrigin: &[3]uint64{4}, SecondOrigin: &[3]uint64{0, 1}, Size: column, FirstRowPitch: 16}
		a.EnqueueWriteBufferRect(h.queue, b, cl.TRUE, shape, place[int32](h, 9, 1, 2, 3), Events{})
	})
	h.do(copyColumn(4, 12))
	h.expectBuffer(b, 0, 1, 0, 1, 0, 2, 0, 2, 0, 3, 0, 3)
	h.fails(cl.MEM_COPY_OVERLAP, copyColumn(4, 7))
	h.fails(cl.INVALID_VALUE, copyColumn(4, 13))
	h.fails(cl.INVALID_VALUE, copyColumn(4, math.MaxUint64))
}

func TestSubBuffersShareBytesAndBoundKernels(t *testing.T) {
	h := newHost(t)
	values := place(h, make([]int32, 40)...)
	var whole, part Handle
	h.do(func(a *API) {
		whole = a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 160, values)
		part = a.CreateSubBuffer(whole, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{128, 8})
	})
	h.fails(cl.MISALIGNED_SUB_BUFFER_OFFSET, func(a *API) { a.CreateSubBuffer(whole, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{4, 8}) })
	h.fails(cl.MEM_COPY_OVERLAP, func(a *API) { a.EnqueueCopyBuffer(h.queue, whole, part, 124, 0, 8, Events{}) })
	h.fill(h.queue, part, 0, 3)
	equal(t, []int32{0, 7, 7, 0}, view[int32](values, 40)[31:35])
	h.expect(plugins.OutOfBounds)
}

// use has a kernel compute a result from the first elements of a buffer, and reads that.
func (h *host) use(in Handle, count uint64) {
	h.Helper()
	out := h.freshBuffer(count)
	h.run(h.queue, h.kernel("next", arg(h, out), arg(h, in)), 0, count)
	h.read(h.queue, out, 0, count)
}

func (h *host) readSVM(pointer Address) {
	h.Helper()
	h.do(func(a *API) { a.EnqueueSVMMemcpy(h.queue, cl.TRUE, place[int32](h, 0), pointer, 4, Events{}) })
}

func TestWhatInitialisesABuffer(t *testing.T) {
	for name, write := range map[string]func(h *host, a *API, b Handle, size uint64){
		"write": func(h *host, a *API, b Handle, size uint64) {
			a.EnqueueWriteBuffer(h.queue, b, cl.TRUE, 0, size, place[int32](h, 1, 2), Events{})
		},
		"fill": func(h *host, a *API, b Handle, size uint64) {
			a.EnqueueFillBuffer(h.queue, b, place(h, byte(1)), 1, 0, size, Events{})
		},
		"copy": func(h *host, a *API, b Handle, size uint64) {
			source := a.CreateBuffer(h.context, 0, 8, 0)
			a.EnqueueFillBuffer(h.queue, source, place(h, byte(1)), 1, 0, size, Events{})
			a.EnqueueCopyBuffer(h.queue, source, b, 0, 0, 8, Events{})
		},
		"map": func(h *host, a *API, b Handle, size uint64) {
			a.EnqueueUnmapMemObject(h.queue, b, a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_READ, 0, 8, Events{}), Events{})
			mapped := a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_WRITE, 0, 8, Events{})
			clear(hostBytes(mapped, size))
			a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{})
		},
		"map that discards": func(h *host, a *API, b Handle, size uint64) {
			a.EnqueueFillBuffer(h.queue, b, place(h, byte(1)), 1, 0, 8, Events{})
			mapped := a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_WRITE_INVALIDATE_REGION, 0, 8, Events{})
			clear(hostBytes(mapped, size))
			a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{})
		},
		"fill after a migration that discards": func(h *host, a *API, b Handle, size uint64) {
			a.EnqueueFillBuffer(h.queue, b, place(h, byte(1)), 1, 0, 8, Events{})
			a.EnqueueMigrateMemObjects(h.queue, list(b), cl.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, Events{})
			a.EnqueueFillBuffer(h.queue, b, place(h, byte(1)), 1, 0, size, Events{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			for size, want := range map[uint64][]plugins.Kind{8: nil, 4: {plugins.Uninitialized}} {
				h := newHost(t)
				in := h.freshBuffer(2)
				h.do(func(a *API) { write(h, a, in, size) })
				h.use(in, 2)
				h.expect(want...)
			}
		})
	}
}

func TestKernelUsesReleasedBuffer(t *testing.T) {
	h := newHost(t)
	b := h.buffer(0)
	k := h.kernel("count", arg(h, b))
	h.do(func(a *API) { a.ReleaseMemObject(b) })
	h.run(h.queue, k, 0, 1)
	h.expect(plugins.InvalidPointer)
}

func TestSVMPointersMeanTheSameToKernels(t *testing.T) {
	h := newHost(t)
	out := h.svm(2)
	table := h.svm(2)
	data := h.svm(4)
	view[Address](table, 1)[0] = data + 8 // with no mapping, as many programs do
	k := h.kernel("follow", svmArg(out+4), svmArg(table))
	h.do(func(a *API) { a.EnqueueSVMMemcpy(h.queue, cl.TRUE, data+8, place[int32](h, 42), 4, Events{}) })
	h.run(h.queue, k, 0, 1)
	equal(t, 42, view[int32](out, 2)[1])
	h.expect()

	h.do(func(a *API) { a.EnqueueSVMMemFill(h.queue, table, place(h, data), 8, 8, Events{}) })
	h.run(h.queue, k, 0, 1)
	h.readSVM(out + 4)
	h.expect(plugins.Uninitialized)

	h.do(func(a *API) { a.EnqueueSVMFree(h.queue, list(data), Callback{}, Events{}) })
	h.run(h.queue, k, 0, 1)
	h.expect(plugins.Uninitialized, plugins.InvalidPointer)
	h.fails(cl.INVALID_VALUE, func(a *API) { a.SVMFree(h.context, data) })
}

func TestHostWritesToSVMWithoutMapping(t *testing.T) {
	h := newHost(t)
	early := h.svm(1)
	late := h.svm(1)
	untouched := h.svm(1)
	view[int32](early, 1)[0] = 0
	h.run(h.queue, h.kernel("next", svmArg(early), svmArg(early)), 0, 1)
	view[int32](late, 1)[0] = 0
	h.run(h.queue, h.kernel("next", svmArg(late), svmArg(late)), 0, 1)
	h.readSVM(early)
	h.readSVM(late)
	h.expect()
	h.run(h.queue, h.kernel("next", svmArg(late), svmArg(untouched)), 0, 1)
	h.readSVM(late)
	h.expect(plugins.Uninitialized)
}

func TestImageTransfers(t *testing.T) {
	h := newHost(t)
	var array Handle
	plain, b := h.image2D(3, 2), h.buffer(make([]int32, 6)...)
	origin, all := &[3]uint64{}, &[3]uint64{3, 2, 1}
	h.do(func(a *API) {
		desc := ImageDesc{Type: cl.MEM_OBJECT_IMAGE1D_ARRAY, Width: 3, Layers: 2, SlicePitch: 24}
		array = a.CreateImage(h.context, cl.MEM_COPY_HOST_PTR, &rInt32, &desc, place[int32](h, 1, 2, 3, 0, 0, 0, 4, 5, 6))
		a.EnqueueCopyImage(h.queue, array, plain, origin, origin, all, Events{})
		a.EnqueueFillImage(h.queue, plain, place[int32](h, -9, 0, 0, 0), &[3]uint64{1}, &[3]uint64{1, 2, 1}, Events{})
		a.EnqueueCopyImageToBuffer(h.queue, plain, b, origin, all, 0, Events{})
	})
	h.expectBuffer(b, 1, -9, 3, 4, -9, 6)

	into := place(h, make([]int32, 5)...)
	h.do(func(a *API) {
		a.EnqueueReadImage(h.queue, array, cl.TRUE, &[3]uint64{1}, &[3]uint64{2, 2, 1}, 0, 12, into, Events{})
	})
	equal(t, []int32{2, 3, 0, 5, 6}, view[int32](into, 5))

	var rowPitch uint64
	h.do(func(a *API) {
		mapped := a.EnqueueMapImage(h.queue, plain, cl.TRUE, cl.MAP_READ, &[3]uint64{2}, &[3]uint64{1, 2, 1}, &rowPitch, nil, Events{})
		equal(t, 6, view[int32](mapped+Address(rowPitch), 1)[0])
	})
	h.fails(cl.INVALID_VALUE, func(a *API) { a.EnqueueCopyImageToBuffer(h.queue, plain, b, &[3]uint64{1}, all, 0, Events{}) })
	h.fails(cl.INVALID_MEM_OBJECT, func(a *API) { a.EnqueueCopyImageToBuffer(h.queue, b, b, origin, all, 0, Events{}) })
	h.expect()
}

func TestFormatsWithPaddingAreNotOffered(t *testing.T) {
	h := newHost(t)
	formats := make([]memory.Format, len(memory.Formats()))
	var count uint32
	h.do(func(a *API) {
		a.GetSupportedImageFormats(h.context, 0, cl.MEM_OBJECT_IMAGE2D, Listing[memory.Format]{uint32(len(formats)), &formats[0], &count})
	})
	padded := []memory.Format{
		{Order: cl.Rx, Type: cl.UNORM_INT8}, {Order: cl.RGx, Type: cl.UNORM_INT8},
		{Order: cl.RGBx, Type: cl.UNORM_SHORT_565}, {Order: memory.OrderSRGBx, Type: cl.UNORM_INT8},
	}
	for _, format := range padded {
		equal(t, false, slices.Contains(formats[:count], format))
		h.fails(cl.IMAGE_FORMAT_NOT_SUPPORTED, func(a *API) { a.CreateImage2D(h.context, 0, &format, 4, 4, 0, 0) })
	}
}

func TestMappingsForWritingMayNotOverlap(t *testing.T) {
	h := newHost(t)
	b := h.freshBuffer(64)
	var part Handle
	var first Address
	mapIt := func(buffer Handle, offset uint64) func(*API) {
		return func(a *API) { a.EnqueueMapBuffer(h.queue, buffer, cl.TRUE, cl.MAP_WRITE, offset, 64, Events{}) }
	}
	h.do(func(a *API) {
		part = a.CreateSubBuffer(b, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{128, 128})
		first = a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_WRITE, 128, 64, Events{})
	})
	h.fails(cl.INVALID_OPERATION, mapIt(b, 96))
	h.fails(cl.INVALID_OPERATION, mapIt(part, 0))
	h.do(mapIt(part, 64))
	h.do(func(a *API) { a.EnqueueUnmapMemObject(h.queue, b, first, Events{}) })
	h.do(mapIt(b, 96))
	h.expect()
}

func TestFreeOfSVMThatIsInUse(t *testing.T) {
	h := newHost(t)
	waited, busy := h.svm(1), h.svm(1)
	fill := func(pointer Address) {
		h.run(h.queue, h.kernel("fill", svmArg(pointer), arg(h, int32(7)), arg(h, int64(1))), 0, 1)
	}
	fill(waited)
	h.finish()
	fill(busy)
	h.do(func(a *API) { a.SVMFree(h.context, waited) })
	h.expect()
	h.do(func(a *API) { a.SVMFree(h.context, busy) })
	equal(t, "clTest frees bytes that kernel fill writes, before the host has waited for that", h.expect(plugins.UnorderedCommands)[0].Message)
}

func TestCallbackMayUnmapDuringAnotherUnmap(t *testing.T) {
	h := newHost(t)
	mapped, released := h.buffer(1, 2), h.buffer(0)
	var first, second Address
	unmapFirst := h.callback(func([4]uintptr) {
		h.fails(cl.SUCCESS, func(a *API) { a.EnqueueUnmapMemObject(h.queue, mapped, first, Events{}) })
	})
	h.do(func(a *API) {
		first = a.EnqueueMapBuffer(h.queue, mapped, cl.TRUE, cl.MAP_READ, 0, 4, Events{})
		second = a.EnqueueMapBuffer(h.queue, mapped, cl.TRUE, cl.MAP_READ, 4, 4, Events{})
		a.SetMemObjectDestructorCallback(released, unmapFirst)
	})
	h.fill(h.queue, released, 0, 1) // it is deferred, and holds the buffer until the unmap has it run
	h.do(func(a *API) {
		a.ReleaseMemObject(released)
		a.EnqueueUnmapMemObject(h.queue, mapped, second, Events{})
	})
	equal(t, []uint32{0}, ask[uint32](h, cl.MEM_MAP_COUNT, func(a *API, q Query) { a.GetMemObjectInfo(mapped, q) }))
	h.expect()
}
