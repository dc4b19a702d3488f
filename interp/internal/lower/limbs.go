package lower

import (
	"encoding/binary"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// An optimiser moves the bytes of long vectors and unions about as integers of more than 128 bits.
// Such an integer is a row of limbs, the lowest first. It can be moved, cut, masked, shifted by a
// constant and tested for equality, but has no arithmetic.

const limbBits = 64

func hasLimbs(t *ir.Type) bool { return t.Kind == ir.Int && t.Bits > 128 }

func refuseLimbs(t *ir.Type) {
	emit.Refuse("%v: this use of an integer of more than 128 bits is not supported", t)
}

func appendLimbs(fields []emit.Field, t *ir.Type, offset int64) []emit.Field {
	for at := 0; at < t.Bits; at += limbBits {
		fields = append(fields, emit.Field{Type: emit.IntType(min(t.Bits-at, limbBits)), Offset: offset + int64(at/8)})
	}
	return fields
}

func (f *frame) constantLimbs(c *ir.Const) (limbs []emit.Value) {
	for _, field := range f.fieldsOf(c.Typ) {
		var bytes [8]byte
		copy(bytes[:], c.Bytes[min(int(field.Offset), len(c.Bytes)):])
		limbs = append(limbs, f.Bits(field.Type, binary.LittleEndian.Uint64(bytes[:])))
	}
	return limbs
}

// onLimbs translates an instruction whose result or first operand has limbs. It returns nil if
// the instruction works limb by limb.
func (f *frame) onLimbs(in *ir.Instr, x, y []emit.Value) (results []emit.Value) {
	start := 0 // the bit of x at which the result starts
	switch in.Op {
	case ir.And, ir.Or, ir.Xor, ir.Select, ir.Freeze:
		return nil
	case ir.ICmp:
		if in.Pred != ir.IntEQ && in.Pred != ir.IntNE {
			refuseLimbs(in.Args[0].Type())
		}
		difference := f.zero(emit.I64)
		for i := range x {
			difference = f.Or(difference, f.Resize(f.Xor(x[i], y[i]), emit.I64, false))
		}
		return []emit.Value{f.Compare(in.Pred, difference, f.zero(emit.I64))}
	case ir.Shl, ir.LShr, ir.AShr:
		count, known := constantInt(in.Args, 1)
		if !known {
			refuseLimbs(in.Typ)
		}
		start = int(min(uint64(count), ir.MaxIntBits))
		if in.Op == ir.Shl {
			start = -start
		}
	case ir.BitCast, ir.Trunc, ir.ZExt, ir.SExt:
	default:
		if hasLimbs(in.Typ) {
			refuseLimbs(in.Typ)
		}
		refuseLimbs(in.Args[0].Type())
	}
	if in.Op == ir.SExt || in.Op == ir.AShr {
		top := x[len(x)-1]
		sign := f.Resize(f.ShiftRight(top, top.Type.Bits-1, true), emit.I64, true)
		x = slices.Concat(x, slices.Repeat([]emit.Value{sign}, len(f.fieldsOf(in.Typ))))
	}
	for _, field := range f.fieldsOf(in.Typ) {
		results = append(results, f.Extract(x, start, field.Type))
		start += field.Type.Bits
	}
	return results
}
