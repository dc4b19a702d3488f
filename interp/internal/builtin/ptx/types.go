package ptx

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// An operandType is a type that an instruction names.
type operandType struct {
	emit.Type
	signed bool
	pair   bool // two 16-bit floats in a word
}

func parseType(name string) (operandType, bool) {
	name, pair := strings.CutSuffix(name, "x2")
	t := operandType{pair: pair}
	switch name {
	case "pred":
		t.Type = emit.I1
	case "bf16":
		t.Type = emit.BF16
	case "f16":
		t.Type = emit.F16
	case "f32":
		t.Type = emit.F32
	case "f64":
		t.Type = emit.F64
	case "b8", "b16", "b32", "b64", "b128", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64":
		width, _ := strconv.Atoi(name[1:])
		t.Type = emit.IntType(width)
		t.signed = name[0] == 's'
	default:
		return t, false
	}
	return t, !pair || t.IsFloat() && t.Bits == 16
}

// IsType reports whether a name is one of PTX's types.
func IsType(name string) bool {
	_, ok := parseType(name)
	return ok
}

// TypeName returns PTX's name for a type.
func TypeName(t emit.Type, signed bool) string {
	prefix := "u"
	switch {
	case t.Kind == emit.BFloat:
		prefix = "bf"
	case t.Kind == emit.Float:
		prefix = "f"
	case signed:
		prefix = "s"
	}
	return prefix + strconv.Itoa(t.Bits)
}
