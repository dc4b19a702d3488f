//go:build unix

package arena

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// headroom is left unmapped under a limit on addresses, since Go's heap cannot fail gracefully.
const headroom = 128 << 20

var addressesAreLimited = sync.OnceValue(func() bool {
	var limit unix.Rlimit
	return unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil && limit.Cur < unix.RLIM_INFINITY
})

// mapPages returns size zeroed bytes, and the mapping that holds them.
func mapPages(size int) (data, mapping []byte, err error) {
	spare := 0
	if size >= hugePage {
		spare = hugePage
	}
	if addressesAreLimited() {
		reserved, err := unix.Mmap(-1, 0, headroom, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
		if err != nil {
			return nil, nil, err
		}
		defer unmapPages(reserved)
	}
	mapping, err = unix.Mmap(-1, 0, size+spare, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE|unreserved)
	if err != nil || spare == 0 {
		return mapping, mapping, err
	}
	skip := int(-uintptr(unsafe.Pointer(&mapping[0])) % hugePage)
	data = mapping[skip : skip+size : skip+size]
	if size < SparseSize {
		adviseHugePages(data)
	}
	return data, mapping, nil
}

func unmapPages(mapping []byte) {
	_ = unix.Munmap(mapping) // fails only for a mapping that is not ours
}
