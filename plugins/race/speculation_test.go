package race_test

import (
	"fmt"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/race"
)

// speculate runs a kernel on two buffers of a word for each work-item, and counts its races and restarts.
func speculate(t *testing.T, text string, items uint64, threads int) (races, restarts int) {
	t.Helper()
	options := interp.Options{
		Plugins: []plugins.Plugin{race.Plugin{}}, Threads: threads, Restart: func() { restarts++ }, Exclusive: true,
	}
	result := irtest.Load(t, text).MustLaunch(t, irtest.Line(items, 64), options, make([]uint64, items), make([]uint64, items))
	return len(result.Findings), restarts
}

// Every work-item writes its element. The last also writes a value to an element of its choice.
const straying = `
define spir_kernel void @k(ptr addrspace(1) %%m, ptr addrspace(1) %%unused) {
  %%g = call i64 @_Z13get_global_idj(i32 0)
  %%mine = getelementptr i64, ptr addrspace(1) %%m, i64 %%g
  store i64 %%g, ptr addrspace(1) %%mine
  %%last = icmp eq i64 %%g, 99999
  br i1 %%last, label %%stray, label %%done
stray:
  %%other = getelementptr i64, ptr addrspace(1) %%m, i64 %d
  store i64 %d, ptr addrspace(1) %%other
  br label %%done
done:
  ret void
}`

func TestADisputeOverForgottenHistoryRestarts(t *testing.T) {
	for _, c := range []struct{ element, value, races, restarts int }{{99999, 1, 0, 0}, {5, 5, 0, 1}, {5, 6, 1, 1}} {
		for _, threads := range []int{1, 4} {
			races, restarts := speculate(t, fmt.Sprintf(straying, c.element, c.value), 100032, threads)
			if races != c.races || restarts != c.restarts {
				t.Errorf("%+v on %d threads: %d races and %d restarts", c, threads, races, restarts)
			}
		}
	}
}

// Each group writes its row and raises its flag. It then reads the row before, twice over, once it
// has seen that one's flag. The orders of the store and the load are left open.
const relaying = `
define spir_kernel void @k(ptr addrspace(1) %%rows, ptr addrspace(1) %%flags) {
entry:
  %%g = call i64 @_Z13get_global_idj(i32 0)
  %%group = call i64 @_Z12get_group_idj(i32 0)
  %%mine = getelementptr i64, ptr addrspace(1) %%rows, i64 %%g
  store i64 %%g, ptr addrspace(1) %%mine
  call void @_Z7barrierj(i32 2)
  %%flag = getelementptr i64, ptr addrspace(1) %%flags, i64 %%group
  store atomic i64 1, ptr addrspace(1) %%flag %s, align 8
  %%first = icmp eq i64 %%group, 0
  br i1 %%first, label %%done, label %%wait
wait:
  %%before = getelementptr i64, ptr addrspace(1) %%flag, i64 -1
  %%seen = load atomic i64, ptr addrspace(1) %%before %s, align 8
  %%raised = icmp ne i64 %%seen, 0
  br i1 %%raised, label %%read, label %%wait
read:
  %%above = getelementptr i64, ptr addrspace(1) %%mine, i64 -64
  %%x = load volatile i64, ptr addrspace(1) %%above
  %%neighbour = xor i64 %%g, 1
  %%index = and i64 %%neighbour, 63
  %%start = mul i64 %%group, 64
  %%row = getelementptr i64, ptr addrspace(1) %%rows, i64 %%start
  %%across = getelementptr i64, ptr addrspace(1) %%row, i64 %%index
  %%beside = getelementptr i64, ptr addrspace(1) %%across, i64 -64
  %%y = load volatile i64, ptr addrspace(1) %%beside
  call void @_Z7barrierj(i32 %d)
  store i64 0, ptr addrspace(1) %%above
  br label %%done
done:
  ret void
}`

func TestOrderedKernelsPassTheScreen(t *testing.T) {
	const globalFence, localFence = 2, 1
	for _, c := range []struct {
		store, load string
		fence       int
		isRacy      bool
	}{
		{"release", "acquire", globalFence, false},
		{"release", "monotonic", globalFence, true},
		{"monotonic", "acquire", globalFence, true},
		{"release", "acquire", localFence, true},
	} {
		races, restarts := speculate(t, fmt.Sprintf(relaying, c.store, c.load, c.fence), 8192, 2)
		if races > 0 != c.isRacy || restarts > 0 != c.isRacy {
			t.Errorf("%+v: %d races and %d restarts", c, races, restarts)
		}
	}
}

// Pairs of work-items write one flag after another, for longer than a log lasts. One of them then
// writes another value over the first flag, before or after a barrier.
const flaggingLong = `
define spir_kernel void @k(ptr addrspace(1) %%m, ptr addrspace(1) %%zeros) {
entry:
  %%g = call i64 @_Z13get_global_idj(i32 0)
  %%own = getelementptr i64, ptr addrspace(1) %%zeros, i64 %%g
  %%zero = load i64, ptr addrspace(1) %%own
  %%half = lshr i64 %%g, 1
  %%pair = add i64 %%half, %%zero
  br label %%loop
loop:
  %%i = phi i64 [0, %%entry], [%%next, %%loop]
  %%index = add i64 %%pair, %%i
  %%flag = getelementptr i8, ptr addrspace(1) %%m, i64 %%index
  store i8 1, ptr addrspace(1) %%flag
  %%next = add i64 %%i, 32
  %%more = icmp ult i64 %%next, 480
  br i1 %%more, label %%loop, label %%after
after:
  call void @_Z7barrierj(i32 %d)
  %%is = icmp eq i64 %%g, 3
  br i1 %%is, label %%other, label %%done
other:
  store i8 2, ptr addrspace(1) %%m
  br label %%done
done:
  call void @_Z7barrierj(i32 2)
  ret void
}`

func TestFlagsThatWereClaimedEarlyAreStillCompared(t *testing.T) {
	race.SetLimits(t, race.TightLimits)
	for fence, want := range map[int]int{1: 1, 2: 0} {
		if races, _ := speculate(t, fmt.Sprintf(flaggingLong, fence), 64, 1); races != want {
			t.Errorf("with the fence %d: %d races, want %d", fence, races, want)
		}
	}
}

func TestAVolatileWriteOrdersNoLaterRead(t *testing.T) {
	const noReadersFence = `
define spir_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  %g = call i64 @_Z13get_global_idj(i32 0)
  switch i64 %g, label %done [i64 0, label %produce
                              i64 64, label %wait]
produce:
  store i64 1, ptr addrspace(1) %data
  store atomic i64 1, ptr addrspace(1) %flag release, align 8
  br label %done
wait:
  %seen = load atomic i64, ptr addrspace(1) %flag monotonic, align 8
  %raised = icmp ne i64 %seen, 0
  br i1 %raised, label %consume, label %wait
consume:
  store volatile i64 5, ptr addrspace(1) %data
  %x = load i64, ptr addrspace(1) %data
  br label %done
done:
  ret void
}`
	if races, _ := speculate(t, noReadersFence, 128, 1); races != 1 {
		t.Errorf("%d races, want that of the plain read", races)
	}
}
