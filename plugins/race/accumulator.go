package race

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/plugins"
)

// An accumulator gathers one lane's accesses of one size. It keeps the first at each offset, and
// notes where later ones wrote other values.
type accumulator struct {
	size      int
	hasValues bool

	offsets        []int32
	values, varied []byte // size bytes for each offset
	// table finds an offset's number, by open addressing. It has 1<<(32-shift) entries.
	table []tableEntry
	shift uint8

	numbers     []int32 // of the accesses being added
	interleaved []byte
	part        [1]plugins.Part
}

// In a tableEntry, offset is one more than the real one, so that 0 is a free entry.
type tableEntry struct{ offset, number int32 }

func (a *accumulator) start(size int64, hasValues bool) {
	const firstBits = 9
	a.size, a.hasValues = int(size), hasValues
	a.offsets = a.offsets[:0]
	a.values, a.varied = a.values[:0], a.varied[:0]
	a.resize(32 - firstBits)
}

func (a *accumulator) resize(shift uint8) {
	a.shift = shift
	a.table = append(a.table[:0], make([]tableEntry, 1<<(32-shift))...)
	for number, offset := range a.offsets {
		*a.find(offset) = tableEntry{offset + 1, int32(number)}
	}
}

// find returns an offset's entry, or the free one that it should get.
func (a *accumulator) find(offset int32) *tableEntry {
	for slot := int(uint32(offset) * 0x9e3779b1 >> (a.shift & 31)); ; slot = (slot + 1) & (len(a.table) - 1) {
		if entry := &a.table[slot]; entry.offset == offset+1 || entry.offset == 0 {
			return entry
		}
	}
}

// add takes in accesses. varied may be nil.
func (a *accumulator) add(offsets []int32, values, varied []byte) {
	const sparseness = 4
	a.numbers = slices.Grow(a.numbers[:0], len(offsets))[:len(offsets)]
	for i, offset := range offsets {
		entry := a.find(offset)
		if entry.offset != 0 {
			a.numbers[i] = entry.number
			continue
		}
		a.numbers[i] = int32(len(a.offsets))
		*entry = tableEntry{offset + 1, a.numbers[i]}
		a.offsets = append(a.offsets, offset)
		if a.hasValues {
			a.values = append(a.values, values[i*a.size:][:a.size]...)
		}
		if sparseness*len(a.offsets) > len(a.table) {
			a.resize(a.shift - 2)
		}
	}
	if a.hasValues {
		a.compare(values, varied)
	}
}

// addDistinct takes in accesses that are all at different offsets, and are the only ones.
func (a *accumulator) addDistinct(offsets []int32, values []byte) {
	a.offsets, a.values = append(a.offsets, offsets...), append(a.values, values...)
}

func (a *accumulator) compare(values, varied []byte) {
	a.varied = append(a.varied, make([]byte, len(a.values)-len(a.varied))...)
	switch a.size {
	case 1:
		markOthers[byte](a, values)
	case 2:
		markOthers[uint16](a, values)
	case 4:
		markOthers[uint32](a, values)
	default:
		for access, number := range a.numbers {
			markDifferences(a.varied[int(number)*a.size:], a.values[int(number)*a.size:], values[access*a.size:][:a.size])
		}
	}
	for i := range arena.EachSet(varied) {
		a.varied[int(a.numbers[i/a.size])*a.size+i%a.size] = 1
	}
}

func markOthers[T byte | uint16 | uint32](a *accumulator, written []byte) {
	firsts, varied := recast[T](a.values), recast[T](a.varied)
	for access, value := range recast[T](written)[:len(a.numbers)] {
		number := a.numbers[access]
		varied[number] |= firsts[number] ^ value
	}
}

// interleave returns the whole value of each of some accesses, given its parts.
func (a *accumulator) interleave(parts []plugins.Part, count int) []byte {
	switch {
	case len(parts) == 0:
		return nil
	case len(parts) == 1 && parts[0].Step == a.size:
		return parts[0].Data
	}
	a.interleaved = append(a.interleaved[:0], make([]byte, count*a.size)...)
	for _, part := range parts {
		for i := range count {
			copy(a.interleaved[i*a.size+int(part.Offset):], part.Data[i*part.Step:][:part.Size])
		}
	}
	return a.interleaved
}

// parts returns the values, as a record has them.
func (a *accumulator) parts() []plugins.Part {
	if !a.hasValues {
		return nil
	}
	a.part[0] = plugins.Part{Size: int64(a.size), Data: a.values, Step: a.size}
	return a.part[:]
}

func (a *accumulator) variedIfAny() []byte {
	if arena.FirstSet(a.varied) == len(a.varied) {
		return nil
	}
	return a.varied
}
