package interp

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Workers claim runs of consecutive batches. The reference order is that of the batches, and the
// turn passes along it: a worker has the turn when all before its claim have finished or yielded.
// Whatever would let the order show waits for the turn, so a launch does the same with any number of
// workers. A batch that yields is set aside, and resumed by whoever has the turn.

type schedule struct {
	next  atomic.Uint64 // the first batch that is not claimed
	claim uint64        // how many a worker takes at a time
	_     [48]byte
	turn  atomic.Uint64 // the first batch of the claim that has the turn
	_     [56]byte

	resting    atomic.Int32
	claimedAll chan struct{} // closed when the first worker finds no more to do
	once       sync.Once

	mu        sync.Mutex
	completed map[uint64]completion // claims that ended before their turn, by first batch
	groupsRun uint64
	aside     []setAside
	stopped   []*runner // those whose batches were cut short
}

type completion struct {
	end  uint64
	text []byte
}

type setAside struct {
	runner *runner
	outcome
}

type worker struct {
	launch *launch
	runner *runner
	first  uint64 // of its claim
	text   []byte // printed by the batches of its claim
	groups uint64

	shiftStart time.Time
	waited     time.Duration
}

func (w *worker) hasTurn() bool { return w.launch.turn.Load() >= w.first }

// awaitTurn spins at first, since a turn usually comes within microseconds.
func (r *runner) awaitTurn() {
	w := r.worker
	if w.hasTurn() {
		return
	}
	start := time.Now()
	for tries := 1; !w.hasTurn(); tries++ {
		if tries%1024 == 0 {
			if r.checkStop(); time.Since(start) > longWait {
				time.Sleep(longWait / 4)
			}
		}
	}
	w.waited += time.Since(start)
}

const (
	longWait = 200 * time.Microsecond
	// A worker that spends more than a third of a shift waiting for turns sits out a few shifts,
	// since then it only makes the others wait too.
	shift        = 500 * time.Microsecond
	shiftsOfRest = 16
)

func (w *worker) restIfInTheWay() {
	if w.waited == 0 {
		return
	}
	l, elapsed := w.launch, time.Since(w.shiftStart)
	if elapsed < shift {
		return
	}
	if w.waited > elapsed/3 {
		if l.resting.Add(1) < int32(l.threads) {
			select {
			case <-l.claimedAll:
			case <-time.After(shiftsOfRest * shift):
			}
		}
		l.resting.Add(-1)
	}
	w.waited, w.shiftStart = 0, time.Now()
}

// runAll runs every batch, then those that were set aside.
func (l *launch) runAll() {
	work := func() error {
		w := &worker{launch: l}
		if l.threads > 1 {
			w.shiftStart = time.Now()
			defer l.once.Do(func() { close(l.claimedAll) })
		}
		w.guard(w.work)
		return nil
	}
	var others errgroup.Group
	if l.threads > 1 {
		l.claimedAll = make(chan struct{})
	}
	for range l.threads - 1 {
		others.Go(work)
	}
	_, _ = work(), others.Wait() // a worker's failure is in l.err
	if len(l.aside) > 0 && !l.stopping.Load() {
		w := &worker{launch: l}
		w.guard(w.drain)
	}
	for _, first := range slices.Sorted(maps.Keys(l.completed)) {
		l.write(l.completed[first].text)
	}
}

// guard runs work, and sees to the worker's runner however that ends.
func (w *worker) guard(work func()) {
	l := w.launch
	defer func() {
		switch cause := recover().(type) {
		case nil:
			return
		case stop:
			l.fail(cause.err)
		default:
			l.fail(fmt.Errorf("internal error, a fault of oclsim and not of the kernel: %v\n%s", cause, debug.Stack()))
			w.runner = nil
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.groupsRun += w.groups; w.runner != nil {
			l.stopped = append(l.stopped, w.runner)
			l.keepForLater(w.first, completion{text: w.runner.takeOutput(w.text)})
		}
	}()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a host may have freed memory that it lent
	work()
	l.retire(w.runner)
}

// fail stops the launch. The first error given is the one that counts.
func (l *launch) fail(err error) {
	if err != nil {
		l.failure.CompareAndSwap(nil, &err)
	}
	l.stopping.Store(true)
}

func (w *worker) work() {
	l := w.launch
	for !l.stopping.Load() {
		w.first = l.next.Add(l.claim) - l.claim
		if w.first >= l.batches {
			return
		}
		end := min(w.first+l.claim, l.batches)
		for i := w.first; i < end; i++ {
			if w.runner == nil {
				w.runner = l.hire(w)
			}
			w.runner.start(l.batchIndex(i))
			if w.advance() == yielded {
				w.retryYielded()
			}
		}
		w.complete(end)
		w.restIfInTheWay()
	}
}

// advance runs the worker's batch as far as it goes, and sets it aside if that is not the end.
func (w *worker) advance() outcome { return w.settle(w.runner.run()) }

func (w *worker) settle(result outcome) outcome {
	l, r := w.launch, w.runner
	if result == finished {
		r.announceBatch(func(e *plugins.Events) func(*workitem.Batch) { return e.Finish })
		w.text, w.groups = r.takeOutput(w.text), w.groups+uint64(r.batch.Groups)
		return result
	}
	r.awaitTurn()
	r.announceBatch(func(e *plugins.Events) func(*workitem.Batch) { return e.Yield })
	l.aside, w.runner = append(l.aside, setAside{r, result}), nil
	return result
}

// resume runs a batch that was set aside. The worker must have the turn.
func (w *worker) resume(i int) outcome {
	w.takeUp(i)
	return w.advance()
}

func (w *worker) takeUp(i int) {
	l := w.launch
	l.retire(w.runner)
	w.runner = l.aside[i].runner
	l.aside = slices.Delete(l.aside, i, i+1)
	w.runner.worker = w
}

// retryYielded gives one more run to the oldest other batch that only ran out of time, so that long
// loops do not leave every batch half done.
func (w *worker) retryYielded() {
	if i := w.launch.oldestYielded(); i >= 0 {
		w.resume(i)
	}
}

func (l *launch) oldestYielded() int {
	return slices.IndexFunc(l.aside[:len(l.aside)-1], func(a setAside) bool { return a.outcome == yielded })
}

// complete passes the turn on as far as claims have ended, writing their output in order.
func (w *worker) complete(end uint64) {
	l := w.launch
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.groupsRun, w.groups = l.groupsRun+w.groups, 0; l.progress != nil {
		l.progress(l.groupsRun, l.partition.groups.Volume())
	}
	if l.turn.Load() != w.first {
		l.keepForLater(w.first, completion{end, w.text})
		w.text = nil
		return
	}
	l.write(w.text)
	w.text = w.text[:0]
	for next, ok := l.completed[end]; ok && next.end > 0; next, ok = l.completed[end] {
		delete(l.completed, end)
		l.write(next.text)
		end = next.end
	}
	l.turn.Store(end)
}

func (l *launch) keepForLater(first uint64, c completion) {
	if l.completed == nil {
		l.completed = map[uint64]completion{}
	}
	l.completed[first] = c
}

// drain runs the batches that were set aside in turn, until all finish or none gets anywhere.
func (w *worker) drain() {
	l := w.launch
	for still := 0; still < len(l.aside); {
		if still++; w.resume(0) != stillStuck {
			still = 0
		}
		l.write(w.text)
		w.text = w.text[:0]
	}
	l.groupsRun, w.groups, l.hung = l.groupsRun+w.groups, 0, len(l.aside) > 0
}
