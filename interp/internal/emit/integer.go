package emit

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Operands of a binary operation have one type, which is also the result's.

// Add returns x + y, for integers and floats.
func (b *Builder) Add(x, y Value) Value { return b.arithmetic(lanes.Add32, lanes.FAdd32, x, y) }

// Sub returns x - y, for integers and floats.
func (b *Builder) Sub(x, y Value) Value { return b.arithmetic(lanes.Sub32, lanes.FSub32, x, y) }

// Mul returns x * y, for integers and floats.
func (b *Builder) Mul(x, y Value) Value { return b.arithmetic(lanes.Mul32, lanes.FMul32, x, y) }

// Neg returns -x, for integers and floats.
func (b *Builder) Neg(x Value) Value {
	if x.Type.IsFloat() {
		return b.Xor(x, b.signBit(x.Type))
	}
	return b.Sub(b.Int(x.Type, 0), x)
}

// Abs returns the magnitude of a float or a signed integer.
func (b *Builder) Abs(x Value) Value {
	if x.Type.IsFloat() {
		return b.And(x, b.Not(b.signBit(x.Type)))
	}
	return b.Max(x, b.Neg(x), true)
}

func (b *Builder) arithmetic(integer, float lanes.Op, x, y Value) Value {
	if x.Type.IsFloat() {
		return b.float(float, x, y)
	}
	return b.integer(integer, x, y, false)
}

// integer applies a binary operation at the width of the operands' registers.
func (b *Builder) integer(op lanes.Op, x, y Value, signed bool) Value {
	t := x.Type
	switch {
	case t.Bits == 1:
		return b.Resize(b.integer(op, b.Resize(x, I32, signed), b.Resize(y, I32, signed), signed), t, false)
	case t.Bits > 64:
		return b.Resize(b.wide(op, b.Resize(x, I128, signed), b.Resize(y, I128, signed)), t, false)
	}
	return b.trim(Value{Type: t, a: b.op(op, b.filled(x, signed), b.filled(y, signed))})
}

// filled returns the node of x, extended to the width of its register.
func (b *Builder) filled(x Value, signed bool) *flow.Node {
	if !signed {
		return x.a
	}
	return b.signExtend(x.a, x.Type.Bits)
}

func (b *Builder) signExtend(n *flow.Node, bits int) *flow.Node {
	spare := uint64(32 - bits)
	if n.Class == lanes.W64 {
		spare += 32
	}
	return b.with(lanes.AShr32, b.with(lanes.Shl32, n, spare), spare)
}

func pick(signed bool, unsignedOp, signedOp lanes.Op) lanes.Op {
	if signed {
		return signedOp
	}
	return unsignedOp
}

// Div returns x / y, for integers and floats. An integer division by zero gives 0, and is reported
// only after RequireDivisor.
func (b *Builder) Div(x, y Value, signed bool) Value {
	if x.Type.IsFloat() {
		return b.float(lanes.FDiv32, x, y)
	}
	return b.integer(pick(signed, lanes.UDiv32, lanes.SDiv32), x, y, signed)
}

// Rem returns the remainder of Div, with the sign of x.
func (b *Builder) Rem(x, y Value, signed bool) Value {
	if x.Type.IsFloat() {
		return b.float(lanes.FmodF32, x, y)
	}
	return b.integer(pick(signed, lanes.URem32, lanes.SRem32), x, y, signed)
}

// RequireDivisor reports a division by zero in the lanes where y is 0.
func (b *Builder) RequireDivisor(y Value) {
	if ok := b.NonZero(y); !ok.a.Is(1) {
		b.Effect(code.RequireDivisor, ok.a)
	}
}

// Min returns the lesser of two integers or floats. Of floats it prefers a number to a NaN.
func (b *Builder) Min(x, y Value, signed bool) Value {
	if x.Type.IsFloat() {
		return b.float(lanes.FMin32, x, y)
	}
	return b.integer(pick(signed, lanes.UMin32, lanes.SMin32), x, y, signed)
}

// Max is the counterpart of Min.
func (b *Builder) Max(x, y Value, signed bool) Value {
	if x.Type.IsFloat() {
		return b.float(lanes.FMax32, x, y)
	}
	return b.integer(pick(signed, lanes.UMax32, lanes.SMax32), x, y, signed)
}

// MulHigh returns the high half of the product of two integers of at most 64 bits.
func (b *Builder) MulHigh(x, y Value, signed bool) Value {
	t := x.Type
	if t.Bits == 32 || t.Bits == 64 {
		return b.integer(pick(signed, lanes.UMulHi32, lanes.SMulHi32), x, y, signed)
	}
	if t.Bits > 64 {
		Refuse("the high half of a product of %d-bit integers", t.Bits)
	}
	double := IntType(2 * t.Bits)
	return b.Resize(b.ShiftRight(b.Mul(b.Resize(x, double, signed), b.Resize(y, double, signed)), t.Bits, false), t, false)
}

// And, Or, Xor and Not work on the bits of integers and floats.

// And returns x & y.
func (b *Builder) And(x, y Value) Value { return b.logic(lanes.And32, lanes.AndBool, x, y) }

// Or returns x | y.
func (b *Builder) Or(x, y Value) Value { return b.logic(lanes.Or32, lanes.OrBool, x, y) }

// Xor returns x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.logic(lanes.Xor32, lanes.XorBool, x, y) }

// Not returns x with every bit flipped.
func (b *Builder) Not(x Value) Value { return b.Xor(x, b.Int(x.Type, -1)) }

func (b *Builder) logic(op, boolOp lanes.Op, x, y Value) Value {
	if x.Type.Bits == 1 {
		return Value{Type: I1, a: b.Graph.Op(boolOp, x.a, y.a)}
	}
	x.a = b.op(op, x.a, y.a)
	if x.b != nil {
		x.b = b.op(op, x.b, y.b)
	}
	return x
}

// Shl returns x << count. The count has x's type; past the width the result is unspecified.
func (b *Builder) Shl(x, count Value) Value { return b.integer(lanes.Shl32, x, count, false) }

// Shr returns x >> count, as Shl does.
func (b *Builder) Shr(x, count Value, signed bool) Value {
	return b.integer(pick(signed, lanes.LShr32, lanes.AShr32), x, count, signed)
}

// ShiftLeft is Shl by a constant.
func (b *Builder) ShiftLeft(x Value, count int) Value { return b.Shl(x, b.Int(x.Type, int64(count))) }

// ShiftRight is Shr by a constant.
func (b *Builder) ShiftRight(x Value, count int, signed bool) Value {
	return b.Shr(x, b.Int(x.Type, int64(count)), signed)
}

// FunnelLeft returns the high half of high:low << count, with the count taken modulo the width.
// With high and low the same it is a rotation.
func (b *Builder) FunnelLeft(high, low, count Value) Value {
	t := high.Type
	if high == low && (t.Bits == 32 || t.Bits == 64) {
		return b.integer(lanes.RotL32, high, count, false)
	}
	if t.Bits == 1 {
		return high
	}
	count = b.Rem(count, b.Int(t, int64(t.Bits)), false)
	rest := b.Sub(b.Int(t, int64(t.Bits-1)), count)
	return b.Or(b.Shl(high, count), b.Shr(b.ShiftRight(low, 1, false), rest, false))
}

// Popcount returns the number of set bits.
func (b *Builder) Popcount(x Value) Value {
	return b.unary(lanes.Popcount32, x, func(low, high Value) Value { return b.Add(b.Popcount(low), b.Popcount(high)) })
}

// LeadingZeros returns the number of zeros above the highest set bit; the width for 0.
func (b *Builder) LeadingZeros(x Value) Value {
	count := b.unary(lanes.Clz32, x, func(low, high Value) Value {
		return b.Select(b.NonZero(high), b.LeadingZeros(high), b.Add(b.LeadingZeros(low), b.Int(I64, 64)))
	})
	return b.Sub(count, b.Int(x.Type, int64(registerType(x.Type).Bits-x.Type.Bits)))
}

// TrailingZeros returns the number of zeros below the lowest set bit; the width for 0.
func (b *Builder) TrailingZeros(x Value) Value {
	full := b.Resize(x, registerType(x.Type), false)
	if x.Type.Bits < full.Type.Bits {
		full = b.Or(full, b.ShiftLeft(b.Int(full.Type, 1), x.Type.Bits))
	}
	return b.Resize(b.unary(lanes.Ctz32, full, func(low, high Value) Value {
		return b.Select(b.NonZero(low), b.TrailingZeros(low), b.Add(b.TrailingZeros(high), b.Int(I64, 64)))
	}), x.Type, false)
}

// BitReverse returns x with its bits in the opposite order.
func (b *Builder) BitReverse(x Value) Value {
	full := b.Resize(x, registerType(x.Type), false)
	if full.b != nil {
		full.a, full.b = full.b, full.a
	}
	full = b.each(full, func(n *flow.Node) *flow.Node { return b.op(lanes.BitReverse32, n) })
	return b.Resize(b.ShiftRight(full, full.Type.Bits-x.Type.Bits, false), x.Type, false)
}

// registerType returns the integer type that fills the registers of t.
func registerType(t Type) Type {
	switch {
	case t.Bits <= 32:
		return I32
	case t.Bits <= 64:
		return I64
	}
	return I128
}

func (b *Builder) unary(op lanes.Op, x Value, ofHalves func(low, high Value) Value) Value {
	if x.b != nil {
		return b.Resize(ofHalves(halves(x)), x.Type, false)
	}
	full := b.Resize(x, registerType(x.Type), false)
	return b.Resize(Value{Type: full.Type, a: b.op(op, full.a)}, x.Type, false)
}

// Select returns x in the lanes where an I1 is true, and y in the others. It takes any type. What
// it does not choose may be undefined.
func (b *Builder) Select(condition, x, y Value) Value {
	choose := func(x, y *flow.Node) *flow.Node {
		if x.Class == lanes.Bool {
			return b.Graph.Op(lanes.SelectBool, condition.a, x, y)
		}
		return b.op(lanes.Select32, condition.a, x, y)
	}
	x.a = choose(x.a, y.a)
	if x.b != nil {
		x.b = choose(x.b, y.b)
	}
	return x
}

// Pick returns values[index], or the last of them for an index that is out of range.
func (b *Builder) Pick(values []Value, index Value) Value {
	last := len(values) - 1
	if index.Type.Bits < 32 {
		index = b.Resize(index, I32, false)
	}
	picked := values[last]
	for i := last - 1; i >= 0; i-- {
		picked = b.Select(b.Equal(index, b.Int(index.Type, int64(i))), values[i], picked)
	}
	return picked
}
