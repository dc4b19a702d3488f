package cuda

import (
	"math"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/workitem"
)

const pciBus = 1

func deviceName(gpu device.GPU) string { return "oclsim " + gpu.Model }

// propertiesOf returns a GPU's limits, with an A100's clocks, caches and textures. A feature that
// oclsim lacks is left at 0, so that programs do not try it.
func propertiesOf(gpu device.GPU) cu.DeviceProp {
	const registers = 64 << 10
	triple := func(size workitem.ID) [3]int32 { return [3]int32{int32(size[0]), int32(size[1]), int32(size[2])} }
	p := cu.DeviceProp{
		Major: int32(gpu.Major), Minor: int32(gpu.Minor), MultiProcessorCount: int32(gpu.SMs), WarpSize: int32(gpu.WarpSize),
		TotalGlobalMem: gpu.Memory, TotalConstMem: device.ConstantMemory, MemPitch: math.MaxInt32, PciBusID: pciBus,
		MaxThreadsPerBlock: device.MaxThreadsPerBlock, MaxThreadsDim: triple(gpu.MaxBlock), MaxGridSize: triple(gpu.MaxGrid),
		MaxThreadsPerMultiProcessor: int32(gpu.ThreadsPerSM), MaxBlocksPerMultiProcessor: int32(gpu.BlocksPerSM),
		SharedMemPerBlock: uint64(gpu.SharedPerBlock), SharedMemPerBlockOptin: uint64(gpu.SharedOptIn),
		SharedMemPerMultiprocessor: uint64(gpu.SharedPerSM), MaxSharedMemoryPerMultiProcessor: uint64(gpu.SharedPerSM),
		ReservedSharedMemPerBlock: uint64(gpu.SharedReserved), RegsPerBlock: registers, RegsPerMultiprocessor: registers,

		ClockRate: 1410000, ClockInstructionRate: 1410000, MemoryClockRate: 1215000, MemoryBusWidth: 5120, L2CacheSize: 40 << 20,
		PersistingL2CacheMaxSize: 25 << 20, AccessPolicyMaxWindowSize: 128 << 20, SingleToDoublePrecisionPerfRatio: 2, AsyncEngineCount: 3,

		DeviceOverlap: 1, CanMapHostMemory: 1, ConcurrentKernels: 1, ECCEnabled: 1, UnifiedAddressing: 1, StreamPrioritiesSupported: 1,
		GlobalL1CacheSupported: 1, LocalL1CacheSupported: 1, ManagedMemory: 1, ConcurrentManagedAccess: 1, ComputePreemptionSupported: 1,
		CanUseHostPointerForRegisteredMem: 1, CooperativeLaunch: 1, HostRegisterSupported: 1, HostRegisterReadOnlySupported: 1,
		MemoryPoolsSupported: 1,

		TextureAlignment: textureAlignment, TexturePitchAlignment: texturePitchAlignment, SurfaceAlignment: 512,
		MaxTexture1D: 131072, MaxTexture1DMipmap: 32768, MaxTexture1DLinear: maxLinearTexels, MaxTexture1DLayered: [2]int32{32768, 2048},
		MaxTexture2D: [2]int32{131072, 65536}, MaxTexture2DMipmap: [2]int32{32768, 32768}, MaxTexture2DGather: [2]int32{32768, 32768},
		MaxTexture2DLinear: [3]int32{131072, 65000, 2097120}, MaxTexture2DLayered: [3]int32{32768, 32768, 2048},
		MaxTexture3D: [3]int32{16384, 16384, 16384}, MaxTexture3DAlt: [3]int32{8192, 8192, 32768},
		MaxTextureCubemap: 32768, MaxTextureCubemapLayered: [2]int32{32768, 2046},
	}
	p.MaxSurface1D, p.MaxSurface1DLayered = p.MaxTexture1DMipmap, p.MaxTexture1DLayered
	p.MaxSurface2D, p.MaxSurface2DLayered = p.MaxTexture2D, p.MaxTexture2DLayered
	p.MaxSurfaceCubemap, p.MaxSurfaceCubemapLayered = p.MaxTextureCubemap, p.MaxTextureCubemapLayered
	p.MaxSurface3D = p.MaxTexture3D
	copy(p.Name[:], deviceName(gpu))
	copy(p.Uuid.Bytes[:], deviceName(gpu))
	copy(p.GcnArchName[:], gpu.Arch)
	return p
}

// attributesOf returns the attributes that are not 0.
func attributesOf(p *cu.DeviceProp) map[cu.DeviceAttr]int32 {
	return map[cu.DeviceAttr]int32{
		cu.DevAttrMaxThreadsPerBlock:                p.MaxThreadsPerBlock,
		cu.DevAttrMaxBlockDimX:                      p.MaxThreadsDim[0],
		cu.DevAttrMaxBlockDimY:                      p.MaxThreadsDim[1],
		cu.DevAttrMaxBlockDimZ:                      p.MaxThreadsDim[2],
		cu.DevAttrMaxGridDimX:                       p.MaxGridSize[0],
		cu.DevAttrMaxGridDimY:                       p.MaxGridSize[1],
		cu.DevAttrMaxGridDimZ:                       p.MaxGridSize[2],
		cu.DevAttrMaxSharedMemoryPerBlock:           int32(p.SharedMemPerBlock),
		cu.DevAttrTotalConstantMemory:               int32(p.TotalConstMem),
		cu.DevAttrWarpSize:                          p.WarpSize,
		cu.DevAttrMaxPitch:                          int32(p.MemPitch),
		cu.DevAttrMaxRegistersPerBlock:              p.RegsPerBlock,
		cu.DevAttrClockRate:                         p.ClockRate,
		cu.DevAttrTextureAlignment:                  int32(p.TextureAlignment),
		cu.DevAttrGpuOverlap:                        p.DeviceOverlap,
		cu.DevAttrMultiProcessorCount:               p.MultiProcessorCount,
		cu.DevAttrCanMapHostMemory:                  p.CanMapHostMemory,
		cu.DevAttrSurfaceAlignment:                  int32(p.SurfaceAlignment),
		cu.DevAttrConcurrentKernels:                 p.ConcurrentKernels,
		cu.DevAttrEccEnabled:                        p.ECCEnabled,
		cu.DevAttrPciBusId:                          p.PciBusID,
		cu.DevAttrMemoryClockRate:                   p.MemoryClockRate,
		cu.DevAttrGlobalMemoryBusWidth:              p.MemoryBusWidth,
		cu.DevAttrL2CacheSize:                       p.L2CacheSize,
		cu.DevAttrMaxThreadsPerMultiProcessor:       p.MaxThreadsPerMultiProcessor,
		cu.DevAttrAsyncEngineCount:                  p.AsyncEngineCount,
		cu.DevAttrUnifiedAddressing:                 p.UnifiedAddressing,
		cu.DevAttrTexturePitchAlignment:             int32(p.TexturePitchAlignment),
		cu.DevAttrComputeCapabilityMajor:            p.Major,
		cu.DevAttrComputeCapabilityMinor:            p.Minor,
		cu.DevAttrStreamPrioritiesSupported:         p.StreamPrioritiesSupported,
		cu.DevAttrGlobalL1CacheSupported:            p.GlobalL1CacheSupported,
		cu.DevAttrLocalL1CacheSupported:             p.LocalL1CacheSupported,
		cu.DevAttrMaxSharedMemoryPerMultiprocessor:  int32(p.SharedMemPerMultiprocessor),
		cu.DevAttrMaxRegistersPerMultiprocessor:     p.RegsPerMultiprocessor,
		cu.DevAttrManagedMemory:                     p.ManagedMemory,
		cu.DevAttrSingleToDoublePrecisionPerfRatio:  p.SingleToDoublePrecisionPerfRatio,
		cu.DevAttrConcurrentManagedAccess:           p.ConcurrentManagedAccess,
		cu.DevAttrComputePreemptionSupported:        p.ComputePreemptionSupported,
		cu.DevAttrCanUseHostPointerForRegisteredMem: p.CanUseHostPointerForRegisteredMem,
		cu.DevAttrCooperativeLaunch:                 p.CooperativeLaunch,
		cu.DevAttrMaxSharedMemoryPerBlockOptin:      int32(p.SharedMemPerBlockOptin),
		cu.DevAttrHostRegisterSupported:             p.HostRegisterSupported,
		cu.DevAttrMaxBlocksPerMultiprocessor:        p.MaxBlocksPerMultiProcessor,
		cu.DevAttrMaxPersistingL2CacheSize:          p.PersistingL2CacheMaxSize,
		cu.DevAttrMaxAccessPolicyWindowSize:         p.AccessPolicyMaxWindowSize,
		cu.DevAttrReservedSharedMemoryPerBlock:      int32(p.ReservedSharedMemPerBlock),
		cu.DevAttrHostRegisterReadOnlySupported:     p.HostRegisterReadOnlySupported,
		cu.DevAttrMemoryPoolsSupported:              p.MemoryPoolsSupported,
		cu.DevAttrMaxTexture1DWidth:                 p.MaxTexture1D,
		cu.DevAttrMaxTexture1DMipmappedWidth:        p.MaxTexture1DMipmap,
		cu.DevAttrMaxTexture1DLinearWidth:           p.MaxTexture1DLinear,
		cu.DevAttrMaxTextureCubemapWidth:            p.MaxTextureCubemap,
		cu.DevAttrMaxSurface1DWidth:                 p.MaxSurface1D,
		cu.DevAttrMaxSurfaceCubemapWidth:            p.MaxSurfaceCubemap,
		cu.DevAttrMaxTexture2DWidth:                 p.MaxTexture2D[0],
		cu.DevAttrMaxTexture2DHeight:                p.MaxTexture2D[1],
		cu.DevAttrMaxTexture3DWidth:                 p.MaxTexture3D[0],
		cu.DevAttrMaxTexture3DHeight:                p.MaxTexture3D[1],
		cu.DevAttrMaxTexture3DDepth:                 p.MaxTexture3D[2],
		cu.DevAttrMaxTexture1DLayeredWidth:          p.MaxTexture1DLayered[0],
		cu.DevAttrMaxTexture1DLayeredLayers:         p.MaxTexture1DLayered[1],
		cu.DevAttrMaxTexture2DLayeredWidth:          p.MaxTexture2DLayered[0],
		cu.DevAttrMaxTexture2DLayeredHeight:         p.MaxTexture2DLayered[1],
		cu.DevAttrMaxTexture2DLayeredLayers:         p.MaxTexture2DLayered[2],
		cu.DevAttrMaxTextureCubemapLayeredWidth:     p.MaxTextureCubemapLayered[0],
		cu.DevAttrMaxTextureCubemapLayeredLayers:    p.MaxTextureCubemapLayered[1],
		cu.DevAttrMaxSurface2DWidth:                 p.MaxSurface2D[0],
		cu.DevAttrMaxSurface2DHeight:                p.MaxSurface2D[1],
		cu.DevAttrMaxSurface3DWidth:                 p.MaxSurface3D[0],
		cu.DevAttrMaxSurface3DHeight:                p.MaxSurface3D[1],
		cu.DevAttrMaxSurface3DDepth:                 p.MaxSurface3D[2],
		cu.DevAttrMaxSurface1DLayeredWidth:          p.MaxSurface1DLayered[0],
		cu.DevAttrMaxSurface1DLayeredLayers:         p.MaxSurface1DLayered[1],
		cu.DevAttrMaxSurface2DLayeredWidth:          p.MaxSurface2DLayered[0],
		cu.DevAttrMaxSurface2DLayeredHeight:         p.MaxSurface2DLayered[1],
		cu.DevAttrMaxSurface2DLayeredLayers:         p.MaxSurface2DLayered[2],
		cu.DevAttrMaxSurfaceCubemapLayeredWidth:     p.MaxSurfaceCubemapLayered[0],
		cu.DevAttrMaxSurfaceCubemapLayeredLayers:    p.MaxSurfaceCubemapLayered[1],
		cu.DevAttrMaxTexture2DGatherWidth:           p.MaxTexture2DGather[0],
		cu.DevAttrMaxTexture2DGatherHeight:          p.MaxTexture2DGather[1],
		cu.DevAttrMaxTexture2DLinearWidth:           p.MaxTexture2DLinear[0],
		cu.DevAttrMaxTexture2DLinearHeight:          p.MaxTexture2DLinear[1],
		cu.DevAttrMaxTexture2DLinearPitch:           p.MaxTexture2DLinear[2],
		cu.DevAttrMaxTexture2DMipmappedWidth:        p.MaxTexture2DMipmap[0],
		cu.DevAttrMaxTexture2DMipmappedHeight:       p.MaxTexture2DMipmap[1],
		cu.DevAttrMaxTexture3DWidthAlt:              p.MaxTexture3DAlt[0],
		cu.DevAttrMaxTexture3DHeightAlt:             p.MaxTexture3DAlt[1],
		cu.DevAttrMaxTexture3DDepthAlt:              p.MaxTexture3DAlt[2],
	}
}
