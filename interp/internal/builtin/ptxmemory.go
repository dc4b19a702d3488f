package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

func ptxMemory(opcode string) ptxOp {
	switch opcode {
	case "ld", "ldu":
		return ptxLoad
	case "st":
		return ptxStore
	case "atom", "red":
		return single(ptxAtomic)
	case "membar", "fence":
		return func(in *ptxInstr) []emit.Value {
			in.Fence(in.sharedSpaces(), in.Ordering(in.order(memory.AcquireRelease), in.scope()))
			return nil
		}
	case "cvta": // a place has the same address in every space
		return func(in *ptxInstr) []emit.Value {
			in.has("to")
			in.space()
			return in.sources
		}
	case "isspacep":
		return single(func(in *ptxInstr) emit.Value { return in.pointsInto(in.address(), in.space()) })
	case "prefetch", "prefetchu", "nanosleep":
		return func(in *ptxInstr) []emit.Value {
			in.modifiers = nil
			return nil
		}
	case "trap", "brkpt":
		return func(in *ptxInstr) []emit.Value { return trapping(opcode)(in.Call) }
	}
	return nil
}

// sharedSpaces is what CUDA's barriers and fences order: everything.
func (c *Call) sharedSpaces() emit.Value { return c.int32(int64(memory.Shared)) }

func (in *ptxInstr) address() emit.Value {
	in.need(len(in.sources) > 0)
	return in.genericPointer(in.sources[0])
}

func (in *ptxInstr) space() memory.Space {
	switch in.take("global", "shared", "shared::cta", "local", "const") {
	case "global":
		return memory.Global
	case "shared", "shared::cta":
		return memory.Local
	case "local":
		return memory.Private
	case "const":
		return memory.Constant
	}
	return memory.Generic
}

func (in *ptxInstr) scope() memory.Scope {
	if in.take("cta", "gpu", "gl", "sys") == "cta" {
		return memory.ScopeGroup
	}
	return memory.ScopeDevice
}

func (in *ptxInstr) order(otherwise memory.Order) memory.Order {
	switch in.take("relaxed", "acquire", "release", "acq_rel", "sc") {
	case "relaxed":
		return memory.Relaxed
	case "acquire":
		return memory.Acquire
	case "release":
		return memory.Release
	case "":
		return otherwise
	}
	return memory.AcquireRelease
}

// ptxAccess describes a load or store.
type ptxAccess struct {
	fields   []emit.Field
	how      emit.Access
	atomic   bool
	ordering emit.Ordering
}

func (in *ptxInstr) access() (a ptxAccess) {
	const plain = memory.AcquireRelease + 1
	in.need(in.Type.Bits >= 8 && !in.pair)
	in.space()
	if order := in.order(plain); order != plain {
		a.atomic, a.ordering = true, in.Ordering(order, in.scope())
	}
	count := 1
	if vector := in.take("v2", "v4", "v8"); vector != "" {
		count = int(vector[1] - '0')
	}
	for i := range int64(count) {
		a.fields = append(a.fields, emit.Field{Type: in.Type, Offset: i * in.Size()})
	}
	a.how = emit.Access{Align: int64(count) * in.Size(), Volatile: in.has("volatile")}
	in.need(count == 1 || !a.atomic)
	in.modifiers = slices.DeleteFunc(in.modifiers, func(cacheHint string) bool {
		return slices.Contains([]string{"weak", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt"}, cacheHint) ||
			strings.HasPrefix(cacheHint, "L1::") || strings.HasPrefix(cacheHint, "L2::")
	})
	return a
}

func ptxLoad(in *ptxInstr) []emit.Value {
	a := in.access()
	if a.atomic {
		return []emit.Value{in.extended(in.AtomicLoad(in.address(), in.Type, a.ordering))}
	}
	return mapScalars(in.LoadFields(in.address(), a.fields, a.how), in.extended)
}

func ptxStore(in *ptxInstr) []emit.Value {
	a := in.access()
	values := make([]emit.Value, len(a.fields))
	for i := range values {
		values[i] = in.source(1 + i)
	}
	if a.atomic {
		in.AtomicStore(in.address(), values[0], a.ordering)
	} else {
		in.StoreFields(in.address(), a.fields, values, a.how)
	}
	return nil
}

func ptxAtomic(in *ptxInstr) emit.Value {
	in.space()
	in.has("noftz")
	p, o := in.address(), in.Ordering(in.order(memory.Relaxed), in.scope())
	name := in.take("add", "exch", "cas", "min", "max", "and", "or", "xor", "inc", "dec")
	switch {
	case in.IsFloat():
		in.need(name == "add")
		name = "fadd"
	case name == "cas":
		return in.CompareExchange(p, in.source(1), in.source(2), o, in.orderPart(o.Order, memory.Acquire))
	case name == "exch":
		name = "xchg"
	case name == "inc", name == "dec":
		name = "u" + name + "_wrap"
	case (name == "min" || name == "max") && !in.isSigned:
		name = "u" + name
	}
	in.need(name != "")
	if in.pair {
		halves := in.Reinterpret([]emit.Value{in.word(1)}, in.Type, 2)
		for i, half := range halves {
			halves[i] = in.AtomicUpdate(name, in.Advance(p, 2*int64(i)), half, o)
		}
		return in.Extract(halves, 0, emit.I32)
	}
	if in.Type == emit.F32 {
		return in.atomicFloatSum(p, in.source(1), o)
	}
	return in.AtomicUpdate(name, p, in.source(1), o)
}

// atomicFloatSum flushes subnormals in global memory, as the hardware does, and keeps them in shared.
func (c *Call) atomicFloatSum(p, x emit.Value, o emit.Ordering) emit.Value {
	old := c.Declare(c.Bits(emit.F32, 0))
	c.If(c.pointsInto(c.Freeze(p), memory.Local),
		func() { c.Set(old, c.AtomicUpdate("fadd", p, x, o)) },
		func() { c.Set(old, c.AtomicApply(flushingSum, p, x, o)) })
	return c.Get(old)
}

func flushingSum(x, y uint64) uint64 {
	flushed := func(bits uint64) uint64 {
		if bits&0x7f800000 == 0 {
			return bits & 0x80000000
		}
		return bits
	}
	return flushed(lanes.Scalar(lanes.FAdd32, flushed(x), flushed(y), 0))
}
