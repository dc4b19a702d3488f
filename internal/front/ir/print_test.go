package ir_test

import (
	"testing"

	"github.com/oclsim/oclsim/internal/front/ir"
)

func TestEscapeWritesAsLLVMDoes(t *testing.T) {
	const want = `C:\\a b\22\0A\C3\A9`
	if got := ir.Escape("C:\\a b\"\né"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
