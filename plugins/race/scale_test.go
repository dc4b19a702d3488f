package race_test

import (
	"fmt"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/race"
)

// Every work-item writes its element twice, which outgrows a full history. The last one then writes
// 7 to an element of a batch long before it.
const rewriting = `
define spir_kernel void @k(ptr addrspace(1) %%m) {
  %%g = call i64 @_Z13get_global_idj(i32 0)
  %%mine = getelementptr i64, ptr addrspace(1) %%m, i64 %%g
  %%distance = sub i64 %%g, 1500000
  %%first = add i64 %%distance, 7
  %%second = add i64 %%distance, %d
  store i64 %%first, ptr addrspace(1) %%mine
  store i64 %%second, ptr addrspace(1) %%mine
  %%last = icmp eq i64 %%g, 1599999
  br i1 %%last, label %%stray, label %%done
stray:
  %%other = getelementptr i64, ptr addrspace(1) %%m, i64 1500000
  store i64 7, ptr addrspace(1) %%other
  br label %%done
done:
  ret void
}`

func TestThinnedHistoryStillTellsValuesApart(t *testing.T) {
	race.SetLimits(t, race.ThinningLimits)
	for second, want := range map[int]int{7: 0, 8: 1} {
		const items = 1600000
		options := interp.Options{Plugins: []plugins.Plugin{race.Plugin{}}, Threads: 1}
		result := irtest.Load(t, fmt.Sprintf(rewriting, second)).MustLaunch(t, irtest.Line(items, 64), options, make([]uint64, items))
		if len(result.Findings) != want {
			t.Errorf("after writing 7 and %d: want %d races, got %+v", second, want, result.Findings)
		}
	}
}

// A group raises its flag, and its first work-item then changes it. The last group's shared write
// of another value has the whole history replayed.
const flagging = `
define spir_kernel void @k(ptr addrspace(1) %m) {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %mine = getelementptr i64, ptr addrspace(1) %m, i64 %g
  %first = and i64 %g, -64
  %flag = getelementptr i64, ptr addrspace(1) %m, i64 %first
  store i32 1, ptr addrspace(1) %flag
  call void @_Z7barrierj(i32 2)
  store i64 %g, ptr addrspace(1) %mine
  store i64 %first, ptr addrspace(1) %mine
  call void @_Z7barrierj(i32 2)
  %last = icmp uge i64 %g, 1199936
  br i1 %last, label %shared, label %done
shared:
  store i32 3, ptr addrspace(1) %flag
  br label %done
done:
  ret void
}`

func TestThinnedHistoryKeepsAGroupsFlagInnocent(t *testing.T) {
	const items = 1200000
	options := interp.Options{Plugins: []plugins.Plugin{race.Plugin{}}, Threads: 1}
	if result := irtest.Load(t, flagging).MustLaunch(t, irtest.Line(items, 64), options, make([]uint64, items)); len(result.Findings) > 0 {
		t.Errorf("got %+v", result.Findings)
	}
}

func TestGroupsWithoutFencesShareOneCause(t *testing.T) {
	const lastGroupResets = `
define spir_kernel void @k(ptr addrspace(1) %m) {
  %total = getelementptr i64, ptr addrspace(1) %m, i64 1
  %sum = atomicrmw add ptr addrspace(1) %total, i64 5 monotonic
  %ticket = atomicrmw add ptr addrspace(1) %m, i64 1 monotonic
  %last = icmp eq i64 %ticket, 3
  br i1 %last, label %reset, label %done
reset:
  store i64 0, ptr addrspace(1) %m
  store i64 0, ptr addrspace(1) %total
  br label %done
done:
  ret void
}`
	options := interp.Options{Plugins: []plugins.Plugin{race.Plugin{}}}
	found := irtest.Load(t, lastGroupResets).MustLaunch(t, irtest.Line(4, 1), options, make([]uint64, 2)).Findings
	if len(found) != 2 || found[0].Cause == "" || found[0].Cause != found[1].Cause {
		t.Errorf("want two races with one cause, got %+v", found)
	}
}
