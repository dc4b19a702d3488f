package emit

import (
	"math"
	"math/bits"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// An integer of more than 64 bits is two of 64.

func halves(x Value) (low, high Value) { return Value{Type: I64, a: x.a}, Value{Type: I64, a: x.b} }

func join(low, high Value) Value { return Value{I128, low.a, high.a} }

// wide applies a binary lane operation, given as its 32-bit form, to values of type I128.
func (b *Builder) wide(op lanes.Op, x, y Value) Value {
	xl, xh := halves(x)
	yl, yh := halves(y)
	carry := func(less, more Value) Value { return b.Resize(b.Less(less, more, false), I64, false) }
	switch op {
	case lanes.Add32:
		low := b.Add(xl, yl)
		return join(low, b.Add(b.Add(xh, yh), carry(low, xl)))
	case lanes.Sub32:
		return join(b.Sub(xl, yl), b.Sub(b.Sub(xh, yh), carry(xl, yl)))
	case lanes.Mul32:
		return join(b.Mul(xl, yl), b.Add(b.MulHigh(xl, yl, false), b.Add(b.Mul(xl, yh), b.Mul(xh, yl))))
	case lanes.Shl32, lanes.LShr32, lanes.AShr32:
		return b.wideShift(op, x, yl)
	case lanes.UMin32, lanes.SMin32:
		return b.Select(b.Less(x, y, op == lanes.SMin32), x, y)
	case lanes.UMax32, lanes.SMax32:
		return b.Select(b.Less(x, y, op == lanes.SMax32), y, x)
	case lanes.URem32, lanes.SRem32:
		rest := b.Sub(x, b.Mul(b.Div(x, y, op == lanes.SRem32), y))
		return b.Select(b.NonZero(y), rest, y)
	case lanes.SDiv32:
		quotient := b.Div(b.Abs(x), b.Abs(y), false)
		return b.Select(b.Less(b.Xor(xh, yh), b.Int(I64, 0), true), b.Neg(quotient), quotient)
	}
	return b.Native(divideWide, []Type{I128}, x, y)[0]
}

func (b *Builder) wideShift(op lanes.Op, x, count Value) Value {
	low, high := halves(x)
	far := b.NonZero(b.And(count, b.Int(I64, 64)))
	count = b.And(count, b.Int(I64, 63))
	zero := b.Int(I64, 0)
	if op == lanes.Shl32 {
		moved := b.Shl(low, count)
		return b.Select(far, join(zero, moved), join(moved, b.FunnelLeft(high, low, count)))
	}
	moved, fill := b.Shr(high, count, op == lanes.AShr32), zero
	if op == lanes.AShr32 {
		fill = b.ShiftRight(high, 63, true)
	}
	spilled := b.Shl(b.ShiftLeft(high, 1), b.Xor(count, b.Int(I64, 63)))
	return b.Select(far, join(moved, fill), join(b.Or(b.Shr(low, count, false), spilled), moved))
}

// divideWide is unsigned long division, a bit at a time.
func divideWide(c code.Context) {
	for lane := range c.Lanes().All() {
		low, high := c.Arg(0, lane), c.Arg(1, lane)
		byLow, byHigh := c.Arg(2, lane), c.Arg(3, lane)
		if byLow|byHigh == 0 {
			continue
		}
		var restLow, restHigh uint64
		for range 128 {
			overflow := restHigh >> 63
			restHigh = restHigh<<1 | restLow>>63
			restLow = restLow<<1 | high>>63
			high = high<<1 | low>>63
			low <<= 1
			lessLow, borrow := bits.Sub64(restLow, byLow, 0)
			if lessHigh, borrow := bits.Sub64(restHigh, byHigh, borrow); borrow <= overflow {
				restLow, restHigh = lessLow, lessHigh
				low |= 1
			}
		}
		c.SetResult(0, lane, low)
		c.SetResult(1, lane, high)
	}
}

// wideToFloat keeps the top 64 bits, with all that is below them gathered into the last.
func (b *Builder) wideToFloat(x Value, t Type, signed bool) Value {
	x = b.Resize(x, I128, signed)
	if signed {
		magnitude := b.wideToFloat(b.Abs(x), t, false)
		return b.Select(b.Less(x, b.Int(I128, 0), true), b.Neg(magnitude), magnitude)
	}
	_, high := halves(x)
	dropped := b.Sub(b.Int(I64, 64), b.LeadingZeros(high))
	count := b.Resize(dropped, I128, false)
	top := b.Shr(x, count, false)
	top = b.Or(b.Resize(top, I64, false), b.Resize(b.Not(b.Equal(b.Shl(top, count), x)), I64, false))
	scale := b.Bitcast(b.ShiftLeft(b.Add(dropped, b.Int(I64, 1023)), 52), F64)
	return b.FloatCast(b.Mul(b.FloatCast(b.ToFloat(top, t, false), F64), scale), t)
}

func (b *Builder) floatToWide(x Value, t Type, signed bool) Value {
	x = b.FloatCast(x, F64)
	magnitude := x
	if signed {
		magnitude = b.Abs(x)
	}
	high := b.Trunc(b.Mul(magnitude, b.Float(F64, 0x1p-64)))
	whole := join(b.ToInt(b.Sub(magnitude, b.Mul(high, b.Float(F64, 0x1p64))), I64, false), b.ToInt(high, I64, false))
	low, top := b.Int(t, 0), b.Int(t, -1)
	limit := math.Ldexp(1, t.Bits)
	if signed {
		whole = b.Select(b.Less(x, b.Float(F64, 0), true), b.Neg(whole), whole)
		top, limit = b.ShiftRight(top, 1, false), limit/2
		low = b.Not(top)
	}
	inRange := b.Resize(whole, t, false)
	below := b.Compare(ir.OLE, x, b.Float(F64, -limit*float64(lanes.Bit(signed))))
	return b.Select(b.Compare(ir.OGE, x, b.Float(F64, limit)), top, b.Select(below, low, inRange))
}
