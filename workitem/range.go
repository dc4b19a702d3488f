// Package workitem describes who runs a kernel: ranges, work-groups, ids, and the sets of lanes
// that run side by side.
package workitem

import (
	"fmt"
	"math/bits"
	"strings"
)

// Limits on a range.
const (
	MaxGroupSize = MaxLanes
	MaxItems     = 1 << 40
	MaxGroups    = 1<<32 - 1
)

// ID is a position or an extent in three dimensions, x first.
type ID [3]uint64

// Volume returns the product of the three extents.
func (id ID) Volume() uint64 { return id[0] * id[1] * id[2] }

// At returns the position with the given linear index inside the extent id.
func (id ID) At(linear uint64) ID {
	return ID{linear % id[0], linear / id[0] % id[1], linear / id[0] / id[1]}
}

func (id ID) String() string { return fmt.Sprintf("(%d,%d,%d)", id[0], id[1], id[2]) }

// Range is the index space of a launch. Extents past Dims are 1. Where Local does not divide
// Global, the last groups are smaller.
type Range struct {
	Dims                  int
	Global, Local, Offset ID
}

// NewRange returns the range with the given sizes. With no local size it chooses one that divides
// the global size; offset may be empty too.
func NewRange(global, local, offset []uint64) (Range, error) {
	r := Range{Dims: max(len(global), len(local), len(offset)), Global: ID{1, 1, 1}, Local: ID{1, 1, 1}}
	if len(global) == 0 || r.Dims > 3 {
		return r, fmt.Errorf("a range has 1 to 3 dimensions, not %d", r.Dims)
	}
	copy(r.Global[:], global)
	copy(r.Local[:], local)
	copy(r.Offset[:], offset)
	if len(local) == 0 {
		room := uint64(256)
		for d, extent := range global {
			r.Local[d] = room
			for extent%r.Local[d] != 0 {
				r.Local[d]--
			}
			room /= r.Local[d]
		}
	}
	return r, r.Check()
}

// Check returns an error if the range is empty or past a limit.
func (r Range) Check() error {
	switch {
	case min(r.Global[0], r.Global[1], r.Global[2], r.Local[0], r.Local[1], r.Local[2]) == 0:
		return fmt.Errorf("%v: no size may be 0", r)
	case exceeds(r.Local, MaxGroupSize):
		return fmt.Errorf("%v: a work-group holds at most %d work-items", r, MaxGroupSize)
	case exceeds(r.Global, MaxItems):
		return fmt.Errorf("%v: a launch holds at most %d work-items", r, uint64(MaxItems))
	case exceeds(r.Groups(), MaxGroups):
		return fmt.Errorf("%v: a launch holds at most %d work-groups", r, uint64(MaxGroups))
	}
	return nil
}

func exceeds(extent ID, limit uint64) bool {
	product := uint64(1)
	for _, n := range extent {
		var high uint64
		high, product = bits.Mul64(product, n)
		if high != 0 || product > limit {
			return true
		}
	}
	return false
}

// Groups returns the number of work-groups in each dimension.
func (r Range) Groups() (groups ID) {
	for d := range groups {
		groups[d] = (r.Global[d] + r.Local[d] - 1) / r.Local[d]
	}
	return groups
}

// Uniform reports whether all groups have the same size.
func (r Range) Uniform() bool {
	return r.Global[0]%r.Local[0] == 0 && r.Global[1]%r.Local[1] == 0 && r.Global[2]%r.Local[2] == 0
}

// GroupSize returns the size of one group, which is Local except at the far edges.
func (r Range) GroupSize(group ID) (size ID) {
	for d := range size {
		size[d] = min(r.Local[d], r.Global[d]-group[d]*r.Local[d])
	}
	return size
}

// Item identifies a work-item.
type Item struct {
	Global ID `json:"global"`
	Local  ID `json:"local"`
	Group  ID `json:"group"`
}

// Item returns the work-item with the given linear group index and linear local index.
func (r Range) Item(group uint64, local int) Item {
	item := Item{Group: r.Groups().At(group)}
	item.Local = r.GroupSize(item.Group).At(uint64(local))
	for d := range item.Global {
		item.Global[d] = r.Offset[d] + item.Group[d]*r.Local[d] + item.Local[d]
	}
	return item
}

// Locate is the inverse of Item. It reports false for a global id outside the range.
func (r Range) Locate(global ID) (group uint64, local int, ok bool) {
	var g, l ID
	for d := range global {
		at := global[d] - r.Offset[d]
		if at >= r.Global[d] {
			return 0, 0, false
		}
		g[d], l[d] = at/r.Local[d], at%r.Local[d]
	}
	groups, size := r.Groups(), r.GroupSize(g)
	return g[0] + groups[0]*(g[1]+groups[1]*g[2]), int(l[0] + size[0]*(l[1]+size[1]*l[2])), true
}

// Trimmed returns the range without its last dimensions where they are 1.
func (r Range) Trimmed() Range {
	for r.Dims > 1 && r.Global[r.Dims-1] == 1 {
		r.Dims--
	}
	return r
}

// Format writes an extent in the range's dimensions: "512x256".
func (r Range) Format(extent ID) string {
	parts := make([]string, min(max(r.Dims, 1), 3))
	for d := range parts {
		parts[d] = fmt.Sprint(extent[d])
	}
	return strings.Join(parts, "x")
}

func (r Range) String() string {
	return fmt.Sprintf("global size %s, local size %s", r.Format(r.Global), r.Format(r.Local))
}
