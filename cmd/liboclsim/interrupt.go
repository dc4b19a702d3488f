//go:build opencl

package main

// #include "driver.h"
import "C"

import (
	"context"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/host/relay"
)

// Ctrl-C or a timeout's signal would end the host before a running launch had said what it found,
// and a host that handles the signal, as Python does, would never get back from an endless one. So
// while launches run, such a signal is held back until they have been stopped and recorded.

// holdDelay is how long launches may run before signals are held, which takes system calls.
const holdDelay = 10 * time.Millisecond

// An interrupter stops the launches of this process at a signal.
type interrupter struct {
	recorder *relay.Recorder
	listen   sync.Once

	mu       sync.Mutex
	ctx      context.Context // of the launches that start now
	cancel   context.CancelFunc
	launches int  // that are running
	due      bool // hold is about to be called
	holding  bool
}

func newInterrupter(recorder *relay.Recorder) *interrupter {
	i := &interrupter{recorder: recorder}
	i.ctx, i.cancel = context.WithCancel(context.Background())
	return i
}

// guard is command.Config.Guard.
func (i *interrupter) guard(launch func(context.Context)) {
	ctx := i.enter()
	defer i.leave()
	launch(ctx)
}

func (i *interrupter) enter() context.Context {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.launches++
	if !i.due && !i.holding {
		i.due = true
		time.AfterFunc(holdDelay, i.hold)
	}
	return i.ctx
}

func (i *interrupter) leave() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.launches--
	if i.launches == 0 && i.holding {
		i.release()
	}
}

func (i *interrupter) hold() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.due = false
	if i.launches == 0 {
		return
	}
	i.listen.Do(func() {
		C.oclsim_init_stop_signals()
		go i.handleSignals()
	})
	i.holding = true
	C.oclsim_hold_stop_signals()
}

// release passes on the signal that was held, if any. The lock is held.
func (i *interrupter) release() {
	if C.oclsim_held_stop_signal() != 0 {
		i.recorder.Flush()
	}
	if i.ctx.Err() != nil {
		i.ctx, i.cancel = context.WithCancel(context.Background())
	}
	i.holding = false
	C.oclsim_release_stop_signals()
}

func (i *interrupter) handleSignals() {
	for {
		C.oclsim_await_stop_signal()
		i.stopLaunches()
	}
}

func (i *interrupter) stopLaunches() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if C.oclsim_held_stop_signal() == 0 || i.ctx.Err() != nil {
		return
	}
	i.cancel()
	stopped := i.ctx
	time.AfterFunc(relay.StopGrace, func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		if i.ctx == stopped {
			i.release()
		}
	})
}
