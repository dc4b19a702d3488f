package race

import (
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Clocks cost far more than the atomics and masked barriers that pass them on, and only a replay
// reads them. So at the first such event a batch's order goes dormant: events are put off, and so is
// working out the moments of records. The first replay wakes it. In most kernels none comes.
//
//	untouched   no event has needed clocks; barriers are taken in at once
//	dormant     steps wait in the batch's backlog or, once it has yielded, in the launch's (handedOver)
//	awake       all is taken in at once, until the batch ends
//
// Where atomics order batches, waking one wakes the launch, and later ones wake at their first such atomic.

// A backlog is work that has been put off, in its order.
type backlog struct {
	steps []func()
	bytes int64
}

// stepBytes is about what a step takes, beside its column.
const stepBytes = 400

func (b *backlog) add(step func(), bytes int) {
	b.steps = append(b.steps, step)
	b.bytes += stepBytes + int64(bytes)
}

func (b *backlog) run() {
	for i, step := range b.steps {
		step()
		b.steps[i] = nil
	}
	*b = backlog{steps: b.steps[:0]}
}

func (b *backlog) drop() {
	clear(b.steps)
	*b = backlog{steps: b.steps[:0]}
}

// isDormant reports whether the batch's order is behind its events.
func (w *recorder) isDormant() bool { return len(w.pending.steps) > 0 || w.handedOver }

// putsOff reports whether an event must join the backlog, given whether it concerns clocks.
func (w *recorder) putsOff(needsClocks bool) bool {
	if w.pending.bytes > limits.batchBacklog {
		w.wake()
	}
	return w.isDormant() || needsClocks && !w.awake
}

// putOff adds an event, which may change what is ordered before the accesses that follow.
func (w *recorder) putOff(step func(), bytes int) {
	w.pending.add(step, bytes)
	w.orderEvents++
	for s := range spaces {
		w.unbrokenFrom[s] = w.sequence + 1
	}
}

// noteChanges follows an event that the order has taken in at once.
func (w *recorder) noteChanges() {
	w.orderEvents++
	for s, changed := range w.order.changed {
		if changed {
			w.unbrokenFrom[s] = w.sequence + 1
		}
	}
	w.order.changed = [spaces]bool{}
}

// wake brings the batch's order up to date, and keeps it so. Where atomics order batches, all those
// before it must be too.
func (w *recorder) wake() {
	if w.ordersBatches {
		w.runner.AwaitTurn()
		w.backlog.run()
		w.launchIsAwake = true
	}
	w.pending.run()
	w.awake, w.handedOver = true, false
}

// handOver passes the batch's backlog to the launch, before another batch can acquire from it.
func (w *recorder) handOver() {
	if !w.ordersBatches || len(w.pending.steps) == 0 {
		return
	}
	w.runner.AwaitTurn()
	if w.launchIsAwake || w.backlog.bytes > limits.launchBacklog {
		w.wake()
		return
	}
	w.backlog.steps = append(w.backlog.steps, w.pending.steps...)
	w.backlog.bytes += w.pending.bytes
	w.pending.drop()
	w.handedOver = true
}

// momentOf returns what is ordered before a draft. If the order is dormant, that is filled in later.
func (w *recorder) momentOf(r *record, s space) *moment {
	o, volatile := w.order, r.site.Volatile
	if !w.isDormant() && !o.hasItems {
		return o.momentOf(s, r.lanes, volatile)
	}
	last := &w.lastMoments[s]
	if last.moment != nil && last.events == w.orderEvents && last.volatile == volatile && r.lanes.Within(&last.lanes) {
		return last.moment
	}
	*last = lastMoment{events: w.orderEvents, volatile: volatile, lanes: *r.lanes}
	if !w.isDormant() {
		last.moment = o.momentOf(s, r.lanes, volatile)
		return last.moment
	}
	m, lanes := &moment{}, *r.lanes
	w.pending.add(func() { *m = *o.momentOf(s, &lanes, volatile) }, 0)
	last.moment = m
	return m
}

// A lastMoment serves further accesses by its lanes, until the order has another event.
type lastMoment struct {
	*moment
	events   uint32
	volatile bool
	lanes    workitem.Lanes
}

// lasting returns a copy of an event that stays valid.
func (w *recorder) lasting(e plugins.Event) plugins.Event {
	lanes := *e.Lanes
	return plugins.Event{Batch: &w.batch.Batch, Lanes: &lanes, Site: e.Site}
}

func (w *recorder) orderAtomic(area *area, a *plugins.Access) {
	o := w.order
	if area.space != local && !w.awake && w.launchIsAwake { // it has the turn
		w.wake()
	}
	if !w.putsOff(true) {
		o.synchronize(area, a)
		w.noteChanges()
		return
	}
	kept := *a
	kept.Event = w.lasting(a.Event)
	if a.Column != nil {
		kept.Column = slices.Clone(a.Column[:a.Lanes.Last()+1])
	}
	if a.Failed != nil {
		failed := *a.Failed
		kept.Failed = &failed
	}
	w.putOff(func() { o.synchronize(area, &kept) }, 4*len(kept.Column))
}

func (w *recorder) orderFence(f *plugins.Fence) {
	o := w.order
	switch {
	case !w.synchronizes:
	case w.putsOff(true):
		kept := *f
		kept.Event = w.lasting(f.Event)
		w.putOff(func() { o.fence(&kept) }, 0)
	default:
		o.fence(f)
		w.noteChanges()
	}
}

// orderBarrier takes a barrier whose masks last.
func (w *recorder) orderBarrier(b *plugins.Barrier) {
	o := w.order
	if !w.putsOff(isPartial(b)) {
		o.passBarrier(b)
		w.noteChanges()
		return
	}
	kept := *b
	kept.Event = w.lasting(b.Event)
	w.putOff(func() { o.passBarrier(&kept) }, len(b.Masks))
}
