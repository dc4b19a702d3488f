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

// claimants returns the commands that have a claim on any of the group's bytes, oldest first.
func (g *accessGroup) claimants() (commands []*Command) {
	tried := map[*claim]bool{}
	for span := range g.bytes.Spans() {
		for _, near := range g.area.claims.Overlapping(span) {
			held := near.Value
			if !tried[held] && !g.bytes.Intersect(held.Bytes).Empty() {
				commands = append(commands, held.by)
			}
			tried[held] = true
		}
	}
	slices.SortFunc(commands, func(a, b *Command) int { return cmp.Compare(a.serial, b.serial) })
	return slices.Compact(commands)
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
