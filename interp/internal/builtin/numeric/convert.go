package numeric

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Rounding is a rounding mode.
type Rounding uint8

// The rounding modes. The default is towards zero for a conversion to an integer, and otherwise
// to nearest even.
const (
	DefaultRounding Rounding = iota
	NearestEven
	TowardsZero
	TowardsPositive
	TowardsNegative
)

func (mode Rounding) directed() bool { return mode != NearestEven && mode != DefaultRounding }

var roundingSuffixes = [...]struct {
	suffix string
	mode   Rounding
}{{"_rte", NearestEven}, {"_rtz", TowardsZero}, {"_rtp", TowardsPositive}, {"_rtn", TowardsNegative}}

// CutRounding splits a name before its suffix _rte, _rtz, _rtp or _rtn, if it has one.
func CutRounding(name string) (stem string, mode Rounding) {
	for _, r := range roundingSuffixes {
		if stem, ok := strings.CutSuffix(name, r.suffix); ok {
			return stem, r.mode
		}
	}
	return name, DefaultRounding
}

// A Conversion says how a value gets to another type.
type Conversion struct {
	FromSigned, ToSigned bool
	Saturates            bool
	Rounding             Rounding
}

// Expand is the entry that converts each element of its argument to the result's type.
func (how Conversion) Expand(c *call.Call) []emit.Value {
	t := c.ResultType(call.Numbers)
	return call.Unary(call.Numbers, func(c *call.Call, x emit.Value) emit.Value { return Convert(c, x, t, how) })(c)
}

// Convert converts between any two numeric types. From floats to integers it always saturates,
// which OpenCL allows.
func Convert(c *call.Call, x emit.Value, t emit.Type, how Conversion) emit.Value {
	switch from := x.Type; {
	case from.IsFloat() && t.IsFloat():
		return floatToFloat(c, x, t, how.Rounding)
	case t.IsFloat():
		return integerToFloat(c, x, t, how.FromSigned, how.Rounding)
	case from.IsFloat():
		return floatToInteger(c, x, t, how.ToSigned, how.Rounding)
	case how.Saturates:
		return SaturatingResize(c, x, t, how.FromSigned, how.ToSigned)
	}
	return c.Resize(x, t, how.FromSigned)
}

// RoundToIntegral rounds a float to a whole number, in a type of at least 32 bits.
func RoundToIntegral(c *call.Call, x emit.Value, mode Rounding) emit.Value {
	x = Widen(c, x)
	switch mode {
	case NearestEven:
		return c.RoundEven(x)
	case TowardsPositive:
		return c.Ceil(x)
	case TowardsNegative:
		return c.Floor(x)
	}
	return c.Trunc(x)
}

func floatToInteger(c *call.Call, x emit.Value, t emit.Type, signed bool, mode Rounding) emit.Value {
	if mode == DefaultRounding || mode == TowardsZero { // as ToInt rounds
		return c.ToInt(Widen(c, x), t, signed)
	}
	return c.ToInt(RoundToIntegral(c, x, mode), t, signed)
}

func floatToFloat(c *call.Call, x emit.Value, t emit.Type, mode Rounding) emit.Value {
	nearest := c.FloatCast(x, t)
	if !mode.directed() || t.Bits >= x.Type.Bits {
		return nearest
	}
	back := c.FloatCast(nearest, x.Type)
	return redirect(c, nearest, c.Less(x, back, true), c.Less(back, x, true), mode)
}

func integerToFloat(c *call.Call, x emit.Value, t emit.Type, signed bool, mode Rounding) emit.Value {
	const singlePrecision, doublePrecision = 24, 53
	switch {
	case !mode.directed():
		return c.ToFloat(x, t, signed)
	case x.Type.Bits <= singlePrecision:
		return floatToFloat(c, c.ToFloat(x, emit.F32, signed), t, mode)
	case x.Type.Bits <= doublePrecision:
		return floatToFloat(c, c.ToFloat(x, emit.F64, signed), t, mode)
	}
	// The way back saturates, which hides a result that lies past the integers' range.
	nearest := c.ToFloat(x, t, signed)
	wide := c.FloatCast(nearest, emit.F64)
	back := c.ToInt(wide, x.Type, signed)
	least, greatest := Limits(c, x.Type, signed)
	above := c.Or(c.Less(x, back, signed), c.Compare(ir.OGE, wide, c.ToFloat(greatest, emit.F64, signed)))
	below := c.Or(c.Less(back, x, signed), c.Less(wide, c.ToFloat(least, emit.F64, signed), true))
	return redirect(c, nearest, above, below, mode)
}

// redirect moves a float that was rounded to nearest to its neighbour, if it lies on the wrong
// side of the exact value for a directed mode. Neighbours' bit patterns differ by one, zero and
// infinity included.
func redirect(c *call.Call, nearest, above, below emit.Value, mode Rounding) emit.Value {
	raw := AsInteger(c, nearest)
	negative := TopBit(c, nearest)
	inwards, outwards := c.Int(raw.Type, -1), c.Int(raw.Type, 1)
	var wrong, step emit.Value
	switch mode {
	case TowardsPositive:
		wrong = below
		step = c.Select(negative, inwards, outwards)
	case TowardsNegative:
		wrong = above
		step = c.Select(negative, outwards, inwards)
	default:
		wrong = c.Select(negative, below, above)
		step = inwards
	}
	return c.Select(wrong, c.Bitcast(c.Add(raw, step), nearest.Type), nearest)
}
