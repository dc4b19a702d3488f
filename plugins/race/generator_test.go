package race_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/memory"
)

// A generated kernel is a loop over statements whose addresses and values depend only on ids, so
// the oracle can list its events without running it.

const (
	cells    = 1024 // of four bytes, in each space
	maxItems = 36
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
	pairBarrier // between the lanes whose numbers differ by its pairing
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
	pairing      int
	volatile     bool
	packed       bool // a store is of a vector of bytes, with the value in the last
}

type kernel struct {
	groups, size, iterations int
	subGroupSize             int
	statements               []statement
	strict, cuda             bool
}

type picker func(values ...int) int

func draw(t *rapid.T) kernel {
	pick := picker(func(values ...int) int { return rapid.SampledFrom(values).Draw(t, "choice") })
	drawn := [...]func() kernel{pick.anyKernel, pick.handOver, pick.relay}[pick(0, 0, 1, 1, 2)]()
	drawn.cuda = pick(0, 1) == 1
	drawn.subGroupSize = 2
	if drawn.cuda && pick(0, 1) == 1 {
		drawn.subGroupSize = 4
		pick.pairUp(drawn.statements)
	}
	return drawn
}

// pairUp turns some barriers into masked ones.
func (pick picker) pairUp(statements []statement) {
	for i := range statements {
		if s := &statements[i]; s.kind >= barrier && pick(0, 1, 1) == 1 {
			s.kind, s.flags = pairBarrier, 3
			s.pairing = pick(1, 1, 2, 3)
		}
	}
}

func (pick picker) order(k kind) memory.Order {
	order := memory.Order(pick(0, 0, 0, 1, 2, 3, 3, 7, 7))
	switch {
	case order == memory.SequentiallyConsistent:
		return order
	case k == atomicLoad:
		return order & memory.Acquire
	case k == atomicStore:
		return order & memory.Release
	}
	return order
}

// handOver draws a kernel in which one work-item passes data to another through a flag. Each fence
// and barrier on the way may be missing, too weak, or another work-item's.
func (pick picker) handOver() kernel {
	k := kernel{groups: pick(1, 2, 2), size: pick(2, 3), iterations: 1}
	items := k.groups * k.size
	dataSpace, flagSpace := pick(0, 0, 1), pick(0, 0, 1)
	only := func(item int) formula { return formula{a: 1, b: k.size, d: items - item, m: items} }
	everyone := formula{m: 1}
	add := func(kind kind, space int, guard formula) *statement {
		s := statement{
			kind: kind, space: space, size: 4, guard: guard, index: formula{m: 1}, value: formula{1, 1, 0, 0, 2},
			flags: pick(3, 3, 3, 1, 2), order: pick.order(kind), scope: memory.Scope(pick(3, 3, 3, 3, 3, 2, 1)),
		}
		k.statements = append(k.statements, s)
		return &k.statements[len(k.statements)-1]
	}
	useFlag := func(kind kind, item int) {
		s := add(kind, flagSpace, only(item))
		s.index, s.volatile = formula{d: cells - 1, m: cells}, kind <= store
	}
	synchronize := func(item int) {
		for range pick(0, 1, 1, 2, 2, 3) {
			switch pick(0, 0, 1, 2, 2, 3) {
			case 0:
				add(fence, 0, only(item))
			case 1:
				add(fence, 0, everyone).order = memory.SequentiallyConsistent
			case 2:
				add(barrier, 0, everyone)
			default:
				add(subGroupBarrier, 0, everyone)
			}
		}
	}
	writer, reader := pick(0, 0, 1), items-pick(1, 1, 2)
	add(store, dataSpace, only(writer))
	synchronize(writer)
	for range pick(1, 1, 2, 3) {
		useFlag(kind(pick(int(atomicStore), int(atomicStore), int(atomicAdd), int(store))), pick(0, 0, 0, 1))
	}
	useFlag(kind(pick(int(atomicLoad), int(atomicAdd), int(load))), items-1)
	synchronize(reader)
	add(kind(pick(int(load), int(store))), dataSpace, only(reader)).volatile = pick(0, 0, 1) == 1
	return k
}

// relay draws a kernel in which each group acquires a flag, works on the same few cells as the
// others, and releases the flag. Many read or update a cell, and now and then one overwrites it.
func (pick picker) relay() kernel {
	k := kernel{groups: pick(2, 3, 5), size: pick(1, 2, 3), iterations: pick(1, 1, 2)}
	everyone, first := formula{m: 1}, formula{a: 1, m: k.size}
	add := func(kind kind, index, guard formula) *statement {
		s := statement{kind: kind, size: 4, index: index, guard: guard, value: formula{1, 1, 1, 0, 7}, flags: 3, scope: memory.ScopeDevice}
		k.statements = append(k.statements, s)
		return &k.statements[len(k.statements)-1]
	}
	hasBarriers := k.size > 1 && pick(0, 1, 1) == 1
	meet := func() {
		if hasBarriers && pick(0, 1, 1, 1, 1, 1, 1, 1) == 1 {
			add(barrier, everyone, everyone)
		}
	}
	useFlag := func() {
		guard := everyone
		if hasBarriers {
			guard = first
		}
		add(atomicAdd, formula{d: cells - 1, m: cells}, guard).order = memory.Order(pick(3, 3, 3, 3, 3, 3, 7, 7, 1, 2))
	}
	useFlag()
	for range pick(1, 2, 3, 4) {
		meet()
		index, inSomeGroups := formula{pick(0, 0, 1), pick(0, 0, 1), 0, pick(0, 1), 2}, formula{b: 1, d: pick(0, 1), m: pick(1, 2, 3)}
		access, guard := kind(pick(int(load), int(load), int(atomicAdd), int(atomicLoad), int(store))), inSomeGroups
		if access == store {
			guard = formula{a: 1, b: k.size, d: k.size * pick(0, 1), m: k.size * pick(2, 3)}
		}
		add(access, index, guard).volatile = access <= store && pick(0, 0, 1) == 1
		if !hasBarriers {
			useFlag()
			useFlag()
		}
	}
	meet()
	useFlag()
	return k
}

func (pick picker) anyKernel() kernel {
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
			scope: memory.Scope(pick(1, 2, 3, 3, 3)),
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
		s.order, s.volatile = pick.order(s.kind), s.kind <= store && pick(0, 0, 0, 0, 0, 1) == 1
		if s.kind >= barrier {
			s.guard.a = 0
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
	triple, convention := "spir64", "spir_kernel"
	if k.cuda {
		triple, convention = "nvptx64-nvidia-cuda", "ptx_kernel"
	}
	lines := []string{
		fmt.Sprintf("target triple = %q", triple),
		fmt.Sprintf("@tile = internal addrspace(3) global [%d x i32] undef", cells),
		"define " + convention + " void @k(ptr addrspace(1) %buffer) {", "entry:",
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
		if s.kind == pairBarrier {
			add("%%lane%d = trunc i64 %s to i32", i, compute(formula{a: 1, m: k.subGroupSize}))
			add("%%mate%d = xor i32 %%lane%[1]d, %d", i, s.pairing)
			add("%%own%d = shl i32 1, %%lane%[1]d", i)
			add("%%other%d = shl i32 1, %%mate%[1]d", i)
			add("%%mask%d = or i32 %%own%[1]d, %%other%[1]d", i)
		}
		how := []string{1: `syncscope("subgroup") `, `syncscope("workgroup") `, ""}[s.scope] + []string{"monotonic", "acquire", "release", "acq_rel", 7: "seq_cst"}[s.order]
		add([]string{
			"%%x%[1]d = load %[8]s %[2]s, %[3]s %%p%[1]d",
			"store %[8]s %[2]s %%v%[1]d, %[3]s %%p%[1]d",
			"%%x%[1]d = load atomic %[2]s, %[3]s %%p%[1]d %[4]s, align 4",
			"store atomic %[2]s %%v%[1]d, %[3]s %%p%[1]d %[4]s, align 4",
			"%%x%[1]d = atomicrmw add %[3]s %%p%[1]d, %[2]s 1 %[4]s",
			"call void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 %[5]d, i32 %[6]d, i32 %[7]d)",
			"call void @_Z7barrierj(i32 %[5]d)",
			"call void @_Z17sub_group_barrierj(i32 %[5]d)",
			"call void @llvm.nvvm.bar.warp.sync(i32 %%mask%[1]d)",
		}[s.kind], i, t, pointer, how, s.flags, []int{0, 2, 3, 4, 7: 5}[s.order], []int{1: 4, 1, 2}[s.scope], map[bool]string{true: "volatile"}[s.volatile])
		s.line = len(lines)
		add("br label %%after%d", i)
		add("after%d:", i)
	}
	add("br label %%latch\nlatch:\n%%next = add i64 %%iteration, 1\n%%more = icmp ult i64 %%next, %d", k.iterations)
	add("br i1 %%more, label %%loop, label %%end\nend:\nret void\n}")
	return strings.Join(lines, "\n")
}
