package race

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
)

const (
	claimPage  = 32 << 10 // bytes of the area
	claimWords = claimPage / 64
)

// claims has, for each usage, pages with a bit for each byte.
type claims [usages][][]uint64

// eachWord visits the words of a bitmap that cover a record's bytes, with a mask for each.
func (r *record) eachWord(visit func(page, word, mask uint64)) {
	hasRuns := r.eachRun(func(from, to int64) {
		for at := uint64(from); at < uint64(to); at = at&^63 + 64 {
			mask := ^uint64(0) << (at & 63)
			if uint64(to) < at|63+1 {
				mask &= 1<<(to&63) - 1
			}
			visit(at/claimPage, at%claimPage/64, mask)
		}
	})
	if hasRuns {
		return
	}
	// Each lane's bytes are in one word, and neighbours' often in the same.
	var current, mask uint64
	own := uint64(1)<<r.size - 1
	column, first := r.column, int(r.first)
	coordinates := r.batch.Coordinates
	for lane := range r.lanes.All() {
		at := uint64(r.base)
		if column != nil {
			at += uint64(column[lane-first])
		} else {
			at += uint64(r.strides.At(coordinates[lane]))
		}
		if at/64 != current {
			if mask != 0 {
				visit(current/claimWords, current%claimWords, mask)
			}
			current, mask = at/64, 0
		}
		mask |= own << (at & 63)
	}
	visit(current/claimWords, current%claimWords, mask)
}

// conflictsWith reports whether any byte that a record touches is claimed with a usage that it conflicts with.
func (c *claims) conflictsWith(r *record) bool {
	return c.meets(r, r.usage(memory.ScopeDevice).conflicts)
}

// sharesFlag reports whether a record writes its area's flag where that is claimed already.
func (c *claims) sharesFlag(r *record) bool {
	return r.usage(memory.ScopeDevice) == flagWrite && c.meets(r, func(v usage) bool { return v == flagWrite })
}

// meets reports whether any byte that a record touches is claimed with a usage that counts.
func (c *claims) meets(r *record, counts func(usage) bool) bool {
	rivals := make([][][]uint64, 0, usages)
	for v, pages := range c {
		if pages != nil && counts(usage(v)) &&
			slices.ContainsFunc(pages[r.low/claimPage:(r.high-1)/claimPage+1], func(page []uint64) bool { return page != nil }) {
			rivals = append(rivals, pages)
		}
	}
	var met uint64
	if len(rivals) > 0 {
		r.eachWord(func(page, word, mask uint64) {
			for _, pages := range rivals {
				if words := pages[page]; words != nil {
					met |= words[word] & mask
				}
			}
		})
	}
	return met != 0
}

// claim claims a record's bytes, and reports whether any were not claimed so before.
func (a *area) claim(r *record) bool {
	u := r.usage(memory.ScopeDevice)
	if a.claims[u] == nil {
		a.claims[u] = make([][]uint64, a.size/claimPage+1)
	}
	pages := a.claims[u]
	var fresh uint64
	r.eachWord(func(page, word, mask uint64) {
		if pages[page] == nil {
			pages[page] = zeroed[uint64](&a.store, claimWords)
		}
		fresh |= mask &^ pages[page][word]
		pages[page][word] |= mask
	})
	return fresh != 0
}
