package difftest

import (
	"fmt"
	"strings"
)

// Expressions have no side effects, so their order of evaluation never shows. Arithmetic that could
// overflow is unsigned, and divisors are kept from 0 and -1.

func (g *generator) literal(t *ctype) string {
	top := uint64(1) << (t.bits - 1)
	value := pick(g, 0, 1, 2, g.Uint64N(16), g.Uint64N(256), top, top-1, ^uint64(0), uint64(1)<<g.IntN(t.bits), g.Uint64(), g.Uint64())
	return fmt.Sprintf("((%v)((%v)%#xUL))", t, t.lanes(1), value&(top<<1-1))
}

// below returns an index less than n.
func (g *generator) below(n, depth int) string {
	switch {
	case depth <= 0 || g.chance(40):
		return fmt.Sprint(g.IntN(n))
	case g.chance(30):
		return fmt.Sprintf("(int)(%s %% %d)", g.expression(ulongType, depth-1), n)
	}
	return fmt.Sprintf("(%s %% %du)", g.expression(uintType, depth-1), n)
}

func (g *generator) convert(text string, from, to *ctype) string {
	switch {
	case from.is(to):
		return text
	case g.chance(10):
		return fmt.Sprintf("convert_%v_sat(%s)", to, text)
	case to.length > 1:
		return fmt.Sprintf("convert_%v(%s)", to, text)
	}
	return fmt.Sprintf("((%v)%s)", to, text)
}

// input reads the input buffer, at an index that is uniform, affine or anything.
func (g *generator) input(t *ctype, depth int) string {
	count := inputSize / (t.bits / 8) / max(t.length, 4)
	index := pick(g, g.below(count, depth), fmt.Sprintf("(GID + %d) %% %d", g.IntN(9), count), fmt.Sprintf("LID %% %d", count))
	if t.length > 1 && g.chance(50) {
		return fmt.Sprintf("vload%d(%s, (global const %v *)in)", t.length, index, t.lanes(1))
	}
	return fmt.Sprintf("((global const %v *)in)[%s]", t, index)
}

// affine returns arithmetic on ids, which an engine may keep in closed form until it wraps.
func (g *generator) affine() string {
	id := func() string {
		return pick(g, "GID", "LID", "get_global_id(0)", "get_global_id(1)", "get_local_id(0)", "get_local_id(1)", "get_group_id(0)")
	}
	return pick(g, id(), fmt.Sprintf("(%s * %s + %s)", id(), g.literal(g.scalarType()), g.literal(g.scalarType())),
		fmt.Sprintf("(%s * %d - %s)", id(), g.IntN(70), id()))
}

func (g *generator) operand(t *ctype, depth int) string {
	p, ok := g.find(depth, func(p place) bool { return p.t.isNumber() && (p.t.length > 1 || t.length == 1) })
	switch roll := g.IntN(100); {
	case roll < 10:
		return g.literal(t)
	case roll < 22:
		return fmt.Sprintf("((%v)((%v)%s))", t, t.lanes(1), g.affine())
	case roll < 30 || !ok:
		return g.input(t, depth)
	case p.t.length == 2*t.length && g.chance(50):
		p.text, p.t = p.text+pick(g, ".lo", ".hi", ".even", ".odd"), p.t.lanes(t.length)
	case p.t.length != t.length || t.length > 1 && g.chance(40):
		p = g.swizzle(p, t.length)
	}
	return g.convert(p.text, p.t, t)
}

func (g *generator) condition(depth int) string {
	t := g.scalarType()
	switch roll := g.IntN(100); {
	case roll < 20 && depth > 0:
		return fmt.Sprintf("(%s %s %s)", g.condition(depth-1), pick(g, "&&", "||"), g.condition(depth-1))
	case roll < 35:
		return fmt.Sprintf("(%s(%s & %d))", pick(g, "", "!"), g.expression(t, depth), 1+g.IntN(7))
	case roll < 50:
		return fmt.Sprintf("((%v)%s %s %d)", t, g.affine(), g.relation(), g.IntN(40))
	case roll < 55:
		t = t.lanes(pick(g, 2, 3, 4))
		return fmt.Sprintf("%s(%s %s %s)", pick(g, "any", "all"), g.expression(t, depth), g.relation(), g.expression(t, 0))
	}
	return fmt.Sprintf("(%s %s %s)", g.expression(t, depth), g.relation(), g.expression(t, depth-1))
}

func (g *generator) relation() string { return pick(g, "<", "<", "<=", ">", ">", ">=", "==", "!=") }

// expression returns a value of exactly the given scalar or vector type.
func (g *generator) expression(t *ctype, depth int) string {
	if depth <= 0 || g.chance(15) {
		return g.operand(t, depth)
	}
	of := func(t *ctype) string { return g.expression(t, depth-1) }
	typed := func(format string, args ...any) string {
		return fmt.Sprintf("((%v)(%s))", t, fmt.Sprintf(format, args...))
	}
	switch roll := g.IntN(100); {
	case roll < 30:
		op := pick(g, "+", "+", "-", "*", "<<")
		if t.length > 1 {
			return t.as(t.unsigned().as(of(t)) + " " + op + " " + of(t.unsigned()))
		}
		return typed("(%v)%s %s %s", number(max(t.bits, 32), false, 1), of(t), op, of(t.unsigned()))
	case roll < 35 && t.length == 1:
		return typed("%s %s %s", of(number(16, true, 1)), pick(g, "+", "-", "*"), of(number(8, g.chance(50), 1)))
	case roll < 48:
		return typed("%s%s %s %s", pick(g, "", "", "~"), of(t), pick(g, "^", "^", "&", "|", ">>"), of(t))
	case roll < 56:
		return typed("%s %s %s", of(t), pick(g, "/", "%"), g.divisor(t, depth-1))
	case roll < 64:
		return typed("%s ? %s : %s", g.condition(depth-1), of(t), of(t))
	case roll < 68 && t.length > 1:
		return pick(g, t.as(of(t)+g.relation()+of(t)), typed("(%s < %s) ? %s : %s", of(t), of(t), of(t), of(t)))
	case roll < 68:
		return typed("%s", g.condition(depth-1))
	case roll < 76:
		from := g.scalarType().lanes(t.length)
		return g.convert(of(from), from, t)
	case roll < 80:
		return g.reinterpretation(t, depth-1)
	case roll < 88 && t.length > 1:
		return g.vectorLiteral(t, depth-1)
	case roll < 91:
		return fmt.Sprintf("%s(%s)", pick(g, "clz", "popcount"), of(t))
	case roll < 93:
		return fmt.Sprintf("%s(%s, %s, %s)", pick(g, "bitselect", "select"), of(t), of(t), of(t))
	}
	return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max", "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate"), of(t), of(t))
}

func (g *generator) divisor(t *ctype, depth int) string {
	splat := func(n int) string { return fmt.Sprintf("(%v)((%v)%d)", t, t.lanes(1), n) }
	switch {
	case g.chance(50):
		return splat(pick(g, 1, 2, 3, 7, 8, 10, 64, -2, -5))
	case !t.signed:
		return fmt.Sprintf("(%s | %s)", g.expression(t, depth), splat(1))
	}
	return fmt.Sprintf("((%s | %s) & %s)", g.expression(t, depth), splat(2), splat(-2))
}

// reinterpretation reads the bits of another type of the same size.
func (g *generator) reinterpretation(t *ctype, depth int) string {
	from := g.scalarType()
	length := t.bits * t.length / from.bits
	if t.length == 3 || length < 1 || length > 16 {
		return g.expression(t, depth)
	}
	return t.as(g.expression(from.lanes(length), depth))
}

func (g *generator) vectorLiteral(t *ctype, depth int) string {
	var parts []string
	for left := t.length; left > 0; {
		if n := pick(g, 1, 1, 2, 3, 4, 8); n <= left && n < t.length {
			parts = append(parts, g.expression(t.lanes(n), depth-1))
			left -= n
		}
	}
	return fmt.Sprintf("((%v)(%s))", t, strings.Join(parts, ", "))
}

// initializer gives every number of a type a value. What a list leaves out is zero.
func (g *generator) initializer(t *ctype) string {
	if t.isNumber() {
		return g.expression(t, g.IntN(2))
	}
	members := t.fields
	if t.union {
		members = members[:1]
	}
	for range t.length {
		members = append(members, t.elem)
	}
	var parts []string
	for _, member := range members[:min(len(members), 1+g.IntN(5))] {
		parts = append(parts, g.initializer(member))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// value returns an expression of any type but an array.
func (g *generator) value(t *ctype) string {
	if t.isNumber() {
		return g.expression(t, 2)
	}
	if p, ok := g.find(1, func(p place) bool { return p.t.is(t) }); ok {
		return p.text
	}
	return fmt.Sprintf("(%v)%s", t, g.initializer(t))
}
