package opencl

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

const (
	deviceExtensions    = platformExtensions + " cl_khr_image2d_from_buffer " + clang.Extensions
	defaultSubGroupSize = 32

	maxImage2DExtent   = 16384
	maxImage3DExtent   = 2048
	maxImageLayers     = 2048
	maxImageBufferSize = 1 << 27 // in texels
)

type rootDevice struct {
	object
	askedForCPU bool
}

func (*rootDevice) class() (string, cl.Status) { return "device", cl.INVALID_DEVICE }

func (r *Runtime) maxAllocation() uint64 {
	return min(r.config.Limits.GlobalMemory, memory.MaxObjectSize)
}

func (r *Runtime) subGroupSize() uint64 {
	return uint64(cmp.Or(r.config.SubGroupSize, defaultSubGroupSize))
}

func divideUp(n, d uint64) uint64 { return (n + d - 1) / d }

// GetDeviceInfo is clGetDeviceInfo.
func (a *API) GetDeviceInfo(h Handle, q Query) {
	lookup[*rootDevice](a, h)
	if !a.rt.describeDevice(q) && !a.rt.describeLimits(q) && !describeCapabilities(q) {
		q.unknown()
	}
}

// describeDevice answers the queries about names and versions.
func (r *Runtime) describeDevice(q Query) bool {
	switch q.Name {
	case cl.DEVICE_TYPE:
		q.uint64(r.deviceType())
	case cl.DEVICE_NAME:
		q.text(productName + " simulator")
	case cl.DEVICE_VENDOR:
		q.text(productName)
	case cl.DEVICE_VENDOR_ID:
		q.uint32(0)
	case cl.DEVICE_PLATFORM:
		put(q, r.platform.handle)
	case cl.DEVICE_PROFILE:
		q.text(profile)
	case cl.DRIVER_VERSION:
		q.text(r.driverVersion())
	case cl.DEVICE_VERSION:
		q.text(r.versionText())
	case cl.DEVICE_NUMERIC_VERSION:
		q.uint32(makeVersion(3, 0))
	case cl.DEVICE_OPENCL_C_VERSION: // 2.0 would promise pipes and device-side enqueue
		q.text("OpenCL C 1.2 " + productName)
	case cl.DEVICE_OPENCL_C_ALL_VERSIONS:
		put(q, versionsOf("OpenCL C", makeVersion(1, 0), makeVersion(1, 1), makeVersion(1, 2), makeVersion(3, 0))...)
	case cl.DEVICE_OPENCL_C_FEATURES:
		put(q, versioned(clang.Features, makeVersion(3, 0))...)
	case cl.DEVICE_EXTENSIONS:
		q.text(deviceExtensions)
	case cl.DEVICE_EXTENSIONS_WITH_VERSION:
		put(q, versioned(deviceExtensions, makeVersion(1, 0))...)
	case cl.DEVICE_IL_VERSION:
		q.text("SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2")
	case cl.DEVICE_ILS_WITH_VERSION:
		put(q, versionsOf("SPIR-V", makeVersion(1, 0), makeVersion(1, 1), makeVersion(1, 2))...)
	case cl.DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: // none
		q.text("v0000-01-01-00")
	case cl.DEVICE_BUILT_IN_KERNELS:
		q.text("")
	case cl.DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
		q.answer(nil)
	default:
		return false
	}
	return true
}

// describeLimits answers the queries about sizes and counts.
func (r *Runtime) describeLimits(q Query) bool {
	limits := r.config.Limits
	switch q.Name {
	case cl.DEVICE_MAX_COMPUTE_UNITS:
		q.uint32(uint32(limits.ComputeUnits))
	case cl.DEVICE_MAX_CLOCK_FREQUENCY:
		q.uint32(1000)
	case cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS:
		q.uint32(3)
	case cl.DEVICE_MAX_WORK_GROUP_SIZE:
		q.uint64(limits.GroupSize)
	case cl.DEVICE_MAX_WORK_ITEM_SIZES:
		q.uint64(limits.GroupSize, limits.GroupSize, limits.GroupSize)
	case cl.DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
		q.uint64(min(r.subGroupSize(), limits.GroupSize))
	case cl.DEVICE_MAX_NUM_SUB_GROUPS:
		q.uint32(uint32(divideUp(limits.GroupSize, r.subGroupSize())))
	case cl.DEVICE_GLOBAL_MEM_SIZE:
		q.uint64(limits.GlobalMemory)
	case cl.DEVICE_MAX_MEM_ALLOC_SIZE, cl.DEVICE_MAX_GLOBAL_VARIABLE_SIZE, cl.DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
		q.uint64(r.maxAllocation())
	case cl.DEVICE_MAX_CONSTANT_BUFFER_SIZE:
		q.uint64(limits.ConstantMemory)
	case cl.DEVICE_LOCAL_MEM_SIZE:
		q.uint64(limits.LocalMemory)
	case cl.DEVICE_ADDRESS_BITS:
		q.uint32(64)
	case cl.DEVICE_MEM_BASE_ADDR_ALIGN:
		q.uint32(8 * memory.Alignment)
	case cl.DEVICE_MIN_DATA_TYPE_ALIGN_SIZE:
		q.uint32(memory.Alignment)
	case cl.DEVICE_MAX_PARAMETER_SIZE:
		q.uint64(4096)
	case cl.DEVICE_PRINTF_BUFFER_SIZE:
		q.uint64(1 << 20)
	case cl.DEVICE_PROFILING_TIMER_RESOLUTION:
		q.uint64(1)
	case cl.DEVICE_MAX_CONSTANT_ARGS, cl.DEVICE_MAX_SAMPLERS, cl.DEVICE_MAX_READ_IMAGE_ARGS,
		cl.DEVICE_MAX_WRITE_IMAGE_ARGS, cl.DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
		q.uint32(128)
	case cl.DEVICE_IMAGE2D_MAX_WIDTH, cl.DEVICE_IMAGE2D_MAX_HEIGHT:
		q.uint64(maxImage2DExtent)
	case cl.DEVICE_IMAGE3D_MAX_WIDTH, cl.DEVICE_IMAGE3D_MAX_HEIGHT, cl.DEVICE_IMAGE3D_MAX_DEPTH:
		q.uint64(maxImage3DExtent)
	case cl.DEVICE_IMAGE_MAX_ARRAY_SIZE:
		q.uint64(maxImageLayers)
	case cl.DEVICE_IMAGE_MAX_BUFFER_SIZE:
		q.uint64(maxImageBufferSize)
	case cl.DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, cl.DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, cl.DEVICE_PREFERRED_VECTOR_WIDTH_INT,
		cl.DEVICE_PREFERRED_VECTOR_WIDTH_LONG, cl.DEVICE_PREFERRED_VECTOR_WIDTH_HALF, cl.DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
		cl.DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl.DEVICE_NATIVE_VECTOR_WIDTH_CHAR, cl.DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
		cl.DEVICE_NATIVE_VECTOR_WIDTH_INT, cl.DEVICE_NATIVE_VECTOR_WIDTH_LONG, cl.DEVICE_NATIVE_VECTOR_WIDTH_HALF,
		cl.DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl.DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl.DEVICE_REFERENCE_COUNT,
		cl.DEVICE_IMAGE_PITCH_ALIGNMENT, cl.DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
		q.uint32(1)
	default:
		return false
	}
	return true
}

// describeCapabilities answers the queries about what the device can and cannot do.
func describeCapabilities(q Query) bool {
	const (
		floats  = cl.FP_DENORM | cl.FP_INF_NAN | cl.FP_ROUND_TO_NEAREST | cl.FP_ROUND_TO_ZERO | cl.FP_ROUND_TO_INF | cl.FP_FMA
		atomics = cl.DEVICE_ATOMIC_ORDER_RELAXED | cl.DEVICE_ATOMIC_ORDER_ACQ_REL | cl.DEVICE_ATOMIC_ORDER_SEQ_CST |
			cl.DEVICE_ATOMIC_SCOPE_WORK_GROUP | cl.DEVICE_ATOMIC_SCOPE_DEVICE | cl.DEVICE_ATOMIC_SCOPE_ALL_DEVICES
	)
	switch q.Name {
	case cl.DEVICE_SINGLE_FP_CONFIG:
		q.uint64(floats | cl.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
	case cl.DEVICE_DOUBLE_FP_CONFIG, cl.DEVICE_HALF_FP_CONFIG:
		q.uint64(floats)
	case cl.DEVICE_ATOMIC_MEMORY_CAPABILITIES:
		q.uint64(atomics)
	case cl.DEVICE_ATOMIC_FENCE_CAPABILITIES:
		q.uint64(atomics | cl.DEVICE_ATOMIC_SCOPE_WORK_ITEM)
	case cl.DEVICE_EXECUTION_CAPABILITIES:
		q.uint64(cl.EXEC_KERNEL)
	case cl.DEVICE_QUEUE_ON_HOST_PROPERTIES:
		q.uint64(queueFlags)
	case cl.DEVICE_SVM_CAPABILITIES:
		q.uint64(cl.DEVICE_SVM_COARSE_GRAIN_BUFFER)
	case cl.DEVICE_LOCAL_MEM_TYPE:
		q.uint32(cl.LOCAL)
	case cl.DEVICE_AVAILABLE, cl.DEVICE_COMPILER_AVAILABLE, cl.DEVICE_LINKER_AVAILABLE, cl.DEVICE_ENDIAN_LITTLE,
		cl.DEVICE_IMAGE_SUPPORT, cl.DEVICE_PREFERRED_INTEROP_USER_SYNC, cl.DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS,
		cl.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl.DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
		cl.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
		q.bool(true)
	case cl.DEVICE_ERROR_CORRECTION_SUPPORT, cl.DEVICE_HOST_UNIFIED_MEMORY, cl.DEVICE_PIPE_SUPPORT:
		q.bool(false)
	case cl.DEVICE_GLOBAL_MEM_CACHELINE_SIZE:
		q.uint32(64)
	case cl.DEVICE_GLOBAL_MEM_CACHE_TYPE, cl.DEVICE_PARTITION_MAX_SUB_DEVICES, cl.DEVICE_MAX_PIPE_ARGS,
		cl.DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, cl.DEVICE_PIPE_MAX_PACKET_SIZE, cl.DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
		cl.DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, cl.DEVICE_MAX_ON_DEVICE_QUEUES, cl.DEVICE_MAX_ON_DEVICE_EVENTS,
		cl.DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl.DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
		cl.DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
		q.uint32(0)
	case cl.DEVICE_GLOBAL_MEM_CACHE_SIZE, cl.DEVICE_PARENT_DEVICE, cl.DEVICE_PARTITION_PROPERTIES,
		cl.DEVICE_PARTITION_AFFINITY_DOMAIN, cl.DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
		q.uint64(0)
	case cl.DEVICE_PARTITION_TYPE:
		q.answer(nil)
	case cl.DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
		q.uint64(cl.DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR | cl.DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)
	default:
		return false
	}
	return true
}
