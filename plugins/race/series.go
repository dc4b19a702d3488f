package race

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A series becomes one record, in the smallest of three forms: one long access, accesses a step
// apart, or a list. A list that is crowded on few elements names each of them once.

// A deduplicator holds the memory for that.
type deduplicator struct {
	firsts  []uint16 // by element: one more than the index of its access among those kept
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
	case isRegular && step != 0:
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
	elements := int((r.high-r.low)>>r.grain) + 1
	d.firsts = append(d.firsts[:0], make([]uint16, elements)...)
	d.offsets, d.varied = d.offsets[:0], d.varied[:0]
	for len(d.values) < len(r.values) {
		d.values = append(d.values, nil)
	}
	for i := range r.values {
		d.values[i] = d.values[i][:0]
	}
	hasValues := slices.ContainsFunc(r.values, func(part plugins.Part) bool { return part.Step != 0 })
	start, grain := int32(r.low-r.base), r.grain&(bits.UintSize-1)
	for i, offset := range r.column {
		first := &d.firsts[(offset-start)>>grain]
		if *first == 0 {
			d.offsets = append(d.offsets, offset)
			*first = uint16(len(d.offsets))
			if hasValues {
				d.keepValues(r, i)
			}
		} else if hasValues {
			d.compareValues(r, i, int(*first)-1)
		}
	}
	r.repeats, r.column = int32(len(d.offsets)), d.offsets
	if !hasValues {
		return
	}
	for i := range r.values {
		if r.values[i].Step != 0 {
			r.values[i].Data = d.values[i]
		}
	}
	if slices.ContainsFunc(d.varied, func(b byte) bool { return b != 0 }) {
		r.varied = d.varied
	}
}

func (d *deduplicator) keepValues(r *record, access int) {
	for i, part := range r.values {
		d.values[i] = append(d.values[i], part.Data[access*part.Step:][:part.Size]...)
	}
	d.varied = append(d.varied, make([]byte, r.size)...)
}

func (d *deduplicator) compareValues(r *record, access, kept int) {
	varied := d.varied[kept*int(r.size):]
	for i := range r.values {
		part := &r.values[i]
		size := int(part.Size)
		markDifferences(varied[part.Offset:], d.values[i][kept*size:], part.Data[access*part.Step:][:size])
	}
}
