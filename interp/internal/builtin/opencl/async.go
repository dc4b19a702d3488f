package opencl

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func findAsync(name string) call.Entry {
	switch name {
	case "async_work_group_copy":
		return func(c *call.Call) []emit.Value {
			c.Arity(4)
			return asyncCopy(c, c.Int(emit.I64, 1), c.Uniform("destination", "source", "count", "event"))
		}
	case "async_work_group_strided_copy":
		return func(c *call.Call) []emit.Value {
			c.Arity(5)
			return asyncCopy(c, c.Integer(3), c.Uniform("destination", "source", "count", "stride", "event"))
		}
	case "wait_group_events":
		return waitGroupEvents
	}
	return nil
}

// asyncCopy starts a copy, whose stride applies to the side that is not in local memory.
func asyncCopy(c *call.Call, stride emit.Value, uniform []emit.Uniform) []emit.Value {
	to, from := c.Pointer(0), c.Pointer(1)
	count := c.Integer(2)
	element := c.Param(0)
	size := element.Type.Size() * int64(scalars.PaddedWidth(element.Width))
	c.Require(size > 0)

	toSpace := to.Type.Space
	if toSpace == memory.Generic {
		toSpace = element.Space
	}
	toStride, fromStride := stride, c.Int(emit.I64, 1)
	if toSpace == memory.Local {
		toStride, fromStride = fromStride, toStride
	}
	sharedEvent := c.Scalar(len(c.Args)-1, isEvent)
	if call.Pointers(sharedEvent.Type) {
		sharedEvent = c.Bitcast(sharedEvent, emit.I64)
	}

	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: uniform})
	event := c.AsyncCopy(to, from, count, toStride, fromStride, sharedEvent, size)
	if t := c.ResultType(isEvent); call.Pointers(t) {
		return []emit.Value{c.Offset(c.Bits(t, 0), event, 1)}
	}
	return c.IntegerResult(event)
}

// isEvent is the domain of event_t, which the target makes a pointer or an integer.
func isEvent(t emit.Type) bool { return !t.IsFloat() }

// maxUnrolledEvents bounds the lists that are read at constant offsets, and so may stay in registers.
const maxUnrolledEvents = 16

func waitGroupEvents(c *call.Call) []emit.Value {
	c.Arity(2)
	count := c.Integer(0)
	list := c.Pointer(1)
	t := eventType(c)
	wait := func(index emit.Value) {
		event := c.Bitcast(c.Load(c.Offset(list, index, t.Size()), t, 1, t.Size())[0], emit.I64)
		c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: []emit.Uniform{{Name: "event", Value: event}}})
		c.AsyncWait(event, index)
	}
	if n, known := count.Constant(); known && n >= 1 && n <= maxUnrolledEvents {
		for i := range n {
			wait(c.Bits(count.Type, i))
		}
		return nil
	}
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Uniform: c.Uniform("count")})
	c.Repeat(count, wait)
	return nil
}

// eventType returns how an event_t lies in memory. That depends on the target and on clang's version,
// and shows in what the module's copies return.
func eventType(c *call.Call) emit.Type {
	m := ir.Of(c.Program)
	t := emit.Type{Kind: emit.Pointer, Bits: m.Layout.PointerBits(0)}
	for _, f := range m.Functions {
		copies := strings.Contains(f.Name, "async_work_group_") || strings.Contains(f.Name, "GroupAsyncCopy")
		if copies && f.IsDeclaration() {
			t.Bits = 8 * int(m.Layout.Size(f.Sig.Elem))
		}
	}
	c.Require(t.Bits > 0 && t.Bits <= 64)
	return t
}
