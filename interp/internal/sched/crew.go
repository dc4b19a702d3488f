package sched

import (
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// Where batches take turns often, a further thread may only make the others wait, and drag their data
// from core to core. So such a launch finds out how many to keep at work. It starts with two. While
// they hardly wait, it doubles them. Otherwise it tries more or fewer now and then, and keeps
// whichever number finishes more batches in a given time. None of this shows in results.

const (
	// A period lasts at least so long, and so many batches for each thread.
	shortestPeriod, batchesInPeriod = 500 * time.Microsecond, 4
	// hardlyWaited is the share of their time that threads may wait and still be doubled untried.
	hardlyWaited = 0.2
	// gain is how many times as quick more threads must be.
	gain = 1.08
	// maxPause is the most periods between tries.
	maxPause = 128
)

// A crew is the threads of a launch.
type crew struct {
	size    int
	claimed *atomic.Uint64 // batches so far
	joined  atomic.Int32
	working atomic.Int32 // those whose numbers are below it
	waited  atomic.Int64 // in this period

	mu      sync.Mutex
	changed sync.Cond
	// The present period began at start, with first batches claimed.
	start time.Time
	first uint64
	// During a try, before is the number that was working, and rate its batches in a second.
	before      int
	rate        float64
	pause, left int // in periods
	triesMore   bool
}

func (c *crew) init(size int, claimed *atomic.Uint64) {
	c.size, c.claimed = size, claimed
	c.changed.L = &c.mu
	c.start, c.pause = time.Now(), 1
	c.working.Store(2)
}

// dismiss sends every thread to look for work, since there is none left.
func (c *crew) dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.size = 0
	c.employ(math.MaxInt32)
}

func (c *crew) employ(count int) {
	c.working.Store(int32(count))
	c.changed.Broadcast()
}

// beforeClaim returns when the thread of some number is to work.
func (c *crew) beforeClaim(number int32) {
	if number == 0 && c.mayBeDue() {
		c.review()
	}
	if number < c.working.Load() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for number >= c.working.Load() {
		c.changed.Wait()
	}
}

// mayBeDue spares a lone thread with short batches from reading the clock for each.
func (c *crew) mayBeDue() bool {
	const loneBatches = 16
	return c.working.Load() > 1 || c.claimed.Load()%loneBatches == 0
}

// review ends the period, if that is due.
func (c *crew) review() {
	c.mu.Lock()
	defer c.mu.Unlock()
	working, elapsed := int(c.working.Load()), time.Since(c.start)
	batches := c.claimed.Load() - c.first
	isIdle := float64(c.waited.Load()) > hardlyWaited*float64(working)*float64(elapsed)
	grows := working > 1 && working < c.size && !isIdle && c.before == 0
	if c.size == 0 || elapsed < shortestPeriod || !grows && batches < uint64(batchesInPeriod*working) {
		return
	}
	rate := float64(batches) / elapsed.Seconds()
	c.start, c.first = time.Now(), c.first+batches
	c.waited.Store(0)

	switch {
	case grows:
		c.employ(min(2*working, c.size))
	case c.before != 0:
		c.endTry(working, rate)
	case c.left > 0:
		c.left--
	case working == 1 || isIdle:
		c.before, c.rate = working, rate
		if c.triesMore && working < c.size || working == 1 {
			c.employ(min(2*working, c.size))
		} else {
			c.employ(working / 2)
		}
	}
}

func (c *crew) endTry(working int, rate float64) {
	isBetter := rate*gain > c.rate
	if working > c.before {
		isBetter = rate > gain*c.rate
	}
	if !isBetter {
		c.employ(c.before)
		c.triesMore = working < c.before
		c.pause = min(2*c.pause, maxPause)
	}
	c.before, c.left = 0, c.pause
}
