package libdevice

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// roundingModifiers has PTX's name for each of libdevice's rounding modes.
var roundingModifiers = map[string]string{"rn": "rn", "rz": "rz", "ru": "rp", "rd": "rm"}

var ptxTypes = map[string]string{
	"int": "s32", "uint": "u32", "ll": "s64", "ull": "u64", "half": "f16", "float": "f32", "double": "f64",
}

// findRounded finds the functions whose names end in a rounding mode, such as fadd_rd and float2int_rn.
func findRounded(name string) call.Entry {
	name, suffix, _ := strings.Cut(strings.Replace(name, "_ieee", "", 1), "_")
	rounding, ok := roundingModifiers[suffix]
	if !ok || name == "" {
		return nil
	}
	if from, to, converts := strings.Cut(name, "2"); converts {
		return findConversion(ptxTypes[from], ptxTypes[to], rounding)
	}
	switch opcode := name[1:]; opcode { // after the f or d of its type
	case "ma", "maf":
		return roundedInstruction("fma", rounding)
	case "add", "sub", "mul", "div", "rcp", "sqrt":
		return roundedInstruction(opcode, rounding)
	case "rsqrt":
		return libm.InDouble(numeric.ReciprocalSqrt)
	}
	return nil
}

func findConversion(from, to, rounding string) call.Entry {
	if from == "" || to == "" {
		return nil
	}
	return ptx.Conversion(to, from, rounding)
}

func roundedInstruction(opcode, rounding string) call.Entry {
	return func(c *call.Call) []emit.Value {
		return ptx.Function(opcode + "." + rounding + "." + ptx.TypeName(c.ResultType(call.Anything), true))(c)
	}
}

// FindMath finds a function of doubles or, with f after its name, of floats.
func FindMath(name string) call.Entry {
	if entry := findOfDoubles(name); entry != nil {
		return entry
	}
	return findOfDoubles(strings.TrimSuffix(name, "f"))
}

// findOfDoubles finds a function by the name of its form for double. The entry takes any float.
func findOfDoubles(name string) call.Entry {
	switch name {
	case "saturate":
		return call.Unary(call.Floats, numeric.Saturate)
	case "half2float":
		return ptx.Function("cvt.f32.f16")
	case "isnand", "isinfd", "signbitd", "isfinited":
		return libm.FindDevice(strings.TrimSuffix(name, "d"))
	case "finite":
		return libm.FindDevice("isfinite")
	case "llrint":
		return toLongLong("rint")
	case "llround":
		return toLongLong("round")
	case "ilogb":
		return ilogb
	case "sincos", "fast_sincos":
		return storingBoth(libm.FindPair("sincos"))
	case "sincospi":
		return storingBoth(libm.SinCosPi())
	case "fast_pow": // by way of a logarithm, so a negative base gives NaN
		return libm.FindDevice("powr")
	case "fast_fdivide":
		return call.Binary(call.Floats, fastDivide)
	}
	return libm.FindDevice(strings.TrimPrefix(name, "fast_"))
}

func toLongLong(round string) call.Entry {
	return func(c *call.Call) []emit.Value {
		x := libm.Apply(c, round, c.Scalar(0, call.Floats))
		return ptx.Expand(c, "cvt.rzi.s64."+ptx.TypeName(x.Type, true), x)
	}
}

// ilogb gives the least integer for NaN, and not the greatest as in OpenCL.
func ilogb(c *call.Call) []emit.Value {
	isNaN := c.IsNaN(c.Scalar(0, call.Floats))
	return []emit.Value{c.Select(isNaN, c.Int(emit.I32, math.MinInt32), libm.Find("ilogb")(c)[0])}
}

// storingBoth takes a float, and a pointer for each result.
func storingBoth(f *libm.Pair) call.Entry {
	return func(c *call.Call) []emit.Value {
		align := c.Scalar(0, call.Floats).Type.Size()
		first, second := f.Results(c)
		c.Store(c.Pointer(1), first, align)
		c.Store(c.Pointer(2), second, align)
		return nil
	}
}

// fastDivide goes by way of a reciprocal, which is flushed when the divisor is huge.
func fastDivide(c *call.Call, x, y emit.Value) emit.Value {
	huge := c.Less(c.Float(y.Type, 0x1p126), c.Abs(y), true)
	return c.Select(huge, c.Mul(x, c.CopySign(c.Float(y.Type, 0), y)), c.Div(x, y, true))
}
