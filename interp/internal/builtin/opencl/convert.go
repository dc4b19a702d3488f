package opencl

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

var scalarTypes = map[string]emit.Type{
	"char": emit.I8, "short": emit.I16, "int": emit.I32, "long": emit.I64,
	"uchar": emit.I8, "ushort": emit.I16, "uint": emit.I32, "ulong": emit.I64,
	"half": emit.F16, "float": emit.F32, "double": emit.F64,
}

// findConversion finds convert_TYPE[N][_sat][_MODE].
func findConversion(name string) call.Entry {
	name, ok := strings.CutPrefix(name, "convert_")
	if !ok {
		return nil
	}
	name, mode := numeric.CutRounding(name)
	name, saturates := strings.CutSuffix(name, "_sat")
	name, width := mangling.CutVectorWidth(name)
	t, ok := scalarTypes[name]
	if !ok {
		return nil
	}
	toSigned := !strings.HasPrefix(name, "u")
	return call.Unary(call.Numbers, func(c *call.Call, x emit.Value) emit.Value {
		c.Require(len(c.Arg(0)) == width)
		how := numeric.Conversion{FromSigned: c.Signed(0), ToSigned: toSigned, Saturates: saturates, Rounding: mode}
		return numeric.Convert(c, x, t, how)
	})
}
