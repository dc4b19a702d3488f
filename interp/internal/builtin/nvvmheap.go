package builtin

import (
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

// heapFunction finds the malloc and free of CUDA and HIP kernels. Each block is an object of its own.
func heapFunction(name string) Entry {
	switch name {
	case "malloc", "__ockl_dm_alloc":
		return func(c *Call) []emit.Value {
			pointer := emit.Type{Kind: emit.Pointer, Bits: 64, Space: memory.Generic}
			return c.resultsFrom(c.Native(allocateBlocks, []emit.Type{pointer}, c.integer(0)))
		}
	case "free", "__ockl_dm_dealloc":
		return func(c *Call) []emit.Value {
			p := c.genericPointer(c.scalar(0))
			c.Use(plugins.UseAddress, p)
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
		p := pointerOperand(ctx, 0, lane)
		switch object := ctx.Object(p.Object); {
		case object.Null && p.Offset == 0:
		case object.Buffer == nil || object.Buffer.Name != heapBlockName || p.Offset != 0:
			ctx.Trap(lane, "free of a pointer that malloc did not return")
		case object.Buffer.Released():
			ctx.Write(lane, p, []byte{0}) // reported as a use of what has been released
		default:
			object.Buffer.Release()
		}
	}
}
