// Package hostptr reads the pointers that a host program passes to a runtime.
package hostptr

import (
	"bytes"
	"runtime"
	"unsafe"
)

// Address is such a pointer. It is an integer to Go, whose runtime would abort on seeing some of the
// values that C programs pass as pointers.
type Address uintptr

// At returns the host's own value at an address.
func At[T any](p Address) *T { return *(**T)(unsafe.Pointer(&p)) }

// Of returns where bytes that are outside the Go heap start.
func Of(data []byte) Address { return Address(unsafe.Pointer(unsafe.SliceData(data))) }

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

// Probe faults now, while a call can still fail, if either end of the host's data is not there.
func Probe(data []byte) { runtime.KeepAlive(bytes.Count(data[:1], data[len(data)-1:])) }
