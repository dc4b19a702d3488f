package profile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// The model of memory.
const (
	sectorShift = 5
	sectorSize  = 1 << sectorShift
	wordShift   = 2
	wordSize    = 1 << wordShift
	banks       = 32
	maxWarp     = 64
)

// cost is what one access costs the warps that make it.
type cost struct {
	sectors, excess, bankConflicts, atomicConflicts int64
	// worstLane is in the first of the warps that waste the most.
	worstLane  int
	worstWaste int64
}

// A shape is all that the cost of an access with strides depends on.
type shape struct {
	lanes          workitem.Lanes
	strides        workitem.Strides
	group          workitem.ID
	size, base     int64
	global, atomic bool
}

const maxShapes = 4096

// A meter works out costs.
type meter struct {
	warps  *warps
	known  map[shape]cost
	column [workitem.MaxLanes]int32 // the offsets that strides stand for
	packed [maxWarp]int32
	units  set
	// stamps marks with stamp the words of local memory that the current request has touched.
	stamps [1 << 14]uint8
	stamp  uint8
}

// originOf returns where an object starts in the memory that it is a part of.
func originOf(o *plugins.Object) (origin int64) {
	if o.Buffer != nil {
		_, origin = o.Buffer.Root()
	}
	return origin
}

func (m *meter) measure(a *plugins.Access) cost {
	base := a.Base + originOf(a.Object)
	global := a.Object.Space == memory.Global
	if a.Column != nil {
		return m.measureColumn(a, base, a.Column, global)
	}
	key := shape{
		lanes: *a.Lanes, strides: a.Strides, group: a.Batch.Size,
		size: a.Size, base: base & (wordSize - 1), global: global, atomic: a.Atomic,
	}
	if global {
		key.base = base & (sectorSize - 1)
	}
	c, known := m.known[key]
	if !known {
		for lane := range a.Lanes.All() {
			m.column[lane] = int32(a.Strides.At(a.Batch.Coordinates[lane]))
		}
		if m.known == nil || len(m.known) == maxShapes {
			m.known = map[shape]cost{}
		}
		c = m.measureColumn(a, base, m.column[:], global)
		m.known[key] = c
	}
	return c
}

// A request is the accesses of some of a warp's lanes.
type request struct {
	offsets    []int32 // from base
	base, size int64
	// aligned says that the size is a power of two which divides every offset.
	aligned bool
}

// choose makes the request that of the lanes whose bits are set, counted from the start of column.
func (m *meter) choose(r *request, column []int32, lanes uint64) {
	first, count := bits.TrailingZeros64(lanes), bits.OnesCount64(lanes)
	if bits.Len64(lanes) == first+count { // they are contiguous
		r.offsets = column[first : first+count]
		return
	}
	n := 0
	for ; lanes != 0; lanes &= lanes - 1 {
		m.packed[n%maxWarp] = column[bits.TrailingZeros64(lanes)]
		n++
	}
	r.offsets = m.packed[:n]
}

func (m *meter) measureColumn(a *plugins.Access, base int64, column []int32, global bool) cost {
	total := cost{worstWaste: -1}
	origin := base - a.Base
	r := request{base: base, size: a.Size, aligned: (a.Size-1)&(a.Size|a.Align|origin) == 0}
	together := max(banks*wordSize/max(r.size, wordSize), 1) // the lanes that local memory serves at once
	starts := m.warps.starts
	for i := 1; i < len(starts); i++ {
		low := int(starts[i-1])
		present := members(a.Lanes, low, int(starts[i]))
		if present == 0 {
			continue
		}
		var sectors, excess, bankConflicts, atomicConflicts, words int64
		lanes := int64(bits.OnesCount64(present))
		if global {
			m.choose(&r, column[low:], present)
			sectors = m.sectors(&r)
			fewest := (lanes*r.size + sectorSize - 1) >> sectorShift
			excess = max(sectors-fewest, 0)
		} else {
			phase := uint64(1)<<together - 1
			for rest := present; rest != 0; phase <<= together {
				if rest&phase == 0 {
					continue
				}
				m.choose(&r, column[low:], rest&phase)
				var passes int64
				passes, words = m.passes(&r, a.High)
				bankConflicts += passes - (words+banks-1)/banks
				rest &^= phase
			}
		}
		if a.Atomic {
			// If one phase served whole words, it has counted the different addresses.
			addresses := words
			if global || !r.aligned || r.size != wordSize || present>>banks != 0 {
				m.choose(&r, column[low:], present)
				addresses = m.distinct(&r, 0)
			}
			atomicConflicts = lanes - addresses
		}
		total.sectors += sectors
		total.excess += excess
		total.bankConflicts += bankConflicts
		total.atomicConflicts += atomicConflicts
		waste := sectorCost*excess + bankConflictCost*bankConflicts + atomicConflictCost*atomicConflicts
		if waste > total.worstWaste {
			total.worstWaste, total.worstLane = waste, low
		}
	}
	return total
}

func (m *meter) sectors(r *request) (count int64) {
	if r.aligned {
		return m.distinct(r, sectorShift) * max(r.size>>sectorShift, 1)
	}
	r.eachRun(sectorShift, func(first, end int64) { count += end - first })
	return count
}

// distinct counts the different units of 1<<shift bytes in which the lanes' accesses start.
func (m *meter) distinct(r *request, shift uint) int64 {
	shift %= 64
	base := r.base
	count, previous := int64(0), int64(-1)
	for _, offset := range r.offsets {
		unit := (base + int64(offset)) >> shift
		if unit < previous {
			return m.units.count(r.offsets, base, shift)
		}
		count -= (previous - unit) >> 63 // one more if the unit is new, without a branch
		previous = unit
	}
	return count
}

// passes returns the most words that any bank must serve, and the words of all banks. An aligned
// access may count as its first word, since its others conflict in their banks just as that does.
func (m *meter) passes(r *request, end int64) (passes, words int64) {
	if !r.aligned || r.size > banks*wordSize || end > int64(len(m.stamps))*wordSize {
		var load [banks]int64
		r.eachRun(wordShift, func(first, end int64) {
			words += end - first
			for word := first; word < min(end, first+banks); word++ {
				load[word%banks] += (end - word + banks - 1) / banks
				passes = max(passes, load[word%banks])
			}
		})
		return passes, words
	}
	m.stamp++
	if m.stamp == 0 {
		clear(m.stamps[:])
		m.stamp = 1
	}
	var load [banks]uint8
	base := int32(r.base)
	stamp := m.stamp
	stamps := &m.stamps
	for _, offset := range r.offsets {
		word := uint32(base+offset) >> wordShift % uint32(len(stamps))
		load[word%banks] += uint8((uint32(stamps[word]^stamp) + 0xff) >> 8) // one more if the word is new, without a branch
		stamps[word] = stamp
	}
	return greatestAndSum(&load)
}

// greatestAndSum takes eight loads at a time. They add up to no more than 127.
func greatestAndSum(load *[banks]uint8) (greatest, sum int64) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	a := binary.LittleEndian.Uint64(load[0:])
	b := binary.LittleEndian.Uint64(load[8:])
	c := binary.LittleEndian.Uint64(load[16:])
	d := binary.LittleEndian.Uint64(load[24:])
	// Adding 128-n to a byte sets its top bit if the byte is at least n.
	for rise := uint64(tops - ones); ((a+rise)|(b+rise)|(c+rise)|(d+rise))&tops != 0; rise -= ones {
		greatest++
	}
	return greatest, int64((a + b + c + d) * ones >> 56)
}

// eachRun visits the units of 1<<shift bytes that the lanes touch, in runs that do not overlap.
func (r *request) eachRun(shift uint, visit func(first, end int64)) {
	sorted := append(make([]int32, 0, maxWarp), r.offsets...)
	slices.Sort(sorted)
	done := int64(-1)
	for _, offset := range sorted {
		start := r.base + int64(offset)
		if end := (start+r.size-1)>>shift + 1; end > done {
			visit(max(start>>shift, done), end)
			done = end
		}
	}
}

// A set holds up to a warp's worth of numbers below 1<<unitBits. It is so sparse that they seldom
// collide, and is cleared by moving to a new generation.
type set struct {
	slots      [1 << slotBits]uint64 // a generation and a number
	generation uint64
}

const (
	slotBits = 11
	unitBits = 40
)

// count returns how many different numbers (base + offset) >> shift are.
func (s *set) count(offsets []int32, base int64, shift uint) (count int64) {
	const spread = 0x9e3779b97f4a7c15
	s.generation += 1 << unitBits
	if s.generation == 0 {
		*s = set{generation: 1 << unitBits}
	}
	generation := s.generation
	for _, offset := range offsets {
		entry := generation | uint64(base+int64(offset))>>(shift%64)
		i := entry * spread >> (64 - slotBits)
		difference := s.slots[i] ^ entry
		for difference-1 < 1<<unitBits-1 { // the slot is neither free nor this number's
			i = (i + 1) % (1 << slotBits)
			difference = s.slots[i] ^ entry
		}
		s.slots[i] = entry
		count += int64((difference | -difference) >> 63) // one more unless the slot held it already
	}
	return count
}
