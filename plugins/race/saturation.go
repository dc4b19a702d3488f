package race

import (
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A thoroughly racy kernel would be many times slower than its corrected twin if every race were
// counted, and that would tell its author nothing. So a pair of sites that has raced often enough is
// saturated, and no longer looked for. Either site may still race with a third.

// enough is how often two sites must race to be saturated.
const enough = 1 << 16

// maxPairedSites is how many sites are still quicker to sieve in pairs than to replay.
const maxPairedSites = 24

type sitePair [2]int32

func pairOf(a, b int32) sitePair { return sitePair{min(a, b), max(a, b)} }

type tally struct {
	countMu    sync.Mutex
	counts     map[sitePair]int64
	saturation atomic.Pointer[saturation] // nil until some pair is saturated
}

// A saturation never changes, so that it is read without a lock.
type saturation struct {
	pairs map[sitePair]bool
	// exhausted marks, by ID, the sites that are saturated with every site that they could race with.
	exhausted []bool
}

func (t *tally) isSaturated(a, b int32) bool {
	s := t.saturation.Load()
	return s != nil && s.pairs[pairOf(a, b)]
}

func (t *tally) isExhausted(site *plugins.Site) bool {
	s := t.saturation.Load()
	return s != nil && s.exhausted[site.ID]
}

// count adds to the races of two sites, and reports whether that saturates them.
func (c *checker) count(a, b int32, n int64) bool {
	c.countMu.Lock()
	defer c.countMu.Unlock()
	if c.counts == nil {
		c.counts = map[sitePair]int64{}
	}
	pair := pairOf(a, b)
	c.counts[pair] += n
	if c.counts[pair] < enough {
		return false
	}
	next := &saturation{pairs: map[sitePair]bool{pair: true}, exhausted: make([]bool, len(c.launch.Sites))}
	if before := c.saturation.Load(); before != nil {
		maps.Copy(next.pairs, before.pairs)
		copy(next.exhausted, before.exhausted)
	}
	for _, id := range pair {
		isLeft := func(other *plugins.Site) bool {
			return !next.pairs[pairOf(id, int32(other.ID))] && c.mayRace(c.launch.Sites[id], other)
		}
		next.exhausted[id] = !slices.ContainsFunc(c.launch.Sites, isLeft)
	}
	c.saturation.Store(next)
	return true
}

// mayRace reports whether the code leaves any chance that two sites race.
func (c *checker) mayRace(a, b *plugins.Site) bool {
	if !a.Writes && !b.Writes || !a.Reads && !a.Writes || !b.Reads && !b.Writes {
		return false
	}
	if a.Targets == nil || b.Targets == nil {
		return true
	}
	for _, id := range a.Targets {
		area := c.byObject[id]
		isShared := area != nil && slices.ContainsFunc(b.Targets, func(other int) bool { return c.byObject[other] == area })
		if isShared && (area.space != local || a.Phases&b.Phases != 0) {
			return true
		}
	}
	return false
}

// worthReplaying leaves out of some records of local memory those that race only in saturated pairs.
func (w *recorder) worthReplaying(records []*record) []*record {
	if w.saturation.Load() == nil || slices.ContainsFunc(records, func(r *record) bool { return r.copy != 0 }) {
		return records
	}
	bySite := map[int32][]*record{}
	for _, r := range records {
		r.covered = false // its write may be in another pair
		bySite[int32(r.site.ID)] = append(bySite[int32(r.site.ID)], r)
	}
	if len(bySite) > maxPairedSites {
		return records
	}
	needed := map[int32]bool{}
	for a, own := range bySite {
		for b, theirs := range bySite {
			if a > b || w.isSaturated(a, b) {
				continue
			}
			both := own
			if a != b {
				both = slices.Concat(own, theirs)
			}
			if rangesMeet(own, theirs) && !w.sieves(own[0].log, both, memory.ScopeItem) {
				needed[a], needed[b] = true, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return !needed[int32(r.site.ID)] })
}

// rangesMeet reports whether the bytes between the extremes of two lists overlap, and one list writes.
func rangesMeet(a, b []*record) bool {
	extent := func(records []*record) (low, high int64, writes bool) {
		low = math.MaxInt64
		for _, r := range records {
			low, high = min(low, r.low), max(high, r.high)
			writes = writes || r.writes
		}
		return low, high, writes
	}
	aLow, aHigh, aWrites := extent(a)
	bLow, bHigh, bWrites := extent(b)
	return (aWrites || bWrites) && aLow < bHigh && bLow < aHigh
}
