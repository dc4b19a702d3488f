package command

import (
	"testing"

	"github.com/oclsim/oclsim/plugins"
)

const incrementFirstWord = `define spir_kernel void @set(ptr addrspace(1) %out) {
  %old = load i32, ptr addrspace(1) %out
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %out
  ret void
}`

// A speculator notes whether it was allowed to.
type speculator struct{ wasAllowed bool }

func (*speculator) Name() string { return "speculator" }
func (*speculator) Restart()     {}

func (s *speculator) Attach(l *plugins.Launch) plugins.Subscription {
	s.wasAllowed = l.Speculate != nil && l.Speculate(1<<20)
	return plugins.Subscription{}
}

func TestMemoryThatTheHostCanWriteIsNeverPutBack(t *testing.T) {
	r := newRig(t)
	var hidden, exposed speculator
	r.launchWith(r.first, incrementFirstWord, &hidden)
	r.context.Expose(r.buffer, HostOwned)
	r.launchWith(r.first, incrementFirstWord, &exposed)
	if !hidden.wasAllowed || exposed.wasAllowed {
		t.Errorf("may speculate: %v on the device's own memory, and %v on the host's", hidden.wasAllowed, exposed.wasAllowed)
	}
}
