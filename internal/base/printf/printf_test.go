package printf

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

type argument struct {
	Type
	values []uint64
	text   string
}

func integer(bits int, values ...int64) argument {
	a := argument{Type: Type{Integer, bits, len(values)}}
	for _, v := range values {
		a.values = append(a.values, uint64(v)&(1<<bits-1))
	}
	return a
}

func i32(value int64) argument { return integer(32, value) }

func double(x float64) argument {
	return argument{Type{Float, 64, 1}, []uint64{math.Float64bits(x)}, ""}
}

func pointer(address uint64, text string) argument {
	return argument{Type{Pointer, 64, 1}, []uint64{address}, text}
}

type list struct {
	rest []argument
	last argument
}

func (l *list) Next(want Type) (Type, []uint64) {
	if len(l.rest) == 0 {
		return want, nil
	}
	l.last, l.rest = l.rest[0], l.rest[1:]
	return l.last.Type, l.last.values
}

func (l *list) Text(to []byte, limit int) []byte {
	return append(to, l.last.text[:min(limit, len(l.last.text))]...)
}

func sprint(format string, args ...argument) (string, error) {
	f, err := Parse(format)
	if err != nil {
		return "", err
	}
	text, err := f.Append([]byte("e."), &list{rest: args})
	return string(text[len("e."):]), err
}

func TestFormats(t *testing.T) {
	check := func(want, format string, args ...argument) {
		t.Helper()
		if got, err := sprint(format, args...); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", format, got, err, want)
		}
	}
	check("100% -5|  +5|5    |-0005", "100%% %i|%+4d|%-05d|%05d", i32(-5), i32(5), i32(5), i32(-5))
	check("|0|0x1f|0X01F|  007", "%.0d|%#.0o|%#x|%#05X|%05.3o", i32(0), i32(0), i32(31), i32(31), i32(7))
	check("44 -1 4294967295 -9223372036854775808", "%hhu %hd %u %lld", i32(300), i32(65535), i32(-1), integer(64, math.MinInt64))
	check("7 -7 -7", "%d %d %ld", integer(64, 7), integer(64, -7), i32(-7))
	check("1.50  |2.500000", "%*.*f|%.*f", i32(-6), i32(2), double(1.5), i32(-1), double(2.5))
	check("100000 1e+06 0.0001 1e-05 1.00 2. 0", "%g %g %g %g %#.3g %#.0f %g",
		double(1e5), double(1e6), double(1e-4), double(1e-5), double(1), double(2.5), double(0))
	check("0x1p+0 0X1.99AP-4 0x2p+0 0x0.0000000000001p-1022 -0x0.00p+0", "%a %.3A %.0a %a %.2a",
		double(1), double(0.1), double(1.5), double(5e-324), double(math.Copysign(0, -1)))
	check("  inf|-INF|+nan", "%05f|%E|%+g", double(math.Inf(1)), double(math.Inf(-1)), double(math.NaN()))
	check("  he|x |0xab0|(nil)", "%4.2s|%-2c|%p|%p", pointer(1, "hello"), i32('x'), pointer(0xab0, ""), pointer(0, ""))
	check("-1,2|0xff,0,0x1|  1, -2", "%v2hhd|%#v3hhx|%3v2d", integer(8, -1, 2), integer(8, -1, 0, 1), integer(64, 1, -2))
	check("1.0,-2.0 1.5,0", "%.1v2hf %v2hlg", argument{Type{Float, 16, 2}, []uint64{0x3c00, 0xc000}, ""},
		argument{Type{Float, 32, 2}, []uint64{0x3fc00000, 0}, ""})
	check("surplus", "surplus", i32(1))
}

func TestErrors(t *testing.T) {
	check := func(want, format string, args ...argument) {
		t.Helper()
		if got, err := sprint(format, args...); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %.40q, %v; want %q", format, got, err, want)
		}
	}
	check(`"%5d" has no argument`, "a %d %5d", i32(1))
	check(`"%d" takes an integer, but is given a float`, "%d", double(1))
	check("takes a float, but is given an integer", "%f", i32(1))
	check("takes a pointer, but is given an integer", "%s", i32(1))
	check("takes an integer, but is given a float", "%*d", double(1), i32(1))
	check("takes a vector of 4 integers, but is given a vector of 2", "%v4hld", integer(32, 1, 2))
	check("too few for its 64-bit argument 4294967296", "%u", integer(64, 1<<32))
	check("cut short", "100%")
	check(`"%y" is not a conversion`, "%y")
	check("not supported", "%n")
	check("not supported", "%1$d")
	check("vector size", "%v5d")
	check("no vector or length", "%ls")
	check("past the limit", "%99999999999999999999d", i32(1))
	check("past the limit", "%.*f", i32(MaxWidth+1), double(1))
	check("past the limit", "%*d", i32(math.MinInt32), i32(1))
	check("past the limit of 1 MiB", "%s", pointer(1, strings.Repeat("a", MaxOutput+1)))
}

// randomConversion returns a conversion, its argument, and that argument as C.
func randomConversion(r *rand.Rand) (format string, arg argument, source string) {
	format = "%"
	for _, flag := range "-+ #0" {
		if r.IntN(4) == 0 {
			format += string(flag)
		}
	}
	if r.IntN(2) == 0 {
		format += fmt.Sprint(1 + r.IntN(30))
	}
	if r.IntN(2) == 0 {
		format += fmt.Sprint(".", r.IntN(1+r.IntN(30)))
	}
	if verb := r.IntN(14); verb < 6 {
		length, n := r.IntN(4), int64(r.Uint64())>>r.IntN(64)
		format += [...]string{"hh", "h", "", "ll"}[length] + "diouxX"[verb:verb+1]
		if length < 3 {
			return format, i32(n), fmt.Sprintf("(int)%dULL", uint64(n))
		}
		return format, integer(64, n), fmt.Sprintf("%dULL", uint64(n))
	}
	choices := [...]float64{
		math.Float64frombits(r.Uint64()), math.Float64frombits(r.Uint64() >> 12), math.Inf(-1), 0, math.NaN(),
		float64(r.IntN(2000)-1000) / 16, float64(float32(r.NormFloat64())), r.NormFloat64() * math.Pow10(r.IntN(30)-10),
	}
	x := choices[r.IntN(len(choices))]
	return format + string("fFeEgGaA"[r.IntN(8)]), double(x), fmt.Sprintf("real(%dULL)", math.Float64bits(x))
}

func TestAgreesWithC(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other C libraries differ where C leaves the output open")
	}
	if _, err := exec.LookPath("cc"); err != nil {
		testenv.Skip(t, "cc")
	}
	r := rand.New(rand.NewPCG(1, 2))
	var calls strings.Builder
	var formats, ours []string
	for range 4000 {
		format, arg, source := randomConversion(r)
		text, err := sprint(format, arg)
		if err != nil {
			t.Fatal(err)
		}
		formats, ours = append(formats, format+" of "+source), append(ours, text)
		fmt.Fprintf(&calls, "printf(%q, %s);\n", format+"\n", source)
	}
	program := filepath.Join(t.TempDir(), "oracle")
	compile := exec.Command("cc", "-w", "-fno-builtin", "-x", "c", "-", "-o", program)
	compile.Stdin, compile.Stderr = strings.NewReader(`int printf(const char *, ...);
		double real(unsigned long long n) { union { unsigned long long n; double x; } u = {n}; return u.x; }
		int main(void) {`+calls.String()+"}"), os.Stderr
	if err := compile.Run(); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(program).Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range strings.Split(string(output), "\n")[:len(ours)] {
		if ours[i] != want {
			t.Errorf("%s gave %q, want %q", formats[i], ours[i], want)
		}
	}
}

// anything gives each conversion an argument of the type that it wants.
type anything uint64

func (a anything) Next(want Type) (Type, []uint64) {
	values := make([]uint64, want.Count)
	for i := range values {
		values[i] = uint64(a) >> (64 - want.Bits)
	}
	return want, values
}

func (anything) Text(to []byte, limit int) []byte { return append(to, "text"[:min(limit, 4)]...) }

func FuzzFormat(f *testing.F) {
	for _, format := range []string{"%d %s%%", "%-+ #08.3v4hlf", "%*.*a", "%#.0g %p %c", "%v16hhX %llu", "%.65536e"} {
		f.Add(format, uint64(0x3ff8000000000001))
	}
	f.Fuzz(func(t *testing.T, format string, bits uint64) {
		parsed, err := Parse(format)
		if err != nil {
			return
		}
		mixed := &list{rest: []argument{i32(int64(bits)), double(math.Float64frombits(bits)), pointer(bits, "a"), integer(1, 1, 0)}}
		for _, args := range []Arguments{anything(bits), mixed} {
			text, err := parsed.Append([]byte("0."), args)
			if string(text[:2]) != "0." || len(text) > 2+MaxOutput || err != nil && len(text) > 2 {
				t.Errorf("got %.40q, %v", text, err)
			}
			if !strings.Contains(format, "%") && err == nil && string(text[2:]) != format {
				t.Errorf("plain text became %q", text[2:])
			}
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	f, _ := Parse("item %5d: %#x is %s, %.3f %e\n")
	args := []argument{i32(1234), i32(98765), pointer(1, "even"), double(float64(float32(1234) / 7)), double(98765)}
	var text []byte
	for source := new(list); b.Loop(); {
		source.rest = args
		text, _ = f.Append(text[:0], source)
	}
}
