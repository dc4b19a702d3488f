package builtin_test

import (
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

func TestCallsThatDoNotFitAreRefused(t *testing.T) {
	f, i := emit.F32, emit.I32
	for _, test := range []struct {
		symbol       string
		args, result []emit.Type
		want         string
	}{
		{"get_global_id", nil, []emit.Type{i}, "the built-in get_global_id has no form that takes () and returns i32"},
		{"_Z8popcountf", []emit.Type{f}, []emit.Type{f}, "popcount has no form that takes (float) and returns float"},
		{"_Z3minii", []emit.Type{i, emit.I64}, []emit.Type{i}, "takes (i32, i64)"},
		{"_Z3minii", []emit.Type{i, i}, []emit.Type{i, i}, "returns <2 x i32>"},
		{"_Z4signDv2_f", []emit.Type{emit.F64}, []emit.Type{emit.F64}, "sign has no form"},
		{"_Z5crossff", []emit.Type{f, f}, []emit.Type{f}, "cross has no form"},
		{"_Z10atomic_addii", []emit.Type{i, i}, []emit.Type{i}, "atomic_add has no form"},
		{"llvm.masked.load.v4i32.p1", nil, nil, "has no form"},
		{"__read_pipe_2", nil, nil, "__read_pipe_2: pipes are not supported"},
		{"__work_group_reserve_write_pipe", nil, nil, "pipes are not supported"},
		{"__enqueue_kernel_basic", nil, nil, "device-side enqueue is not supported"},
		{"length", []emit.Type{f}, []emit.Type{f}, "not found"},
	} {
		c := &builtin.Call{Builder: emit.NewBuilder(), Symbol: test.symbol, Result: test.result}
		for _, arg := range test.args {
			c.Args = append(c.Args, []emit.Value{c.Bits(arg, 1)})
		}
		if _, refusal := builtintest.TrySymbol(c); !strings.Contains(refusal, test.want) {
			t.Errorf("%s: got %q, want %q", test.symbol, refusal, test.want)
		}
	}
}

var rounds = flag.Int("rounds", 40, "calls with random types for each built-in")

// sourceWords returns the names among the string literals of some packages, so that the tests
// below reach a new built-in without being told of it.
func sourceWords(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	isName := regexp.MustCompile(`^[\w.:]+$`).MatchString
	words := map[string]bool{}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
		for {
			_, kind, literal := s.Scan()
			if kind == token.EOF {
				break
			}
			if word, err := strconv.Unquote(literal); err == nil && isName(word) {
				words[word] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(words))
}

// nameForms puts a word, at the *, in the places where the dialects look for one. Where any
// word would be found, and refused only later, it has an example.
var nameForms = strings.Fields(`
* *4 native_* convert_*4_rtp convert_*_sat_rtn atomic_* work_group_* work_group_reduce_* sub_group_*
sub_group_non_uniform_scan_exclusive_logical_* sub_group_clustered_reduce_* dot_acc_sat_4x8packed_*
llvm.* llvm.s* llvm.u* llvm.vector.reduce.* llvm.spv.*
__spirv_* __spirv_*_y __spirv_ocl_* __spirv_Atomic* __spirv_Group* __spirv_GroupNonUniform*
__nv_* __nv_f*_rd __nv_*2int_ru __nv_v*2 __nv_vcmplts4 __oclsim_* __oclsim_wave_*
llvm.nvvm.* llvm.nvvm.*.rm.f llvm.nvvm.*.ui llvm.nvvm.*2f.rz llvm.nvvm.read.ptx.sreg.tid.x llvm.nvvm.barrier0.popc
llvm.nvvm.shfl.sync.up.f32p llvm.nvvm.vote.uni.sync llvm.nvvm.match.all.sync.i64p llvm.nvvm.redux.sync.umin
llvm.nvvm.atomic.cas.gen.i.cta llvm.nvvm.atomic.load.add.f32
llvm.amdgcn.* __ocml_*_f32 __ocml_*_rtn_f32 __ocml_cvtrtz_f32_s64 __ockl_* __ockl_*_i32 __ockl_wgred_*_u32 __ockl_printf_*`)

// symbolsOfForm returns the symbols that words make in a form, and that Lookup knows.
func symbolsOfForm(form string, words []string, target program.Target) []string {
	var symbols []string
	for _, word := range words {
		name := strings.Replace(form, "*", word, 1)
		mangled := fmt.Sprint("_Z", len(name), name)
		candidates := []string{name, mangled + "PU3AS1j"}
		if strings.Contains(name, "_image") {
			candidates = []string{mangled + "14ocl_image3d_ro", mangled + "26ocl_image2d_array_depth_rw"}
		}
		for _, symbol := range candidates {
			if entry, _ := builtin.Lookup(symbol, target); entry != nil {
				symbols = append(symbols, symbol)
				break
			}
		}
	}
	return slices.Compact(symbols)
}

func emptyProgram(t *testing.T, triple string) *program.Program {
	m, err := parse.Module("empty.ll", fmt.Sprintf("target triple = %q", triple))
	if err != nil {
		t.Fatal(err)
	}
	p, err := describe.Program(m)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var (
	globalPointer = emit.Type{Kind: emit.Pointer, Bits: 64, Space: memory.Global}
	localPointer  = emit.Type{Kind: emit.Pointer, Bits: 32, Space: memory.Local}
	usualTypes    = []emit.Type{emit.I32, emit.I32, emit.F32, globalPointer}
	allTypes      = []emit.Type{
		emit.I1, emit.IntType(7), emit.I8, emit.I16, emit.I32, emit.IntType(33), emit.I64, emit.IntType(96), emit.I128,
		emit.F16, emit.BF16, emit.F32, emit.F64, globalPointer, localPointer,
	}
)

// A declaration has the scalars of a result, and then those of each argument.
type declaration [][]emit.Type

// usualDeclarations returns some that real built-ins have, and that chance would seldom hit.
func usualDeclarations() []declaration {
	var void []emit.Type
	i, l := []emit.Type{emit.I32}, []emit.Type{emit.I64}
	f, p := []emit.Type{emit.F32}, []emit.Type{globalPointer}
	i4, f4 := slices.Repeat(i, 4), slices.Repeat(f, 4)
	truth := []emit.Type{emit.I1}
	mask := slices.Repeat(truth, 4)
	return []declaration{
		{i}, {i, i}, {i, i, i}, {i, i, i, i}, {i, i, i, i, i}, {l, i}, {l, l, i, i}, {i, i4}, {i, i4, i}, {i, i, i4, i},
		{f, f}, {f, f, f}, {f, f, f, f}, {f, f, i}, {f, i, f}, {i, f}, {i, f, f}, {l, f}, {f4, f4, f4}, {i4, f4}, {f4, i4},
		{f, f, p}, {f, f, f, p}, {void, f, p, p}, {f4, i, p}, {f, i, p}, {void, f4, i, p}, {void, f, i, p}, {void, f4, i, p, i},
		{i, p}, {i, p, i}, {i, p, i, i}, {i, p, i, i, i}, {i, p, i, i, i, i, i}, {i, p, p, i, i, i, i}, {void, p, i, i, i},
		{void, i}, {void, i, i, i}, {void, i, p}, {void, i, i, p}, {p, p, p, l, p}, {p, p, p, l, l, p}, {p, i, p, p, l, l, p},
		{i4, p}, {f4, p, p, f4}, {i4, p, p, i4}, {f, p, p, f4}, {void, p, i4, f4}, {void, p, i4, i4}, {void, p, i4, f},
		{slices.Concat(f, f), f}, {slices.Concat(f, i), f}, {slices.Concat(i, truth), i, i}, {truth, f, i}, {p, p, l},
		{f4, p, i, mask, f4}, {void, f4, p, i, mask}, {l, l, p, l, i}, {l, l, i, l, l, l, l, l, l, l, i},
	}
}

type generator struct{ *rand.Rand }

func oneOf[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// shape returns the scalars of a scalar, a vector, a struct or void.
func (g generator) shape() []emit.Type {
	switch g.IntN(8) {
	case 0:
		return slices.Repeat([]emit.Type{oneOf(g, allTypes...)}, oneOf(g, 0, 2, 3, 4, 16))
	case 1:
		return []emit.Type{oneOf(g, allTypes...), oneOf(g, allTypes...)}
	case 2, 3, 4:
		return []emit.Type{oneOf(g, allTypes...)}
	}
	return []emit.Type{oneOf(g, usualTypes...)}
}

// declaration repeats a few shapes, as real functions do.
func (g generator) declaration() declaration {
	main := g.shape()
	d := declaration{oneOf(g, main, main, nil, g.shape())}
	for range oneOf(g, 0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 10) {
		d = append(d, oneOf(g, main, main, main, []emit.Type{emit.I32}, []emit.Type{globalPointer}))
	}
	return d
}

// mutated changes one type wherever it stands, or only one argument or the result.
func (g generator) mutated(d declaration) declaration {
	d = slices.Clone(d)
	at := g.IntN(len(d))
	old, replacement := d[at], g.shape()
	everywhere := g.IntN(2) == 0
	for i := range d {
		if i == at || everywhere && slices.Equal(d[i], old) {
			d[i] = replacement
		}
	}
	return d
}

// call returns a call in which some arguments are constants.
func (g generator) call(p *program.Program, d declaration) *builtin.Call {
	c := &builtin.Call{Builder: emit.NewBuilder(), Program: p, Result: d[0]}
	for _, types := range d[1:] {
		c.Args = append(c.Args, scalars.Map(types, func(t emit.Type) emit.Value {
			if g.IntN(2) == 0 {
				return c.Bits(t, oneOf[uint64](g, 0, 1, 2, 3, 5, 33, 1<<64-1))
			}
			return builtintest.Unknown(c.Builder, t)
		}))
	}
	return c
}

// expands reports whether an entry takes a call. It fails the test if the entry faults.
func expands(t *testing.T, name string, entry builtin.Entry, c *builtin.Call) bool {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%s of %v, returning %v: %v\n%s", name, scalars.Map(c.Args, scalars.Types), c.Result, fault, debug.Stack())
		}
	}()
	_, refusal := builtintest.Try(entry, c)
	return refusal == ""
}

// probe gives try the usual declarations, then random ones. Once try has taken some, most are near
// misses of those, which get past an entry's first checks. It reports whether try took any.
func (g generator) probe(usual []declaration, try func(declaration) bool) bool {
	var taken []declaration
	for _, d := range usual {
		if try(d) {
			taken = append(taken, d)
		}
	}
	for range *rounds {
		d := g.declaration()
		if len(taken) > 0 && g.IntN(4) > 0 {
			d = g.mutated(oneOf(g, taken...))
		}
		if try(d) {
			taken = append(taken, d)
		}
	}
	return len(taken) > 0
}

func TestWrongTypesCauseNoFault(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 1))}
	p := emptyProgram(t, "nvptx64-nvidia-cuda")
	words := sourceWords(t, "*/*.go")
	usual := usualDeclarations()
	for _, form := range nameForms {
		taken := 0
		for _, symbol := range symbolsOfForm(form, words, p.Target) {
			entry, _ := builtin.Lookup(symbol, p.Target)
			if g.probe(usual, func(d declaration) bool { return expands(t, symbol, entry, g.call(p, d)) }) {
				taken++
			}
		}
		if taken == 0 {
			t.Errorf("no built-in of the form %s took any call", form)
		}
	}
}

// instruction returns a statement of PTX that is seldom right.
func (g generator) instruction(opcode string, words []string) string {
	text := oneOf(g, "", "", "@$1 ") + opcode
	for range g.IntN(3) {
		text += "." + oneOf(g, oneOf(g, words...), oneOf(g, "sync", "lo", "rm", "rzi", "ftz", "lt", "add", "v2", "red", "cc"))
	}
	for range oneOf(g, 0, 1, 1, 1, 2) {
		text += "." + oneOf(g, "pred", "b8", "u16", "s32", "b32", "s64", "f16", "f16x2", "bf16", "f32", "f64")
	}
	operands := []string{oneOf(g, "$0", "$0", "{$0,p}", "[$1]", "{}")}
	for range g.IntN(5) {
		operands = append(operands, oneOf(g, "$1", "$1", "$2", "!$1", "[$1+$2]", "{$1,$2}", "-7", "1.5", "%tid.x"))
	}
	return text + " " + strings.Join(operands, ", ")
}

func TestWrongAssemblyCausesNoFault(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(2, 2))}
	p := emptyProgram(t, "nvptx64-nvidia-cuda")
	words := sourceWords(t, "ptx/*.go")
	taken := 0
	for _, opcode := range words {
		for range 10 * *rounds {
			asm := &ir.InlineAsm{Template: g.instruction(opcode, words), Constraints: oneOf(g, "=r,r,r", "=r,0,r", "r,r,r", "=r,r,r,r")}
			if expands(t, asm.Template, builtin.Assembly(asm), g.call(p, declaration{g.shape(), g.shape(), g.shape()})) {
				taken++
			}
		}
	}
	if taken == 0 {
		t.Error("every statement was refused")
	}
	t.Logf("%d statements were taken", taken)
}
