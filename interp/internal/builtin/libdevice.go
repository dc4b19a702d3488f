package builtin

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// libdeviceFunction finds a function of NVIDIA's device library by its name after "__nv_".
func libdeviceFunction(name string) Entry {
	return firstEntry(name, libdeviceInteger, libdeviceRounded, libdevicePacked, libdeviceMath)
}

// libdeviceMath finds a function of doubles or, with f after its name, of floats.
func libdeviceMath(name string) Entry {
	if entry := libdeviceReal(name); entry != nil {
		return entry
	}
	return libdeviceReal(strings.TrimSuffix(name, "f"))
}

func libdeviceInteger(name string) Entry {
	switch name {
	case "abs", "llabs":
		return each1(overIntegers, (*Call).Abs)
	case "min", "max", "llmin", "llmax", "umin", "umax", "ullmin", "ullmax":
		return each2(overIntegers, func(c *Call, x, y emit.Value) emit.Value {
			return combiner(name[len(name)-3:], name[0] != 'u')(c.Builder, x, y)
		})
	case "hadd", "rhadd", "uhadd", "urhadd":
		return withSign(name[0] != 'u', integerFunction(strings.TrimPrefix(name, "u")))
	case "mulhi", "mul64hi", "umulhi", "umul64hi":
		return withSign(name[0] != 'u', integerFunction("mul_hi"))
	case "mul24":
		return asPTX("mul24.lo.s32")
	case "umul24":
		return asPTX("mul24.lo.u32")
	case "sad":
		return asPTX("sad.s32")
	case "usad":
		return asPTX("sad.u32")
	case "brev", "brevll":
		return each1(overIntegers, (*Call).BitReverse)
	case "clz", "clzll":
		return counted((*Call).LeadingZeros)
	case "popc", "popcll":
		return counted((*Call).Popcount)
	case "ffs", "ffsll":
		return counted(func(c *Call, x emit.Value) emit.Value {
			return c.Select(c.NonZero(x), c.Add(c.TrailingZeros(x), c.Int(x.Type, 1)), x)
		})
	case "byte_perm":
		return each3(overIntegers, func(c *Call, x, y, selectors emit.Value) emit.Value {
			return c.ptx("prmt.b32", x, y, c.masked(selectors, 0x7777))[0]
		})
	case "float_as_int", "float_as_uint", "int_as_float", "uint_as_float", "double_as_longlong", "longlong_as_double", "double2loint":
		return func(c *Call) []emit.Value { return c.resultsFrom(c.registers()) }
	case "double2hiint":
		return func(c *Call) []emit.Value { return []emit.Value{c.Extract(c.Args[0], 32, emit.I32)} }
	case "hiloint2double":
		return ptxOn("mov.b64", 1, 0)
	}
	return nil
}

// counted is the entry of a function whose integer result need not be as wide as its argument.
func counted(count func(*Call, emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value { return c.integerResult(count(c, c.scalar(0))) }
}

// libdeviceRounded finds the functions whose names end in a rounding mode, such as fadd_rd and float2int_rn.
func libdeviceRounded(name string) Entry {
	name, suffix, _ := strings.Cut(strings.Replace(name, "_ieee", "", 1), "_")
	mode, ok := map[string]string{"rn": ".rn", "rz": ".rz", "ru": ".rp", "rd": ".rm"}[suffix]
	if !ok || name == "" {
		return nil
	}
	if from, to, converts := strings.Cut(name, "2"); converts {
		types := map[string]string{"int": ".s32", "uint": ".u32", "ll": ".s64", "ull": ".u64", "half": ".f16", "float": ".f32", "double": ".f64"}
		if from, to = types[from], types[to]; from == "" || to == "" {
			return nil
		}
		if to[1] != 'f' {
			mode += "i"
		}
		return asPTX("cvt" + mode + to + from)
	}
	switch opcode := name[1:]; opcode {
	case "ma", "maf":
		opcode = "fma"
		fallthrough
	case "add", "sub", "mul", "div", "rcp", "sqrt":
		return func(c *Call) []emit.Value { return asPTX(opcode + mode + "." + ptxTypeName(c.resultType(), true))(c) }
	case "rsqrt":
		return inDouble(1, func(c *Call, x []emit.Value) emit.Value { return c.reciprocalOf(c.Sqrt(x[0])) })
	}
	return nil
}

// libdeviceReal finds a function of floats by the name of its form for double.
func libdeviceReal(name string) Entry {
	switch name {
	case "saturate":
		return each1(overFloats, (*Call).saturated)
	case "half2float":
		return asPTX("cvt.f32.f16")
	case "isnand", "isinfd", "signbitd", "isfinited":
		return deviceFunction(strings.TrimSuffix(name, "d"))
	case "finite":
		return deviceFunction("isfinite")
	case "llrint", "llround":
		return func(c *Call) []emit.Value {
			x := c.deviceMath(name[2:], c.scalar(0))
			return c.ptx("cvt.rzi.s64."+ptxTypeName(x.Type, true), x)
		}
	case "ilogb": // NaN gives the least integer, and not the greatest as in OpenCL
		return func(c *Call) []emit.Value {
			return []emit.Value{c.Select(c.IsNaN(c.scalar(0)), c.int32(math.MinInt32), deviceFunction(name)(c)[0])}
		}
	case "sincos", "sincospi", "fast_sincos":
		return func(c *Call) []emit.Value {
			x, suffix := c.scalar(0), strings.TrimPrefix(strings.TrimPrefix(name, "fast_"), "sincos")
			c.Store(c.pointer(1), []emit.Value{c.deviceMath("sin"+suffix, x)}, x.Type.Size())
			c.Store(c.pointer(2), []emit.Value{c.deviceMath("cos"+suffix, x)}, x.Type.Size())
			return nil
		}
	case "fast_pow": // by way of a logarithm, so a negative base gives NaN
		return deviceFunction("powr")
	case "fast_fdivide": // by way of a reciprocal, which is flushed when the divisor is huge
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value {
			huge := c.Less(c.Float(y.Type, 0x1p126), c.Abs(y), true)
			return c.Select(huge, c.Mul(x, c.CopySign(c.Float(y.Type, 0), y)), c.Div(x, y, true))
		})
	}
	return deviceFunction(strings.TrimPrefix(name, "fast_"))
}

// deviceFunction finds a mathematical function that libdevice or OCML has, by its name in either.
func deviceFunction(name string) Entry {
	switch name {
	case "isnan":
		return counted((*Call).IsNaN)
	case "isinf":
		return counted((*Call).infinite)
	case "isfinite":
		return counted(func(c *Call, x emit.Value) emit.Value { return c.inFloatClasses(x, finiteClasses) })
	case "signbit":
		return counted((*Call).topBit)
	case "rcbrt":
		return inDouble(1, func(c *Call, x []emit.Value) emit.Value { return c.reciprocalOf(c.deviceMath("cbrt", x[0])) })
	case "norm3d", "len3":
		return inDouble(3, (*Call).euclidean)
	case "norm4d", "len4":
		return inDouble(4, (*Call).euclidean)
	case "rhypot":
		return inDouble(2, (*Call).reciprocalEuclidean)
	case "rnorm3d", "rlen3":
		return inDouble(3, (*Call).reciprocalEuclidean)
	case "rnorm4d", "rlen4":
		return inDouble(4, (*Call).reciprocalEuclidean)
	case "powi":
		name = "pown"
	case "nearbyint":
		name = "rint"
	case "scalbn":
		name = "ldexp"
	case "fmuladd":
		name = "mad"
	}
	return firstEntry(name, specialFunction, mathFunction)
}

// deviceMath applies a function to values, and returns one of the first's type.
func (c *Call) deviceMath(name string, x ...emit.Value) emit.Value {
	view := *c
	view.Params, view.Result = nil, []emit.Type{x[0].Type}
	view.Args = mapScalars(x, func(v emit.Value) []emit.Value { return []emit.Value{v} })
	return deviceFunction(name)(&view)[0]
}

// inDouble is each for a function that is computed in double precision whatever its type.
func inDouble(n int, f func(c *Call, x []emit.Value) emit.Value) Entry {
	return each(n, overFloats, func(c *Call, x []emit.Value) emit.Value { return c.FloatCast(f(c, c.floatsAs(x, emit.F64)), x[0].Type) })
}

// scaledLength returns a vector's length times scale, which keeps the steps from overflowing.
func (c *Call) scaledLength(x []emit.Value) (length, scale emit.Value) {
	greatest := c.fold(mapScalars(x, c.Abs), func(c *Call, x, y emit.Value) emit.Value { return c.Max(x, y, true) })
	scale = c.Select(c.Less(c.Float(emit.F64, 0x1p1000), greatest, true), c.Float(emit.F64, 0.25), c.Float(emit.F64, 1))
	x = mapScalars(x, func(v emit.Value) emit.Value { return c.Mul(v, scale) })
	return c.fold(x, func(c *Call, x, y emit.Value) emit.Value { return c.deviceMath("hypot", x, y) }), scale
}

func (c *Call) euclidean(x []emit.Value) emit.Value {
	length, scale := c.scaledLength(x)
	return c.Div(length, scale, true)
}

func (c *Call) reciprocalEuclidean(x []emit.Value) emit.Value {
	length, scale := c.scaledLength(x)
	return c.Div(scale, length, true)
}

// libdevicePacked finds the functions on the two or four fields of a word, such as vaddss4.
func libdevicePacked(name string) Entry {
	name, count := cutVectorWidth(name)
	name, ok := strings.CutPrefix(name, "v")
	field := packedOperation(name)
	if !ok || field == nil || count != 2 && count != 4 {
		return nil
	}
	t := emit.IntType(32 / count)
	return func(c *Call) []emit.Value {
		c.alike(overIntegers, c.Args...)
		x, y := c.Reinterpret(c.Args[0], t, count), c.Reinterpret(c.Args[len(c.Args)-1], t, count)
		for i := range x {
			x[i] = field(c, x[i], y[i])
		}
		if strings.HasPrefix(name, "sad") {
			return []emit.Value{c.fold(mapScalars(x, func(v emit.Value) emit.Value { return c.Resize(v, emit.I32, false) }), (*Call).Add)}
		}
		return c.Reinterpret(x, emit.I32, 1)
	}
}

// packedOperation returns what a packed function does to one field. One that takes a single word
// gets its field twice.
func packedOperation(name string) func(c *Call, x, y emit.Value) emit.Value {
	signed := strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "us")
	with := func(op binaryOp) func(c *Call, x, y emit.Value) emit.Value {
		return func(c *Call, x, y emit.Value) emit.Value { return op(c, x, y, signed) }
	}
	switch name {
	case "add":
		return (*Call).Add
	case "sub":
		return (*Call).Sub
	case "addss", "addus":
		return with((*Call).saturatingAdd)
	case "subss", "subus":
		return with((*Call).saturatingSub)
	case "maxs", "maxu":
		return with((*Call).Max)
	case "mins", "minu":
		return with((*Call).Min)
	case "absdiffs", "absdiffu", "sads", "sadu":
		return with((*Call).distance)
	case "abs":
		return func(c *Call, x, _ emit.Value) emit.Value { return c.Abs(x) }
	case "neg":
		return func(c *Call, x, _ emit.Value) emit.Value { return c.Neg(x) }
	case "absss":
		return func(c *Call, x, _ emit.Value) emit.Value { return c.saturatingResize(c.Abs(x), x.Type, false, true) }
	case "negss":
		return func(c *Call, x, _ emit.Value) emit.Value { return c.saturatingSub(c.Int(x.Type, 0), x, true) }
	case "haddu", "avgs", "avgu": // an average rounds away from zero
		return func(c *Call, x, y emit.Value) emit.Value {
			sum := c.Add(c.Resize(x, emit.I32, signed), c.Resize(y, emit.I32, signed))
			if name != "haddu" {
				sum = c.Add(sum, c.Resize(c.Not(c.topBit(sum)), emit.I32, false))
			}
			return c.Resize(c.ShiftRight(sum, 1, true), x.Type, false)
		}
	}
	if len(name) < 5 || name[:3] != "cmp" && name[:3] != "set" {
		return nil
	}
	return func(c *Call, x, y emit.Value) emit.Value {
		return c.Resize(c.ptx("setp."+name[3:5]+"."+ptxTypeName(x.Type, signed), x, y)[0], x.Type, name[:3] == "cmp")
	}
}
