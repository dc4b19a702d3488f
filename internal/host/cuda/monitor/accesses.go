package monitor

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/hazard"
)

// minPolls is how many reads of one address, with no other access between, make a loop a poll.
const minPolls = 8

// An accessGroup is the accesses of one instruction to one area, in one collection.
type accessGroup struct {
	groupKey
	ranges []hazard.Range
	bytes  hazard.Set
	polls  bool
}

type groupKey struct {
	area  *area
	stack *callstack.Stack
	mode  hazard.Mode
}

func (g *accessGroup) overlaps(held *claim) bool {
	return held.area == g.area && !g.bytes.Intersect(held.Bytes).Empty()
}

// group returns the groups in the order of their first accesses.
func (m *Monitor) group(accesses []Access) (groups []*accessGroup) {
	if len(accesses) == 0 {
		return nil
	}
	byKey := map[groupKey]*accessGroup{}
	repeats := 0
	for i, access := range accesses {
		object, base := m.addresses.Find(uint64(access.Address))
		key := groupKey{m.areas[object], access.Stack, access.Mode}
		if key.area == nil {
			continue
		}
		g := byKey[key]
		if g == nil {
			g = &accessGroup{groupKey: key}
			byKey[key] = g
			groups = append(groups, g)
		}
		repeats++
		if i == 0 || access != accesses[i-1] {
			repeats = 1
			offset := int64(uint64(access.Address) - base)
			g.ranges = append(g.ranges, hazard.Range{Start: offset, End: offset + access.Size})
		}
		g.polls = g.polls || repeats >= minPolls && !access.Mode.Writes()
	}
	for _, g := range groups {
		slices.SortFunc(g.ranges, func(a, b hazard.Range) int { return cmp.Compare(a.Start, b.Start) })
		g.bytes = hazard.SetOf(g.ranges...)
		g.ranges = nil
	}
	return groups
}
