package hazard

import (
	"math/rand/v2"
	"testing"
)

const objectSize = 300

// randomBytes returns some ranges and strides, as a set and byte by byte.
func randomBytes(random *rand.Rand) (bytes Set, list [objectSize]bool) {
	marks := newBitmap(objectSize)
	for range 1 + random.IntN(3) {
		width := 1 + random.Int64N(200)/(1+random.Int64N(60))
		stride := 4 * (1 + random.Int64N(80))
		for start := random.Int64N(objectSize); start < objectSize; start += stride {
			marks.add(Range{start, start + width})
			for i := start; i < min(start+width, objectSize); i++ {
				list[i] = true
			}
		}
	}
	return marks.intersect(SetOf(Range{0, objectSize})), list
}

func listed(s Set) (list [objectSize]bool) {
	for _, c := range s.chunks {
		for i := c.Start; i < c.End; i++ {
			list[i] = c.mask>>(i%lineBytes)&1 != 0
		}
	}
	return list
}

func TestSetsAgreeWithListsOfBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		a, inA := randomBytes(random)
		b, inB := randomBytes(random)
		var both, rest [objectSize]bool
		for i := range objectSize {
			both[i] = inA[i] && inB[i]
			rest[i] = inA[i] && !inB[i]
		}
		marks := newBitmap(objectSize)
		marks.addSet(b)
		expectBytes(t, a, inA)
		expectBytes(t, a.Intersect(b), both)
		expectBytes(t, marks.intersect(a), both)
		expectBytes(t, a.Subtract(b), rest)
	}
}

func expectBytes(t *testing.T, got Set, want [objectSize]bool) {
	t.Helper()
	var size int64
	var hull Range
	for i := range int64(objectSize) {
		if !want[i] {
			continue
		}
		if size == 0 {
			hull.Start = i
		}
		hull.End = i + 1
		size++
	}
	if listed(got) != want || got.Size() != size || got.Hull() != hull {
		t.Fatalf("got %x, want %d bytes in %v: %v", got, size, hull, want)
	}
}

func TestRangesAndStridesTakeOneChunk(t *testing.T) {
	const size = 1 << 20
	whole, strided := newBitmap(size), newBitmap(size)
	whole.add(Range{-4, 2 * size})
	for start := int64(4); start < size; start += 16 {
		strided.add(Range{start, start + 4})
	}
	for want, marks := range map[int64]*bitmap{size: whole, size / 4: strided} {
		if got := marks.intersect(SetOf(Range{0, size})); len(got.chunks) != 1 || got.Size() != want {
			t.Errorf("got %d bytes in %d chunks, want %d in one", got.Size(), len(got.chunks), want)
		}
	}
}
