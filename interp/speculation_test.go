package interp_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/fatal"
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

// There might be no time left for the second run, which alone can explain a race.
func TestALaunchWithATimeLimitDoesNotSpeculate(t *testing.T) {
	withDeadline, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	for _, c := range []struct {
		ctx      context.Context
		timed    bool
		restarts int
	}{{t.Context(), false, 1}, {t.Context(), true, 0}, {withDeadline, false, 0}} {
		k, restarts := irtest.Load(t, fmt.Sprintf(addsOne, "b")), 0
		options := interp.Options{Plugins: []plugins.Plugin{doubter{}}, BatchLanes: 1, Restart: func() { restarts++ }, Timed: c.timed}
		if _, err := k.Launch(c.ctx, irtest.Line(64, 8), options, make([]uint64, 64), make([]uint64, 64)); err != nil {
			t.Fatal(err)
		}
		if restarts != c.restarts {
			t.Errorf("%+v: restarted %d times", c, restarts)
		}
	}
}

func TestASpeculativeLaunchPrintsOnce(t *testing.T) {
	const prints = `
@format = private addrspace(2) constant [4 x i8] c"%d \00"
declare i32 @printf(ptr addrspace(2), ...)
define spir_kernel void @k() {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %n = trunc i64 %g to i32
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 %n)
  ret void
}`
	var printed strings.Builder
	options := interp.Options{Plugins: []plugins.Plugin{doubter{}}, BatchLanes: 1, Threads: 1, Restart: func() {}, Stdout: &printed}
	irtest.Load(t, prints).MustLaunch(t, irtest.Line(5, 1), options)
	if got := printed.String(); got != "0 1 2 3 4 " {
		t.Errorf("printed %q", got)
	}
}

// Each work-item takes a ticket, and traps unless the buffer holds its own address.
const knowsItsAddress = `
declare void @llvm.trap()
define spir_kernel void @k(ptr addrspace(1) %m) {
  %counter = getelementptr i64, ptr addrspace(1) %m, i64 1
  %ticket = atomicrmw add ptr addrspace(1) %counter, i64 1 acq_rel
  %address = ptrtoint ptr addrspace(1) %m to i64
  %stored = load i64, ptr addrspace(1) %m
  %same = icmp eq i64 %address, %stored
  %counted = icmp sge i64 %ticket, 0
  %good = and i1 %same, %counted
  br i1 %good, label %done, label %trap
trap:
  call void @llvm.trap()
  unreachable
done:
  ret void
}`

func TestStandInsHaveTheAddressesOfTheirBuffers(t *testing.T) {
	buffer, err := memory.New(16)
	if err != nil {
		t.Fatal(err)
	}
	defer buffer.Release()
	var addresses memory.Map
	address, err := addresses.Place(buffer, 64)
	if err != nil {
		t.Fatal(err)
	}
	binary.LittleEndian.PutUint64(buffer.Bytes(), address)
	k := irtest.Load(t, knowsItsAddress).Source
	checks := []plugins.Plugin{fatal.Plugin{}}
	launch := interp.Launch{Kernel: k, Range: irtest.Line(4096, 64), Args: []interp.Arg{{Object: buffer}}}
	result, err := interp.Load(k.Program, &addresses).Run(t.Context(), launch, interp.Options{Plugins: checks, TrialPlugins: checks})
	if tickets := binary.LittleEndian.Uint64(buffer.Bytes()[8:]); err != nil || len(result.Findings) > 0 || tickets != 4096 {
		t.Errorf("%d tickets, findings %+v, error %v", tickets, result.Findings, err)
	}
}
