package race

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/workitem"
)

// A window is bytes that one lane touches, and that other lanes touch shifted by the strides.
type window struct {
	low, high int64
	reach     [4]uint16 // the greatest of each coordinate among the lanes that do
}

// partitioned reports whether shapes alone show that no two lanes touch one byte. The records must
// have the same strides. Taking dimensions from the smallest stride up, it gathers windows into
// ones no longer than the stride, so that steps along the dimension cannot meet. It then stretches
// each over all its steps, after which they must still be apart.
func (s *sieve) partitioned(cluster []*record, separate bool) bool {
	first := cluster[0]
	s.windows = s.windows[:0]
	var reach [4]uint16
	for _, r := range cluster {
		if r.column != nil || r.repeats > 1 || !r.strides.Equal(&first.strides) {
			return false
		}
		w := window{r.base, r.base + r.size, r.batch.Coordinates[r.batch.Lanes-1]}
		if int(r.count) < r.batch.Lanes {
			w.reach = [4]uint16{}
			r.eachRow(func(_, last int) { widen(&w.reach, r.batch.Coordinates[last]) })
		}
		widen(&reach, w.reach)
		s.windows = append(s.windows, w)
	}
	if separate {
		reach[workitem.GroupAxis] = 0
	}
	slices.SortFunc(s.windows, func(a, b window) int { return cmp.Compare(a.low, b.low) })
	for reach != [4]uint16{} {
		next, step := -1, int64(0)
		for d, stride := range first.strides {
			stride = max(stride, -stride)
			if reach[d] > 0 && (next < 0 || stride < step) {
				next, step = d, stride
			}
		}
		reach[next] = 0
		if !s.stretch(next, step, first.strides[next] < 0) {
			return false
		}
	}
	return true
}

func widen(reach *[4]uint16, c [4]uint16) {
	*reach = [4]uint16{max(reach[0], c[0]), max(reach[1], c[1]), max(reach[2], c[2]), max(reach[3], c[3])}
}

func (s *sieve) stretch(d int, step int64, downwards bool) bool {
	rest, done := s.windows, s.windows[:0]
	for len(rest) > 0 {
		w := rest[0]
		for rest = rest[1:]; len(rest) > 0 && rest[0].high-w.low <= step; rest = rest[1:] {
			w.high = max(w.high, rest[0].high)
			widen(&w.reach, rest[0].reach)
		}
		if w.high-w.low > step {
			return false
		}
		if length := step * int64(w.reach[d]); downwards {
			w.low -= length
		} else {
			w.high += length
		}
		if len(done) > 0 && done[len(done)-1].high > w.low {
			return false
		}
		done = append(done, w)
	}
	s.windows = done
	return true
}
