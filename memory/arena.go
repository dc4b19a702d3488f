package memory

import (
	"fmt"
	"math/bits"
	"sync"
)

// Blocks come from outside the Go heap, for two reasons: large ones can sit on huge pages, which
// makes first touching them many times cheaper, and a racy kernel cannot set off Go's race
// detector. Small blocks are carved from shared slabs in power-of-two classes and pooled. Large
// ones are mapped singly, and a few are kept for reuse.

const (
	hugePage  = 2 << 20
	maxPooled = 1 << 20
	// slack lets vector code read a whole register at a block's last element.
	slack = 32
	// maxIdle bounds the bytes kept in freed large blocks.
	maxIdle = 64 << 20
	// smallSlab serves a small program without the cost of clearing a huge page.
	smallSlab = 256 << 10
)

// Block is zeroed memory outside the Go heap, aligned to Alignment.
type Block struct {
	Bytes   []byte
	mapping []byte // of a large block
}

var arena struct {
	sync.Mutex
	free      [bits.UintSize][][]byte
	slab      []byte
	slabs     int
	idle      []Block
	idleBytes int
}

// Allocate returns a block of size bytes, which the caller must Free.
func Allocate(size int64) (Block, error) {
	var block Block
	var err error
	if need := int(size) + slack; need <= maxPooled {
		block, err = allocatePooled(need)
	} else {
		block, err = allocateLarge(need)
	}
	if err != nil {
		return Block{}, fmt.Errorf("cannot allocate %d bytes: %w", size, err)
	}
	block.Bytes = block.Bytes[:size]
	return block, nil
}

func sizeClass(size int) int { return bits.Len(uint(max(size, Alignment) - 1)) }

func allocatePooled(need int) (Block, error) {
	class := sizeClass(need)
	size := 1 << class
	arena.Lock()
	defer arena.Unlock()
	if free := arena.free[class]; len(free) > 0 {
		data := free[len(free)-1]
		arena.free[class] = free[:len(free)-1]
		clear(data[:need])
		return Block{Bytes: data}, nil
	}
	if len(arena.slab) < size {
		slabSize := hugePage
		if arena.slabs == 0 && size <= smallSlab/4 {
			slabSize = smallSlab
		}
		slab, _, err := mapPages(slabSize)
		if err != nil {
			return Block{}, err
		}
		arena.slab = slab
		arena.slabs++
	}
	data := arena.slab[:size:size]
	arena.slab = arena.slab[size:]
	return Block{Bytes: data}, nil
}

func allocateLarge(need int) (Block, error) {
	size := (need + 4095) &^ 4095
	if need%hugePage > hugePage/16 {
		size = (need + hugePage - 1) &^ (hugePage - 1)
	}
	arena.Lock()
	for i, block := range arena.idle {
		if cap(block.Bytes) == size {
			arena.idle = append(arena.idle[:i], arena.idle[i+1:]...)
			arena.idleBytes -= size
			arena.Unlock()
			clear(block.Bytes[:need])
			return block, nil
		}
	}
	arena.Unlock()
	data, mapping, err := mapPages(size)
	return Block{Bytes: data, mapping: mapping}, err
}

// Free gives the block back and empties it. Freeing an empty block does nothing.
func (b *Block) Free() {
	block := *b
	*b = Block{}
	size := cap(block.Bytes)
	if size == 0 {
		return
	}
	arena.Lock()
	defer arena.Unlock()
	if block.mapping == nil {
		class := sizeClass(size)
		arena.free[class] = append(arena.free[class], block.Bytes[:size])
		return
	}
	arena.idle = append(arena.idle, block)
	arena.idleBytes += size
	for arena.idleBytes > maxIdle {
		oldest := arena.idle[0]
		arena.idle = append(arena.idle[:0], arena.idle[1:]...)
		arena.idleBytes -= cap(oldest.Bytes)
		unmapPages(oldest.mapping)
	}
}
