package emit

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Resize truncates or extends an integer.
func (b *Builder) Resize(x Value, t Type, signed bool) Value {
	g, from := b.Graph, x.Type.Bits
	switch {
	case from == t.Bits:
		return Value{t, x.a, x.b}
	case from == 1:
		one := b.Int(t, 1)
		if signed {
			one = b.Int(t, -1)
		}
		return b.Select(x, one, b.Int(t, 0))
	case t.Bits == 1:
		return Value{Type: t, a: b.with(lanes.Ne32, b.with(lanes.And32, x.a, 1), 0)}
	case from > 64 && t.Bits > 64:
		if signed && t.Bits > from {
			x.b = b.signExtend(x.b, from-64)
		}
		return b.trim(Value{t, x.a, x.b})
	case t.Bits > 64:
		low := b.Resize(x, I64, signed)
		high := b.Int(I64, 0)
		if signed {
			high = b.ShiftRight(low, 63, true)
		}
		return b.trim(Value{t, low.a, high.a})
	}
	n := x.a
	if t.Bits > from {
		n = b.filled(x, signed)
	}
	if class := t.class(); class > n.Class {
		n = g.Op(pick(signed, lanes.ZExt, lanes.SExt), n)
	} else if class < n.Class {
		n = g.Op(lanes.Low, n)
	}
	if t.Bits > from && !signed {
		return Value{Type: t, a: n}
	}
	return b.trim(Value{Type: t, a: n})
}

// FloatCast converts between floating-point types, rounding to nearest even.
func (b *Builder) FloatCast(x Value, t Type) Value {
	convert := func(op lanes.Op) Value { return Value{Type: t, a: b.Graph.Op(op, x.a)} }
	switch from := x.Type; {
	case from == t:
		return x
	case from == F32 && t == F64:
		return convert(lanes.F32ToF64)
	case from == F32 && t == F16:
		return convert(lanes.F32ToHalf)
	case from == F32:
		bits := b.Bitcast(x, I32)
		bias := b.Add(b.And(b.ShiftRight(bits, 16, false), b.Int(I32, 1)), b.Int(I32, 0x7fff))
		rounded := b.Select(b.IsNaN(x), b.Int(I32, 0x7fc0), b.ShiftRight(b.Add(bits, bias), 16, false))
		return Value{Type: t, a: rounded.a}
	case from == F64 && t == F32:
		return convert(lanes.F64ToF32)
	case from == F64:
		return b.FloatCast(b.narrowToOdd(x), t)
	case t != F32:
		return b.FloatCast(b.FloatCast(x, F32), t)
	case from == F16:
		return convert(lanes.HalfToF32)
	}
	return Value{Type: t, a: b.with(lanes.Shl32, x.a, 16)}
}

// narrowToOdd rounds a float64 to float32 in the way that lets a second rounding come out right:
// towards zero, with the last bit set if any were lost.
func (b *Builder) narrowToOdd(x Value) Value {
	nearest := b.FloatCast(x, F32)
	back := b.FloatCast(nearest, F64)
	bits := b.Sub(b.Bitcast(nearest, I32), b.Resize(b.Less(b.Abs(x), b.Abs(back), true), I32, false))
	return b.Bitcast(b.Or(bits, b.Resize(b.Compare(ir.ONE, x, back), I32, false)), F32)
}

// ToFloat converts an integer, rounding to nearest even.
func (b *Builder) ToFloat(x Value, t Type, signed bool) Value {
	switch {
	case x.Type.Bits > 64:
		return b.wideToFloat(x, t, signed)
	case t.Bits == 16:
		if x.Type.Bits > 53 { // gather the bits that a float64 would round away
			low := b.Int(x.Type, 1<<11-1)
			sticky := b.And(b.Or(x, b.Add(b.And(x, low), low)), b.Not(low))
			high := b.Shr(x, b.Int(x.Type, 52), signed)
			x = b.Select(b.Less(b.Add(high, b.Int(x.Type, 1)), b.Int(x.Type, 2), false), x, sticky)
		}
		return b.FloatCast(b.ToFloat(x, F64, signed), t)
	}
	op := pick(signed || x.Type.Bits < 32, lanes.U32ToF32, lanes.S32ToF32)
	if x.Type.Bits > 32 {
		op = pick(signed, lanes.U64ToF32, lanes.S64ToF32)
	}
	return Value{Type: t, a: b.Graph.Op(op.Wide(t.class()), b.Resize(x, registerType(x.Type), signed).a)}
}

// ToInt converts a float, rounding towards zero. Values out of range saturate, and NaN gives 0.
func (b *Builder) ToInt(x Value, t Type, signed bool) Value {
	full := Value{Type: registerType(t)}
	x = b.computable(x)
	switch full.Type {
	case I32:
		full.a = b.op(pick(signed, lanes.F32ToU32, lanes.F32ToS32), x.a)
	case I64:
		full.a = b.Graph.Op(pick(signed, lanes.F64ToU64, lanes.F64ToS64), b.FloatCast(x, F64).a)
	default:
		return b.floatToWide(x, t, signed)
	}
	if t != full.Type {
		top := int64(lowBits(t.Bits - int(lanes.Bit(signed))))
		full = b.Min(full, b.Int(full.Type, top), signed)
		if signed {
			full = b.Max(full, b.Int(full.Type, ^top), true)
		}
	}
	return b.Resize(full, t, false)
}

// Bitcast returns the bits of x as another type of the same width. Between pointers it changes the
// address space, and between a pointer and an integer of any width it is ptrtoint or inttoptr.
func (b *Builder) Bitcast(x Value, t Type) Value {
	switch from := x.Type; {
	case from.Kind == Pointer && t.Kind != Pointer:
		return b.Bitcast(b.Resize(b.address(x), IntType(t.Bits), false), t)
	case from.Kind != Pointer && t.Kind == Pointer:
		return b.pointerAt(b.Resize(b.Resize(x, IntType(t.Bits), false), I64, false), t)
	case from.Bits != t.Bits && t.Kind != Pointer:
		panic(Mismatch("a bitcast between types of different widths"))
	}
	return Value{t, x.a, x.b}
}

// Reinterpret returns the bits of values, laid end to end from the lowest, as count values of type t.
func (b *Builder) Reinterpret(values []Value, t Type, count int) []Value {
	results := make([]Value, count)
	for i := range results {
		results[i] = b.Extract(values, i*t.Bits, t)
	}
	return results
}

// Extract returns the value of type t that starts at a bit of values laid end to end. Bits past
// their end are zero.
func (b *Builder) Extract(values []Value, start int, t Type) Value {
	whole := IntType(t.Bits)
	result := b.Int(whole, 0)
	at := -start // where the value starts in the result
	for i, v := range values {
		bits := v.Type.Bits
		switch {
		case at == 0 && bits == t.Bits:
			return b.Bitcast(v, t)
		case at == 0 && bits == 32 && t.Bits == 64 && i+1 < len(values) && values[i+1].Type.Bits == 32:
			return b.Bitcast(Value{Type: I64, a: b.Graph.Op(lanes.Pack, b.Bitcast(v, I32).a, b.Bitcast(values[i+1], I32).a)}, t)
		case at == -32 && bits == 64 && t.Bits == 32:
			return b.Bitcast(Value{Type: I32, a: b.Graph.Op(lanes.High, b.Bitcast(v, I64).a)}, t)
		case at < t.Bits && at+bits > 0:
			piece := b.Resize(b.ShiftRight(b.Bitcast(v, IntType(bits)), max(-at, 0), false), whole, false)
			result = b.Or(result, b.ShiftLeft(piece, max(at, 0)))
		}
		at += bits
	}
	return b.Bitcast(result, t)
}
