package race

import (
	"hash/maphash"
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Lanes that have passed just the same barriers since their group's last are a class. Two accesses
// within a class are ordered unless they lie between the same barriers, so the sieve can take classes
// as owners. They are the sub-groups, until a barrier that is masked or partial cuts them.

// owners gives each lane's owner, as its first lane, and its group.
type owners struct {
	groupLanes, lanes, teamSize int
	of                          *[workitem.MaxLanes]struct{ owner, group uint16 }
	// fingerprint tells apart those that are not teams of teamSize.
	fingerprint uint64
}

// divide makes the owners the teams of some size.
func (o *owners) divide(b *batch, teamSize int) *owners {
	if o.of == nil {
		o.of = new([workitem.MaxLanes]struct{ owner, group uint16 })
	}
	if o.groupLanes != b.GroupLanes || o.lanes < b.Lanes || o.teamSize != teamSize || o.fingerprint != 0 {
		*o = owners{groupLanes: b.GroupLanes, lanes: b.Lanes, teamSize: teamSize, of: o.of}
		b.EachTeam(&b.All, teamSize, func(low, high int) {
			for lane := low; lane < high; lane++ {
				o.of[lane].owner, o.of[lane].group = uint16(low), uint16(b.GroupOf(lane))
			}
		})
	}
	return o
}

// classes is those of one space.
type classes struct {
	owners
	// cutBy is the last barrier to have cut them, or nil while they are the sub-groups.
	cutBy *partialBarrier
}

// A partialBarrier is what is worked out about one that is masked or partial. A loop passes the same again and again.
type partialBarrier struct {
	lanes workitem.Lanes
	masks []uint64
	// members holds the lanes of all its teams, and teamOf one more than the first lane of each one's team.
	members workitem.Lanes
	teamOf  []uint16
}

// describePartial returns the description of a barrier, and makes the event's masks last.
func (w *recorder) describePartial(b *plugins.Barrier) *partialBarrier {
	p := w.lastPartial
	if p == nil || p.lanes != *b.Lanes || !slices.Equal(p.masks, b.Masks) {
		p = &partialBarrier{lanes: *b.Lanes, masks: slices.Clone(b.Masks), teamOf: make([]uint16, w.batch.Lanes)}
		w.order.eachArrived(b, nil, func(team *workitem.Lanes, _ int) {
			p.members.Join(team)
			first := uint16(team.First())
			for lane := range team.All() {
				p.teamOf[lane] = first + 1
			}
		})
		w.lastPartial = p
	}
	return p
}

// cut splits each class by the teams of a barrier.
func (c *classes) cut(b *batch, teamSize int, p *partialBarrier) {
	if c.cutBy == p {
		return
	}
	if c.cutBy == nil {
		c.divide(b, teamSize)
	}
	c.cutBy = p
	type class struct{ owner, team uint16 }
	firsts := map[class]uint16{}
	last, first := class{owner: workitem.MaxLanes}, uint16(0)
	for lane, team := range p.teamOf {
		if own := (class{c.of[lane].owner, team}); own != last {
			if _, isKnown := firsts[own]; !isKnown {
				firsts[own] = uint16(lane)
			}
			last, first = own, firsts[own]
		}
		c.of[lane].owner = first
	}
	c.fingerprint = maphash.Comparable(seed, *c.of) | 1
}
