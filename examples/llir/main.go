// This program builds a kernel with github.com/llir/llvm, gives it an intrinsic written in Go, and
// runs it: first over too many work-items, then over the right number.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/oclsim/oclsim"
)

// build returns the module of: kernel void apply(global float *x) { x[id] = cube(x[id]); }
func build() *ir.Module {
	m := ir.NewModule()
	m.TargetTriple = "spir64"
	globalID := m.NewFunc("_Z13get_global_idj", types.I64, ir.NewParam("", types.I32))
	cube := m.NewFunc("cube", types.Float, ir.NewParam("", types.Float))

	x := ir.NewParam("x", &types.PointerType{ElemType: types.Float, AddrSpace: 1})
	kernel := m.NewFunc("apply", types.Void, x)
	kernel.CallingConv = enum.CallingConvSPIRKernel
	entry := kernel.NewBlock("entry")
	element := entry.NewGetElementPtr(types.Float, x, entry.NewCall(globalID, constant.NewInt(types.I32, 0)))
	entry.NewStore(entry.NewCall(cube, entry.NewLoad(types.Float, element)), element)
	entry.NewRet(nil)
	return m
}

func main() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.Module(build()), oclsim.Func("cube", func(c *oclsim.Call) {
		x := c.Arg(0).Float()
		c.Result().SetFloat(x * x * x)
	}))
	if err != nil {
		log.Fatal(err)
	}
	for _, items := range []int{5, 4} {
		x := []float32{1, 2, 3, 4}
		result, err := program.Run(ctx, oclsim.Launch{Global: oclsim.Size{items}}, oclsim.InOut(x))
		if err != nil {
			log.Fatal(err)
		}
		for _, f := range result.Findings {
			fmt.Printf("%s\n  in %v\n", f.Message, f.Locations[0].Place)
		}
		fmt.Println(items, "work-items give", x)
	}
}
