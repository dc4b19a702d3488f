package race_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/race"
)

func TestMain(m *testing.M) { testenv.Seed(m, 1500) }

// A generated kernel is a loop over statements whose addresses and values depend only on ids, so
// the oracle can list its events without running it. The oracle gives every work-item a full vector
// clock for each space, and compares every pair of accesses.

const (
	subGroupSize = 2
	cells        = 1024 // of four bytes, in each space
	maxItems     = 36
)

type kind int

const (
	load kind = iota
	store
	atomicLoad
	atomicStore
	atomicAdd
	fence
	barrier
	subGroupBarrier
)

// A formula is (a*local + b*group + c*iteration + d) % m.
type formula struct{ a, b, c, d, m int }

func (f formula) at(local, group, iteration int) int {
	return (f.a*local + f.b*group + f.c*iteration + f.d) % f.m
}

type statement struct {
	kind         kind
	space        int // 0 global, 1 local
	size         int
	index, value formula
	guard        formula // runs where this is 0
	order        memory.Order
	scope        memory.Scope
	flags        int // 1 local, 2 global
	line         int
	packed       bool // a store is of a vector of bytes, with the value in the last
}

type kernel struct {
	groups, size, iterations int
	statements               []statement
	strict                   bool
}

func draw(t *rapid.T) kernel {
	pick := func(values ...int) int { return rapid.SampledFrom(values).Draw(t, "choice") }
	k := kernel{groups: pick(1, 2, 3), size: pick(1, 2, 3, 4), iterations: pick(1, 1, 2, 3), strict: pick(0, 0, 1) == 1}
	// In a roomy kernel most statements give each work-item a row of its own, so that the few
	// strays have to be found past the check's shortcuts.
	roomy, row := pick(0, 1) == 1, pick(1, 2, 6)
	if roomy {
		k.size, k.iterations = pick(2, 5, 8, 12), pick(1, 2, 4, 6)
	}
	element := pick(4, 4, 1, 8)
	most := kind(pick(int(store), int(atomicAdd), int(fence), int(fence)))
	for range pick(2, 3, 4, 5, 6, 8) {
		s := statement{
			kind: kind(pick(0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7)), space: pick(0, 0, 1), size: pick(4, 4, 4, 1, 2, 8), flags: pick(1, 2, 3, 3),
			order: memory.Order(pick(0, 0, 1, 2, 3, 3)), scope: memory.Scope(pick(1, 2, 3, 3, 3)),
			index: formula{pick(0, 1, 1, 2), pick(0, 1, k.size), pick(0, 0, 1, 1, 7), pick(0, 0, 1, 3), pick(8, 8, k.size)},
			value: formula{pick(0, 0, 1), pick(0, 0, 1), pick(0, 0, 1), pick(0, 1), 2},
			guard: formula{pick(0, 1, 1), pick(0, 1, k.size), pick(0, 0, 1), pick(0, 1, 2), pick(1, 1, 2, 3, 12)},
		}
		s.packed = pick(0, 0, 1) == 1
		if roomy {
			s.size, s.index = element, formula{row, row * k.size, pick(0, 1, 1, -1), pick(0, 0, 0, 1), pick(cells/2, cells/2, 61)}
			if s.index.c < 0 {
				s.index.d += k.iterations - 1
			}
			switch pick(0, 0, 0, 0, 1, 2, 3, 4) {
			case 1:
				s.index.a = 0
			case 2:
				s.index.b = 0
			case 3:
				s.index.a, s.index.d = -row, s.index.d+row*(k.size-1)
			case 4:
				s.size = pick(1, 2, 4, 8)
			}
		}
		if s.kind > most && s.kind < barrier {
			s.kind %= 2
		}
		switch s.kind {
		case barrier, subGroupBarrier:
			s.guard.a = 0
		case atomicLoad:
			s.order &= memory.Acquire
		case atomicStore:
			s.order &= memory.Release
		}
		if s.kind >= atomicLoad && s.kind <= atomicAdd {
			s.size = 4
			if pick(0, 1, 1) == 1 { // a flag of its own
				s.index = formula{d: cells - 1, m: cells}
			}
		}
		k.statements = append(k.statements, s)
	}
	return k
}

func (k *kernel) text() string {
	lines := []string{
		fmt.Sprintf("@tile = internal addrspace(3) global [%d x i32] undef", cells),
		"define spir_kernel void @k(ptr addrspace(1) %buffer) {", "entry:",
		"%local = call i64 @_Z12get_local_idj(i32 0)", "%group = call i64 @_Z12get_group_idj(i32 0)", "br label %loop",
		"loop:", "%iteration = phi i64 [0, %entry], [%next, %latch]",
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	compute := func(f formula) string {
		n := len(lines)
		add("%%a%d = mul i64 %%local, %d", n, f.a)
		add("%%b%d = mul i64 %%group, %d", n, f.b)
		add("%%c%d = mul i64 %%iteration, %d", n, f.c)
		add("%%d%d = add i64 %%a%[1]d, %%b%[1]d", n)
		add("%%e%d = add i64 %%c%[1]d, %d", n, f.d)
		add("%%f%d = add i64 %%d%[1]d, %%e%[1]d", n)
		add("%%r%d = urem i64 %%f%[1]d, %d", n, f.m)
		return fmt.Sprintf("%%r%d", n)
	}
	for i := range k.statements {
		s := &k.statements[i]
		add("%%runs%d = icmp eq i64 %s, 0", i, compute(s.guard))
		add("br i1 %%runs%d, label %%then%[1]d, label %%after%[1]d", i)
		add("then%d:", i)
		t, pointer := fmt.Sprint("i", 8*s.size), fmt.Sprintf("ptr addrspace(%d)", 1+2*s.space)
		add("%%p%d = getelementptr %s, %s %s, i64 %s", i, t, pointer, []string{"%buffer", "@tile"}[s.space], compute(s.index))
		if s.packed && s.kind == store {
			t = fmt.Sprintf("<%d x i8>", s.size)
			add("%%w%d = trunc i64 %s to i8", i, compute(s.value))
			add("%%v%d = insertelement %s zeroinitializer, i8 %%w%[1]d, i32 %[3]d", i, t, s.size-1)
		} else {
			add("%%v%d = %s i64 %s to %s", i, map[bool]string{true: "bitcast", false: "trunc"}[s.size == 8], compute(s.value), t)
		}
		how := []string{1: `syncscope("subgroup") `, `syncscope("workgroup") `, ""}[s.scope] + []string{"monotonic", "acquire", "release", "acq_rel"}[s.order]
		add([]string{
			"%%x%[1]d = load %[2]s, %[3]s %%p%[1]d",
			"store %[2]s %%v%[1]d, %[3]s %%p%[1]d",
			"%%x%[1]d = load atomic %[2]s, %[3]s %%p%[1]d %[4]s, align 4",
			"store atomic %[2]s %%v%[1]d, %[3]s %%p%[1]d %[4]s, align 4",
			"%%x%[1]d = atomicrmw add %[3]s %%p%[1]d, %[2]s 1 %[4]s",
			"call void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 %[5]d, i32 %[6]d, i32 %[7]d)",
			"call void @_Z7barrierj(i32 %[5]d)",
			"call void @_Z17sub_group_barrierj(i32 %[5]d)",
		}[s.kind], i, t, pointer, how, s.flags, []int{0, 2, 3, 4}[s.order], []int{1: 4, 1, 2}[s.scope])
		s.line = len(lines)
		add("br label %%after%d", i)
		add("after%d:", i)
	}
	add("br label %%latch\nlatch:\n%%next = add i64 %%iteration, 1\n%%more = icmp ult i64 %%next, %d", k.iterations)
	add("br i1 %%more, label %%loop, label %%end\nend:\nret void\n}")
	return strings.Join(lines, "\n")
}

type vector [maxItems]int

func (v *vector) join(w vector) {
	for i := range v {
		v[i] = max(v[i], w[i])
	}
}

type access struct {
	*statement
	item, offset, value int
	clock               vector
}

// A release is a clock on offer to those in its maker's team at a scope.
type release struct {
	item, space int
	scope       memory.Scope
	clock       vector
}

type oracle struct {
	*kernel
	clocks          [maxItems][2]vector
	fenced, pending [maxItems][]release
	locations       map[[3]int][]release
	accesses        [cells / 2][]access // by eight bytes, which none straddles
}

func (o *oracle) together(a, b int, scope memory.Scope) bool {
	return scope == memory.ScopeDevice || a/o.size == b/o.size && (scope == memory.ScopeGroup || a%o.size/subGroupSize == b%o.size/subGroupSize)
}

func (o *oracle) tick(item int) {
	o.clocks[item][0][item]++
	o.clocks[item][1][item]++
}

func fences(flags, space int) bool { return flags&(2>>space) != 0 }

func (o *oracle) step(s *statement, item, iteration int) {
	local, group := item%o.size, item/o.size
	o.tick(item)
	if s.kind == fence {
		for _, r := range o.pending[item] {
			if s.order&memory.Acquire != 0 && fences(s.flags, r.space) && o.together(item, r.item, min(r.scope, s.scope)) {
				o.clocks[item][r.space].join(r.clock)
			}
		}
		for space := range 2 {
			if s.order&memory.Release != 0 && fences(s.flags, space) {
				o.fenced[item] = append(o.fenced[item], release{item, space, s.scope, o.clocks[item][space]})
			}
		}
		return
	}
	offset := s.index.at(local, group, iteration) * s.size
	value := s.value.at(local, group, iteration)
	if s.packed {
		value <<= 8 * (s.size - 1)
	}
	o.accesses[offset/8] = append(o.accesses[offset/8], access{s, item, offset, value, o.clocks[item][s.space]})
	if s.kind < atomicLoad {
		return
	}
	at := [3]int{s.space, offset, s.space * group}
	if s.kind == atomicStore {
		o.locations[at] = nil
	}
	for _, r := range o.locations[at] {
		r.scope = min(r.scope, s.scope)
		o.pending[item] = append(o.pending[item], r)
		if s.order&memory.Acquire != 0 && o.together(item, r.item, r.scope) {
			o.clocks[item][r.space].join(r.clock)
		}
	}
	if s.kind == atomicLoad {
		return
	}
	for _, r := range o.fenced[item] {
		r.scope = min(r.scope, s.scope)
		o.locations[at] = append(o.locations[at], r)
	}
	for space := range 2 {
		if s.order&memory.Release != 0 {
			o.locations[at] = append(o.locations[at], release{item, space, s.scope, o.clocks[item][space]})
		}
	}
}

func (o *oracle) passBarrier(s *statement, group int) {
	before := o.clocks
	scope := map[kind]memory.Scope{barrier: memory.ScopeGroup, subGroupBarrier: memory.ScopeSubGroup}[s.kind]
	for a := group * o.size; a < (group+1)*o.size; a++ {
		for b := range o.groups * o.size {
			for space := range 2 {
				if fences(s.flags, space) && o.together(a, b, scope) {
					o.clocks[a][space].join(before[b][space])
				}
			}
		}
	}
}

func (a *access) writes() bool { return a.kind != load && a.kind != atomicLoad }

func (o *oracle) race(a, b *access) bool {
	from, to := max(a.offset, b.offset), min(a.offset+a.size, b.offset+b.size)
	sameValue := a.kind == store && b.kind == store && !o.strict
	for i := from; i < to; i++ {
		sameValue = sameValue && byte(a.value>>(8*(i-a.offset))) == byte(b.value>>(8*(i-b.offset)))
	}
	return a.item != b.item && a.space == b.space && from < to && (a.space == 0 || o.together(a.item, b.item, memory.ScopeGroup)) &&
		(a.writes() || b.writes()) && !sameValue && b.clock[a.item] < a.clock[a.item] &&
		(a.kind < atomicLoad || b.kind < atomicLoad || !o.together(a.item, b.item, min(a.scope, b.scope)))
}

// races reiterations the pairs of lines that race, when groups run in order and work-items in lockstep.
func (k *kernel) races() map[[2]int]bool {
	o := &oracle{kernel: k, locations: map[[3]int][]release{}}
	for group := range k.groups {
		for iteration := range k.iterations {
			for i := range k.statements {
				s := &k.statements[i]
				for local := range k.size {
					if s.guard.at(local, group, iteration) != 0 {
						continue
					}
					if s.kind < barrier {
						o.step(s, group*k.size+local, iteration)
					} else if local == 0 {
						o.passBarrier(s, group)
					}
				}
			}
		}
	}
	races := map[[2]int]bool{}
	for _, accesses := range &o.accesses {
		for i := range accesses {
			for j := range i {
				if a, b := &accesses[j], &accesses[i]; o.race(a, b) {
					races[[2]int{min(a.line, b.line), max(a.line, b.line)}] = true
				}
			}
		}
	}
	return races
}

func TestAgreesWithHappensBefore(t *testing.T) {
	var clean, racy int
	rapid.Check(t, func(t *rapid.T) {
		k := draw(t)
		text := k.text()
		want, loaded := k.races(), irtest.Load(t, text)
		for _, options := range []interp.Options{{Threads: 1}, {Threads: 3, BatchLanes: 1}, {Threads: 2, BatchLanes: 2 * k.size}} {
			options.Plugins, options.SubGroupSize = []plugins.Plugin{race.Plugin{Strict: k.strict}}, subGroupSize
			got := map[[2]int]bool{}
			for _, f := range loaded.MustLaunch(t, irtest.Line(uint64(k.groups*k.size), uint64(k.size)), options, make([]uint64, cells/2)).Findings {
				a, b := f.Locations[0].Line, f.Locations[1].Line
				got[[2]int{min(a, b), max(a, b)}] = true
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%+v\nbatches of %d: got %v, want %v", k, options.BatchLanes, slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want)))
			}
		}
		if len(want) == 0 {
			clean++
		} else {
			racy++
		}
	})
	if !t.Failed() && min(clean, racy) < (clean+racy)/5 {
		t.Errorf("the generator is lopsided: %d clean kernels and %d racy ones", clean, racy)
	}
}
