// Package nvvm has the intrinsics of LLVM's NVPTX target, and the functions of CUDA's device runtime.
// Most are translated by name to an instruction of package ptx.
package nvvm

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Find finds an intrinsic by its name after "llvm.nvvm.".
func Find(name string) call.Entry {
	if register, ok := strings.CutPrefix(name, "read.ptx.sreg."); ok {
		return ptx.ReadSpecial(register)
	}
	if ptx.NeedsHopper(name) {
		return ptx.Function(name) // which refuses it
	}
	words := strings.Split(name, ".")
	switch words[0] {
	case "barrier0", "barrier", "bar":
		return findBarrier(words)
	case "mbarrier":
		return ptx.Function(instructionNames.Replace(name) + ".b64")
	case "cp":
		return findCopy(name)
	case "shfl", "vote", "match":
		return warpFunction(words)
	case "redux":
		return warpReduction(words[len(words)-1])
	case "mma", "wmma", "ldmatrix", "movmatrix":
		return findMatrix(words)
	case "atomic":
		return findAtomic(words[1:])
	case "ldg", "ldu":
		return func(c *call.Call) []emit.Value {
			align := int64(c.Immediate(1))
			c.Here.NonCoherent = true
			return c.Load(c.Pointer(0), c.ResultType(call.Anything), len(c.Result), align)
		}
	case "ptr", "bitcast":
		return ptx.Move
	case "membar", "fence", "isspacep", "activemask", "nanosleep", "prefetch":
		return ptx.Function(name)
	case "reflect":
		return call.Constant(0)
	}
	return call.First(name, findRenamed, findFloat8Conversion, findConversion, findArithmetic)
}

// warpFunction moves the mask, which is an intrinsic's first argument, to the end.
func warpFunction(words []string) call.Entry {
	if words[0] != "vote" { // its type is i32, f32 or i64, with p if there is a second result
		last := len(words) - 1
		words[last] = "b" + strings.Trim(words[last], "ifp")
	}
	entry := ptx.Function(strings.Join(words, "."))
	if !slices.Contains(words, "sync") {
		return entry
	}
	arity := 2
	if words[0] == "shfl" {
		arity = 4
	}
	return func(c *call.Call) []emit.Value {
		c.Arity(arity)
		mask := c.Arg(0)
		return entry(c.WithArgs(append(slices.Clone(c.Args[1:]), mask)...))
	}
}

func warpReduction(operator string) call.Entry {
	operator, unsigned := strings.CutPrefix(operator, "u")
	return ptx.Function("redux.sync." + operator + "." + ptx.TypeName(emit.I32, !unsigned))
}

// findAtomic takes the words of load.inc.32.p0 or add.gen.i.cta.i32.p0.
func findAtomic(words []string) call.Entry {
	if len(words) < 3 {
		return nil
	}
	operator := words[0]
	scope := "gpu"
	if operator == "load" {
		operator = words[1]
	} else if slices.Contains(words, "cta") {
		scope = "cta"
	}
	return func(c *call.Call) []emit.Value {
		t := ptx.TypeName(c.ResultType(call.Anything), true)
		return ptx.Function("atom." + scope + "." + operator + "." + t)(c)
	}
}
