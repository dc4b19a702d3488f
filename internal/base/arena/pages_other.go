//go:build !unix

package arena

import "unsafe"

// mapPages returns size zeroed bytes, and the allocation that holds them.
func mapPages(size int) (data, mapping []byte, err error) {
	mapping = make([]byte, size+Alignment)
	skip := int(-uintptr(unsafe.Pointer(&mapping[0])) % Alignment)
	return mapping[skip : skip+size : skip+size], mapping, nil
}

func unmapPages([]byte) {}
