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
)

// ErrInterrupted is the error of a launch that a signal stopped. The user has been told of it.
var ErrInterrupted = errors.New("a signal stopped the launch")

// Launch is a kernel's launch, with the program that it comes from.
type Launch struct {
	interp.Launch
	Program *device.Program
	// Awaited says that the host will have seen the launch end before it issues any other command.
	Awaited bool
	Source  capture.Source
}

// Launch runs a kernel as the work of the command that is running, and records what it finds. The
// lock is released meanwhile. An error but ErrInterrupted means that oclsim could not run it.
func (c *Context) Launch(e *queue.Event, l Launch) error {
	c.catchUpFor(l.Args)
	var footprint *hazard.Footprint
	if c.mustRecord(e, l) {
		footprint = &hazard.Footprint{}
	}
	var err error
	c.runner.Unlocked(func() {
		c.runner.config.Guard(func(ctx context.Context) { err = c.runner.launch(ctx, l, footprint) })
	})
	c.runner.reach.noteLaunch(l.Args)
	if err != nil || footprint == nil {
		return err
	}
	for _, use := range footprint.Uses() {
		by := actorOf(e, &c.words)
		by.kernel = kernelAccess{Kernel: l.Kernel, object: use.Object, site: use.Site}
		touch := Touch{root: use.Root, mode: use.Mode, bytes: use.Bytes}
		c.check(touch, hazard.Access[*actor]{Task: e.Task, Mode: use.Mode, By: by})
	}
	c.checkComplete()
	return nil
}

// launch runs without the lock. The footprint may be nil.
func (r *Runner) launch(ctx context.Context, l Launch, footprint *hazard.Footprint) error {
	var before capture.Snapshot
	if r.capturer != nil {
		before = capture.Take(l.Launch, l.Source)
	}
	running := r.config.Recorder.Start(l.Launch)
	options := r.config.Options
	options.Plugins = running.Plugins()
	if footprint != nil {
		options.Plugins = append(options.Plugins, footprint)
	}
	result, err := l.Program.Launch(ctx, l.Launch, options)
	novel := running.End(result)
	if errors.Is(err, device.ErrQuit) {
		r.config.Quit()
	}
	if r.capturer != nil {
		r.capturer.Save(before, result.Findings, novel)
		if len(result.Findings) == 0 && slices.ContainsFunc(l.Args, mayHoldUndefinedStores) {
			r.capturer.Keep(before)
		}
	}
	if err != nil && ctx.Err() != nil {
		r.config.Recorder.Gap(fmt.Sprintf("a signal stopped a launch of kernel %s", l.Kernel.Name))
		return ErrInterrupted
	}
	return err
}

func mayHoldUndefinedStores(arg interp.Arg) bool {
	return arg.Object != nil && !arg.Object.Released() && arg.Object.HasProvenance() && arg.Object.Undefined() != nil
}

// mustRecord reports whether the bytes that a launch touches could make a finding.
func (c *Context) mustRecord(e *queue.Event, l Launch) bool {
	mayRace := c.runner.checksRaces() && !(l.Awaited && e.Task.FollowsAll())
	return mayRace || c.hasMapped && c.HostCanSee(l.Args)
}
