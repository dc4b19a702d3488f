package syntax

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxOperators bounds the depth of a statement's expressions.
const maxOperators = 1000

// A parser panics with an *Error, which Parse recovers.
type parser struct {
	lexer      lexer
	token      token // the next
	start      token // of the statement
	operators  int   // in the statement
	scope      *scope
	scopes     int
	statements []Statement
}

// Parse returns a text's instructions and labels, or an *Error.
func Parse(text string) (statements []Statement, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	p := &parser{lexer: lexer{text: text, line: 1}, scope: newScope(nil, 0)}
	p.advance()
	for p.token.kind != end {
		p.statement()
	}
	for p.scope.outer != nil {
		p.scope = p.scope.close()
	}
	return p.statements, nil
}

// advance returns the text of the token that it passes.
func (p *parser) advance() string {
	text := p.token.text
	p.token = p.lexer.next()
	return text
}

func (p *parser) accept(text string) bool {
	if p.token.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.failExpecting(strconv.Quote(text))
	}
}

func (p *parser) expectKind(kind tokenKind, description string) string {
	if p.token.kind != kind {
		p.failExpecting(description)
	}
	return p.advance()
}

func (p *parser) failExpecting(what string) {
	if p.token.kind == end {
		p.fail("expected %s, but the text ends", what)
	}
	p.fail("expected %s, but found %q", what, p.token.text)
}

func (p *parser) fail(format string, args ...any) {
	panic(&Error{Place: p.place(), Message: fmt.Sprintf(format, args...)})
}

func (p *parser) place() Place {
	text, _, _ := strings.Cut(p.lexer.text[p.start.offset:], ";")
	return Place{Line: p.start.line, Text: strings.Join(strings.Fields(text), " ")}
}

func (p *parser) statement() {
	p.start = p.token
	p.operators = 0
	switch {
	case p.accept(";"):
	case p.accept("{"):
		p.scopes++
		p.scope = newScope(p.scope, p.scopes)
	case p.accept("}"):
		if p.scope.outer != nil {
			p.scope = p.scope.close()
		}
	case p.accept(".reg"):
		p.declaration()
	case p.accept(".pragma"):
		p.expectKind(quoted, "a string")
		p.endStatement()
	case p.token.kind == dotted:
		p.fail("the directive %s is not supported", p.token.text)
	case p.accept("@"):
		guard := p.unary()
		p.instruction(guard, p.expectKind(name, "an instruction"))
	default:
		word := p.expectKind(name, "an instruction")
		if p.accept(":") {
			p.label(word)
		} else {
			p.instruction(nil, word)
		}
	}
}

func (p *parser) atEndOfStatement() bool { return p.token.kind == end || p.token.text == ";" }

func (p *parser) endStatement() {
	if p.token.kind != end {
		p.expect(";")
	}
}

func (p *parser) declaration() {
	p.expectKind(dotted, "a type")
	if p.token.kind == dotted {
		p.fail("vector registers are not supported")
	}
	for more := true; more; more = p.accept(",") {
		register := p.expectKind(name, "a register's name")
		if p.accept("<") {
			p.scope.ranges[register] = uint64(p.integer(p.expectKind(number, "a count")))
			p.expect(">")
		} else {
			p.scope.names[register] = true
		}
	}
	p.endStatement()
}

func (p *parser) label(label string) {
	if p.scope.names[label] {
		p.fail("%s is defined twice", label)
	}
	p.scope.names[label] = true
	p.statements = append(p.statements, Statement{Label: p.scope.use(label), Place: p.place()})
}

// withSuffixes appends the modifiers of an opcode, or the axis of a special register.
func (p *parser) withSuffixes(word string) string {
	words := []string{word}
	for p.token.kind == dotted {
		words = append(words, p.advance())
	}
	return strings.Join(words, "")
}

func (p *parser) instruction(guard Expression, opcode string) {
	s := Statement{Guard: guard, Instruction: p.withSuffixes(opcode), Place: p.place()}
	for more := !p.atEndOfStatement(); more; more = p.accept(",") {
		s.Operands = append(s.Operands, p.operand())
	}
	p.endStatement()
	p.statements = append(p.statements, s)
}

func (p *parser) operand() Operand {
	if p.accept("[") {
		address := Operand{Address: true}
		for more := true; more; more = p.accept(",") {
			address.Elements = append(address.Elements, p.elements()...)
		}
		p.expect("]")
		return address
	}
	elements := p.elements()
	if p.accept("|") {
		elements = append(elements, p.primary())
	}
	return Operand{Elements: elements}
}

func (p *parser) elements() []Expression {
	if !p.accept("{") {
		return []Expression{p.expression(precedence["|"] + 1)} // a bar starts a second destination
	}
	var elements []Expression
	for more := true; more; more = p.accept(",") {
		elements = append(elements, p.expression(precedence["|"]))
	}
	p.expect("}")
	return elements
}

var precedence = map[string]int{"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}

// expression stops at an operator of less than the given precedence.
func (p *parser) expression(lowest int) Expression {
	x := p.unary()
	for precedence[p.token.text] >= lowest {
		operator := p.operator()
		x = Binary{Operator: operator, X: x, Y: p.expression(precedence[operator] + 1)}
	}
	return x
}

func (p *parser) operator() string {
	p.operators++
	if p.operators > maxOperators {
		p.fail("a statement has more than %d operators", maxOperators)
	}
	return p.advance()
}

func (p *parser) unary() Expression {
	switch p.token.text {
	case "!", "-", "+", "~":
		operator := p.operator()
		return Unary{Operator: operator, X: p.unary()}
	case "(":
		p.operator()
		x := p.expression(precedence["|"])
		p.expect(")")
		return x
	}
	return p.primary()
}

func (p *parser) primary() Expression {
	if p.token.kind == number {
		return p.literal(p.advance())
	}
	return p.scope.use(p.withSuffixes(p.expectKind(name, "an operand")))
}

// hexFloats has the width for each prefix of a float that is written as its bits.
var hexFloats = map[string]int{"0f": 32, "0d": 64}

func (p *parser) literal(text string) Expression {
	lower := strings.ToLower(text)
	prefix := lower[:min(2, len(lower))]
	if width, ok := hexFloats[prefix]; ok {
		bits, err := strconv.ParseUint(lower[len(prefix):], 16, width)
		p.checkNumber(text, err)
		return Float{Bits: bits, Width: width}
	}
	if prefix == "0x" || !strings.ContainsAny(lower, ".e") {
		return p.integer(text)
	}
	x, err := strconv.ParseFloat(text, 64)
	p.checkNumber(text, err)
	return Float{Bits: math.Float64bits(x), Width: 64}
}

func (p *parser) integer(text string) Integer {
	n, err := strconv.ParseUint(strings.TrimRight(text, "uU"), 0, 64)
	p.checkNumber(text, err)
	return Integer(n)
}

func (p *parser) checkNumber(text string, err error) {
	if err != nil {
		p.fail("%s is not a number that PTX has", text)
	}
}
