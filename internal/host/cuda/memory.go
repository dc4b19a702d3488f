package cuda

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/region"
)

// pitchAlignment is that of the rows of a pitched allocation.
const pitchAlignment = 512

// heap returns the heap, for a call that must not be made during a capture.
func (a *API) heap() *heap {
	a.context().graphs.forbidUnsafeCall(a.thread)
	return a.rt.heap
}

// Malloc is cudaMalloc.
func (a *API) Malloc(pointer *cu.Address, size uint64) {
	h := a.heap()
	store(pointer, 0)
	if size > 0 {
		*pointer = h.allocate(deviceMemory, size, a.site()).address
	}
}

// MallocPitch is cudaMallocPitch.
func (a *API) MallocPitch(pointer *cu.Address, pitch *uint64, width, height uint64) {
	store(pitch, region.MulAdd(width, 1, pitchAlignment-1)&^(pitchAlignment-1))
	a.Malloc(pointer, region.MulAdd(*pitch, height, 0))
}

// Malloc3D is cudaMalloc3D.
func (a *API) Malloc3D(pointer *cu.PitchedPtr, extent cu.Extent) {
	store(pointer, cu.PitchedPtr{Xsize: extent.Width, Ysize: extent.Height})
	a.MallocPitch(&pointer.Ptr, &pointer.Pitch, extent.Width, region.MulAdd(extent.Height, extent.Depth, 0))
}

// MallocManaged is cudaMallocManaged.
func (a *API) MallocManaged(pointer *cu.Address, size uint64, flags uint32) {
	requireValue(flags == cu.MemAttachGlobal || flags == cu.MemAttachHost, "the flags are neither MemAttachGlobal nor MemAttachHost")
	a.allocateShared(pointer, managedMemory, size, flags)
}

// MallocHost is cudaMallocHost.
func (a *API) MallocHost(pointer *cu.Address, size uint64) {
	a.HostAlloc(pointer, size, cu.HostAllocDefault)
}

// HostAlloc is cudaHostAlloc.
func (a *API) HostAlloc(pointer *cu.Address, size uint64, flags uint32) {
	requireFlags(flags, cu.HostAllocPortable|cu.HostAllocMapped|cu.HostAllocWriteCombined|a.hipFlags())
	a.allocateShared(pointer, pinnedMemory, size, flags)
}

// hipFlags returns the bits by which HIP chooses a coherence, which changes nothing here.
func (a *API) hipFlags() uint32 {
	if a.call.API == cu.HIP {
		return 0xe0000000
	}
	return 0
}

func (a *API) allocateShared(pointer *cu.Address, kind memoryKind, size uint64, flags uint32) {
	h := a.heap()
	store(pointer, 0)
	if size > 0 {
		*pointer = h.allocateShared(kind, size, flags, a.site()).address
	}
}

// HostRegister is cudaHostRegister.
func (a *API) HostRegister(pointer cu.Address, size uint64, flags uint32) {
	h := a.heap()
	requireFlags(flags, cu.HostRegisterPortable|cu.HostRegisterMapped|cu.HostRegisterIoMemory|cu.HostRegisterReadOnly)
	requireValue(pointer != 0 && size > 0, "the pointer is NULL, or the size is 0")
	h.register(pointer, size, flags, a.site())
}

// HostUnregister is cudaHostUnregister.
func (a *API) HostUnregister(pointer cu.Address) {
	m := a.heap().findLive(pointer)
	isRegistered := m != nil && m.kind == registeredMemory && m.address == pointer
	require(isRegistered, cu.ErrorHostMemoryNotRegistered, "the pointer is not one that has been registered")
	a.free(m)
}

// MemGetInfo is cudaMemGetInfo.
func (a *API) MemGetInfo(free, total *uint64) {
	a.context()
	storeOptional(free, a.rt.device.Memory-a.rt.heap.used)
	storeOptional(total, a.rt.device.Memory)
}

func (a *API) pinned(pointer cu.Address) *allocation {
	a.context()
	m := a.rt.heap.findLive(pointer)
	requireValue(m != nil && m.kind.isPinned(), "the pointer is not to pinned or registered memory")
	return m
}

// HostGetDevicePointer is cudaHostGetDevicePointer.
func (a *API) HostGetDevicePointer(devicePointer *cu.Address, hostPointer cu.Address, flags uint32) {
	requireFlags(flags, 0)
	a.pinned(hostPointer)
	store(devicePointer, hostPointer)
}

// HostGetFlags is cudaHostGetFlags.
func (a *API) HostGetFlags(flags *uint32, pointer cu.Address) {
	store(flags, a.pinned(pointer).flags|cu.HostAllocMapped)
}

// PointerGetAttributes is cudaPointerGetAttributes.
func (a *API) PointerGetAttributes(attributes *cu.PointerAttributes, pointer cu.Address) {
	a.context()
	m := a.rt.heap.findLive(pointer)
	if m == nil {
		store(attributes, cu.PointerAttributes{Type: cu.MemoryTypeUnregistered, Device: cu.InvalidDeviceId, HostPointer: pointer})
		return
	}
	found := cu.PointerAttributes{Type: cu.MemoryTypeDevice, DevicePointer: pointer, AllocationFlags: m.flags}
	if m.kind.isHostVisible() {
		found.Type, found.HostPointer = cu.MemoryTypeHost, pointer
	}
	if m.kind == managedMemory {
		found.Type, found.IsManaged = cu.MemoryTypeManaged, 1
	}
	store(attributes, found)
}

// MemGetAddressRange is hipMemGetAddressRange.
func (a *API) MemGetAddressRange(start *cu.Address, size *uint64, pointer cu.Address) {
	a.context()
	m := a.rt.heap.findLive(pointer)
	require(m != nil, cu.ErrorSymbolNotFound, "the pointer is not into an allocation")
	storeOptional(start, m.address)
	storeOptional(size, m.size())
}

// variable returns the memory of a __device__, __constant__ or __managed__ variable.
func (a *API) variable(symbol cu.Address) *allocation {
	a.context()
	v := a.rt.modules.Variable(symbol)
	require(v != nil, cu.ErrorInvalidSymbol, "the symbol is not a variable of the device, which is passed without & or quotes")
	object, err := v.Object()
	must(err, cu.ErrorInvalidSymbol)
	return a.rt.heap.allocationOf(object)
}

// GetSymbolAddress is cudaGetSymbolAddress.
func (a *API) GetSymbolAddress(pointer *cu.Address, symbol cu.Address) {
	store(pointer, a.variable(symbol).address)
}

// GetSymbolSize is cudaGetSymbolSize.
func (a *API) GetSymbolSize(size *uint64, symbol cu.Address) { store(size, a.variable(symbol).size()) }
