package difftest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/oclsim/oclsim"
)

// each repeats a format for i from 0 to n-1, with i for "#" and i+1 for "^".
func each(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "#", fmt.Sprint(i)), "^", fmt.Sprint(i+1)))
		text.WriteByte('\n')
	}
	return text.String()
}

// module wraps a body, in which %v0 is 0 and %one is 1, though neither is known before the run,
// and "$" is n. The body ends in the block "end", and must leave n in %result.
func module(n int, body, rest string) string {
	return strings.ReplaceAll(`define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
%v0 = load i64, ptr addrspace(1) %out
%one = add i64 %v0, 1
%yes = icmp eq i64 %v0, 0
`+body+`
store i64 %result, ptr addrspace(1) %out
ret void
}
`+rest, "$", fmt.Sprint(n))
}

const lastValue = "%result = add i64 %v$, 0"

// nestedLoops counts its loops in %x. Its names hold "@", for the caller to make unique.
func nestedLoops(n int) string {
	return each(n, "br label %h@#\nh@#:") + fmt.Sprintf("br label %%j@%d\n", n) +
		each(n, "j@^:\n%l@# = load i64, ptr %x\n%w@# = add i64 %l@#, 1\nstore i64 %w@#, ptr %x\nbr i1 %yes, label %j@#, label %h@#") + "j@0:\n"
}

// shapes holds kernels that are large in one way each.
var shapes = []struct {
	name string
	text func(n int) string
}{
	{"chain", func(n int) string { return module(n, each(n, "%v^ = add i64 %v#, %one")+lastValue, "") }},
	{"accesses", func(n int) string {
		return module(n, each(n, "%w# = add i64 %v#, 1\nstore i64 %w#, ptr addrspace(1) %out\n%v^ = load i64, ptr addrspace(1) %out")+lastValue, "")
	}},
	{"blocks", func(n int) string {
		return module(n, each(n, "br label %b#\nb#:\n%v^ = add i64 %v#, %one")+lastValue, "")
	}},
	{"diamonds", func(n int) string {
		return module(n, each(n, "br i1 %yes, label %a#, label %b#\na#:\n%w# = add i64 %v#, %one\nbr label %j#\nb#:\nbr label %j#\nj#:\n%v^ = phi i64 [%w#, %a#], [%v#, %b#]")+lastValue, "")
	}},
	{"constant branches", func(n int) string {
		return module(n, "%c0 = add i64 0, 0\n"+each(n, "%t# = icmp eq i64 %c#, #\nbr i1 %t#, label %a#, label %b#\na#:\nbr label %j#\nb#:\nbr label %j#\nj#:\n%c^ = phi i64 [^, %a#], [0, %b#]")+"%result = add i64 %c$, 0", "")
	}},
	{"early exits", func(n int) string {
		return module(n, each(n, "br i1 %yes, label %b#, label %end\nb#:\n%v^ = add i64 %v#, %one")+"br label %end\nend:\n%result = phi i64 [0, %entry]"+each(n, ", [%v^, %b#]"), "")
	}},
	{"nested ifs", func(n int) string {
		return module(n, "%x = alloca i64\nstore i64 0, ptr %x\n"+each(n, "br i1 %yes, label %b#, label %j#\nb#:")+"br label %j$\n"+
			each(n, "j^:\n%l# = load i64, ptr %x\n%w# = add i64 %l#, 1\nstore i64 %w#, ptr %x\nbr label %j#")+"j0:\n%result = load i64, ptr %x", "")
	}},
	{"switch", func(n int) string {
		return module(n, "%s = add i64 %v0, $\nswitch i64 %s, label %end [\n"+each(n, "i64 ^, label %b#")+"]\n"+each(n, "b#:\nbr label %end")+"end:\n%result = phi i64 [0, %entry]"+each(n, ", [^, %b#]"), "")
	}},
	{"switch with one target", func(n int) string {
		return module(n, "switch i64 %one, label %other [\n"+each(n, "i64 ^, label %end")+"]\nother:\nbr label %end\nend:\n%result = phi i64 [0, %other]"+each(n, ", [$, %entry]"), "")
	}},
	{"switch that falls through", func(n int) string {
		return module(n, "%x = alloca i64\nstore i64 0, ptr %x\nswitch i64 %v0, label %b$ [\n"+each(n, "i64 #, label %b#")+"]\n"+
			each(n, "b#:\n%l# = load i64, ptr %x\n%w# = add i64 %l#, 1\nstore i64 %w#, ptr %x\nbr label %b^")+"b$:\n%result = load i64, ptr %x", "")
	}},
	{"state machine", func(n int) string {
		return module(n, "br label %head\nhead:\n%result = phi i64 [%v0, %entry]"+each(n, ", [^, %b#]")+"switch i64 %result, label %end [\n"+each(n, "i64 #, label %b#")+"]\n"+each(n, "b#:\nbr label %head")+"end:", "")
	}},
	{"loop entries", func(n int) string {
		return module(n, "switch i64 %v0, label %b$ [\n"+each(n, "i64 #, label %b#")+"]\n"+each(n, "b#:\nstore i64 ^, ptr addrspace(1) %out\nbr label %b^")+
			"b$:\nbr i1 %yes, label %end, label %b0\nend:\n%result = load i64, ptr addrspace(1) %out", "")
	}},
	{"phis", func(n int) string {
		return module(n, "br label %loop\nloop:\n%p0 = phi i64 [0, %entry], [$, %loop]\n"+each(n, "%p^ = phi i64 [^, %entry], [%p#, %loop]")+"br i1 %yes, label %end, label %loop\nend:\n%result = add i64 %p$, 0", "")
	}},
	{"loops", func(n int) string {
		return module(n, "br label %b0\nb0:\n"+each(n, "br label %l#\nl#:\n%p# = phi i64 [%v#, %b#], [%v^, %l#]\n%v^ = add i64 %p#, 1\nbr i1 %yes, label %b^, label %l#\nb^:")+lastValue, "")
	}},
	{"nested loops", func(n int) string { // in nests of 200
		var body strings.Builder
		for nest := range n / 200 {
			body.WriteString(strings.ReplaceAll(nestedLoops(200), "@", fmt.Sprint(nest, ".")))
		}
		return module(n, "%x = alloca i64\nstore i64 0, ptr %x\n"+body.String()+"%result = load i64, ptr %x", "")
	}},
	{"uses after a loop", func(n int) string {
		return module(n, "br label %l\nl:\n%p = phi i64 [0, %entry], [%q, %l]\n%q = add i64 %p, 1\nbr i1 %yes, label %b0, label %l\nb0:\n"+
			each(n, "%v^ = add i64 %v#, %q\nstore i64 %v^, ptr addrspace(1) %out\nbr i1 %yes, label %b^, label %stop\nb^:")+"br label %end\nstop:\nunreachable\nend:\n"+lastValue, "")
	}},
	{"variables", func(n int) string {
		return module(n, each(n, "%x# = alloca i64")+each(n, "store i64 %v#, ptr %x#\nbr i1 %yes, label %a#, label %j#\na#:\n%w# = add i64 %v#, 1\nstore i64 %w#, ptr %x#\nbr label %j#\nj#:\n%v^ = load i64, ptr %x#")+lastValue, "")
	}},
	{"variables in a switch", func(n int) string {
		return module(n, each(n, "%x# = alloca i64")+"%s = add i64 %v0, $\nswitch i64 %s, label %end [\n"+each(n, "i64 ^, label %b#")+"]\n"+
			each(n, "b#:\nstore i64 ^, ptr %x#\nbr i1 %yes, label %c#, label %end\nc#:\n%l# = load i64, ptr %x#\nstore i64 %l#, ptr addrspace(1) %out\nbr label %end")+"end:\n%result = load i64, ptr addrspace(1) %out", "")
	}},
	{"array elements", func(n int) string {
		return module(n, "%x = alloca [$ x i64]\n"+each(n, "%p# = getelementptr [$ x i64], ptr %x, i64 0, i64 #\nstore i64 %v#, ptr %p#\n%l# = load i64, ptr %p#\n%v^ = add i64 %l#, %one")+lastValue, "")
	}},
	{"arrays", func(n int) string {
		return module(n, each(n, "%x# = alloca [2 x i64]\n%p# = getelementptr i64, ptr %x#, i64 %one\nstore i64 %v#, ptr %p#\n%l# = load i64, ptr %p#\n%v^ = add i64 %l#, 1")+lastValue, "")
	}},
	{"globals", func(n int) string {
		return module(n, each(n, "%l# = load i64, ptr addrspace(1) @g#\n%v^ = add i64 %v#, %l#")+lastValue, each(n, "@g# = addrspace(1) global i64 1"))
	}},
	{"linked globals", func(n int) string {
		return module(n, "%p = load ptr addrspace(1), ptr addrspace(1) @g0\n%result = add i64 $, 0", each(n, "@g# = addrspace(1) global ptr addrspace(1) @g^")+"@g$ = addrspace(1) global i64 0")
	}},
	{"functions", func(n int) string {
		return module(n, each(n, "%v^ = call i64 @f#(i64 %v#)")+lastValue, each(n, "define i64 @f#(i64 %x) {\n%y = add i64 %x, 1\nret i64 %y\n}"))
	}},
	{"function pointers", func(n int) string {
		return module(n, each(n, "%f# = select i1 %yes, ptr @f#, ptr null\n%v^ = call i64 %f#(i64 %v#)")+lastValue, each(n, "define i64 @f#(i64 %x) {\n%y = add i64 %x, 1\nret i64 %y\n}"))
	}},
	{"nested calls", func(n int) string {
		return module(n, "%result = call i64 @f0(i64 %v0)", each(n, "define i64 @f#(i64 %x) {\n%y = add i64 %x, 1\n%z = call i64 @f^(i64 %y)\nret i64 %z\n}")+"define i64 @f$(i64 %x) {\nret i64 %x\n}")
	}},
	{"barriers", func(n int) string {
		return module(n, each(n, "call void @_Z7barrierj(i32 3)\n%v^ = add i64 %v#, %one")+lastValue, "declare void @_Z7barrierj(i32)")
	}},
	{"findings", func(n int) string {
		return module(n, each(n, "%p# = getelementptr i64, ptr addrspace(1) %out, i64 ^\nstore i64 0, ptr addrspace(1) %p#")+"%result = add i64 $, 0", "")
	}},
	{"members", func(n int) string {
		return "%s = type { i8" + each(n, ", i64") + "}\n" + module(n, "%x = alloca %s\n"+each(n, "%p# = getelementptr %s, ptr %x, i64 %v0, i32 ^\nstore i64 %v#, ptr %p#\n%l# = load i64, ptr %p#\n%v^ = add i64 %l#, %one")+lastValue, "")
	}},
}

// runShape runs a module, checks its result, and returns how many bytes that allocated.
func runShape(t testing.TB, text string, n int) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p, err := oclsim.Load(t.Context(), oclsim.String("large.ll", text))
	must(t, err)
	out := []uint64{0}
	_, err = p.Run(t.Context(), oclsim.Launch{Global: oclsim.Size{1}}, oclsim.InOut(out))
	must(t, err)
	must(t, p.Close())
	if out[0] != uint64(n) {
		t.Errorf("the result is %d, not %d", out[0], n)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryGrowsWithTheKernel(t *testing.T) {
	const small, large = 200, 1000
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			less := runShape(t, shape.text(small), small)
			more := runShape(t, shape.text(large), large)
			if more > 2*less*large/small {
				t.Errorf("size %d takes %d bytes, but size %d takes %d", small, less, large, more)
			}
		})
	}
}

// BenchmarkShapes shows whether time grows with the kernel: ns/part should not depend on the size.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{4_000, 40_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				text := shape.text(n)
				for b.Loop() {
					runShape(b, text, n)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/part")
			})
		}
	}
}
