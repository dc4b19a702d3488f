package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// A work-item that shares nothing must compute the same, and have the same findings, in company as
// alone, where every register is one number. These kernels are full of bugs: unset variables,
// overruns, traps, and barriers that part the lanes into strands. They also make real calls, and
// choose among objects of 64 bytes in every space.
type mischief struct {
	generator
	random              *rand.Rand // since rapid's own choices favour small kernels
	function, functions int
}

func (g *mischief) pick(n int) int { return g.random.IntN(n) }

const generic = "ptr addrspace(4)"

func (g *mischief) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *mischief) among(choices ...string) string { return choices[g.pick(len(choices))] }

// place returns a pointer to size bytes. Only in the function's own array may it be a bad one.
func (g *mischief) place(size int) string {
	base, mask := g.emit("load %s, ptr %%p%d", generic, g.pick(2)), 64-size
	if g.pick(6) == 0 {
		base, mask = "%own0", 127&^(size/2-1)
	}
	if size == 1 {
		mask = 63
	}
	return g.emit("getelementptr i8, %s %s, i32 %s", generic, base, g.emit("and i32 %s, %d", g.value("i32", g.pick(2)), mask))
}

func (g *mischief) object() string { return g.among("%own0", "%own1", "%given0", "%given1") }

func (g *mischief) value(t string, depth int) string {
	switch choice := g.pick(3 + 7*min(depth, 1)); choice {
	case 0:
		return g.among("0", "1", "3", "8", "-1", "-16", "100")
	case 1, 2:
		x := g.emit("load i64, ptr %%v%d", g.pick(variables))
		if t == "i64" {
			return x
		}
		return g.emit("trunc i64 %s to %s", x, t)
	case 3:
		return g.emit("select i1 %s, %s %s, %[2]s %[4]s", g.test(depth-1), t, g.value(t, depth-1), g.value(t, depth-1))
	case 4:
		return g.emit("load %s, %s %s", t, generic, g.place(map[string]int{"i8": 1, "i32": 4, "i64": 8}[t]))
	case 5:
		float := g.among("half", "float", "double")
		x, y := g.emit("sitofp i32 %s to %s", g.value("i32", depth-1), float), g.emit("uitofp i64 %s to %s", g.value("i64", depth-1), float)
		return g.emit("fptosi %s %s to %s", float, g.emit("%s %s %s, %s", g.among("fadd", "fmul", "fdiv"), float, x, y), t)
	}
	op := g.among("add", "add", "sub", "mul", "and", "and", "or", "xor", "shl", "lshr", "udiv", "urem")
	x, y := g.value(t, depth-1), g.value(t, depth-1)
	if strings.Contains(op, "sh") {
		y = g.emit("and %s %s, 7", t, y)
	}
	return g.emit("%s %s %s, %s", op, t, x, y)
}

func (g *mischief) test(depth int) string {
	if g.pick(2) == 0 {
		return g.emit("trunc i32 %s to i1", g.value("i32", depth))
	}
	t := g.among("i32", "i64")
	return g.emit("icmp %s %s %s, %s", g.among("ne", "ult", "slt"), t, g.value(t, depth), g.value(t, 0))
}

func (g *mischief) set(x string) { g.line("store i64 %s, ptr %%v%d", x, g.pick(variables)) }

func (g *mischief) act() {
	switch g.pick(13) {
	case 0, 1:
		size := []int{1, 4, 8}[g.pick(3)]
		t := fmt.Sprint("i", 8*size)
		g.line("store %s %s, %s %s", t, g.value(t, 2), generic, g.place(size))
	case 2:
		g.line("store %s %s, ptr %%p%d", generic, g.emit("select i1 %s, %s %s, %[2]s %[4]s", g.test(1), generic, g.object(), g.object()), g.pick(2))
	case 3:
		g.line("store <4 x i32> %s, %s %s", g.emit("load <4 x i32>, %s %s", generic, g.place(16)), generic, g.place(16))
	case 4:
		g.line("call void @llvm.memmove.p4.p4.i32(%s %s, %[1]s %[3]s, i32 %[4]s, i1 false)", generic, g.place(8), g.place(8), g.emit("and i32 %s, 7", g.value("i32", 1)))
	case 5:
		g.line("call void @%s(i32 3)", g.among("_Z7barrierj", "_Z17sub_group_barrierj"))
	case 6:
		g.set(g.emit("atomicrmw %s %s %s, i64 %s monotonic", g.among("add", "xchg", "and"), generic, g.place(8), g.value("i64", 1)))
	case 7:
		g.line("call void @llvm.lifetime.%s.p0(i64 64, ptr %%array1)", g.among("start", "start", "end"))
	case 8, 9:
		if later := g.functions - g.function; later > 0 {
			callee := g.emit("select i1 %s, ptr @f%d, ptr @f%d", g.test(0), g.functions-g.pick(later), g.functions-g.pick(later))
			g.set(g.emit("call i64 %s(%s %s, %[2]s %[4]s, i64 %[5]s, i64 %[6]s)", callee, generic, g.object(), g.object(), g.value("i64", 1), g.value("i64", 0)))
		}
	default:
		g.set(g.emit("%s i32 %s to i64", g.among("zext", "sext"), g.value("i32", 3)))
		g.set(g.value("i64", 2))
	}
}

func (g *mischief) define() {
	g.line("define i64 @f%d(%s %%given0, %[2]s %%given1, i64 %%x, i64 %%y) {\n%%fuel = alloca i32", g.function, generic)
	for i, t := range []string{"[16 x i32]", "[8 x i64]"} {
		g.line("%%array%d = alloca %s\n%%own%[1]d = addrspacecast ptr %%array%[1]d to %[3]s", i, t, generic)
		g.line("%%p%d = alloca %s\nstore %[2]s %[3]s, ptr %%p%[1]d", i, generic, fmt.Sprint(g.among("%own", "%given"), i))
	}
	g.line("call void @llvm.lifetime.start.p0(i64 64, ptr %%array1)")
	for v := range variables {
		g.line("%%v%d = alloca i64", v)
		if v < 4 || g.pick(2) == 0 {
			g.line("store i64 %s, ptr %%v%d", []string{"%x", "%y"}[v%2], v)
		}
	}
	blocks := 1 + g.pick(5)
	g.line("store i32 %d, ptr %%fuel\nbr label %%b0", 24>>(2*g.function)+2)
	for i := range blocks {
		g.line("b%d:", i)
		for range g.pick(5) {
			g.act()
		}
		left := g.emit("sub i32 %s, 1", g.emit("load i32, ptr %%fuel"))
		g.line("store i32 %s, ptr %%fuel", left)
		g.line("br i1 %s, label %%b%d, label %%test%d\ntest%[3]d:", g.emit("icmp eq i32 %s, 0", left), blocks, i)
		g.line("br i1 %s, label %%b%d, label %%b%d", g.test(1), i+1, g.pick(blocks+1+g.pick(4)/3))
	}
	g.line("b%d:\nunreachable\nb%d:", blocks+1, blocks)
	g.line("ret i64 %s\n}", g.emit("xor i64 %s, %s", g.value("i64", 1), g.value("i64", 1)))
}

const mischievousKernel = `
@tile = internal addrspace(3) global [70 x [8 x i64]] undef
declare void @llvm.memmove.p4.p4.i32(ptr addrspace(4), ptr addrspace(4), i32, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
define spir_kernel void @k(ptr addrspace(1) %m) {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %l = call i64 @_Z12get_local_idj(i32 0)
  %row = getelementptr [10 x i64], ptr addrspace(1) %m, i64 %g
  %slot = getelementptr [8 x i64], ptr addrspace(3) @tile, i64 %l
  %global = addrspacecast ptr addrspace(1) %row to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %slot to ptr addrspace(4)
  %last = getelementptr i64, ptr addrspace(1) %row, i64 8
  %seed = load i64, ptr addrspace(1) %last
  %result = call i64 @f0(ptr addrspace(4) %global, ptr addrspace(4) %local, i64 %g, i64 %seed)
  store i64 %result, ptr addrspace(1) %last
  ret void
}
`

func TestCompanyChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &mischief{generator: generator{T: t}, random: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
		for g.functions = g.pick(3); g.function <= g.functions; g.function++ {
			g.define()
		}
		text, local := g.text.String()+mischievousKernel, uint64([]int{2, 5, 16, 70}[g.pick(4)])
		k, items := irtest.Load(t, text), local*uint64(1+g.pick(3))
		run := func(local uint64, options interp.Options) ([]uint64, map[string]int64) {
			buffer, counts := make([]uint64, 10*items), map[string]int64{}
			for i := range buffer {
				buffer[i] = uint64(i) * 0x9e3779b97f4a7c15 >> 57
			}
			options.Plugins, options.SubGroupSize = allChecks, 4
			for _, f := range k.MustLaunch(t, irtest.Line(items, local), options, buffer).Findings {
				if f.Kind != plugins.Divergence {
					counts[fmt.Sprint(f.Kind, " on line ", f.Locations[0].Line)] += f.Count
				}
			}
			return buffer, counts
		}
		want, wantCounts := run(1, interp.Options{BatchLanes: 1, Threads: 1})
		for _, options := range []interp.Options{{Threads: 1}, {BatchLanes: 1, Threads: 2}, {Eager: true}} {
			got, counts := run(local, options)
			if diff := cmp.Diff(want, got) + cmp.Diff(wantCounts, counts); diff != "" {
				t.Fatalf("%s\n%d work-items in groups of %d, batches of %d:\n%s", text, items, local, options.BatchLanes, diff)
			}
		}
	})
}
