package hpvm

import (
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A hostChecker is the plugin that checks the host's accesses against graphs in flight and buffers
// on a device. Events slow the host down, so it subscribes only while an access could be wrong.
type hostChecker struct {
	host       *host
	tracker    *tracker
	races      *raceChecker
	subscribed accessKinds
}

type accessKinds struct{ reads, writes bool }

func (*hostChecker) Name() string { return "hpvm" }

func (h *hostChecker) Attach(l *plugins.Launch) plugins.Subscription {
	isGlobal := func(id int) bool { return l.Objects[id].Space == memory.Global }
	s := plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) { h.check(l, a) }})
	s.Wants = func(site *plugins.Site) bool {
		matters := site.Reads && h.subscribed.reads || site.Writes && h.subscribed.writes
		return matters && (site.Targets == nil || slices.ContainsFunc(site.Targets, isGlobal))
	}
	return s
}

func (h *hostChecker) check(l *plugins.Launch, a *plugins.Access) {
	if a.Object.Buffer == nil {
		return
	}
	root, start := a.Object.Buffer.Root()
	b := h.tracker.buffers[root]
	if b == nil {
		return
	}
	bytes := hazard.Range{Start: start + a.Low, End: start + a.High}
	h.tracker.checkRequested(l, a, b, bytes)
	if h.host.inFlight == 0 {
		b.unsettled = false
	}
	if b.unsettled {
		by := &actor{who: "the host", place: l.Place(a.Site), object: a.Object}
		h.races.touchByHost(root, by, hazard.ModeOf(a), bytes)
	}
}

// resubscribe must follow each call that may change what is in flight or on a device.
func (h *hostChecker) resubscribe(c *interp.Call) {
	mayRace := h.host.inFlight > 0 && h.races.checks(device.CheckRace)
	var wanted accessKinds
	wanted.reads = mayRace || h.tracker.writtenOnDevice > 0
	wanted.writes = wanted.reads || h.tracker.usedOnDevice > 0
	if wanted != h.subscribed {
		h.subscribed = wanted
		c.AskWants()
	}
}
