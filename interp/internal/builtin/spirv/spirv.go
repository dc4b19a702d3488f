// Package spirv has SPIR-V's instructions, which appear in LLVM IR as calls of __spirv_NAME.
//
// Most mean what an OpenCL function means, but say in their names, and not in their types, which
// integers are signed. Where the result's type is not implied, it follows the name:
// __spirv_ConvertFToU_Ruint4_sat_rte.
package spirv

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Find finds an instruction by its name after "__spirv_".
func Find(name string) call.Entry {
	name, decorations, _ := strings.Cut(name, "_R")
	if name, ok := strings.CutPrefix(name, "ocl_"); ok {
		return findExtended(name)
	}
	if entry := findConversion(name, decorations); entry != nil {
		return entry
	}
	return call.First(name, FindVariable, findSynchronization, findGroup, findArithmetic)
}

// findExtended finds an instruction of the OpenCL.std set.
func findExtended(name string) call.Entry {
	switch name {
	case "fclamp":
		return opencl.Find("clamp")
	case "fmin_common":
		return opencl.Find("min")
	case "fmax_common":
		return opencl.Find("max")
	case "vloadn", "vload_halfn", "vloada_halfn":
		return func(c *call.Call) []emit.Value { // the third argument repeats the result's width
			return vectorAccess(name, len(c.Result)).Load(c.FirstArgs(2))
		}
	case "vstoren", "vstore_half_r", "vstore_halfn", "vstore_halfn_r", "vstorea_halfn", "vstorea_halfn_r":
		return func(c *call.Call) []emit.Value {
			access := vectorAccess(name, len(c.Arg(0)))
			if strings.HasSuffix(name, "_r") {
				access.Rounding = roundingArg(c, 3)
			}
			return access.Store(c.FirstArgs(3))
		}
	}
	if sign, rest, _ := strings.Cut(name, "_"); sign == "s" || sign == "u" {
		return call.WithSign(sign == "s", opencl.Find(rest))
	}
	return opencl.Find(name)
}

func vectorAccess(name string, width int) opencl.VectorAccess {
	return opencl.VectorAccess{Width: width, Halves: strings.Contains(name, "_half"), Aligned: strings.Contains(name, "a_half")}
}

// roundingModes is indexed by FP Rounding Mode.
var roundingModes = []numeric.Rounding{
	0: numeric.NearestEven,
	1: numeric.TowardsZero,
	2: numeric.TowardsPositive,
	3: numeric.TowardsNegative,
}

func roundingArg(c *call.Call, i int) numeric.Rounding {
	mode := c.Immediate(i)
	c.Require(mode < uint64(len(roundingModes)))
	return roundingModes[mode]
}

func findConversion(name, decorations string) call.Entry {
	decorations, mode := numeric.CutRounding(decorations)
	how := numeric.Conversion{Rounding: mode, Saturates: strings.HasSuffix(decorations, "_sat") || strings.HasPrefix(name, "Sat")}
	switch name {
	case "ConvertFToU", "ConvertUToF", "UConvert", "FConvert":
	case "ConvertFToS", "ConvertSToF", "SConvert":
		how.FromSigned, how.ToSigned = true, true
	case "SatConvertSToU":
		how.FromSigned = true
	case "SatConvertUToS":
		how.ToSigned = true
	default:
		return nil
	}
	return how.Expand
}

func findArithmetic(name string) call.Entry {
	name = strings.TrimSuffix(name, "KHR")
	switch name {
	case "IsNan", "IsInf", "IsFinite", "IsNormal":
		return relational(strings.ToLower(name))
	case "SignBitSet":
		return relational("signbit")
	case "Ordered":
		return relational("isordered")
	case "Unordered":
		return relational("isunordered")
	case "LessOrGreater":
		return relational("islessgreater")
	case "Any", "All":
		return ofBooleans(opencl.Find(strings.ToLower(name)))
	case "Dot":
		return opencl.Find("dot")
	case "UDot", "UDotAccSat":
		return opencl.IntegerDot{Accumulates: name == "UDotAccSat"}.Expand
	case "SDot", "SDotAccSat":
		return opencl.IntegerDot{XSigned: true, YSigned: true, Accumulates: name == "SDotAccSat"}.Expand
	case "SUDot", "SUDotAccSat":
		return opencl.IntegerDot{XSigned: true, Accumulates: name == "SUDotAccSat"}.Expand
	case "BitCount":
		return call.Unary(call.Integers, func(c *call.Call, x emit.Value) emit.Value {
			return c.Resize(c.Popcount(x), c.ResultType(call.Integers), false)
		})
	case "BitReverse":
		return opencl.Find("bit_reverse")
	case "BitFieldInsert":
		return opencl.Find("bitfield_insert")
	case "BitFieldSExtract":
		return opencl.Find("bitfield_extract_signed")
	case "BitFieldUExtract":
		return opencl.Find("bitfield_extract_unsigned")
	case "GenericCastToPtrExplicit_ToGlobal":
		return opencl.Find("to_global")
	case "GenericCastToPtrExplicit_ToLocal":
		return opencl.Find("to_local")
	case "GenericCastToPtrExplicit_ToPrivate":
		return opencl.Find("to_private")
	case "GenericPtrMemSemantics":
		return storageSemantics.OfPointer
	}
	return nil
}

// relational returns an OpenCL function for which true is 1 also in a vector of bytes, which stands
// for one of booleans.
func relational(name string) call.Entry {
	entry := opencl.Find(name)
	return func(c *call.Call) []emit.Value {
		return scalars.Map(entry(c), func(x emit.Value) emit.Value { return numeric.Masked(c, x, 1) })
	}
}

// ofBooleans gives an entry its first argument as a vector of I1.
func ofBooleans(entry call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		return entry(c.WithArgs(scalars.Map(c.Vector(0, call.Integers), c.NonZero)))
	}
}
