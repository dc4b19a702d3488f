package main

import (
	"slices"
	"strings"
)

// op describes a lane operation once. The scalar form and the portable loop come from expr.
type op struct {
	name string
	// sig gives the Go types of the operands a, b and c, then of the result.
	sig  string
	expr string
	rule string // a lanes.Rule: how undefined bits reach the result
	// traits holds "commutes", and "costly" where skipping idle lanes pays.
	traits string
}

// In these tables # is the width, and U, S and F are its unsigned, signed and float types.
var bothWidths = []op{
	{"Add#", "U U U", "a + b", "RuleAdd", "commutes"},
	{"Sub#", "U U U", "a - b", "RuleSub", ""},
	{"Mul#", "U U U", "a * b", "RuleMul", "commutes"},
	{"MulAdd#", "U U U U", "a*b + c", "RuleMulAdd", ""},
	{"UMulHi#", "U U U", "umulHi#(a, b)", "RuleAll", "commutes"},
	{"SMulHi#", "S S S", "smulHi#(a, b)", "RuleAll", "commutes"},
	{"UDiv#", "U U U", "quotient(a, b)", "RuleAll", "costly"},
	{"SDiv#", "S S S", "quotient(a, b)", "RuleAll", "costly"},
	{"URem#", "U U U", "remainder(a, b)", "RuleAll", "costly"},
	{"SRem#", "S S S", "remainder(a, b)", "RuleAll", "costly"},
	{"And#", "U U U", "a & b", "RuleAnd", "commutes"},
	{"Or#", "U U U", "a | b", "RuleOr", "commutes"},
	{"Xor#", "U U U", "a ^ b", "RuleXor", "commutes"},
	{"Shl#", "U U U", "a << (b % #)", "RuleShift", ""},
	{"LShr#", "U U U", "a >> (b % #)", "RuleShift", ""},
	{"AShr#", "S U S", "a >> (b % #)", "RuleShift", ""},
	{"RotL#", "U U U", "bits.RotateLeft#(a, int(b%#))", "RuleShift", ""},
	{"UMin#", "U U U", "min(a, b)", "RuleAll", "commutes"},
	{"UMax#", "U U U", "max(a, b)", "RuleAll", "commutes"},
	{"SMin#", "S S S", "min(a, b)", "RuleAll", "commutes"},
	{"SMax#", "S S S", "max(a, b)", "RuleAll", "commutes"},
	{"Popcount#", "U U", "uint#(bits.OnesCount#(a))", "RuleAll", ""},
	{"Clz#", "U U", "uint#(bits.LeadingZeros#(a))", "RuleCount", ""},
	{"Ctz#", "U U", "uint#(bits.TrailingZeros#(a))", "RuleCount", ""},
	{"BitReverse#", "U U", "bits.Reverse#(a)", "RuleMove", ""},
	{"Eq#", "U U bool", "a == b", "RuleEqual", "commutes"},
	{"Ne#", "U U bool", "a != b", "RuleEqual", "commutes"},
	{"ULt#", "U U bool", "a < b", "RuleUnsignedOrder", ""},
	{"ULe#", "U U bool", "a <= b", "RuleUnsignedOrder", ""},
	{"SLt#", "S S bool", "a < b", "RuleSignedOrder", ""},
	{"SLe#", "S S bool", "a <= b", "RuleSignedOrder", ""},
	{"Select#", "bool U U U", "choose(a, b, c)", "RuleSelect", ""},

	{"FAdd#", "F F F", "a + b", "RuleAll", "commutes"},
	{"FSub#", "F F F", "a - b", "RuleAll", ""},
	{"FMul#", "F F F", "a * b", "RuleAll", "commutes"},
	{"FDiv#", "F F F", "a / b", "RuleAll", ""},
	{"FMulAdd#", "F F F F", "float#(a*b) + c", "RuleAll", ""},
	{"FMA#", "F F F F", "fma#(a, b, c)", "RuleAll", ""},
	{"FSqrt#", "F F", "float#(math.Sqrt(float64(a)))", "RuleAll", ""},
	{"FMin#", "F F F", "minNumber(a, b)", "RuleAll", "commutes"},
	{"FMax#", "F F F", "maxNumber(a, b)", "RuleAll", "commutes"},
	{"FFloor#", "F F", "float#(math.Floor(float64(a)))", "RuleAll", ""},
	{"FCeil#", "F F", "float#(math.Ceil(float64(a)))", "RuleAll", ""},
	{"FTrunc#", "F F", "float#(math.Trunc(float64(a)))", "RuleAll", ""},
	{"FRoundEven#", "F F", "float#(math.RoundToEven(float64(a)))", "RuleAll", ""},
	{"FEq#", "F F bool", "a == b", "RuleAll", "commutes"},
	{"FLt#", "F F bool", "a < b", "RuleAll", ""},
	{"FLe#", "F F bool", "a <= b", "RuleAll", ""},

	{"S32ToF#", "int32 F", "float#(a)", "RuleAll", ""},
	{"U32ToF#", "uint32 F", "float#(a)", "RuleAll", ""},
	{"S64ToF#", "int64 F", "float#(a)", "RuleAll", ""},
	{"U64ToF#", "uint64 F", "float#(a)", "RuleAll", ""},
	{"F#ToS32", "F int32", "int32(saturate(float64(a), math.MinInt32, math.MaxInt32))", "RuleAll", ""},
	{"F#ToU32", "F uint32", "uint32(saturate(float64(a), 0, math.MaxUint32))", "RuleAll", ""},
}

var oneWidth = []op{
	{"F64ToS64", "float64 int64", "toInt64(a)", "RuleAll", ""},
	{"F64ToU64", "float64 uint64", "toUint64(a)", "RuleAll", ""},
	{"F32ToF64", "float32 float64", "float64(a)", "RuleAll", ""},
	{"F64ToF32", "float64 float32", "float32(a)", "RuleAll", ""},
	{"HalfToF32", "uint32 float32", "fromHalf(a)", "RuleAll", ""},
	{"F32ToHalf", "float32 uint32", "toHalf(a)", "RuleHalf", ""},
	{"ZExt", "uint32 uint64", "uint64(a)", "RuleMove", ""},
	{"SExt", "int32 int64", "int64(a)", "RuleMove", ""},
	{"Low", "uint64 uint32", "uint32(a)", "RuleMove", ""},
	{"High", "uint64 uint32", "uint32(a >> 32)", "RuleMove", ""},
	{"Pack", "uint32 uint32 uint64", "uint64(a) | uint64(b)<<32", "RuleMove", ""},

	// A "word" is 32 booleans at once, of which the scalar form keeps one.
	{"AndBool", "word word word", "a & b", "RuleAnd", "commutes"},
	{"OrBool", "word word word", "a | b", "RuleOr", "commutes"},
	{"XorBool", "word word word", "a ^ b", "RuleXor", "commutes"},
	{"SelectBool", "word word word word", "a&b | ^a&c", "RuleSelect", ""},
}

// allOps returns the table, with each 32-bit op directly before its 64-bit twin.
func allOps() []op {
	var ops []op
	for _, o := range bothWidths {
		for _, width := range []string{"32", "64"} {
			types := strings.NewReplacer("U", "uint"+width, "S", "int"+width, "F", "float"+width)
			fill := func(s string) string { return strings.ReplaceAll(s, "#", width) }
			ops = append(ops, op{fill(o.name), types.Replace(o.sig), fill(o.expr), o.rule, o.traits})
		}
	}
	return slices.Concat(ops, oneWidth, mathOps())
}

func (o op) operands() []string {
	types := strings.Fields(o.sig)
	return types[:len(types)-1]
}

func (o op) result() string {
	types := strings.Fields(o.sig)
	return types[len(types)-1]
}

// class returns the lanes.Class that holds a Go type.
func class(goType string) string {
	if goType == "bool" || goType == "word" {
		return "Bool"
	}
	return "W" + goType[len(goType)-2:]
}
