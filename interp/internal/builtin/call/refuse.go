package call

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// misfit is the panic with which Require abandons an expansion.
type misfit struct{}

// Require refuses the call for its types unless they are as the built-in needs them.
func (c *Call) Require(fits bool) {
	if !fits {
		panic(misfit{})
	}
}

// Refuse refuses the call for a reason other than its types. It does not return.
func (c *Call) Refuse(reason string) { emit.Refuse("%s: %s", c.Name, reason) }

// Checked returns an entry that knows its signature, and that refuses a call whose types do not
// fit: one that fails a Require, gives the builder mismatched operands, or wants another result.
// Every other panic passes through.
func Checked(signature mangling.Signature, entry Entry) Entry {
	return func(c *Call) []emit.Value {
		c.Signature = signature
		defer func() {
			switch cause := recover().(type) {
			case nil:
			case misfit, emit.Mismatch:
				c.refuseTypes()
			default:
				panic(cause)
			}
		}()
		c.requireDeclaredVectors()
		return c.AsResult(entry(c))
	}
}

// requireDeclaredVectors rules out a CPU's calling convention, which may pass a float2 as a double.
func (c *Call) requireDeclaredVectors() {
	for i, param := range c.Params {
		if param.Pointer || param.Width <= 1 {
			continue
		}
		elements := c.Vector(i, Anything)
		packed := len(elements) == 1 && elements[0].Type.Bits == param.Width*param.Type.Bits
		c.Require(!packed)
	}
}

func (c *Call) refuseTypes() {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = formatTypes(scalars.Types(arg))
	}
	emit.Refuse("the built-in %s has no form that takes (%s) and returns %s", c.Name, strings.Join(args, ", "), formatTypes(c.Result))
}

func formatTypes(types []emit.Type) string {
	switch len(types) {
	case 0:
		return "void"
	case 1:
		return formatType(types[0])
	}
	return fmt.Sprintf("<%d x %s>", len(types), formatType(types[0]))
}

func formatType(t emit.Type) string {
	switch t {
	case emit.F16:
		return "half"
	case emit.BF16:
		return "bfloat"
	case emit.F32:
		return "float"
	case emit.F64:
		return "double"
	}
	if Pointers(t) {
		return "ptr"
	}
	return fmt.Sprintf("i%d", t.Bits)
}
