package opencl

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

const (
	productName        = "oclsim"
	profile            = "FULL_PROFILE"
	platformExtensions = "cl_khr_icd"
)

type platform struct{ object }

func (*platform) class() (string, cl.Status) { return "platform", cl.INVALID_PLATFORM }

// checkPlatform accepts NULL too, which means the default platform.
func (a *API) checkPlatform(h Handle) {
	if h != 0 {
		lookup[*platform](a, h)
	}
}

func makeVersion(major, minor uint32) uint32 { return major<<22 | minor<<12 }

// nameVersion is a cl_name_version.
type nameVersion struct {
	version uint32
	name    [64]byte
}

func versionsOf(name string, versions ...uint32) []nameVersion {
	list := make([]nameVersion, len(versions))
	for i, version := range versions {
		list[i].version = version
		copy(list[i].name[:], name)
	}
	return list
}

// versioned gives a version to each of the names, which spaces separate.
func versioned(names string, version uint32) (list []nameVersion) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, versionsOf(name, version)...)
	}
	return list
}

// driverVersion names the added build options too. Libraries that cache program binaries go by
// it, and must not reuse those that were built with other options.
func (r *Runtime) driverVersion() string {
	version := cmp.Or(r.config.Version, "0.0")
	if options := r.config.BuildOptions; options != "" {
		version += fmt.Sprintf("+options.%08x", crc32.ChecksumIEEE([]byte(options)))
	}
	return version
}

func (r *Runtime) versionText() string { return "OpenCL 3.0 " + productName + " " + r.driverVersion() }

// GetPlatformIDs is clGetPlatformIDs.
func (a *API) GetPlatformIDs(result Listing[Handle]) {
	require(result.Items != nil || result.Count != nil, cl.INVALID_VALUE, "there is nowhere to put the platforms or their count")
	result.fill(a.rt.platform.handle)
}

// GetPlatformInfo is clGetPlatformInfo.
func (a *API) GetPlatformInfo(h Handle, q Query) {
	a.checkPlatform(h)
	switch q.Name {
	case cl.PLATFORM_PROFILE:
		q.text(profile)
	case cl.PLATFORM_VERSION:
		q.text(a.rt.versionText())
	case cl.PLATFORM_NUMERIC_VERSION:
		q.uint32(makeVersion(3, 0))
	case cl.PLATFORM_NAME, cl.PLATFORM_VENDOR, cl.PLATFORM_ICD_SUFFIX_KHR:
		q.text(productName)
	case cl.PLATFORM_EXTENSIONS:
		q.text(platformExtensions)
	case cl.PLATFORM_EXTENSIONS_WITH_VERSION:
		put(q, versioned(platformExtensions, makeVersion(1, 0))...)
	case cl.PLATFORM_HOST_TIMER_RESOLUTION:
		q.uint64(1)
	default:
		q.unknown()
	}
}

// UnloadPlatformCompiler is clUnloadPlatformCompiler. The compiler is a program of its own.
func (a *API) UnloadPlatformCompiler(h Handle) { lookup[*platform](a, h) }

// UnloadCompiler is clUnloadCompiler.
func (a *API) UnloadCompiler() {}

// GetDeviceIDs is clGetDeviceIDs.
func (a *API) GetDeviceIDs(platform Handle, deviceType uint64, result Listing[Handle]) {
	a.checkPlatform(platform)
	require(result.Items != nil || result.Count != nil, cl.INVALID_VALUE, "there is nowhere to put the devices or their count")
	require(result.Items == nil || result.Room > 0, cl.INVALID_VALUE, "there is an array for the devices, but its size is 0")
	store(result.Count, 0)
	result.fill(a.deviceOfType(deviceType))
}

// deviceType returns the type that the device reports. By default it is a GPU, and also a CPU once
// the host has asked for one. Being both from the start would make libraries pick their CPU kernels.
func (r *Runtime) deviceType() uint64 {
	switch {
	case r.config.DeviceType == "cpu":
		return cl.DEVICE_TYPE_CPU
	case r.config.DeviceType == "accelerator":
		return cl.DEVICE_TYPE_ACCELERATOR
	case r.config.DeviceType == "" && r.device.askedForCPU:
		return cl.DEVICE_TYPE_GPU | cl.DEVICE_TYPE_CPU
	}
	return cl.DEVICE_TYPE_GPU
}

func (a *API) deviceOfType(wanted uint64) Handle {
	const known = cl.DEVICE_TYPE_DEFAULT | cl.DEVICE_TYPE_CPU | cl.DEVICE_TYPE_GPU | cl.DEVICE_TYPE_ACCELERATOR | cl.DEVICE_TYPE_CUSTOM
	onlyKnown := wanted != 0 && wanted&^known == 0
	require(onlyKnown || uint32(wanted) == cl.DEVICE_TYPE_ALL, cl.INVALID_DEVICE_TYPE, "the device type is unknown")
	if wanted&(cl.DEVICE_TYPE_CPU|cl.DEVICE_TYPE_GPU|cl.DEVICE_TYPE_DEFAULT) == cl.DEVICE_TYPE_CPU {
		a.rt.device.askedForCPU = true
	}
	answers := a.rt.deviceType() | cl.DEVICE_TYPE_DEFAULT
	require(wanted&answers != 0, cl.DEVICE_NOT_FOUND, "the device is not of that type (see --device-type)")
	return a.rt.device.handle
}

func (a *API) checkDevices(devices []Handle) {
	for _, h := range devices {
		lookup[*rootDevice](a, h)
	}
}

// RetainDevice is clRetainDevice. A root device has no count.
func (a *API) RetainDevice(h Handle) { lookup[*rootDevice](a, h) }

// ReleaseDevice is clReleaseDevice.
func (a *API) ReleaseDevice(h Handle) { lookup[*rootDevice](a, h) }

// GetHostTimer is clGetHostTimer.
func (a *API) GetHostTimer(h Handle, host *uint64) { a.GetDeviceAndHostTimer(h, host, host) }

// GetDeviceAndHostTimer is clGetDeviceAndHostTimer.
func (a *API) GetDeviceAndHostTimer(h Handle, device, host *uint64) {
	lookup[*rootDevice](a, h)
	require(device != nil && host != nil, cl.INVALID_VALUE, "there is nowhere to put a time")
	now := a.rt.commands.Now()
	store(device, now)
	store(host, now)
}
