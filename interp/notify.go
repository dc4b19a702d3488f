package interp

import (
	"cmp"
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A notifier tells the plugins of a batch's events.
type notifier struct {
	launch   *launch
	kernel   *code.Kernel
	alu      *alu.Unit
	bindings *bindings
	flow     *controlFlow
	marks    *marker

	handlers []plugins.Events // by plugin
	// subscribers has, for each site, a bit for each plugin that wants its accesses.
	subscribers []uint32
	// takeSeries has a bit for each plugin that does.
	takeSeries uint32
	entered    enteredBlocks

	// Events are built here, so that none is allocated.
	scratch struct {
		access  plugins.Access
		series  plugins.Series
		barrier plugins.Barrier
		fence   plugins.Fence
		sync    plugins.Sync
		copy    plugins.Copy
		block   plugins.Block
		call    plugins.Event
		lanes   workitem.Lanes
	}
}

func (n *notifier) init(kernel *code.Kernel, unit *alu.Unit, bindings *bindings, flow *controlFlow, marks *marker) {
	*n = notifier{kernel: kernel, alu: unit, bindings: bindings, flow: flow, marks: marks}
	n.entered = enteredBlocks{times: make([]int64, len(kernel.Blocks)), order: make([]int32, len(kernel.Blocks))}
}

// subscribe takes each plugin's handlers for a runner.
func (n *notifier) subscribe(subscriptions []plugins.Subscription, subscribers []uint32, r plugins.Runner) {
	n.subscribers = subscribers
	n.handlers = n.handlers[:0]
	n.takeSeries = 0
	for i, s := range subscriptions {
		var handlers plugins.Events
		if s.Events != nil {
			handlers = s.Events(r)
		}
		if handlers.Series != nil {
			n.takeSeries |= 1 << i
		}
		n.handlers = append(n.handlers, handlers)
	}
}

// unsubscribe drops all that would keep a launch's plugins and objects alive.
func (n *notifier) unsubscribe() {
	clear(n.handlers)
	n.scratch.access = plugins.Access{Values: n.scratch.access.Values}
	n.scratch.series = plugins.Series{Values: n.scratch.series.Values}
}

// broadcast calls the handler that pick chooses from each plugin's.
func broadcast[E any](n *notifier, event *E, pick func(*plugins.Events) func(*E)) {
	for i := range n.handlers {
		if handler := pick(&n.handlers[i]); handler != nil {
			handler(event)
		}
	}
}

func (n *notifier) event(site *plugins.Site, lanes *workitem.Lanes) plugins.Event {
	return plugins.Event{Batch: &n.alu.Batch, Lanes: lanes, Site: site, Calls: n.flow.calls}
}

// only returns the set of one lane, which is valid until the next event.
func (n *notifier) only(lane int) *workitem.Lanes {
	n.scratch.lanes = workitem.Lanes{}
	n.scratch.lanes.Add(lane)
	return &n.scratch.lanes
}

func (n *notifier) start() {
	broadcast(n, &n.alu.Batch, func(e *plugins.Events) func(*workitem.Batch) { return e.Start })
}

func (n *notifier) yield() {
	broadcast(n, &n.alu.Batch, func(e *plugins.Events) func(*workitem.Batch) { return e.Yield })
}

func (n *notifier) finish() {
	broadcast(n, &n.alu.Batch, func(e *plugins.Events) func(*workitem.Batch) { return e.Finish })
}

// wants reports whether any plugin wants a site's accesses.
func (n *notifier) wants(site *plugins.Site) bool { return n.subscribers[site.ID] != 0 }

// newAccess returns the event for a plain access, for the caller to complete and pass to access.
func (n *notifier) newAccess(site *plugins.Site, lanes *workitem.Lanes, object *plugins.Object) *plugins.Access {
	a := &n.scratch.access
	values := a.Values[:0]
	*a = plugins.Access{}
	a.Event = n.event(site, lanes)
	a.Object = object
	a.Values = values
	return a
}

func (n *notifier) access(event *plugins.Access) {
	for wanting := n.subscribers[event.Site.ID]; wanting != 0; wanting &= wanting - 1 {
		if handler := n.handlers[bits.TrailingZeros32(wanting)].Access; handler != nil {
			handler(event)
		}
	}
}

// allowsSeries reports whether all who want a site's accesses take them as a series.
func (n *notifier) allowsSeries(site *plugins.Site) bool {
	return n.subscribers[site.ID]&^(n.takeSeries|notYetReached) == 0
}

// newSeries returns the event for one lane's accesses, for the caller to complete and pass to series.
func (n *notifier) newSeries(site *plugins.Site, lane int, object *plugins.Object) *plugins.Series {
	s := &n.scratch.series
	*s = plugins.Series{Event: n.event(site, n.only(lane)), Object: object, Values: s.Values[:0]}
	return s
}

func (n *notifier) series(event *plugins.Series) {
	for wanting := n.subscribers[event.Site.ID]; wanting != 0; wanting &= wanting - 1 {
		n.handlers[bits.TrailingZeros32(wanting)].Series(event)
	}
}

func (n *notifier) fault(event *plugins.Fault) {
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Fault) { return e.Fault })
}

func (n *notifier) failure(site *plugins.Site, lanes workitem.Lanes, kind plugins.FailureKind, message string) {
	event := &plugins.Failure{Event: n.event(site, &lanes), Kind: kind, Message: message}
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Failure) { return e.Failure })
}

// use announces the undefined bits that some lanes of the registers have, and returns those lanes.
// Each origin has an event of its own.
func (n *notifier) use(how plugins.Use, site *plugins.Site, among *workitem.Lanes, registers ...*alu.Register) workitem.Lanes {
	concerned, _ := alu.UndefinedLanes(among, registers...)
	originIn := func(lane int) (origin code.Origin) {
		for _, x := range registers {
			origin = cmp.Or(origin, x.Undefined(lane).Origin)
		}
		return origin
	}
	for rest := concerned; !rest.Empty(); {
		origin := originIn(rest.First())
		var alike workitem.Lanes
		for lane := range rest.All() {
			if originIn(lane) == origin {
				alike.Add(lane)
			}
		}
		n.undefined(site, alike, origin, plugins.UndefinedUse{Use: how})
		rest.Drop(&alike)
	}
	return concerned
}

// undefined announces a use of undefined bits. For a store it returns their provenance, if a plugin gives one.
func (n *notifier) undefined(site *plugins.Site, lanes workitem.Lanes, origin code.Origin, event plugins.UndefinedUse) memory.Provenance {
	event.Event = n.event(site, &lanes)
	if mark, isMark := origin.Mark(); isMark {
		arithmetic := n.marks.describe(mark, &lanes)
		arithmetic.Event, arithmetic.Use = event.Event, event.Use
		broadcast(n, &arithmetic, func(e *plugins.Events) func(*plugins.Arithmetic) { return e.Arithmetic })
		return nil
	}
	switch {
	case origin == code.Poison || origin == code.OwnOrigin:
	case origin >= code.FirstStoredOrigin:
		event.Stored = n.launch.objects.provenance(origin)
	case origin > 0:
		event.Origin = n.bindings.get(uint64(origin)).object
	default:
		event.Origin = n.kernel.PromotedVariable(origin)
	}
	broadcast(n, &event, func(e *plugins.Events) func(*plugins.UndefinedUse) { return e.Undefined })
	return event.Provenance
}

func (n *notifier) barrier(d *code.BarrierDetail, lanes *workitem.Lanes, fences memory.Spaces, masks []uint64) {
	event := &n.scratch.barrier
	*event = plugins.Barrier{Event: n.event(d.Site, lanes), Scope: d.Scope, Fences: fences, Masks: masks}
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Barrier) { return e.Barrier })
}

// partialBarrier announces a barrier that some lanes of one group have passed.
func (n *notifier) partialBarrier(site *plugins.Site, lanes *workitem.Lanes, isWholeGroup bool) {
	event := &n.scratch.barrier
	*event = plugins.Barrier{Event: n.event(site, lanes), Scope: memory.ScopeGroup, Fences: memory.Shared, Partial: !isWholeGroup}
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Barrier) { return e.Barrier })
}

func (n *notifier) sync(site *plugins.Site, lanes *workitem.Lanes, kind plugins.SyncKind, barrier, count uint64) {
	event := &n.scratch.sync
	*event = plugins.Sync{Event: n.event(site, lanes), Kind: kind, Barrier: barrier, Count: count}
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Sync) { return e.Sync })
}

// syncActive runs a Sync.
func (n *notifier) syncActive(d *code.SyncDetail, barrier, count *alu.Register) {
	n.alu.EachCommon(n.alu.Active.Lanes, func(lanes *workitem.Lanes) {
		first := lanes.First()
		n.sync(d.Site, lanes, d.Kind, n.alu.Lane(barrier, first), n.alu.Lane(count, first))
	}, barrier, count)
}

// activate runs an Activate.
func (n *notifier) activate(site *plugins.Site) {
	n.visit(site)
	event := &n.scratch.call
	*event = n.event(site, &n.alu.Active.Lanes)
	for wanting := n.subscribers[site.ID]; wanting != 0; wanting &= wanting - 1 {
		if handler := n.handlers[bits.TrailingZeros32(wanting)].Call; handler != nil {
			handler(event)
		}
	}
}

func (n *notifier) divergence(event *plugins.Diverged) {
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Diverged) { return e.Divergence })
}

// fence runs a Fence, which concerns only the plugins.
func (n *notifier) fence(regs []alu.Register, d *code.FenceDetail) {
	spaces := &regs[d.Spaces]
	order, scope := &regs[d.Order], &regs[d.Scope]
	n.alu.EachCommon(n.alu.Active.Lanes, func(lanes *workitem.Lanes) {
		event, first := &n.scratch.fence, lanes.First()
		*event = plugins.Fence{
			Event:  n.event(d.Site, lanes),
			Spaces: memory.Spaces(n.alu.Lane(spaces, first)),
			Order:  memory.Order(n.alu.Lane(order, first)),
			Scope:  memory.Scope(n.alu.Lane(scope, first)),
		}
		broadcast(n, event, func(e *plugins.Events) func(*plugins.Fence) { return e.Fence })
	}, spaces, order, scope)
}

func (n *notifier) copy(stage plugins.CopyStage, site *plugins.Site, c asyncCopy) {
	event := &n.scratch.copy
	*event = plugins.Copy{Event: n.event(site, n.only(c.lane)), Stage: stage, ID: c.id, Value: c.event}
	broadcast(n, event, func(e *plugins.Events) func(*plugins.Copy) { return e.Copy })
}

// enteredBlocks counts the blocks that runUniform passes, during which the active lanes stay the same.
type enteredBlocks struct {
	times []int64 // by ID
	order []int32 // the first count of these have been entered
	count int
}

func (e *enteredBlocks) note(id int32) {
	e.times[id]++
	if e.times[id] == 1 {
		e.order[e.count] = id
		e.count++
	}
}

// blocks announces the blocks that have been entered.
func (n *notifier) blocks() {
	event, entered := &n.scratch.block, &n.entered
	event.Event = n.event(nil, &n.alu.Active.Lanes)
	for _, id := range entered.order[:entered.count] {
		event.Block, event.Times = n.kernel.Blocks[id], entered.times[id]
		entered.times[id] = 0
		broadcast(n, event, func(e *plugins.Events) func(*plugins.Block) { return e.Block })
	}
	entered.count = 0
}
