package race

import (
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/oclsimtest"
)

func TestReverse(t *testing.T) {
	t.Parallel()
	in, out := []float32{0: 1, 63: 2}, make([]float32, 64)
	launch := oclsim.Launch{Kernel: "reverse", Global: oclsim.Size{64}, Local: oclsim.Size{64}}
	oclsimtest.Expect(t, oclsimtest.Want{Kind: "data-race", Line: 8}, "reverse.ll", launch, oclsim.In(in), oclsim.Out(out))

	launch.Kernel = "reverse_fixed"
	oclsimtest.Run(t, "reverse.ll", launch, oclsim.In(in), oclsim.Out(out))
	oclsimtest.Equal(t, out, []float32{0: 2, 63: 1})
}
