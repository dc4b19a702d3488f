package lower

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A copy or fill of known size becomes loads and stores, which run on all lanes at once and let
// structs live in registers. A long one becomes a loop of them.
const (
	maxUnrolledCopy = 512
	maxLoopedCopy   = 1 << 16
	copyStep        = 32
)

// place is one end of a copy.
type place struct {
	pointer emit.Value
	access  emit.Access
	padding bool // all that is there
	// castAlign is the alignment that a cast in the source claims for it, or 0.
	castAlign int64
}

func (p place) how() emit.Access {
	how := p.access
	how.Align = max(how.Align, min(p.castAlign, copyStep))
	return how
}

// placeArgument returns a call's ith argument as the end of a copy of size bytes, and the type
// that lies there if that is known.
func (f *frame) placeArgument(in *ir.Instr, i int, size int64) (place, *ir.Type) {
	pointer := in.Args[i+1]
	end := place{pointer: f.scalar(pointer), access: emit.Access{Align: 1}}
	if in.ArgAttrs != nil {
		end.access.Align = int64(in.ArgAttrs[i].Align)
	}
	t := f.pointee(pointer, size)
	if t != nil {
		end.access.Subscripts = f.subscripts(ir.WithoutCasts(pointer))
	}
	return end, t
}

// pointee returns the type of size bytes that a pointer evidently points to, or nil.
func (f *frame) pointee(pointer ir.Value, size int64) *ir.Type {
	var t *ir.Type
	switch v := ir.WithoutCasts(pointer).(type) {
	case *ir.Global:
		t = v.ValueType
	case *ir.Param:
		t = cmp.Or(v.ByVal, v.ByRef, v.SRet, v.Typ.Elem)
	default:
		if in := ir.AsInstr(v); in != nil && in.Op == ir.Alloca {
			t = in.Elem
		} else if in != nil && in.Op == ir.GetElementPtr {
			t, _ = ir.IndexedType(in.Elem, in.Args[1:])
		} else {
			t = v.Type().Elem
		}
	}
	for t != nil && t.Kind != ir.Func && !t.Opaque && f.layout.Size(t) >= size {
		switch {
		case f.layout.Size(t) == size:
			return t
		case t.Kind == ir.Struct:
			t = t.Fields[0]
		case t.Kind == ir.Array:
			t = t.Elem
		default:
			return nil
		}
	}
	return nil
}

// chunks cuts size bytes into the fields that a copy moves. It follows the type t if there is one,
// so that pointers stay whole and padding is known.
func (f *frame) chunks(t *ir.Type, size, align int64) (chunks []emit.Field) {
	at := int64(0)
	cover := func(end, width int64, padding bool) {
		for at < end {
			n := width
			for at%n != 0 || at+n > end {
				n /= 2
			}
			chunks = append(chunks, emit.Field{Type: emit.IntType(8 * int(n)), Offset: at, Padding: padding})
			at += n
		}
	}
	if t == nil {
		cover(size, max(min(align, 8), 4), false)
		return chunks
	}
	end := int64(0) // of the narrow scalars in a row that are not covered yet
	for _, field := range f.fieldsOf(t) {
		whole := field.Type.Kind == emit.Pointer || field.Type.Bits == 64
		if whole || field.Offset > end {
			cover(end, 4, false)
			cover(field.Offset, 4, true)
		}
		end = field.Offset + field.Type.Size()
		if whole {
			chunks = append(chunks, field)
			at = end
		}
	}
	cover(end, 4, false)
	cover(size, 4, true)
	return chunks
}

func (f *frame) memcpy(in *ir.Instr, mayOverlap bool) {
	size, known := constantInt(in.Args, 3)
	if !known || size < 0 {
		size = maxLoopedCopy + 1
	}
	to, toType := f.placeArgument(in, 0, size)
	from, fromType := f.placeArgument(in, 1, size)
	if size > maxLoopedCopy || size > maxUnrolledCopy && mayOverlap {
		f.Copy(to.pointer, from.pointer, f.scalar(in.Args[3]), to.access.Align, from.access.Align)
		return
	}
	// When the optimiser takes a struct apart, its padding is left in a variable that nothing writes.
	if a := f.facts.allocaOf(in.Args[2]); a != nil && !a.touched && f.source.Optimized {
		from.padding = true
	}
	to.castAlign = f.castAlignment(in.Args[1], in.Args[2], from.access.Align, size)
	from.castAlign = f.castAlignment(in.Args[2], in.Args[1], to.access.Align, size)
	f.copyBytes(to, from, cmp.Or(fromType, toType), size)
}

func (f *frame) copyBytes(to, from place, t *ir.Type, size int64) {
	f.inSteps(size, func(offset emit.Value, n int64) {
		if n != size {
			t = nil
			to.access.Align, from.access.Align = min(to.access.Align, copyStep), min(from.access.Align, copyStep)
		}
		chunks := f.chunks(t, n, min(to.access.Align, from.access.Align))
		for i := range chunks {
			chunks[i].Padding = chunks[i].Padding || from.padding
		}
		values := f.LoadFields(f.Offset(from.pointer, offset, 1), chunks, from.how())
		f.StoreFields(f.Offset(to.pointer, offset, 1), chunks, values, to.how())
	})
}

func (f *frame) memset(in *ir.Instr) {
	size, known := constantInt(in.Args, 3)
	if !known || size < 0 {
		size = maxLoopedCopy + 1
	}
	to, t := f.placeArgument(in, 0, size)
	if size > maxLoopedCopy {
		f.Fill(to.pointer, f.scalar(in.Args[2]), f.scalar(in.Args[3]), to.access.Align)
		return
	}
	f.inSteps(size, func(offset emit.Value, n int64) {
		if n != size {
			t, to.access.Align = nil, min(to.access.Align, copyStep)
		}
		chunks := f.chunks(t, n, 4)
		values := make([]emit.Value, len(chunks))
		for i, chunk := range chunks {
			whole := emit.IntType(chunk.Type.Bits)
			values[i] = f.Bitcast(f.Mul(f.Resize(f.scalar(in.Args[2]), whole, false), f.Bits(whole, 0x0101010101010101)), chunk.Type)
		}
		f.StoreFields(f.Offset(to.pointer, offset, 1), chunks, values, to.access)
	})
}

// inSteps covers size bytes with calls of build, each for n bytes at an offset.
func (f *frame) inSteps(size int64, build func(offset emit.Value, n int64)) {
	looped := int64(0)
	if size > maxUnrolledCopy {
		looped = size - size%copyStep
		offset := f.NewVar(f.Int(emit.I64, 0))
		f.While(func() emit.Value { return f.Less(f.Get(offset), f.Int(emit.I64, looped), true) }, func() {
			build(f.Get(offset), copyStep)
			f.Set(offset, f.Add(f.Get(offset), f.Int(emit.I64, copyStep)))
		})
	}
	if looped < size {
		build(f.Int(emit.I64, looped), size-looped)
	}
}
