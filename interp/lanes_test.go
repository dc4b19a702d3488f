package interp_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/memcheck"
)

func TestWaitingLanesKeepTheirOwnObjects(t *testing.T) {
	mapped(t, "", `
  %a = alloca i64
  %b = alloca i64
  store i64 10, ptr %a
  store i64 20, ptr %b
  %odd = trunc i64 %g to i1
  %p = select i1 %odd, ptr %a, ptr %b
  br i1 %odd, label %some, label %all
some:
  store i64 11, ptr %p
  br label %all
all:
  %result = load i64, ptr %p`, func(g uint64) uint64 { return [2]uint64{20, 11}[g%2] })
}

func TestVectorOfManyStridesIsStoredInPlace(t *testing.T) {
	body := "%v0 = add <16 x i64> zeroinitializer, zeroinitializer\n"
	for i := range 16 {
		body += fmt.Sprintf("%%e%d = mul i64 %%g, %d\n%%v%d = insertelement <16 x i64> %%v%[1]d, i64 %%e%[1]d, i32 %[1]d\n", i, i+1, i+1)
	}
	body += "%to = getelementptr <16 x i64>, ptr addrspace(1) %m, i64 %g\nstore <16 x i64> %v16, ptr addrspace(1) %to\nret void"
	got := make([]uint64, 16*8)
	irtest.Load(t, kernel(body)).MustLaunch(t, irtest.Line(8, 8), interp.Options{}, got)
	for i, value := range got {
		if want := uint64(i / 16 * (i%16 + 1)); value != want {
			t.Fatalf("element %d is %d, want %d", i, value, want)
		}
	}
}

func TestUndefinedValuesOfTwoOriginsJoin(t *testing.T) {
	_, findings := everyWay(t, kernel(`
  %x = alloca i64
  %y = alloca i64
  %odd = trunc i64 %g to i1
  br i1 %odd, label %some, label %all
some:
  %unset = load i64, ptr %y
  store i64 %unset, ptr %x
  br label %all
all:
  %either = load i64, ptr %x
  store i64 %either, ptr addrspace(1) %mine
  ret void`), 8, 8, 8)
	if len(findings) != 2 {
		t.Fatalf("got %+v", findings)
	}
	for i, origin := range []string{"from %x", "from %y"} {
		if f := findings[i]; f.Kind != plugins.Uninitialized || f.Count != 4 || !strings.Contains(f.Message, origin) {
			t.Errorf("got %+v, want 4 %s", f, origin)
		}
	}
}

// A turnTaker waits for its turn at every access, as the race check may.
type turnTaker struct{}

func (turnTaker) Name() string { return "turns" }

func (turnTaker) Attach(*plugins.Launch) plugins.Subscription {
	return plugins.Subscription{
		Wants: func(*plugins.Site) bool { return true },
		Events: func(r plugins.Runner) plugins.Events {
			return plugins.Events{Access: func(*plugins.Access) { r.AwaitTurn() }}
		},
	}
}

func TestPluginMayAwaitItsTurnAtAnAtomic(t *testing.T) {
	k := irtest.Load(t, kernel(`
  br label %loop
loop:
  %turn = phi i64 [0, %entry], [%next, %loop]
  %old = atomicrmw add ptr addrspace(1) %m, i64 1 monotonic
  %next = add i64 %turn, 1
  %more = icmp ult i64 %next, 100000
  br i1 %more, label %loop, label %done
done:
  ret void`))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	total := []uint64{0}
	_, err := k.Launch(ctx, irtest.Line(4, 1), interp.Options{Plugins: []plugins.Plugin{turnTaker{}}, Threads: 4, BatchLanes: 1}, total)
	if err != nil || total[0] != 400000 {
		t.Errorf("got %d, %v", total[0], err)
	}
}

// An optimiser copies a small struct as one integer, and only metadata names the buffer's type.
func TestPaddingIsExcusedInOptimisedCode(t *testing.T) {
	_, findings := everyWay(t, `
%struct.Pair = type { i8, i32 }
define spir_kernel void @k(ptr addrspace(1) %m) !kernel_arg_base_type !0 {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %pair = alloca %struct.Pair
  store i8 1, ptr %pair
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 2, ptr %second
  %both = load i64, ptr %pair
  %mine = getelementptr i64, ptr addrspace(1) %m, i64 %g
  store i64 %both, ptr addrspace(1) %mine
  ret void
}
!0 = !{!"struct Pair*"}
`, 8, 8, 8)
	wantClean(t, findings)
}

// This is for (;;) { while (++i % (g%3 + 1)); barrier(); if (++round == 4) break; } once it is optimised.
func TestLoopsThatShareAHeaderDoNotDiverge(t *testing.T) {
	mapped(t, "", `
  %rest = urem i64 %g, 3
  %period = add i64 %rest, 1
  br label %header
header:
  %i = phi i64 [0, %entry], [%result, %latch]
  %round = phi i64 [0, %entry], [%rounds, %latch]
  %result = add i64 %i, 1
  %phase = urem i64 %result, %period
  %due = icmp eq i64 %phase, 0
  br i1 %due, label %meet, label %latch
meet:
  call void @_Z7barrierj(i32 1)
  %next = add i64 %round, 1
  %last = icmp eq i64 %next, 4
  br i1 %last, label %done, label %latch
latch:
  %rounds = phi i64 [%round, %header], [%next, %meet]
  br label %header
done:`, func(g uint64) uint64 { return 4 * (g%3 + 1) })
}

func TestRoundedAddressesLeadToTheirElements(t *testing.T) {
	const roundsDown = `
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %given = getelementptr i64, ptr addrspace(1) %in, i64 %g
  %index = load i64, ptr addrspace(1) %given
  %element = getelementptr i64, ptr addrspace(1) %in, i64 %index
  %address = ptrtoint ptr addrspace(1) %element to i64
  %rounded = and i64 %address, -32
  %first = inttoptr i64 %rounded to ptr addrspace(1)
  %x = load i64, ptr addrspace(1) %first
  %mine = getelementptr i64, ptr addrspace(1) %out, i64 %g
  store i64 %x, ptr addrspace(1) %mine
  ret void
}`
	const items = 256
	for _, last := range []uint64{5, items + 2} {
		in, out := make([]uint64, items), make([]uint64, items)
		want := make([]uint64, items)
		for i := range in {
			in[i] = uint64(i * 37 % items)
		}
		in[items-1] = last
		wantedFaults := 0
		for i, index := range in {
			if index < items {
				want[i] = in[index&^3]
			} else {
				wantedFaults++
			}
		}
		options := interp.Options{Plugins: []plugins.Plugin{memcheck.Plugin{}}}
		result := irtest.Load(t, roundsDown).MustLaunch(t, irtest.Line(items, 64), options, in, out)
		if !slices.Equal(out, want) || len(result.Findings) != wantedFaults {
			t.Errorf("with a last index of %d: %d findings, and %v", last, len(result.Findings), out)
		}
	}
}
