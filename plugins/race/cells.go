package race

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// Each cell of four bytes has a list of buckets, one for each site and set of bytes that has touched
// it, and each bucket a list of witnesses: earlier accesses that a later one may yet race with. An
// access is checked against the buckets that it conflicts with, and then joins its own. That bucket
// stays short, because an access replaces those that are ordered before it, and is itself left out
// when whatever races with it must race with another there.
type cells struct {
	store     *store
	heads     paged[uint32]  // the first bucket of each cell
	witnesses paged[witness] // witness 0 stands for none
	count     uint32
	spare     uint32 // a list of witnesses to use again
	found     []conflict
	value     []byte
	memo      *clockMemo // made when a record first has a clock
	only      *bitmap    // the lines to replay; nil for all
}

const (
	cellSize = 4
	// shortBucket is how many witnesses that cannot be replaced are looked past.
	shortBucket = 4
	longBucket  = 64
)

type witness struct {
	nextBucket, next uint32
	group, time      uint32
	value            uint32 // written, or a copy's ID
	local            uint16
	site             int32
	// bytes has a bit for each byte of the cell that it touched, and varied for each that it wrote
	// several values to.
	bytes, varied uint8
	flags         witnessFlags
	// leads says, of a bucket's first, that all the others are ordered before it.
	leads bool
}

type witnessFlags uint8

const (
	scopeBits witnessFlags = 3
	wrote     witnessFlags = 4 << (iota - 1)
	isAtomic
	isGuess
	isCopy
	hasValue // a plain write whose value is known
	isInFlight
)

// bucketFlags are those that a bucket's witnesses share.
const bucketFlags = scopeBits | wrote | isAtomic | isGuess | isCopy

// A conflict is the races of one record with one other site.
type conflict struct {
	other     witness // that the first of lanes raced with
	offset    int64   // of that race
	lanes     workitem.Lanes
	low, high int64
	count     int64
	// lane and element are the access that was counted last.
	lane    int
	element int64
}

func (c *cells) reset() {
	c.store.reset()
	c.heads.reset()
	c.witnesses.reset()
	c.count, c.spare = 0, 0
}

func (c *cells) at(index uint32) *witness { return c.witnesses.existing(index) }

func (c *cells) add(w witness) uint32 {
	index := c.spare
	if index != 0 {
		c.spare = c.at(index).next
	} else {
		c.count++
		index = c.count
	}
	*c.witnesses.at(int64(index), c.store) = w
	return index
}

func (r *record) flags() witnessFlags {
	flags := witnessFlags(r.scope)
	add := func(flag witnessFlags, applies bool) {
		if applies {
			flags |= flag
		}
	}
	add(wrote, r.writes)
	add(isAtomic, r.atomic)
	add(isGuess, r.guess)
	add(isCopy, r.copy != 0)
	add(hasValue, len(r.values) > 0)
	return flags
}

// replay checks and notes each lane of a record. What it returns is valid until the next call.
func (c *cells) replay(ch *checker, a *area, r *record) []conflict {
	c.found = c.found[:0]
	if ch.isExhausted(r.site) || ch.launch.Overdue.Load() || c.only.misses(r.low, r.high) {
		return nil
	}
	if c.memo == nil && r.known != nil {
		c.memo = new(clockMemo)
	}
	v := viewer{checker: ch, area: a, memo: c.memo, record: r, lane: -1}
	flags := r.flags()
	if flags&hasValue != 0 {
		c.value = slices.Grow(c.value[:0], int(r.size)+2*cellSize)[:r.size+2*cellSize]
	}
	var perGroup int64
	if a.space == local { // each has its own
		perGroup = a.size/cellSize + 1
	}
	r.each(func(lane, index int, offset int64) {
		if c.only.misses(offset, offset+r.size) {
			return
		}
		v.moveTo(lane)
		own := witness{site: int32(r.site.ID), group: v.group, local: v.local, time: r.time, flags: flags, value: uint32(r.copy)}
		if flags&hasValue != 0 {
			r.written(index, c.value[offset%cellSize:])
		}
		first, end := offset/cellSize, offset+r.size
		for cell := first; cell*cellSize < end; cell++ {
			if c.only != nil && !c.only.has(cell*cellSize>>lineShift) {
				continue
			}
			from, to := max(offset-cell*cellSize, 0), min(end-cell*cellSize, cellSize)
			own.bytes = 1<<to - 1<<from
			if own.flags&hasValue != 0 {
				own.value = binary.LittleEndian.Uint32(c.value[(cell-first)*cellSize:]) & valueMask(own.bytes)
				own.varied = 0
				if a.varied != nil {
					v.thinned = a.varied[cell/2] >> (cell % 2 * cellSize)
				}
				for i := from; i < to && r.varied != nil; i++ {
					own.varied |= min(r.varied[int64(index)*r.size+cell*cellSize+i-offset], 1) << i
				}
			}
			c.visit(&v, c.heads.at(cell+perGroup*int64(r.batch.GroupOf(lane)), c.store), own, cell*cellSize, offset)
		}
	})
	return c.found
}

// valueMask turns a bit for each byte into eight.
func valueMask(bytes uint8) uint32 { return uint32(bytes) * 0x204081 & 0x1010101 * 0xff }

func (c *cells) visit(v *viewer, head *uint32, own witness, cellStart, offset int64) {
	var home *witness
	for index := *head; index != 0; {
		bucket := c.at(index)
		if bucket.site == own.site && bucket.bytes == own.bytes && (bucket.flags^own.flags)&bucketFlags == 0 {
			home = bucket
		}
		shared := bucket.bytes & own.bytes
		if shared != 0 && mayConflict(bucket.flags, own.flags) && !v.isSaturated(bucket.site, own.site) {
			if other := c.racing(v, bucket, &own); other != nil {
				element := offset + max(cellStart-offset, 0)/v.record.element*v.record.element
				c.note(v.lane, other, element, cellStart+int64(bits.TrailingZeros8(shared)))
			}
		}
		index = bucket.nextBucket
	}
	if home == nil {
		own.leads = true
		own.nextBucket = *head
		*head = c.add(own)
		return
	}
	c.join(v, home, own)
}

func mayConflict(a, b witnessFlags) bool {
	const deviceAtomic = isAtomic | witnessFlags(memory.ScopeDevice)
	guessed := a&isGuess != 0 && b&isAtomic != 0 || b&isGuess != 0 && a&isAtomic != 0
	return (a|b)&wrote != 0 && a&b&deviceAtomic != deviceAtomic && !guessed
}

// racing returns a witness of a bucket that races with an access, or nil.
func (c *cells) racing(v *viewer, bucket, own *witness) *witness {
	scope := memory.ScopeItem
	if bucket.flags&own.flags&isAtomic != 0 {
		scope = memory.Scope(min(bucket.flags&scopeBits, own.flags&scopeBits))
	}
	if bucket.leads && bucket.next != 0 && v.follows(bucket) {
		return nil
	}
	if bucket.next != 0 && own.flags&wrote == 0 && c.isBehindGroup(v, bucket) {
		return nil
	}
	if v.resetsCounter(bucket, own) {
		return nil
	}
	for w, seen := bucket, 1; ; w, seen = c.at(w.next), seen+1 {
		shared := w.bytes & own.bytes
		sameValue := w.flags&own.flags&hasValue != 0 && (w.value^own.value)&valueMask(shared) == 0 && (w.varied|own.varied)&shared == 0 &&
			(v.thinned&shared == 0 || w.group == own.group)
		if (!sameValue || !v.area.sameValue.Load()) && !v.follows(w) && !v.shares(scope, w) {
			if !sameValue {
				return w
			}
			v.area.sameValue.Store(true)
		}
		if w.next == 0 {
			// All of a long bucket is behind this write, which can stand for it from now on.
			if seen > longBucket && own.flags&(wrote|isAtomic) == wrote && bucket.flags&hasValue == 0 {
				w.next = c.spare
				c.spare = bucket.next
				bucket.next = 0
			}
			return nil
		}
	}
}

// isBehindGroup reports whether all of a bucket of writes is ordered before a read, for reasons that
// the reader shares with its group. Many often read what many wrote, so the answer is kept.
func (c *cells) isBehindGroup(v *viewer, bucket *witness) bool {
	asked := groupView{bucket, v.known, v.group, v.groupTime}
	if asked == v.lastView {
		return v.isBehind
	}
	anyone, w := v.asAnyOfGroup(), bucket
	for w.next != 0 && anyone.follows(w) {
		w = c.at(w.next)
	}
	v.lastView, v.isBehind = asked, anyone.follows(w)
	return v.isBehind
}

func (c *cells) note(lane int, other *witness, offset, racedAt int64) {
	i := slices.IndexFunc(c.found, func(f conflict) bool { return f.other.site == other.site })
	if i < 0 {
		i = len(c.found)
		c.found = append(c.found, conflict{other: *other, offset: racedAt, low: offset, high: offset, lane: -1})
	}
	f := &c.found[i]
	f.lanes.Add(lane)
	if f.lane != lane || f.element != offset {
		f.count++
		f.lane, f.element = lane, offset
	}
	f.low, f.high = min(f.low, offset), max(f.high, offset)
}

// join adds an access to its bucket, in front, and drops the witnesses that it makes needless.
func (c *cells) join(v *viewer, bucket *witness, own witness) {
	// A write of another value stays, since a third may write this one's value and race with that.
	alike := func(w *witness) bool {
		return own.flags&hasValue == 0 || w.value == own.value && w.varied == own.varied
	}
	var previous *witness
	var cover cover
	var keptOther *witness
	kept, replaced := 0, false
	limit := longBucket
	if v.synchronizes {
		limit = shortBucket
	}
	w, followsAll := bucket, false
	own.leads = own.flags&isCopy == 0
	for w != nil && kept < limit {
		var next *witness
		if w.next != 0 {
			next = c.at(w.next)
		}
		follows := followsAll || v.surelyFollows(w)
		followsAll = followsAll || follows && w == bucket && w.leads
		own.leads = own.leads && follows
		// An atomic stands only for those of its own team, since a third may share a scope with it alone.
		needless := follows && (own.flags&isAtomic == 0 || v.shares(v.narrowest, w)) &&
			(alike(w) || keptOther != nil && (kept >= shortBucket || outranks(&own, w, keptOther)))
		switch {
		case needless && w == bucket:
			replaced, previous = true, w
		case needless:
			index := previous.next
			previous.next = w.next
			w.next = c.spare
			c.spare = index
		default:
			if !follows && !v.synchronizes && !replaced && own.flags&isCopy == 0 && cover.add(v, w, alike(w)) {
				return
			}
			kept++
			previous = w
			if follows && keptOther == nil {
				keptOther = w
			}
		}
		w = next
	}
	own.leads = own.leads && (w == nil || followsAll)
	own.nextBucket, own.next = bucket.nextBucket, bucket.next
	if !replaced {
		own.next = c.add(*bucket)
	}
	*bucket = own
}

// outranks reports whether, at each byte where an old write differs from own, a newer one does.
func outranks(own, old, newer *witness) bool {
	for i := range cellSize {
		differs := func(w *witness) bool { return byte((w.value^own.value)>>(8*i)) != 0 || (w.varied|own.varied)>>i&1 != 0 }
		if differs(old) && !differs(newer) {
			return false
		}
	}
	return true
}

// A cover collects witnesses that are not ordered before an access, until whatever races with the
// access must race with one of them. A later access can be ordered after only one of several that
// are apart, and can write the value of only one of several that differ.
type cover struct {
	alike  *witness
	others [2]*witness
}

func (c *cover) add(v *viewer, w *witness, alike bool) (complete bool) {
	if alike {
		if c.alike != nil && v.apart(c.alike, w) {
			return true
		}
		c.alike = w
	}
	for i, other := range c.others {
		if other == nil {
			c.others[i] = w
			return false
		}
		if other.value == w.value || !v.apart(other, w) {
			return false
		}
	}
	return true
}
