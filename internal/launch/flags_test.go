package launch

import (
	"bytes"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/base/arena"
)

var printFirst = []Output{{Buffer: "0", Print: true}}

func TestArgumentValues(t *testing.T) {
	for _, c := range []struct{ launch, want string }{
		{"ints 1,-2,0x10", "1 -2 16"},
		{"ints a=[1,2]", "1 2"},
		{"ints 0=zeros:2", "0 0"},
		{"ints fill:2x2:7", "7 7 7 7"},
		{"ints range:5", "0 1 2 3 4"},
		{"ints range:3:10:-5", "10 5 0"},
		{"ints ro:uchar:range:3:254", "254 255 0"},
		{"ints bytes:01000000ffffffff", "1 -1"},
		{"floats range:3:1:0.5", "1 1.5 2"},
		{"floats 1.5f,.inf", "1.5 inf"},
		{"floats float2:fill:2:1,2", "1 2 1 2"},
		{"points v=1,2,3 range:2", "0 1 2 3 4 5"},
		{"bodies fill:2:1,2.5,3 1,2,3", "1 2.5 3 1 2.5 3"},
		{"pictures r/signed_int8:range:2x2:-1 linear", "-1 0 1 2"},
		{"floats npy/testdata/fortran.npy", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23"},
	} {
		words := strings.Fields(c.launch)
		if got := printedValues(t, flagJob(t, printFirst, words[0], words[1:]...)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.launch, got, c.want)
		}
	}
}

func TestStructsFollowTheirLayout(t *testing.T) {
	job := flagJob(t, printFirst, "bodies", "7,1,2", "b=-1,0,2")
	if got, want := job.DistinctLaunches()[0].Args[1].Bytes, []byte{0xff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40}; !bytes.Equal(got, want) {
		t.Errorf("b is %v, want %v", got, want)
	}
	if got, _ := finish(t, job); !strings.Contains(got, "  a[0].tag = 7\n  a[0].pos[0] = 1\n  a[0].pos[1] = 2\n") {
		t.Errorf("printed %q", got)
	}
}

func TestAliasLocalAndUninitialised(t *testing.T) {
	args := flagJob(t, nil, "mixed", "in=same:out", "n=3", "uninit:4", "local:8").DistinctLaunches()[0].Args
	if args[0].Object != args[1].Object || args[2].LocalSize != 32 || !bytes.Equal(args[1].Object.Undefined(), bytes.Repeat([]byte{0xff}, 16)) {
		t.Errorf("the arguments are %+v", args)
	}
}

func TestArgumentErrors(t *testing.T) {
	for _, c := range []struct{ launch, want string }{
		{"ints b=1", `--arg b=1: unknown parameter "b"`},
		{"ints a=1 a=2", "given twice"},
		{"ints zeroes:4", `did you mean "zeros"`},
		{"ints zeros", "needs a number of elements"},
		{"ints fill:4", "fill:COUNT:VALUE"},
		{"ints zeros:-1", "not a size"},
		{"ints zeros:1,024", "not a size"},
		{"ints zeros:0x100", "in decimal"},
		{"ints local:4", "needs contents"},
		{"ints same:a", "no buffer of its own"},
		{"ints @absent.bin", "cannot read absent.bin"},
		{"ints @numbers.csv", "would be read as raw bytes"},
		{"ints npy/testdata/float32.npy", "it holds float32, not int32 (int); convert it with astype(numpy.int32)"},
		{"ints r/float:zeros:4", "no image parameter takes it"},
		{"points 1,2,3,4 1,2,3", "each float3 takes 3 values, and there are 4"},
		{"points null 1,2", "takes 3 values, not 2"},
		{"bodies range:2 1,2,3", "Body has several"},
		{"mixed null null 64 1", "local:COUNT"},
		{"mixed null null local:1 zeros:64", "takes 4 bytes, not 256"},
		{"pictures zeros:4 linear", "an image2d needs its extents, such as 16x16"},
		{"pictures rgb/float:zeros:4x4 linear", "channel order RGB goes with"},
		{"pictures zeros:4x4 cubic", "no sampler flag"},
	} {
		words := strings.Fields(c.launch)
		run, err := flagRun(words[0], words[1:]...)
		_, err = bindRun(t, run, err)
		wantError(t, c.launch, err, c.want)
	}
}

func TestSampleFlagsBind(t *testing.T) {
	p, err := paramsProgram()
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range p.Kernels {
		var args []string
		for _, flag := range samples(k)[0].Flags() {
			if flag[0] == "--arg" {
				args = append(args, flag[1])
			}
		}
		run, err := flagRun(k.Name, args...)
		if _, err := bindRun(t, run, err); err != nil {
			t.Errorf("%s %v: %v", k.Name, args, err)
		}
	}
}

func TestGridCountsBlocks(t *testing.T) {
	var s Step
	if err := s.SetSizes(nil, []uint64{4}, nil, []uint64{8, 2}); err != nil || !slices.Equal(s.Global, []uint64{32, 2}) {
		t.Errorf("the global size is %v, error %v", s.Global, err)
	}
}

func TestLargeFillsAreRightAcrossThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	block, err := arena.Allocate(3*parallelChunk + 24)
	if err != nil {
		t.Fatal(err)
	}
	defer block.Free()
	data := block.Bytes
	for name := range strings.SplitSeq("uchar, short, int, ulong, half, float, double", ", ") {
		n, _ := numberNamed(name)
		count := int64(len(data)) / n.size
		r, err := parseRamp("5 -3", n, count, false)
		if err != nil {
			t.Fatal(err)
		}
		r.write(3, data)
		for i := int64(0); i < count; i += min(1021, max(count-8-i, 1)) {
			if got := n.load(data[i*n.size:]); n.extend(got) != n.extend(r.value(i)) {
				t.Fatalf("%s: number %d is %#x, want %#x", name, i, got, r.value(i))
			}
		}
	}
	pattern := []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	repeat(3, data, pattern)
	if !bytes.Equal(data, bytes.Repeat(pattern, len(data)/len(pattern))) {
		t.Error("the pattern is broken")
	}
}

func TestHalfIsRoundedOnce(t *testing.T) {
	justOverTie := 1 + math.Ldexp(1, -11) + math.Ldexp(1, -40)
	if got := (number{floating, 2}).fromFloat(justOverTie); got != 0x3c01 {
		t.Errorf("got %#x, want 0x3c01", got)
	}
}

func TestTolerances(t *testing.T) {
	for _, c := range []struct {
		got, want  string
		within     Tolerance
		mismatches int64
	}{
		{"float:1,nan,inf,-0", "1,nan,inf,0", Tolerance{}, 0},
		{"float:1,nan,inf,1", "nan,1,-inf,inf", Tolerance{Absolute: 1e30, Relative: 1}, 4},
		{"float:1.0000001,1.0000002", "fill:2:1", Tolerance{ULP: 1}, 1},
		{"float:-1e-45", "1e-45", Tolerance{ULP: 2}, 0},
		{"float:100.5,1.5", "100,1", Tolerance{Relative: 0.01}, 1},
		{"float:100.5,1.5", "100,1", Tolerance{Absolute: 0.5}, 0},
		{"long:9007199254740993", "9007199254740992", Tolerance{}, 1},
		{"long:-9223372036854775808", "9223372036854775807", Tolerance{ULP: 1}, 1},
		{"uchar:0,255", "1,0", Tolerance{Absolute: 1}, 1},
		{"double:range:24", "npy/testdata/big_endian.npy", Tolerance{}, 0},
		{"int:range:24:1", "npy/testdata/uint8.npy", Tolerance{}, 24},
	} {
		want, err := ParseData(Where{}, c.want)
		if err != nil {
			t.Fatal(err)
		}
		_, r := finish(t, flagJob(t, []Output{{Buffer: "a", Expect: want, Within: c.within}}, "floats", c.got))
		var mismatches int64
		for _, f := range r.Findings {
			mismatches += f.Count
		}
		if mismatches != c.mismatches {
			t.Errorf("%s against %s within %+v: %d mismatches, want %d", c.got, c.want, c.within, mismatches, c.mismatches)
		}
	}
}

func TestSavedFilesReadBack(t *testing.T) {
	for _, c := range []struct{ kernel, first, second, prefix, file string }{
		{"points", "range:2x3", "1,2,3", "", "a.npy"},
		{"bodies", "fill:2:1,2,3", "1,2,3", "", "a.npy"},
		{"bodies", "fill:2:1,2,3", "1,2,3", "", "a.bin"},
		{"pictures", "rg/float:range:3x2", "linear", "", "a.npy"},
		{"pictures", "rgba/unorm_int8:range:5x3:3:-1", "linear", "", "a.png"},
		{"pictures", "rgba/unorm_int16:range:5x3:0:1001", "linear", "", "a.png"},
		{"pictures", "bgra/unsigned_int8:range:5x3", "linear", "bgra/unsigned_int8:", "a.png"},
		{"pictures", "r/unorm_int8:range:5x3", "linear", "r/unorm_int8:", "a.png"},
		{"pictures", "srgba/unorm_int8:range:8x8", "linear", "srgba/unorm_int8:", "a.png"},
	} {
		path := filepath.Join(t.TempDir(), c.file)
		saved := flagJob(t, []Output{{Buffer: "a", Save: path}}, c.kernel, c.first, c.second)
		finish(t, saved)
		want, got := saved.Objects()[0], flagJob(t, nil, c.kernel, c.prefix+"@"+path, c.second).Objects()[0]
		if !bytes.Equal(got.Bytes(), want.Bytes()) || want.Image != nil && *got.Image != *want.Image {
			t.Errorf("%s through %s: got %v %v, want %v %v", c.first, c.file, got.Image, got.Bytes(), want.Image, want.Bytes())
		}
	}
}
