package oclsimtest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/plugins"
)

// recorder takes the failures that a test provokes.
type recorder struct {
	*testing.T
	failures, log string
}

func (r *recorder) Logf(format string, args ...any) { r.log += fmt.Sprintf(format, args...) }

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestFailures(t *testing.T) {
	const path = "../examples/race/reverse.ll"
	racy := oclsim.Launch{Kernel: "reverse", Global: oclsim.Size{64}}
	fixed := oclsim.Launch{Kernel: "reverse_fixed", Global: oclsim.Size{64}}
	in, out := oclsim.In(make([]float32, 64)), oclsim.Out(make([]float32, 64))
	for want, provoke := range map[string]func(T){
		"\n" + filepath.FromSlash("../examples/race/reverse.cl") + ":8:14: error: data race": func(t T) { Run(t, path, racy, in, out) },

		"no data-race was found":           func(t T) { Expect(t, Want{Kind: plugins.DataRace}, path, fixed, in, out) },
		"no data-race was found at line 5": func(t T) { Expect(t, Want{plugins.DataRace, 5}, path, racy, in, out) },
		"[access-mode]":                    func(t T) { Expect(t, Want{Kind: plugins.DataRace}, path, racy, in, in) },
		"(-want +got)":                     func(t T) { Equal(t, []struct{ x float32 }{{1}}, []struct{ x float32 }{{1.001}}, ULP(4)) },
	} {
		r := &recorder{T: t}
		provoke(r)
		if !strings.Contains(r.failures, want) {
			t.Errorf("want %q in %q", want, r.failures)
		}
	}
}

func TestOrdersLeftOutAreLogged(t *testing.T) {
	p := Load(t, oclsim.Func("note", func(*oclsim.Call) {}), oclsim.String("k.ll", `
define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
  call void @note()
  ret void
}
declare void @note()`))
	r := &recorder{T: t}
	result := Run(r, p, oclsim.Launch{Global: oclsim.Size{2}, Local: oclsim.Size{1}}, oclsim.InOut([]int32{0}))
	Equal(t, r.failures, "")
	Equal(t, r.log, "the launch was not checked in other orders, since note cannot be undone")
	Equal(t, result.Complete, true)
	if want := "; kernel k was not checked in other orders, since " + result.Untried + "\n"; !strings.HasSuffix(result.String(), want) {
		t.Errorf("%q does not end with %q", result, want)
	}
}

func TestULP(t *testing.T) {
	const tiny = math.SmallestNonzeroFloat64
	for _, test := range []struct {
		a, b  float64
		n     uint64
		equal bool
	}{
		{1, 1 + 0x1p-51, 2, true}, {1, 1 + 0x1p-51, 1, false}, {-tiny, tiny, 2, true}, {-tiny, tiny, 1, false},
		{0, math.Copysign(0, -1), 0, true}, {math.NaN(), math.NaN(), 0, true}, {math.NaN(), 1, math.MaxUint64, false},
		{math.MaxFloat64, math.Inf(1), 5, false},
	} {
		if cmp.Equal(test.a, test.b, ULP(test.n)) != test.equal {
			t.Errorf("%+v", test)
		}
	}
	Equal(t, []complex64{1}, []complex64{1 + 0x1p-23}, ULP(1))
}

func TestJudgingACase(t *testing.T) {
	const kernel = `%s
define spir_kernel void @k(ptr addrspace(1) %%p) {
  %%x = load i32, ptr addrspace(1) %%p %s
  store i32 7, ptr addrspace(1) %%p %s
  ret void
}`
	const race = "; want: data-race"
	for _, test := range []struct {
		items                         int
		head, load, store, out, wrong string
	}{
		{items: 1, out: "Argument 'p': 4 bytes\r\n p[0] = 7"},
		{items: 1, out: "p[0] = 8", wrong: "the output differs"},
		{items: 1, store: race, wrong: "k.ll:4: no data-race was found"},
		{items: 2, load: race, store: race},
		{items: 2, store: race, wrong: "is not marked"},
		{items: 2, wrong: "is not marked"},
		{items: 2, head: "; flags: --checks memory"},
		{items: 2, head: "; flags: --checks memory\n; flags: --strict"},
		{items: 1, head: "; flags: --sub-group-size 3", wrong: "k.ll:1: --sub-group-size is a power of two"},
		{items: 2, head: "; flags: --fast", wrong: "k.ll:1: flag provided but not defined"},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{
			"k.ll":  fmt.Sprintf(kernel, test.head, test.load, test.store),
			"k.sim": fmt.Sprintf("k.ll k %d 1 1 1 1 1 <size=4 int fill=0 dump>", test.items), "k.out": test.out,
		} {
			if text == "" {
				continue
			}
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		err := Cases{Threads: []int{1, 2}}.check(t, filepath.Join(dir, "k.ll"))
		if (err == nil) != (test.wrong == "") || err != nil && !strings.Contains(err.Error(), test.wrong) {
			t.Errorf("%+v: %v", test, err)
		}
	}
	if _, err := findCases(t.TempDir()); err == nil {
		t.Error("a folder with no cases passes")
	}
}
