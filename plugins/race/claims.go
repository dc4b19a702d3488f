package race

import (
	"slices"
	"sync"

	"github.com/oclsim/oclsim/memory"
)

// claims says which bytes of an area some batches have used, and how. An area has as many sets of
// claims as threads have needed at once, so that none waits for another or shares its cache lines.
// They are compared when the launch ends.
type claims struct {
	mu sync.Mutex
	// grain is log2 of the bytes that a bit stands for. It is as coarse as the records allow.
	grain uint8
	size  int64
	used  [usages]bitmap
	store store
}

const coarsestClaim = 2

func newClaims(size int64) *claims {
	c := &claims{size: size, grain: coarsestClaim, store: store{scratch: size < smallArea}}
	for u := range c.used {
		c.used[u] = newBitmap(size >> c.grain)
	}
	return c
}

// refine makes a bit stand for no more bytes than a grain gives.
func (c *claims) refine(grain uint8) {
	if grain >= c.grain {
		return
	}
	shift := c.grain - grain
	var finer []word
	for u, coarse := range c.used {
		c.used[u] = newBitmap(c.size >> grain)
		for words := range coarse.eachPage() {
			finer = finer[:0]
			for _, w := range words {
				w.eachSpan(func(low, high int64) { finer = appendSpan(finer, low<<shift, high<<shift) })
			}
			c.used[u].add(finer, &c.store)
		}
	}
	c.grain = grain
}

// A request is the bytes that some records would claim, and what comes of that.
type request struct {
	words [usages][]word
	// written counts the bits of the plain writes, each as often as it is written.
	written int64
	// conflicts holds the bits that were claimed before with a usage that conflicts.
	conflicts []word
	// sharesFlag says that a flag was written where it had been before.
	sharesFlag bool

	spare []word
}

func (q *request) reset() {
	for u := range q.words {
		q.words[u] = q.words[u][:0]
	}
	q.written, q.sharesFlag = 0, false
	q.conflicts = q.conflicts[:0]
}

// describe starts a request for some records.
func (c *claims) describe(q *request, records ...*record) {
	q.reset()
	var scattered [usages]int
	for _, r := range records {
		c.refine(r.grain)
		if r.column != nil || r.repeats > 1 {
			scattered[r.usage(memory.ScopeDevice)] += r.accesses()
		}
	}
	for u, count := range scattered { // a list that grows in steps would touch five times the memory
		q.words[u] = slices.Grow(q.words[u], count+1)
	}
	for _, r := range records {
		u := r.usage(memory.ScopeDevice)
		q.words[u] = r.appendWords(q.words[u], c.grain)
		if u == plainWrite {
			q.written += int64(r.accesses()) * r.size >> c.grain
		}
	}
}

// mayConflict reports whether anything is claimed with a usage that some record's conflicts with.
func (c *claims) mayConflict(records []*record) bool {
	for v := range c.used {
		conflicts := func(r *record) bool { return r.usage(memory.ScopeDevice).conflicts(usage(v)) }
		if !c.used[v].isEmpty() && slices.ContainsFunc(records, conflicts) {
			return true
		}
	}
	return false
}

// check finds a request's conflicts, and if asked whether it shares a flag.
func (c *claims) check(q *request, seeksSameValue bool) {
	for u, words := range q.words {
		for v := range c.used {
			if usage(u).conflicts(usage(v)) {
				q.conflicts = c.used[v].appendCommon(q.conflicts, words)
			}
		}
	}
	if seeksSameValue {
		q.spare = c.used[flagWrite].appendCommon(q.spare[:0], q.words[flagWrite])
		q.sharesFlag = q.sharesFlag || len(q.spare) > 0
	}
}

// grant makes a request's claims, and returns how many bits of each usage are new.
func (c *claims) grant(q *request) (fresh [usages]int64) {
	for u, words := range q.words {
		fresh[u] = c.used[u].add(words, &c.store)
	}
	return fresh
}

// isApart reports whether a request that was granted is sure to have no conflict within itself.
func (c *claims) isApart(q *request, fresh *[usages]int64) bool {
	if fresh[plainWrite] != q.written || len(q.words[flagWrite]) > 0 {
		return false
	}
	q.spare = q.spare[:0]
	for u, words := range q.words {
		for v := range u {
			if usage(u).conflicts(usage(v)) {
				q.spare = c.used[v].appendCommon(q.spare, words)
			}
		}
	}
	return len(q.spare) == 0
}

// absorb adds another set's claims, and leaves in a request where the two conflict.
func (c *claims) absorb(other *claims, q *request, seeksSameValue bool) {
	c.refine(other.grain)
	other.refine(c.grain)
	q.reset()
	eachPage := func(visit func()) {
		for u := range other.used {
			for q.words[u] = range other.used[u].eachPage() {
				visit()
			}
			q.words[u] = nil
		}
	}
	eachPage(func() { c.check(q, seeksSameValue) })
	eachPage(func() { c.grant(q) })
}

// appendWords appends the bits that stand for a record's bytes.
func (r *record) appendWords(words []word, grain uint8) []word {
	grain &= 63
	if r.column == nil && r.repeats == 1 {
		if run := r.adjoiningLanes(); run > 1 {
			return r.appendRuns(words, grain, run)
		}
	}
	if r.size != 1<<r.grain || r.size > 64 {
		r.each(func(_, _ int, offset int64) { words = appendSpan(words, offset>>grain, (offset+r.size-1)>>grain+1) })
		return words
	}
	// Each access is within one word, and neighbours often in the same.
	start := len(words)
	words = slices.Grow(words, r.accesses()+1)
	list := wordList{words: words[start:cap(words)], own: 1<<max(r.size>>grain, 1) - 1, grain: grain}
	list.words[0] = word{index: r.low >> grain >> 6}
	switch {
	case r.column == nil && r.repeats > 1:
		list.addSteps(r.base, r.step, int(r.repeats))
	case r.column == nil:
		r.each(func(_, _ int, offset int64) { list.addSteps(offset, 0, 1) })
	case r.repeats > 1:
		list.addAll(r.base, r.column)
	default:
		for first, end := range r.lanes.Spans() {
			list.addAll(r.base, r.column[first-int(r.first):end-int(r.first)])
		}
	}
	return words[:start+list.last+1]
}

// adjoiningLanes returns how many lanes of a batch at a time have no gap between their strided accesses.
func (r *record) adjoiningLanes() int {
	b := r.batch
	row := b.Linear(r.size)
	switch step := r.strides[0]; {
	case r.strides.Zero() || r.strides.Equal(&row):
		return b.Lanes
	case step >= -r.size && step <= r.size:
		return int(b.Size[0])
	}
	return 1
}

func (r *record) appendRuns(words []word, grain uint8, run int) []word {
	coordinates := r.batch.Coordinates
	for lane, end := range r.lanes.Spans() {
		for next := lane - lane%run + run; lane < end; lane, next = next, next+run {
			first, last := r.strides.At(coordinates[lane]), r.strides.At(coordinates[min(next, end)-1])
			words = appendSpan(words, (r.base+min(first, last))>>grain, (r.base+max(first, last)+r.size-1)>>grain+1)
		}
	}
	return words
}

// A wordList collects accesses of one size, in room that is there already.
type wordList struct {
	words []word
	last  int
	own   uint64 // the bits of an access at the start of a word
	grain uint8
}

func (l *wordList) addSteps(start, step int64, count int) {
	for i := range int64(count) {
		bit := (start + i*step) >> (l.grain & 63)
		if bit>>6 != l.words[l.last].index {
			l.last++
			l.words[l.last] = word{index: bit >> 6}
		}
		l.words[l.last].mask |= l.own << (bit & 63)
	}
}

func (l *wordList) addAll(base int64, offsets []int32) {
	words, last := l.words, l.last
	current := words[last]
	for _, offset := range offsets {
		bit := (base + int64(offset)) >> (l.grain & 63)
		if bit>>6 != current.index {
			last++
			current.mask = 0
		}
		current.index = bit >> 6
		current.mask |= l.own << (bit & 63)
		words[last] = current
	}
	l.last = last
}
