package ptx_test

import (
	"os"
	"testing"

	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func TestGrammar(t *testing.T) {
	clangtest.Need(t)
	text, err := os.ReadFile("testdata/assembly.cu")
	if err != nil {
		t.Fatal(err)
	}
	r := kerneltest.New(t, "assembly.cu", string(text), "")
	for _, kernel := range []string{"loops", "scopes", "operands"} {
		r.Clean(kernel, 64, kerneltest.Buffer(make([]int32, 256)...))
	}
}

func TestInstructionWithoutItsModeIsRefused(t *testing.T) {
	for _, text := range []string{"shf.wrap.b32", "dp2a.u32.u32", "vote.sync.b32", "match.sync.b32"} {
		b := emit.NewBuilder()
		word := []emit.Value{b.Int(emit.I32, 1)}
		c := &call.Call{Builder: b, Args: [][]emit.Value{word, word, word}, Result: []emit.Type{emit.I32}}
		if _, refusal := builtintest.Try(ptx.Function(text), c); refusal != "the PTX instruction "+text+" is not supported" {
			t.Errorf("%s is refused with %q", text, refusal)
		}
	}
}
