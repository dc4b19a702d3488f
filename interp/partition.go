package interp

import "github.com/oclsim/oclsim/workitem"

// A partition cuts a range into batches. It depends on the range and the kernel, never on the
// number of threads.
//
// A row is the groups along the first dimension that has more than one. A batch is part of one
// row, so that group ids are affine in it, unless rows are so short that it must wrap.
type partition struct {
	workitem.Range
	groups workitem.ID
	axis   int
	wraps  bool
	most   int // groups in a batch

	row     uint64 // groups
	regular uint64 // of those, the ones of full size
	perRow  uint64 // batches
	count   uint64
}

func newPartition(r workitem.Range, lanes int) partition {
	p := partition{Range: r, groups: r.Groups()}
	for p.axis < 2 && p.groups[p.axis] == 1 {
		p.axis++
	}
	total := p.groups.Volume()
	most := max(uint64(lanes)/r.Local.Volume(), 1)
	p.row, p.regular = p.groups[p.axis], r.Global[p.axis]/r.Local[p.axis]
	if p.wraps = p.row < total && 4*p.row <= most && r.Uniform(); p.wraps {
		p.row, p.regular = total, total
	}
	p.most = int(max(min(most, p.regular), 1))
	p.perRow = (p.regular+uint64(p.most)-1)/uint64(p.most) + p.row - p.regular
	p.count = total / p.row * p.perRow
	return p
}

// batch returns the first group of a batch, and how many it has.
func (p *partition) batch(index uint64) (first uint64, groups int) {
	row, start := index/p.perRow*p.row, index%p.perRow*uint64(p.most)
	if start >= p.regular { // the smaller group at the end of the row
		return row + p.regular, 1
	}
	return row + start, int(min(uint64(p.most), p.regular-start))
}
