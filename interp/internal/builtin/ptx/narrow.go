package ptx

// The forms of cvt for types that no other instruction computes with.

import (
	"math"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

var float8Pairs = map[string]numeric.Float8{"e4m3x2": numeric.E4M3, "e5m2x2": numeric.E5M2}

// convertFloat8s converts a pair of 8-bit floats to halves, or from halves or two floats.
func convertFloat8s(c *call.Call, in *instruction, name string) emit.Value {
	format := float8Pairs[name]
	ofHalves := in.pair && in.Type == emit.F16
	in.need(len(in.types) == 1 && in.take("rn"))
	finish := func(x emit.Value) emit.Value { return x }
	if in.take("relu") {
		finish = func(x emit.Value) emit.Value { return rectify(c, x) }
	}
	if widens := strings.Contains(in.text, "f16x2."+name); widens {
		in.need(ofHalves)
		halves := scalars.Map(c.Reinterpret([]emit.Value{in.sourceAs(0, emit.I16)}, emit.I8, 2), func(x emit.Value) emit.Value {
			return c.FloatCast(finish(format.Widen(c, x)), emit.F16)
		})
		return c.Extract(halves, 0, emit.I32)
	}
	in.need(in.take("satfinite"))
	var floats []emit.Value
	if ofHalves {
		floats = numeric.CastFloats(c, c.Reinterpret([]emit.Value{in.word(0)}, emit.F16, 2), emit.F32)
	} else {
		in.need(in.Type == emit.F32)
		upper, lower := in.source(0), in.source(1)
		floats = []emit.Value{lower, upper}
	}
	return c.Extract(scalars.Map(floats, func(x emit.Value) emit.Value { return format.Narrow(c, finish(x)) }), 0, emit.I16)
}

func convertToTF32(c *call.Call, in *instruction) emit.Value {
	in.need(len(in.types) == 1 && in.Type == emit.F32 && in.take("rna"))
	rounded := numeric.RoundToTF32(c, in.source(0))
	if in.take("satfinite") {
		return numeric.TruncateToTF32(c, nearestFinite(c, rounded))
	}
	return rounded
}

// nearestFinite replaces an infinity by the number next to it.
func nearestFinite(c *call.Call, x emit.Value) emit.Value {
	return c.Select(numeric.IsInf(c, x), c.CopySign(numeric.JustBelow(c, x.Type, math.Inf(1)), x), x)
}

var packedIntegers = map[string]operandType{
	"s4": {Type: emit.IntType(4), signed: true}, "u4": {Type: emit.IntType(4)},
	"s2": {Type: emit.IntType(2), signed: true}, "u2": {Type: emit.IntType(2)},
}

// convertAndPack saturates two words, and shifts them into a third from below.
func convertAndPack(c *call.Call, in *instruction) emit.Value {
	t, narrowest := packedIntegers[in.takeOneOf("s4", "u4", "s2", "u2")]
	if !narrowest {
		t = in.operandType
	}
	in.need(in.take("sat") && call.Integers(t.Type) && slices.Contains([]int{2, 4, 8, 16}, t.Bits))
	saturated := func(source int) emit.Value {
		return numeric.SaturatingResize(c, in.word(source), t.Type, true, t.signed)
	}
	fields := []emit.Value{saturated(1), saturated(0)}
	if t.Bits < 16 {
		fields = append(fields, in.word(2))
	}
	return c.Extract(fields, 0, emit.I32)
}
