package ptx

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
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
			if in.takeOneOf("param", "param::entry") != "" { // a parameter whose address is taken is a private copy
				return c.Bool(false)
			}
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
