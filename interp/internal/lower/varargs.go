package lower

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A variadic call lays its extra arguments out in a private object, and passes a pointer to that.
// Clang expands va_arg itself for most targets, so the layout must be the target's own.

type varargLayout struct {
	slot     int64 // each argument takes a multiple of this
	maxAlign int64
	listSize int64 // of a va_list
	// cursor is where in a va_list the pointer to the next argument is.
	cursor int64
}

func (l *lowerer) varargs() varargLayout {
	pointer := int64(l.layout.PointerBits(0) / 8)
	switch ir.Arch(ir.Of(l.program).Triple) {
	case "x86_64":
		return varargLayout{slot: 8, maxAlign: 16, listSize: 24, cursor: 8}
	case "aarch64", "arm64":
		return varargLayout{slot: 8, maxAlign: 16, listSize: pointer}
	case "amdgcn":
		return varargLayout{slot: 4, maxAlign: 4, listSize: pointer}
	}
	return varargLayout{slot: 1, maxAlign: 16, listSize: pointer}
}

func (l *lowerer) varargSlot(t *ir.Type) (size, align int64) {
	layout := l.varargs()
	return ir.RoundUp(l.layout.Size(t), layout.slot), max(min(l.layout.Align(t), layout.maxAlign), layout.slot)
}

func (l *lowerer) genericPointer() emit.Type {
	return emit.Type{Kind: emit.Pointer, Bits: l.layout.PointerBits(0), Space: memory.Generic}
}

func (f *frame) packVarargs(in *ir.Instr, named int) emit.Value {
	args := in.Args[1:]
	byValue := func(i int) *ir.Type {
		if in.ArgAttrs == nil {
			return nil
		}
		return in.ArgAttrs[i].ByVal
	}
	var offsets []int64
	var end int64
	for i := named; i < len(args); i++ {
		size, align := f.varargSlot(cmp.Or(byValue(i), args[i].Type()))
		offsets = append(offsets, ir.RoundUp(end, align))
		end = ir.RoundUp(end, align) + size
	}
	area := f.pointerTo(f.privateObject(nil, plugins.Object{Name: "the variadic arguments", Size: end}, nil), &ir.Type{Kind: ir.Pointer})
	f.lifetime(area, true)
	for i, offset := range offsets {
		arg, at := args[named+i], f.Advance(area, offset)
		if t := byValue(named + i); t != nil {
			f.copyBytes(place{pointer: at}, place{pointer: f.scalar(arg)}, t, f.layout.Size(t))
		} else {
			f.StoreFields(at, f.fieldsOf(arg.Type()), f.value(arg), emit.Access{})
		}
	}
	return area
}

func (f *frame) startVarargs(list emit.Value) {
	if !f.extras.Valid() {
		emit.Refuse("va_start in a function that has no variadic arguments")
	}
	layout := f.varargs()
	if layout.cursor != 0 { // x86-64 is told that its registers are used up
		f.Store(list, []emit.Value{f.Int(emit.I32, 48), f.Int(emit.I32, 304)}, 1)
		f.Store(f.Advance(list, 16), []emit.Value{f.extras}, 1)
	}
	f.Store(f.Advance(list, layout.cursor), []emit.Value{f.extras}, 1)
}

func (f *frame) nextVararg(list emit.Value, t *ir.Type) []emit.Value {
	size, align := f.varargSlot(t)
	cursor := f.Advance(list, f.varargs().cursor)
	at := f.Load(cursor, f.genericPointer(), 1, 1)[0]
	at = f.Offset(at, f.And(f.Neg(f.Bitcast(at, emit.I64)), f.Int(emit.I64, align-1)), 1)
	f.Store(cursor, []emit.Value{f.Advance(at, size)}, 1)
	return f.LoadFields(at, f.fieldsOf(t), emit.Access{})
}
