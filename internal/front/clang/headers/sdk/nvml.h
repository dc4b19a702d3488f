// NVML, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <oclsim/refusals.h>

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

__OCLSIM_HANDLE(nvmlDevice_t)
typedef enum {
    NVML_SUCCESS, NVML_ERROR_UNINITIALIZED, NVML_ERROR_INVALID_ARGUMENT, NVML_ERROR_NOT_SUPPORTED, NVML_ERROR_NO_PERMISSION,
    NVML_ERROR_NOT_FOUND = 6, NVML_ERROR_INSUFFICIENT_SIZE, NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM, NVML_CLOCK_VIDEO } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN } nvmlTemperatureThresholds_t;
typedef enum { NVML_TOTAL_POWER_SAMPLES, NVML_GPU_UTILIZATION_SAMPLES, NVML_MEMORY_UTILIZATION_SAMPLES } nvmlSamplingType_t;
typedef enum {
    NVML_VALUE_TYPE_DOUBLE, NVML_VALUE_TYPE_UNSIGNED_INT, NVML_VALUE_TYPE_UNSIGNED_LONG, NVML_VALUE_TYPE_UNSIGNED_LONG_LONG
} nvmlValueType_t;
enum {
    nvmlClocksThrottleReasonNone, nvmlClocksThrottleReasonGpuIdle, nvmlClocksThrottleReasonSwPowerCap = 4,
    nvmlClocksThrottleReasonHwSlowdown = 8, nvmlClocksThrottleReasonSwThermalSlowdown = 0x20,
    nvmlClocksThrottleReasonHwThermalSlowdown = 0x40, nvmlClocksThrottleReasonHwPowerBrakeSlowdown = 0x80,
    nvmlClocksThrottleReasonAll = 0x1ff
};
typedef struct { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct { unsigned gpu, memory; } nvmlUtilization_t;
typedef union { double dVal; unsigned uiVal; unsigned long ulVal; unsigned long long ullVal; } nvmlValue_t;
typedef struct { unsigned long long timeStamp; nvmlValue_t sampleValue; } nvmlSample_t;

static __inline__ const char *nvmlErrorString(nvmlReturn_t status) { return status == NVML_SUCCESS ? "no error" : "oclsim does not have NVML"; }

#define __CALL(name) __OCLSIM_LACKS(nvmlReturn_t, NVML_ERROR_NOT_SUPPORTED, nvml##name)
__CALL(Init) __CALL(Init_v2) __CALL(Shutdown) __CALL(SystemGetDriverVersion) __CALL(DeviceGetCount) __CALL(DeviceGetCount_v2)
__CALL(DeviceGetHandleByIndex) __CALL(DeviceGetHandleByIndex_v2) __CALL(DeviceGetHandleByPciBusId) __CALL(DeviceGetName)
__CALL(DeviceGetUUID) __CALL(DeviceGetMemoryInfo) __CALL(DeviceGetUtilizationRates) __CALL(DeviceGetClockInfo)
__CALL(DeviceGetMaxClockInfo) __CALL(DeviceGetCurrentClocksThrottleReasons) __CALL(DeviceGetPowerUsage)
__CALL(DeviceGetPowerManagementLimit) __CALL(DeviceGetTotalEnergyConsumption) __CALL(DeviceGetTemperature)
__CALL(DeviceGetTemperatureThreshold) __CALL(DeviceGetFanSpeed) __CALL(DeviceGetSamples)
#undef __CALL
