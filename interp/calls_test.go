package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// mapped runs a body that computes %result, and compares each work-item's with want's.
func mapped(t *testing.T, functions, body string, want func(g uint64) uint64) {
	t.Helper()
	got, findings := everyWay(t, functions+kernel(body+"\n  store i64 %result, ptr addrspace(1) %mine\n  ret void"), 96, 16, 96)
	wantClean(t, findings)
	for g, value := range got {
		if value != want(uint64(g)) {
			t.Fatalf("work-item %d got %d, want %d", g, value, want(uint64(g)))
		}
	}
}

// Each call keeps its argument in memory, and hands that address to the next.
const recursive = `
define i64 @sum(ptr %above, i64 %n) {
  %own = alloca i64
  store i64 %n, ptr %own
  %before = load i64, ptr %above
  %stop = icmp eq i64 %n, 0
  br i1 %stop, label %base, label %deeper
base:
  ret i64 %before
deeper:
  %less = sub i64 %n, 1
  %rest = call i64 @sum(ptr %own, i64 %less)
  %kept = load i64, ptr %own
  %total = add i64 %rest, %kept
  ret i64 %total
}
`

func TestRecursionOfDifferentDepths(t *testing.T) {
	mapped(t, recursive, `
  %top = alloca i64
  store i64 1, ptr %top
  %result = call i64 @sum(ptr %top, i64 %g)`, func(g uint64) uint64 { return g*(g+1)/2 + 1 })
}

func TestEndlessRecursionIsRefused(t *testing.T) {
	k := irtest.Load(t, recursive+kernel("%top = alloca i64\nstore i64 1, ptr %top\n%x = call i64 @sum(ptr %top, i64 -1)\nret void"))
	_, err := k.Launch(t.Context(), irtest.Line(2, 2), interp.Options{}, make([]uint64, 2))
	if err == nil || !strings.HasPrefix(err.Error(), "test.ll:12:") || !strings.Contains(err.Error(), "calls nest more than") {
		t.Errorf("got %v", err)
	}
}

func TestIndirectCallsThroughATable(t *testing.T) {
	mapped(t, `
@table = addrspace(2) constant [2 x ptr] [ptr @twice, ptr @square]
define i64 @twice(i64 %x) {
  %y = add i64 %x, %x
  ret i64 %y
}
define i64 @square(i64 %x) {
  %y = mul i64 %x, %x
  ret i64 %y
}
`, `
  %odd = and i64 %g, 1
  %slot = getelementptr ptr, ptr addrspace(2) @table, i64 %odd
  %f = load ptr, ptr addrspace(2) %slot
  %result = call i64 %f(i64 %g)`, func(g uint64) uint64 { return [2]uint64{2 * g, g * g}[g%2] })
}

func TestVariadicCall(t *testing.T) {
	mapped(t, `
declare void @llvm.va_start(ptr)
define i64 @mix(i64 %first, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, double
  %wide = zext i32 %a to i64
  %whole = fptoui double %b to i64
  %product = mul i64 %first, %wide
  %sum = add i64 %product, %whole
  ret i64 %sum
}
`, `
  %narrow = trunc i64 %g to i32
  %result = call i64 (i64, ...) @mix(i64 3, i32 %narrow, double 7.5)`, func(g uint64) uint64 { return 3*g + 7 })
}

func TestByvalIsACopyAndSretIsNot(t *testing.T) {
	mapped(t, `
%pair = type { i8, i64 }
define void @bump(ptr sret(%pair) %out, ptr byval(%pair) %in) {
  %p = getelementptr %pair, ptr %in, i32 0, i32 1
  %x = load i64, ptr %p
  %y = add i64 %x, 100
  store i64 %y, ptr %p
  %whole = load %pair, ptr %in
  store %pair %whole, ptr %out
  ret void
}
`, `
  %a = alloca %pair
  %b = alloca %pair
  %pa = getelementptr %pair, ptr %a, i32 0, i32 1
  %pb = getelementptr %pair, ptr %b, i32 0, i32 1
  store i64 %g, ptr %pa
  call void @bump(ptr sret(%pair) %b, ptr byval(%pair) %a)
  %x = load i64, ptr %pa
  %y = load i64, ptr %pb
  %result = add i64 %x, %y`, func(g uint64) uint64 { return 2*g + 100 })
}

func TestBarrierInsideRecursion(t *testing.T) {
	mapped(t, `
@tile = addrspace(3) global [16 x i64] undef
define i64 @rotate(i64 %x, i64 %n) {
  %stop = icmp eq i64 %n, 0
  br i1 %stop, label %base, label %deeper
base:
  ret i64 %x
deeper:
  %l = call i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(3) @tile, i64 %l
  store i64 %x, ptr addrspace(3) %own
  call void @_Z7barrierj(i32 1)
  %after = add i64 %l, 1
  %wrapped = and i64 %after, 15
  %next = getelementptr i64, ptr addrspace(3) @tile, i64 %wrapped
  %y = load i64, ptr addrspace(3) %next
  call void @_Z7barrierj(i32 1)
  %less = sub i64 %n, 1
  %z = call i64 @rotate(i64 %y, i64 %less)
  ret i64 %z
}
`, `%result = call i64 @rotate(i64 %g, i64 5)`, func(g uint64) uint64 { return g&^15 + (g+5)%16 })
}

func TestVariablesKeepTheirValuesBetweenLaunches(t *testing.T) {
	k := irtest.Load(t, `
@cursor = addrspace(1) global ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @counts, i64 1)
@counts = addrspace(1) global [2 x i64] [i64 5, i64 40]
`+kernel(`
  %p = load ptr addrspace(1), ptr addrspace(1) @cursor
  %old = atomicrmw add ptr addrspace(1) %p, i64 1 monotonic
  store i64 %old, ptr addrspace(1) %mine
  ret void`))
	defer k.Release()
	for _, want := range [][]uint64{{40, 41}, {42, 43}} {
		got := make([]uint64, 2)
		wantClean(t, k.MustLaunch(t, irtest.Line(2, 1), interp.Options{Plugins: allChecks}, got).Findings)
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAStoredPointerKeepsItsObject(t *testing.T) {
	for _, layout := range []string{"e", "e-p:32:32-p1:32:32"} {
		_, findings := everyWay(t, `target datalayout = "`+layout+`"
@slot = addrspace(3) global ptr addrspace(1) undef
`+kernel(`
  %far = getelementptr i8, ptr addrspace(1) %m, i64 1000000000
  store ptr addrspace(1) %far, ptr addrspace(3) @slot
  %again = load ptr addrspace(1), ptr addrspace(3) @slot
  %back = getelementptr i8, ptr addrspace(1) %again, i64 -1000000000
  store i64 1, ptr addrspace(1) %back
  store i64 1, ptr addrspace(1) %again
  ret void`), 1, 1, 1)
		if len(findings) != 1 || findings[0].Kind != plugins.OutOfBounds || findings[0].Locations[0].Line != 13 {
			t.Errorf("%s: want only the second store out of bounds, got %+v", layout, findings)
		}
	}
}

func TestAllThatIsMissingIsListedAtOnce(t *testing.T) {
	k := irtest.Load(t, `declare void @absent()
declare void @unreached()
@nowhere = external addrspace(1) global i64
define void @other() {
  call void @unreached()
  ret void
}
`+kernel("call void @absent()\n%x = load i64, ptr addrspace(1) @nowhere\n%y = fpext double 1.0 to fp128\nret void"))
	_, _, err := k.Prepare(k.Source)
	want := `cannot run kernel k:
test.ll:12:1: the function absent is neither defined nor a built-in that oclsim has
test.ll:13:1: the variable nowhere is not defined
test.ll:14:1: values of type fp128 are not supported`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestStoredPointerFarIntoAVariableLengthArray(t *testing.T) {
	mapped(t, "", `
  %group = call i64 @_Z12get_group_idj(i32 0)
  %zero = lshr i64 %group, 32
  %length = add i64 %zero, 20000
  %array = alloca i64, i64 %length
  %end = getelementptr i64, ptr %array, i64 19999
  %slots = alloca [1 x ptr]
  %slot = getelementptr ptr, ptr %slots, i64 %zero
  store ptr %end, ptr %slot
  %back = load ptr, ptr %slot
  store i64 %g, ptr %back
  %result = load i64, ptr %end`, func(g uint64) uint64 { return g })
}

func TestPaddingThatTheOptimiserSetApartMayBeStored(t *testing.T) {
	_, findings := everyWay(t, "declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)\n"+kernel(`
  %padding = alloca [7 x i8]
  store i8 1, ptr addrspace(1) %mine
  %rest = getelementptr i8, ptr addrspace(1) %mine, i64 1
  tail call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %rest, ptr %padding, i64 7, i1 false)
  ret void`), 4, 2, 4)
	wantClean(t, findings)
}
