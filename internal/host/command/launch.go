package command

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// ErrInterrupted is the error of a launch that a signal stopped. The user has been told of it.
var ErrInterrupted = errors.New("a signal stopped the launch")

// Launch is a kernel's launch, with the program that it comes from.
type Launch struct {
	interp.Launch
	Program *device.Program
	// Awaited says that the host will have seen the launch end before it issues any other command.
	Awaited bool
	// HostWaits says that the host does nothing until then.
	HostWaits bool
	Source    capture.Source

	// The rest is optional.
	Plugin  plugins.Plugin         // the API's own
	Explain func(*plugins.Finding) // see relay.Running
	Stalled func() bool            // see interp.Options
	// Signals, once the kernel has run, says whether it fenced or waited, so that its atomics may order.
	Signals func() bool
	Used    func([]hazard.Use) // is told what the kernel touched
}

// Launch runs a kernel as the work of the command that is running, and records what it finds. The
// lock is released meanwhile. An error but ErrInterrupted means that oclsim could not run it.
func (c *Context) Launch(e *queue.Event, l Launch) error {
	c.catchUpFor(l.Args)
	var footprint *hazard.Footprint
	if c.mustRecord(e, l) {
		footprint = &hazard.Footprint{FindsFlags: c.Signals}
	}
	options := c.runner.config.Options
	options.Exclusive = !e.HasYielded() && !slices.ContainsFunc(l.Args, c.isHostVisible)
	var err error
	c.runner.Unlocked(func() {
		c.runner.config.Guard(func(ctx context.Context) { err = c.runner.launch(ctx, l, options, footprint) })
	})
	c.runner.reach.noteLaunch(l.Args)
	if err != nil || footprint == nil {
		return err
	}
	uses := footprint.Uses()
	c.checkUses(e, l, uses)
	if l.Used != nil {
		l.Used(uses)
	}
	return nil
}

func (c *Context) checkUses(e *queue.Event, l Launch, uses []hazard.Use) {
	var outlivedBy []*hazard.Task
	if c.Signals {
		markFlags(uses, l.Signals != nil && l.Signals())
		outlivedBy = c.joinRunning(e, uses)
	}
	for _, use := range uses {
		c.orderBySignals(touchOfUse(use), e.Task)
	}
	for _, use := range uses {
		by := actorOf(e, &c.words)
		by.kernel = kernelAccess{Kernel: l.Kernel, object: use.Object, site: use.Site, outlivedBy: outlivedBy}
		c.check(touchOfUse(use), hazard.Access[*actor]{Task: e.Task, Mode: use.Mode, By: by})
	}
	c.checkComplete()
}

func touchOfUse(use hazard.Use) Touch { return Touch{root: use.Root, mode: use.Mode, bytes: use.Bytes} }

// launch runs without the lock. The footprint may be nil.
func (r *Runner) launch(ctx context.Context, l Launch, options device.Options, footprint *hazard.Footprint) error {
	var before capture.Snapshot
	if r.capturer != nil {
		before = capture.Take(l.Program, l.Launch, l.Source)
	}
	running := r.config.Recorder.Start(l.Launch)
	running.Explain = l.Explain
	options.Stalled, options.HostWaits = l.Stalled, l.HostWaits
	options.Plugins = running.Plugins()
	if l.Plugin != nil {
		options.Plugins = append(options.Plugins, l.Plugin)
	}
	if footprint != nil {
		options.Plugins = append(options.Plugins, footprint)
	}
	result, err := l.Program.Launch(ctx, l.Launch, options)
	novel := running.End(result)
	if errors.Is(err, device.ErrQuit) {
		r.config.Quit()
	}
	if r.capturer != nil {
		hasUndefinedStores := func(arg interp.Arg) bool { return device.MayHoldUndefinedStores(arg.Object) }
		r.capturer.Save(before, result.Findings, novel)
		if len(result.Findings) == 0 && slices.ContainsFunc(l.Args, hasUndefinedStores) {
			r.capturer.Keep(before)
		}
	}
	if err != nil && ctx.Err() != nil {
		r.config.Recorder.Gap(fmt.Sprintf("a signal stopped a launch of kernel %s", l.Kernel.Name))
		return ErrInterrupted
	}
	return err
}

// mustRecord reports whether the bytes that a launch touches could make a finding.
func (c *Context) mustRecord(e *queue.Event, l Launch) bool {
	orderedWithAll := l.Awaited && e.Task.FollowsAll()
	mayRace := c.runner.checksRaces() && !orderedWithAll
	return mayRace || c.hasMapped && c.HostCanSee(l.Args)
}
