package profile

import (
	"math/bits"

	"github.com/oclsim/oclsim/workitem"
)

// warps is how the current batch's lanes form warps.
type warps struct {
	size       int
	groupLanes int
	lanes      int
	words      int     // of a set of lanes, that the batch uses
	starts     []int32 // of each warp, and then the end of the last
	// last has the last lane of each warp, and short those of the warps that lack some lanes.
	last, short workitem.Lanes
	missing     int64 // how many each of those lacks

	recent      workitem.Lanes
	recentCount entries
}

func (w *warps) reshape(b *workitem.Batch) {
	if w.lanes == b.Lanes && w.groupLanes == b.GroupLanes {
		return
	}
	*w = warps{size: w.size, groupLanes: b.GroupLanes, lanes: b.Lanes, words: (b.Lanes + 63) / 64, starts: w.starts[:0]}
	for lane := 0; lane < b.Lanes; {
		low, high := b.Team(lane, w.size)
		w.last.Add(high - 1)
		if high-low < w.size {
			w.short.Add(high - 1)
			w.missing = int64(w.size - (high - low))
		}
		w.starts = append(w.starts, int32(low))
		lane = high
	}
	w.starts = append(w.starts, int32(b.Lanes))
}

// count returns the lanes in a set, the warps that have any of them, and those warps' other lanes.
func (w *warps) count(set *workitem.Lanes) entries {
	if w.recent == *set {
		return w.recentCount
	}
	var lanes, warps, short int
	var sum, carry uint64
	for i, word := range set[:w.words] {
		// Adding ones to a warp's other lanes carries into its last lane if any of them is set.
		others := ^w.last[i]
		sum, carry = bits.Add64(word&others, others, carry)
		present := (sum | word) & w.last[i]
		lanes += bits.OnesCount64(word)
		warps += bits.OnesCount64(present)
		short += bits.OnesCount64(present & w.short[i])
	}
	idle := int64(warps*w.size-lanes) - int64(short)*w.missing
	w.recent = *set
	w.recentCount = entries{int64(lanes), int64(warps), idle}
	return w.recentCount
}

// members returns a bit for each of the lanes from low up to high, at most 64, that is in a set.
func members(set *workitem.Lanes, low, high int) uint64 {
	word := set[low/64] >> (low % 64)
	if low%64+high-low > 64 {
		word |= set[low/64+1] << (64 - low%64)
	}
	return word & (1<<(high-low) - 1)
}
