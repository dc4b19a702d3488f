// Package cu has the types and constants of CUDA's runtime API, named as in C less "cuda".
package cu

import "github.com/oclsim/oclsim/internal/host/hostptr"

// Address is a pointer of the host's or the device's.
type Address = hostptr.Address

// Handle is a stream, an event, a graph or the like, as the program knows it.
type Handle uintptr

// The streams that every program has.
const (
	StreamLegacy    Handle = 1
	StreamPerThread Handle = 2
)

// API is one of the two sets of names for the same calls. Its value is their prefix.
type API string

// The APIs.
const (
	CUDA API = "cuda"
	HIP  API = "hip"
)

const unknownError = "unrecognized error code"

// hipNames has the errors that HIP does not name as CUDA does.
var hipNames = map[Error]string{
	ErrorMemoryAllocation: "ErrorOutOfMemory", ErrorInitializationError: "ErrorNotInitialized",
	ErrorCudartUnloading: "ErrorDeinitialized", ErrorInvalidKernelImage: "ErrorInvalidImage",
	ErrorDeviceUninitialized: "ErrorInvalidContext", ErrorNoKernelImageForDevice: "ErrorNoBinaryForGpu",
	ErrorInvalidResourceHandle: "ErrorInvalidHandle", ErrorSymbolNotFound: "ErrorNotFound", ErrorLaunchTimeout: "ErrorLaunchTimeOut",
}

// Name is cudaGetErrorName.
func (e Error) Name(api API) string {
	name, _ := e.words()
	switch {
	case name == "":
		return unknownError
	case api == HIP && hipNames[e] != "":
		name = hipNames[e]
	}
	return string(api) + name
}

// Text is cudaGetErrorString.
func (e Error) Text() string {
	if _, text := e.words(); text != "" {
		return text
	}
	return unknownError
}
