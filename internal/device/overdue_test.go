package device_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/race"
	"github.com/oclsim/oclsim/workitem"
)

const racingStores = `
define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  store i64 %id, ptr addrspace(1) %out
  ret void
}`

// A slowCheck is still at work on a batch, which has run to its end, when the time is up.
type slowCheck struct{ timeUp func() }

func (slowCheck) Name() string { return "slow" }

func (c slowCheck) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Finish: func(*workitem.Batch) {
		c.timeUp()
		for !l.Overdue.Load() {
			time.Sleep(time.Millisecond)
		}
	}})
}

func TestOverdueChecksStopAndTheRunIsNotClean(t *testing.T) {
	k := irtest.Load(t, racingStores)
	space := irtest.Line(4, 4)
	options := interp.Options{Plugins: []plugins.Plugin{race.Plugin{}}}
	if result := k.MustLaunch(t, space, options, make([]uint64, 1)); len(result.Findings) != 1 {
		t.Fatalf("with time enough, got %+v, want one race", result.Findings)
	}

	timeout := errors.New("the time is up")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	options.Plugins = []plugins.Plugin{slowCheck{func() { cancel(timeout) }}, race.Plugin{}}
	result, err := k.Launch(ctx, space, options, make([]uint64, 1))
	if len(result.Findings) != 0 {
		t.Errorf("the race check went on, and found %+v", result.Findings)
	}
	if !errors.Is(err, timeout) || result.GroupsRun != result.Groups {
		t.Errorf("got %v after %d of %d groups, want the timeout after all", err, result.GroupsRun, result.Groups)
	}
}
