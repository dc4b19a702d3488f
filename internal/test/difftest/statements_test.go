package difftest

import (
	"fmt"
	"slices"
	"strings"
)

// surroundings says which jumps and calls a statement may hold.
type surroundings struct {
	depth int
	// together says that the whole group gets here at once, so there may be barriers.
	together bool
	// jumps holds statements that leave the enclosing ones, none of which holds a barrier.
	jumps []string
}

func (s surroundings) apart(jumps ...string) surroundings {
	return surroundings{depth: s.depth + 1, jumps: slices.Concat(s.jumps, jumps)}
}

func (g *generator) block(s surroundings, head string, args ...any) {
	g.linef("%s{", fmt.Sprintf(head, args...))
	outer := len(g.scope)
	if g.chance(25) {
		g.declare()
	}
	for range 1 + g.IntN(3) {
		g.statement(s)
	}
	g.scope = g.scope[:outer]
	g.linef("}")
}

func (g *generator) statement(s surroundings) {
	g.budget--
	switch roll := g.IntN(100); {
	case s.together && roll < 30 && g.budget > 0:
		g.groupStatement(s)
	case len(s.jumps) > 0 && roll < 15:
		g.linef("if %s %s", "("+g.condition(1)+")", pick(g, s.jumps...))
	case roll < 55 && s.depth < 4 && g.budget > 0:
		g.control(s)
	default:
		pick(g, g.assign, g.assign, g.assign, g.assign, g.trace, g.repoint, g.call, g.call, g.atomic, g.walk)()
	}
}

// declare adds a variable, or a pointer to one that will outlive it.
func (g *generator) declare() {
	name := g.fresh("v")
	if target, ok := g.find(1, isAddressable); ok && g.chance(30) {
		g.linef("%s %v *%s = &%s;", target.space, target.t, name, target.text)
		g.scope = append(g.scope, place{text: "(*" + name + ")", t: target.t, space: target.space})
		return
	}
	t := g.anyType()
	if g.chance(20) && t.scalars() <= 4 {
		t = g.arrayOf(t, 2+g.IntN(6))
	}
	if t.isNumber() && t.length > 1 && t.length <= 4 && g.chance(30) {
		g.linef("%v %s;", t, name)
		for _, i := range g.Perm(t.length) {
			g.linef("%s.s%d = %s;", name, i, g.expression(t.lanes(1), 0))
		}
	} else {
		g.linef("%v %s = %s;", t, name, g.initializer(t))
	}
	g.scope = append(g.scope, place{text: name, t: t, space: "private"})
}

func isAddressable(p place) bool { return p.space != "" && !p.fixed }
func isAssignable(p place) bool  { return !p.fixed && p.t.elem == nil }

// repoint aims a pointer at something that was declared before it.
func (g *generator) repoint() {
	i := g.IntN(len(g.scope))
	pointer, all := g.scope[i], g.scope
	g.scope = all[:i]
	target, ok := g.find(1, func(p place) bool { return isAddressable(p) && p.space == pointer.space && p.t.is(pointer.t) })
	g.scope = all
	if !ok || !strings.HasPrefix(pointer.text, "(*") {
		g.assign()
		return
	}
	g.linef("if (%s) %s = &%s;", g.condition(1), strings.Trim(pointer.text, "(*)"), target.text)
}

func (g *generator) assign() {
	p, ok := g.find(2, isAssignable)
	if !ok {
		g.trace()
		return
	}
	if n := pick(g, 1, 1, 2, 3, 4); p.t.isNumber() && p.t.length > 1 && n <= p.t.length && g.chance(60) {
		p = g.swizzle(p, n)
	}
	op := "="
	if p.t.isNumber() && p.t.signed {
		op = pick(g, "=", "^=")
	} else if p.t.isNumber() {
		op = pick(g, "=", "^=", "+=", "-=")
	}
	g.linef("%s %s %s;", p.text, op, g.value(p.t))
}

// trace makes the path taken show in the result.
func (g *generator) trace() { g.linef("h = h * 31 + %s;", g.expression(ulongType, 2)) }

// walk runs a pointer over an array of scalars.
func (g *generator) walk() {
	p, ok := g.find(1, func(p place) bool { return isAddressable(p) && p.t.elem != nil && p.t.elem.isScalar() })
	if !ok {
		g.trace()
		return
	}
	g.linef("for (%s %v *first = %s, *q = first + %d; q > first + %d; q--) q[-1] ^= (%[2]v)(h += q - first);",
		p.space, p.t.elem, p.text, p.t.length, g.IntN(2))
}

// atomic changes a counter by the one operation that it has, so that order does not matter.
func (g *generator) atomic() {
	if g.hasBarriers && g.chance(40) {
		g.linef("atomic_add(&tally, %s);", g.expression(uintType, 1))
		return
	}
	ops := []string{"add", "sub", "xor", "or", "max"}
	i := g.IntN(len(ops))
	g.linef("atomic_%s(counters + %d + %s, %s);", ops[i], 4*i, g.below(4, 1), g.expression(uintType, 1))
}

func (g *generator) call() {
	if len(g.helpers) == 0 {
		g.assign()
		return
	}
	f := pick(g, g.helpers...)
	args := []string{"in", "counters"}
	for _, param := range f.params {
		if param.space == "" {
			args = append(args, g.value(param.t))
		} else if p, ok := g.find(1, func(p place) bool { return isAddressable(p) && p.space == param.space && p.t.is(param.t) }); ok {
			args = append(args, "&"+p.text)
		} else {
			args = append(args, "0")
		}
	}
	g.linef("{ %v r = %s(%s);", f.result, f.name, strings.Join(args, ", "))
	g.absorb("r", f.result)
	g.linef("}")
}

// absorb mixes every number of a value into the hash.
func (g *generator) absorb(text string, t *ctype) {
	switch {
	case t.isScalar():
		g.linef("h = h * 31 + %s;", text)
	case t.isNumber():
		var sum strings.Builder
		for i := range t.length {
			fmt.Fprintf(&sum, " + %s.s%x * %dUL", text, i, 2*i+1)
		}
		g.linef("h = h * 31%s;", &sum)
	case t.elem != nil:
		i := g.fresh("i")
		g.linef("for (int %s = 0; %[1]s < %d; %[1]s++) {", i, t.length)
		g.absorb(text+"["+i+"]", t.elem)
		g.linef("}")
	default:
		for i, field := range t.fields {
			if !t.union || i == 1 {
				g.absorb(fmt.Sprintf("%s.f%d", text, i), field)
			}
		}
	}
}

// control writes a statement in which work-items may part.
func (g *generator) control(s surroundings) {
	n := g.fresh("n")
	inLoop := s.apart("break;", "continue;")
	switch roll := g.IntN(100); {
	case roll < 30:
		g.block(s.apart(), "if (%s) ", g.condition(2))
		if g.chance(50) {
			g.block(s.apart(), "else ")
		}
	case roll < 50:
		bound := g.below(6, 2)
		g.scope = append(g.scope, place{text: n, t: number(32, true, 1), fixed: true})
		g.block(inLoop, "for (int %s = 0, %[1]send = %s; %[1]s <= %[1]send; %[1]s++) ", n, bound)
		g.scope = g.scope[:len(g.scope)-1]
	case roll < 62:
		g.linef("{ uchar %s = %s;", n, g.below(5, 2))
		g.block(inLoop, "do ")
		g.linef("while (%s-- && %s); }", n, g.condition(1))
	case roll < 77:
		g.linef("switch (%s) {", g.below(9, 3))
		for _, label := range g.Perm(9)[:1+g.IntN(4)] {
			g.block(s.apart("break;"), "%scase %d: ", pick(g, "", fmt.Sprintf("case %d: ", 9+label)), label)
			if g.chance(70) {
				g.linef("break;")
			}
		}
		g.linef("default: h ^= %d; }", g.IntN(99))
	case roll < 87:
		g.linef("{")
		g.block(s.apart("goto "+n+";", "goto "+n+";"), "")
		g.linef("%s:; }", n)
	default: // a loop with two entries
		g.linef("{ int %s = %s; if (%s) goto %[1]smiddle;", n, g.below(4, 2), g.condition(1))
		g.block(s.apart("goto "+n+"middle;"), "%stop: ", n)
		g.block(s.apart(), "%smiddle: ", n)
		g.linef("if (%s-- > 0) goto %[1]stop; }", n)
	}
}

// groupStatement writes a statement that the whole group runs alike.
func (g *generator) groupStatement(s surroundings) {
	uniform := pick(g, "get_group_id(0)", "in[get_group_id(0)]", fmt.Sprintf("in[%d]", g.IntN(32)))
	inner := surroundings{depth: s.depth + 1, together: true}
	switch roll := g.IntN(100); {
	case roll < 25 && s.depth < 2:
		g.block(inner, "for (int %s = 1 + %s %% 3; %[1]s > 0; %[1]s--) ", g.fresh("n"), uniform)
	case roll < 35 && s.depth < 2:
		g.block(inner, "if (%s & 1) ", uniform)
	default:
		other := pick(g, fmt.Sprintf("(LID + %d) %% SIZE", g.IntN(9)), "SIZE - 1 - LID", g.below(g.local[0]*g.local[1], 2))
		fence := "CLK_LOCAL_MEM_FENCE"
		cell, t := "tile["+other+"]", g.tile
		if g.chance(30) {
			fence += " | CLK_GLOBAL_MEM_FENCE"
			cell, t = "cells[GID - LID + "+other+"]", g.cell
		}
		g.linef("barrier(%s);\n{ %v r = %s; h += tally;", fence, t, cell)
		g.absorb("r", t)
		g.linef("}\nbarrier(%s);", fence)
	}
}
