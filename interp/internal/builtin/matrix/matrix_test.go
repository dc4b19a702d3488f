package matrix_test

// Results on defined inputs are compared with a GPU's in package ptx.

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

func checks(t *testing.T) *kerneltest.Rig {
	text, err := os.ReadFile("testdata/checks.cu")
	if err != nil {
		t.Fatal(err)
	}
	return kerneltest.New(t, "checks.cu", string(text), "")
}

func numbers(values ...int32) interp.Arg { return kerneltest.Buffer(values...) }

func TestUndefinedElementReachesOnlyItsResults(t *testing.T) {
	const a, b, c = 0, 1, 2
	r := checks(t)
	for _, test := range []struct {
		matrix, row, column int32
		undefined           bool
	}{
		// The element that is left unset is in row 9 and column 3 of its matrix.
		{a, 9, 0, true}, {a, 9, 15, true}, {a, 8, 3, false}, {a, 1, 3, false},
		{b, 0, 3, true}, {b, 15, 3, true}, {b, 9, 2, false}, {b, 9, 11, false},
		{c, 9, 3, true}, {c, 9, 2, false}, {c, 1, 3, false},
	} {
		found := r.Run("unset", 32, numbers(test.matrix, test.row*16+test.column))
		if got := len(found) == 1 && found[0].Kind == plugins.Uninitialized; got != test.undefined || len(found) > 1 {
			t.Errorf("%+v: got %+v", test, found)
		}
	}
}

func TestTransposingKeepsDefinedness(t *testing.T) {
	r := checks(t)
	// Element (5, 2) is unset, and goes to the upper half of lane 10's register.
	r.Finds(plugins.Uninitialized, "", "transposed", 32, numbers(10, 16))
	r.Clean("transposed", 32, numbers(10, 0))
	r.Clean("transposed", 32, numbers(14, 16))
}

func TestWholeWarpIsNeeded(t *testing.T) {
	r := checks(t)
	r.Clean("early", 64, numbers(32))
	r.Finds(plugins.Divergence, "movmatrix is reached by only 31", "early", 64, numbers(63))
	r.Finds(plugins.Trap, "needs a warp of 32 threads", "early", 48, numbers(48))
}

func TestLoadsAreChecked(t *testing.T) {
	r := checks(t)
	// The numbers are the start, the stride, and what the last lane adds to the start.
	for _, kernel := range []string{"byRows", "byColumns"} {
		r.Clean(kernel, 32, numbers(8, 24, 0))
		r.Finds(plugins.Misaligned, "", kernel, 32, numbers(4, 16, 0))
		r.Finds(plugins.Misaligned, "", kernel, 32, numbers(0, 20, 0))
		r.Finds(plugins.OutOfBounds, "", kernel, 32, numbers(0, 40, 0))
		r.Finds(plugins.Divergence, "pointer", kernel, 32, numbers(0, 16, 8))
	}
}

func TestInstructionsOfWMMA(t *testing.T) {
	checks(t).Clean("assembly", 32)
}

func TestIntrinsics(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		compiler, _ := clang.Path()
		const flags = "-x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_80 -Xclang -target-feature -Xclang +ptx71 " +
			"--cuda-device-only -O2 -S -emit-llvm -o - testdata/builtins.cu"
		command := exec.Command(compiler, strings.Fields(flags)...)
		command.Stderr = os.Stderr
		text, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		kerneltest.New(t, "builtins.ll", string(text), "").Clean("check", 32)
	})
	text, err := os.ReadFile("testdata/intrinsics.ll")
	if err != nil {
		t.Fatal(err)
	}
	kerneltest.New(t, "intrinsics.ll", string(text), "").Clean("check", 32)
}
