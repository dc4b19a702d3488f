// Package libdevice has the functions of NVIDIA's device library, which are named __nv_NAME.
package libdevice

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Find finds a function by its name after "__nv_".
func Find(name string) call.Entry {
	return call.First(name, findInteger, findRounded, findPacked, FindMath)
}

func findInteger(name string) call.Entry {
	signed := !strings.HasPrefix(name, "u")
	binary := func(op call.SignedOp) call.Entry { return call.Binary(call.Integers, op.WithSign(signed)) }
	switch name {
	case "abs", "llabs":
		return call.Unary(call.Integers, (*call.Call).Abs)
	case "min", "llmin", "umin", "ullmin":
		return binary((*call.Call).Min)
	case "max", "llmax", "umax", "ullmax":
		return binary((*call.Call).Max)
	case "hadd", "uhadd":
		return binary(numeric.FloorMean)
	case "rhadd", "urhadd":
		return binary(numeric.CeilMean)
	case "mulhi", "mul64hi", "umulhi", "umul64hi":
		return binary((*call.Call).MulHigh)
	case "mul24", "umul24":
		return ptx.Function("mul24.lo." + ptx.TypeName(emit.I32, signed))
	case "sad", "usad":
		return ptx.Function("sad." + ptx.TypeName(emit.I32, signed))
	case "brev", "brevll":
		return call.Unary(call.Integers, (*call.Call).BitReverse)
	case "clz", "clzll":
		return call.ReturningInteger(call.Integers, (*call.Call).LeadingZeros)
	case "popc", "popcll":
		return call.ReturningInteger(call.Integers, (*call.Call).Popcount)
	case "ffs", "ffsll":
		return call.ReturningInteger(call.Integers, firstSetBit)
	case "byte_perm":
		return call.Ternary(call.Integers, permuteBytes)
	case "float_as_int", "float_as_uint", "int_as_float", "uint_as_float", "double_as_longlong", "longlong_as_double", "double2loint":
		return ptx.Move
	case "double2hiint":
		return func(c *call.Call) []emit.Value {
			return []emit.Value{c.Extract(c.Vector(0, call.Numbers), 32, emit.I32)}
		}
	case "hiloint2double":
		return func(c *call.Call) []emit.Value { return ptx.HighWordFirst("mov.b64")(c.FirstArgs(2)) }
	}
	return nil
}

// firstSetBit counts from 1, and gives 0 for 0.
func firstSetBit(c *call.Call, x emit.Value) emit.Value {
	return c.Select(c.NonZero(x), c.Add(c.TrailingZeros(x), c.Int(x.Type, 1)), x)
}

// permuteBytes is prmt without the bit of each selector that asks for a sign.
func permuteBytes(c *call.Call, low, high, selectors emit.Value) emit.Value {
	return ptx.Expand(c, "prmt.b32", low, high, numeric.Masked(c, selectors, 0x7777))[0]
}
