package sched

import "github.com/oclsim/oclsim/workitem"

// A Partition cuts a range into batches. It depends on the range and the kernel, never on the
// number of threads.
//
// A row is the groups along the first dimension that has more than one. A batch is part of one
// row, so that group ids are affine in it, unless rows are so short that it must wrap.
type Partition struct {
	Groups workitem.ID // of the range
	Axis   int         // of the rows
	Wraps  bool
	Most   int    // groups in a batch
	Count  uint64 // batches

	row     uint64 // groups
	regular uint64 // of those, the ones of full size
	perRow  uint64 // batches
}

// NewPartition aims for batches of the given number of lanes.
func NewPartition(r workitem.Range, lanes int) Partition {
	p := Partition{Groups: r.Groups()}
	for p.Axis < 2 && p.Groups[p.Axis] == 1 {
		p.Axis++
	}
	total := p.Groups.Volume()
	most := max(uint64(lanes)/r.Local.Volume(), 1)
	p.row, p.regular = p.Groups[p.Axis], r.Global[p.Axis]/r.Local[p.Axis]
	p.Wraps = p.row < total && 4*p.row <= most && r.Uniform()
	if p.Wraps {
		p.row, p.regular = total, total
	}
	p.Most = int(max(min(most, p.regular), 1))
	p.perRow = (p.regular+uint64(p.Most)-1)/uint64(p.Most) + p.row - p.regular
	p.Count = total / p.row * p.perRow
	return p
}

// Batch returns the first group of a batch, and how many it has.
func (p *Partition) Batch(index uint64) (first uint64, groups int) {
	row, start := index/p.perRow*p.row, index%p.perRow*uint64(p.Most)
	if start >= p.regular { // the smaller group at the end of the row
		return row + p.regular, 1
	}
	return row + start, int(min(uint64(p.Most), p.regular-start))
}
