package parse_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
)

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func mustParse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := parse.Module("test.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func instructions(m *ir.Module) (all []*ir.Instr) {
	for _, f := range m.Functions {
		for _, b := range f.Blocks {
			all = append(all, b.Instrs...)
		}
	}
	return all
}

func TestInstructionsPrintAsWritten(t *testing.T) {
	text := readFile(t, "testdata/everything.ll")
	for name, saved := range map[string]string{
		"plain":   text,
		"windows": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"tabs":    strings.TrimSpace(strings.ReplaceAll(text, "\n  ", "\n\n\t")),
	} {
		all := instructions(mustParse(t, saved))
		if len(all) != 35 {
			t.Errorf("%s: %d instructions", name, len(all))
		}
		for _, in := range all {
			want := in.Pos.LineText()[in.Pos.Col-1:]
			if _, differs, ok := strings.Cut(want, "; is: "); ok {
				want = differs
			}
			if got := in.String(); got != want {
				t.Errorf("%s: %s:\n got %s\nwant %s", name, in.Pos, got, want)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for chunk := range strings.SplitSeq(readFile(t, "testdata/errors.ll"), "---\n") {
		before, after, _ := strings.Cut(chunk, "; want: ")
		want, _, _ := strings.Cut(after, "\n")
		_, err := parse.Module("test.ll", chunk)
		failure, ok := errors.AsType[*ir.Error](err)
		if !ok || int(failure.Pos.Line) != strings.Count(before, "\n")+1 || !strings.Contains(failure.Message, want) {
			t.Errorf("%sgave %v", chunk, err)
		}
	}
}

func TestErrorShowsTheLine(t *testing.T) {
	_, err := parse.Module("k.ll", "define i32 @f() {\r\n\tret i32 %x\r\n}")
	const want = "k.ll:2:10: %x is not defined\n    2 | \tret i32 %x\n      | \t        ^"
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestRefusesOtherFilesAndDeepNesting(t *testing.T) {
	const n = 100_000
	var chain strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&chain, "%%t%d = type { %%t%d }\n", i, i+1)
	}
	for i, c := range []struct{ text, want string }{
		{"BC\xc0\xde\x35\x14", "bitcode"},
		{"\xff\xfed\x00e\x00", "UTF-16"},
		{"define void @f() {\n", "found the end of the file"},
		{"@x = global " + strings.Repeat("[1 x ", n), "deeper than the limit"},
		{"!0 = " + strings.Repeat("!{", n), "deeper than the limit"},
		{"@x = global i8" + strings.Repeat("*", n), "deeper than the limit"},
		{"@x = global i8 " + strings.Repeat("add (i8 ", n), "deeper than the limit"},
		{"@x = global i8 " + strings.Repeat("9", n), "longer than the limit"},
		{chain.String() + "%t1000 = type {}\n@x = global %t0 undef", "deeper than the limit"},
	} {
		if _, err := parse.Module("test.ll", c.text); err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 600 {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
}

func TestNumbers(t *testing.T) {
	const ones = 1<<64 - 1
	for literal, want := range map[string][2]uint64{
		"i1 true": {1}, "i8 -1": {0xff}, "i8 256": {0}, "i33 -2": {1<<33 - 2}, "i16 u0xBEEF": {0xbeef}, "i16 s0xF": {0xffff},
		"i64 18446744073709551615": {ones}, "i128 -2": {ones - 1, ones}, "i65 18446744073709551617": {1, 1},
		"float 1.5": {0x3fc00000}, "float -0.0": {1 << 31}, "float 1.0e+2": {0x42c80000}, "float 0.1": {0x3dcccccd},
		"float 0x3FB99999A0000000": {0x3dcccccd}, "float 0x36A0000000000000": {1}, "float 0xFFF0000000000000": {0xff800000},
		"float 0x7FF0000020000000": {0x7f800001}, "float 0xFFF8000460000000": {0xffc00023},
		"double 0x7FF0000000000001": {0x7ff0000000000001}, "double 4.9406564584124654E-324": {1}, "double 0x1.8p+1": {0x4008000000000000},
		"half 0xH7C01": {0x7c01}, "half 65504.0": {0x7bff}, "half 2047.5": {0x6800}, "half 0x3E70000000000000": {1},
		"bfloat 0xR3F80": {0x3f80}, "bfloat -2.0": {0xc000},
		"float f0x7F800001": {0x7f800001}, "float -inf": {0xff800000}, "half +qnan": {0x7e00}, "float -snan(0x5)": {0xff800005},
		"fp128 0xL00000000000000013FFF000000000000": {1, 0x3fff << 48}, "x86_fp80 0xK3FFF8000000000000000": {1 << 63, 0x3fff},
	} {
		c := mustParse(t, "@x = global "+literal).Globals[0].Init.(*ir.Const)
		if got := [2]uint64{c.Lo, c.Hi}; got != want || c.Kind != ir.ConstScalar {
			t.Errorf("%s is %#x, want %#x", literal, got, want)
		}
	}
	wide := mustParse(t, "@x = global i256 -1").Globals[0].Init.(*ir.Const)
	if string(wide.Bytes) != strings.Repeat("\xff", 32) {
		t.Errorf("i256 -1 is %x", wide.Bytes)
	}
}

func TestConstantsAndAliases(t *testing.T) {
	m := mustParse(t, `
$c = comdat any
%int = type i32
@a = global <2 x %int> splat (i32 7), comdat($c) /* a comment */
@b = global ptr @again
@again = alias i8, ptr @part
@part = internal alias i8, getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @a, i64 4)
@c = global [1x i1] [i1 icmp ne (ptr @f, ptr null)]
@d = global target("spirv.Image", void, 1, 0) zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr @a], section "llvm.metadata"
declare extern_weak void @f()
^0 = module: (path: "a.o", hash: (0, 0))`)
	var got []string
	for _, g := range m.Globals {
		got = append(got, g.ValueType.String()+" "+ir.Operand(g.Init))
	}
	want := []string{"<2 x i32> <i32 7, i32 7>", "ptr getelementptr (i8, ptr @a, i64 4)",
		"[1 x i1] [i1 icmp ne (ptr @f, ptr null)]", `target("spirv.Image", void, 1, 0) zeroinitializer`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestIntrinsicsNeedNoDeclaration(t *testing.T) {
	m := mustParse(t, "define i8 @f() { %x = call i8 @llvm.ctpop.i8(i8 3)  ret i8 %x }")
	if callee := instructions(m)[0].Args[0]; callee != m.Functions[1] || m.Functions[1].Sig.String() != "i8 (i8)" {
		t.Errorf("the callee is %+v", callee)
	}
}

func TestExceptionHandlingIsParsedAsUnsupported(t *testing.T) {
	m := mustParse(t, `
define void @f() personality ptr @f {
  invoke void @f() #0
          to label %ok unwind label %bad
ok:
  indirectbr ptr blockaddress(@f, %ok), [label %ok]
bad:
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %e
}`)
	var got []string
	for _, in := range instructions(m) {
		got = append(got, fmt.Sprint(in.Op, " ", in.Name, " ", len(in.Blocks)))
	}
	want := []string{"unsupported invoke 2", "unsupported indirectbr 1", "unsupported landingpad 0", "unsupported resume 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDebugInformation(t *testing.T) {
	m := mustParse(t, readFile(t, "testdata/debug.ll"))
	if len(m.Functions) != 1 || len(instructions(m)) != 5 {
		t.Fatal("a debug intrinsic was kept")
	}
	f, add := m.Functions[0], instructions(m)[3]
	var got []string
	for _, b := range add.Bindings {
		got = append(got, fmt.Sprint(b.Var.Name, " ", ir.Operand(b.Value), " ", b.Address, b.FragmentOffset, b.FragmentBits, b.Loc.Col))
	}
	list := f.Params[0].Var.Type
	loc := add.Loc
	tile := m.Globals[0].Var
	mode := list.Elem.Fields[1]
	got = append(got,
		fmt.Sprintln(loc.Line, loc.Col, loc.Scope.Function, loc.Scope.Parent == f.Scope, loc.InlinedAt.Line, loc.Scope.File.Source),
		fmt.Sprintln(list, list.Elem.Size, list.Elem.Fields[0].Type.Elem.Fields[1].Name),
		fmt.Sprintln(mode.Offset, mode.BitOffset, mode.Bits, mode.Type.Enumerators),
		fmt.Sprintln(tile.Type.Declare(tile.Name), tile.Scope == f.Scope))
	const lost = "n undef false 0 0 3"
	want := []string{"list %3 true 0 0 3", "n %1 false 8 16 3", lost, lost, lost, lost, "n %4 true 0 0 3",
		"2 5 k true 1 one\r\ntwo = 2\n\n", "const Node * 16 mode\n", "9 2 3 map[-1:Off]\n", "int tile[2][4] true\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestKernelMarks(t *testing.T) {
	m := mustParse(t, `
define void @old(i32 %n) { ret void }
define void @annotated() { ret void }
define ptx_kernel void @ptx() #0 { ret void }
define cc 91 void @amd() !work_group_size_hint !{i32 1, i32 2, i32 3} !intel_reqd_sub_group_size !{i32 8} { ret void }
define void @helper() { ret void }
attributes #0 = { "nvvm.reqntid"="8,4" "uniform-work-group-size"="true" }
!opencl.kernels = !{!0}
!nvvm.annotations = !{!3, !4}
!0 = !{void (i32)* @old, !1, !2}
!1 = !{!"kernel_arg_type", !"uint"}
!2 = !{!"vec_type_hint", <4 x i16> undef, i32 0}
!3 = !{ptr @annotated, !"reqntidy", i32 2, !"kernel", i32 1}
!4 = !{ptr @helper, !"align", i32 8}`)
	got := map[string]ir.KernelInfo{}
	for _, f := range m.Functions {
		if f.Kernel {
			got[f.Name] = f.Info
		}
	}
	want := map[string]ir.KernelInfo{
		"old":       {VectorTypeHint: "ushort4"},
		"annotated": {RequiredGroupSize: [3]int{1, 2, 1}},
		"ptx":       {RequiredGroupSize: [3]int{8, 4, 1}, UniformGroups: true},
		"amd":       {GroupSizeHint: [3]int{1, 2, 3}, SubGroupSize: 8},
	}
	if diff := cmp.Diff(want, got); diff != "" || m.Functions[0].Params[0].Info.TypeName != "uint" {
		t.Error(diff, m.Functions[0].Params[0].Info)
	}
}

func TestOptimized(t *testing.T) {
	const spill = "%s = alloca i32  store i32 %n, ptr %s  "
	for text, want := range map[string]bool{
		"(i32 %n) { " + spill + "ret void }":                           false,
		"(i32 %n) local_unnamed_addr { " + spill + "ret void }":        true,
		"(i32 %n) { " + spill + "tail call void @f(i32 0)  ret void }": true,
		"(i32 %n) { %m = add i32 %n, 1  ret void }":                    true,
		"() { ret void }":                    true,
		"() { ret void }\n!llvm.ident = !{}": false,
	} {
		if got := mustParse(t, "define void @f"+text).Functions[0].Optimized; got != want {
			t.Errorf("%s: Optimized is %t", text, got)
		}
	}
}

func BenchmarkModule(b *testing.B) {
	small := readFile(b, "testdata/everything.ll")
	kernel := small[strings.Index(small, "define spir_kernel"):strings.Index(small, "declare void @later")]
	var large strings.Builder
	large.WriteString(small)
	for i := range 500 {
		large.WriteString(strings.Replace(kernel, "@all", fmt.Sprint("@all", i), 1))
	}
	for _, c := range []struct{ name, text string }{{"small", small}, {"debug", readFile(b, "testdata/debug.ll")}, {"large", large.String()}} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				mustParse(b, c.text)
			}
		})
	}
}
