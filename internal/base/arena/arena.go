// Package arena allocates and fills the bytes that kernels work on.
//
// Blocks come from outside the Go heap, for two reasons: large ones can sit on huge pages, which
// makes first touching them many times cheaper, and a racy kernel cannot set off Go's race
// detector. Small blocks are carved from shared slabs in power-of-two classes and pooled. Large
// ones are mapped singly, and a few are kept for reuse.
package arena

import (
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"sync"
)

// Alignment is that of every block.
const Alignment = 128

// SparseSize is that from which a block is likely to be touched only here and there, as in a test of 32-bit indexes.
const SparseSize = 1 << 30

const (
	smallPage = 4 << 10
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

var pool struct {
	sync.Mutex
	free      [bits.UintSize][][]byte
	slab      []byte
	slabs     int
	idle      []Block
	idleBytes int
}

// Allocate returns a block of size bytes, which the caller must Free.
func Allocate(size int64) (Block, error) { return allocate(size, true) }

// AllocateDirty is Allocate for a block that need not be zeroed.
func AllocateDirty(size int64) (Block, error) { return allocate(size, false) }

func allocate(size int64, zeroed bool) (Block, error) {
	var block Block
	var err error
	if need := int(size) + slack; need <= maxPooled {
		block, err = allocatePooled(need, zeroed)
	} else {
		block, err = allocateLarge(need, zeroed)
	}
	if err != nil {
		return Block{}, fmt.Errorf("cannot allocate %d bytes: %w", size, err)
	}
	block.Bytes = block.Bytes[:size]
	return block, nil
}

func sizeClass(size int) int { return bits.Len(uint(max(size, Alignment) - 1)) }

func allocatePooled(need int, zeroed bool) (Block, error) {
	class := sizeClass(need)
	size := 1 << class
	pool.Lock()
	defer pool.Unlock()
	if free := pool.free[class]; len(free) > 0 {
		data := free[len(free)-1]
		pool.free[class] = free[:len(free)-1]
		if zeroed {
			clear(data[:need])
		}
		return Block{Bytes: data}, nil
	}
	if len(pool.slab) < size {
		slabSize := hugePage
		if pool.slabs == 0 && size <= smallSlab/4 {
			slabSize = smallSlab
		}
		slab, _, err := mapPages(slabSize)
		if err != nil {
			return Block{}, err
		}
		pool.slab = slab
		pool.slabs++
	}
	data := pool.slab[:size:size]
	pool.slab = pool.slab[size:]
	return Block{Bytes: data}, nil
}

func allocateLarge(need int, zeroed bool) (Block, error) {
	size := roundUp(need, smallPage)
	if need%hugePage > hugePage/16 {
		size = roundUp(need, hugePage)
	}
	if block, ok := takeIdle(size); ok {
		if zeroed {
			clear(block.Bytes[:need])
		}
		return block, nil
	}
	data, mapping, err := mapPages(size)
	return Block{Bytes: data, mapping: mapping}, err
}

func roundUp(size, page int) int { return (size + page - 1) &^ (page - 1) }

// takeIdle returns a freed large block of exactly a size, if one is kept.
func takeIdle(size int) (Block, bool) {
	pool.Lock()
	defer pool.Unlock()
	for i, block := range pool.idle {
		if cap(block.Bytes) == size {
			pool.idle = slices.Delete(pool.idle, i, i+1)
			pool.idleBytes -= size
			return block, true
		}
	}
	return Block{}, false
}

// Fill sets some of the block's bytes to a value. In a sparse block that takes no memory.
func (b *Block) Fill(start, size int64, value byte) {
	const sharedSize = 8 << 20
	data := b.Bytes[start:][:size]
	if len(b.Bytes) >= SparseSize && size >= sharedSize {
		first, end := roundUp(int(start), hugePage), int(start+size)&^(hugePage-1)
		if fillLazily(b.Bytes[first:end], value) {
			Fill(b.Bytes[start:first], value)
			Fill(b.Bytes[end:start+size], value)
			return
		}
	}
	if size < sharedSize {
		Fill(data, value)
		return
	}
	var threads sync.WaitGroup
	for share := range slices.Chunk(data, roundUp(len(data)/runtime.GOMAXPROCS(0), hugePage)) {
		threads.Go(func() { Fill(share, value) })
	}
	threads.Wait()
}

// Free gives the block back and empties it. Freeing an empty block does nothing.
func (b *Block) Free() {
	block := *b
	*b = Block{}
	size := cap(block.Bytes)
	if size == 0 {
		return
	}
	pool.Lock()
	defer pool.Unlock()
	if block.mapping == nil {
		class := sizeClass(size)
		pool.free[class] = append(pool.free[class], block.Bytes[:size])
		return
	}
	pool.idle = append(pool.idle, block)
	pool.idleBytes += size
	for pool.idleBytes > maxIdle {
		oldest := pool.idle[0]
		pool.idle = slices.Delete(pool.idle, 0, 1)
		pool.idleBytes -= cap(oldest.Bytes)
		unmapPages(oldest.mapping)
	}
}
