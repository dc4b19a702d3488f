package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// SPIR-V's instructions appear in LLVM IR as calls of __spirv_NAME. Most mean what an OpenCL
// function means, but say in their names, and not in their types, which integers are signed. Where
// the result's type is not implied, it follows the name: __spirv_ConvertFToU_Ruint4_sat_rte.

// spirvFunction finds an instruction by its name after "__spirv_".
func spirvFunction(name string) Entry {
	name, decorations, _ := strings.Cut(name, "_R")
	if name, ok := strings.CutPrefix(name, "ocl_"); ok {
		return spirvExtended(name)
	}
	if entry := spirvConversion(name, decorations); entry != nil {
		return entry
	}
	return firstEntry(name, spirvQuery, spirvSynchronization, spirvGroup, spirvArithmetic)
}

// withSign returns an entry that sees all integer arguments as signed, or all as unsigned.
func withSign(signed bool, entry Entry) Entry {
	if entry == nil {
		return nil
	}
	return func(c *Call) []emit.Value {
		view := *c
		view.Params = slices.Repeat([]Param{{Unsigned: !signed}}, len(c.Args))
		return entry(&view)
	}
}

// spirvExtended finds an instruction of the OpenCL.std set.
func spirvExtended(name string) Entry {
	switch name {
	case "fclamp", "fmin_common", "fmax_common":
		return commonFunction(strings.TrimSuffix(name[1:], "_common"))
	case "vloadn", "vload_halfn", "vloada_halfn":
		return func(c *Call) []emit.Value {
			return vectorLoad(vectorLayout{len(c.Result), name != "vloadn", name == "vloada_halfn"})(c.withArgs(c.Args[:2]...))
		}
	case "vstoren", "vstore_half_r", "vstore_halfn", "vstore_halfn_r", "vstorea_halfn", "vstorea_halfn_r":
		return func(c *Call) []emit.Value {
			mode := modeDefault
			if strings.HasSuffix(name, "_r") {
				c.fits(c.immediate(3) < uint64(modeDefault))
				mode = roundingMode(c.immediate(3))
			}
			layout := vectorLayout{len(c.Args[0]), name != "vstoren", strings.HasPrefix(name, "vstorea")}
			return vectorStore(layout, mode)(c.withArgs(c.Args[:3]...))
		}
	}
	if sign, rest, _ := strings.Cut(name, "_"); sign == "s" || sign == "u" {
		return withSign(sign == "s", openCLFunction(rest))
	}
	return openCLFunction(name)
}

func spirvConversion(name, decorations string) Entry {
	var how conversion
	decorations, how.mode = cutRoundingMode(decorations)
	how.saturates = strings.HasSuffix(decorations, "_sat") || strings.HasPrefix(name, "Sat")
	switch name {
	case "ConvertFToU", "ConvertUToF", "UConvert", "FConvert":
	case "ConvertFToS", "ConvertSToF", "SConvert":
		how.fromSigned, how.toSigned = true, true
	case "SatConvertSToU":
		how.fromSigned = true
	case "SatConvertUToS":
		how.toSigned = true
	default:
		return nil
	}
	return each1(overNumbers, func(c *Call, x emit.Value) emit.Value { return c.converted(x, c.resultType(), how) })
}

func spirvArithmetic(name string) Entry {
	switch name = strings.TrimSuffix(name, "KHR"); name {
	case "IsNan", "IsInf", "IsFinite", "IsNormal":
		return spirvBoolean(relationalFunction(strings.ToLower(name)))
	case "SignBitSet":
		return spirvBoolean(relationalFunction("signbit"))
	case "Ordered":
		return spirvBoolean(floatComparison(ir.ORD))
	case "Unordered":
		return spirvBoolean(floatComparison(ir.UNO))
	case "LessOrGreater":
		return spirvBoolean(floatComparison(ir.ONE))
	case "Any", "All":
		return func(c *Call) []emit.Value {
			return relationalFunction(strings.ToLower(name))(c.withArgs(mapScalars(c.Args[0], c.NonZero)))
		}
	case "Dot":
		return geometricFunction("dot")
	case "SDot", "UDot", "SUDot", "SDotAccSat", "UDotAccSat", "SUDotAccSat":
		return func(c *Call) []emit.Value {
			return c.integerDot(name[0] == 'S', strings.HasPrefix(name, "SDot"), strings.HasSuffix(name, "AccSat"))
		}
	case "BitCount":
		return each1(overIntegers, func(c *Call, x emit.Value) emit.Value { return c.Resize(c.Popcount(x), c.resultType(), false) })
	case "BitReverse":
		return integerFunction("bit_reverse")
	case "BitFieldInsert":
		return bitfieldInsert
	case "BitFieldSExtract", "BitFieldUExtract":
		return bitfieldExtract(name == "BitFieldSExtract")
	case "GenericCastToPtrExplicit_ToGlobal", "GenericCastToPtrExplicit_ToLocal", "GenericCastToPtrExplicit_ToPrivate":
		return genericFunction("to_" + strings.ToLower(strings.TrimPrefix(name, "GenericCastToPtrExplicit_To")))
	case "GenericPtrMemSemantics":
		return fenceOfPointer(spirvWorkgroupMemory, spirvCrossWorkgroupMemory)
	}
	return nil
}

// spirvBoolean makes true 1 also in a vector of bytes, which stands for one of booleans.
func spirvBoolean(entry Entry) Entry {
	return func(c *Call) []emit.Value {
		return mapScalars(entry(c), func(x emit.Value) emit.Value { return c.And(x, c.Int(x.Type, 1)) })
	}
}

// Variable returns the entry that gives the whole value of one of SPIR-V's built-in variables, such
// as __spirv_BuiltInGlobalInvocationId, or nil for any other symbol. Its Call has no arguments, and
// the scalars of the variable's type as its Result.
func Variable(symbol string) Entry {
	name, ok := strings.CutPrefix(symbol, "__spirv_")
	if !ok {
		return nil
	}
	if entry := spirvQuery(name); entry != nil {
		return checked(Signature{Name: symbol}, entry)
	}
	return nil
}

// spirvQuery finds a built-in variable in any of its forms: whole, as a function of the dimension,
// or as a function whose name ends in _x, _y or _z.
func spirvQuery(name string) Entry {
	name, axis, _ := strings.Cut(strings.TrimPrefix(name, "BuiltIn"), "_")
	function := spirvQueryName(strings.TrimSuffix(name, "KHR"))
	q, _, hasDimensions := dimensionQuestion(function)
	if !hasDimensions {
		return firstEntry(function, workItemFunction, ballotMaskFunction)
	}
	first := slices.Index([]string{"x", "y", "z"}, axis)
	if first < 0 && axis != "" {
		return nil
	}
	return func(c *Call) (answers []emit.Value) {
		if len(c.Args) > 0 {
			return workItemFunction(function)(c)
		}
		for d := max(first, 0); d < 3 && len(answers) < len(c.Result); d++ {
			answers = append(answers, c.integerResult(c.Query(q, d))...)
		}
		return answers
	}
}

func spirvQueryName(name string) string {
	switch name {
	case "GlobalInvocationId":
		return "get_global_id"
	case "LocalInvocationId":
		return "get_local_id"
	case "WorkgroupId":
		return "get_group_id"
	case "GlobalOffset":
		return "get_global_offset"
	case "GlobalSize":
		return "get_global_size"
	case "WorkgroupSize":
		return "get_local_size"
	case "EnqueuedWorkgroupSize":
		return "get_enqueued_local_size"
	case "NumWorkgroups":
		return "get_num_groups"
	case "WorkDim":
		return "get_work_dim"
	case "GlobalLinearId":
		return "get_global_linear_id"
	case "LocalInvocationIndex":
		return "get_local_linear_id"
	case "SubgroupSize":
		return "get_sub_group_size"
	case "SubgroupMaxSize":
		return "get_max_sub_group_size"
	case "NumSubgroups":
		return "get_num_sub_groups"
	case "NumEnqueuedSubgroups":
		return "get_enqueued_num_sub_groups"
	case "SubgroupId":
		return "get_sub_group_id"
	case "SubgroupLocalInvocationId":
		return "get_sub_group_local_id"
	case "SubgroupEqMask", "SubgroupLtMask", "SubgroupLeMask", "SubgroupGtMask", "SubgroupGeMask":
		return "get_sub_group_" + strings.ToLower(name[len("Subgroup"):][:2]) + "_mask"
	}
	return ""
}

// llvmSPIRV finds the intrinsics that clang's SPIR-V target has for built-in variables.
func llvmSPIRV(name string) Entry {
	name, ok := strings.CutPrefix(name, "spv.")
	if !ok {
		return nil
	}
	switch name {
	case "thread.id":
		name = "GlobalInvocationId"
	case "thread.id.in.group":
		name = "LocalInvocationId"
	case "group.id":
		name = "WorkgroupId"
	default: // the variable's name in lower case, with dots between its words
		words := strings.Split(name, ".")
		for i, word := range words {
			first := min(len(word), 1)
			words[i] = strings.ToUpper(word[:first]) + word[first:]
		}
		name = strings.Join(words, "")
	}
	return spirvQuery(name)
}
