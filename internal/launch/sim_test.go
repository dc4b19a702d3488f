package launch

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func simJob(t *testing.T, kernel, args string) (*Job, error) {
	run, err := parseSim("t.sim", "params.ll\n"+kernel+"\n1 1 1\n1 1 1\n"+args)
	return bindRun(t, run, err)
}

func TestSimValues(t *testing.T) {
	for _, c := range []struct{ kernel, args, want string }{
		// Oclgrind prints the same for these.
		{"ints", "<size=8 dump>\n010 # ten\n+3#", "10 3"},
		{"ints", "<size=12 dump hex>1f -2 0X10", "0x0000001f 0xfffffffe 0x00000010"},
		{"ints", "<size=8 dump range=a:1:b hex>", "0x0000000a 0x0000000b"},
		{"ints", "<size=12 dump range=2:-1:0>", "2 1 0"},
		{"ints", "<size=4 uint dump fill=-1>", "4294967295"},
		{"ints", "<size=2 char dump hex> 41 -1", "0x41 0xffffffff"},
		{"ints", "<size=16 long dump hex> 41 -1", "0x0000000000000041 0xffffffffffffffff"},
		{"ints", "<size=4 noinit dump>", "0 (uninitialised)"},
		{"ints", "<size=0 dump>", ""},
		{"ints", "<null>", ""},
		{"floats", "<size=32 dump> 1e10 0.000012345678 123456.7 1234567 -0 100000 0.0001 1e-40", "1e+10 1.23457e-05 123457 1.23457e+06 -0 100000 0.0001 9.99995e-41"},
		{"floats", "<size=32 double dump range=0:0.1:0.3>", "0 0.1 0.2 0.3"},
		{"points", "<size=16 dump fill=1>\n<size=16> 1 2 3 4", "1 1 1 1"},
		{"bodies", "<size=12 int dump fill=7>\n<size=12 uchar fill=0>", "7 7 7"},
		// It refuses these.
		{"floats", "<size=16 dump> nan -nan inf -inf", "nan -nan inf -inf"},
		{"floats", "<size=4 half dump> 0.1 65504", "0.0999756 65504"},
		{"ints", "< SIZE = 12\n UINT dump range=2:-1:0 >", "2 1 0"},
		{"bodies", "<size=12 dump> 1 2.5 3\n<size=12> 4 5 6", "1 2.5 3"},
		{"points", "<size=16 float4 dump fill=2> <size=12> 1 2 3", "2 2 2 2"},
	} {
		job, err := simJob(t, c.kernel, c.args)
		if err != nil {
			t.Errorf("%s: %v", c.args, err)
		} else if got := printedValues(t, job); got != c.want {
			t.Errorf("%s: got %q, want %q", c.args, got, c.want)
		}
	}
}

func TestSimDumpFormat(t *testing.T) {
	job, err := simJob(t, "mixed", "<size=4 dump ro> 1\n<size=8 dump wo fill=2>\n<size=64>\n<size=4> 9")
	if err != nil {
		t.Fatal(err)
	}
	want := "\nArgument 'in': 4 bytes\n  in[0] = 1\n\n\nArgument 'out': 8 bytes\n  out[0] = 2\n  out[1] = 2\n\n"
	if got, _ := finish(t, job); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	l := job.DistinctLaunches()[0]
	if l.Range.Dims != 3 || l.Args[2].LocalSize != 64 || !slices.Equal(l.Args[3].Bytes, []byte{9, 0, 0, 0}) || l.Args[0].Object.Mode == l.Args[1].Object.Mode {
		t.Errorf("the launch is %+v", l.Launch)
	}
}

func TestSimFractionalRangeIsSummed(t *testing.T) {
	job, err := simJob(t, "floats", "<size=40 range=0:0.1:0.9>")
	if err != nil {
		t.Fatal(err)
	}
	if got := viewAs[float32](job.Objects()[0].Bytes())[7]; got != 0.700000048 {
		t.Errorf("got %.9g, want Oclgrind's 0.700000048", got)
	}
}

func TestSimErrors(t *testing.T) {
	const buffers = "<size=4 fill=0>\n<size=4 fill=0>\n"
	for _, c := range []struct{ kernel, args, want string }{
		{"ints", "", "t.sim:2: no argument for a\nkernel ints takes:\n   0  global int *a"},
		{"ints", "<null>\n<null>", "t.sim:6: too many arguments"},
		{"itns", "<null>", `did you mean "ints"`},
		{"ints", "<dump> 1", "t.sim:5: argument 0: the header needs size"},
		{"ints", "<size=8>\n1\n\n2.5", `t.sim:8: argument 0 (global int *a): "2.5" is not an int`},
		{"ints", "<size=8> 1", "8 bytes of int takes 2 values, not 1"},
		{"ints", "<size=8> 1 2 3", "takes 2 values, not 3"},
		{"ints", "<size=8>", "needs contents"},
		{"ints", "<size=7 fill=1>", "7 bytes is not a whole number of int"},
		{"ints", "<size=4 fill=4000000000>", "does not fit in an int"},
		{"ints", "<size=8 range=0:1:5>", "has 6 values, but the size holds 2"},
		{"ints", "<size=12 range=0:2:5>", "steps of 2 do not lead from 0 to 5"},
		{"ints", "<size=12 range=2:0:2>", "steps of 0"},
		{"ints", "<size=4 fill=1 noinit>", "given twice"},
		{"ints", "<size=4 fill=1> 2", "values follow"},
		{"ints", "<size=4 fill=1 ro wo>", "both read-only and write-only"},
		{"ints", "<size=4 fill=1 dupm>", `did you mean "dump"`},
		{"ints", "<size=4 fill=1", "closing >"},
		{"ints", "<null dump>", "null goes with nothing else"},
		{"ints", "<size=99999999999999 fill=1>", "past the limit of 16 GiB"},
		{"mixed", buffers + "<size=4 fill=0>\n<size=4> 1", "local memory takes a size and no contents"},
		{"mixed", buffers + "<size=4>\n<size=2 short> 1", "a value of type uint takes 4 bytes, not 2"},
		{"mixed", buffers + "<size=4>\n<size=4 dump> 1", "is not a buffer"},
		{"mixed", buffers + "<size=4>\n<null>", "can be null"},
	} {
		_, err := simJob(t, c.kernel, c.args)
		wantError(t, c.args, err, c.want)
	}
	_, err := parseSim("t.sim", "k.cl\nk\n64 1\n16 1\n<null>")
	wantError(t, "two dimensions", err, "t.sim:5: expected three global and three local sizes")
}

func TestSimAsPeopleSaveIt(t *testing.T) {
	folder := t.TempDir()
	program := writeFile(t, folder, "my kernels.CL", nil)
	const text = "# a comment\nmy kernels.CL\nscan<int, 64>\n8\t2 1\n4 1 1\n<size=4> 1"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), string(wide)} {
		run, err := Read(writeFile(t, folder, "t.SIM", []byte(saved)))
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		if s := run.Steps[0]; s.Program.Files[0] != program || s.Kernel != "scan<int, 64>" || !slices.Equal(s.Global, []uint64{8, 2, 1}) || s.Args[0].Where.Line != 6 {
			t.Errorf("%q: got %+v of %v", saved, s, s.Program.Files)
		}
	}
}
