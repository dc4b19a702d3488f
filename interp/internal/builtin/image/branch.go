package image

// A colour or a coordinate is several values, which leave a branch together through variables.

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// newVars returns n variables that start with one value.
func newVars(c *call.Call, n int, initial emit.Value) []emit.Var {
	return scalars.Map(slices.Repeat([]emit.Value{initial}, n), c.NewVar)
}

// setEach gives each variable the value for its index.
func setEach(c *call.Call, vars []emit.Var, value func(i int) emit.Value) {
	for i, v := range vars {
		c.Set(v, value(i))
	}
}

// changeIf returns values, each changed in the lanes where an I1 is true.
func changeIf(c *call.Call, condition emit.Value, values []emit.Value, change func(i int, x emit.Value) emit.Value) []emit.Value {
	return scalars.ReplaceIf(c.Builder, condition, slices.Clone(values), func() []emit.Value {
		changed := make([]emit.Value, len(values))
		for i, x := range values {
			changed[i] = change(i, x)
		}
		return changed
	})
}

func setAll(c *call.Call, vars []emit.Var, values []emit.Value) {
	setEach(c, vars, func(i int) emit.Value { return values[i] })
}

func getAll(c *call.Call, vars []emit.Var) []emit.Value { return scalars.Map(vars, c.Get) }
