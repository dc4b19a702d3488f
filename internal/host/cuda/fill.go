package cuda

import (
	"encoding/binary"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/region"
)

type fillOperation struct {
	params  cu.MemsetParams // less any slices past the first
	to      operand         // zero if there are no bytes
	pattern []byte
}

// newFill returns a fill of some slices, which have so many rows of memory each.
func (a *API) newFill(params *cu.MemsetParams, depth, sliceRows uint64) *fillOperation {
	a.context()
	element := uint64(deref(params).ElementSize)
	requireValue(element == 1 || element == 2 || element == 4, "the size of an element is not 1, 2 or 4")
	op := &fillOperation{params: *params, pattern: binary.LittleEndian.AppendUint32(nil, params.Value)[:element]}
	size := cu.Extent{Width: region.MulAdd(params.Width, element, 0), Height: params.Height, Depth: depth}
	if isEmpty(size) {
		return op
	}
	requireValue(size.Height == 1 || size.Width <= params.Pitch, "a row has more bytes than the pitch")
	requireValue(uint64(params.Dst)%element == 0, "the pointer is not aligned to an element")
	a.rt.heap.requireOnDevice(params.Dst, "destination")
	box := boxAt(cu.PitchedPtr{Pitch: params.Pitch, Ysize: sliceRows}, cu.Pos{}, size)
	op.to = a.rt.heap.operand(params.Dst, box, hazard.Write)
	return op
}

func (a *API) newFill2D(params *cu.MemsetParams) *fillOperation { return a.newFill(params, 1, 0) }

func (a *API) newFill3D(to cu.PitchedPtr, value int32, size cu.Extent) *fillOperation {
	params := cu.MemsetParams{
		Dst: to.Ptr, Pitch: to.Pitch, Value: uint32(byte(value)), ElementSize: 1, Width: size.Width, Height: size.Height,
	}
	return a.newFill(&params, size.Depth, to.Ysize)
}

func (a *API) newFill1D(to cu.Address, value, elementSize uint32, count uint64) *fillOperation {
	return a.newFill2D(&cu.MemsetParams{Dst: to, Value: value, ElementSize: elementSize, Width: count, Height: 1})
}

func (*fillOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeMemset }

func (op *fillOperation) expectedUses(*heap) []hazard.Use { return usesOf(op.to) }

func (op *fillOperation) run(w *work) {
	if op.to.Object != nil && w.access(op.to) {
		w.transfer(func() { op.to.Fill(op.pattern) })
	}
}

// fill puts a fill in the default stream. The host waits for it only if it can see the memory.
func (a *API) fill(op *fillOperation) {
	s := a.stream(0)
	s.capture.forbid("a fill that is not asynchronous cannot be captured")
	if op.to.Object == nil {
		return
	}
	e := a.submit(s, op)
	if op.to.isHostVisible() {
		a.context().await(e)
	}
}

func (a *API) fillAsync(op *fillOperation, stream cu.Handle) {
	if s := a.stream(stream); op.to.Object != nil {
		a.submit(s, op)
	}
}

// Memset is cudaMemset.
func (a *API) Memset(to cu.Address, value int32, size uint64) {
	a.fill(a.newFill1D(to, uint32(byte(value)), 1, size))
}

// MemsetAsync is cudaMemsetAsync.
func (a *API) MemsetAsync(to cu.Address, value int32, size uint64, stream cu.Handle) {
	a.fillAsync(a.newFill1D(to, uint32(byte(value)), 1, size), stream)
}

// Memset2D is cudaMemset2D.
func (a *API) Memset2D(to cu.Address, pitch uint64, value int32, width, height uint64) {
	a.Memset3D(cu.PitchedPtr{Ptr: to, Pitch: pitch}, value, cu.Extent{Width: width, Height: height, Depth: 1})
}

// Memset2DAsync is cudaMemset2DAsync.
func (a *API) Memset2DAsync(to cu.Address, pitch uint64, value int32, width, height uint64, stream cu.Handle) {
	a.Memset3DAsync(cu.PitchedPtr{Ptr: to, Pitch: pitch}, value, cu.Extent{Width: width, Height: height, Depth: 1}, stream)
}

// Memset3D is cudaMemset3D.
func (a *API) Memset3D(to cu.PitchedPtr, value int32, size cu.Extent) {
	a.fill(a.newFill3D(to, value, size))
}

// Memset3DAsync is cudaMemset3DAsync.
func (a *API) Memset3DAsync(to cu.PitchedPtr, value int32, size cu.Extent, stream cu.Handle) {
	a.fillAsync(a.newFill3D(to, value, size), stream)
}

// MemsetD16 is hipMemsetD16.
func (a *API) MemsetD16(to cu.Address, value uint16, count uint64) {
	a.fill(a.newFill1D(to, uint32(value), 2, count))
}

// MemsetD16Async is hipMemsetD16Async.
func (a *API) MemsetD16Async(to cu.Address, value uint16, count uint64, stream cu.Handle) {
	a.fillAsync(a.newFill1D(to, uint32(value), 2, count), stream)
}

// MemsetD32 is hipMemsetD32.
func (a *API) MemsetD32(to cu.Address, value uint32, count uint64) {
	a.fill(a.newFill1D(to, value, 4, count))
}

// MemsetD32Async is hipMemsetD32Async.
func (a *API) MemsetD32Async(to cu.Address, value uint32, count uint64, stream cu.Handle) {
	a.fillAsync(a.newFill1D(to, value, 4, count), stream)
}
