package interp_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A doubter speculates whenever it may, and then has the launch restarted after its third batch.
type doubter struct{ mostSaved int64 }

func (doubter) Name() string { return "doubter" }

func (d doubter) Attach(l *plugins.Launch) plugins.Subscription {
	if l.Speculate == nil || !l.Speculate(d.mostSaved) {
		return plugins.Subscription{}
	}
	return plugins.Subscribe(plugins.Events{Finish: func(b *workitem.Batch) {
		if b.Index == 2 {
			panic(plugins.Abort{Err: plugins.ErrRestart})
		}
	}})
}

const addsOne = `
define spir_kernel void @k(ptr addrspace(1) %%a, ptr addrspace(1) %%b) {
  %%g = call i64 @_Z13get_global_idj(i32 0)
  %%from = getelementptr i64, ptr addrspace(1) %%a, i64 %%g
  %%to = getelementptr i64, ptr addrspace(1) %%%s, i64 %%g
  %%old = load i64, ptr addrspace(1) %%from
  %%new = add i64 %%old, 1
  store i64 %%new, ptr addrspace(1) %%to
  ret void
}`

func TestARestartedLaunchTakesEffectOnce(t *testing.T) {
	const items = 64
	for _, c := range []struct {
		name, target string
		mostSaved    int64
		exclusive    bool
		restarts     int
	}{
		{"only written", "b", 0, false, 1},
		{"in place", "a", 8 * items, true, 1},
		{"in place, too large to save", "a", 8*items - 1, true, 0},
		{"in place, where others may write", "a", 8 * items, false, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			k, restarts := irtest.Load(t, fmt.Sprintf(addsOne, c.target)), 0
			options := interp.Options{
				Plugins: []plugins.Plugin{doubter{c.mostSaved}}, BatchLanes: 1, Threads: 2,
				Restart: func() { restarts++ }, Exclusive: c.exclusive,
			}
			for range 2 { // the second does not speculate again
				buffers := map[string][]uint64{"a": slices.Repeat([]uint64{7}, items), "b": make([]uint64, items)}
				result := k.MustLaunch(t, irtest.Line(items, 8), options, buffers["a"], buffers["b"])
				if got := buffers[c.target]; !slices.Equal(got, slices.Repeat([]uint64{8}, items)) || result.GroupsRun != 8 {
					t.Errorf("%d groups left %v", result.GroupsRun, got)
				}
			}
			if restarts != c.restarts {
				t.Errorf("restarted %d times, want %d", restarts, c.restarts)
			}
		})
	}
}
