package cuda

import (
	"cmp"
	"sort"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/module"
	"github.com/oclsim/oclsim/program"
)

// assumedRegisters is what every kernel claims to take: the most that never limit occupancy.
const assumedRegisters = 32

// A kernel is a loaded one, on the device.
type kernel struct {
	*module.Function
	gpu *device.GPU
}

// kernel returns the kernel that the host names by its function. That is also its handle.
func (a *API) kernel(stub cu.Address) kernel {
	a.context()
	k := a.rt.modules.Kernel(stub)
	require(k != nil, cu.ErrorInvalidDeviceFunction, "the function is not a kernel")
	must(k.Load(), cu.ErrorInvalidDeviceFunction)
	return kernel{k, &a.rt.device.GPU}
}

// staticShared returns the bytes of shared memory that the kernel declares, or 0 if it cannot be run.
func (k kernel) staticShared() int64 {
	size, _ := k.Image.Program.LocalMemory(k.Kernel)
	return size
}

func (k kernel) maxDynamicShared() int64 {
	if chosen := k.Attributes.MaxDynamicShared; chosen != nil {
		return int64(*chosen)
	}
	return max(k.gpu.SharedPerBlock-k.staticShared(), 0)
}

func (k kernel) maxThreads() int {
	return min(cmp.Or(ir.Of(k.Kernel).Info.MaxGroupSize, device.MaxThreadsPerBlock), device.MaxThreadsPerBlock)
}

// residentBlocks returns how many blocks one multiprocessor holds.
func (k kernel) residentBlocks(threads int, dynamicShared uint64) int {
	if threads > k.maxThreads() || dynamicShared > uint64(k.maxDynamicShared()) {
		return 0
	}
	return k.gpu.ResidentBlocks(threads, k.staticShared()+int64(dynamicShared))
}

// sizeOf returns the bytes of the host's argument for a parameter.
func sizeOf(p *program.Param) uint64 {
	if p.Kind == program.ValueParam {
		return uint64(p.Type.Size)
	}
	return pointerSize
}

// FuncGetAttributes is cudaFuncGetAttributes.
func (a *API) FuncGetAttributes(attributes *cu.FuncAttributes, stub cu.Address) {
	k := a.kernel(stub)
	private, _ := k.Image.Program.PrivateMemory(k.Kernel)
	ownVersion := 10*k.gpu.Major + k.gpu.Minor
	compiledFor, _ := strconv.Atoi(strings.TrimPrefix(k.Arch(), "sm_"))
	store(attributes, cu.FuncAttributes{
		SharedSizeBytes: uint64(k.staticShared()), ConstSizeBytes: uint64(k.Image.ConstantSize()), LocalSizeBytes: uint64(private),
		MaxThreadsPerBlock: int32(k.maxThreads()), NumRegs: assumedRegisters, MaxDynamicSharedSizeBytes: int32(k.maxDynamicShared()),
		PtxVersion: int32(cmp.Or(compiledFor, ownVersion)), BinaryVersion: int32(ownVersion),
		PreferredShmemCarveout: *cmp.Or(k.Attributes.Carveout, new(int32(cu.SharedmemCarveoutDefault))),
	})
}

// FuncSetAttribute is cudaFuncSetAttribute.
func (a *API) FuncSetAttribute(stub cu.Address, attribute cu.FuncAttribute, value int32) {
	k := a.kernel(stub)
	switch attribute {
	case cu.FuncAttributeMaxDynamicSharedMemorySize:
		if most := k.gpu.SharedOptIn - k.staticShared(); value < 0 || int64(value) > most {
			refuse(cu.ErrorInvalidValue, "kernel %s can have at most %d bytes of dynamic shared memory, not %d", k.Name, most, value)
		}
		k.Attributes.MaxDynamicShared = &value
	case cu.FuncAttributePreferredSharedMemoryCarveout:
		isPercentage := value >= int32(cu.SharedmemCarveoutDefault) && value <= int32(cu.SharedmemCarveoutMaxShared)
		requireValue(isPercentage, "the carveout is not a percentage")
		k.Attributes.Carveout = &value
	default:
		refuse(cu.ErrorInvalidValue, "the %s has no attribute %d", k.gpu.Model, attribute)
	}
}

// KernelSetAttributeForDevice is cudaKernelSetAttributeForDevice.
func (a *API) KernelSetAttributeForDevice(stub cu.Address, attribute cu.FuncAttribute, value, ordinal int32) {
	requireDevice(ordinal)
	a.FuncSetAttribute(stub, attribute, value)
}

// FuncSetCacheConfig is cudaFuncSetCacheConfig. No cache is modelled.
func (a *API) FuncSetCacheConfig(stub cu.Address, config cu.FuncCache) {
	a.kernel(stub)
	requireCacheConfig(config)
}

// FuncSetSharedMemConfig is cudaFuncSetSharedMemConfig.
func (a *API) FuncSetSharedMemConfig(stub cu.Address, config cu.SharedMemConfig) {
	a.kernel(stub)
	a.DeviceSetSharedMemConfig(config)
}

// FuncGetName is cudaFuncGetName.
func (a *API) FuncGetName(name *cu.Address, stub cu.Address) { store(name, a.kernel(stub).MangledName) }

// FuncGetParamInfo is cudaFuncGetParamInfo.
func (a *API) FuncGetParamInfo(stub cu.Address, index uint64, offset, size *uint64) {
	k := a.kernel(stub)
	requireValue(index < uint64(len(k.Params)), "the kernel has no such parameter")
	store(offset, k.paramOffsets()[index])
	storeOptional(size, sizeOf(k.Params[index]))
}

// paramOffsets returns where each argument lies when all are packed as in a struct, and then their end.
func (k kernel) paramOffsets() (offsets []uint64) {
	layout := ir.Of(k.Program).Layout
	var end uint64
	for i, param := range ir.Of(k.Kernel).Params {
		alignment := uint64(layout.Align(param.Typ))
		if inMemory := cmp.Or(param.ByVal, param.ByRef); inMemory != nil {
			alignment = cmp.Or(uint64(param.Align), uint64(layout.Align(inMemory)))
		}
		start := (end + alignment - 1) / alignment * alignment
		offsets = append(offsets, start)
		end = start + sizeOf(k.Params[i])
	}
	return append(offsets, end)
}

// GetKernel is cudaGetKernel.
func (a *API) GetKernel(handle *cu.Address, stub cu.Address) { store(handle, a.kernel(stub).Stub) }

// GetFuncBySymbol is cudaGetFuncBySymbol.
func (a *API) GetFuncBySymbol(handle *cu.Address, stub cu.Address) { a.GetKernel(handle, stub) }

// OccupancyMaxActiveBlocksPerMultiprocessor is cudaOccupancyMaxActiveBlocksPerMultiprocessor.
func (a *API) OccupancyMaxActiveBlocksPerMultiprocessor(blocks *int32, stub cu.Address, threads int32, dynamicShared uint64) {
	requireValue(threads > 0, "the size of a block is not positive")
	store(blocks, int32(a.kernel(stub).residentBlocks(int(threads), dynamicShared)))
}

// OccupancyMaxActiveBlocksPerMultiprocessorWithFlags is cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags.
func (a *API) OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks *int32, stub cu.Address, threads int32, dynamicShared uint64,
	flags uint32,
) {
	requireFlags(flags, cu.OccupancyDisableCachingOverride)
	a.OccupancyMaxActiveBlocksPerMultiprocessor(blocks, stub, threads, dynamicShared)
}

// OccupancyAvailableDynamicSMemPerBlock is cudaOccupancyAvailableDynamicSMemPerBlock.
func (a *API) OccupancyAvailableDynamicSMemPerBlock(available *uint64, stub cu.Address, blocks, threads int32) {
	k := a.kernel(stub)
	requireValue(blocks > 0 && k.residentBlocks(int(threads), 0) >= int(blocks), "a multiprocessor cannot hold so many blocks of that size")
	tooMuch := func(size int) bool { return k.residentBlocks(int(threads), uint64(size)) < int(blocks) }
	store(available, uint64(sort.Search(int(k.maxDynamicShared())+1, tooMuch)-1))
}
