package race

import (
	"bytes"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A loop would leave a record for each iteration. These let one record stand for the next as well.

// sameReach reports whether other touches, in each of its lanes, just what r does in that lane.
func (r *record) sameReach(other *record) bool {
	return r.base == other.base && r.size == other.size && r.sameSteps(other)
}

// sameSteps reports whether other's lanes are among r's, and their offsets differ only by a constant.
func (r *record) sameSteps(other *record) bool {
	if r.copy|other.copy != 0 || r.repeats|other.repeats != 1 || (r.column == nil) != (other.column == nil) ||
		other.first < r.first || other.last > r.last || r.lanes != other.lanes && !other.lanes.Within(r.lanes) {
		return false
	}
	if r.column == nil {
		return r.strides.Equal(&other.strides)
	}
	return bytes.HasPrefix(recast[byte](r.column[other.first-r.first:]), recast[byte](other.column))
}

// absorb makes r stand for a later access by the same site too, if that touches nothing new.
func (r *record) absorb(later *record) bool {
	isAlike := r.writes == later.writes && r.scope == later.scope && r.object == later.object && len(r.values) == len(later.values)
	if !isAlike || r.element != later.element || r.shift != later.shift || !r.sameReach(later) {
		return false
	}
	r.covered, r.covers = r.covered && later.covered, r.covers || later.covers
	shift, size := int(later.first-r.first), int(r.size)
	vary := func() []byte {
		if r.varied == nil {
			r.varied = zeroed[byte](&r.log.store, (int(r.last-r.first)+1)*size)
		}
		return r.varied[shift*size:]
	}
	for i, now := range later.values {
		was := r.values[i]
		switch before := was.Data[shift*was.Step:]; {
		case was.Offset != now.Offset || was.Size != now.Size:
			return false // the same row, in another order
		case was.Step == now.Step && bytes.HasPrefix(before, now.Data):
		case was.Step == size && now.Step == size && now.Size == r.size:
			for low, high := range later.lanes.Spans() {
				from, to := (low-int(later.first))*size, (high-int(later.first))*size
				markDifferences(vary()[from:], before[from:], now.Data[from:to])
			}
		default:
			for lane := range later.lanes.All() {
				index := lane - int(later.first)
				if a, b := before[index*was.Step:], now.Data[index*now.Step:][:now.Size]; !bytes.HasPrefix(a, b) {
					markDifferences(vary()[index*size+int(now.Offset+r.shift):], a, b)
				}
			}
		}
	}
	if later.varied == nil {
		return true
	}
	for lane := range later.lanes.All() {
		index := (lane - int(later.first)) * size
		for i, differs := range later.varied[index:][:size] {
			vary()[index+i] |= differs
		}
	}
	return true
}

// takesIn is absorb for records of any age. Lanes that share a flag must not seem to have written other values.
func (r *record) takesIn(later *record) bool {
	keepsFlag := !r.raisesFlag || later.raisesFlag && later.varied == nil
	return keepsFlag && r.absorb(later)
}

// cover notes that a plain write touches all that some recent read does, in the same lanes.
func (r *record) cover(earlier []*record) {
	const recent = 4
	if r.column == nil || r.usage(memory.ScopeDevice) != plainWrite || r.atomic {
		return
	}
	for _, read := range earlier[max(len(earlier)-recent, 0):] {
		if !read.writes && !read.covered && r.sameReach(read) {
			read.covered, r.covers = true, true
		}
	}
}

func markDifferences(marks, a, b []byte) {
	into, x := recast[[4]uint64](marks), recast[[4]uint64](a)
	whole := recast[[4]uint64](b)
	for i := range whole {
		m := &into[i]
		p, q := &x[i], &whole[i]
		m[0] |= p[0] ^ q[0]
		m[1] |= p[1] ^ q[1]
		m[2] |= p[2] ^ q[2]
		m[3] |= p[3] ^ q[3]
	}
	for i := 32 * len(whole); i < len(b); i++ {
		marks[i] |= a[i] ^ b[i]
	}
}

// lengthen takes in an access to the element just after or before those that each lane has
// touched, so that a loop along a row is one record.
func (r *record) lengthen(a *plugins.Access, start int64, lanes *workitem.Lanes, writes bool) bool {
	base := start + a.Base
	adjoins := base == r.base+r.size || base == r.base-a.Size
	isPlain := r.column == nil && r.repeats == 1 && a.Column == nil && r.varied == nil && a.Copy == 0 && !a.Atomic
	isAlike := r.object == a.Object && r.element == a.Size && r.writes == writes
	if !adjoins || !isPlain || !isAlike || !r.strides.Equal(&a.Strides) || *r.lanes != *lanes {
		return false
	}
	if base < r.base {
		r.base, r.shift = base, r.shift+a.Size
	}
	r.size += a.Size
	r.low, r.high = min(r.low, start+a.Low), max(r.high, start+a.High)
	r.raisesFlag = false
	if len(r.values) == 0 {
		return true
	}
	t := r.log
	before := t.store.used
	if cap(r.values)-len(r.values) < len(a.Values) {
		r.values = append(t.store.parts.take(2 * (len(r.values) + len(a.Values)))[:0], r.values...)
	}
	for _, part := range a.Values {
		part = between(part, int(r.first), int(r.last))
		part.Offset += base - r.base - r.shift
		part.Data = append(t.store.bytes(len(part.Data))[:0], part.Data...)
		r.values = append(r.values, part)
	}
	t.bytes += t.store.used - before
	return true
}

// extend adds the next element of a strided copy.
func (r *record) extend(next *record) bool {
	if r.copy == 0 || r.copy != next.copy || r.size != next.size || r.repeats > 1 && next.base != r.base+int64(r.repeats)*r.step {
		return false
	}
	if r.repeats == 1 {
		r.step = next.base - r.base
	}
	r.repeats++
	r.low, r.high = min(r.low, next.low), max(r.high, next.high)
	r.grain = min(r.grain, next.grain)
	return true
}
