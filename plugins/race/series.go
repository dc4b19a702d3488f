package race

import (
	"bytes"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A series becomes one record, in the smallest of three forms: one long access, accesses a step
// apart, or a list. A long or crowded list names each offset once, and takes in the series that continue it.

// maxAccumulated is how many offsets are gathered before they are logged.
const maxAccumulated = 1 << 16

func (w *recorder) series(s *plugins.Series) {
	if s.Object.Space == memory.Private || w.ignored.Has(s.Lanes.First()) {
		return
	}
	t := w.logOf(s.Object)
	values := s.Values
	if w.strict {
		values = nil
	}
	list := w.accumulators[s.Site]
	if list == nil {
		if len(s.Offsets) == 0 || !t.area.atRisk(w.usage(s.Site, t.area.space), s.Site.Phases) || w.isExhausted(s.Site) {
			return
		}
		if _, isRegular := commonStep(s.Offsets); isRegular || !s.Continues && !isCrowdedList(s.Offsets, s.Size) {
			w.keep(t, w.draftOfList(t, s, s.Offsets, values))
			return
		}
		list = w.acquireAccumulator(s.Size, len(values) > 0)
	}
	list.add(s.Offsets, list.interleave(values, len(s.Offsets)), nil)
	if s.Continues && len(list.offsets) < maxAccumulated {
		w.accumulators[s.Site] = list
		return
	}
	delete(w.accumulators, s.Site)
	r := w.draftOfList(t, s, list.offsets, list.parts())
	r.varied = list.variedIfAny()
	w.keep(t, r)
	w.idleAccumulators = append(w.idleAccumulators, list)
}

func isCrowdedList(offsets []int32, size int64) bool {
	const shortest = 64
	low, high, _ := extent(offsets)
	return len(offsets) >= shortest && int64(high-low) < int64(len(offsets))*size
}

func (w *recorder) acquireAccumulator(size int64, hasValues bool) *accumulator {
	list := &accumulator{}
	if n := len(w.idleAccumulators); n > 0 {
		list, w.idleAccumulators = w.idleAccumulators[n-1], w.idleAccumulators[:n-1]
	}
	list.start(size, hasValues)
	return list
}

// draftOfList returns the record of some accesses like those of a series.
func (w *recorder) draftOfList(t *accessLog, s *plugins.Series, offsets []int32, values []plugins.Part) *record {
	low, high, common := extent(offsets)
	a := plugins.Access{
		Event: s.Event, Object: s.Object, Size: s.Size, Low: int64(low), High: int64(high) + s.Size, Align: int64(common & -common),
	}
	r := w.draftOf(t, &a, s.Lanes, s.Site.Writes)
	r.repeats, r.column = int32(len(offsets)), offsets
	r.values = append(r.values, values...)
	r.shrink()
	r.raisesFlag = t.isFlag(r)
	return r
}

// extent returns the least and greatest of some offsets, and a number that has all their bits.
func extent(offsets []int32) (low, high, common int32) {
	low, high = offsets[0], offsets[0]
	common = 1 << 30
	for _, offset := range offsets {
		low, high = min(low, offset), max(high, offset)
		common |= offset
	}
	return low, high, common
}

// shrink gives the record of a list its smallest form.
func (r *record) shrink() {
	for i := range r.values {
		if part := &r.values[i]; bytes.HasPrefix(part.Data, part.Data[part.Size:]) {
			part.Data, part.Step = part.Data[:part.Size], 0
		}
	}
	step, isRegular := commonStep(r.column)
	if !isRegular {
		return
	}
	r.base += int64(r.column[0])
	r.step, r.column = step, nil
	isWhole := len(r.values) == 0 || len(r.values) == 1 && r.values[0].Step == int(r.size)
	if step == r.size && isWhole {
		r.size *= int64(r.repeats)
		r.repeats = 1
		for i := range r.values {
			r.values[i].Size, r.values[i].Step = r.size, 0
		}
	}
}

// commonStep returns the distance between each offset and the next, if that is always the same and not 0.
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
	return int64(first), first != 0
}
