package cuda

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Every copy is a 3D one. Addresses are unified, so a direction only says which sides must be
// memory that the device can reach.

// maxStaged is the size past which an asynchronous copy from pageable memory holds the host up.
const maxStaged = 16 << 20

type copyOperation struct {
	params   cu.Memcpy3DParms
	to, from operand // zero if there are no bytes
}

func (a *API) newCopy(params *cu.Memcpy3DParms) *copyOperation {
	h, p := a.rt.heap, *deref(params)
	if p.Kind < cu.MemcpyHostToHost || p.Kind > cu.MemcpyDefault {
		refuse(cu.ErrorInvalidMemcpyDirection, "%d is not a direction", p.Kind)
	}
	a.context().replaceArrays(&p)
	op := &copyOperation{params: *params}
	if isEmpty(p.Extent) {
		return op
	}
	target, source := boxAt(p.DstPtr, p.DstPos, p.Extent), boxAt(p.SrcPtr, p.SrcPos, p.Extent)
	if p.Kind == cu.MemcpyHostToDevice || p.Kind == cu.MemcpyDeviceToDevice {
		h.requireOnDevice(p.DstPtr.Ptr, "destination")
	}
	if p.Kind == cu.MemcpyDeviceToHost || p.Kind == cu.MemcpyDeviceToDevice {
		h.requireOnDevice(p.SrcPtr.Ptr, "source")
	}
	op.to = h.operand(p.DstPtr.Ptr, target, hazard.Write)
	op.from = h.operand(p.SrcPtr.Ptr, source, hazard.Read)
	return op
}

func isEmpty(size cu.Extent) bool { return min(size.Width, size.Height, size.Depth) == 0 }

func (*copyOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeMemcpy }

func (op *copyOperation) expectedUses(*heap) []hazard.Use { return usesOf(op.to, op.from) }

func (op *copyOperation) run(w *work) {
	if op.to.Object == nil || !w.access(op.to, op.from) {
		return
	}
	if !op.to.isOnHost() {
		w.transfer(func() { must(op.to.CopyFrom(op.from.Region), cu.ErrorMemoryAllocation) })
		return
	}
	if !op.from.isPageable() {
		w.context.rt.heap.commands.ReachHost(w.Event, op.from.Region)
	}
	w.transfer(func() {
		op.to.CopyBytesFrom(op.from.Region)
		op.to.Define()
	})
}

// stage takes the source's bytes now, so that the host may change them.
func (op *copyOperation) stage() {
	staged := region.Packed(op.from.Extent)
	staged.Object = memory.Wrap(make([]byte, staged.Span()))
	staged.CopyBytesFrom(op.from.Region)
	op.from.Region = staged
}

// Memcpy3D is cudaMemcpy3D. The host does not wait for a copy within the device.
func (a *API) Memcpy3D(params *cu.Memcpy3DParms) {
	op, s := a.newCopy(params), a.stream(0)
	s.capture.forbid("a copy that is not asynchronous cannot be captured")
	if op.to.Object == nil {
		return
	}
	e := a.submit(s, op)
	if op.to.isHostVisible() || op.from.isHostVisible() {
		a.context().await(e)
	}
}

// Memcpy3DAsync is cudaMemcpy3DAsync. It is over when it returns if it writes pageable memory or
// stays on the host, and it has read pageable memory by then.
func (a *API) Memcpy3DAsync(params *cu.Memcpy3DParms, stream cu.Handle) {
	op, s := a.newCopy(params), a.stream(stream)
	switch {
	case op.to.Object == nil:
	case s.capture != nil:
		a.submit(s, op)
	case op.to.isPageable() || op.to.isOnHost() && op.from.isOnHost():
		a.context().await(a.submit(s, op))
	case !op.from.isPageable():
		a.submit(s, op)
	case op.from.Span() > maxStaged:
		a.rt.commands.Wait(a.submit(s, op))
	default:
		op.stage()
		a.submit(s, op)
	}
}

func copy2D(to cu.Address, toPitch uint64, from cu.Address, fromPitch, width, height uint64, kind cu.MemcpyKind) *cu.Memcpy3DParms {
	if width > min(toPitch, fromPitch) {
		refuse(cu.ErrorInvalidPitchValue, "a row has %d bytes, and a pitch is only %d", width, min(toPitch, fromPitch))
	}
	return &cu.Memcpy3DParms{
		DstPtr: cu.PitchedPtr{Ptr: to, Pitch: toPitch, Xsize: width, Ysize: height},
		SrcPtr: cu.PitchedPtr{Ptr: from, Pitch: fromPitch, Xsize: width, Ysize: height},
		Extent: cu.Extent{Width: width, Height: height, Depth: 1}, Kind: kind,
	}
}

func copy1D(to, from cu.Address, size uint64, kind cu.MemcpyKind) *cu.Memcpy3DParms {
	return copy2D(to, size, from, size, size, 1, kind)
}

// Memcpy is cudaMemcpy.
func (a *API) Memcpy(to, from cu.Address, size uint64, kind cu.MemcpyKind) {
	a.Memcpy3D(copy1D(to, from, size, kind))
}

// MemcpyAsync is cudaMemcpyAsync.
func (a *API) MemcpyAsync(to, from cu.Address, size uint64, kind cu.MemcpyKind, stream cu.Handle) {
	a.Memcpy3DAsync(copy1D(to, from, size, kind), stream)
}

// Memcpy2D is cudaMemcpy2D.
func (a *API) Memcpy2D(to cu.Address, toPitch uint64, from cu.Address, fromPitch, width, height uint64, kind cu.MemcpyKind) {
	a.Memcpy3D(copy2D(to, toPitch, from, fromPitch, width, height, kind))
}

// Memcpy2DAsync is cudaMemcpy2DAsync.
func (a *API) Memcpy2DAsync(to cu.Address, toPitch uint64, from cu.Address, fromPitch, width, height uint64, kind cu.MemcpyKind,
	stream cu.Handle,
) {
	a.Memcpy3DAsync(copy2D(to, toPitch, from, fromPitch, width, height, kind), stream)
}

// MemcpyBatchAsync is cudaMemcpyBatchAsync. Its attributes are hints, or allow more than is done here.
func (a *API) MemcpyBatchAsync(targets, sources *cu.Address, sizes *uint64, count uint64, _ *cu.MemcpyAttributes, _ *uint64, _ uint64,
	stream cu.Handle,
) {
	to, from := sliceOf(targets, count), sliceOf(sources, count)
	for i, size := range sliceOf(sizes, count) {
		a.MemcpyAsync(to[i], from[i], size, cu.MemcpyDefault, stream)
	}
}

// MemcpyPeer is cudaMemcpyPeer.
func (a *API) MemcpyPeer(to cu.Address, toDevice int32, from cu.Address, fromDevice int32, size uint64) {
	requireDevice(toDevice, fromDevice)
	a.Memcpy(to, from, size, cu.MemcpyDeviceToDevice)
}

// MemcpyPeerAsync is cudaMemcpyPeerAsync.
func (a *API) MemcpyPeerAsync(to cu.Address, toDevice int32, from cu.Address, fromDevice int32, size uint64, stream cu.Handle) {
	requireDevice(toDevice, fromDevice)
	a.MemcpyAsync(to, from, size, cu.MemcpyDeviceToDevice, stream)
}

func peerCopy(p *cu.Memcpy3DPeerParms) *cu.Memcpy3DParms {
	requireDevice(deref(p).DstDevice, p.SrcDevice)
	return &cu.Memcpy3DParms{
		SrcArray: p.SrcArray, SrcPos: p.SrcPos, SrcPtr: p.SrcPtr, DstArray: p.DstArray, DstPos: p.DstPos, DstPtr: p.DstPtr,
		Extent: p.Extent, Kind: cu.MemcpyDeviceToDevice,
	}
}

// Memcpy3DPeer is cudaMemcpy3DPeer.
func (a *API) Memcpy3DPeer(params *cu.Memcpy3DPeerParms) { a.Memcpy3D(peerCopy(params)) }

// Memcpy3DPeerAsync is cudaMemcpy3DPeerAsync.
func (a *API) Memcpy3DPeerAsync(params *cu.Memcpy3DPeerParms, stream cu.Handle) {
	a.Memcpy3DAsync(peerCopy(params), stream)
}

// inVariable returns the address of some bytes of a variable.
func (a *API) inVariable(symbol cu.Address, offset, size uint64, mode hazard.Mode) cu.Address {
	v := a.variable(symbol)
	if region.MulAdd(offset, 1, size) > v.size() {
		refuseBug(plugins.OutOfBounds, v, "%s %d bytes at offset %d of %v, which has %d", mode.Verb(), size, offset, v, v.size())
	}
	return v.address + cu.Address(offset)
}

// requireDirection refuses a direction that puts a variable or an array on the host.
func requireDirection(kind, usual cu.MemcpyKind) {
	fits := kind == usual || kind == cu.MemcpyDeviceToDevice || kind == cu.MemcpyDefault
	require(fits, cu.ErrorInvalidMemcpyDirection, "the direction does not fit the call")
}

func (a *API) copyToSymbol(symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind) *cu.Memcpy3DParms {
	requireDirection(kind, cu.MemcpyHostToDevice)
	return copy1D(a.inVariable(symbol, offset, size, hazard.Write), from, size, kind)
}

func (a *API) copyFromSymbol(to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind) *cu.Memcpy3DParms {
	requireDirection(kind, cu.MemcpyDeviceToHost)
	return copy1D(to, a.inVariable(symbol, offset, size, hazard.Read), size, kind)
}

// MemcpyToSymbol is cudaMemcpyToSymbol.
func (a *API) MemcpyToSymbol(symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind) {
	a.Memcpy3D(a.copyToSymbol(symbol, from, size, offset, kind))
}

// MemcpyToSymbolAsync is cudaMemcpyToSymbolAsync.
func (a *API) MemcpyToSymbolAsync(symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind, stream cu.Handle) {
	a.Memcpy3DAsync(a.copyToSymbol(symbol, from, size, offset, kind), stream)
}

// MemcpyFromSymbol is cudaMemcpyFromSymbol.
func (a *API) MemcpyFromSymbol(to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind) {
	a.Memcpy3D(a.copyFromSymbol(to, symbol, size, offset, kind))
}

// MemcpyFromSymbolAsync is cudaMemcpyFromSymbolAsync.
func (a *API) MemcpyFromSymbolAsync(to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind, stream cu.Handle) {
	a.Memcpy3DAsync(a.copyFromSymbol(to, symbol, size, offset, kind), stream)
}
