package ptx_test

import (
	"os"
	"testing"

	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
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
