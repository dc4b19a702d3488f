package race

import (
	"math"
	"math/bits"

	"github.com/oclsim/oclsim/workitem"
)

// A lane that indexes a row or column of its own changes only some bits of its offset. If lanes
// differ in the other bits, they never meet, and those need stamping only once.

// ownership finds those other bits.
type ownership struct {
	offsets [workitem.MaxLanes]int32 // the first of each lane
	lanes   workitem.Lanes
	varying int32
	summary record
}

// summarize returns a write that conflicts wherever any two of a cluster's records may, or nil if
// there is no hope that it passes.
func (s *sieve) summarize(cluster []*record, high int64) *record {
	if len(cluster) < limits.minOwned || high > math.MaxInt32 {
		return nil
	}
	if s.ownership == nil {
		s.ownership = &ownership{}
	}
	o := s.ownership
	o.lanes, o.varying = workitem.Lanes{}, 0
	b := cluster[0].batch
	span := bits.Len64(uint64(high - 1))
	needed := bits.Len(uint(min(b.GroupLanes, int(cluster[0].count)) - 1))
	for _, r := range cluster {
		if r.repeats > 1 || r.size != 1<<r.grain {
			return nil
		}
		o.add(r, s.offsets(r))
		if span-bits.OnesCount32(uint32(o.varying)) < needed {
			return nil
		}
	}

	first, last := o.lanes.First(), o.lanes.Last()
	grain := uint8(bits.TrailingZeros32(uint32(^o.varying)))
	o.summary = record{
		batch: b, lanes: &o.lanes, first: int32(first), last: int32(last), count: int32(o.lanes.Count()), repeats: 1,
		column: o.offsets[first : last+1], writes: true, grain: min(grain, maxGrain), low: math.MaxInt64,
	}
	r := &o.summary
	r.size = 1 << r.grain
	for lane := range o.lanes.All() {
		o.offsets[lane] &^= o.varying
		r.low, r.high = min(r.low, int64(o.offsets[lane])), max(r.high, int64(o.offsets[lane])+r.size)
	}
	return r
}

// add takes in a record, given its column.
func (o *ownership) add(r *record, column []int32) {
	o.varying |= int32(r.size - 1)
	base, first := int32(r.base), int(r.first)
	if !r.lanes.Within(&o.lanes) {
		fresh := *r.lanes
		fresh.Drop(&o.lanes)
		for lane := range fresh.All() {
			o.offsets[lane] = base + column[lane-first]
		}
		o.lanes.Join(&fresh)
	}
	for low, high := range r.lanes.Spans() {
		o.varying |= differingBits(o.offsets[low:high], column[low-first:high-first], base)
	}
}

// differingBits returns the bits in which any offset differs from base plus the other beside it.
func differingBits(offsets, others []int32, base int32) int32 {
	var differing int32
	if base == 0 { // two at a time
		a, b := recast[[4]uint64](offsets), recast[[4]uint64](others)
		var pairs uint64
		for i := range a {
			x, y := &a[i], &b[i]
			pairs |= (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3])
		}
		differing = int32(pairs | pairs>>32)
		offsets, others = offsets[8*len(a):], others[8*len(a):]
	}
	for i, offset := range offsets {
		differing |= offset ^ (base + others[i])
	}
	return differing
}
