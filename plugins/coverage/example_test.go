package coverage_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/coverage"
)

func ExampleRecorder() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.File("../../examples/race/reverse.ll"))
	if err != nil {
		log.Fatal(err)
	}

	recorder := new(coverage.Recorder)
	launch := oclsim.Launch{
		Kernel:  "reverse_fixed",
		Global:  oclsim.Size{64},
		Local:   oclsim.Size{64},
		Plugins: []plugins.Plugin{recorder},
	}
	_, err = program.Run(ctx, launch, oclsim.In(make([]float32, 64)), oclsim.Out(make([]float32, 64)))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range recorder.Data().Files {
		for _, function := range file.Functions {
			fmt.Println(function.Name, "ran in", function.Calls, "work-items")
		}
	}
	// Output:
	// reverse ran in 0 work-items
	// reverse_fixed ran in 64 work-items
}
