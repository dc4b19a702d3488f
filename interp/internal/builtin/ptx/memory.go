package ptx

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

func findMemory(opcode string) operation {
	switch opcode {
	case "ld", "ldu":
		return load
	case "st":
		return store
	case "atom", "red":
		return atomicUpdate
	case "membar", "fence":
		return fence
	case "cvta": // a place has the same address in every space
		return func(_ *call.Call, in *instruction) []emit.Value {
			in.take("to")
			takeSpace(in)
			return in.sources
		}
	case "isspacep":
		return single(func(c *call.Call, in *instruction) emit.Value {
			return memmodel.PointsInto(c, in.address(), takeSpace(in))
		})
	case "createpolicy": // a hint, which accesses take as their last source and ignore
		return single(func(c *call.Call, in *instruction) emit.Value {
			in.modifiers = nil
			return c.Int(emit.I64, 0)
		})
	case "prefetch", "prefetchu", "applypriority", "nanosleep", "pmevent":
		return func(_ *call.Call, in *instruction) []emit.Value {
			in.modifiers = nil
			return nil
		}
	case "exit":
		return func(c *call.Call, _ *instruction) []emit.Value {
			c.Exit()
			return nil
		}
	case "trap", "brkpt":
		return func(c *call.Call, _ *instruction) []emit.Value { return call.Trap(opcode)(c) }
	}
	return nil
}

func takeSpace(in *instruction) memory.Space {
	switch in.takeOneOf("global", "shared", "shared::cta", "local", "const") {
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

func takeScope(in *instruction) memory.Scope {
	if in.takeOneOf("cta", "gpu", "gl", "sys") == "cta" {
		return memory.ScopeGroup
	}
	return memory.ScopeDevice
}

// takeOrder gives Relaxed if the instruction names no order.
func takeOrder(in *instruction) (order memory.Order, named bool) {
	switch in.takeOneOf("relaxed", "acquire", "release", "acq_rel", "sc") {
	case "relaxed":
		return memory.Relaxed, true
	case "acquire":
		return memory.Acquire, true
	case "release":
		return memory.Release, true
	case "acq_rel":
		return memory.AcquireRelease, true
	case "sc":
		return memory.SequentiallyConsistent, true
	}
	return memory.Relaxed, false
}

func fence(c *call.Call, in *instruction) []emit.Value {
	order, named := takeOrder(in)
	switch {
	case named:
	case in.opcode == "membar":
		order = memory.SequentiallyConsistent
	default:
		order = memory.AcquireRelease
	}
	c.Fence(memmodel.AllSpaces(c), c.Ordering(order, takeScope(in)))
	return nil
}

// An access describes a load or store. Each element of an atomic vector is atomic on its own.
type access struct {
	fields   []emit.Field
	how      emit.Access
	atomic   bool
	ordering emit.Ordering
}

func takeAccess(c *call.Call, in *instruction) access {
	in.need(in.Bits >= 8 && !in.pair)
	in.space = takeSpace(in)
	var a access
	if order, named := takeOrder(in); named {
		a.atomic = true
		a.ordering = c.Ordering(order, takeScope(in))
	}
	width := takeVectorWidth(in)
	for i := range int64(width) {
		a.fields = append(a.fields, emit.Field{Type: in.Type, Offset: i * in.Size()})
	}
	a.how = emit.Access{Align: int64(width) * in.Size(), Volatile: in.take("volatile"), NonCoherent: in.take("nc")}
	in.modifiers = slices.DeleteFunc(in.modifiers, isCacheHint)
	return a
}

func takeVectorWidth(in *instruction) int {
	_, width := mangling.CutVectorWidth(in.takeOneOf("v2", "v4", "v8"))
	return width
}

func isCacheHint(modifier string) bool {
	switch modifier {
	case "weak", "mmio", "ca", "cg", "cs", "lu", "cv", "wb", "wt":
		return true
	}
	return strings.HasPrefix(modifier, "L1::") || strings.HasPrefix(modifier, "L2::")
}

func load(c *call.Call, in *instruction) []emit.Value {
	a := takeAccess(c, in)
	if a.atomic {
		return scalars.Map(a.fields, func(field emit.Field) emit.Value {
			return in.extended(c.AtomicLoad(c.Advance(in.address(), field.Offset), in.Type, a.ordering))
		})
	}
	return scalars.Map(c.LoadFields(in.address(), a.fields, a.how), in.extended)
}

func store(c *call.Call, in *instruction) []emit.Value {
	a := takeAccess(c, in)
	values := make([]emit.Value, len(a.fields))
	for i := range values {
		values[i] = in.source(1 + i)
	}
	if !a.atomic {
		c.StoreFields(in.address(), a.fields, values, a.how)
		return nil
	}
	for i, field := range a.fields {
		c.AtomicStore(c.Advance(in.address(), field.Offset), values[i], a.ordering)
	}
	return nil
}

func atomicUpdate(c *call.Call, in *instruction) []emit.Value {
	in.space = takeSpace(in)
	in.take("noftz")
	order, _ := takeOrder(in)
	o := c.Ordering(order, takeScope(in))
	p := in.address()
	name := in.takeOneOf("add", "exch", "cas", "min", "max", "and", "or", "xor", "inc", "dec")
	in.need(name != "")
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

func atomicInteger(c *call.Call, in *instruction, name string, p emit.Value, o emit.Ordering) emit.Value {
	switch name { // to the names of LLVM's atomicrmw
	case "cas":
		expected, desired := in.source(1), in.source(2)
		return c.CompareExchange(p, expected, desired, o, memmodel.AcquirePart(c, o.Order))
	case "exch":
		name = "xchg"
	case "inc":
		name = "uinc_wrap"
	case "dec":
		name = "udec_wrap"
	case "min", "max":
		if !in.signed {
			name = "u" + name
		}
	}
	return c.AtomicUpdate(name, p, in.source(1), o)
}

func atomicFloat(c *call.Call, name string, p, x emit.Value, o emit.Ordering) emit.Value {
	if x.Type != emit.F32 {
		return c.AtomicUpdate("f"+name, p, x, o)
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
