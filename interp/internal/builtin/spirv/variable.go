package spirv

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// vectorVariables has the OpenCL function for each built-in variable with an element for each dimension.
var vectorVariables = map[string]string{
	"GlobalInvocationId":    "get_global_id",
	"LocalInvocationId":     "get_local_id",
	"WorkgroupId":           "get_group_id",
	"GlobalOffset":          "get_global_offset",
	"GlobalSize":            "get_global_size",
	"WorkgroupSize":         "get_local_size",
	"EnqueuedWorkgroupSize": "get_enqueued_local_size",
	"NumWorkgroups":         "get_num_groups",
}

// plainVariables has the OpenCL function for each of the others.
var plainVariables = map[string]string{
	"WorkDim":                   "get_work_dim",
	"GlobalLinearId":            "get_global_linear_id",
	"LocalInvocationIndex":      "get_local_linear_id",
	"SubgroupSize":              "get_sub_group_size",
	"SubgroupMaxSize":           "get_max_sub_group_size",
	"NumSubgroups":              "get_num_sub_groups",
	"NumEnqueuedSubgroups":      "get_enqueued_num_sub_groups",
	"SubgroupId":                "get_sub_group_id",
	"SubgroupLocalInvocationId": "get_sub_group_local_id",
	"SubgroupEqMask":            "get_sub_group_eq_mask",
	"SubgroupLtMask":            "get_sub_group_lt_mask",
	"SubgroupLeMask":            "get_sub_group_le_mask",
	"SubgroupGtMask":            "get_sub_group_gt_mask",
	"SubgroupGeMask":            "get_sub_group_ge_mask",
}

// FindVariable finds a built-in variable, by its name after "__spirv_", in any of its forms: whole,
// as a function of the dimension, or as a function whose name ends in _x, _y or _z.
func FindVariable(name string) call.Entry {
	name, axis, _ := strings.Cut(strings.TrimPrefix(name, "BuiltIn"), "_")
	name = strings.TrimSuffix(name, "KHR")
	if function, ok := plainVariables[name]; ok {
		return opencl.Find(function)
	}
	function, ok := vectorVariables[name]
	if !ok {
		return nil
	}
	switch axis {
	case "", "x":
		return fromDimension(0, opencl.Find(function))
	case "y":
		return fromDimension(1, opencl.Find(function))
	case "z":
		return fromDimension(2, opencl.Find(function))
	}
	return nil
}

// fromDimension gives as many dimensions as the result has, from first on, unless an argument names one.
func fromDimension(first int, function call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		if len(c.Args) > 0 {
			return function(c)
		}
		c.Require(len(c.Result) > 0 && first+len(c.Result) <= 3)
		var elements []emit.Value
		for i := range c.Result {
			dimension := c.Int(emit.I32, int64(first+i))
			elements = append(elements, function(c.WithScalars(dimension))...)
		}
		return elements
	}
}

// FindIntrinsic finds what clang's SPIR-V target calls for a built-in variable, by its name after
// "llvm.spv.". Most are the variable's name in lower case, with dots between its words.
func FindIntrinsic(name string) call.Entry {
	name = mangling.WithoutTypeSuffixes(name)
	switch name {
	case "thread.id":
		return FindVariable("GlobalInvocationId")
	case "thread.id.in.group":
		return FindVariable("LocalInvocationId")
	case "group.id":
		return FindVariable("WorkgroupId")
	}
	var variable strings.Builder
	for word := range strings.SplitSeq(name, ".") {
		if word != "" {
			variable.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return FindVariable(variable.String())
}
