package debugger_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/interp"
)

// Each line of this kernel starts by printing what is initialised, so a plain run is the oracle.
const localsKernel = `
#define P(e) printf("%d %d %s %.9g\n", (int)ID, __LINE__, #e, (double)(e));
#define INTEGERS P(id) P(c) P(us) P(big) P(flag)
#define ALL INTEGERS P(f) P(d) P(s.tag) P(s.in.w[1]) P(s.in.z) P(grid[1][2]) P(*p) P(v.x) P(v.w) P(shared[id]) P(out[id]) P(u.i) P(n)
typedef struct { char tag; struct { short w[2]; double z; } in; } Nest;
FUNCTION int depth(int left, Nest copy) {
  P(left) P(copy.tag) int below = 0;
  P(below) if (left > 0) { copy.tag++;
    P(copy.tag) below = RECURSE(left - 1, copy); }
  P(left) P(below) P(copy.in.z) return below + copy.tag;
}
KERNEL void locals(GLOBAL int *out, int n) {
  LOCAL int shared[8];
  P(n) int id = ID; signed char c = -id; unsigned short us = 65535 - id; long big = -5000000L * id; bool flag = id & 1;
  INTEGERS float f = id / 4.0f; double d = -f; Nest s = {'a', {{1, (short)-id}, 2.5}}; int grid[2][3] = {{0}, {1, 2, id}};
  INTEGERS int *p = &grid[1][id % 3]; float4 v = VECTOR(f, 1, 2, -f); union { float f; int i; } u; u.f = 0; shared[id] = id;
  ALL for (int i = 0; i < id % 3; i++) {
    ALL P(i) *p += i + 1;
    ALL P(i) if (flag) { int f = 7 * i;
      P(f) P(i) v.x += f;
      P(v.x) continue; }
    ALL c -= 100;
  }
  ALL switch (id % 4) {
  case 1: P(id) us += 9; break;
  case 2: P(id) big <<= 3;
  default: P(big) d *= d; }
  ALL BARRIER;
  ALL P(shared[7 - id]) out[id] = depth(id % 3, s) + shared[7 - id];
  ALL
}
`

const (
	openCL = `#define ID get_local_id(0)
#define FUNCTION
#define KERNEL kernel
#define GLOBAL global
#define LOCAL local
#define VECTOR (float4)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define RECURSE(left, copy) (left)
`
	cuda = `#define ID threadIdx.x
#define FUNCTION __device__
#define KERNEL __global__
#define GLOBAL
#define LOCAL __shared__
#define VECTOR make_float4
#define BARRIER __syncthreads()
#define RECURSE depth
`
)

func TestEveryLocalOnEveryLine(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) { checkLocals(t, "k.cl", openCL+localsKernel) })
	t.Run("cuda", func(t *testing.T) { checkLocals(t, "k.cu", cuda+localsKernel) })
	t.Run("hip", func(t *testing.T) { checkLocals(t, "k.hip", clangtest.Hipify(cuda+localsKernel)) })
}

func checkLocals(t *testing.T, name, source string) {
	var printed bytes.Buffer
	plain := prepareSource(t, name, source, 8, 8, "zeros:8", "42")
	if _, err := plain.Execute(t.Context(), device.Options{Options: interp.Options{Stdout: &printed}}, &report.Collector{}); err != nil {
		t.Fatal(err)
	}
	type fact struct {
		line              int
		expression, value string
	}
	facts := map[string][]fact{}
	for line := range strings.Lines(printed.String()) {
		words := strings.Fields(line)
		number, _ := strconv.Atoi(words[1])
		facts[words[0]] = append(facts[words[0]], fact{number, strings.Join(words[2:len(words)-1], " "), words[len(words)-1]})
	}
	for _, id := range []uint64{0, 2, 5, 7} {
		d := start(t, prepareSource(t, name, source, 8, 8, "zeros:8", "42"))
		rest := facts[fmt.Sprint(id)]
		if len(rest) < 80 {
			t.Fatalf("work-item %d printed only %d values", id, len(rest))
		}
		for d.switchTo(id); d.frame().Live(); d.move(debugger.Step) {
			checked := map[string]bool{} // a second print of one expression is in another call
			for line := d.frame().Place.Line; len(rest) > 0 && rest[0].line == line && !checked[rest[0].expression]; rest = rest[1:] {
				checked[rest[0].expression] = true
				got, err := strconv.ParseFloat(d.show("(double)("+rest[0].expression+")"), 64)
				if err != nil || fmt.Sprintf("%.9g", got) != rest[0].value {
					t.Errorf("work-item %d, line %d: %s is %s, want %s", id, line, rest[0].expression, d.show(rest[0].expression), rest[0].value)
				}
			}
		}
		if len(rest) > 0 {
			t.Errorf("work-item %d never stopped at line %d", id, rest[0].line)
		}
	}
}

func TestAPointerIntoAnArrayNamedBytesIsAnAddress(t *testing.T) {
	d := start(t, prepareSource(t, "k.cl", "kernel void k(global int *bytes) { bytes[1] = 0; }", 1, 1, "zeros:4"))
	if got, want := d.show("bytes + 1"), " <&bytes[1]>"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want an address and%s", got, want)
	}
}

const typesKernel = `#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct Node { int a; float b[2]; global struct Node *next; } Node;
enum Colour { RED, GREEN = 5 };
constant short table[2][2] = {{1, 2}, {3, -4}};
kernel void types(global Node *nodes, global uint *out, local int *scratch, int2 pair) {
  int i = get_global_id(0), unset, half_set; uint u = 3; float f = i - 2.5f; long wide = -((long)i << 40);
  float4 v = (float4)(1, 2, 3, 4); uchar3 rgb = (uchar3)(1, 2, 250); int8 eight = (int8)(0, 1, 2, 3, 4, 5, 6, 7);
  enum Colour colour = GREEN; half h = 1.5; bool yes = true; char c = 'a' + i;
  half_set = (unset & 0xff00) | 1; scratch[get_local_id(0)] = i;
  nodes[i].a = i; nodes[i].b[1] = 0.1f; nodes[i].next = i ? nodes + i - 1 : 0; global Node *own = nodes + i;
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  out[i] = table[1][i & 1];
}
`

const typesLine = 12

func startTypes(t testing.TB) *driver {
	return start(t, prepareSource(t, "k.cl", typesKernel, 64, 16, "uninit:64", "range:64", "local:16", "7,-8"))
}

func pauseInTypes(t testing.TB) *driver {
	d := startTypes(t)
	d.breakAt(typesLine, "i == 3")
	d.move(debugger.Continue)
	return d
}

var expressions = []struct{ text, want string }{
	{"i + 2 * u", "9"}, {"-7 / 2", "-3"}, {"-7 % 4", "-3"}, {"-1 < u", "0"}, {"-1 < i", "1"}, {"u - 4", "4294967295"}, {"1 << 4 | 1", "17"},
	{"-16 >> 2", "-4"}, {"~u", "4294967292"}, {"!i", "0"}, {"i > 2 && u == 3 ? 10 : 1 / 0", "10"}, {"0 && out[999]", "0"}, {"0x10 + 010 + 'a'", "121"},
	{"wide", "-3298534883328"}, {"1e3f / 8", "125"}, {"1 / 3.0f", "0.33333334"}, {"-f * 0", "-0"}, {"1 / 0.0", "inf"}, {"2147483647 + 1", "-2147483648"},
	{"(char)300", "44"}, {"(unsigned char)-1", "255"}, {"(int)-2.9", "-2"}, {"(unsigned long long)-1", "18446744073709551615"}, {"(float)i / 2", "1.5"},
	{"(int)1e30", "2147483647"}, {"(long)-1e30", "-9223372036854775808"}, {"(ulong)1e30", "18446744073709551615"}, {"(uint)-2.5", "0"}, {"(long)(0 / 0.0)", "0"},
	{"(enum Colour)0", "RED"}, {"colour == GREEN", "1"}, {"colour", "GREEN"}, {"h", "1.5"}, {"yes", "true"}, {"c", "100"}, {"as_uint(1.0f)", "1065353216"},
	{"v", "(1, 2, 3, 4)"}, {"v.wzy", "(4, 3, 2)"}, {"v.hi.x", "3"}, {"v.s3 + v[0]", "5"}, {"v * 2 - v.x", "(1, 3, 5, 7)"}, {"v > 2", "(0, 0, -1, -1)"},
	{"rgb", "(1, 2, 250)"}, {"rgb.b", "250"}, {"rgb + rgb", "(2, 4, 244)"}, {"eight.odd", "(1, 3, 5, 7)"}, {"eight.s70", "(7, 0)"}, {"pair", "(7, -8)"},
	{"nodes[2].a", "2"}, {"own->next->next->a", "1"}, {"(*own).b", "{<uninitialised>, 0.1}"}, {"nodes[0]", "{a = 0, b = {<uninitialised>, 0.1}, next = NULL}"},
	{"own - nodes", "3"}, {"own->next == &nodes[2]", "1"}, {"(own + 2)->a", "5"}, {"((global int *)own)[0]", "3"}, {"((Node *)own)->a", "3"}, {"*&i", "3"},
	{"out[2]@3", "{2, 3, 4}"}, {"*out@i - 1", "{0, 1}"}, {"scratch[15]", "15"}, {"table", "{{1, 2}, {3, -4}}"}, {"*table[1]", "3"}, {"*(uchar *)(out + 5)", "5"},
	{"sizeof(Node)", "24"}, {"sizeof v.xy", "8"}, {"sizeof(float3)", "16"}, {"get_global_size(0) + get_local_id(0) + get_num_groups(1)", "68"},
	{"unset", "<uninitialised>"}, {"unset + 1", "<uninitialised>"}, {"half_set", "1 <bits 0xff00 uninitialised>"},
	{"out[64]", "<out[64] is out of bounds>"}, {"out[62]@4", "{62, 63, <out[64] is out of bounds>}"}, {"table[2]", "<index 2 is out of bounds of short[2][2]>"},
	{"*nodes[0].next", "<the pointer is null>"}, {"out[unset]", "<the index or count is uninitialised>"}, {"v.q", "<float4 has no component .q>"},
	{"colur", `<no variable in scope is named "colur" (did you mean "colour"?)>`}, {"i +", "<expected a value at the end>"}, {"f % 2", "<% does not apply to float>"},
	{"i = 4", "<values cannot be changed, since the past could then not be replayed; to compare, write ==>"}, {"(i * u)", "9"},
}

func TestExpressions(t *testing.T) {
	d := pauseInTypes(t)
	for _, c := range expressions {
		if got := d.show(c.text); got != c.want {
			t.Errorf("%s is %s, want %s", c.text, got, c.want)
		}
	}
	if got := d.show(strings.Repeat("(", 2000)); !strings.Contains(got, "nests deeper than the limit") {
		t.Errorf("deep brackets give %s", got)
	}
}

func FuzzExpressions(f *testing.F) {
	for _, c := range expressions {
		f.Add(c.text)
	}
	f.Add("*%i + %call @table")
	d := pauseInTypes(f)
	f.Fuzz(func(t *testing.T, text string) {
		v := d.frame().Evaluate(text)
		if shown := v.Format(debugger.Style{}); shown == "" || len(shown) > 1<<20 {
			t.Errorf("%d bytes are shown", len(shown))
		}
		_, _ = v.Target()
		if b := (&debugger.Breakpoint{Location: debugger.Location{File: "k.cl", Line: typesLine}, Condition: text}); d.run.Break(b) == nil {
			d.do(debugger.Motion{Kind: debugger.Continue, Afresh: true})
			d.run.Delete(b)
			for d.reverse(debugger.Continue); d.frame().Place.Line != typesLine; {
				d.move(debugger.Next)
			}
		}
	})
}

func randomTerm(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		return rapid.SampledFrom([]string{
			"i", "u", "f", "wide", "c", "yes", "pair.y", "get_global_id(0)", "get_local_id(0)", "get_group_id(0)",
			"0", "1", "5", "16", "63", "64", "-1", "3u", "2.5f", "-2.5", "2147483647", "4294967295u",
		}).Draw(t, "term")
	}
	op := rapid.SampledFrom(strings.Fields("+ - * / % == != < <= > >= && || & ! neg")).Draw(t, "op")
	if op == "!" || op == "neg" {
		return strings.Replace(op, "neg", "-", 1) + "(" + randomTerm(t, depth-1) + ")"
	}
	return "(" + randomTerm(t, depth-1) + " " + op + " " + randomTerm(t, depth-1) + ")"
}

// A condition that is judged for many work-items at once must pick those that it picks one by one.
func TestConditionsAgreeWithEvaluation(t *testing.T) {
	d := startTypes(t)
	conditions := rapid.Custom(func(t *rapid.T) string { return randomTerm(t, 3) })
	for seed := range 200 {
		condition := conditions.Example(seed)
		all := d.breakAt(typesLine, "")
		d.move(debugger.Continue)
		d.run.Delete(all)
		var want, got []uint64
		valid := true
		for id := range uint64(64) {
			d.switchTo(id)
			shown := d.show("(" + condition + ") != 0")
			valid = valid && shown[0] != '<'
			if shown == "1" {
				want = append(want, id)
			}
		}
		d.move(debugger.Restart)
		b := d.breakAt(typesLine, condition)
		for stop := d.move(debugger.Continue); stop.Reason == debugger.HitBreakpoint; stop = d.move(debugger.Continue) {
			got = append(got, stop.Item.Global[0])
			if stop.Others == 63 {
				got = want[:min(len(want)/64*64, 64)]
			}
		}
		if valid && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s stops %v, want %v", condition, got, want)
		}
		d.run.Delete(b)
		d.move(debugger.Restart)
	}
}

func TestOptimisedCodeSaysWhatItHasLost(t *testing.T) {
	const source = `kernel void k(global int *out, global int *in, int n) {
  int id = get_global_id(0), sum = 0, gone = in[id] / n;
  struct { int a, b; } pair = {id, 5};
  for (int i = 0; i < n; i += in[4])
    sum += in[i + 5] * id;
  out[id] = sum + pair.b;
}`
	clangtest.Each(t, func(t *testing.T) {
		compiler, _ := clang.Path()
		compile := exec.CommandContext(t.Context(), compiler, "-target", "spir64", "-x", "cl", "-cl-std=CL1.2", "-O2", "-g", "-S", "-emit-llvm", "-o", "-", "-")
		compile.Stdin = strings.NewReader(source)
		optimised, err := compile.Output()
		if err != nil {
			t.Fatal(err)
		}
		d := start(t, prepareSource(t, "k.ll", string(optimised), 4, 4, "zeros:4", "fill:16:1", "3"))
		d.breakAt(5, "id == 2 && i == 2")
		d.move(debugger.Continue)
		for expression, want := range map[string]string{"sum": "4", "n": "3", "in[4]": "1", "gone": "<optimised out>"} {
			if got := d.show(expression); got != want {
				t.Errorf("%s is %s, want %s", expression, got, want)
			}
		}
		if pair := d.frame().Evaluate("pair"); pair.Err() == nil && d.show("pair") != "{a = 2, b = 5}" { // only some compilers describe its parts
			t.Errorf("pair is %s", d.show("pair"))
		}
	})
}
