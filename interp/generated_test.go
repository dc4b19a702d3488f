package interp_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/arith"
	"github.com/oclsim/oclsim/plugins/divergence"
	"github.com/oclsim/oclsim/plugins/fatal"
	"github.com/oclsim/oclsim/plugins/memcheck"
	"github.com/oclsim/oclsim/plugins/race"
	"github.com/oclsim/oclsim/plugins/uninit"
	"github.com/oclsim/oclsim/workitem"
)

func TestMain(m *testing.M) { testenv.Seed(m, 150) }

var allChecks = []plugins.Plugin{fatal.Plugin{}, memcheck.Plugin{}, race.Plugin{}, divergence.Plugin{}, uninit.Plugin{}, arith.Plugin{}}

// A generated kernel has a few 64-bit variables that start as ids, a scratch array, and blocks that
// jump to each other at random until their fuel runs out. So it has irreducible loops, divergence
// and every shape of value. Each piece is made twice: as IR, and as Go for one work-item.
const (
	variables   = 6
	scratchSize = 32
)

type item struct {
	vars    [variables]uint64
	scratch [scratchSize + 8]byte
}

type generator struct {
	*rapid.T
	text    strings.Builder
	values  int
	scratch string // the type of %scratch
}

type expression struct {
	name string
	eval func(*item) *big.Int
}

func (g *generator) emit(format string, args ...any) string {
	g.values++
	name := fmt.Sprintf("%%t%d", g.values)
	fmt.Fprintf(&g.text, "  %s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) pick(n int) int { return rapid.IntRange(0, n-1).Draw(g.T, "choice") }

func wrap(x *big.Int, bits int) *big.Int {
	return new(big.Int).Mod(x, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}

func signed(x *big.Int, bits int) *big.Int {
	if x.Bit(bits-1) == 0 {
		return x
	}
	return new(big.Int).Sub(x, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}

func (g *generator) resize(x expression, from, to int, sign bool) expression {
	op := map[bool]string{false: "zext", true: "sext"}[sign]
	if from == to {
		return x
	} else if from > to {
		op = "trunc"
	}
	return expression{g.emit("%s i%d %s to i%d", op, from, x.name, to), func(w *item) *big.Int {
		if sign {
			return wrap(signed(x.eval(w), from), to)
		}
		return wrap(x.eval(w), to)
	}}
}

func (g *generator) width() int {
	return []int{32, 32, 32, 64, 64, 8, 16, 1, 33, 7, 65, 128}[g.pick(12)]
}

func constant(value int64, bits int) expression {
	x := wrap(big.NewInt(value), bits)
	return expression{x.String(), func(*item) *big.Int { return x }}
}

func (g *generator) expression(bits, depth int) expression {
	switch choice := g.pick(3 + 9*min(depth, 1)); {
	case choice == 0:
		return constant([]int64{0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 100, -1, -3, -16, 1 << 31, 1<<31 - 2, 1 << 30, 1 << 62}[g.pick(18)], bits)
	case choice < 3:
		v := g.pick(variables)
		whole := expression{g.emit("load i64, ptr %%v%d", v), func(w *item) *big.Int { return new(big.Int).SetUint64(w.vars[v]) }}
		return g.resize(whole, 64, bits, g.pick(2) == 0)
	case choice == 3:
		from := g.width()
		return g.resize(g.expression(from, depth-1), from, bits, g.pick(2) == 0)
	case choice == 4:
		c := g.condition(depth - 1)
		x, y := g.expression(bits, depth-1), g.expression(bits, depth-1)
		return expression{g.emit("select i1 %s, i%d %s, i%[2]d %[4]s", c.name, bits, x.name, y.name), func(w *item) *big.Int {
			return []expression{y, x}[c.eval(w).Int64()].eval(w)
		}}
	case choice == 5:
		size, pointer, offset := g.place()
		loaded := expression{g.emit("load i%d, %s %s, align 1", 8*size, g.scratch, pointer), func(w *item) *big.Int {
			bytes := slices.Clone(w.scratch[offset(w):][:size])
			slices.Reverse(bytes)
			return new(big.Int).SetBytes(bytes)
		}}
		return g.resize(loaded, 8*size, bits, false)
	}
	ops := []string{"add", "add", "sub", "mul", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem", "smin", "umax"}
	op := ops[g.pick(len(ops))]
	x, y := g.expression(bits, depth-1), g.expression(bits, g.pick(2)*(depth-1))
	switch {
	case strings.Contains(op, "sh"):
		y = g.binary("urem", y, constant(int64(bits), bits), bits)
	case strings.Contains(op, "div") || strings.Contains(op, "rem"):
		y = g.binary("umax", y, constant(1, bits), bits)
	}
	return g.binary(op, x, y, bits)
}

func (g *generator) binary(op string, x, y expression, bits int) expression {
	format := "%s i%d %s, %s"
	if op == "smin" || op == "umax" {
		format = "call i%[2]d @llvm.%[1]s.i%[2]d(i%[2]d %[3]s, i%[2]d %[4]s)"
	}
	return expression{g.emit(format, op, bits, x.name, y.name), func(w *item) *big.Int {
		a, b := x.eval(w), y.eval(w)
		r := new(big.Int)
		if op[0] == 's' && op != "sub" && op != "shl" || op == "ashr" {
			a, b = signed(a, bits), signed(b, bits)
		}
		if do := map[string]func(a, b *big.Int) *big.Int{
			"add": r.Add, "sub": r.Sub, "mul": r.Mul, "and": r.And, "or": r.Or, "xor": r.Xor,
			"udiv": r.Quo, "sdiv": r.Quo, "urem": r.Rem, "srem": r.Rem,
		}[op]; do != nil {
			return wrap(do(a, b), bits)
		}
		switch {
		case op == "shl":
			return wrap(r.Lsh(a, uint(b.Uint64())), bits)
		case op == "lshr" || op == "ashr":
			return wrap(r.Rsh(a, uint(b.Uint64())), bits)
		case (a.Cmp(b) < 0) == (op == "smin"):
			return wrap(a, bits)
		}
		return wrap(b, bits)
	}}
}

func (g *generator) condition(depth int) expression {
	bits, predicate := g.width(), []string{"eq", "ne", "ult", "ule", "ugt", "slt", "sle", "sge"}[g.pick(8)]
	x, y := g.expression(bits, depth), g.expression(bits, 0)
	return expression{g.emit("icmp %s i%d %s, %s", predicate, bits, x.name, y.name), func(w *item) *big.Int {
		a, b := x.eval(w), y.eval(w)
		if predicate[0] == 's' {
			a, b = signed(a, bits), signed(b, bits)
		}
		order := a.Cmp(b)
		holds := map[string]bool{"eq": order == 0, "ne": order != 0, "lt": order < 0, "le": order <= 0, "gt": order > 0, "ge": order >= 0}
		return big.NewInt(map[bool]int64{true: 1}[holds[predicate[len(predicate)-2:]]])
	}}
}

// place returns a size and a pointer into the scratch array, which is mostly aligned.
func (g *generator) place() (size int, pointer string, offset func(*item) int) {
	size = 1 << g.pick(4)
	step := []int{size, size, size, 1}[g.pick(4)]
	index := g.binary("and", g.expression(32, g.pick(2)), constant(int64(scratchSize/step-1), 32), 32)
	pointer = g.emit("getelementptr i%d, %s %%scratch, i32 %s", 8*step, g.scratch, index.name)
	return size, pointer, func(w *item) int { return int(index.eval(w).Int64()) * step }
}

func (g *generator) statement() func(*item) {
	if g.pick(4) == 0 {
		size, pointer, offset := g.place()
		x := g.expression(8*size, 2)
		fmt.Fprintf(&g.text, "  store i%d %s, %s %s, align 1\n", 8*size, x.name, g.scratch, pointer)
		return func(w *item) {
			bytes := x.eval(w).FillBytes(make([]byte, size))
			slices.Reverse(bytes)
			copy(w.scratch[offset(w):], bytes)
		}
	}
	v, bits := g.pick(variables), g.width()
	x := g.resize(g.expression(bits, 3), bits, 64, g.pick(2) == 0)
	fmt.Fprintf(&g.text, "  store i64 %s, ptr %%v%d\n", x.name, v)
	return func(w *item) { w.vars[v] = x.eval(w).Uint64() }
}

// body writes the blocks, and returns their meaning.
func (g *generator) body() func(*item) {
	const fuel = 12
	type block struct {
		statements []func(*item)
		condition  expression
		targets    [2]int
	}
	blocks := make([]block, 1+g.pick(6))
	fmt.Fprintf(&g.text, "  store i32 %d, ptr %%fuel\n  br label %%b0\n", fuel)
	for i := range blocks {
		b := &blocks[i]
		fmt.Fprintf(&g.text, "b%d:\n", i)
		for range g.pick(4) {
			b.statements = append(b.statements, g.statement())
		}
		left := g.emit("sub i32 %s, 1", g.emit("load i32, ptr %%fuel"))
		fmt.Fprintf(&g.text, "  store i32 %s, ptr %%fuel\n", left)
		fmt.Fprintf(&g.text, "  br i1 %s, label %%b%d, label %%test%d\ntest%[3]d:\n", g.emit("icmp eq i32 %s, 0", left), len(blocks), i)
		b.condition, b.targets = g.condition(1), [2]int{g.pick(len(blocks) + 1), i + 1}
		fmt.Fprintf(&g.text, "  br i1 %s, label %%b%d, label %%b%d\n", b.condition.name, b.targets[1], b.targets[0])
	}
	fmt.Fprintf(&g.text, "b%d:\n", len(blocks))
	return func(w *item) {
		for at, left := 0, fuel; at < len(blocks) && left > 0; left-- {
			for _, statement := range blocks[at].statements {
				statement(w)
			}
			at = blocks[at].targets[blocks[at].condition.eval(w).Int64()]
		}
	}
}

var ids = [variables]string{
	"_Z13get_global_idj(i32 0)", "_Z13get_global_idj(i32 1)", "_Z12get_local_idj(i32 0)",
	"_Z12get_local_idj(i32 2)", "_Z12get_group_idj(i32 0)", "_Z12get_group_idj(i32 1)",
}

// module wraps a body. Its variables start as ids, which have shapes, or as the same numbers loaded
// from memory, which have none.
func module(body string, r workitem.Range, scratch string, shapes bool) string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("@tile = internal addrspace(3) global [%d x [5 x i64]] undef", r.Local.Volume())
	line("define spir_kernel void @k(ptr addrspace(1) %%out, ptr addrspace(1) %%spare) {\n  %%fuel = alloca i32")
	for d := range 3 {
		line("  %%g%d = call i64 @_Z13get_global_idj(i32 %[1]d)\n  %%l%[1]d = call i64 @_Z12get_local_idj(i32 %[1]d)\n  %%o%[1]d = sub i64 %%g%[1]d, %d", d, r.Offset[d])
	}
	line("  %%row = getelementptr [%d x [%d x [%d x i64]]], ptr addrspace(1) %%out, i64 %%o2, i64 %%o1, i64 %%o0", r.Global[1], r.Global[0], variables)
	line("  %%scratch = " + map[string]string{
		"ptr":              "alloca " + []string{"[10 x i32]", "[5 x i64]"}[r.Global[0]%2],
		"ptr addrspace(1)": fmt.Sprintf("getelementptr [%d x [%d x [5 x i64]]], ptr addrspace(1) %%%%spare, i64 %%%%o2, i64 %%%%o1, i64 %%%%o0", r.Global[1], r.Global[0]),
		"ptr addrspace(3)": fmt.Sprintf("getelementptr [%d x [%d x [5 x i64]]], ptr addrspace(3) @tile, i64 %%%%l2, i64 %%%%l1, i64 %%%%l0", r.Local[1], r.Local[0]),
	}[scratch])
	line("  store [5 x i64] zeroinitializer, %s %%scratch, align 1", scratch)
	for v, id := range ids {
		line("  %%v%d = alloca i64\n  %%p%[1]d = getelementptr i64, ptr addrspace(1) %%row, i64 %[1]d", v)
		if shapes {
			line("  %%s%d = call i64 @%s", v, id)
		} else {
			line("  %%s%d = load i64, ptr addrspace(1) %%p%[1]d", v)
		}
		line("  store i64 %%s%d, ptr %%v%[1]d", v)
	}
	text.WriteString(body)
	for v := range variables {
		line("  %%e%d = load i64, ptr %%v%[1]d\n  store i64 %%e%[1]d, ptr addrspace(1) %%p%[1]d", v)
	}
	line("  ret void\n}")
	for _, bits := range []int{1, 7, 8, 16, 32, 33, 64, 65, 128} {
		line("declare i%d @llvm.smin.i%[1]d(i%[1]d, i%[1]d)\ndeclare i%[1]d @llvm.umax.i%[1]d(i%[1]d, i%[1]d)", bits)
	}
	return text.String()
}

func TestResultsDependOnNothingButTheKernel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{T: t}
		g.scratch = []string{"ptr", "ptr", "ptr addrspace(1)", "ptr addrspace(3)"}[g.pick(4)]
		meaning := g.body()
		r := workitem.Range{Dims: 3}
		for d, most := range [3]int{12, 3, 2} {
			r.Local[d] = uint64(1 + g.pick(most))
			r.Global[d] = r.Local[d]*uint64(1+g.pick(most/2+1)) + uint64(g.pick(4)/3)
			r.Offset[d] = []uint64{0, 0, 5, 1<<31 - 9, 1<<32 - 9}[g.pick(5)]
		}
		var start, want []uint64
		for i := range r.Global.Volume() {
			at := r.Global.At(i)
			group, local, _ := r.Locate(workitem.ID{at[0] + r.Offset[0], at[1] + r.Offset[1], at[2] + r.Offset[2]})
			id := r.Item(group, local)
			w := item{vars: [variables]uint64{id.Global[0], id.Global[1], id.Local[0], id.Local[2], id.Group[0], id.Group[1]}}
			start = append(start, w.vars[:]...)
			meaning(&w)
			want = append(want, w.vars[:]...)
		}
		for _, shapes := range []bool{true, false} {
			text := module(g.text.String(), r, g.scratch, shapes)
			k := irtest.Load(t, text)
			for _, options := range []interp.Options{{BatchLanes: 1024, Threads: 1}, {BatchLanes: 1, Threads: 3}, {BatchLanes: 70, Threads: 2}, {Eager: true}} {
				options.Plugins = allChecks
				got := slices.Clone(start)
				result := k.MustLaunch(t, r, options, got, make([]uint64, 5*r.Global.Volume()))
				if !slices.Equal(got, want) || len(result.Findings) > 0 {
					t.Fatalf("%s\n%v, batches of %d: findings %v\ngot  %v\nwant %v", text, r, options.BatchLanes, result.Findings, got, want)
				}
			}
		}
	})
}
