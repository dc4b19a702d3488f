// Package race reports data races: two work-items touch one byte of local or global memory, one of
// them writes, they are not both atomic at a scope that covers both, and nothing orders them.
//
// Order is the happens-before of the OpenCL memory model (OpenCL 3.0, section 3.3.7), kept apart for
// each space. It comes from program order; barriers, for the spaces that they fence;
// release and acquire at a sufficient scope; and the wait for an asynchronous copy. Lockstep alone
// orders nothing. A race is found whichever access ran first, but only among the accesses that this run
// made and under the pairing of releases and acquires that this run had.
//
// Most accesses are innocent, so the work comes in tiers, each of which costs more and is reached
// by less:
//
//  1. risk.go leaves out the sites that the code shows can never race.
//  2. log.go logs the rest, a record for each instruction and batch.
//  3. sieve.go shows, at each barrier, that no two work-items touched one byte; claims.go does the same
//     between batches. Both know nothing of order beyond barriers, and need only say "perhaps".
//  4. Where they do and atomics order batches, screen.go tries again with the order that order.go has tracked.
//  5. What is left, cells.go replays lane by lane against witnesses kept for each byte.
//
// See speculation.go for how it avoids keeping all that a replay would need.
package race

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Plugin is the check.
type Plugin struct {
	// Strict also reports writes of the same value, and the plain read that supplies the first guess
	// of a compare-and-swap loop.
	Strict bool
}

// Name returns "race".
func (Plugin) Name() string { return "race" }

// A checker is the check's state for one launch.
type checker struct {
	launch *plugins.Launch
	strict bool
	groups uint64
	// speculates says that it may have the launch restarted, and gaveUp that it has.
	speculates bool
	gaveUp     atomic.Bool
	risks
	tally

	mu        sync.Mutex
	recorders []*recorder
	// locations is touched only by the batch that has the turn.
	locations locations
	// So are backlog, which holds that of the batches so far, and launchIsAwake, which says that it stays empty.
	backlog       backlog
	launchIsAwake bool
}

// Attach subscribes to the accesses that might race, and to all that orders them.
func (p Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	c := &checker{launch: l, strict: p.Strict, groups: l.Range.Groups().Volume()}
	if !c.assess() {
		return plugins.Subscription{}
	}
	c.speculates = c.speculate()
	return plugins.Subscription{Wants: c.wants, Events: c.events, End: c.end}
}

// A recorder is the check's state for one runner, and so for one batch at a time.
type recorder struct {
	*checker
	runner   plugins.Runner
	handlers plugins.Events

	batch *batch
	batchState
	order    *order
	pending  backlog
	classes  [spaces]classes
	pipeline pipeline

	logs   []*accessLog // by object ID; objects that share memory share a log
	byArea map[*area]*accessLog
	inUse  [spaces][]*accessLog
	idle   []*accessLog
	latest []*record // by site ID
	// accumulators holds the series that continue.
	accumulators     map[*plugins.Site]*accumulator
	idleAccumulators []*accumulator
	kept             store // what outlives the batch

	// Working memory:
	sieve             sieve
	request           request
	transposer        transposer
	stepped           []*record
	draft             record // the access being recorded
	draftLanes, teams workitem.Lanes
	relaxed           plugins.Access // a volatile access, as the atomic one that it is
}

// batchState is what a recorder starts anew for each batch.
type batchState struct {
	sequence uint32
	// unbrokenFrom is the sequence number since which the same has been ordered before all records.
	unbrokenFrom [spaces]uint32
	ignored      workitem.Lanes // of teams that have diverged
	ignoring     bool
	// passedBarrier and hasCommitted say that logs may have been closed, and filed, before the end.
	passedBarrier, hasCommitted bool
	// awake says that the order takes in events at once, and handedOver that the launch's backlog has some.
	awake, handedOver bool
	// orderEvents counts those that the order has been given.
	orderEvents uint32
	lastMoments [spaces]lastMoment
	lastPartial *partialBarrier
}

// A batch is what records need to know of theirs, after it is over.
type batch struct {
	workitem.Batch
	awaited []uint32 // by copy ID: the time of the wait, or 0
}

var idleRecorders sync.Pool

func (c *checker) events(runner plugins.Runner) plugins.Events {
	w, _ := idleRecorders.Get().(*recorder)
	if w == nil {
		w = &recorder{order: &order{}, byArea: map[*area]*accessLog{}, accumulators: map[*plugins.Site]*accumulator{}}
		w.handlers = plugins.Events{
			Start: w.start, Finish: w.finish, Yield: w.yield, Access: w.access, Series: w.series,
			Barrier: w.barrier, Fence: w.fence, Sync: w.sync, Copy: w.copy, Divergence: w.diverge,
		}
	}
	w.checker, w.runner = c, runner
	w.latest = append(w.latest[:0], make([]*record, len(c.launch.Sites))...)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recorders = append(c.recorders, w)
	handlers := w.handlers
	if c.pipelines { // each access must be compared with those in flight
		handlers.Series = nil
	}
	return handlers
}

func (w *recorder) start(b *workitem.Batch) {
	w.batch = &batch{Batch: *b}
	w.order.reset(w.checker, w.batch)
	// Copies in flight need the order as it is, and a debugger needs each race at once.
	w.batchState = batchState{awake: w.pipelines || w.copies || w.launch.Stepped}
	for s := range spaces {
		w.classes[s].cutBy = nil
	}
	w.pipeline.reset()
}

func (w *recorder) access(a *plugins.Access) {
	if a.Object.Space == memory.Private {
		return
	}
	t := w.logOf(a.Object)
	space := t.area.space
	if a.Site.RelaxedIn.Has(space.addressSpace()) {
		w.relaxed = *a
		a = &w.relaxed
		a.Atomic, a.Scope = true, memory.ScopeDevice
		a.Values = nil
	}
	if t.area.atRisk(w.usage(a.Site, space), a.Site.Phases) && !w.isExhausted(a.Site) {
		w.checkInFlight(t, a)
		w.record(t, a)
		if a.Site.Pipelined {
			w.pipeline.issue(t, a)
		}
	}
	if w.synchronizes && a.Atomic {
		w.orderAtomic(t.area, a)
	}
}

// fence takes in a fence. Lanes in lockstep that pass one together are ordered as by a barrier.
func (w *recorder) fence(f *plugins.Fence) {
	if !w.launch.InLockstep() || f.Scope == memory.ScopeItem {
		w.orderFence(f)
		return
	}
	b := plugins.Barrier{Event: f.Event, Scope: memory.ScopeSubGroup, Fences: f.Spaces}
	if *w.order.teamsOf(b.Scope, f.Lanes) != *f.Lanes {
		b.Masks = make([]uint64, w.batch.Lanes)
		for lane := range f.Lanes.All() {
			b.Masks[lane] = f.Lanes.Bits(w.batch.Team(lane, w.launch.SubGroupSize))
		}
	}
	w.orderFence(f)
	w.barrier(&b)
}

func (w *recorder) barrier(b *plugins.Barrier) {
	w.passedBarrier = true
	if isPartial(b) {
		w.partialBarrier(b)
		return
	}
	teams := w.order.teamsOf(b.Scope, b.Lanes)
	if teams != &w.batch.All {
		w.teams = *teams // since a replay may have the order catch up
		teams = &w.teams
	}
	for space := range spaces {
		if !space.isIn(b.Fences) {
			continue
		}
		for _, t := range w.inUse[space] {
			w.close(t, b.Scope, teams)
		}
		if b.Scope == memory.ScopeGroup && teams == &w.batch.All {
			w.classes[space].cutBy = nil
		}
	}
	w.orderBarrier(b)
}

func (w *recorder) partialBarrier(b *plugins.Barrier) {
	p := w.describePartial(b)
	teamSize := workitem.MaxGroupSize
	if w.subGroupBarriers {
		teamSize = w.launch.SubGroupSize
	}
	for space := range spaces {
		if !space.isIn(b.Fences) || !w.matters[space] {
			continue
		}
		w.classes[space].cut(w.batch, teamSize, p)
		for _, t := range w.inUse[space] {
			w.close(t, memory.ScopeSubGroup, &p.members)
		}
	}
	lasting := *b
	lasting.Masks = p.masks
	w.orderBarrier(&lasting)
}

func (w *recorder) sync(s *plugins.Sync) {
	w.wake()
	defer w.noteChanges()
	switch s.Kind {
	case plugins.SyncArrive:
		w.order.arrive(s)
	case plugins.SyncComplete:
		w.order.complete(s)
	case plugins.SyncPass:
		w.order.pass(s)
		w.endTracked(s)
	case plugins.SyncTrack:
		w.track(s)
		w.order.arrive(s)
	case plugins.SyncCommit:
		w.pipeline.commit(s.Lanes)
	case plugins.SyncWait:
		w.awaitGroups(s)
	}
}

// diverge forgets the teams concerned, whose races would only follow from that.
func (w *recorder) diverge(d *plugins.Diverged) {
	w.ignored.Join(w.order.teamsOf(memory.ScopeGroup, d.Teams))
	w.ignoring = true
	for space := range spaces {
		for _, t := range w.inUse[space] {
			t.split(&t.open, &w.ignored)
			t.split(&t.sinceBarrier, &w.ignored)
		}
	}
}

func (w *recorder) finish(*workitem.Batch) {
	if w.gaveUp.Load() {
		return
	}
	for space := range spaces {
		for _, t := range w.inUse[space] {
			if space == local {
				w.close(t, memory.ScopeDevice, &w.batch.All)
			} else {
				w.commit(t)
			}
			t.reset()
		}
	}
	if w.ordersBatches && w.isDormant() {
		w.pending.add(w.order.releaseItems, 0)
	}
	w.handOver()
	w.pending.drop()
	if w.handedOver { // the backlog still needs it
		w.order = &order{}
	}
	if len(w.byArea) > len(w.byObject)+manyAreas {
		w.releaseLogs()
	}
}

// manyAreas is how many areas that the code does not name keep their logs from batch to batch.
const manyAreas = 16

// yield is called before another batch may acquire what this one has released, so its accesses
// have to be on record first.
func (w *recorder) yield(*workitem.Batch) {
	if !w.ordersBatches {
		return
	}
	w.hasCommitted = true
	for _, t := range slices.Concat(w.inUse[global], w.inUse[images]) {
		switch {
		case t.bytes == 0:
		case w.copies || t.area.replaying.Load():
			w.replayFromNowOn(t)
		default:
			w.commitSoFar(t)
		}
	}
	w.handOver()
}

func (c *checker) end() {
	defer c.free()
	if c.gaveUp.Load() {
		return
	}
	for _, a := range c.areas {
		c.conclude(a)
		isCompilers := a.space == local && c.launch.SpeaksTriton() // no input changes that those writes agree
		if a.sameValue.Load() && !isCompilers {
			c.launch.SameValueWrites = append(c.launch.SameValueWrites, a.name)
		}
	}
}

func (c *checker) free() {
	for _, a := range c.areas {
		a.free()
	}
	for _, w := range c.recorders {
		w.kept.free()
		w.releaseLogs()
		w.pending.drop()
		clear(w.accumulators)
		w.checker, w.runner = nil, nil
		w.batch = nil
		w.logs = w.logs[:0]
		w.order.reset(nil, nil)
		w.pipeline = pipeline{}
		idleRecorders.Put(w)
	}
}
