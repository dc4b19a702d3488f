package race

import "math/bits"

// A clock says, for some work-items, sub-groups, groups and copies, up to what time their accesses
// are ordered before something. Nil is the empty clock.
//
// It is a persistent Patricia tree, so that versions share nearly all their structure. But where many
// work-items hear of one another, any two differ in most keys, and nearly every question is about
// the release that was acquired last. So a join that would be dear only notes its two parts, and a
// question is first put to the nearest of those. They become a tree when that does not settle it.
type clock struct {
	key         uint64 // of a leaf; the prefix of a branch
	left, right *clock
	time        uint32 // of a leaf
	// level is one more than the bit on which a branch splits, and 0 in a leaf.
	level uint8
	// isUnion marks the join of left and right. Once it has been worked out, left is the tree and right is nil.
	isUnion bool
	// isHearsay marks a union whose left part is what a work-item knew when it released the right.
	isHearsay bool
	// searches counts the long searches of a union.
	searches uint8
}

type keyKind uint64

const (
	itemKey keyKind = iota << 30
	subGroupKey
	groupKey
	copyKey
)

func key(group uint32, kind keyKind, index int) uint64 {
	return uint64(group)<<32 | uint64(kind) | uint64(index)
}

// bit returns the one on which a branch splits.
func (c *clock) bit() uint64 { return 1 << (c.level - 1) }

// current returns the tree of a union that has been worked out, and any other clock as it is.
func (c *clock) current() *clock {
	if c != nil && c.isUnion && c.right == nil {
		return c.left
	}
	return c
}

// at returns the time before which a key's accesses are behind the clock.
func (c *clock) at(key uint64) uint32 { return c.tree().find(key) }

// find is at for a tree.
func (c *clock) find(key uint64) uint32 {
	for c != nil && c.level != 0 {
		if key&c.bit() == 0 {
			c = c.left
		} else {
			c = c.right
		}
	}
	if c == nil || c.key != key {
		return 0
	}
	return c.time
}

const (
	// maxNearest is how many parts of a union are asked before it is worked out.
	maxNearest = 64
	// So it is too after maxSearches that each had to ask longSearch parts.
	longSearch, maxSearches = 6, 24
)

func (c *clock) isWorthWorkingOut() bool {
	c.searches = min(c.searches+1, maxSearches)
	return c.searches == maxSearches
}

// An epoch is a time of the work-item, team or copy that a key stands for.
type epoch struct {
	key  uint64
	time uint32
}

// nearest returns a time past the given one that some near part of the clock has for any of some
// keys. If it finds none, it reports whether that is because the whole clock has none.
func (c *clock) nearest(keys []uint64, after uint32, s *search) (found epoch, isSettled bool) {
	s.near, s.far = append(s.near[:0], c), s.far[:0]
	near, far := 0, 0
	for asked := range maxNearest {
		if asked == longSearch && c.isWorthWorkingOut() {
			return epoch{}, false
		}
		var part *clock
		switch {
		case near < len(s.near):
			part = s.near[near].current()
			near++
		case far < len(s.far):
			part = s.far[far].current()
			far++
		default:
			return epoch{}, true
		}
		switch {
		case !part.isUnion:
			for _, key := range keys {
				if time := part.find(key); time > after {
					return epoch{key, time}, true
				}
			}
		case part.isHearsay:
			s.near, s.far = append(s.near, part.right), append(s.far, part.left)
		default:
			s.near = append(s.near, part.right, part.left)
		}
	}
	return epoch{}, false
}

// A search holds the parts that nearest has yet to ask.
type search struct{ near, far []*clock }

// joinOwn joins what a work-item knows and the clock of its own accesses.
func joinOwn(known, own *clock) *clock {
	if known == nil || own == nil {
		return join(known, own)
	}
	return &clock{left: known, right: own, isUnion: true, isHearsay: true}
}

// tree works a union out. It keeps a stack of its own, since a chain of unions may be millions long.
func (c *clock) tree() *clock {
	c = c.current()
	if c == nil || !c.isUnion {
		return c
	}
	for stack := []*clock{c}; len(stack) > 0; {
		top := stack[len(stack)-1]
		switch left, right := top.left.current(), top.right.current(); {
		case right == nil:
			stack = stack[:len(stack)-1]
		case left.isUnion:
			stack = append(stack, left)
		case right.isUnion:
			stack = append(stack, right)
		default:
			m := merger{effort: -1}
			top.left, top.right = m.merge(left, right), nil
		}
	}
	return c.left
}

func (c *clock) with(key uint64, time uint32) *clock {
	c = c.current()
	if time == 0 || c != nil && !c.isUnion && time <= c.find(key) {
		return c
	}
	return join(c, &clock{key: key, time: time})
}

// maxEagerEffort is how many pairs of nodes a join compares before it gives up and makes a union.
const maxEagerEffort = 12

// join returns the later of two clocks at every key, and one of them where that is plain. The
// second should be the newer.
func join(a, b *clock) *clock {
	a, b = a.current(), b.current()
	switch {
	case a == nil:
		return b
	case b == nil || a == b || a.isUnion && (a.left == b || a.right == b):
		return a
	case b.isUnion && (b.left == a || b.right == a):
		return b
	case !a.isUnion && !b.isUnion:
		m := merger{effort: maxEagerEffort}
		if joined := m.merge(a, b); m.effort != 0 {
			return joined
		}
	}
	return &clock{left: a, right: b, isUnion: true}
}

// A merger joins trees. When its effort reaches 0 it has given up, and its result means nothing.
type merger struct{ effort int }

// prefix returns the bits of a key above the given one.
func prefix(key, bit uint64) uint64 { return key &^ (bit<<1 - 1) }

func (m *merger) merge(a, b *clock) *clock {
	if a == b || m.effort == 0 {
		return a
	}
	m.effort--
	if a.level < b.level {
		a, b = b, a
	}
	switch {
	case a.level == 0 && a.key == b.key:
		if b.time > a.time {
			return b
		}
		return a
	case a.level == 0 || prefix(b.key, a.bit()) != a.key:
		branch := &clock{level: uint8(bits.Len64(a.key ^ b.key)), left: a, right: b}
		branch.key = prefix(a.key, branch.bit())
		if a.key&branch.bit() != 0 {
			branch.left, branch.right = b, a
		}
		return branch
	}
	left, right := a.left, a.right
	switch {
	case a.level == b.level:
		left, right = m.merge(left, b.left), m.merge(right, b.right)
		if left == b.left && right == b.right {
			return b
		}
	case b.key&a.bit() == 0:
		left = m.merge(left, b)
	default:
		right = m.merge(right, b)
	}
	if left == a.left && right == a.right || m.effort == 0 {
		return a
	}
	return &clock{key: a.key, level: a.level, left: left, right: right}
}

// A joinCache spares joining the same two clocks for one lane after another.
type joinCache struct{ a, b, joined *clock }

func (c *joinCache) join(a, b *clock) *clock {
	if a != c.a || b != c.b {
		*c = joinCache{a, b, join(a, b)}
	}
	return c.joined
}
