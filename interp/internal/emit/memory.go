package emit

import (
	"math/bits"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Offset returns p moved by a signed integer index times scale bytes. It stays in p's object.
func (b *Builder) Offset(p, index Value, scale int64) Value {
	p.b = b.op(lanes.Add32, p.b, b.Mul(b.Resize(index, I64, true), b.Int(I64, scale)).a)
	return p
}

// Advance returns p moved by a constant number of bytes.
func (b *Builder) Advance(p Value, bytes int64) Value {
	p.b = b.with(lanes.Add32, p.b, uint64(bytes))
	return p
}

// Inspect returns a property of the object that p points into, as an I64.
func (b *Builder) Inspect(p Value, property code.Property) Value {
	return Value{Type: I64, a: b.Graph.Pure(code.Inspect, lanes.W64, uint64(property), p.a)}
}

func (b *Builder) address(p Value) Value {
	return b.Resize(Value{Type: I64, a: b.Graph.Pure(code.Address, lanes.W64, 0, p.a, p.b)}, IntType(p.Type.Bits), false)
}

func (b *Builder) pointerAt(address Value, t Type) Value {
	return Value{t, b.Graph.Pure(code.FindObject, lanes.W32, 0, address.a), b.Graph.Pure(code.FindOffset, lanes.W64, 0, address.a)}
}

func (b *Builder) comparePointers(p ir.Predicate, x, y Value) Value {
	if (p == ir.IntEQ || p == ir.IntNE) && x.a == y.a {
		return b.Compare(p, Value{Type: I64, a: x.b}, Value{Type: I64, a: y.b})
	}
	return b.Compare(p, b.address(x), b.address(y))
}

// Field is a scalar at an offset from a pointer.
type Field struct {
	Type   Type
	Offset int64
	// Padding marks a stored field whose undefined bits mean nothing.
	Padding bool
}

// Subscript is an index that must lie from 0 up to Bound for an access to be carried out.
type Subscript struct {
	Index Value
	Bound int64
}

// Access says how memory is accessed.
type Access struct {
	Align      int64 // that the pointer must have
	Volatile   bool
	Subscripts []Subscript
	Kept       uint64 // see code.Part
}

func elements(t Type, count int) []Field {
	fields := make([]Field, count)
	for i := range fields {
		fields[i] = Field{Type: t, Offset: int64(i) * t.Size()}
	}
	return fields
}

// Load reads count values of type t that lie end to end, as one access.
func (b *Builder) Load(p Value, t Type, count int, align int64) []Value {
	return b.LoadFields(p, elements(t, count), Access{Align: align})
}

// Store writes values of one type end to end, as one access.
func (b *Builder) Store(p Value, values []Value, align int64) {
	b.StoreFields(p, elements(values[0].Type, len(values)), values, Access{Align: align})
}

// LoadFields reads fields, given in rising order, with one access for each run that has no gap.
func (b *Builder) LoadFields(p Value, fields []Field, how Access) []Value {
	values := make([]Value, 0, len(fields))
	for _, run := range runs(fields) {
		n := b.access(code.Load, p, run, nil, how)
		parts := n.Detail.Parts
		for _, field := range run {
			var pieces []Value
			for left := field.Type.Size(); left > 0; left, parts = left-parts[0].Size, parts[1:] {
				pieces = append(pieces, b.Results(n, IntType(8*int(parts[0].Size)))...)
			}
			values = append(values, b.Extract(pieces, 0, field.Type))
		}
	}
	return values
}

// StoreFields is the counterpart of LoadFields.
func (b *Builder) StoreFields(p Value, fields []Field, values []Value, how Access) {
	for _, run := range runs(fields) {
		b.access(code.Store, p, run, values[:len(run)], how)
		values = values[len(run):]
	}
}

func runs(fields []Field) (runs [][]Field) {
	start := 0
	for i, field := range fields {
		if i+1 == len(fields) || fields[i+1].Offset != field.Offset+field.Type.Size() {
			runs, start = append(runs, fields[start:i+1]), i+1
		}
	}
	return runs
}

func (b *Builder) access(op code.Op, p Value, run []Field, values []Value, how Access) *flow.Node {
	start := run[0].Offset
	n := b.Effect(op, Nodes(nil, b.Advance(p, start))...)
	d := n.Detail
	for i, field := range run {
		for done := int64(0); done < field.Type.Size(); {
			size := int64(1) << (bits.Len64(uint64(min(field.Type.Size()-done, 8))) - 1)
			d.Parts = append(d.Parts, code.Part{Offset: d.Size, Size: size, Kept: how.Kept >> (8 * d.Size), Pointer: field.Type.Kind == Pointer})
			if values != nil {
				piece := b.Extract(values[i:i+1], 8*int(done), IntType(8*int(size)))
				if field.Padding {
					piece = b.Freeze(piece)
				}
				n.Args = append(n.Args, piece.a)
			}
			done, d.Size = done+size, d.Size+size
		}
	}
	for _, s := range how.Subscripts {
		n.Args, d.Bounds = append(n.Args, b.Resize(s.Index, I64, true).a), append(d.Bounds, s.Bound)
	}
	either := max(how.Align, 1) | start
	d.Align = either & -either
	d.Site.Reads, d.Site.Writes = op == code.Load, op == code.Store
	d.Site.Volatile, d.Site.Space = how.Volatile, p.Type.Space
	return n
}

// Copy moves size bytes, with their definedness, as memmove does. It runs lane by lane.
func (b *Builder) Copy(to, from, size Value, toAlign, fromAlign int64) {
	d := b.Effect(code.Copy, Nodes(nil, to, from, b.Resize(size, I64, false))...).Detail
	d.Align, d.FromAlign = max(toAlign, 1), max(fromAlign, 1)
	copySites(d, to, from)
}

// copySites gives a copy one site for its writes and another for its reads.
func copySites(d *code.Detail, to, from Value) {
	reading := *d.Site
	d.Site.Writes, d.Site.Space = true, to.Type.Space
	d.FromSite, reading.Reads, reading.Space = &reading, true, from.Type.Space
}

// Fill sets size bytes to an I8. It runs lane by lane.
func (b *Builder) Fill(to, value, size Value, align int64) {
	d := b.Effect(code.Fill, Nodes(nil, to, value, b.Resize(size, I64, false))...).Detail
	d.Align, d.Site.Writes, d.Site.Space = max(align, 1), true, to.Type.Space
}
