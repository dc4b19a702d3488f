package builtin

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A roundingMode is numbered as in SPIR-V.
type roundingMode uint8

const (
	modeRTE roundingMode = iota // to nearest even
	modeRTZ                     // towards zero
	modeRTP                     // towards positive infinity
	modeRTN                     // towards negative infinity
	modeDefault
)

func cutRoundingMode(name string) (string, roundingMode) {
	for mode, suffix := range [...]string{modeRTE: "_rte", modeRTZ: "_rtz", modeRTP: "_rtp", modeRTN: "_rtn"} {
		if stem, ok := strings.CutSuffix(name, suffix); ok {
			return stem, roundingMode(mode)
		}
	}
	return name, modeDefault
}

// cutVectorWidth splits "float4" into "float" and 4. A name with no width has width 1.
func cutVectorWidth(name string) (string, int) {
	for _, width := range [...]int{16, 2, 3, 4, 8} {
		if stem, ok := strings.CutSuffix(name, strconv.Itoa(width)); ok {
			return stem, width
		}
	}
	return name, 1
}

// A conversion says how a value gets to another type.
type conversion struct {
	fromSigned, toSigned, saturates bool
	mode                            roundingMode
}

// convertFunction finds convert_TYPE[N][_sat][_MODE].
func convertFunction(name string) Entry {
	name, ok := strings.CutPrefix(name, "convert_")
	if !ok {
		return nil
	}
	name, mode := cutRoundingMode(name)
	name, saturates := strings.CutSuffix(name, "_sat")
	name, width := cutVectorWidth(name)
	t, ok := scalarNamed(name)
	if !ok {
		return nil
	}
	return each1(overNumbers, func(c *Call, x emit.Value) emit.Value {
		c.fits(len(c.Args[0]) == width)
		return c.converted(x, t, conversion{c.signed(0), name[0] != 'u', saturates, mode})
	})
}

func scalarNamed(name string) (emit.Type, bool) {
	switch name {
	case "char", "uchar":
		return emit.I8, true
	case "short", "ushort":
		return emit.I16, true
	case "int", "uint":
		return emit.I32, true
	case "long", "ulong":
		return emit.I64, true
	case "half":
		return emit.F16, true
	case "float":
		return emit.F32, true
	case "double":
		return emit.F64, true
	}
	return emit.Type{}, false
}

// converted converts between any two numeric types. From floats to integers it always saturates,
// which OpenCL allows.
func (c *Call) converted(x emit.Value, t emit.Type, how conversion) emit.Value {
	switch from := x.Type; {
	case from.IsFloat() && t.IsFloat():
		return c.floatToFloat(x, t, how.mode)
	case t.IsFloat():
		return c.integerToFloat(x, t, how.fromSigned, how.mode)
	case from.IsFloat():
		return c.ToInt(c.wholeNumber(x, how.mode), t, how.toSigned)
	case how.saturates:
		return c.saturatingResize(x, t, how.fromSigned, how.toSigned)
	}
	return c.Resize(x, t, how.fromSigned)
}

// wholeNumber rounds a float that is about to be truncated.
func (c *Call) wholeNumber(x emit.Value, mode roundingMode) emit.Value {
	switch x = c.atLeastSingle([]emit.Value{x})[0]; mode {
	case modeRTE:
		return c.RoundEven(x)
	case modeRTP:
		return c.Ceil(x)
	case modeRTN:
		return c.Floor(x)
	}
	return x
}

func (mode roundingMode) directed() bool { return mode != modeRTE && mode != modeDefault }

func (c *Call) floatToFloat(x emit.Value, t emit.Type, mode roundingMode) emit.Value {
	nearest := c.FloatCast(x, t)
	if !mode.directed() || t.Bits >= x.Type.Bits {
		return nearest
	}
	back := c.FloatCast(nearest, x.Type)
	return c.redirected(nearest, c.Less(x, back, true), c.Less(back, x, true), mode)
}

func (c *Call) integerToFloat(x emit.Value, t emit.Type, signed bool, mode roundingMode) emit.Value {
	switch {
	case !mode.directed():
		return c.ToFloat(x, t, signed)
	case x.Type.Bits <= 24:
		return c.floatToFloat(c.ToFloat(x, emit.F32, signed), t, mode)
	case x.Type.Bits <= 53:
		return c.floatToFloat(c.ToFloat(x, emit.F64, signed), t, mode)
	}
	// The way back saturates, which hides a result that lies past the integers' range.
	nearest := c.ToFloat(x, t, signed)
	wide := c.FloatCast(nearest, emit.F64)
	back := c.ToInt(wide, x.Type, signed)
	least, greatest := c.integerLimits(x.Type, signed)
	above := c.Or(c.Less(x, back, signed), c.Compare(ir.OGE, wide, c.ToFloat(greatest, emit.F64, signed)))
	below := c.Or(c.Less(back, x, signed), c.Less(wide, c.ToFloat(least, emit.F64, signed), true))
	return c.redirected(nearest, above, below, mode)
}

// redirected moves a float that was rounded to nearest to its neighbour, if it lies on the wrong
// side of the exact value. Neighbours' bit patterns differ by one, zero and infinity included.
func (c *Call) redirected(nearest, above, below emit.Value, mode roundingMode) emit.Value {
	raw, negative := emit.IntType(nearest.Type.Bits), c.topBit(nearest)
	inwards, outwards := c.Int(raw, -1), c.Int(raw, 1)
	wrong, step := c.Select(negative, below, above), inwards
	switch mode {
	case modeRTP:
		wrong, step = below, c.Select(negative, inwards, outwards)
	case modeRTN:
		wrong, step = above, c.Select(negative, outwards, inwards)
	}
	return c.Select(wrong, c.Bitcast(c.Add(c.Bitcast(nearest, raw), step), nearest.Type), nearest)
}
