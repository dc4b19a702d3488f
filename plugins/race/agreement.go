package race

import (
	"bytes"
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Work-items often fill a tile together, and some of it twice. If all the plain writes of a cluster
// give each byte one value, they are no race among themselves, and are sieved as writes of a flag are.

// maxImage is the most bytes that are compared so.
const maxImage = 16 << 20

// An image is the bytes that a cluster's writes leave, with a copy for each group if they are separate.
type image struct {
	data          []byte
	low, perGroup int64
}

// agree reports whether a cluster's plain writes all have known values, and give each byte the same.
func (s *sieve) agree(cluster []*record, high int64, p *pass) bool {
	isUnknown := func(r *record) bool {
		return r.writes && (len(r.values) == 0 || r.varied != nil || r.covers || r.copy != 0)
	}
	m := &s.image
	m.low, m.perGroup = cluster[0].low, 0
	size := high - m.low
	if p.separate {
		m.perGroup, size = size, size*int64(cluster[0].batch.Groups)
	}
	if size > maxImage || slices.ContainsFunc(cluster, isUnknown) {
		return false
	}
	m.data = slices.Grow(m.data[:0], int(size))[:size]
	agrees := true
	for _, compares := range [...]bool{false, true} {
		for _, r := range cluster {
			for i := 0; i < len(r.values) && agrees; i++ {
				agrees = m.apply(r, &r.values[i], s.offsets(r), compares)
			}
		}
	}
	return agrees
}

// apply stores one part of a write in the image or, if asked, reports whether the image has it.
func (m *image) apply(r *record, part *plugins.Part, column []int32, compares bool) bool {
	agrees, size := true, part.Size
	start := part.Offset + r.shift - m.low
	visit := func(lane, index int, offset int64) {
		place := m.data[start+offset+m.perGroup*int64(r.batch.GroupOf(lane)):][:size]
		switch value := part.Data[index*part.Step:][:size]; {
		case size == 4 && compares:
			agrees = agrees && [4]byte(place) == [4]byte(value)
		case size == 4:
			*(*[4]byte)(place) = [4]byte(value)
		case compares:
			agrees = agrees && bytes.Equal(place, value)
		default:
			copy(place, value)
		}
	}
	if !r.isGroupWide() {
		r.each(visit)
		return agrees
	}
	for lane := 0; lane < r.batch.Lanes; lane += r.batch.GroupLanes {
		values := part.Data[lane*part.Step:][:(r.batch.GroupLanes-1)*part.Step+int(size)]
		agrees = agrees && (!compares || part.Step != int(size) && allEqual(values, part) || bytes.HasPrefix(values, values[part.Step:]))
		visit(lane, lane, r.base+int64(column[lane]))
	}
	return agrees
}

// allEqual reports whether entries that are wider than their values have the same.
func allEqual(values []byte, part *plugins.Part) bool {
	for at := part.Step; part.Step > 0 && at < len(values); at += part.Step {
		if !bytes.HasPrefix(values[at:], values[:part.Size]) {
			return false
		}
	}
	return true
}

// isGroupWide reports whether every lane of the batch takes part, and those of a group touch the same bytes.
func (r *record) isGroupWide() bool {
	inGroup := r.strides
	inGroup[workitem.GroupAxis] = 0
	return int(r.count) == r.batch.Lanes && r.column == nil && r.repeats == 1 && inGroup.Zero()
}
