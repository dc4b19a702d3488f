// Package command runs kernels as the commands of a queue, and checks the memory that commands of
// any kind touch. A host API turns its calls into commands, and leaves the rest to this package.
//
// Two commands are ordered by an in-order queue, a barrier, a wait list, or the host having seen
// the first end before the second could start. Where they are not, and one writes a byte that the
// other touches, that is a finding. So is touching memory that the host has mapped.
//
// A kernel is judged by the bytes that it really touched. Those are recorded unless the host is
// waiting for it, since a queue that does not wait may be made at any time.
//
// The host's own loads and stores are out of sight. loan.go says how a host is caught that does not
// wait for a transfer, poison.go how its stores are found, and reach.go what reaches it.
//
// Every method is called with the scheduler's lock held.
package command

import (
	"context"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Config connects a Runner to its host program.
type Config struct {
	relay.Settings
	// Recorder takes all that the user should learn.
	Recorder *relay.Recorder
	// Quit ends the host when the user of the debugger wants no more.
	Quit func()
	// Guard, if set, runs each launch, with a context that ends when a signal asks the host to stop.
	Guard func(launch func(context.Context))
}

// Runner is what all the commands of a process share.
type Runner struct {
	*queue.Scheduler
	config   Config
	capturer *capture.Capturer // nil if nothing is captured
	loans    loans

	reach reach

	allocations int // that have been added
}

// NewRunner returns a runner with a scheduler of its own.
func NewRunner(config Config) *Runner {
	if config.Guard == nil {
		config.Guard = func(launch func(context.Context)) { launch(context.Background()) }
	}
	config.Chained = true
	r := &Runner{
		Scheduler: queue.NewScheduler(),
		config:    config,
		capturer:  capture.New(config.Settings, config.Recorder),
		loans:     loans{report: func(f plugins.Finding) { config.Recorder.Finding(f) }},
	}
	r.reach = reach{options: config.Options, report: r.reportReached, exposed: map[*memory.Object]*allocation{}}
	return r
}

// EndTransfers gives the host back all its memory that transfers are using. It is for a moment when
// the host learns, other than by a wait, that some commands have ended.
func (r *Runner) EndTransfers() { r.loans.endEach(func(*loan) bool { return true }) }

// Exit makes the checks that are due as the process ends.
func (r *Runner) Exit() {
	r.loans.reportWithheld()
	r.reach.exit()
}

func (r *Runner) reportReached(f plugins.Finding) {
	novel := r.config.Recorder.Finding(f)
	if r.capturer != nil {
		r.capturer.SaveKept(f, novel)
	}
}

func (r *Runner) checksRaces() bool { return r.config.Checks(device.CheckRace) }
