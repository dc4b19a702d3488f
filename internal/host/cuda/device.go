package cuda

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// The versions that each API claims.
const cudaVersion, hipVersion = 13000, 60200000

// A deviceState is the one device, with the settings that outlast a context.
type deviceState struct {
	device.GPU
	api        cu.API // of the program's first call
	properties cu.DeviceProp
	attributes map[cu.DeviceAttr]int32

	flags       uint32
	limits      map[cu.Limit]uint64
	cacheConfig cu.FuncCache
}

// newDevice returns the GPU that the user chose or, for HIP, one that fits the code.
func (r *Runtime) newDevice(api cu.API) *deviceState {
	choice := r.config.GPU
	gpu, _ := device.FindGPU(choice.Name)
	switch {
	case api != cu.HIP:
		gpu = choice.NVIDIA()
	case gpu.IsAMD():
		gpu = choice.Resize(gpu)
	default:
		gpu = choice.Resize(amdGPU(r.modules.Archs()))
	}
	d := &deviceState{GPU: gpu, api: api, properties: propertiesOf(gpu)}
	d.attributes = attributesOf(&d.properties)
	d.reset()
	return d
}

// amdGPU returns a GPU with the waves that some code is compiled for.
func amdGPU(archs []string) device.GPU {
	arch := "gfx90a"
	if i := slices.IndexFunc(archs, func(name string) bool { return strings.HasPrefix(name, "gfx") }); i >= 0 {
		arch = archs[i]
	}
	model := "gfx90a"
	if strings.HasPrefix(arch, "gfx1") {
		model = "gfx1030"
	}
	gpu, _ := device.FindGPU(model)
	gpu.Arch = arch
	return gpu
}

func (d *deviceState) reset() {
	d.flags = cu.DeviceMapHost
	d.cacheConfig = cu.FuncCachePreferNone
	d.limits = map[cu.Limit]uint64{
		cu.LimitStackSize: 1 << 10, cu.LimitPrintfFifoSize: 1 << 20, cu.LimitMallocHeapSize: 8 << 20, cu.LimitDevRuntimeSyncDepth: 2,
		cu.LimitDevRuntimePendingLaunchCount: 2048, cu.LimitMaxL2FetchGranularity: 64, cu.LimitPersistingL2CacheSize: 0,
	}
}

func requireDevice(ordinals ...int32) {
	for _, ordinal := range ordinals {
		if ordinal != 0 {
			refuse(cu.ErrorInvalidDevice, "there is no device %d, only device 0", ordinal)
		}
	}
}

// RuntimeGetVersion is cudaRuntimeGetVersion.
func (a *API) RuntimeGetVersion(version *int32) {
	store(version, cudaVersion)
	if a.call.API == cu.HIP {
		*version = hipVersion
	}
}

// DriverGetVersion is cudaDriverGetVersion.
func (a *API) DriverGetVersion(version *int32) { a.RuntimeGetVersion(version) }

// GetDeviceCount is cudaGetDeviceCount.
func (*API) GetDeviceCount(count *int32) { store(count, 1) }

// GetDevice is cudaGetDevice.
func (*API) GetDevice(ordinal *int32) { store(ordinal, 0) }

// SetDevice is cudaSetDevice.
func (*API) SetDevice(ordinal int32) { requireDevice(ordinal) }

// InitDevice is cudaInitDevice.
func (a *API) InitDevice(ordinal int32, deviceFlags, flags uint32) {
	requireDevice(ordinal)
	requireFlags(flags, cu.InitDeviceFlagsAreValid)
	if flags != 0 {
		a.SetDeviceFlags(deviceFlags)
	}
}

// SetValidDevices is cudaSetValidDevices.
func (*API) SetValidDevices(ordinals *int32, count int32) {
	requireDevice(sliceOf(ordinals, uint64(count))...)
}

// ChooseDevice is cudaChooseDevice.
func (*API) ChooseDevice(ordinal *int32, wanted *cu.DeviceProp) {
	deref(wanted)
	store(ordinal, 0)
}

// GetDeviceFlags is cudaGetDeviceFlags.
func (a *API) GetDeviceFlags(flags *uint32) { store(flags, a.rt.device.flags) }

// SetDeviceFlags is cudaSetDeviceFlags.
func (a *API) SetDeviceFlags(flags uint32) {
	requireFlags(flags, cu.DeviceMask)
	a.rt.device.flags = flags | cu.DeviceMapHost
}

// GetDeviceProperties is cudaGetDeviceProperties.
func (a *API) GetDeviceProperties(properties *cu.DeviceProp, ordinal int32) {
	requireDevice(ordinal)
	store(properties, a.rt.device.properties)
}

// DeviceGetAttribute is cudaDeviceGetAttribute.
func (a *API) DeviceGetAttribute(value *int32, attribute cu.DeviceAttr, ordinal int32) {
	requireDevice(ordinal)
	requireValue(attribute > 0 && attribute < cu.DevAttrMax, "there is no such attribute")
	store(value, a.rt.device.attributes[attribute])
}

// DeviceGetName is hipDeviceGetName.
func (a *API) DeviceGetName(name *byte, room, ordinal int32) {
	requireDevice(ordinal)
	storeText(name, room, deviceName(a.rt.device.GPU))
}

// DeviceTotalMem is hipDeviceTotalMem.
func (a *API) DeviceTotalMem(size *uint64, ordinal int32) {
	requireDevice(ordinal)
	store(size, a.rt.device.Memory)
}

func storeText(to *byte, room int32, text string) {
	requireValue(room > 0, "there is no room for the text")
	array := sliceOf(to, uint64(room))
	array[copy(array[:room-1], text)] = 0
}

func (a *API) limit(limit cu.Limit) uint64 {
	a.context()
	value, known := a.rt.device.limits[limit]
	require(known, cu.ErrorUnsupportedLimit, "there is no such limit")
	return value
}

// DeviceGetLimit is cudaDeviceGetLimit.
func (a *API) DeviceGetLimit(value *uint64, limit cu.Limit) { store(value, a.limit(limit)) }

// DeviceSetLimit is cudaDeviceSetLimit. Kernels are held to oclsim's own limits, and not to these.
func (a *API) DeviceSetLimit(limit cu.Limit, value uint64) {
	a.limit(limit)
	a.rt.device.limits[limit] = value
}

// DeviceGetCacheConfig is cudaDeviceGetCacheConfig.
func (a *API) DeviceGetCacheConfig(config *cu.FuncCache) { store(config, a.rt.device.cacheConfig) }

// DeviceSetCacheConfig is cudaDeviceSetCacheConfig.
func (a *API) DeviceSetCacheConfig(config cu.FuncCache) {
	requireCacheConfig(config)
	a.rt.device.cacheConfig = config
}

func requireCacheConfig(config cu.FuncCache) {
	requireValue(config >= cu.FuncCachePreferNone && config <= cu.FuncCachePreferEqual, "there is no such configuration of the cache")
}

// DeviceGetSharedMemConfig is cudaDeviceGetSharedMemConfig.
func (a *API) DeviceGetSharedMemConfig(config *cu.SharedMemConfig) {
	store(config, cu.SharedMemBankSizeFourByte)
}

// DeviceSetSharedMemConfig is cudaDeviceSetSharedMemConfig. The modelled GPUs have banks of one size.
func (a *API) DeviceSetSharedMemConfig(config cu.SharedMemConfig) {
	requireValue(config >= cu.SharedMemBankSizeDefault && config <= cu.SharedMemBankSizeEightByte, "there is no such size of a bank")
}

// DeviceGetPCIBusId is cudaDeviceGetPCIBusId.
func (*API) DeviceGetPCIBusId(id *byte, room, ordinal int32) {
	requireDevice(ordinal)
	storeText(id, room, fmt.Sprintf("0000:%02x:00.0", pciBus))
}

// DeviceGetByPCIBusId is cudaDeviceGetByPCIBusId.
func (*API) DeviceGetByPCIBusId(ordinal *int32, id cu.Address) {
	requireValue(id != 0, "the id is NULL")
	require(strings.Contains(id.Text(), fmt.Sprintf("%02x:00", pciBus)), cu.ErrorInvalidDevice, "no device has that id")
	store(ordinal, 0)
}

// DeviceGetTexture1DLinearMaxWidth is cudaDeviceGetTexture1DLinearMaxWidth.
func (a *API) DeviceGetTexture1DLinearMaxWidth(width *uint64, format *cu.ChannelFormatDesc, ordinal int32) {
	requireDevice(ordinal)
	texelSize(*deref(format))
	store(width, uint64(a.rt.device.properties.MaxTexture1DLinear))
}

// DeviceCanAccessPeer is cudaDeviceCanAccessPeer. A device is not its own peer.
func (*API) DeviceCanAccessPeer(can *int32, ordinal, peer int32) {
	requireDevice(ordinal, peer)
	store(can, 0)
}

func refusePeer() { refuse(cu.ErrorInvalidDevice, "there is one device, and it has no peer") }

// DeviceEnablePeerAccess is cudaDeviceEnablePeerAccess.
func (*API) DeviceEnablePeerAccess(int32, uint32) { refusePeer() }

// DeviceDisablePeerAccess is cudaDeviceDisablePeerAccess.
func (*API) DeviceDisablePeerAccess(int32) { refusePeer() }

// DeviceGetP2PAttribute is cudaDeviceGetP2PAttribute.
func (*API) DeviceGetP2PAttribute(*int32, cu.DeviceP2PAttr, int32, int32) { refusePeer() }

// CtxResetPersistingL2Cache is cudaCtxResetPersistingL2Cache. No cache is modelled.
func (a *API) CtxResetPersistingL2Cache() { a.context() }

// ProfilerStart is cudaProfilerStart, which does nothing where no profiler of NVIDIA's is attached.
func (a *API) ProfilerStart() { a.context() }

// ProfilerStop is cudaProfilerStop.
func (a *API) ProfilerStop() { a.context() }
