package lower

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// plain returns the alloca that a pointer is, if that is kept in a variable from the start.
func (f *frame) plain(pointer ir.Value) *alloca {
	if a := f.facts.allocaOf(pointer); a != nil && a.plain {
		return a
	}
	return nil
}

func (f *frame) setPlain(a *alloca, values []emit.Value) {
	if f.variables[a.instr.ID] == nil {
		panic(consequence{})
	}
	f.setAll(f.variables[a.instr.ID], values)
	f.keep(a.instr.ID, a.instr.Elem, values, true)
}

func (f *frame) undefinePlain(a *alloca) {
	f.setPlain(a, []emit.Value{f.Undefined(f.scalarType(a.instr.Elem), f.originOf(a))})
}

func (f *frame) alloca(in *ir.Instr) []emit.Value {
	a := f.facts.allocas[in.ID]
	if a.plain {
		f.variables[in.ID] = f.declare(in.Elem)
		f.undefinePlain(a)
		return nil
	}
	count, known := constantInt(in.Args, 0)
	if len(in.Args) == 0 {
		count, known = 1, true
	}
	p := f.pointerTo(f.privateObject(a, f.describeAlloca(a, count), in.Elem), in.Typ)
	if !known {
		size := f.Mul(f.Resize(f.scalar(in.Args[0]), emit.I64, false), f.Int(emit.I64, f.layout.Size(in.Elem)))
		f.Effect(code.Resize, p.Object().Node(), size.Node())
	}
	if !a.marked {
		f.lifetime(p, true)
		if in.Block.Index == 0 { // so that it dominates every return
			f.unmarked = append(f.unmarked, p)
		} else {
			f.lateAllocas[p.Object().Node()] = in
		}
	}
	return []emit.Value{p}
}

func (f *frame) lifetime(p emit.Value, begins bool) {
	op := code.EndLife
	if begins {
		op = code.BeginLife
	}
	f.Effect(op, p.Object().Node())
}

// marker translates llvm.lifetime.start and end. An optimiser may move a load past the end, so in
// its output the end means nothing.
func (f *frame) marker(pointer ir.Value, begins bool) {
	if a := f.plain(pointer); a != nil {
		if begins {
			f.undefinePlain(a)
		}
	} else if begins || !f.source.Optimized {
		f.lifetime(f.scalar(pointer), begins)
	}
}

func (f *frame) elementPointer(in *ir.Instr) []emit.Value {
	results := make([]emit.Value, len(f.fieldsOf(in.Typ)))
	for lane := range results {
		pick := func(v ir.Value) emit.Value {
			values := f.value(v)
			return values[min(lane, len(values)-1)]
		}
		p, t := pick(in.Args[0]), in.Elem
		for i, index := range in.Args[1:] {
			if i > 0 && t.Kind == ir.Struct {
				field, _ := ir.FieldIndex(index)
				p, t = f.Advance(p, f.layout.FieldOffset(t, field)), t.Fields[field]
				continue
			}
			if i > 0 {
				t = t.Elem
			}
			step := pick(index)
			if step.Type.Bits > p.Type.Bits && p.Type.Bits == f.program.Target.PointerBits {
				step = f.Resize(step, emit.IntType(p.Type.Bits), true)
			}
			p = f.Offset(p, step, f.layout.Size(t))
		}
		results[lane] = p
	}
	return results
}

// subscripts returns the array subscripts that lead straight to an access. Once the address has
// been through pointer arithmetic, a variable or a call, only the whole object bounds it. An
// optimiser folds legal pointer arithmetic into subscripts, so its output has none to check.
func (f *frame) subscripts(pointer ir.Value) (subscripts []emit.Subscript) {
	for !f.source.Optimized {
		in := ir.AsInstr(pointer)
		if in == nil || in.Op != ir.GetElementPtr || len(in.Args) < 3 || in.Typ.Kind != ir.Pointer {
			break
		}
		if in.Block == nil && in.Typ.Elem != nil { // in the days of typed pointers, constants were folded so too
			break
		}
		first, known := constantInt(in.Args, 1)
		atStart := known && first == 0
		t := in.Elem
		for i, index := range in.Args[2:] {
			if t.Kind == ir.Struct {
				field, _ := ir.FieldIndex(index)
				t = t.Fields[field]
				continue
			}
			coversObject := i == 0 && atStart && f.isWholeVariable(in.Args[0], t)
			if t.Len > 0 && !coversObject {
				if at, known := constantInt(in.Args, i+2); !known || at < 0 || at >= t.Len {
					subscripts = append(subscripts, emit.Subscript{Index: f.scalar(index), Bound: t.Len})
				}
			}
			t = t.Elem
		}
		if !atStart {
			break
		}
		pointer = in.Args[0]
	}
	return subscripts
}

func (f *frame) isWholeVariable(pointer ir.Value, t *ir.Type) bool {
	if a := f.facts.allocaOf(pointer); a != nil {
		return a.instr.Elem.Equal(t)
	}
	global, ok := ir.WithoutCasts(pointer).(*ir.Global)
	return ok && global.ValueType.Equal(t)
}

func (f *frame) access(in *ir.Instr, pointer ir.Value) emit.Access {
	return emit.Access{Align: f.accessAlignment(in, pointer), Volatile: in.Volatile, Subscripts: f.subscripts(pointer)}
}

// packed returns the integer type as which a vector lies in memory, if its elements are not whole
// bytes in a row.
func (l *lowerer) packed(t *ir.Type) (emit.Type, bool) {
	if t.Kind != ir.Vector || t.Elem.Kind != ir.Int || int64(t.Elem.Bits) == 8*l.layout.Size(t.Elem) {
		return emit.Type{}, false
	}
	return l.scalarType(&ir.Type{Kind: ir.Int, Bits: t.Elem.Bits * int(t.Len)}), true
}

func (f *frame) load(in *ir.Instr) []emit.Value {
	if a := f.plain(in.Args[0]); a != nil {
		if f.variables[a.instr.ID] == nil {
			panic(consequence{})
		}
		return f.getAll(f.variables[a.instr.ID])
	}
	if values := f.builtinVariable(in); values != nil {
		return values
	}
	p, fields := f.scalar(in.Args[0]), f.fieldsOf(in.Typ)
	if in.Ordering != ir.NotAtomic && len(fields) == 1 {
		return []emit.Value{f.AtomicLoad(p, fields[0].Type, f.ordering(in))}
	}
	how := f.access(in, in.Args[0])
	if whole, ok := f.packed(in.Typ); ok {
		return f.Reinterpret(f.LoadFields(p, []emit.Field{{Type: whole}}, how), fields[0].Type, len(fields))
	}
	skipped := f.facts.skipped[in]
	if skipped == 0 {
		return f.LoadFields(p, fields, how)
	}
	loaded := f.LoadFields(p, without(fields, skipped), how)
	values := f.filled(in.Typ, f.zero)
	for i := range values {
		if skipped>>i&1 == 0 {
			values[i], loaded = loaded[0], loaded[1:]
		}
	}
	return values
}

func without[T emit.Field | emit.Value](elements []T, skipped uint64) []T {
	if skipped == 0 {
		return elements
	}
	var kept []T
	for i, element := range elements {
		if skipped>>i&1 == 0 {
			kept = append(kept, element)
		}
	}
	return kept
}

func (f *frame) store(in *ir.Instr) {
	stored, values := in.Args[0], f.value(in.Args[0])
	if a := f.plain(in.Args[1]); a != nil {
		f.setPlain(a, values)
		return
	}
	if insert := ir.AsInstr(stored); insert != nil && insert.Op == ir.InsertElement {
		if p, field, how, ok := f.element(in, insert.Args[2]); ok {
			f.StoreFields(p, field, f.value(insert.Args[1]), how)
			return
		}
	}
	p, fields := f.scalar(in.Args[1]), f.fieldsOf(stored.Type())
	if in.Ordering != ir.NotAtomic && len(fields) == 1 {
		f.AtomicStore(p, values[0], f.ordering(in))
		return
	}
	how := f.access(in, in.Args[1])
	how.Kept = keptBits(in)
	if whole, ok := f.packed(stored.Type()); ok {
		f.StoreFields(p, []emit.Field{{Type: whole}}, f.Reinterpret(values, whole, 1), how)
		return
	}
	if t := stored.Type(); t.Kind == ir.Vector && t.Len == 4 {
		if source, _ := elementSource(stored, 3); source == nil { // a vector of three is stored as four
			values = append(values[:3:3], f.zero(values[3].Type))
		}
	}
	skipped := f.facts.skipped[in]
	f.StoreFields(p, without(fields, skipped), without(values, skipped), how)
}

// keptBits recognises the store that sets a bit-field, of (load & mask) | field to where the load
// came from, and returns the mask. Where the field is 0, only the name that clang gave tells it from &=.
func keptBits(store *ir.Instr) uint64 {
	cleared := ir.AsInstr(store.Args[0])
	if cleared != nil && cleared.Op == ir.Or {
		cleared = ir.AsInstr(cleared.Args[0])
	} else if cleared != nil && !strings.HasPrefix(cleared.Result, "bf.") {
		return 0
	}
	if cleared == nil || cleared.Op != ir.And {
		return 0
	}
	mask, known := constantInt(cleared.Args, 1)
	if load := ir.AsInstr(cleared.Args[0]); known && load != nil && load.Op == ir.Load && load.Args[0] == store.Args[1] {
		return uint64(mask)
	}
	return 0
}

// builtinVariable returns the value that a load from one of SPIR-V's built-in variables yields, or nil.
func (f *frame) builtinVariable(in *ir.Instr) []emit.Value {
	pointer := ir.WithoutCasts(in.Args[0])
	step := ir.AsInstr(pointer)
	if step != nil && step.Op == ir.GetElementPtr {
		pointer = ir.WithoutCasts(step.Args[0])
	}
	global, ok := pointer.(*ir.Global)
	if !ok || global.Init != nil {
		return nil
	}
	entry := builtin.Variable(global.Name)
	if entry == nil {
		return nil
	}
	whole := entry(&builtin.Call{
		Builder: f.Builder, Program: f.program, Instr: in, Symbol: global.Name,
		Result: f.typesOf(global.ValueType),
	})
	offset := f.scalar(in.Args[0]).Offset()
	values := f.filled(in.Typ, f.zero)
	for i, field := range f.fieldsOf(in.Typ) {
		index := f.Div(f.Add(offset, f.Int(emit.I64, field.Offset)), f.Int(emit.I64, whole[0].Type.Size()), false)
		values[i] = f.Extract([]emit.Value{f.Pick(whole, index)}, 0, field.Type)
	}
	return values
}
