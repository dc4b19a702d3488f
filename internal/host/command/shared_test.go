package command

import (
	"testing"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// share returns shared memory that nothing has written.
func (r *rig) share() *memory.Object {
	root := memory.Wrap(make([]byte, 16))
	r.Cleanup(root.Release)
	if err := root.Undefine(); err != nil {
		r.Fatal(err)
	}
	r.context.Add(root, name("shared"))
	r.context.Expose(root, Shared)
	return root
}

func TestLaunchSearchesOnlyMemoryThatIsNotYetWritten(t *testing.T) {
	r := newRig(t)
	for range 100 {
		clear(r.share().Bytes())
	}
	late := r.share()
	r.launch(r.first)
	r.launch(r.first)
	if left := len(r.context.shared.unsearched); left != 1 || late.Undefined() == nil {
		t.Errorf("%d allocations are left to search, want only the one that is not written", left)
	}
	clear(late.Bytes())
	r.launch(r.first)
	if late.Undefined() != nil {
		t.Error("a launch misses the host's stores to memory that is not its argument")
	}
}

func TestMemoryIsSearchedAgainAfterACopyOfUndefinedBits(t *testing.T) {
	r := newRig(t)
	root := r.share()
	clear(root.Bytes())
	r.launch(r.first)
	r.launch(r.first)
	r.run(r.first, "copy", func(e *queue.Event) error {
		r.context.Check(e, TouchOf(region.Whole(root), hazard.Write))
		return root.Undefine()
	})
	root.Bytes()[0] = 1
	r.launch(r.first)
	if shadow := root.Undefined(); shadow != nil && shadow[0] != 0 {
		t.Error("a launch misses the host's store")
	}
}

func TestReleasedVariablesAreDropped(t *testing.T) {
	r := newRig(t)
	for range 1000 {
		variable := memory.Wrap(make([]byte, 4))
		r.context.allocationOf(variable)
		variable.Release()
	}
	if kept := len(r.context.allocations); kept > 4 {
		t.Errorf("%d allocations are kept, of which one is live", kept)
	}
}
