package launch

import (
	"slices"
	"testing"

	"github.com/oclsim/oclsim/memory"
)

func TestSpansOfOneBufferJoinWhereTheyTouch(t *testing.T) {
	a, b := memory.Wrap(make([]byte, 64)), memory.Wrap(make([]byte, 8))
	got := joinSpans([]*memory.Object{a.Part(0, 8), a.Part(48, 8), b, a.Part(16, 8), a.Part(4, 12), b})
	if want := []span{{a, 48, 56}, {a, 0, 24}, {b, 0, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
