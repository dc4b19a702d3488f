package hazard

// Range is the bytes from Start up to End.
type Range struct{ Start, End int64 }

// Empty reports whether the range has no bytes.
func (r Range) Empty() bool { return r.End <= r.Start }

// Intersect returns the bytes that are in both ranges.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Start, other.Start), min(r.End, other.End)}
}

// Ranges is a set of bytes, as ranges that ascend and do not overlap.
type Ranges []Range

// Append adds a range that starts no earlier than the last one does.
func (rs Ranges) Append(r Range) Ranges {
	if n := len(rs); n > 0 && r.Start <= rs[n-1].End {
		rs[n-1].End = max(rs[n-1].End, r.End)
		return rs
	}
	return append(rs, r)
}

// Intersect returns the bytes that are in both sets.
func (rs Ranges) Intersect(other Ranges) Ranges {
	var both Ranges
	for len(rs) > 0 && len(other) > 0 {
		if r := rs[0].Intersect(other[0]); !r.Empty() {
			both = both.Append(r)
		}
		if rs[0].End < other[0].End {
			rs = rs[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

// Size returns the number of bytes in the set.
func (rs Ranges) Size() (size int64) {
	for _, r := range rs {
		size += r.End - r.Start
	}
	return size
}
