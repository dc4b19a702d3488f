package race

import "math/bits"

// A clock says, for some work-items, sub-groups, groups and copies, up to what time their accesses
// are ordered before something. It is a persistent Patricia tree, so that a chain of a million
// releases shares nearly all its structure, and joining two versions costs only their difference.
// Nil is the empty clock.
type clock struct {
	key         uint64 // of a leaf; the prefix of a branch
	bit         uint64 // on which a branch splits; 0 in a leaf
	time        uint32
	left, right *clock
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

// at returns the time before which a key's accesses are behind the clock.
func (c *clock) at(key uint64) uint32 {
	for c != nil && c.bit != 0 {
		if key&c.bit == 0 {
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

func (c *clock) with(key uint64, time uint32) *clock {
	if time <= c.at(key) {
		return c
	}
	return join(c, &clock{key: key, time: time})
}

// prefix returns the bits of a key above the given one.
func prefix(key, bit uint64) uint64 { return key &^ (bit<<1 - 1) }

// join returns the later of two clocks at every key, and one of them where it can.
func join(a, b *clock) *clock {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	case a.bit < b.bit:
		a, b = b, a
	}
	switch {
	case a.bit == 0 && a.key == b.key:
		if b.time > a.time {
			return b
		}
		return a
	case a.bit == 0 || prefix(b.key, a.bit) != a.key:
		bit := uint64(1) << (bits.Len64(a.key^b.key) - 1)
		if a.key&bit != 0 {
			a, b = b, a
		}
		return &clock{key: prefix(a.key, bit), bit: bit, left: a, right: b}
	}
	left, right := a.left, a.right
	switch {
	case a.bit == b.bit:
		left, right = join(left, b.left), join(right, b.right)
		if left == b.left && right == b.right {
			return b
		}
	case b.key&a.bit == 0:
		left = join(left, b)
	default:
		right = join(right, b)
	}
	if left == a.left && right == a.right {
		return a
	}
	return &clock{key: a.key, bit: a.bit, left: left, right: right}
}

// A joinCache spares joining the same two clocks for one lane after another.
type joinCache struct{ a, b, joined *clock }

func (c *joinCache) join(a, b *clock) *clock {
	if a != c.a || b != c.b {
		*c = joinCache{a, b, join(a, b)}
	}
	return c.joined
}
