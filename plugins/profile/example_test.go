package profile_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/profile"
)

func ExampleProfiler() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.File("../../examples/race/reverse.ll"))
	if err != nil {
		log.Fatal(err)
	}

	profiler := new(profile.Profiler)
	launch := oclsim.Launch{
		Kernel:  "reverse_fixed",
		Global:  oclsim.Size{64},
		Local:   oclsim.Size{64},
		Plugins: []plugins.Plugin{profiler},
	}
	_, err = program.Run(ctx, launch, oclsim.In(make([]float32, 64)), oclsim.Out(make([]float32, 64)))
	if err != nil {
		log.Fatal(err)
	}
	total := profiler.Data().Total()
	fmt.Println(total[profile.GlobalRead], "bytes read from global memory")
	fmt.Println(total[profile.Sectors], "sectors read or written")
	fmt.Println(total[profile.BankConflicts], "bank conflicts")
	// Output:
	// 256 bytes read from global memory
	// 16 sectors read or written
	// 0 bank conflicts
}
