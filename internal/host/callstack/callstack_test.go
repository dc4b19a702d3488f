package callstack

import (
	"debug/elf"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
	const source = `volatile int v;
static inline __attribute__((always_inline)) void inner(void) { __asm__(".globl mark\nmark: nop"); }
int main(void) {
  v = 1; inner(); v = 2;
}`
	path := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(path+".c", []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	testenv.Run(t, "cc", "-g", "-o", path, path+".c")
	b := openBinary(path)
	if b == nil {
		testenv.Skip(t, "a compiler that writes ELF")
		return
	}
	mark := b.symbols[slices.IndexFunc(b.symbols, func(s elf.Symbol) bool { return s.Name == "mark" })]
	var got []string
	for _, place := range b.placesAt(mark.Value - b.segments[0].Vaddr) {
		got = append(got, place.Function+strings.TrimPrefix(place.WholeLine().String(), path))
	}
	if want := []string{"inner.c:2", "main.c:4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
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
