package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

func pointer(address cu.Address) unsafe.Pointer { return unsafe.Pointer(hostptr.At[byte](address)) }

// mapViews maps new memory twice: all of it for oclsim, and its start for the host, at an address
// if one is given. It is a file, since qemu's mremap cannot give anonymous memory a second address.
func mapViews(size uint64, at cu.Address, hostSize uint64) (Block, error) {
	const access = unix.PROT_READ | unix.PROT_WRITE
	file, err := unix.MemfdCreate("oclsim", unix.MFD_CLOEXEC)
	if err != nil {
		return Block{}, err
	}
	defer func() { _ = unix.Close(file) }() // the mappings keep the memory
	if err := unix.Ftruncate(file, int64(size)); err != nil {
		return Block{}, err
	}
	own, err := unix.MmapPtr(file, 0, nil, uintptr(size), access, unix.MAP_SHARED)
	if err != nil {
		return Block{}, err
	}
	flags := unix.MAP_SHARED
	if at != 0 {
		flags |= unix.MAP_FIXED
	}
	host, err := unix.MmapPtr(file, 0, pointer(at), uintptr(hostSize), access, flags)
	if err != nil {
		_ = unix.MunmapPtr(own, uintptr(size))
		return Block{}, err
	}
	return Block{cu.Address(host), unsafe.Slice((*byte)(own), size)}, nil
}

func mapTwice(size uint64) (Block, error) { return mapViews(size, 0, size) }

// Replace puts a block in the place of a variable of the host's, which has its pages to itself.
func Replace(host cu.Address, size uint64) (Block, error) {
	block, err := mapViews(roundUp(size+slack), host, roundUp(size))
	if err != nil {
		return Block{}, err
	}
	block.Bytes = block.Bytes[:size]
	return block, nil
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
