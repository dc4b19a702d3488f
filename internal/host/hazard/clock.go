package hazard

import "math/bits"

// A clock holds a stamp for each of some chains. It is a Patricia tree on their ids, as in Okasaki
// and Gill's "Fast Mergeable Integer Maps". Its stamps never change, so a task shares most of its
// clock with those before it, and a merge costs only as much as it has to learn. Nil is the empty clock.
type clock struct {
	stamp            // of a leaf
	low, high *clock // of a branch
	// Its chains have some of the span ids from first on. The span is a power of two, and 1 for a leaf.
	first, span uint64
	// maker, for a branch, is that of a task which is or follows all in it. So then does whatever follows that task.
	maker *stamp

	settled   bool // all its stamps are known to be
	continued bool // none of them ends its chain
}

func leafOf(s stamp) *clock { return &clock{stamp: s, first: s.chain.id, span: 1} }

func (c *clock) isLeaf() bool          { return c.span == 1 }
func (c *clock) spans(id uint64) bool  { return id&^(c.span-1) == c.first }
func (c *clock) isHigh(id uint64) bool { return id&(c.span/2) != 0 }

// unsettled returns the clock, or nil if it is known to say nothing any more.
func (c *clock) unsettled() *clock {
	if c == nil || c.settled || c.isLeaf() && c.isSettled() {
		return nil
	}
	return c
}

// positionIn returns that of the clock's stamp for a chain, or 0.
func (c *clock) positionIn(of *chain) uint64 {
	for c != nil && !c.isLeaf() {
		if c.isHigh(of.id) {
			c = c.high
		} else {
			c = c.low
		}
	}
	if c == nil || c.chain != of {
		return 0
	}
	return c.position
}

// appendChains appends the clock's chains to a list, until that has some number.
func (c *clock) appendChains(chains []*chain, limit int) []*chain {
	switch {
	case c == nil || len(chains) >= limit:
		return chains
	case c.isLeaf():
		return append(chains, c.chain)
	}
	return c.high.appendChains(c.low.appendChains(chains, limit), limit)
}

// halvesIn returns the parts of the clock in each half of a branch whose span holds its own.
func (c *clock) halvesIn(branch *clock) (low, high *clock) {
	switch {
	case c.span == branch.span:
		return c.low, c.high
	case branch.isHigh(c.first):
		return nil, c
	}
	return c, nil
}

// merge returns a part of the task's own clock, with what another clock adds to it.
func (t *Task) merge(own, other *clock) *clock {
	own, other = own.unsettled(), other.unsettled()
	switch {
	case own == nil:
		return other
	case other == nil || other == own || !other.isLeaf() && t.reaches(*other.maker):
		return own
	}
	wider := own
	if other.span > own.span {
		wider = other
	}
	switch {
	case !wider.spans(own.first) || !wider.spans(other.first):
		return t.link(own, other)
	case wider.isLeaf() && other.position > own.position:
		return other
	case wider.isLeaf():
		return own
	}
	ownLow, ownHigh := own.halvesIn(wider)
	otherLow, otherHigh := other.halvesIn(wider)
	low, high := t.merge(ownLow, otherLow), t.merge(ownHigh, otherHigh)
	switch {
	case low == nil:
		return high
	case high == nil:
		return low
	case low == own.low && high == own.high:
		return own
	case low == other.low && high == other.high:
		return other
	}
	return t.link(low, high)
}

// link returns the branch over two clocks whose spans are apart.
func (t *Task) link(low, high *clock) *clock {
	if high.first < low.first {
		low, high = high, low
	}
	span := uint64(1) << bits.Len64(low.first^high.first)
	return &clock{low: low, high: high, first: low.first &^ (span - 1), span: span, maker: t.stamp}
}

// endedChain returns a chain whose last task the clock has, or nil. Continuing one keeps the chains
// as few as the tasks that can run at once.
func (c *clock) endedChain() *chain {
	switch {
	case c == nil || c.continued:
		return nil
	case c.isLeaf() && c.endsChain():
		return c.chain
	}
	ended := c.low.endedChain()
	if ended == nil {
		ended = c.high.endedChain()
	}
	c.continued = ended == nil
	return ended
}

func (c *clock) settle() {
	if c == nil || c.settled {
		return
	}
	c.settled = true
	if c.isLeaf() {
		c.stamp.settle()
	}
	c.low.settle()
	c.high.settle()
}
