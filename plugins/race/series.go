package race

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A series becomes one record, in the smallest of three forms: one long access, accesses a step
// apart, or a list. A list that is crowded on few elements names each of them once.

// A deduplicator holds the memory for that.
type deduplicator struct {
	table   []int32 // one more than the number of an offset
	numbers []int32 // by access
	offsets []int32
	values  [][]byte // by part
	varied  []byte
}

func (w *recorder) series(s *plugins.Series) {
	lane := s.Lanes.First()
	if s.Object.Space == memory.Private || w.ignored.Has(lane) {
		return
	}
	t := w.logOf(s.Object)
	if !t.area.atRisk(w.usage(s.Site, t.area.space), s.Site.Phases) || w.isExhausted(s.Site) {
		return
	}
	a := plugins.Access{Event: s.Event, Object: s.Object, Read: s.Site.Reads, Write: s.Site.Writes, Size: s.Size, Align: s.Align}
	low, high, common := extent(s.Offsets)
	a.Low, a.High = int64(low), int64(high)+s.Size
	a.Align = int64(common & -common)

	r := w.draftOf(t, &a, s.Lanes, a.Write)
	r.repeats, r.column = int32(len(s.Offsets)), s.Offsets
	if !w.strict {
		r.values = append(r.values, s.Values...)
	}
	w.shrink(r)
	r.raisesFlag = t.isFlag(r)
	w.keep(t, r)
}

// extent returns the least and greatest of some offsets, and a number that has all their bits.
func extent(offsets []int32) (low, high, common int32) {
	low, high, common = offsets[0], offsets[0], 1<<30
	for _, offset := range offsets {
		low, high = min(low, offset), max(high, offset)
		common |= offset
	}
	return low, high, common
}

// shrink gives the record of a series its smallest form.
func (w *recorder) shrink(r *record) {
	for i := range r.values {
		if part := &r.values[i]; bytes.HasPrefix(part.Data, part.Data[part.Size:]) {
			part.Data, part.Step = part.Data[:part.Size], 0
		}
	}
	step, isRegular := commonStep(r.column)
	isWhole := len(r.values) == 0 || len(r.values) == 1 && r.values[0].Step == int(r.size)
	switch {
	case isRegular && step == r.size && isWhole:
		r.base += int64(r.column[0])
		r.size *= int64(r.repeats)
		r.repeats, r.column = 1, nil
		for i := range r.values {
			r.values[i].Size, r.values[i].Step = r.size, 0
		}
	case isRegular && (step != 0 || r.repeats == 1):
		r.base += int64(r.column[0])
		r.step, r.column = step, nil
	case (r.high-r.low)>>r.grain <= 2*int64(r.repeats):
		w.deduplicator.deduplicate(r)
	}
}

// commonStep returns the distance between each offset and the next, if that is always the same.
func commonStep(offsets []int32) (step int64, ok bool) {
	if len(offsets) < 2 {
		return 0, true
	}
	first := offsets[1] - offsets[0]
	for i := 2; i < len(offsets); i++ {
		if offsets[i]-offsets[i-1] != first {
			return 0, false
		}
	}
	return int64(first), true
}

// deduplicate keeps the first access at each offset, and notes where later ones wrote other values.
func (d *deduplicator) deduplicate(r *record) {
	d.number(r)
	r.repeats, r.column = int32(len(d.offsets)), d.offsets
	size := int(r.size)
	d.varied = append(d.varied[:0], make([]byte, len(d.offsets)*size)...)
	for len(d.values) < len(r.values) {
		d.values = append(d.values, nil)
	}
	for i := range r.values {
		if part := &r.values[i]; part.Step != 0 {
			d.values[i] = d.mergePart(d.values[i][:0], part, size)
			part.Data = d.values[i]
		}
	}
	for access := 0; r.varied != nil && access < len(d.numbers); access++ {
		if marks := r.varied[access*size:][:size]; marks[0] != 0 || size > 1 {
			orBytes(d.varied[int(d.numbers[access])*size:], marks)
		}
	}
	r.varied = nil
	if arena.FirstSet(d.varied) < len(d.varied) {
		r.varied = d.varied
	}
}

func orBytes(into, from []byte) {
	for i, b := range from {
		into[i] |= b
	}
}

// number gives each distinct offset a number, in the order of their first accesses. Its table is
// indexed by the element where those are few, and otherwise hashed.
func (d *deduplicator) number(r *record) {
	start, grain := int32(r.low-r.base), r.grain&63
	slots, multiplier := int((r.high-r.low)>>grain)+1, uint64(1<<32)
	if slots > 4*len(r.column) {
		slots, multiplier = 2*len(r.column), 0x9e3779b97f4a7c15
	}
	mask := uint64(1)<<bits.Len(uint(slots)) - 1
	d.table = append(d.table[:0], make([]int32, mask+1)...)
	d.numbers = slices.Grow(d.numbers[:0], len(r.column))[:len(r.column)]
	table, offsets := d.table, d.offsets[:0]
	for i, offset := range r.column {
		slot := uint64((offset-start)>>grain) * multiplier >> 32 & mask
		for table[slot] != 0 && offsets[table[slot]-1] != offset {
			slot = (slot + 1) & mask
		}
		if table[slot] == 0 {
			offsets = append(offsets, offset)
			table[slot] = int32(len(offsets))
		}
		d.numbers[i] = table[slot] - 1
	}
	d.offsets = offsets
}

// mergePart appends the first value at each offset, and marks in varied where others differ.
func (d *deduplicator) mergePart(firsts []byte, part *plugins.Part, elementSize int) []byte {
	firsts = slices.Grow(firsts, len(d.offsets)*part.Step)[:len(d.offsets)*part.Step]
	varied := d.varied[part.Offset:]
	switch isWhole := part.Step == elementSize; {
	case isWhole && part.Step == 1:
		mergeValues(firsts, varied, part.Data, d.numbers)
	case isWhole && part.Step == 4:
		mergeValues(recast[uint32](firsts), recast[uint32](varied), recast[uint32](part.Data), d.numbers)
	default:
		for access, number := range slices.Backward(d.numbers) {
			copy(firsts[int(number)*part.Step:], part.Data[access*part.Step:][:part.Step])
		}
		for access, number := range d.numbers {
			markDifferences(varied[int(number)*elementSize:], firsts[int(number)*part.Step:], part.Data[access*part.Step:][:part.Step])
		}
	}
	return firsts
}

func mergeValues[T byte | uint32](firsts, varied, values []T, numbers []int32) {
	next := int32(0)
	for access, number := range numbers {
		if number == next {
			firsts[number] = values[access]
			next++
		}
		varied[number] |= firsts[number] ^ values[access]
	}
}
