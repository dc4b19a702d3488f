package command

import (
	"context"
	"errors"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/interp"
)

// Launch is a kernel's launch, with the program that it comes from.
type Launch struct {
	interp.Launch
	Program *device.Program
	Source  capture.Source
}

// Launch runs a kernel as the work of the command that is running, and records what it finds. The
// lock is released meanwhile. An error means that oclsim could not run it.
func (c *Context) Launch(e *queue.Event, l Launch) error {
	options := c.runner.config.Options
	options.Plugins = c.runner.config.Recorder.Plugins()
	var footprint *hazard.Footprint
	if c.mustRecord(l.Args) {
		footprint = &hazard.Footprint{}
		options.Plugins = append(options.Plugins, footprint)
	}
	var err error
	c.runner.Unlocked(func() { err = c.runner.launch(l, options) })
	if err != nil {
		return err
	}
	if footprint == nil {
		c.races.NoteUnrecorded(e.Task, l.Launch)
		return nil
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

// mustRecord reports whether the bytes that a kernel touches could matter.
func (c *Context) mustRecord(args []interp.Arg) bool {
	if c.runner.checksRaces() && (c.Concurrent || c.runner.config.AlwaysTrack) {
		return true
	}
	for _, arg := range args {
		if arg.Object == nil {
			continue
		}
		root, _ := arg.Object.Root()
		if a := c.allocations[root]; a != nil && len(a.mappings) > 0 {
			return true
		}
	}
	return c.reachableMappings > 0
}

// launch runs without the lock.
func (r *Runner) launch(l Launch, options device.Options) error {
	var before capture.Snapshot
	if r.capturer != nil {
		before = capture.Take(l.Launch, l.Source)
	}
	result, err := l.Program.Launch(context.Background(), l.Launch, options)
	if errors.Is(err, device.ErrQuit) {
		r.config.Recorder.Launch(l.Launch, result)
		r.config.Quit()
	}
	if err != nil {
		return err
	}
	novel := r.config.Recorder.Launch(l.Launch, result)
	if r.capturer != nil {
		r.capturer.Save(before, result.Findings, novel)
	}
	return nil
}
