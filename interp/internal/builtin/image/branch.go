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
	vars := scalars.Map(values, c.NewVar)
	c.If(condition, func() {
		setEach(c, vars, func(i int) emit.Value { return change(i, values[i]) })
	}, nil)
	return scalars.Map(vars, c.Get)
}

func setAll(c *call.Call, vars []emit.Var, values []emit.Value) {
	setEach(c, vars, func(i int) emit.Value { return values[i] })
}

func getAll(c *call.Call, vars []emit.Var) []emit.Value { return scalars.Map(vars, c.Get) }

// repeat builds a loop whose I32 index goes from 0 up to count.
func repeat(c *call.Call, count emit.Value, body func(index emit.Value)) {
	index := c.NewVar(c.Int(emit.I32, 0))
	c.While(func() emit.Value { return c.Less(c.Get(index), count, false) }, func() {
		body(c.Get(index))
		c.Set(index, c.Add(c.Get(index), c.Int(emit.I32, 1)))
	})
}
