package cuda

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
)

func TestAdviceAgreesWithAValueForEachByte(t *testing.T) {
	const size, attribute, mixed = 64, cu.MemRangeAttributePreferredLocation, cu.InvalidDeviceId
	random := rand.New(rand.NewPCG(1, 2))
	someBytes := func() hazard.Range {
		start := random.Int64N(size)
		return hazard.Range{Start: start, End: min(start+1+random.Int64N(12), size)}
	}
	var m allocation
	byByte := slices.Repeat([]int32{mixed}, size)
	for step := range 2000 {
		given := someBytes()
		value := random.Int32N(2)
		m.advise(given, attribute, value)
		for i := given.Start; i < given.End; i++ {
			byByte[i] = value
		}
		asked := someBytes()
		want := byByte[asked.Start]
		if values := byByte[asked.Start:asked.End]; slices.Min(values) != slices.Max(values) {
			want = mixed
		}
		if got := m.advised(attribute, asked, mixed); got != want {
			t.Fatalf("after step %d, %v has %d, want %d", step, asked, got, want)
		}
	}
	if kept := m.advice[attribute].Overlapping(hazard.Range{End: size}); len(kept) > size {
		t.Errorf("%d ranges are kept for %d bytes", len(kept), size)
	}
}
