package libm

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

func findRounding(name string) call.Entry {
	switch name {
	case "floor":
		return call.Unary(call.Floats, (*call.Call).Floor)
	case "ceil":
		return call.Unary(call.Floats, (*call.Call).Ceil)
	case "trunc":
		return call.Unary(call.Floats, (*call.Call).Trunc)
	case "rint":
		return call.Unary(call.Floats, (*call.Call).RoundEven)
	case "round":
		return call.Unary(call.Floats, numeric.Widened(round))
	}
	return nil
}

// round rounds ties away from zero. Adding a full half would round the number just below it up.
func round(c *call.Call, x emit.Value) emit.Value {
	return c.Trunc(c.Add(x, c.CopySign(numeric.JustBelow(c, x.Type, 0.5), x)))
}

func findArithmetic(name string) call.Entry {
	switch name {
	case "fabs":
		return call.Unary(call.Floats, (*call.Call).Abs)
	case "copysign":
		return call.Binary(call.Floats, (*call.Call).CopySign)
	case "fma":
		return call.Ternary(call.Floats, (*call.Call).FMA)
	case "mad":
		return call.Ternary(call.Floats, (*call.Call).MulAdd)
	case "sqrt":
		return call.Unary(call.Floats, (*call.Call).Sqrt)
	case "rsqrt":
		return call.Unary(call.Floats, numeric.Widened(numeric.ReciprocalSqrt))
	case "fmin":
		return call.Binary(call.Floats, fmin)
	case "fmax":
		return call.Binary(call.Floats, fmax)
	case "minmag":
		return call.Binary(call.Floats, byMagnitude(ir.OLT, fmin))
	case "maxmag":
		return call.Binary(call.Floats, byMagnitude(ir.OGT, fmax))
	case "fdim":
		return call.Binary(call.Floats, fdim)
	case "remainder":
		return call.Binary(call.Floats, remainder)
	case "nextafter":
		return call.Binary(call.Floats, nextafter)
	case "nan":
		return call.Unary(call.Integers, nan)
	}
	return nil
}

func fmin(c *call.Call, x, y emit.Value) emit.Value { return c.Min(x, y, true) }

func fmax(c *call.Call, x, y emit.Value) emit.Value { return c.Max(x, y, true) }

func fdim(c *call.Call, x, y emit.Value) emit.Value {
	return c.Select(c.Compare(ir.OLE, x, y), c.Float(x.Type, 0), c.Sub(x, y))
}

// byMagnitude chooses the operand whose magnitude wins a comparison, and leaves a tie to onTie.
func byMagnitude(wins ir.Predicate, onTie call.BinaryOp) call.BinaryOp {
	return func(c *call.Call, x, y emit.Value) emit.Value {
		tie := onTie(c, x, y)
		xWins := c.Compare(wins, c.Abs(x), c.Abs(y))
		yWins := c.Compare(wins, c.Abs(y), c.Abs(x))
		return c.Select(xWins, x, c.Select(yWins, y, tie))
	}
}

func nan(c *call.Call, payload emit.Value) emit.Value {
	t := c.ResultType(call.Floats)
	payload = c.Resize(payload, emit.IntType(t.Bits), false)
	return c.Or(numeric.QuietNaN(c, t), c.Abs(c.Bitcast(payload, t)))
}

// nextafter steps the bit pattern of x by one.
func nextafter(c *call.Call, x, towards emit.Value) emit.Value {
	raw := numeric.AsInteger(c, x)
	inwards := c.Xor(c.Less(towards, x, true), c.Less(x, c.Float(x.Type, 0), true))
	step := c.Select(inwards, c.Int(raw.Type, -1), c.Int(raw.Type, 1))
	next := c.Bitcast(c.Add(raw, step), x.Type)
	next = c.Select(numeric.IsZero(c, x), c.CopySign(c.Bits(x.Type, 1), towards), next)
	return c.Select(c.Compare(ir.ONE, x, towards), next, c.Select(c.IsNaN(x), x, towards))
}

func remainder(c *call.Call, x, y emit.Value) emit.Value {
	rest, _ := remquo(c, x, y)
	return rest
}

// remquo returns IEEE's remainder, and the sign and low seven bits of its quotient.
func remquo(c *call.Call, x, y emit.Value) (rest, quotient emit.Value) {
	const quotients = 1 << 7
	dividend := c.Abs(numeric.Widen(c, x))
	divisor := c.Abs(numeric.Widen(c, y))
	dividend = laneFunction(c, lanes.FmodF32, dividend, c.Mul(divisor, c.Float(divisor.Type, quotients)))
	rest = laneFunction(c, lanes.FmodF32, dividend, divisor)
	quotient = c.ToInt(c.RoundEven(c.Div(c.Sub(dividend, rest), divisor, true)), emit.I32, true)

	// That quotient is rounded down. The next is taken if it is nearer, or as near and even.
	toNext := c.Sub(divisor, rest)
	nearer := c.Less(toNext, rest, true)
	up := c.Or(nearer, c.And(c.Compare(ir.OEQ, toNext, rest), numeric.BitSet(c, quotient, 0)))
	quotient = numeric.Masked(c, c.Add(quotient, c.Resize(up, emit.I32, false)), quotients-1)
	rest = c.FloatCast(c.Select(up, c.Neg(toNext), rest), x.Type)

	signOfX := c.CopySign(c.Float(x.Type, 0), x)
	signsDiffer := numeric.TopBit(c, c.Xor(x, y))
	return c.Xor(rest, signOfX), c.Select(signsDiffer, c.Neg(quotient), quotient)
}
