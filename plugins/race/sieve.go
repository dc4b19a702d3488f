package race

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// The sieve shows that no two owners, which are work-items, sub-groups or groups, conflict anywhere
// in a list of records. It first cuts the list into clusters whose ranges overlap. A cluster passes
// if nothing in it writes, or if its shapes give each lane bytes of its own. Only otherwise are its
// lanes looked at: writers stamp a table with their owner, and everyone checks the stamps.
type sieve struct {
	sorted []*record
	// A stamp is the generation, plus an owner, plus perhaps atomicStamp.
	stamps     []uint32
	generation uint32
	keys       []int64 // the cell that each stamp is for, when they are hashed

	owners    [workitem.MaxLanes]uint16
	ownersFor ownership
	// cells and lanes list one record's accesses.
	cells []int32
	lanes []uint16
}

type ownership struct {
	groupLanes, lanes, teamSize int
}

const (
	manyOwners  = workitem.MaxLanes
	atomicStamp = 2 * manyOwners
	generations = 2 * atomicStamp
	maxGrain    = 4
)

// passes reports whether the records are sure to hold no conflict between owners, each teamSize
// lanes at the given scope. If separate is set, each group has its own copy of the area.
func (s *sieve) passes(records []*record, scope memory.Scope, teamSize int, separate bool) bool {
	// An atomic must reach past its owner, and only a pass over groups looks beyond the group.
	reach := max(scope+1, memory.ScopeGroup)
	s.sorted = s.sorted[:0]
	writes := false
	for _, r := range records {
		if r.copy == 0 || scope == memory.ScopeGroup {
			s.sorted, writes = append(s.sorted, r), writes || r.writes
		}
	}
	if !writes {
		return true
	}
	slices.SortFunc(s.sorted, func(a, b *record) int { return cmp.Compare(a.low, b.low) })
	for rest := s.sorted; len(rest) > 0; {
		n, high, used := 0, rest[0].high, 0
		for ; n < len(rest) && rest[n].low < high; n++ {
			high, used = max(high, rest[n].high), used|1<<rest[n].usage(reach)
		}
		risky := used&(1<<plainWrite) != 0 || used&(1<<atomicWrite) != 0 && used&(1<<plainRead) != 0
		if risky && !partitioned(rest[:n], separate) && !s.stamp(rest[:n], high, reach, teamSize, separate) {
			return false
		}
		rest = rest[n:]
	}
	return true
}

// partitioned reports whether all records have the same strides, and those keep each lane's
// accesses in a window that no other lane's overlaps.
func partitioned(cluster []*record, separate bool) bool {
	first := cluster[0]
	low, high, oneLane := first.base, first.base, true
	affine := true
	for _, r := range cluster {
		oneLane = oneLane && r.first == r.last && r.first == first.first
		affine = affine && r.column == nil && r.repeats == 1 && r.strides.Equal(&first.strides)
		low, high = min(low, r.base), max(high, r.base+r.size)
	}
	if oneLane || !affine {
		return oneLane
	}
	extents := first.batch.Extents()
	if separate {
		extents[3] = 1
	}
	for span := high - low; ; {
		next, step := -1, int64(0)
		for d, stride := range first.strides {
			if stride = max(stride, -stride); extents[d] > 1 && (next < 0 || stride < step) {
				next, step = d, stride
			}
		}
		if next < 0 || step < span {
			return next < 0
		}
		span, extents[next] = span+step*(extents[next]-1), 1
	}
}

// A table says how the offsets of a cluster become indexes of stamps.
type table struct {
	low      int64
	grain    uint8
	perGroup int64 // cells
	hashed   bool
}

func (s *sieve) stamp(cluster []*record, high int64, reach memory.Scope, teamSize int, separate bool) bool {
	b := cluster[0].batch
	t := table{grain: maxGrain}
	for _, r := range cluster {
		t.grain = min(t.grain, r.grain)
	}
	t.low = cluster[0].low >> t.grain << t.grain
	cells, written := (high-t.low)>>t.grain+1, int64(0)
	if separate {
		t.perGroup, cells = cells, cells*int64(b.Groups)
	}
	for _, r := range cluster {
		if r.writes {
			written += int64(r.count) * int64(r.repeats) * (r.size >> t.grain)
		}
	}
	if t.hashed = cells > max(1<<16, 8*written); t.hashed {
		cells = 2 << bits.Len64(uint64(written))
	}
	if cells > 1<<26 {
		return false
	}
	s.prepare(int(cells), t.hashed, ownership{b.GroupLanes, b.Lanes, teamSize})
	for _, u := range [...]usage{plainWrite, atomicWrite, plainRead, atomicRead} {
		for _, r := range cluster {
			if r.usage(reach) == u {
				if s.list(r, &t, u.writes()); !s.mark(u) {
					return false
				}
			}
		}
	}
	return true
}

func (s *sieve) prepare(cells int, hashed bool, o ownership) {
	if cap(s.stamps) < cells+1 {
		s.stamps = make([]uint32, max(cells+1, 2*cap(s.stamps)))
	}
	if s.generation += generations; s.generation == 0 {
		clear(s.stamps[:cap(s.stamps)])
		s.generation = generations
	}
	if s.stamps = s.stamps[:cells+1]; hashed {
		s.keys = append(s.keys[:0], make([]int64, cells)...)
	}
	if s.ownersFor != o {
		s.ownersFor = o
		for lane := range o.lanes {
			s.owners[lane] = uint16(lane - lane%o.groupLanes%o.teamSize)
		}
	}
}

// list puts a record's cells, and the lane of each, in s.cells and s.lanes.
func (s *sieve) list(r *record, t *table, writes bool) {
	if t.hashed || r.repeats > 1 || r.size>>t.grain > 1 {
		s.listSlowly(r, t, writes)
		return
	}
	s.cells, s.lanes = slices.Grow(s.cells[:0], int(r.count))[:r.count], slices.Grow(s.lanes[:0], int(r.count))[:r.count]
	cells, lanes, coordinates := s.cells, s.lanes, r.batch.Coordinates
	base, grain, perGroup, n := int32((r.base-t.low)>>t.grain), t.grain&31, int32(t.perGroup), 0
	if column, first := r.column, int(r.first); column != nil {
		rest := int32(r.base-t.low) & (1<<grain - 1)
		for lane := range r.lanes.All() {
			cells[n], lanes[n] = base+(column[lane-first]+rest)>>grain+perGroup*int32(coordinates[lane][3]), uint16(lane)
			n++
		}
		return
	}
	start, x, y, z, g := r.base-t.low, r.strides[0], r.strides[1], r.strides[2], r.strides[3]+t.perGroup<<grain
	for lane := range r.lanes.All() {
		c := &coordinates[lane]
		cells[n], lanes[n] = int32((start+x*int64(c[0])+y*int64(c[1])+z*int64(c[2])+g*int64(c[3]))>>grain), uint16(lane)
		n++
	}
}

func (s *sieve) listSlowly(r *record, t *table, writes bool) {
	s.cells, s.lanes = s.cells[:0], s.lanes[:0]
	r.each(func(lane, _ int, offset int64) {
		first := (offset-t.low)>>t.grain + t.perGroup*int64(r.batch.GroupOf(lane))
		for cell := first; cell < first+r.size>>t.grain; cell++ {
			index := int32(cell)
			if t.hashed {
				index = s.slot(cell+1, writes)
			}
			s.cells, s.lanes = append(s.cells, index), append(s.lanes, uint16(lane))
		}
	})
}

// slot finds a key's stamp by open addressing. A key that nothing writes gets the spare last one.
func (s *sieve) slot(key int64, add bool) int32 {
	mask := uint64(len(s.keys) - 1)
	for i := uint64(key) * 0x9e3779b97f4a7c15 >> 32 & mask; ; i = (i + 1) & mask {
		switch s.keys[i] {
		case 0:
			if !add {
				return int32(len(s.keys))
			}
			s.keys[i] = key
			return int32(i)
		case key:
			return int32(i)
		}
	}
}

// mark checks the listed cells' stamps, and for a write leaves its own. Plain writes come first.
func (s *sieve) mark(u usage) bool {
	stamps, generation, lanes := s.stamps, s.generation, s.lanes[:len(s.cells)]
	var clash uint32
	switch u {
	case plainWrite, plainRead:
		ignored := uint32(atomicStamp)
		for i, cell := range s.cells {
			own, stamp := generation+uint32(s.owners[lanes[i]%workitem.MaxLanes]), stamps[cell]
			if stamp < generation {
				stamp = own
			}
			if clash |= stamp&^ignored ^ own; u == plainWrite {
				stamps[cell] = own
			}
		}
	default:
		for i, cell := range s.cells {
			own := generation + uint32(s.owners[lanes[i]])
			switch stamp := stamps[cell]; {
			case stamp >= generation && stamp&atomicStamp == 0:
				clash |= stamp ^ own
			case u == atomicWrite && (stamp < generation || stamp == own|atomicStamp):
				stamps[cell] = own | atomicStamp
			case u == atomicWrite:
				stamps[cell] = generation + manyOwners | atomicStamp
			}
		}
	}
	return clash == 0
}
