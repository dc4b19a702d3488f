// Package pages allocates memory that the host and kernels share. Each block is mapped twice, so
// that the host's view can be protected while kernels and copies work through the other.
//
// The host's addresses are never used again, so a freed block faults and can be named.
package pages

import (
	"os"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// Size is that of a page.
var Size = uint64(os.Getpagesize())

const (
	// slabSize is how much is mapped at once for small blocks, since a process has few mappings.
	slabSize = 64 << 20
	maxSmall = slabSize / 8
	// slack lets vector code read a whole register at a block's last element.
	slack = 32
)

// Block is zeroed memory that has its pages to itself.
type Block struct {
	Host  cu.Address // where the host sees it
	Bytes []byte     // oclsim's own view; its capacity is whole pages
}

// Allocator hands out blocks. The zero Allocator is ready for use.
type Allocator struct{ slab Block }

func roundUp(size uint64) uint64 { return (size + Size - 1) &^ (Size - 1) }

// Allocate returns a block of some size.
func (a *Allocator) Allocate(size uint64) (block Block, err error) {
	room := roundUp(size + slack)
	if room > maxSmall {
		block, err = mapTwice(room)
	} else {
		block, err = a.carve(room)
	}
	if err != nil {
		return Block{}, err
	}
	block.Bytes = block.Bytes[:size]
	return block, nil
}

func (a *Allocator) carve(room uint64) (Block, error) {
	if uint64(len(a.slab.Bytes)) < room {
		slab, err := mapTwice(slabSize)
		if err != nil {
			return Block{}, err
		}
		a.slab = slab
	}
	block := Block{a.slab.Host, a.slab.Bytes[:room:room]}
	a.slab = Block{a.slab.Host + cu.Address(room), a.slab.Bytes[room:]}
	return block, nil
}
