package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func llvmVector(name string) Entry {
	if operator, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return vectorReduction(operator)
	}
	switch name {
	case "stepvector":
		return func(c *Call) []emit.Value { return c.counting(c.resultType()) }
	case "get.active.lane.mask":
		return func(c *Call) []emit.Value {
			base := c.integer(0)
			return mapScalars(c.counting(base.Type), func(i emit.Value) emit.Value {
				return c.Less(c.saturatingAdd(base, i, false), c.integer(1), false)
			})
		}
	case "vector.reverse":
		return func(c *Call) []emit.Value {
			reversed := slices.Clone(c.Args[0])
			slices.Reverse(reversed)
			return reversed
		}
	case "vector.extract":
		return func(c *Call) []emit.Value { return slices.Clone(c.Args[0][c.immediate(1):])[:len(c.Result)] }
	case "vector.insert":
		return func(c *Call) []emit.Value {
			whole := slices.Clone(c.Args[0])
			c.fits(copy(whole[c.immediate(2):], c.Args[1]) == len(c.Args[1]))
			return whole
		}
	case "vector.interleave2":
		return func(c *Call) (woven []emit.Value) {
			for i, x := range c.Args[0] {
				woven = append(woven, x, c.Args[1][i])
			}
			return woven
		}
	case "vector.deinterleave2":
		return func(c *Call) []emit.Value {
			var parts [2][]emit.Value
			for i, x := range c.Args[0] {
				parts[i%2] = append(parts[i%2], x)
			}
			return append(parts[0], parts[1]...)
		}
	}
	return nil
}

// counting returns 0, 1, 2 and so on, one for each element of the result.
func (c *Call) counting(t emit.Type) []emit.Value {
	values := make([]emit.Value, len(c.Result))
	for i := range values {
		values[i] = c.Int(t, int64(i))
	}
	return values
}

// vectorReduction combines all its arguments' elements in order: sums and products of floats have a
// starting value first. Before LLVM 9 that was undef where it was to be ignored.
func vectorReduction(operator string) Entry {
	var step Entry
	switch operator {
	case "add", "mul", "and", "or", "xor", "fadd", "fmul":
		combine := combiner(strings.TrimPrefix(operator, "f"), true)
		step = each2(overNumbers, func(c *Call, x, y emit.Value) emit.Value { return combine(c.Builder, x, y) })
	case "smin", "smax", "umin", "umax":
		step = llvmInteger(operator)
	case "fmin", "fmax":
		step = commonFunction(operator[1:])
	case "fminimum", "fmaximum":
		step = llvmMath(operator[1:])
	}
	if step == nil {
		return nil
	}
	return func(c *Call) []emit.Value {
		args := c.Args
		if len(args) == 2 && strings.HasPrefix(c.Symbol, "llvm.experimental.vector.reduce.f") {
			if start, ok := c.Instr.Args[1].(*ir.Const); ok && start.Kind == ir.ConstUndef {
				args = args[1:]
			}
		}
		return []emit.Value{c.fold(slices.Concat(args...), func(c *Call, x, y emit.Value) emit.Value {
			return step(c.withArgs([]emit.Value{x}, []emit.Value{y}))[0]
		})}
	}
}

// llvmMasked finds the accesses that touch only the elements whose bit of a mask is set.
func llvmMasked(name string) Entry {
	switch name {
	case "masked.load", "masked.gather", "masked.expandload":
		return func(c *Call) []emit.Value {
			last := len(c.Args) - 1
			loaded := slices.Clone(c.Args[last])
			c.eachMasked(0, last-1, c.resultType(), name == "masked.expandload", func(i int, enabled, p emit.Value, align int64) {
				loaded[i] = c.replacedIf(enabled, loaded[i:i+1], func() []emit.Value { return c.Load(p, c.resultType(), 1, align) })[0]
			})
			return loaded
		}
	case "masked.store", "masked.scatter", "masked.compressstore":
		return func(c *Call) []emit.Value {
			values := c.Args[0]
			c.eachMasked(1, len(c.Args)-1, values[0].Type, name == "masked.compressstore", func(i int, enabled, p emit.Value, align int64) {
				c.If(enabled, func() { c.Store(p, values[i:i+1], align) }, nil)
			})
			return nil
		}
	}
	return nil
}

// eachMasked visits the elements of a masked access, given which arguments are its pointer or
// pointers and its mask. Its alignment stands between them, or since LLVM 22 is an attribute. In a
// packed access, disabled elements take no room.
func (c *Call) eachMasked(pointers, mask int, t emit.Type, packed bool, visit func(i int, enabled, p emit.Value, align int64)) {
	c.fits(t.Bits%8 == 0 && c.Args[pointers][0].Type.Kind == emit.Pointer)
	align := int64(1)
	if mask > pointers+1 {
		align = max(int64(c.immediate(pointers+1)), 1)
	} else if c.Instr != nil && c.Instr.ArgAttrs != nil {
		align = max(int64(c.Instr.ArgAttrs[pointers].Align), 1)
	}
	next := c.Args[pointers][0]
	for i, enabled := range c.Args[mask] {
		either := align | int64(i)*t.Size()
		switch {
		case len(c.Args[pointers]) > 1:
			visit(i, enabled, c.Args[pointers][i], align)
		case packed:
			visit(i, enabled, next, min(align, t.Size()&-t.Size()))
			next = c.Offset(next, c.Resize(enabled, emit.I32, false), t.Size())
		default:
			visit(i, enabled, c.Advance(next, int64(i)*t.Size()), either&-either)
		}
	}
}
