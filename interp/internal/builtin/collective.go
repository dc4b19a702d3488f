package builtin

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A collective is an operation of a work-group or sub-group. One that needs the whole team first
// waits for it, but orders no memory. The others act on whichever work-items are active together.
type collective struct {
	scope memory.Scope
	whole bool
}

func collectiveFunction(name string) Entry {
	if operation, ok := strings.CutPrefix(name, "work_group_"); ok {
		return collective{memory.ScopeGroup, true}.function(operation)
	}
	operation, ok := strings.CutPrefix(name, "sub_group_")
	if !ok {
		return ballotMaskFunction(name)
	}
	if operation, ok := strings.CutPrefix(operation, "non_uniform_"); ok {
		return collective{memory.ScopeSubGroup, false}.function(operation)
	}
	if operator, ok := strings.CutPrefix(operation, "clustered_reduce_"); ok {
		return collective{memory.ScopeSubGroup, false}.scan(code.Reduce, operator, true)
	}
	return firstEntry(operation, collective{memory.ScopeSubGroup, true}.function, exchangeFunction, ballotFunction)
}

func (t collective) function(operation string) Entry {
	switch operation {
	case "all":
		return t.scan(code.Reduce, "logical_and", false)
	case "any":
		return t.scan(code.Reduce, "logical_or", false)
	case "all_equal":
		return allEqual
	case "broadcast":
		return t.broadcast
	}
	for kind, prefix := range [...]string{code.Reduce: "reduce_", code.Inclusive: "scan_inclusive_", code.Exclusive: "scan_exclusive_"} {
		if operator, ok := strings.CutPrefix(operation, prefix); ok {
			return t.scan(code.ScanKind(kind), operator, false)
		}
	}
	return nil
}

func (t collective) meet(c *Call, uniform []emit.Uniform) {
	if t.whole {
		c.Converge(emit.Barrier{Scope: t.scope, Uniform: uniform})
	}
}

// scan returns the entry of a reduction or scan. A clustered one has the clusters' size as its
// second argument.
func (t collective) scan(kind code.ScanKind, operator string, clustered bool) Entry {
	operator, logical := strings.CutPrefix(operator, "logical_")
	if combiner(operator, true) == nil {
		return nil
	}
	return func(c *Call) []emit.Value {
		var key emit.Value
		if clustered {
			key = c.And(c.subGroupLocalID(), c.Neg(c.Resize(c.integer(1), emit.I32, false)))
		} else {
			c.arity(1)
		}
		c.alike(overNumbers, c.Args[0])
		t.meet(c, nil)
		return mapScalars(c.Args[0], func(x emit.Value) emit.Value {
			if logical {
				return c.Resize(c.vote(t.scope, kind, operator, c.NonZero(x), key), c.resultType(), false)
			}
			return c.combined(t.scope, kind, operator, c.signed(0), x, key)
		})
	}
}

// vote combines an I1.
func (c *Call) vote(scope memory.Scope, kind code.ScanKind, operator string, x, key emit.Value) emit.Value {
	return c.NonZero(c.combined(scope, kind, operator, false, c.Resize(x, emit.I32, false), key))
}

func (c *Call) combined(scope memory.Scope, kind code.ScanKind, operator string, signed bool, x, key emit.Value) emit.Value {
	c.fits(x.Type.Bits <= 64)
	return c.Scan(scope, kind, combiner(operator, signed), x, c.identity(operator, x.Type, signed), key)
}

// combiner returns an associative operation by its name, or nil.
func combiner(operator string, signed bool) func(b *emit.Builder, x, y emit.Value) emit.Value {
	switch operator {
	case "add":
		return (*emit.Builder).Add
	case "mul":
		return (*emit.Builder).Mul
	case "and":
		return (*emit.Builder).And
	case "or":
		return (*emit.Builder).Or
	case "xor":
		return (*emit.Builder).Xor
	case "min":
		return func(b *emit.Builder, x, y emit.Value) emit.Value { return b.Min(x, y, signed) }
	case "max":
		return func(b *emit.Builder, x, y emit.Value) emit.Value { return b.Max(x, y, signed) }
	}
	return nil
}

func (c *Call) identity(operator string, t emit.Type, signed bool) emit.Value {
	var least, greatest, one emit.Value
	if t.IsFloat() {
		least, greatest, one = c.Float(t, math.Inf(-1)), c.Float(t, math.Inf(1)), c.Float(t, 1)
	} else {
		least, greatest = c.integerLimits(t, signed)
		one = c.Int(t, 1)
	}
	switch operator {
	case "min":
		return greatest
	case "max":
		return least
	case "mul":
		return one
	case "and":
		return c.Int(t, -1)
	}
	return c.Bits(t, 0)
}

// broadcast takes the source's local id in up to three dimensions. One past the group in any of
// them names nobody.
func (t collective) broadcast(c *Call) []emit.Value {
	c.fits(len(c.Args) >= 2 && len(c.Args) <= 4)
	source := c.Resize(c.integer(len(c.Args)-1), emit.I64, false)
	for d := len(c.Args) - 3; d >= 0; d-- {
		id, size := c.Resize(c.integer(1+d), emit.I64, false), c.Query(code.LocalSize, d)
		source = c.Select(c.Less(id, size, false), c.MulAdd(source, size, id), c.Int(emit.I64, math.MaxInt32))
	}
	t.meet(c, []emit.Uniform{{Name: "local id", Value: source}})
	return c.takenFrom(t.scope, source)
}

// takenFrom returns the first argument as another work-item of the team has it.
func (c *Call) takenFrom(scope memory.Scope, source emit.Value) []emit.Value {
	return mapScalars(c.Args[0], func(x emit.Value) emit.Value { return c.Shuffle(scope, x, source) })
}
