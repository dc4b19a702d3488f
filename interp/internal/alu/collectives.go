package alu

import (
	"bytes"
	"cmp"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// Shuffle gives each active lane the value that x has in another lane of its team. That is
// undefined if the other lane is idle or absent.
func (u *Unit) Shuffle(how *code.ShuffleDetail, teamSize int, d, x, from *Register) {
	u.Propagate(d.Class, from)
	results := u.Overwrite(d)
	values := Register{Flags: Varying, Class: x.Class, column: u.Materialise(x)}
	sources := u.Materialise(from)
	u.Batch.EachTeam(&u.Active.Lanes, teamSize, func(low, high int) {
		isPlain := x.Class == lanes.W32 && !x.HasShadow() && u.Active.CountSpan(low, high) == high-low
		for lane := low; lane < high; lane++ {
			source := low + int(min(*At32(sources, lane), workitem.MaxLanes))
			if isPlain && source < high {
				*At32(results, lane) = *At32(values.column, source)
				continue
			}
			if !u.Active.Has(lane) {
				continue
			}
			var value uint64
			var undefined UndefinedBits
			if source < high && u.Active.Has(source) {
				value, undefined = u.Lane(&values, source), x.Undefined(source)
			} else if u.Tracking {
				undefined = UndefinedBits{d.Class.Mask(), how.Absent}
			}
			d.SetLane(lane, value)
			if !u.spare.lanes.Has(lane) {
				u.AddUndefined(lane, undefined)
			}
		}
	})
	u.AttachShadow(d)
}

// Scan combines x over the active lanes of each team that have the same key.
func (u *Unit) Scan(how *code.ScanDetail, teamSize int, d, x, key *Register) {
	if how.Kind == code.Reduce && key.Flags == 0 && !x.HasShadow() && x.Class != lanes.Bool {
		u.reduce(how, teamSize, d, x)
		return
	}
	u.Overwrite(d)
	u.BeginShadow()
	var restBuffer, membersBuffer [workitem.MaxLanes]uint16
	var keys [workitem.MaxLanes]uint64
	u.Batch.EachTeam(&u.Active.Lanes, teamSize, func(low, high int) {
		rest := restBuffer[:0]
		for lane := low; lane < high; lane++ {
			if u.Active.Has(lane) {
				rest = append(rest, uint16(lane))
				keys[lane] = u.Lane(key, lane)
			}
		}
		for len(rest) > 0 {
			var members []uint16
			members, rest = withFirstKey(&keys, rest, membersBuffer[:0])
			u.combine(how, members, d, x)
			if x.HasShadow() || key.HasShadow() {
				u.shadowScan(how.Kind, members, d, x, key)
			}
		}
	})
	u.AttachShadow(d)
	if how.Kind == code.Reduce {
		u.Settle(d)
	}
}

// reduce is Scan for the usual case: a total of defined numbers over whole teams.
func (u *Unit) reduce(how *code.ScanDetail, teamSize int, d, x *Register) {
	values, results := u.Materialise(x), u.Overwrite(d)
	u.Batch.EachTeam(&u.Active.Lanes, teamSize, func(low, high int) {
		if x.Class == lanes.W32 {
			reduceTeam(how, &u.Active, low, unsafe.Slice(At32(values, 0), high), unsafe.Slice(At32(results, 0), high))
		} else {
			reduceTeam(how, &u.Active, low, unsafe.Slice(At64(values, 0), high), unsafe.Slice(At64(results, 0), high))
		}
	})
	u.Settle(d)
}

// reduceTeam takes the lanes from low to the end of the columns.
func reduceTeam[T uint32 | uint64](how *code.ScanDetail, active *LaneSet, low int, values, results []T) {
	first := active.Next(low)
	total := values[first]
	if how.Op.Narrow() == lanes.Or32 && active.CountSpan(first, len(values)) == len(values)-first { // as in a ballot
		for _, value := range values[first+1:] {
			total |= value
		}
	} else {
		for lane := first + 1; lane < len(values); lane++ {
			if active.Has(lane) {
				total = T(how.Combine(uint64(total), uint64(values[lane])))
			}
		}
	}
	for lane := first; lane < len(results); lane++ {
		results[lane] = total
	}
}

// IsSharedByTeams reports whether it is plain that the active lanes of each team agree on a register.
func (u *Unit) IsSharedByTeams(x *Register, teamSize int) bool {
	if x.Class == lanes.Bool {
		return x.IsUniform()
	}
	column, size := u.Materialise(x), int(x.Class.ChunkBytes())/lanes.Chunk
	isShared := true
	u.Batch.EachTeam(&u.Active.Lanes, teamSize, func(low, high int) {
		values := Bytes(column, low*size, (high-low)*size)
		isShared = isShared && bytes.HasPrefix(values, values[size:])
	})
	return isShared
}

// withFirstKey splits some lanes into those that have the first one's key, and the rest.
func withFirstKey(keys *[workitem.MaxLanes]uint64, all, buffer []uint16) (members, rest []uint16) {
	wanted := keys[all[0]]
	members, rest = buffer, all[:0]
	for _, lane := range all {
		if keys[lane] == wanted {
			members = append(members, lane)
		} else {
			rest = append(rest, lane)
		}
	}
	return members, rest
}

func (u *Unit) combine(how *code.ScanDetail, members []uint16, d, x *Register) {
	total := how.Identity
	for i, lane := range members {
		before := total
		total = u.Lane(x, int(lane))
		if i > 0 {
			total = how.Combine(before, total)
		}
		switch how.Kind {
		case code.Inclusive:
			d.SetLane(int(lane), total)
		case code.Exclusive:
			d.SetLane(int(lane), before)
		}
	}
	if how.Kind == code.Reduce {
		for _, lane := range members {
			d.SetLane(int(lane), total)
		}
	}
}

// shadowScan marks the results that the first undefined input reaches.
func (u *Unit) shadowScan(kind code.ScanKind, members []uint16, d, x, key *Register) {
	for i, lane := range members {
		cause := cmp.Or(x.Undefined(int(lane)), key.Undefined(int(lane)))
		if cause.Bits == 0 {
			continue
		}
		reached := members
		switch kind {
		case code.Inclusive:
			reached = members[i:]
		case code.Exclusive:
			reached = members[i+1:]
		}
		for _, other := range reached {
			u.AddUndefined(int(other), UndefinedBits{d.Class.Mask(), cause.Origin})
		}
		return
	}
}
