package opencl

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// An IntegerDot is a function of cl_khr_integer_dot_product. It multiplies two vectors, or two
// scalars that each hold four bytes.
type IntegerDot struct {
	XSigned, YSigned bool
	Accumulates      bool // a third argument is added, with saturation
}

// findIntegerDot finds those of the functions that are not called dot.
func findIntegerDot(name string) call.Entry {
	if name == "dot_acc_sat" {
		return func(c *call.Call) []emit.Value {
			return IntegerDot{XSigned: c.Signed(0), YSigned: c.Signed(1), Accumulates: true}.Expand(c)
		}
	}
	stem, signs, _ := strings.Cut(name, "_4x8packed_")
	if stem != "dot" && stem != "dot_acc_sat" {
		return nil
	}
	dot := IntegerDot{Accumulates: stem == "dot_acc_sat"}
	switch signs {
	case "uu_uint":
	case "us_int":
		dot.YSigned = true
	case "su_int":
		dot.XSigned = true
	case "ss_int":
		dot.XSigned, dot.YSigned = true, true
	default:
		return nil
	}
	return dot.Expand
}

// Expand is the function's entry.
func (d IntegerDot) Expand(c *call.Call) []emit.Value {
	x, y := vectorPair(c, call.Integers)
	t := c.ResultType(call.Integers)
	if len(x) == 1 {
		x, y = c.Reinterpret(x, emit.I8, 4), c.Reinterpret(y, emit.I8, 4)
	}
	sum := numeric.IntegerDot(c, c.Int(t, 0), x, y, d.XSigned, d.YSigned)
	if d.Accumulates {
		sum = numeric.SaturatingAdd(c, sum, c.Scalar(2, call.Only(t)), d.XSigned || d.YSigned)
	}
	return []emit.Value{sum}
}
