package parse

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

func (p *parser) typedValue() ir.Value { return p.value(p.typ()) }

// value reads a value of type t. The verifier checks the elements of aggregates.
func (p *parser) value(t *ir.Type) ir.Value {
	switch p.tok.kind {
	case tokLocal, tokGlobal:
		return p.reference(t)
	case tokNumber:
		return p.numberLiteral(t)
	case tokWord:
		return p.wordConstant(t)
	case '[':
		return p.aggregate(t, t.Kind == ir.Array, ']')
	case '{':
		return p.aggregate(t, t.Kind == ir.Struct && !t.Packed, '}')
	case '<':
		if p.peek() != '{' {
			return p.aggregate(t, t.Kind == ir.Vector, '>')
		}
		p.next()
		c := p.aggregate(t, t.Kind == ir.Struct && (t.Packed || t.Opaque), '}')
		p.expect('>')
		return c
	}
	p.unexpected("a value of type " + t.String())
	return nil
}

func (p *parser) newConst(k ir.ConstKind, t *ir.Type) *ir.Const {
	c := p.constSlab.one()
	c.Kind, c.Typ = k, t
	return c
}

// require refuses the current token unless it can start a value of type t.
func (p *parser) require(fits bool, t *ir.Type) {
	if !fits {
		p.unexpected("a value of type " + t.String())
	}
}

func (p *parser) aggregate(t *ir.Type, fits bool, closer kind) *ir.Const {
	p.require(fits, t)
	p.descend()
	p.next()
	base := len(p.operands)
	p.list(closer, func() { p.operand() })
	c := p.newConst(ir.ConstAggregate, t)
	c.Elems = p.keep(base)
	p.ascend()
	return c
}

// atConstantWord tells the words that start a constant from those that are attributes.
func (p *parser) atConstantWord() bool {
	switch p.tok.text {
	case "noundef", "nonnull", "align":
		return false
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer", "c", "splat",
		"blockaddress", "ptrauth", "dso_local_equivalent", "no_cfi":
		return true
	}
	return isPrefixedHex(p.tok.text) || p.atOpcode()
}

// isPrefixedHex reports whether a word is a number such as u0xFF, s0xFF or f0x3F800000.
func isPrefixedHex(word string) bool { return strings.HasPrefix(word[1:], "0x") }

func (p *parser) wordConstant(t *ir.Type) ir.Value {
	c := p.newConst(ir.ConstZero, t)
	switch word := p.tok.text; word {
	case "true", "false":
		p.require(t == i1Type, t)
		c.Kind = ir.ConstScalar
		if word == "true" {
			c.Lo = 1
		}
	case "null":
		p.require(t.Kind == ir.Pointer, t)
	case "none":
		p.require(t.Kind == ir.Token, t)
	case "zeroinitializer":
		if t.Kind == ir.Int || t.IsFloat() {
			c.Kind = ir.ConstScalar
		}
	case "undef", "poison":
		c.Kind = ir.ConstUndef
	case "c":
		p.require(t.Kind == ir.Array, t)
		p.next()
		c.Kind = ir.ConstBytes
		c.Bytes = []byte(p.stringLiteral())
		return c
	case "splat":
		return p.splat(t)
	case "dso_local_equivalent", "no_cfi":
		p.next()
		p.require(p.tok.kind == tokGlobal, t)
		return p.reference(t)
	case "blockaddress", "ptrauth":
		c.Kind = ir.ConstExpr
		c.Expr = &ir.Instr{Op: ir.Unsupported, Name: word, Typ: t, Pos: p.here()}
		p.skipAttribute()
		return c
	default:
		if isPrefixedHex(word) {
			return p.numberLiteral(t)
		}
		p.require(p.atOpcode(), t)
		at := p.tok.at
		c = p.constantExpr()
		if !c.Typ.Equal(t) {
			p.failAt(at, "this expression has type %s, but is used as %s", c.Typ, t)
		}
		return c
	}
	p.next()
	return c
}

func (p *parser) splat(t *ir.Type) *ir.Const {
	p.require(t.Kind == ir.Vector, t)
	p.descend()
	p.next()
	p.expect('(')
	at, base := p.tok.at, len(p.operands)
	elem := p.typedValue()
	if c, ok := elem.(*ir.Const); ok && c.Kind == ir.ConstAggregate || !elem.Type().Equal(t.Elem) {
		p.failAt(at, "a splat of %s cannot make %s", elem.Type(), t)
	}
	p.expect(')')
	for range t.Len {
		p.push(elem)
	}
	c := p.newConst(ir.ConstAggregate, t)
	c.Elems = p.keep(base)
	p.ascend()
	return c
}

func (p *parser) constantExpr() *ir.Const {
	op, ok := opcodes()[p.tok.text]
	if !ok || !mayBeConstant(op) {
		p.unexpected("a constant")
	}
	p.descend()
	in := p.instrSlab.one()
	in.Op = op
	in.Pos = p.here()
	p.next()
	p.operationFlags(in)
	p.expect('(')
	base := len(p.operands)
	p.operation(in)
	in.Args = p.keep(base)
	p.expect(')')
	c := p.newConst(ir.ConstExpr, in.Typ)
	c.Expr = in
	p.ascend()
	return c
}
