package opencl

import (
	gocontext "context"
	"errors"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
)

// launch runs a kernel's command, and records what it finds.
func (r *Runtime) launch(e *event, p *programObject, launch interp.Launch) {
	c, config := e.queue.context, &r.config
	options := config.Options
	options.Plugins = config.Recorder.Plugins()
	var watcher *order.Watcher
	if r.mustWatch(c, launch) {
		watcher = &order.Watcher{}
		options.Plugins = append(options.Plugins, watcher)
	}
	c.noticeHostWritesFor(launch)
	r.unlocked(func() {
		before := r.capturer.snapshot(launch)
		result, err := p.loaded.Launch(gocontext.Background(), launch, options)
		if errors.Is(err, device.ErrQuit) {
			config.Recorder.Launch(launch, result)
			config.Quit()
		}
		must(err, cl.OUT_OF_RESOURCES)
		novel := config.Recorder.Launch(launch, result)
		r.capturer.save(before, p, launch.Kernel, result.Findings, novel)
	})
	if watcher != nil {
		r.checkWatched(e, launch.Kernel, watcher)
	} else {
		c.noteUnwatched(e, launch)
	}
}
