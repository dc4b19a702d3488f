package race

import (
	"math"

	"github.com/oclsim/oclsim/memory"
)

// A viewer is one lane of a record, looking back at witnesses.
type viewer struct {
	*checker
	area   *area
	record *record
	lane   int
	// thinned has a bit for each byte of the cell to which some group wrote several values that
	// history no longer holds. That group had no race within itself.
	thinned uint8

	group                   uint32
	local                   uint16
	groupTime, subGroupTime uint32
	known                   *clock
	run                     int
	// isBehind is what cells.isBehindGroup found for lastView.
	lastView   groupView
	isBehind   bool
	memo       *clockMemo
	isGuessing bool
}

// A clockMemo keeps what clocks were found to say, since the same few are asked about again and again.
type clockMemo struct {
	entries [1 << 10]memoEntry
	search  search
}

type memoEntry struct {
	clock *clock
	epoch
}

func (m *clockMemo) entry(key uint64) *memoEntry { return &m.entries[key*0x9e3779b97f4a7c15>>54] }

// time returns one that a clock is known to have reached at a key.
func (m *clockMemo) time(c *clock, key uint64) uint32 {
	if e := m.entry(key); e.clock == c && e.key == key {
		return e.time
	}
	return 0
}

// A groupView is a bucket, and what the lanes of a group may all know when they look at it.
type groupView struct {
	bucket           *witness
	known            *clock
	group, groupTime uint32
}

// moveTo takes lanes in rising order.
func (v *viewer) moveTo(lane int) {
	r := v.record
	group, local := r.batch.Locate(lane)
	v.lane = lane
	v.group, v.local = uint32(group), uint16(local)
	v.known = nil
	v.groupTime, v.subGroupTime = r.times(r.batch, lane, v.launch.SubGroupSize)
	for v.run < len(r.known) && r.known[v.run].end <= lane {
		v.run++
	}
	if v.run < len(r.known) {
		v.known = r.known[v.run].clock
	}
}

// asAnyOfGroup returns a viewer with the same clock, that is no work-item of its group in particular.
func (v *viewer) asAnyOfGroup() viewer {
	const nobody = math.MaxUint16
	anyone := *v
	anyone.local, anyone.subGroupTime = nobody, 0
	return anyone
}

func (v *viewer) subGroupOf(local uint16) int { return int(local) / v.launch.SubGroupSize }

// follows reports whether a witness happens before the viewer's access.
func (v *viewer) follows(w *witness) bool {
	r := v.record
	if r.vetted && w.group == v.group {
		return true
	}
	if w.flags&isCopy != 0 {
		if w.group != v.group {
			return w.time < v.known.at(key(w.group, copyKey, int(w.value)))
		}
		awaited := r.batch.awaited[w.value]
		return int32(w.value) == r.copy || awaited != 0 && awaited <= r.time
	}
	if w.group == v.group {
		if w.time < v.groupTime || w.local == v.local && (r.copy == 0 || r.batch.GroupLanes == 1) {
			return true
		}
		isInSubGroup := r.copy == 0 || r.batch.GroupLanes <= v.launch.SubGroupSize // a copy is its whole group's
		if w.time < v.subGroupTime && v.subGroupOf(w.local) == v.subGroupOf(v.local) && isInSubGroup {
			return true
		}
	}
	return v.known != nil && v.knows(w)
}

// surelyFollows is follows, but may say no where finding out would be dear.
func (v *viewer) surelyFollows(w *witness) bool {
	v.isGuessing = v.ordersBatches
	follows := v.follows(w)
	v.isGuessing = false
	return follows
}

// knows reports whether the viewer's clock is past a witness.
func (v *viewer) knows(w *witness) bool {
	all := [...]uint64{key(w.group, itemKey, int(w.local)), key(w.group, groupKey, 0), 0}
	if v.memo.time(v.known, all[0]) > w.time || v.hasBarriers && v.memo.time(v.known, all[1]) > w.time {
		return true
	}
	keys := all[:1]
	if v.hasBarriers {
		all[2] = key(w.group, subGroupKey, v.subGroupOf(w.local))
		keys = all[:]
	}
	found, isSettled := v.known.nearest(keys, w.time, &v.memo.search)
	if !isSettled && !v.isGuessing {
		found, _ = v.known.tree().nearest(keys, w.time, &v.memo.search)
	}
	if found.time > w.time {
		*v.memo.entry(found.key) = memoEntry{v.known, found}
	}
	return found.time > w.time
}

// resetsCounter reports whether a plain write follows the latest of a bucket of tickets. It then comes
// after all of them in the location's own order, though a fence before a ticket does not release the ticket.
func (v *viewer) resetsCounter(latest, own *witness) bool {
	if !v.synchronizes || own.flags&(wrote|isAtomic) != wrote || latest.flags&(wrote|isAtomic) != wrote|isAtomic {
		return false
	}
	site := v.launch.Sites[latest.site]
	return site.Reads && site.OrderShows && memory.Scope(latest.flags&scopeBits) >= v.area.space.scope() && v.follows(latest)
}

// shares reports whether a witness is in the viewer's own team at a scope.
func (v *viewer) shares(scope memory.Scope, w *witness) bool {
	return scope == memory.ScopeDevice || w.group == v.group &&
		(scope == memory.ScopeGroup || scope == memory.ScopeSubGroup && v.subGroupOf(w.local) == v.subGroupOf(v.local))
}

// apart reports whether no access can be ordered after both of two witnesses, neither of which is
// ordered before the viewer's, without being ordered after that too. Atomics must order nothing.
func (v *viewer) apart(a, b *witness) bool {
	switch {
	case a.group != b.group:
		return true
	case a.group != v.group || v.partialBarriers:
		return false
	case v.subGroupBarriers || v.narrowest == memory.ScopeSubGroup:
		return v.subGroupOf(a.local) != v.subGroupOf(b.local)
	}
	return a.local != b.local
}
