package program_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/program"
)

func load(t *testing.T, text string) *program.Program {
	t.Helper()
	m, err := parse.Module("test.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	p, err := describe.Program(m)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestFindKernel(t *testing.T) {
	var text strings.Builder
	for _, symbol := range []string{"reduce", "_ZN2ns4scanIiLi64EEEvv", "_ZN2ns4scanIfLi32EEEvv", "_ZN2ns4fillIiEEvv", "_Z4copyi", "_Z4copyf"} {
		fmt.Fprintf(&text, "define ptx_kernel void @%s() { ret void }\n", symbol)
	}
	p := load(t, text.String())
	for name, want := range map[string]int{
		"reduce": 0, "ns::scan<int, 64>": 1, "scan<float,32>": 2, "fill": 3, "ns::fill": 3, "_Z4copyf": 5, "4": 4,
	} {
		if k, err := p.Kernel(name); err != nil || k != p.Kernels[want] {
			t.Errorf("Kernel(%q) = %v, %v", name, k, err)
		}
	}
	for name, want := range map[string]string{
		"":       "has 6 kernels; name one of reduce, ",
		"scan":   "ambiguous; name one of ns::scan<int, 64>, ns::scan<float, 32>",
		"copy":   "copy (_Z4copyi), copy (_Z4copyf)",
		"redcue": `did you mean "reduce"?`,
		"fil":    `did you mean "fill"?`,
		"6":      "no kernel has index 6",
	} {
		if _, err := p.Kernel(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Kernel(%q) fails with %v, want %q", name, err, want)
		}
	}
}

func TestSource(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"windows.h": "\uFEFFfirst\r\nsecond", "mac.h": "first\rsecond", "k.cl": "edited since"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := load(t, `define void @k() !dbg !1 { ret void }
!1 = !DISubprogram(name: "k", line: 1, file: !DIFile(filename: "k.cl", directory: "/nowhere", source: "one\0Atwo\0A"))`)
	for place, want := range map[program.Place]string{
		{File: "k.cl", Line: 2}:      "two",
		{File: "k.cl", Line: 3}:      "",
		{File: "test.ll", Line: 1}:   "define void @k() !dbg !1 { ret void }",
		{File: "windows.h", Line: 1}: "first",
		{File: "mac.h", Line: 2}:     "second",
		{File: "absent.h", Line: 1}:  "",
	} {
		if got := p.SourceLine(place); got != want {
			t.Errorf("%v is %q, want %q", place, got, want)
		}
	}
	if _, found := p.Source(t.TempDir()); found {
		t.Error("a folder has source text")
	}
}
