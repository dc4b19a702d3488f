package lanes

import (
	"math"
	"math/bits"
	"unsafe"
)

// Transfer is the input of a gather or a scatter. Only the lanes of Mask touch memory; a gather
// may leave anything in the others.
type Transfer struct {
	Column  unsafe.Pointer // W32, or W64 for elements of 8 bytes
	Base    unsafe.Pointer
	Offsets unsafe.Pointer // an int32 for each lane: bytes from Base, not always aligned
	Mask    unsafe.Pointer // a Bool column
	Chunks  int            // at least 1
	// Ahead is how far past each row the next batch is likely to need memory, for the loops over rows.
	Ahead int
	Room  int // how many bytes may be read from Base on; less than 2³¹
}

// Gathers and Scatters hold the loops for elements of 1, 2, 4 and 8 bytes, by log2 of the size.
// A gather zero-extends. A scatter writes in rising order of lane.
var (
	Gathers  = [4]func(*Transfer){gather[uint8, uint32], gather[uint16, uint32], gather[uint32, uint32], gather[uint64, uint64]}
	Scatters = [4]func(*Transfer){scatter[uint8, uint32], scatter[uint16, uint32], scatter[uint32, uint32], scatter[uint64, uint64]}
)

// Row is how many lanes the loops over rows take at a time.
const Row = 8

// These do what Gathers and Scatters do, where all lanes may touch memory and those of each Row have
// consecutive offsets or, for a broadcast, the same. They may ignore the mask.
var (
	RowGathers    = Gathers
	RowBroadcasts = Gathers
	RowScatters   = Scatters
)

// Splat32 and Splat64 fill chunks of a column with one value.
var (
	Splat32 = splat[uint32]
	Splat64 = splat[uint64]
)

// Range32 and Range64 return the least and greatest value, taken as signed, among the lanes of
// mask, which must have one.
var (
	Range32 = range32
	Range64 = range64
)

type element interface {
	uint8 | uint16 | uint32 | uint64
}

func chunkAt[T element | int32 | int64](column unsafe.Pointer, n int) *[Chunk]T {
	return (*[Chunk]T)(unsafe.Add(column, uintptr(n)*unsafe.Sizeof([Chunk]T{})))
}

func maskAt(mask unsafe.Pointer, n int) uint32 { return *(*uint32)(unsafe.Add(mask, n*4)) }

func gather[E, C element](t *Transfer) {
	base := t.Base
	for n := range t.Chunks {
		column := chunkAt[C](t.Column, n)
		offsets := chunkAt[int32](t.Offsets, n)
		mask := maskAt(t.Mask, n)
		if mask == math.MaxUint32 {
			for i := 0; i <= Chunk-4; i += 4 {
				column[i] = C(*(*E)(unsafe.Add(base, offsets[i])))
				column[i+1] = C(*(*E)(unsafe.Add(base, offsets[i+1])))
				column[i+2] = C(*(*E)(unsafe.Add(base, offsets[i+2])))
				column[i+3] = C(*(*E)(unsafe.Add(base, offsets[i+3])))
			}
			continue
		}
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros32(mask) % Chunk
			column[i] = C(*(*E)(unsafe.Add(base, offsets[i])))
		}
	}
}

func scatter[E, C element](t *Transfer) {
	base := t.Base
	for n := range t.Chunks {
		column := chunkAt[C](t.Column, n)
		offsets := chunkAt[int32](t.Offsets, n)
		mask := maskAt(t.Mask, n)
		if mask == math.MaxUint32 {
			for i := 0; i <= Chunk-4; i += 4 {
				*(*E)(unsafe.Add(base, offsets[i])) = E(column[i])
				*(*E)(unsafe.Add(base, offsets[i+1])) = E(column[i+1])
				*(*E)(unsafe.Add(base, offsets[i+2])) = E(column[i+2])
				*(*E)(unsafe.Add(base, offsets[i+3])) = E(column[i+3])
			}
			continue
		}
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros32(mask) % Chunk
			*(*E)(unsafe.Add(base, offsets[i])) = E(column[i])
		}
	}
}

func splat[T element](column unsafe.Pointer, value T, chunks int) {
	first := chunkAt[T](column, 0)
	for i := 0; i <= Chunk-4; i += 4 {
		first[i] = value
		first[i+1] = value
		first[i+2] = value
		first[i+3] = value
	}
	for n := 1; n < chunks; n++ {
		*chunkAt[T](column, n) = *first
	}
}

func range32(column, mask unsafe.Pointer, chunks int) (low, high int32) {
	return extremes[int32](column, mask, chunks, math.MaxInt32, math.MinInt32)
}

func range64(column, mask unsafe.Pointer, chunks int) (low, high int64) {
	return extremes[int64](column, mask, chunks, math.MaxInt64, math.MinInt64)
}

func extremes[T int32 | int64](column, mask unsafe.Pointer, chunks int, low, high T) (T, T) {
	for n := range chunks {
		values := chunkAt[T](column, n)
		m := maskAt(mask, n)
		if m == math.MaxUint32 {
			for i := 0; i <= Chunk-4; i += 4 {
				a, b := values[i], values[i+1]
				c, d := values[i+2], values[i+3]
				low = min(low, min(min(a, b), min(c, d)))
				high = max(high, max(max(a, b), max(c, d)))
			}
			continue
		}
		for ; m != 0; m &= m - 1 {
			x := values[bits.TrailingZeros32(m)%Chunk]
			low, high = min(low, x), max(high, x)
		}
	}
	return low, high
}
