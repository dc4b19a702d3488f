package ptx

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findConversion finds the instructions that move and convert.
func findConversion(opcode string) operation {
	switch opcode {
	case "mov":
		return move
	case "cvt":
		return single(convert)
	}
	return nil
}

// Conversion returns the entry of cvt between two of PTX's types. Its modifiers start with a rounding
// mode such as rn, which becomes rni for an integer.
func Conversion(to, from, modifiers string) call.Entry {
	words := strings.Split(modifiers, ".")
	if t, _ := parseType(to); !t.IsFloat() {
		words[0] += "i"
	}
	return Function("cvt." + strings.Join(words, ".") + "." + to + "." + from)
}

// move also packs several sources, or unpacks to several destinations.
func move(c *call.Call, in *instruction) []emit.Value {
	c.Require(len(in.sources) > 0)
	partType := func(parts int) emit.Type {
		c.Require(in.Bits >= parts)
		return emit.IntType(in.Bits / parts)
	}
	switch {
	case len(in.sources) > 1:
		t := partType(len(in.sources))
		parts := scalars.Map(in.sources, func(x emit.Value) emit.Value { return registerAs(c, x, t) })
		return c.Reinterpret(parts, in.Type, 1)
	case in.destinations > 1:
		return c.Reinterpret([]emit.Value{in.source(0)}, partType(in.destinations), in.destinations)
	case call.Pointers(in.sources[0].Type):
		return in.sources
	}
	return []emit.Value{in.source(0)}
}

func convert(c *call.Call, in *instruction) emit.Value {
	switch modifier := in.takeOneOf("e4m3x2", "e5m2x2", "tf32", "pack"); modifier {
	case "e4m3x2", "e5m2x2":
		return convertFloat8s(c, in, modifier)
	case "tf32":
		return convertToTF32(c, in)
	case "pack":
		return convertAndPack(c, in)
	}
	in.need(len(in.types) == 2 && !in.types[1].pair)
	from := in.types[1]
	if in.pair {
		return convertToPair(c, in, from.Type)
	}
	flushes := in.take("ftz")
	toIntegral := in.takeRounding("i")
	x := in.sourceAs(0, from.Type)
	if flushes && from.Type == emit.F32 {
		x = numeric.FlushSubnormal(c, x)
	}
	switch {
	case in.IsFloat() && toIntegral != numeric.DefaultRounding:
		in.need(from.IsFloat())
		return finishFloat(c, in, c.FloatCast(numeric.RoundToIntegral(c, x, toIntegral), in.Type), false)
	case in.IsFloat():
		x = numeric.Convert(c, x, in.Type, numeric.Conversion{FromSigned: from.signed, Rounding: in.takeRounding("")})
		if in.take("satfinite") {
			x = nearestFinite(c, x)
		}
		return finishFloat(c, in, x, flushes && in.Type == emit.F32)
	}
	how := numeric.Conversion{FromSigned: from.signed, ToSigned: in.signed, Saturates: in.take("sat"), Rounding: toIntegral}
	n := numeric.Convert(c, x, in.Type, how)
	if from.IsFloat() && (from.Bits == 64 || in.Bits == 64) { // NaN then gives the top bit, and not 0
		n = c.Select(c.IsNaN(x), c.ShiftLeft(c.Int(in.Type, 1), in.Bits-1), n)
	}
	return in.extended(n)
}

// convertToPair converts two sources, of which the first goes in the upper half.
func convertToPair(c *call.Call, in *instruction, from emit.Type) emit.Value {
	text := strings.Replace(in.text, "x2", "", 1)
	in.modifiers = nil // each half takes them
	lower := Expand(c, text, in.sourceAs(1, from))[0]
	upper := Expand(c, text, in.sourceAs(0, from))[0]
	return c.Extract([]emit.Value{lower, upper}, 0, emit.I32)
}
