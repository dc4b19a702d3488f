package callstack

import (
	"debug/elf"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/program"
)

func TestDiscardedResults(t *testing.T) {
	const (
		test, zero, call, ret = "85c0", "31c0", "e800000000", "c3"
		jumpOverTwo           = "7402" // if equal
	)
	for name, example := range map[string]struct {
		frames []string // the machine code at each return address
		want   bool
	}{
		"tested":                     {[]string{test}, false},
		"stored":                     {[]string{"8945fc"}, false},
		"an index":                   {[]string{"8b0487"}, false},
		"zeroed":                     {[]string{zero + ret}, true},
		"loaded over":                {[]string{"488b45f8"}, true},
		"lost at a call":             {[]string{"0f1f440000" + "4889df" + call}, true},
		"read on one path":           {[]string{jumpOverTwo + zero + test}, false},
		"lost on both paths":         {[]string{jumpOverTwo + zero + call}, true},
		"lost in a loop":             {[]string{"ffcb75fc" + call}, true},
		"returned and tested":        {[]string{"5d" + ret, test}, false},
		"returned and lost":          {[]string{"5d" + ret, call}, true},
		"returned to nobody we know": {[]string{ret}, false},
		"across a switch":            {[]string{"ffe2"}, false},
	} {
		var code []byte
		var stack Stack
		for _, frame := range example.frames {
			stack = append(stack, uintptr(len(code)))
			code, _ = hex.AppendDecode(code, []byte(frame))
		}
		if got := discards(stack, func(at uintptr) []byte { return code[at:] }); got != example.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestInlinedCallsHaveTheirLines(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"include/inner.h": `static inline __attribute__((always_inline)) void inner(void) { __asm__(".globl mark\nmark: nop"); }`,
		"src/a.c":         "#include <inner.h>\nvolatile int v;\nint main(void) {\n  v = 1; inner(); v = 2;\n}",
		"build/.keep":     "",
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "build"))
	check := func(t *testing.T, compiler string) {
		for _, version := range []string{"-gdwarf-4", "-gdwarf-5"} {
			for _, from := range []string{"..", root} {
				testenv.Run(t, compiler, version, "-I", from+"/include", from+"/src/a.c")
				want := []string{"inner " + root + "/include/inner.h:1", "main " + root + "/src/a.c:4"}
				if got := linesAtMark(t, "a.out"); !slices.Equal(got, want) {
					t.Errorf("%s from %s: got %q, want %q", version, from, got, want)
				}
			}
		}
	}
	t.Run("cc", func(t *testing.T) { check(t, "cc") })
	t.Run("clang", func(t *testing.T) {
		clangtest.Need(t)
		compiler, _ := clang.Path()
		check(t, compiler)
	})
}

func linesAtMark(t *testing.T, executable string) (lines []string) {
	b := openBinary(executable)
	if b == nil {
		testenv.Skip(t, "a compiler that writes ELF")
		return nil
	}
	mark := b.symbols[slices.IndexFunc(b.symbols, func(s elf.Symbol) bool { return s.Name == "mark" })]
	for _, place := range b.placesAt(mark.Value - b.segments[0].Vaddr) {
		lines = append(lines, place.Function+" "+place.WholeLine().String())
	}
	return lines
}

func TestOnlyTheUsersLinesAreShown(t *testing.T) {
	var places []program.Place
	for _, file := range []string{
		program.EmbeddedDir + "/runtime/cuda_runtime.h", "/opt/cccl/cub/device/device_scan.cuh", "/opt/cccl/thrust/detail/scan.inl",
		"/home/u/.cache/oclsim/toolkit-1f/include/cuda_runtime.h", "/usr/include/c++/12/bits/invoke.h", "/src/cub/test/scan.cu", "/src/main.cu",
	} {
		places = append(places, program.Place{File: file, Line: 1})
	}
	if got := Locate(places); len(got) != 2 || got[0].File != "/src/cub/test/scan.cu" || got[1].File != "/src/main.cu" {
		t.Errorf("got %v", got)
	}
}
