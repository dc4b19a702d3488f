package oclsim_test

import (
	"errors"
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/oclsimtest"
)

const copyIR = `define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(1) %to
  ret void
}`

func TestStoredUninitializedValuesAreNeverLost(t *testing.T) {
	p := oclsimtest.Load(t, oclsim.String("copy.ll", copyIR))
	findings := func(l oclsim.Launch, from, to oclsim.Arg) int {
		l.Global = oclsim.Size{1}
		return len(must(p.Run(t.Context(), l, from, to)).Findings)
	}
	unset := must(oclsim.NewOutput[int32](1))
	scratch := must(oclsim.NewBuffer([]int32{0}))
	chained := oclsim.Launch{Chained: true}

	if n := findings(oclsim.Launch{}, unset, must(oclsim.NewBuffer([]int32{0}))); n != 1 {
		t.Errorf("a lone launch has %d findings", n)
	}
	if n := findings(chained, unset, scratch); n != 0 {
		t.Errorf("a chained launch has %d findings", n)
	}
	_, err := scratch.Read()
	if failure, ok := errors.AsType[*oclsim.UninitializedError](err); !ok || len(failure.Findings) != 1 {
		t.Errorf("Read gives %v", err)
	}
	if n := findings(chained, scratch, oclsim.Out([]int32{0})); n != 1 {
		t.Errorf("passing the value on to a slice gives %d findings", n)
	}
	findings(chained, oclsim.In([]int32{7}), scratch)
	oclsimtest.Equal(t, must(scratch.Read()), []int32{7})

	if n := findings(oclsim.Launch{Strict: true}, oclsim.In([]int32{7}), oclsim.Out([]int32{0, 0})); n != 1 {
		t.Errorf("a strict launch that leaves half of its output has %d findings", n)
	}
}
