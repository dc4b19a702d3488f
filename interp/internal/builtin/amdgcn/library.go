package amdgcn

// The names of both libraries' functions end in a type, as in sin_f32 and wfred_add_u32.

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func cutType(name string) (stem, typeName string) {
	end := strings.LastIndex(name, "_")
	return name[:max(end, 0)], name[end+1:]
}

// FindOCML finds a function of AMD's math library by its name after "__ocml_".
func FindOCML(name string) call.Entry {
	name, typeName := cutType(name)
	if operation, mode := numeric.CutRounding(name); mode != numeric.DefaultRounding {
		return findRounded(operation, mode)
	}
	name = strings.TrimPrefix(name, "native_")
	switch name {
	case "sincospi":
		return libm.SinCosPi().StoringSecond
	case "recip":
		return call.Unary(call.Floats, numeric.Reciprocal)
	case "min", "max":
		return libm.Find("f" + name)
	}
	if rest, ok := strings.CutPrefix(name, "cvt"); ok { // such as cvtrtz_f32_s64
		rounding, _, _ := strings.Cut(rest, "_")
		_, mode := numeric.CutRounding("_" + rounding)
		return numeric.Conversion{FromSigned: !strings.HasPrefix(typeName, "u"), Rounding: mode}.Expand
	}
	return libm.FindDevice(name)
}

func findRounded(operation string, mode numeric.Rounding) call.Entry {
	arity := numeric.RoundedArity(operation)
	if arity == 0 {
		return nil
	}
	return call.Elementwise(arity, call.Floats, func(c *call.Call, operands []emit.Value) emit.Value {
		return numeric.Rounded(c, operation, mode, operands...)
	})
}

// FindOCKL finds a function of AMD's kernel library by its name after "__ockl_".
func FindOCKL(name string) call.Entry {
	if entry := opencl.FindWorkItem(name); entry != nil {
		return entry
	}
	name, typeName := cutType(name)
	signed := strings.HasPrefix(typeName, "i")
	family, operator, _ := strings.Cut(name, "_")
	switch family {
	case "lane":
		return opencl.FindWorkItem("get_sub_group_local_id")
	case "activelane":
		return activeLane
	case "wfall":
		return vote("vote.all")
	case "wfany":
		return vote("vote.any")
	case "wfred":
		return findReduction(memory.ScopeSubGroup, operator, signed)
	case "wgred":
		return findReduction(memory.ScopeGroup, operator, signed)
	case "mul24":
		return ptx.Function("mul24.lo." + ptx.TypeName(emit.I32, signed))
	}
	return call.WithSign(signed, opencl.FindInteger(name))
}

// activeLane counts the active lanes below the caller.
func activeLane(c *call.Call) []emit.Value {
	scan := collective.Scan{Scope: memory.ScopeSubGroup, Kind: code.Exclusive, Operator: numeric.Add}
	return c.IntegerResult(scan.Of(c, c.Int(emit.I32, 1)))
}

func vote(instruction string) call.Entry {
	return call.ReturningInteger(call.Integers, func(c *call.Call, x emit.Value) emit.Value { return ptx.Expand(c, instruction, x)[0] })
}

// findReduction finds a reduction, which over a work-group is also a barrier.
func findReduction(scope memory.Scope, operator string, signed bool) call.Entry {
	op, ok := numeric.OperatorNamed(operator)
	if !ok {
		return nil
	}
	return call.Unary(call.Numbers, func(c *call.Call, x emit.Value) emit.Value {
		if scope == memory.ScopeGroup {
			collective.SyncThreads(c)
		}
		return collective.Scan{Scope: scope, Kind: code.Reduce, Operator: op, Signed: signed}.Of(c, x)
	})
}
