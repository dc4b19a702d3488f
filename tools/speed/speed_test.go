package main

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

func TestScalingChangesMarkedLines(t *testing.T) {
	w := workload{text: `a.cl
k
64 8 1 # scales
8 8 1
<size=16 int range=5:-2:-1> # scales
<size=16 fill=0 dump> # scales
<size=4 int> 8 # scales
<size=4 int> 64`}
	want := `a.cl
k
64 80 1 # scales
8 8 1
<size=160 int range=5:-2:-73> # scales
<size=160 fill=0 dump> # scales
<size=4 int> 80 # scales
<size=4 int> 64`
	got, err := w.scaled(10)
	if diff := cmp.Diff(want, got.text); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
	if _, err := (workload{text: "a.cl # scales"}).scaled(2); err == nil {
		t.Error("a program's name scaled")
	}
}

func TestOnlyLargeDumpsAreDropped(t *testing.T) {
	w := workload{text: "# dump\ndump.cl dump <size=8 dump fill=0> <size=9 fill=0 dump>"}
	want := "# dump\nb.ll dump <size=8 dump fill=0> <size=9 fill=0>"
	if got := w.withDumpsUpTo(8).withProgram("b.ll").text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCompareDumps(t *testing.T) {
	for _, c := range []struct {
		header, ours, theirs string
		agree                bool
	}{
		{"<int dump>", "100000", "100000", true},
		{"<int dump>", "100000", "100001", false},
		{"<float dump>", "100000", "100001", true},
		{"<dump double>", "0", "1e-05", true},
		{"<float dump>", "1", "1.1", false},
		{"<float dump>", "1", "nan", false},
		{"<float> <int dump>", "100000", "100001", false},
		{"<int dump>", "1", "1\n  y[1] = 1", false},
	} {
		err := workload{text: c.header}.compareDumps("  y[0] = "+c.ours, "  y[0] = "+c.theirs)
		if (err == nil) != c.agree {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestCompareBuffers(t *testing.T) {
	for _, c := range []struct {
		typeName     string
		ours, theirs float64
		agree        bool
	}{
		{"double", 100000, 100001, true},
		{"double", 1, 1.1, false},
		{"double", 1, math.NaN(), false},
		{"double", math.NaN(), -math.NaN(), true},
		{"double", math.Inf(1), math.Inf(1), true},
		{"double", math.Inf(1), 1, false},
		{"ulong", 100000, 100000, true},
		{"ulong", 100000, 100001, false},
	} {
		ours := binary.LittleEndian.AppendUint64(make([]byte, 8), math.Float64bits(c.ours))
		theirs := binary.LittleEndian.AppendUint64(make([]byte, 8), math.Float64bits(c.theirs))
		if err := compareBuffers(c.typeName, ours, theirs); (err == nil) != c.agree {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestMeansLeaveOutWhatAPeerCannotRun(t *testing.T) {
	timed := func(name string, peer float64, notes ...string) row {
		return row{name, []cell{milliseconds("Ours", 0.01), ratio("Speed-up", "%.0fx", peer, 0.01)}, notes}
	}
	got := table([]row{timed("a", 1), timed("b", 4), timed("c", 0, "it is not OpenCL")})
	for _, want := range []string{"| `b` | 10.0 ms | 400x |", "| `c` | 10.0 ms | - |", "| | **200x** |", "| | 100x to 400x |",
		"- `c`: it is not OpenCL"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestCliffsInTimeAndInMemory(t *testing.T) {
	unchecked := cost{cpuSeconds: 0.1, peakMiB: 10}
	for checked, want := range map[cost]bool{
		{cpuSeconds: 0.84, peakMiB: 72}: false,
		{cpuSeconds: 0.86, peakMiB: 10}: true,
		{cpuSeconds: 0.1, peakMiB: 73}:  true,
	} {
		if got := isCliff(checked, unchecked); got != want {
			t.Errorf("%+v: got %v", checked, got)
		}
	}
}

func TestProcessesStopAtTheLimit(t *testing.T) {
	sleep := testenv.Tool(t, "sleep")
	r := runner{limit: 50 * time.Millisecond, scratch: t.TempDir()}
	for _, execute := range []func(workload, ...string) (outcome, error){r.execute, r.executeForPeak} {
		if _, err := execute(workload{}, sleep, "60"); !errors.Is(err, errTooSlow) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAWantedBugMustBeFound(t *testing.T) {
	shell := testenv.Tool(t, "sh")
	r := runner{limit: time.Minute}
	for _, c := range []struct {
		wanted, checks, script string
		right                  bool
	}{
		{"", "all", "exit 0", true},
		{"", "all", "echo [data-race] >&2; exit 1", false},
		{"data-race", "none", "exit 0", true},
		{"data-race", "all", "exit 0", false},
		{"data-race", "all", "echo [data-race] >&2; exit 1", true},
		{"data-race", "all", "echo [data-race] >&2; exit 2", false},
		{"data-race", "all", "echo [hang] >&2; exit 1", false},
	} {
		w := workload{wanted: c.wanted}
		_, err := r.execute(w, shell, "-f", "-c", c.script)
		if err := w.judge(c.checks, err); (err == nil) != c.right {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestExportedWorkloadsNeedNoCompiler(t *testing.T) {
	clangtest.Need(t)
	folder := filepath.Join(t.TempDir(), "compiled")
	args := []string{"export", "--to", folder, "--scale", "2",
		"../../testdata/cliffs/shared_read_local_fence.sim", "../../testdata/uneven/binning.sim", "../../testdata/uneven/kepler.sim"}
	if err := run(args, io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	t.Setenv("OCLSIM_CLANG", os.DevNull)
	suite, err := findWorkloads(folder)
	if err != nil {
		t.Fatal(err)
	}
	type facts struct {
		Items  uint64
		Dumps  int
		Wanted string
	}
	got := map[string]facts{}
	for _, w := range suite {
		items := prepare(t, w).DistinctLaunches()[0].Range.Global[0]
		got[w.name] = facts{items, strings.Count(w.text, "dump"), w.wanted}
	}
	want := map[string]facts{
		"binning":                 {Items: 2 * 786432, Dumps: 2},
		"kepler":                  {Items: 2 * 65536},
		"shared_read_local_fence": {Items: 3072, Wanted: "data-race"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadUsageIsRefusedBeforeBuilding(t *testing.T) {
	const bench = "../../testdata/bench"
	for want, args := range map[string][]string{
		"name a folder":   {"native"},
		"unknown command": {bench},
		"positive":        {"threads", "--scale", "1,0", "."},
		"builds none":     {"oclgrind", "--purego", "--oclsim", "oclsim", "."},
		"no .sim files":   {"threads", t.TempDir()},
		"with --to":       {"export", bench},
		"have one name":   {"export", "--to", t.TempDir(), bench, bench},
		"exists":          {"export", "--to", t.TempDir(), bench},
	} {
		if err := run(args, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
