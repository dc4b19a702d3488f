package lower

import (
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// maxScalars is the most scalars that one IR value may have. Variables in memory may be larger.
const maxScalars = 1 << 16

func (l *lowerer) scalarType(t *ir.Type) emit.Type {
	switch t.Kind {
	case ir.Int:
		if hasLimbs(t) {
			refuseLimbs(t)
		}
		return emit.IntType(t.Bits)
	case ir.Half:
		return emit.F16
	case ir.BFloat:
		return emit.BF16
	case ir.Float:
		return emit.F32
	case ir.Double:
		return emit.F64
	case ir.Pointer:
		bits := min(l.layout.PointerBits(t.AddrSpace), 64)
		return emit.Type{Kind: emit.Pointer, Bits: bits, Space: describe.Space(l.program, t.AddrSpace)}
	case ir.TargetExt:
		return emit.Type{Kind: emit.Pointer, Bits: 8 * int(l.layout.Size(t)), Space: memory.Global}
	case ir.Token:
		return emit.I32
	}
	emit.Refuse("values of type %v are not supported", t)
	return emit.Type{}
}

// fieldsOf returns the scalars of a type, in order, with their offsets.
func (l *lowerer) fieldsOf(t *ir.Type) []emit.Field {
	fields, known := l.fields[t]
	if !known {
		fields = l.appendFields(nil, t, 0)
		l.fields[t] = fields
	}
	return fields
}

func (l *lowerer) appendFields(fields []emit.Field, t *ir.Type, offset int64) []emit.Field {
	if hasLimbs(t) {
		return appendLimbs(fields, t, offset)
	}
	switch t.Kind {
	case ir.Void:
	case ir.Struct:
		for i, member := range t.Fields {
			if l.layout.Size(member) > 0 {
				fields = l.appendFields(fields, member, offset+l.layout.FieldOffset(t, i))
			}
		}
	case ir.Vector, ir.Array:
		if t.Kind == ir.Vector && hasLimbs(t.Elem) {
			refuseLimbs(t.Elem)
		}
		for i, size := int64(0), l.layout.Size(t.Elem); i < t.Len && size > 0; i++ {
			fields = l.appendFields(fields, t.Elem, offset+i*size)
		}
	default:
		fields = append(fields, emit.Field{Type: l.scalarType(t), Offset: offset})
		if len(fields) > maxScalars {
			emit.Refuse("a value of more than %d scalars is past the limit", maxScalars)
		}
	}
	return fields
}

func (l *lowerer) typesOf(t *ir.Type) []emit.Type {
	fields := l.fieldsOf(t)
	types := make([]emit.Type, len(fields))
	for i, field := range fields {
		types[i] = field.Type
	}
	return types
}

// member returns which of an aggregate's scalars a path of indices leads to.
func (l *lowerer) member(t *ir.Type, indices []int) (start, end int) {
	for _, index := range indices {
		if t.Kind == ir.Struct {
			for _, before := range t.Fields[:index] {
				start += len(l.fieldsOf(before))
			}
			t = t.Fields[index]
		} else {
			t = t.Elem
			start += index * len(l.fieldsOf(t))
		}
	}
	return start, start + len(l.fieldsOf(t))
}

// filled returns a value of type t with each scalar made by scalar.
func (l *lowerer) filled(t *ir.Type, scalar func(emit.Type) emit.Value) []emit.Value {
	fields := l.fieldsOf(t)
	values := make([]emit.Value, len(fields))
	for i, field := range fields {
		values[i] = scalar(field.Type)
	}
	return values
}

func (u *unit) zero(t emit.Type) emit.Value { return u.Bits(t, 0) }

func (u *unit) poison(t emit.Type) emit.Value { return u.Undefined(t, code.Poison) }

// value returns an operand's scalars, which the caller must not change.
func (f *frame) value(v ir.Value) []emit.Value {
	id := -1
	switch v := v.(type) {
	case *ir.Instr:
		id = v.ID
	case *ir.Param:
		id = v.ID
	case *ir.Const:
		return f.constant(v)
	case *ir.Global:
		return []emit.Value{f.pointerTo(f.global(v), v.Typ)}
	case *ir.Function:
		return []emit.Value{f.pointerTo(f.functionObject(v), v.Typ)}
	default:
		emit.Refuse("inline assembly is not a value")
	}
	if f.values[id] == nil {
		panic(consequence{})
	}
	return f.values[id]
}

func (f *frame) scalar(v ir.Value) emit.Value {
	values := f.value(v)
	if len(values) > 1 && hasLimbs(v.Type()) {
		refuseLimbs(v.Type())
	}
	return values[0]
}

func (f *frame) constant(c *ir.Const) (values []emit.Value) {
	switch c.Kind {
	case ir.ConstScalar:
		if hasLimbs(c.Typ) {
			return f.constantLimbs(c)
		}
		t := f.scalarType(c.Typ)
		if t.Bits > 64 {
			return []emit.Value{f.Wide(t, c.Lo, c.Hi)}
		}
		return []emit.Value{f.Bits(t, c.Lo)}
	case ir.ConstZero:
		return f.filled(c.Typ, f.zero)
	case ir.ConstUndef:
		return f.filled(c.Typ, f.poison)
	case ir.ConstExpr:
		return f.compute(c.Expr)
	}
	values = make([]emit.Value, 0, len(f.fieldsOf(c.Typ)))
	for _, b := range c.Bytes {
		values = append(values, f.Bits(emit.I8, uint64(b)))
	}
	for _, element := range c.Elems {
		values = append(values, f.value(element)...)
	}
	return values
}
