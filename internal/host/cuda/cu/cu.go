// Package cu has the types and constants of CUDA's runtime API, named as in C less "cuda".
package cu

import (
	"bytes"
	"unsafe"
)

// Address is a pointer of the host's or the device's. It is an integer to Go, whose runtime would
// abort on seeing some of the values that C programs pass as pointers.
type Address uintptr

// Handle is a stream, an event, a graph or the like, as the program knows it.
type Handle uintptr

// The streams that every program has.
const (
	StreamLegacy    Handle = 1
	StreamPerThread Handle = 2
)

// At returns the host's own value at an address.
func At[T any](p Address) *T { return *(**T)(unsafe.Pointer(&p)) }

// AddressOf returns where bytes that are outside the Go heap start.
func AddressOf(data []byte) Address { return Address(unsafe.Pointer(unsafe.SliceData(data))) }

// Bytes returns the host's own memory at p.
func (p Address) Bytes(size uint64) []byte { return unsafe.Slice(At[byte](p), size) }

// Text returns a copy of the C string at p.
func (p Address) Text() string {
	const page = 4096 // reading on to the end of a page cannot fault
	for at := p; ; at += page - at%page {
		if n := bytes.IndexByte(at.Bytes(uint64(page-at%page)), 0); n >= 0 {
			return string(p.Bytes(uint64(at-p) + uint64(n)))
		}
	}
}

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
