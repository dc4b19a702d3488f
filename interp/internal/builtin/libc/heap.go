package libc

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

const (
	heapBlockName = "heap block"
	// maxHeapBlock is the size of CUDA's whole default heap. A larger request gives null.
	maxHeapBlock = 8 << 20
)

// findHeap finds the malloc and free of CUDA and HIP kernels. Each block is an object of its own.
func findHeap(name string) call.Entry {
	switch name {
	case "malloc", "__ockl_dm_alloc":
		return func(c *call.Call) []emit.Value {
			c.Here.Lasting = true
			return ptx.Results(c, c.Native(allocateBlocks, []emit.Type{memmodel.GenericPointer}, c.Integer(0)))
		}
	case "free", "__ockl_dm_dealloc":
		return func(c *call.Call) []emit.Value {
			p := ptx.AsPointer(c, c.Scalar(0, call.Anything))
			c.Use(plugins.UseAddress, p)
			c.Here.Lasting = true
			return c.NativeAccess(freeBlocks, true, nil, p)
		}
	}
	return nil
}

func allocateBlocks(ctx code.Context) {
	for lane := range ctx.Lanes().All() {
		size := ctx.Arg(0, lane)
		if size > maxHeapBlock {
			continue
		}
		block := memory.Wrap(make([]byte, size))
		block.Name = heapBlockName
		if block.Undefine() == nil {
			ctx.SetResult(0, lane, uint64(ctx.Adopt(block).Object))
		}
	}
}

func freeBlocks(ctx code.Context) {
	for lane := range ctx.Lanes().All() {
		p := native.Pointer(ctx, 0, lane)
		object := ctx.Object(p.Object)
		isBlock := object.Buffer != nil && object.Buffer.Name == heapBlockName
		switch {
		case object.Null && p.Offset == 0:
		case !isBlock || p.Offset != 0:
			ctx.Trap(lane, "free of a pointer that malloc did not return")
		case object.Buffer.Released():
			ctx.Write(lane, p, []byte{0}) // reported as a use of what has been released
		default:
			object.Buffer.Release()
		}
	}
}
