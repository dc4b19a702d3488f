package interp_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// kernel wraps a body that has a buffer %m, its global id %g, and %mine, its element of %m.
func kernel(body string) string {
	return `define spir_kernel void @k(ptr addrspace(1) %m) {
entry:
  %g = call i64 @_Z13get_global_idj(i32 0)
  %mine = getelementptr i64, ptr addrspace(1) %m, i64 %g
` + body + "\n}\n"
}

// everyWay runs a kernel with several batch sizes and thread counts, which must all agree.
func everyWay(t *testing.T, text string, global, local uint64, size int) ([]uint64, []plugins.Finding) {
	t.Helper()
	var first []uint64
	var findings []plugins.Finding
	for i, options := range []interp.Options{{Threads: 1}, {Threads: 4, BatchLanes: 1}, {Threads: 2, BatchLanes: 100}, {Eager: true}} {
		options.Plugins = allChecks
		buffer := make([]uint64, size)
		result := irtest.Load(t, text).MustLaunch(t, irtest.Line(global, local), options, buffer)
		if i == 0 {
			first, findings = buffer, result.Findings
		} else if diff := cmp.Diff(first, buffer) + cmp.Diff(kinds(findings), kinds(result.Findings)); diff != "" {
			t.Fatalf("with %d threads and batches of %d:\n%s", options.Threads, options.BatchLanes, diff)
		}
	}
	return first, findings
}

func kinds(findings []plugins.Finding) (kinds []plugins.Kind) {
	for _, f := range findings {
		kinds = append(kinds, f.Kind)
	}
	return kinds
}

func wantClean(t *testing.T, findings []plugins.Finding) {
	t.Helper()
	if len(findings) > 0 {
		t.Fatalf("unexpected findings: %+v", findings)
	}
}

func TestTicketsFollowTheOrderOfGroups(t *testing.T) {
	got, findings := everyWay(t, kernel(`
  %counter = getelementptr i64, ptr addrspace(1) %m, i64 3000
  %ticket = atomicrmw add ptr addrspace(1) %counter, i64 1 monotonic
  store i64 %ticket, ptr addrspace(1) %mine
  ret void`), 3000, 30, 3001)
	wantClean(t, findings)
	for i, ticket := range got {
		if ticket != uint64(i) {
			t.Fatalf("work-item %d got ticket %d", i, ticket)
		}
	}
}

func TestEveryWorkItemTakesALock(t *testing.T) {
	got, findings := everyWay(t, kernel(`
  %total = getelementptr i64, ptr addrspace(1) %m, i64 1
  br label %spin
spin:
  %try = cmpxchg ptr addrspace(1) %m, i64 0, i64 1 acquire monotonic
  %won = extractvalue { i64, i1 } %try, 1
  br i1 %won, label %locked, label %spin
locked:
  %old = load i64, ptr addrspace(1) %total
  %new = add i64 %old, %g
  store i64 %new, ptr addrspace(1) %total
  store atomic i64 0, ptr addrspace(1) %m release, align 8
  call void @_Z7barrierj(i32 3)
  ret void`), 1000, 100, 2)
	wantClean(t, findings)
	if got[1] != 999*1000/2 {
		t.Errorf("the total is %d", got[1])
	}
}

// Each work-item waits for the next, so the last to start is the first to finish.
const chain = `
  %next = getelementptr i64, ptr addrspace(1) %mine, i64 1
  %last = icmp eq i64 %g, LAST
  br i1 %last, label %done, label %spin
spin:
  %seen = load atomic i64, ptr addrspace(1) %next acquire, align 8
  %unset = icmp eq i64 %seen, 0
  br i1 %unset, label %spin, label %done
done:
  %before = phi i64 [ 0, %entry ], [ %seen, %spin ]
  %count = add i64 %before, 1
  store atomic i64 %count, ptr addrspace(1) %mine release, align 8
  ret void`

func TestEarlierWorkItemsMayWaitForLaterOnes(t *testing.T) {
	got, findings := everyWay(t, kernel(strings.Replace(chain, "LAST", "59", 1)), 60, 6, 61)
	wantClean(t, findings)
	if got[0] != 60 {
		t.Errorf("the chain counted %d", got[0])
	}
}

func TestWaitingForNobodyHangs(t *testing.T) {
	_, findings := everyWay(t, kernel(strings.Replace(chain, "LAST", "30", 1)), 60, 6, 61)
	if len(findings) != 1 || findings[0].Kind != plugins.Hang || findings[0].Count != 29 {
		t.Errorf("want one hang of 29 work-items, got %+v", findings)
	}
}

func TestALoopThatRestoresMemoryHangs(t *testing.T) {
	_, findings := everyWay(t, kernel(`
  br label %loop
loop:
  %old = load i64, ptr addrspace(1) %mine
  %flipped = xor i64 %old, 1
  store i64 %flipped, ptr addrspace(1) %mine
  store i64 %old, ptr addrspace(1) %mine
  call void @_Z7barrierj(i32 3)
  br label %loop`), 8, 4, 8)
	if !slices.Equal(kinds(findings), []plugins.Kind{plugins.Hang}) {
		t.Errorf("want a hang, got %+v", findings)
	}
}

func TestALoopThatCountsOnlyInMemoryEnds(t *testing.T) {
	got, findings := everyWay(t, kernel(`
  br label %loop
loop:
  %old = atomicrmw add ptr addrspace(1) %mine, i64 1 monotonic
  %high = lshr i64 %old, 15
  %more = icmp eq i64 %high, 0
  br i1 %more, label %loop, label %done
done:
  ret void`), 4, 2, 4)
	wantClean(t, findings)
	if got[3] != 1<<15+1 {
		t.Errorf("it counted to %d", got[3])
	}
}

// cancelling cancels a launch at its first access.
type cancelling struct{ cancel context.CancelFunc }

func (cancelling) Name() string { return "cancelling" }

func (c cancelling) Attach(*plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Access: func(*plugins.Access) { c.cancel() }})
}

func TestCancellingSaysWhereWorkItemsAreAndKeepsFindings(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	k := irtest.Load(t, kernel(`
  store i64 %g, ptr addrspace(1) %m
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void`))
	result, err := k.Launch(ctx, irtest.Line(4, 4), interp.Options{Plugins: append(slices.Clip(allChecks), cancelling{cancel})}, make([]uint64, 4))
	if !errors.Is(err, context.Canceled) || result.GroupsRun != 0 || !slices.Equal(kinds(result.Findings), []plugins.Kind{plugins.DataRace}) {
		t.Fatalf("got %v, %+v", err, result)
	}
	if len(result.Stopped) != 1 || result.Stopped[0].Line != 12 || result.Stopped[0].Message != "4 work-items stopped here" {
		t.Errorf("stopped at %+v", result.Stopped)
	}
}

func TestAMillionFaultsMakeOneFinding(t *testing.T) {
	const items = 1 << 20
	for kind, body := range map[plugins.Kind]string{
		plugins.DataRace:      "store i64 %g, ptr addrspace(1) %m",
		plugins.OutOfBounds:   "%far = getelementptr i64, ptr addrspace(1) %mine, i64 1048576\nstore i64 1, ptr addrspace(1) %far",
		plugins.Uninitialized: "%unset = alloca i64\n%x = load i64, ptr %unset\n%y = add i64 %x, %g\nstore i64 %y, ptr addrspace(1) %mine",
	} {
		findings := irtest.Load(t, kernel(body+"\nret void")).MustLaunch(t, irtest.Line(items, 256), interp.Options{Plugins: allChecks}, make([]uint64, items)).Findings
		if len(findings) != 1 || findings[0].Kind != kind || findings[0].Count != items && !findings[0].AtLeast {
			t.Errorf("want one %s, got %+v", kind, findings)
		}
	}
}

// The first work-item polls under a lock, with a loop inside it. Another needs the lock to answer.
func TestPollingUnderALockIsNoHang(t *testing.T) {
	text := kernel(`
  %answer = getelementptr i64, ptr addrspace(1) %m, i64 1
  %polls = icmp eq i64 %g, 0
  br label %lock
lock:
  %held = atomicrmw xchg ptr addrspace(1) %m, i64 1 acquire
  %free = icmp eq i64 %held, 0
  br i1 %free, label %locked, label %lock
locked:
  br i1 %polls, label %work, label %reply
work:
  %turn = phi i64 [0, %locked], [%next, %work]
  %seen = load i64, ptr addrspace(1) %answer
  %next = add i64 %turn, 1
  %more = icmp ult i64 %next, 10
  br i1 %more, label %work, label %unlock
unlock:
  store atomic i64 0, ptr addrspace(1) %m release, align 8
  %again = icmp eq i64 %seen, 0
  br i1 %again, label %lock, label %done
reply:
  store i64 7, ptr addrspace(1) %answer
  store atomic i64 0, ptr addrspace(1) %m release, align 8
  br label %done
done:
  ret void`)
	got, findings := everyWay(t, text, 2, 1, 2)
	wantClean(t, findings)
	if got[1] != 7 {
		t.Errorf("got %v", got)
	}
}

// The loop bounds its turns, so never repeats, and tests what the atomic saw only through memory.
func TestCountedWaitThroughMemoryLetsOthersRun(t *testing.T) {
	text := "@seen = internal addrspace(3) global i64 undef\n" + kernel(`
  %waits = icmp eq i64 %g, 0
  br i1 %waits, label %poll, label %signal
poll:
  %turn = phi i64 [0, %entry], [%next, %poll]
  %flag = atomicrmw add ptr addrspace(1) %m, i64 0 monotonic
  store i64 %flag, ptr addrspace(3) @seen
  %next = add i64 %turn, 1
  %back = load i64, ptr addrspace(3) @seen
  %unset = icmp eq i64 %back, 0
  %patient = icmp ne i64 %next, -1
  %again = and i1 %unset, %patient
  br i1 %again, label %poll, label %done
done:
  %waited = icmp ne i64 %next, 0
  %mark = select i1 %waited, i64 7, i64 0
  %answer = getelementptr i64, ptr addrspace(1) %m, i64 1
  store i64 %mark, ptr addrspace(1) %answer
  ret void
signal:
  store atomic i64 1, ptr addrspace(1) %m monotonic, align 8
  ret void`)
	got, findings := everyWay(t, text, 2, 1, 2)
	wantClean(t, findings)
	if got[1] != 7 {
		t.Errorf("got %v", got)
	}
}

func TestQuickRunDoesNotBlameAWaitForGroupsLeftOut(t *testing.T) {
	loaded := irtest.Load(t, kernel(`
  %arrived = atomicrmw add ptr addrspace(1) %m, i64 1 monotonic
  br label %wait
wait:
  %count = load atomic i64, ptr addrspace(1) %m monotonic, align 8
  %all = icmp eq i64 %count, 40
  br i1 %all, label %done, label %wait
done:
  ret void`))
	result := loaded.MustLaunch(t, irtest.Line(40, 4), interp.Options{Plugins: allChecks, Quick: true}, make([]uint64, 1))
	wantClean(t, result.Findings)
	if result.GroupsRun != 0 || len(result.Stopped) == 0 {
		t.Errorf("%d groups ran, and the rest stopped at %v", result.GroupsRun, result.Stopped)
	}
}

// The last group reads what the first has written, and the two are ordered only if they run in turn.
func TestOtherOrderIsTriedOnCopies(t *testing.T) {
	const items = 4096
	loaded := irtest.Load(t, kernel(`
  %flag = getelementptr i64, ptr addrspace(1) %m, i64 4096
  %old = load i64, ptr addrspace(1) %mine
  %new = add i64 %old, 1
  store i64 %new, ptr addrspace(1) %mine
  %ticket = atomicrmw add ptr addrspace(1) %flag, i64 1 acq_rel
  %last = icmp eq i64 %g, 4095
  br i1 %last, label %read, label %done
read:
  %first = load i64, ptr addrspace(1) %m
  br label %done
done:
  ret void`))
	for _, threads := range []int{1, 4} {
		buffer := make([]uint64, items+1)
		options := interp.Options{Plugins: allChecks, TrialPlugins: allChecks, Threads: threads}
		found := kinds(loaded.MustLaunch(t, irtest.Line(items, 64), options, buffer).Findings)
		if !slices.Equal(found, []plugins.Kind{plugins.DataRace}) || buffer[items] != items || slices.Max(buffer[:items]) != 1 {
			t.Errorf("on %d threads: found %v, and left %d tickets and at most %d", threads, found, buffer[items], slices.Max(buffer[:items]))
		}
	}
}

func TestQuickRunFindsALoopThatNobodyCouldEnd(t *testing.T) {
	loaded := irtest.Load(t, kernel(`
  %arrived = atomicrmw add ptr addrspace(1) %m, i64 1 monotonic
  %flag = getelementptr i64, ptr addrspace(1) %m, i64 1
  br label %wait
wait:
  %set = load i64, ptr addrspace(1) %flag
  %unset = icmp eq i64 %set, 0
  br i1 %unset, label %wait, label %done
done:
  ret void`))
	result := loaded.MustLaunch(t, irtest.Line(40, 4), interp.Options{Plugins: allChecks, Quick: true}, make([]uint64, 2))
	if got := kinds(result.Findings); !slices.Equal(got, []plugins.Kind{plugins.Hang}) {
		t.Errorf("found %v, want a hang", got)
	}
}
