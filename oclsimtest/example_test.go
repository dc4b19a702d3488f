package oclsimtest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
)

// printingT stands in for a test's *testing.T, which an example does not get.
type printingT struct{}

func (printingT) Helper()                           {}
func (printingT) Context() context.Context          { return context.Background() }
func (printingT) Cleanup(func())                    {}
func (printingT) Logf(format string, args ...any)   { fmt.Printf(format+"\n", args...) }
func (printingT) Errorf(format string, args ...any) { fmt.Printf("FAIL: "+format+"\n", args...) }
func (printingT) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func ExampleRun() {
	var t printingT
	in := []float32{0: 1, 63: 2}
	out := make([]float32, 64)
	launch := oclsim.Launch{Kernel: "reverse_fixed", Global: oclsim.Size{64}, Local: oclsim.Size{64}}

	result := oclsimtest.Run(t, "../examples/race/reverse.ll", launch, oclsim.In(in), oclsim.Out(out))
	oclsimtest.Equal(t, out, []float32{0: 2, 63: 1})
	fmt.Print(result)
	// Output: oclsim: no errors in kernel reverse_fixed (global size 64, local size 64)
}

func ExampleExpect() {
	var t printingT
	in := []float32{0: 1, 63: 2}
	out := make([]float32, 64)
	launch := oclsim.Launch{Kernel: "reverse", Global: oclsim.Size{64}, Local: oclsim.Size{64}}

	want := oclsimtest.Want{Kind: plugins.DataRace, Line: 8}
	finding := oclsimtest.Expect(t, want, "../examples/race/reverse.ll", launch, oclsim.In(in), oclsim.Out(out))
	fmt.Println(finding.Hint)
	// Output: put barrier(CLK_LOCAL_MEM_FENCE) between lines 7 and 8
}
