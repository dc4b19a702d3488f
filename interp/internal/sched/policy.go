// Package sched decides who runs next. It cuts a range into batches, chooses among those that have
// yet to start and those that were set aside, and passes the turn between threads.
//
// A run on any number of threads and a debugger all follow the one Policy, which is plain data so
// that a debugger can copy it and go back.
package sched

import (
	"cmp"
	"slices"
)

// An Outcome is why a batch stopped running.
type Outcome uint8

// The outcomes.
const (
	Finished   Outcome = iota
	Yielded            // it has had its share of time
	Waiting            // it polls memory and changes nothing
	Preempted          // by a seeded order
	Stuck              // it got somewhere, and can get no further by itself
	StillStuck         // it got nowhere
	Paused             // for a debugger
)

// A Suspended batch was set aside before it finished. B is whatever holds a batch's state.
type Suspended[B comparable] struct {
	Batch   B
	Index   uint64 // in the partition
	Outcome Outcome
}

// Queue holds the batches that were set aside, oldest first.
type Queue[B comparable] []Suspended[B]

// A Policy starts some consecutive batches of an Order. After one yields, the oldest other that only
// ran out of time gets one more run, so that long loops do not leave every batch half done.
//
// When the GPU is full, or all have started, it drains the queue: each batch there gets a run, round
// and round, until there is room, all have finished or a whole round gets nowhere.
type Policy struct {
	// Next and End bound the positions of the batches that it has yet to start.
	Next, End uint64
	Order     Order
	// Resident, if not 0, is how many batches may have started and not finished.
	Resident int
	// Drains says that it is the launch's last or only policy.
	Drains bool
	// Last is the outcome of the batch that it chose last.
	Last Outcome
	// Crowded says that the GPU is full of batches that get nowhere, while others have yet to start.
	Crowded bool

	retrying, draining bool
	still              int    // batches in a row that got nowhere while it drained
	sweep              int    // batches left in a pass over the queue
	swept              uint64 // the position at which the last pass was made
	draws              uint64
}

// A Choice is a batch to run: the one that is Resumed or, if that is zero, the one at the position Start.
type Choice[B comparable] struct {
	Resumed B
	Start   uint64
}

// Choose returns the next batch to run, taking it out of the queue if it is there, and reports
// whether there is one. In the reference order it looks at the queue only after a batch was set aside
// or when it drains, so only while its thread has the turn.
func (q *Queue[B]) Choose(p *Policy) (Choice[B], bool) {
	if p.draining && p.Last == StillStuck {
		p.still++
	} else {
		p.still = 0
	}
	if i := q.outOfTurn(p); i >= 0 {
		p.draining = false
		return q.take(i), true
	}
	isFull := p.Resident > 0 && p.Last != Finished && len(*q) >= p.Resident && p.Next < p.Order.Count
	p.draining = isFull || p.Next == p.End
	switch {
	case !p.draining:
		p.Next++
		return Choice[B]{Start: p.Next - 1}, true
	case (isFull || p.Drains) && p.still < len(*q):
		return q.take(0), true
	}
	p.Crowded, p.draining = isFull, false
	return Choice[B]{}, false
}

// outOfTurn returns where in the queue a batch is that should run before any other starts, or -1.
func (q *Queue[B]) outOfTurn(p *Policy) int {
	wasRetrying := p.retrying
	p.retrying = false
	if p.Order.endsWindow(p.Next) && p.swept != p.Next {
		// Batches mostly wait for those of lower ids, so one pass in that order ends most waits.
		slices.SortFunc(*q, func(a, b Suspended[B]) int { return cmp.Compare(a.Index, b.Index) })
		p.swept, p.sweep = p.Next, len(*q)
	}
	switch {
	case p.sweep > 0:
		p.sweep--
		return 0
	case p.Order.IsRandom() && (p.Last == Preempted || p.Last == Finished):
		p.draws++
		if i := int(p.Order.Draw(p.Order.Count, p.draws) % uint64(len(*q)+1)); i < len(*q) {
			return i
		}
	case p.Last == Yielded && !wasRetrying && !p.draining:
		others := (*q)[:len(*q)-1]
		i := slices.IndexFunc(others, func(s Suspended[B]) bool { return s.Outcome == Yielded })
		p.retrying = i >= 0
		return i
	}
	return -1
}

func (q *Queue[B]) take(i int) Choice[B] {
	choice := Choice[B]{Resumed: (*q)[i].Batch}
	*q = slices.Delete(*q, i, i+1)
	return choice
}
