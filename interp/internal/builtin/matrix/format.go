package matrix

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A Format is the type of a matrix's elements, by PTX's name.
type Format string

// The formats.
const (
	F16  Format = "f16"
	BF16 Format = "bf16"
	TF32 Format = "tf32"
	F32  Format = "f32"
	F64  Format = "f64"
	E4M3 Format = "e4m3"
	E5M2 Format = "e5m2"
	S32  Format = "s32"
	S8   Format = "s8"
	U8   Format = "u8"
	S4   Format = "s4"
	U4   Format = "u4"
	B1   Format = "b1"
)

// A family is the formats that may be multiplied with each other, and what PTX allows for them.
type family struct {
	sums      []Format
	mma, wmma []Shape
}

var (
	wmmaShapes = []Shape{{16, 16, 16}, {32, 8, 16}, {8, 32, 16}}

	halves  = &family{[]Format{F32, F16}, []Shape{quadPairs, {16, 8, 8}, {16, 8, 16}}, wmmaShapes}
	bfloats = &family{[]Format{F32}, []Shape{{16, 8, 8}, {16, 8, 16}}, wmmaShapes}
	tf32s   = &family{[]Format{F32}, []Shape{{16, 8, 4}, {16, 8, 8}}, []Shape{{16, 16, 8}}}
	doubles = &family{[]Format{F64}, []Shape{{8, 8, 4}}, []Shape{{8, 8, 4}}}
	float8s = &family{[]Format{F32, F16}, []Shape{{16, 8, 16}, {16, 8, 32}}, nil}
	bytes   = &family{[]Format{S32}, []Shape{{8, 8, 16}, {16, 8, 16}, {16, 8, 32}}, wmmaShapes}
	nibbles = &family{[]Format{S32}, []Shape{{8, 8, 32}, {16, 8, 32}, {16, 8, 64}}, []Shape{{8, 8, 32}}}
	bits    = &family{[]Format{S32}, []Shape{{8, 8, 128}, {16, 8, 128}, {16, 8, 256}}, []Shape{{8, 8, 128}}}
)

var formats = map[Format]struct {
	element emit.Type
	family  *family // nil for one that only sums have
}{
	F16: {emit.F16, halves}, BF16: {emit.BF16, bfloats}, TF32: {emit.F32, tf32s}, F64: {emit.F64, doubles},
	E4M3: {emit.I8, float8s}, E5M2: {emit.I8, float8s}, S8: {emit.I8, bytes}, U8: {emit.I8, bytes},
	S4: {emit.IntType(4), nibbles}, U4: {emit.IntType(4), nibbles}, B1: {emit.I1, bits},
	F32: {element: emit.F32}, S32: {element: emit.I32},
}

// Exists reports whether f is one of the formats.
func (f Format) Exists() bool { return f.element().Bits > 0 }

// WidestSum returns the usual format of the sums of a factor's products, or "".
func (f Format) WidestSum() Format {
	if f.family() == nil {
		return ""
	}
	return f.family().sums[0]
}

// Register returns the type of the registers that hold the format.
func (f Format) Register() emit.Type { return emit.IntType(max(32, f.element().Bits)) }

func (f Format) element() emit.Type { return formats[f].element }
func (f Format) family() *family    { return formats[f].family }
func (f Format) perRegister() int   { return f.Register().Bits / f.element().Bits }

func (f Format) unpack(c *call.Call, registers []emit.Value) []emit.Value {
	return c.Reinterpret(registers, f.element(), len(registers)*f.perRegister())
}

func (f Format) pack(c *call.Call, elements []emit.Value) []emit.Value {
	return c.Reinterpret(elements, f.Register(), len(elements)/f.perRegister())
}

// widen returns an element, exactly, as the F32 or F64 that it is multiplied as.
func (f Format) widen(c *call.Call, x emit.Value) emit.Value {
	switch f {
	case F16, BF16:
		return c.FloatCast(x, emit.F32)
	case TF32:
		return numeric.TruncateToTF32(c, x)
	case E4M3:
		return numeric.E4M3.Widen(c, x)
	case E5M2:
		return numeric.E5M2.Widen(c, x)
	case S8, S4:
		return c.ToFloat(x, emit.F32, true)
	case U8, U4, B1:
		return c.ToFloat(x, emit.F32, false)
	}
	return x
}
