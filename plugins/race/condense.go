package race

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/memory"
)

// A condenser turns records into fewer that conflict with just the same accesses. The iterations of
// a loop along each lane's row become one long access, and a read of what its lane also writes goes.
// The result says where conflicts are, but no longer between which sites.
type condenser struct {
	records []*record
	merged  slab[record]
}

// condense returns a list that is valid until the next call.
func (c *condenser) condense(records []*record, reach memory.Scope) []*record {
	if len(records) == 1 {
		return records
	}
	c.merged.reset()
	c.records = slices.DeleteFunc(append(c.records[:0], records...), func(r *record) bool { return r.covered })
	slices.SortFunc(c.records, func(a, b *record) int {
		if !a.strides.Equal(&b.strides) {
			return slices.Compare(a.strides[:], b.strides[:])
		}
		return cmp.Or(cmp.Compare(a.base, b.base), cmp.Compare(b.usage(reach).rank(), a.usage(reach).rank()), bySequence(a, b))
	})
	kept := c.records[:0]
	var latest [usages]int // for each usage, one past where in kept its last record is
	var isCopy [usages]bool
	for _, r := range c.records {
		u := r.usage(reach)
		if i := latest[plainWrite]; i > 0 && kept[i-1].adjoins(r) && r.base+r.size <= kept[i-1].base+kept[i-1].size {
			continue
		}
		if i := latest[u]; i > 0 && kept[i-1].adjoins(r) && kept[i-1].count == r.count {
			if !isCopy[u] {
				kept[i-1], isCopy[u] = &c.merged.copyOf(*kept[i-1])[0], true
			}
			into := kept[i-1]
			into.size = max(into.size, r.base+r.size-into.base)
			into.high = max(into.high, r.high)
			into.grain = min(into.grain, r.grain)
			continue
		}
		kept = append(kept, r)
		latest[u], isCopy[u] = len(kept), false
	}
	return kept
}

// adjoins reports whether, in each of next's lanes, its access starts inside r's or just after it.
func (r *record) adjoins(next *record) bool {
	return next.base >= r.base && next.base <= r.base+r.size && r.sameSteps(next)
}
