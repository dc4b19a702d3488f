package oclsim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oclsim/oclsim"
)

// The examples give their kernels as IR text, which needs no compiler. With clang installed,
// oclsim.File("scale.cl") or oclsim.File("scale.cu") takes its place.
const scaleExample = `target triple = "spir64"
define spir_kernel void @scale(ptr addrspace(1) %data, float %factor) {
  %id = call i64 @get_global_id(i32 0)
  %element = getelementptr float, ptr addrspace(1) %data, i64 %id
  %old = load float, ptr addrspace(1) %element
  %new = fmul float %old, %factor
  store float %new, ptr addrspace(1) %element
  ret void
}
declare i64 @get_global_id(i32)`

func ExampleProgram_Run() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.String("scale.ll", scaleExample))
	if err != nil {
		log.Fatal(err)
	}

	data := []float32{1, 2, 3, 4}
	launch := oclsim.Launch{Global: oclsim.Size{len(data)}}
	result, err := program.Run(ctx, launch, oclsim.InOut(data), oclsim.Value(2.5))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(data)
	fmt.Println(len(result.Findings), "findings")
	// Output:
	// [2.5 5 7.5 10]
	// 0 findings
}

// A bug in the kernel is no error. Here the launch has more work-items than the slice has elements.
func ExampleResult() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.String("scale.ll", scaleExample))
	if err != nil {
		log.Fatal(err)
	}

	data := make([]float32, 6)
	launch := oclsim.Launch{Global: oclsim.Size{8}}
	result, err := program.Run(ctx, launch, oclsim.InOut(data), oclsim.Value(2.5))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("line %d: %s, %d times\n", f.Locations[0].Line, f.Message, f.Count)
	}
	// Output:
	// line 5: out-of-bounds read of data[6]: data has 6 elements, 2 times
	// line 7: out-of-bounds write to data[6]: data has 6 elements, 2 times
}

// A buffer keeps its contents from one launch to the next.
func ExampleBuffer() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.String("scale.ll", scaleExample))
	if err != nil {
		log.Fatal(err)
	}
	buffer, err := oclsim.NewBuffer([]float32{1, 2, 3, 4})
	if err != nil {
		log.Fatal(err)
	}

	launch := oclsim.Launch{Global: oclsim.Size{buffer.Len()}}
	for range 3 {
		result, err := program.Run(ctx, launch, buffer, oclsim.Value(2))
		if err != nil {
			log.Fatal(err)
		}
		if len(result.Findings) > 0 {
			log.Fatal(result)
		}
	}
	data, err := buffer.Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(data)
	// Output: [8 16 24 32]
}

func ExampleFunc() {
	const kernel = `target triple = "spir64"
define spir_kernel void @cubes(ptr addrspace(1) %out) {
  %id = call i64 @get_global_id(i32 0)
  %cubed = call i64 @cube(i64 %id)
  %element = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %cubed, ptr addrspace(1) %element
  ret void
}
declare i64 @get_global_id(i32)
declare i64 @cube(i64)`
	cube := oclsim.Func("cube", func(c *oclsim.Call) {
		x := c.Arg(0).Int()
		c.Result().SetInt(x * x * x)
	})
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.String("cubes.ll", kernel), cube)
	if err != nil {
		log.Fatal(err)
	}

	out := make([]int64, 5)
	launch := oclsim.Launch{Global: oclsim.Size{len(out)}}
	if _, err := program.Run(ctx, launch, oclsim.Out(out)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(out)
	// Output: [0 1 8 27 64]
}

func ExampleVariable() {
	const kernel = `target triple = "spir64"
@visits = addrspace(1) global i32 0
define spir_kernel void @visit() {
  %before = atomicrmw add ptr addrspace(1) @visits, i32 1 monotonic
  ret void
}`
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.String("visit.ll", kernel))
	if err != nil {
		log.Fatal(err)
	}
	visits, err := oclsim.Variable[int32](program, "visits")
	if err != nil {
		log.Fatal(err)
	}

	if _, err := program.Run(ctx, oclsim.Launch{Global: oclsim.Size{1000}}); err != nil {
		log.Fatal(err)
	}
	count, err := visits.Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count[0])
	// Output: 1000
}
