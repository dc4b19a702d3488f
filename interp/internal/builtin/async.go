package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func asyncFunction(name string) Entry {
	switch name {
	case "async_work_group_copy":
		return func(c *Call) []emit.Value {
			c.arity(4)
			return c.groupCopy(c.Int(emit.I64, 1), c.uniform("destination", "source", "count", "event"))
		}
	case "async_work_group_strided_copy":
		return func(c *Call) []emit.Value {
			c.arity(5)
			return c.groupCopy(c.integer(3), c.uniform("destination", "source", "count", "stride", "event"))
		}
	case "wait_group_events":
		return waitGroupEvents
	}
	return nil
}

// groupCopy starts an async copy, whose stride applies to the side that is not in local memory.
func (c *Call) groupCopy(stride emit.Value, uniform []emit.Uniform) []emit.Value {
	to, from, element := c.pointer(0), c.pointer(1), c.param(0)
	size := element.Type.Size() * int64(paddedWidth(element.Width))
	c.fits(size > 0)
	toStride, fromStride := stride, c.Int(emit.I64, 1)
	if to.Type.Space == memory.Local || to.Type.Space == memory.Generic && element.Space == memory.Local {
		toStride, fromStride = fromStride, toStride
	}
	shared := c.scalar(len(c.Args) - 1)
	if shared.Type.Kind == emit.Pointer {
		shared = c.Bitcast(shared, emit.I64)
	}
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: uniform})
	event := c.AsyncCopy(to, from, c.integer(2), toStride, fromStride, shared, size)
	if t := c.resultType(); t.Kind == emit.Pointer {
		return []emit.Value{c.Offset(c.Bits(t, 0), event, 1)}
	}
	return c.integerResult(event)
}

// maxUnrolledEvents bounds the lists that are read at constant offsets, and so may stay in registers.
const maxUnrolledEvents = 16

func waitGroupEvents(c *Call) []emit.Value {
	c.arity(2)
	count, list, t := c.integer(0), c.pointer(1), c.eventType()
	wait := func(index emit.Value) {
		event := c.Bitcast(c.Load(c.Offset(list, index, t.Size()), t, 1, t.Size())[0], emit.I64)
		c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: []emit.Uniform{{Name: "event", Value: event}}})
		c.AsyncWait(event)
	}
	if n, known := count.Constant(); known && n >= 1 && n <= maxUnrolledEvents {
		for i := range n {
			wait(c.Bits(count.Type, i))
		}
		return nil
	}
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: c.uniform("count")})
	index := c.NewVar(c.Int(count.Type, 0))
	c.While(func() emit.Value { return c.Less(c.Get(index), count, true) }, func() {
		wait(c.Get(index))
		c.Set(index, c.Add(c.Get(index), c.Int(count.Type, 1)))
	})
	return nil
}

// eventType returns how an event_t lies in memory. That depends on the target and on clang's version,
// and shows in what the module's copies return.
func (c *Call) eventType() emit.Type {
	m := ir.Of(c.Program)
	t := emit.Type{Kind: emit.Pointer, Bits: m.Layout.PointerBits(0)}
	for _, f := range m.Functions {
		if f.IsDeclaration() && (strings.Contains(f.Name, "async_work_group_") || strings.Contains(f.Name, "GroupAsyncCopy")) {
			t.Bits = 8 * int(m.Layout.Size(f.Sig.Elem))
		}
	}
	return t
}
