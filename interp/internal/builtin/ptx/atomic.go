package ptx

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

func atomicUpdate(c *call.Call, in *instruction) []emit.Value {
	in.space = takeSpace(in)
	in.take("noftz")
	order, _ := takeOrder(in)
	o := c.Ordering(order, takeScope(in))
	p := in.address()
	name := in.needOneOf("add", "exch", "cas", "min", "max", "and", "or", "xor", "inc", "dec")
	in.modifiers = slices.DeleteFunc(in.modifiers, isCacheHint)
	if !in.IsFloat() {
		return []emit.Value{atomicInteger(c, in, name, p, o)}
	}
	// Each element of a vector, and each half of a pair, is atomic on its own.
	in.need(name == "add" || in.Bits == 16 && (name == "min" || name == "max"))
	old := make([]emit.Value, takeVectorWidth(in))
	for i := range old {
		elements := in.elements(1+i, in.operandType)
		for j, x := range elements {
			elements[j] = atomicFloat(c, name, p, x, o)
			p = c.Advance(p, in.Size())
		}
		old[i] = c.Extract(elements, 0, emit.IntType(len(elements)*in.Bits))
	}
	return old
}

// renamedUpdates has the name of LLVM's atomicrmw for each operation that PTX calls otherwise.
var renamedUpdates = map[string]string{"exch": "xchg", "inc": "uinc_wrap", "dec": "udec_wrap"}

func atomicInteger(c *call.Call, in *instruction, name string, p emit.Value, o emit.Ordering) emit.Value {
	if name == "cas" {
		expected, desired := in.source(1), in.source(2)
		return memmodel.CompareExchange(c, p, expected, desired, o, o.Order)
	}
	name = cmp.Or(renamedUpdates[name], name)
	return c.AtomicUpdate(memmodel.RMWName(name, in.Type, in.signed), p, in.source(1), o)
}

func atomicFloat(c *call.Call, name string, p, x emit.Value, o emit.Ordering) emit.Value {
	if x.Type != emit.F32 {
		return c.AtomicUpdate(memmodel.RMWName(name, x.Type, true), p, x, o)
	}
	// The hardware keeps subnormal floats in shared memory, and flushes them in global.
	old := c.Declare(c.Bits(emit.F32, 0))
	c.If(memmodel.PointsInto(c, c.Freeze(p), memory.Local),
		func() { c.Set(old, c.AtomicUpdate("fadd", p, x, o)) },
		func() { c.Set(old, c.AtomicApply(flushingSum, p, x, o)) })
	return c.Get(old)
}

func flushingSum(x, y uint64) uint64 {
	return flushBits(lanes.Scalar(lanes.FAdd32, flushBits(x), flushBits(y), 0))
}

func flushBits(float uint64) uint64 {
	const exponent, sign = 0x7f800000, 0x80000000
	if float&exponent == 0 {
		return float & sign
	}
	return float
}
