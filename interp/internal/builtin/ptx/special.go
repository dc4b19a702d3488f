package ptx

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

var launchRegisters = map[string]code.Question{
	"tid": code.LocalID, "ntid": code.LocalSize, "ctaid": code.GroupID, "nctaid": code.NumGroups,
}

var axes = map[string]int{"x": 0, "y": 1, "z": 2}

// ReadSpecial returns the entry that reads a special register, named without its %.
func ReadSpecial(name string) call.Entry {
	return func(c *call.Call) []emit.Value {
		value, known := specialRegister(c, name)
		if !known {
			emit.Refuse("the special register %%%s is not supported", name)
		}
		return c.IntegerResult(value)
	}
}

// clockStep is how far a thread's clock advances with each reading, so that runs repeat and a wait
// on it ends.
const clockStep = 1000

// underscoredRegisters turns the dots of an intrinsic's name back into PTX's underscores.
var underscoredRegisters = strings.NewReplacer("lanemask.", "lanemask_", "globaltimer.", "globaltimer_")

// specialRegister returns a time as an I64, and an id, size or mask as an I32.
func specialRegister(c *call.Call, name string) (emit.Value, bool) {
	name = underscoredRegisters.Replace(name)
	name, axis, _ := strings.Cut(name, ".")
	if dimension, ok := axes[axis]; ok {
		q, ok := launchRegisters[name]
		return c.Resize(c.Query(q, dimension), emit.I32, false), ok
	}
	if relation, ok := strings.CutPrefix(name, "lanemask_"); ok && collective.LaneMasks[relation] != nil {
		return collective.LaneMasks[relation](c, emit.I32), true
	}
	switch name {
	case "laneid":
		return collective.SubGroupLocalID(c), true
	case "warpid":
		return collective.SubGroupID(c), true
	case "warpsize", "WARP_SZ":
		return collective.FullSubGroupSize(c), true
	case "clock", "clock64", "globaltimer", "globaltimer_lo":
		return c.Mul(c.Tick(), c.Int(emit.I64, clockStep)), true
	case "clock_hi", "globaltimer_hi":
		return c.ShiftRight(c.Mul(c.Tick(), c.Int(emit.I64, clockStep)), 32, false), true
	case "nwarpid":
		return collective.SubGroupCount(c, code.EnqueuedLocalSize), true
	case "smid":
		return c.Int(emit.I32, 0), true
	case "nsmid":
		return c.Int(emit.I32, 1), true
	case "dynamic_smem_size":
		return c.Resize(c.Query(code.SharedMemSize, 0), emit.I32, false), true
	}
	return emit.Value{}, false
}
