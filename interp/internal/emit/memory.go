package emit

import (
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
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
	var imm uint64
	if p.Type.Bits <= 32 || p.Type.Space == memory.Local {
		imm = flow.NarrowAddress
	}
	whole := Value{Type: I64, a: b.Graph.Pure(code.Address, lanes.W64, imm, p.a, p.b)}
	return b.Resize(whole, IntType(p.Type.Bits), false)
}

func (b *Builder) pointerAt(address Value, t Type) Value {
	return Value{t, b.Graph.Pure(code.FindObject, lanes.W32, 0, address.a), b.Graph.Pure(code.FindOffset, lanes.W64, 0, address.a)}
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
	Align       int64 // that the pointer must have
	Volatile    bool
	NonCoherent bool // see plugins.Site
	Subscripts  []Subscript
	Kept        uint64 // see code.Part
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
		parts := code.AccessOf(n.Detail).Parts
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
			runs = append(runs, fields[start:i+1])
			start = i + 1
		}
	}
	return runs
}

// wholeOffset returns the terms that an access starts with: see flow.Access.
func wholeOffset() []code.Term { return []code.Term{{Scale: 1}} }

// access builds the Load or, given values, the Store of one run of fields.
func (b *Builder) access(op code.Op, p Value, run []Field, values []Value, how Access) *flow.Node {
	start := run[0].Offset
	p = b.Advance(p, start)
	either := max(how.Align, 1) | start
	d := &code.AccessDetail{Terms: wholeOffset(), Align: either & -either}
	operands := Nodes(make([]*flow.Node, 0, 4), p.Object())
	for i, field := range run {
		for done := int64(0); done < field.Type.Size(); {
			size := int64(1) << (bits.Len64(uint64(min(field.Type.Size()-done, 8))) - 1)
			part := code.Part{Offset: d.Size, Size: size, Kept: how.Kept >> (8 * d.Size), Pointer: field.Type.Kind == Pointer}
			d.Parts = append(d.Parts, part)
			if values != nil {
				piece := b.Extract(values[i:i+1], 8*int(done), IntType(8*int(size)))
				if field.Padding {
					piece = b.Freeze(piece)
				}
				operands = Nodes(operands, piece)
			}
			done += size
			d.Size += size
		}
	}
	if values != nil {
		d.Stored = make([]code.Reg, len(d.Parts))
	}
	operands = Nodes(operands, p.Offset())
	for _, s := range how.Subscripts {
		operands = Nodes(operands, b.Resize(s.Index, I64, true))
		d.Terms = append(d.Terms, code.Term{Bound: s.Bound})
	}
	n := b.EffectWith(op, d, operands...)
	d.Site.Reads, d.Site.Writes = op == code.Load, op == code.Store
	d.Site.Volatile, d.Site.NonCoherent = how.Volatile, how.NonCoherent
	d.Site.Space = p.Type.Space
	return n
}

// Copy moves size bytes, with their definedness, as memmove does. It runs lane by lane.
func (b *Builder) Copy(to, from, size Value, toAlign, fromAlign int64) {
	d := &code.CopyDetail{To: b.target(to, toAlign), From: b.source(from, fromAlign)}
	b.EffectWith(code.Copy, d, Nodes(nil, to, from, b.Resize(size, I64, false))...)
}

func (b *Builder) target(p Value, align int64) code.End {
	site := b.NewSite()
	site.Writes = true
	site.Space = p.Type.Space
	return code.End{Site: site, Align: max(align, 1)}
}

func (b *Builder) source(p Value, align int64) code.End {
	site := b.NewSite()
	site.Reads = true
	site.Space = p.Type.Space
	return code.End{Site: site, Align: max(align, 1)}
}

// Fill sets size bytes to an I8. It runs lane by lane.
func (b *Builder) Fill(to, value, size Value, align int64) {
	b.EffectWith(code.Fill, &code.FillDetail{To: b.target(to, align)}, Nodes(nil, to, value, b.Resize(size, I64, false))...)
}
