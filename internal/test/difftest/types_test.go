package difftest

import (
	"fmt"
	"strings"
)

// A ctype is an OpenCL C type: a scalar or vector if it has bits, an array if it has an element,
// and otherwise a struct or union.
type ctype struct {
	name   string
	bits   int
	signed bool
	length int // of a vector or array; 1 for a scalar
	elem   *ctype
	fields []*ctype
	union  bool
}

func number(bits int, signed bool, length int) *ctype {
	name := map[int]string{8: "char", 16: "short", 32: "int", 64: "long"}[bits]
	if !signed {
		name = "u" + name
	}
	if length > 1 {
		name += fmt.Sprint(length)
	}
	return &ctype{name: name, bits: bits, signed: signed, length: length}
}

var uintType, ulongType = number(32, false, 1), number(64, false, 1)

func (t *ctype) String() string        { return t.name }
func (t *ctype) isNumber() bool        { return t.bits > 0 }
func (t *ctype) isScalar() bool        { return t.isNumber() && t.length == 1 }
func (t *ctype) unsigned() *ctype      { return number(t.bits, false, t.length) }
func (t *ctype) lanes(n int) *ctype    { return number(t.bits, t.signed, n) }
func (t *ctype) is(other *ctype) bool  { return t.name == other.name }
func (t *ctype) as(text string) string { return fmt.Sprintf("as_%v(%s)", t, text) }

// scalars counts the numbers that a value holds.
func (t *ctype) scalars() (n int) {
	switch {
	case t.isNumber():
		return t.length
	case t.elem != nil:
		return t.length * t.elem.scalars()
	case t.union:
		return t.fields[0].scalars()
	}
	for _, field := range t.fields {
		n += field.scalars()
	}
	return n
}

func (g *generator) scalarType() *ctype {
	return number(pick(g, 8, 16, 32, 32, 64), g.chance(50), 1)
}

func (g *generator) numberType() *ctype {
	if g.chance(70) {
		return g.scalarType()
	}
	return g.scalarType().lanes(pick(g, 2, 2, 3, 3, 4, 4, 4, 8, 16))
}

// anyType returns a type of at most maxScalars numbers.
func (g *generator) anyType() *ctype {
	if len(g.aggregates) > 0 && g.chance(40) {
		return pick(g, g.aggregates...)
	}
	return g.numberType()
}

// maxScalars keeps a type within cellSize.
const maxScalars = 16

func (g *generator) arrayOf(elem *ctype, length int) *ctype {
	t := &ctype{name: g.fresh("A"), elem: elem, length: length}
	g.linef("typedef %v %v[%d];", elem, t, length)
	return t
}

// defineAggregate adds a struct or a union. A union's members all fill it, so any may be read.
func (g *generator) defineAggregate() {
	t := &ctype{name: g.fresh("S"), union: g.chance(25)}
	keyword := "struct"
	for range 2 + g.IntN(3) {
		field := g.anyType()
		if t.union {
			keyword = "union"
			field = g.scalarType()
			if g.chance(50) {
				field = field.lanes(128 / field.bits)
			} else {
				field = g.arrayOf(field, 128/field.bits)
			}
		} else if g.chance(35) {
			field = g.arrayOf(field, 2+g.IntN(4))
		}
		if t.union || t.scalars()+field.scalars() <= maxScalars {
			t.fields = append(t.fields, field)
		}
	}
	if len(t.fields) == 0 {
		return
	}
	var members strings.Builder
	for i, field := range t.fields {
		fmt.Fprintf(&members, "%v f%d; ", field, i)
	}
	g.linef("typedef %s { %s} %v;", keyword, &members, t)
	g.aggregates = append(g.aggregates, t)
}

// A place is an lvalue that the work-item alone may touch.
type place struct {
	text  string
	t     *ctype
	space string // "private", "local" or "global"; empty if its address may not be taken
	fixed bool   // it may not be written
}

// part picks an element or member of an aggregate.
func (g *generator) part(p place, depth int) place {
	if p.t.elem != nil {
		p.text, p.t = fmt.Sprintf("%s[%s]", p.text, g.below(p.t.length, depth)), p.t.elem
		return p
	}
	if p.t.union {
		p.space = "" // a pointer to a member would break the aliasing rules
	}
	i := g.IntN(len(p.t.fields))
	p.text, p.t = fmt.Sprintf("%s.f%d", p.text, i), p.t.fields[i]
	return p
}

// find looks for a place that suits, among the variables in scope and their parts.
func (g *generator) find(depth int, suits func(place) bool) (place, bool) {
	for try := 0; try < 20 && len(g.scope) > 0; try++ {
		p := pick(g, g.scope...)
		for !p.t.isNumber() && (!suits(p) || g.chance(30)) {
			p = g.part(p, depth)
		}
		if suits(p) {
			return p, true
		}
	}
	return place{}, false
}

// swizzle picks n elements of a vector, which are distinct if it has that many.
func (g *generator) swizzle(p place, n int) place {
	order := g.Perm(p.t.length)
	p.text += ".s"
	for i := range n {
		p.text += fmt.Sprintf("%x", order[i%len(order)])
	}
	p.t = p.t.lanes(n)
	p.space = ""
	return p
}
