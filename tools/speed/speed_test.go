package main

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTimedTextScalesMarkedLinesAndDropsDumps(t *testing.T) {
	w := workload{text: `dump.cl
dump
64 8 1 # scales
8 8 1
<size=16 int range=5:-2:-1> # scales
<size=16 fill=0 dump> # scales
<size=4 int> 8 # scales
<size=4 int> 64`}
	want := `dump.cl dump 64 80 1 8 8 1 <size=160 int range=5:-2:-73> <size=160 fill=0 > <size=4 int> 80 <size=4 int> 64`
	got, err := w.timedText(10)
	if diff := cmp.Diff(strings.Fields(want), strings.Fields(got)); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
	if _, err := (workload{text: "a.cl # scales"}).timedText(2); err == nil {
		t.Error("a program's name scaled")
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

func TestMeansLeaveOutWhatAPeerCannotRun(t *testing.T) {
	timed := func(name string, peer float64, notes ...string) result {
		return result{name: name, oclsim: pair{all: cost{seconds: 0.01}}, oclgrind: pair{all: cost{seconds: peer}}, notes: notes}
	}
	s := settings{threads: []int{1}}
	got := s.tables([]result{timed("a", 1), timed("b", 4), timed("c", 0, "it is not OpenCL")})
	for _, want := range []string{"| `b` | 10.0 ms | 4.00 s | 400x |", "| `c` | 10.0 ms | - | - |", "| | | **200x** |", "- `c`: it is not OpenCL"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestBadUsageIsRefusedBeforeBuilding(t *testing.T) {
	for want, args := range map[string][]string{
		"name a folder": nil,
		"positive":      {"--threads", "1,0", "."},
		"builds none":   {"--purego", "--oclsim", "oclsim", "."},
		"no .sim files": {t.TempDir()},
	} {
		if err := run(args, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
