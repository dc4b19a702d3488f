package call

import "github.com/oclsim/oclsim/interp/internal/emit"

// TrapIf ends with a finding the work-items for which an I1 is true.
func (c *Call) TrapIf(condition emit.Value, message string) {
	c.If(condition, func() { c.Trap(message) }, nil)
}

// Repeat builds a loop whose index goes from 0 up to a signed count, and has that count's type.
func (c *Call) Repeat(count emit.Value, body func(index emit.Value)) {
	index := c.NewVar(c.Int(count.Type, 0))
	c.While(func() emit.Value { return c.Less(c.Get(index), count, true) }, func() {
		body(c.Get(index))
		c.Set(index, c.Add(c.Get(index), c.Int(count.Type, 1)))
	})
}
