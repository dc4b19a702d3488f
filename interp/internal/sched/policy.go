// Package sched decides who runs next. It cuts a range into batches, chooses among those that have
// yet to start and those that were set aside, and passes the turn between threads.
//
// A run on any number of threads and a debugger all follow the one Policy, which is plain data so
// that a debugger can copy it and go back.
package sched

import "slices"

// An Outcome is why a batch stopped running.
type Outcome uint8

// The outcomes.
const (
	Finished   Outcome = iota
	Yielded            // it may be waiting for another batch
	Stuck              // it got somewhere, and can get no further by itself
	StillStuck         // it got nowhere
	Paused             // for a debugger
)

// A Suspended batch was set aside before it finished. B is whatever holds a batch's state.
type Suspended[B comparable] struct {
	Batch   B
	Outcome Outcome
}

// Queue holds the batches that were set aside, oldest first.
type Queue[B comparable] []Suspended[B]

// A Policy starts some consecutive batches in order. After one yields, the oldest other that only
// ran out of time gets one more run, so that long loops do not leave every batch half done. Once all
// have started, it may drain the queue: each batch there gets a run, round and round, until all have
// finished or a whole round gets nowhere.
type Policy struct {
	// Next and End bound the batches that it has yet to start.
	Next, End uint64
	// Drains says that it is the launch's last or only policy.
	Drains bool
	// Last is the outcome of the batch that it chose last.
	Last Outcome

	retrying, draining bool
	still              int // batches in a row that got nowhere while it drained
}

// A Choice is a batch to run: the one that is Resumed or, if that is zero, the one to Start.
type Choice[B comparable] struct {
	Resumed B
	Start   uint64
}

// Choose returns the next batch to run, taking it out of the queue if it is there, and reports
// whether there is one. It looks at the queue only after a batch was set aside or when it drains, so
// only while its thread has the turn.
func (q *Queue[B]) Choose(p *Policy) (Choice[B], bool) {
	retry := -1
	if p.Last == Yielded && !p.retrying && !p.draining {
		others := (*q)[:len(*q)-1]
		retry = slices.IndexFunc(others, func(s Suspended[B]) bool { return s.Outcome == Yielded })
	}
	p.retrying = retry >= 0
	if p.draining && p.Last == StillStuck {
		p.still++
	} else {
		p.still = 0
	}
	switch {
	case p.retrying:
		return q.take(retry), true
	case p.Next < p.End:
		p.Next++
		return Choice[B]{Start: p.Next - 1}, true
	case p.Drains && p.still < len(*q):
		p.draining = true
		return q.take(0), true
	}
	return Choice[B]{}, false
}

func (q *Queue[B]) take(i int) Choice[B] {
	choice := Choice[B]{Resumed: (*q)[i].Batch}
	*q = slices.Delete(*q, i, i+1)
	return choice
}
