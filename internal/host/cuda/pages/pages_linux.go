package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

func pointer(address cu.Address) unsafe.Pointer { return unsafe.Pointer(hostptr.At[byte](address)) }

func mapShared(size uint64) (unsafe.Pointer, error) {
	return unix.MmapPtr(-1, 0, nil, uintptr(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANON|unix.MAP_NORESERVE)
}

func mapTwice(size uint64) (Block, error) {
	own, err := mapShared(size)
	if err != nil {
		return Block{}, err
	}
	host, err := unix.MremapPtr(own, 0, nil, uintptr(size), unix.MREMAP_MAYMOVE) // from no size, it maps the pages again
	if err != nil {
		_ = unix.MunmapPtr(own, uintptr(size))
		return Block{}, err
	}
	return Block{cu.Address(host), unsafe.Slice((*byte)(own), size)}, nil
}

// Replace puts a block in the place of a variable of the host's, which has its pages to itself.
func Replace(host cu.Address, size uint64) (Block, error) {
	room := roundUp(size + slack)
	own, err := mapShared(room)
	if err != nil {
		return Block{}, err
	}
	_, err = unix.MremapPtr(own, 0, pointer(host), uintptr(roundUp(size)), unix.MREMAP_MAYMOVE|unix.MREMAP_FIXED)
	return Block{host, unsafe.Slice((*byte)(own), room)[:size]}, err
}

// Free gives the memory back, and closes the host's view. Neither is worth failing for.
func (b Block) Free() {
	own := b.Bytes[:cap(b.Bytes)]
	_ = unix.Madvise(own, unix.MADV_REMOVE)
	const closed = unix.MAP_FIXED | unix.MAP_PRIVATE | unix.MAP_ANON | unix.MAP_NORESERVE
	_, _ = unix.MmapPtr(-1, 0, pointer(b.Host), uintptr(len(own)), unix.PROT_NONE, closed)
	if len(own) > maxSmall {
		_ = unix.MunmapPtr(unsafe.Pointer(&own[0]), uintptr(len(own)))
	}
}
