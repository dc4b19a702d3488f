package opencl

import (
	gocontext "context"
	"errors"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/opencl/cl"
	"github.com/oclsim/oclsim/internal/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// launch runs a kernel's command, and records what it finds.
func (r *Runtime) launch(e *event, p *programObject, launch interp.Launch) {
	c, config := e.queue.context, &r.config
	options := device.Options{
		Skip: config.Skip, Strict: config.Strict, Threads: config.Threads, SubGroupSize: config.SubGroupSize,
		Quick: config.Quick, Stdout: config.Stdout, Plugins: []plugins.Plugin{config.Recorder},
	}
	var watcher *order.Watcher
	if r.mustWatch(c, launch) {
		watcher = &order.Watcher{}
		options.Plugins = append(options.Plugins, watcher)
	}
	c.noticeHostWritesFor(launch)
	r.unlocked(func() {
		before := r.capturer.snapshot(launch)
		result, err := r.runOnDevice(p.loaded, launch, options)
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

// runOnDevice is the one place where a launch is handed to the device. It is called without the
// lock, and for one launch at a time.
func (r *Runtime) runOnDevice(p *device.Program, launch interp.Launch, options device.Options) (device.Result, error) {
	if r.config.Interactive {
		return device.Result{}, errors.New("this driver was built without the debugger")
	}
	return p.Launch(gocontext.Background(), launch, options)
}
