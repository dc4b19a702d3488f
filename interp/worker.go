package interp

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/plugins"
)

// A worker runs the batches that its policy chooses. A launch has one for each thread, and a
// debugger one for each pass through the launch.
type worker struct {
	launch *launch
	seat   sched.Seat
	policy sched.Policy
	runner *runner // nil just after its batch was set aside
	groups uint64  // that it has finished, and the launch has not counted

	machine *Machine // nil unless a debugger runs the launch
	replays bool     // it goes over the past again, which only the debugger may hear of
}

func (l *launch) newWorker() worker { return worker{launch: l, seat: l.turns.Seat()} }

// runAll runs every batch, then those that were set aside.
func (l *launch) runAll() {
	if l.order.Seed != sched.Reference {
		l.runPolicy(l.wholePolicy())
	} else {
		l.runThreads()
		l.drain()
	}
	for l.hangs() && !l.crowded && l.unstall() {
		l.drain()
	}
}

// wholePolicy returns the policy of one worker that runs every batch.
func (l *launch) wholePolicy() sched.Policy {
	p := sched.Policy{End: l.batches, Order: l.order, Drains: true}
	if l.order.Seed == sched.Reference { // the others start batches early, which must not fill the GPU
		p.Resident = l.resident
	}
	return p
}

// unstall waits for what is outside the launch, and reports whether that may have changed memory.
func (l *launch) unstall() bool {
	if l.keepsCompanyWaiting() {
		l.fail(plugins.ErrRestart)
		return false
	}
	again := l.stalled != nil && l.stalled()
	l.hadHelp = l.hadHelp || again
	return again
}

func (l *launch) runThreads() {
	work := func() {
		w := l.newWorker()
		defer w.seat.Leave()
		w.guard(w.runClaims)
	}
	var others sync.WaitGroup
	for range l.threads - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// drain runs the batches that were set aside, until they finish or get nowhere.
func (l *launch) drain() {
	if len(l.aside) > 0 && !l.stopping.Load() {
		l.runPolicy(sched.Policy{Drains: true})
	}
}

func (l *launch) runPolicy(policy sched.Policy) {
	w := l.newWorker()
	w.policy = policy
	w.guard(func() {
		w.run()
		w.countGroups()
	})
}

// runClaims runs batches until all are claimed.
func (w *worker) runClaims() {
	for !w.launch.stopping.Load() {
		policy, claimed := w.seat.Claim(sched.Policy{Order: w.launch.order, Resident: w.launch.resident})
		if !claimed {
			return
		}
		w.policy = policy
		w.run()
		w.countGroups()
		w.seat.Complete()
	}
}

// run runs batches until the policy has no more, or until one pauses, which it reports.
func (w *worker) run() (paused bool) {
	for w.runner != nil && w.runner.paused || w.choose() {
		outcome := w.runner.run()
		if outcome == sched.Paused {
			return true
		}
		w.settle(outcome)
	}
	return false
}

// choose gives the worker's runner its next batch, and reports whether there is one.
func (w *worker) choose() bool {
	l := w.launch
	if l.stopping.Load() {
		return false
	}
	choice, ok := l.aside.Choose(&w.policy)
	for w.policy.Crowded && l.unstall() {
		choice, ok = l.aside.Choose(&w.policy)
		w.policy.Crowded = !ok
	}
	switch {
	case w.policy.Crowded:
		l.crowded = true
		l.stopping.Store(w.machine == nil)
	case !ok:
	case choice.Resumed != nil:
		w.releaseRunner()
		w.runner = choice.Resumed
		w.runner.worker = w
	default:
		if w.runner == nil {
			w.runner = w.acquireRunner()
		}
		w.runner.start(choice.Start)
	}
	return ok
}

// settle sees to a batch that has finished, or sets it aside.
func (w *worker) settle(outcome sched.Outcome) {
	l, r := w.launch, w.runner
	w.policy.Last = outcome
	if outcome == sched.Finished {
		r.events.finish()
		w.takeOutput()
		w.groups += uint64(r.alu.Batch.Groups)
	} else {
		w.awaitTurn()
		r.events.yield()
		r.atomicsEnd = nowhere // whoever resumes it has other batches to run too
		l.aside = append(l.aside, sched.Suspended[*runner]{Batch: r, Index: l.batchIndex(r.alu.Batch.Index), Outcome: outcome})
		w.runner = nil
	}
	l.giveUpIfWaiting(r, outcome)
	if w.policy.Drains {
		w.seat.Flush()
	}
}

func (w *worker) awaitTurn() {
	if !w.seat.AwaitTurn(&w.launch.stopping) {
		panic(plugins.Abort{})
	}
}

func (w *worker) takeOutput() { w.seat.Text = w.runner.output.take(w.seat.Text, &w.launch.printed) }

// flushOutput writes what the running batch has printed. The worker must have the turn.
func (w *worker) flushOutput() {
	w.takeOutput()
	w.seat.Flush()
}

func (w *worker) countGroups() {
	l := w.launch
	l.mu.Lock()
	defer l.mu.Unlock()
	l.groupsRun += w.groups
	w.groups = 0
	if l.progress != nil {
		l.progress(l.groupsRun, l.partition.Groups.Volume())
	}
}

// acquireRunner returns an idle runner, with each plugin's handlers.
func (w *worker) acquireRunner() *runner {
	l := w.launch
	width := (l.batchLanes() + 63) &^ 63
	r, _ := l.runnerPool().Get().(*runner)
	if r == nil || r.alu.Width() != width {
		r = newRunner(l.kernel, width, l.tracking)
	}
	r.serve(l)
	r.worker = w
	if w.replays {
		r.events.subscribe(l.subscriptions[:1], w.machine.replaySubscribers, r)
	} else {
		r.events.subscribe(l.subscriptions, l.subscribersForRunner(), r)
	}
	if l.trial != nil && l.trial.standIns == nil {
		r.bindings.journal.undo = &l.trial.undo
	}
	if w.machine != nil {
		r.bindings.journal.history = &w.machine.history
	}
	return r
}

func (w *worker) releaseRunner() {
	if w.runner != nil {
		w.launch.release(w.runner)
		w.runner = nil
	}
}

// release keeps a runner that has no batch for another launch.
func (l *launch) release(r *runner) {
	r.bindings.forgetLaunch()
	r.bindings.journal.undo = nil
	r.events.unsubscribe()
	r.serve(nil)
	r.worker = nil
	l.runnerPool().Put(r)
}

func (l *launch) runnerPool() *sync.Pool {
	if l.tracking {
		return &l.kernel.trackingRunners
	}
	return &l.kernel.runners
}

// guard runs work, and sees to the worker's runner however that ends.
func (w *worker) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			w.cutShort(cause)
		}
	}()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a host may have freed memory that it lent
	work()
	w.releaseRunner()
}

// cutShort ends the launch after a panic, which the caller must have just recovered.
func (w *worker) cutShort(cause any) {
	l := w.launch
	if stopped, isOurs := cause.(plugins.Abort); isOurs {
		l.fail(stopped.Err)
	} else {
		l.fail(internalError(cause))
		w.runner = nil
	}
	w.countGroups()
	if w.runner == nil {
		return
	}
	w.takeOutput()
	w.seat.Abandon()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = append(l.stopped, w.runner)
}

// internalError describes a panic that has just been recovered.
func internalError(cause any) error {
	return fmt.Errorf("internal error, a fault of oclsim and not of the kernel: %v\n%s", cause, debug.Stack())
}

// abort ends the launch from inside a batch, with an error at a site.
func (l *launch) abort(site *plugins.Site, err error) {
	panic(plugins.Abort{Err: fmt.Errorf("%v: %w", l.Place(site), err)})
}

// checkStop leaves the batch if the launch is stopping.
func (l *launch) checkStop() {
	if l.stopping.Load() {
		panic(plugins.Abort{})
	}
}

// fail stops the launch. The first error given is the one that counts.
func (l *launch) fail(err error) {
	if l.Speculative && errors.Is(err, plugins.ErrRestart) {
		l.speculation.failed.Store(true)
	}
	if err != nil {
		l.failure.CompareAndSwap(nil, &err)
	}
	l.stopping.Store(true)
}
