package debugger

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// Limits on an expression.
const (
	maxExpression = 4096 // bytes
	maxNesting    = 200
)

// A node is part of an expression. Its op is one of those below, or an operator as C writes it.
type node struct {
	op    string
	text  string // a name, a literal, or the words of a type
	stars int    // after a type
	args  []*node
}

const (
	opNumber     = "number"
	opName       = "name"
	opRegister   = "register"
	opGlobal     = "global"
	opCall       = "call"
	opCast       = "cast"
	opSizeOfType = "sizeof type"
	opSizeOf     = "sizeof"
	opMember     = "."
	opIndex      = "[]"
	opChoose     = "?"
)

// An expression is a tree with the text that it came from.
type expression struct {
	*node
	source string
}

type parser struct {
	text   string
	at     int
	depth  int
	isType func(string) bool
}

type syntaxError struct{ error }

// parse reads expressions that commas or spaces part.
func parse(text string, isType func(string) bool) (list []expression, err error) {
	if len(text) > maxExpression {
		return nil, fmt.Errorf("the expression is longer than the limit of %d bytes", maxExpression)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case syntaxError:
			list, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	p := &parser{text: text, isType: isType}
	for len(list) == 0 || p.accept(",") || p.rest() != "" {
		p.rest()
		start := p.at
		tree := p.conditional()
		list = append(list, expression{node: tree, source: strings.TrimSpace(text[start:p.at])})
	}
	return list, nil
}

func parseOne(text string, isType func(string) bool) (*node, error) {
	list, err := parse(text, isType)
	if len(list) > 1 {
		return nil, fmt.Errorf("expected an operator before %s", usertext.Quote(list[1].source))
	}
	if err != nil {
		return nil, err
	}
	return list[0].node, nil
}

func (p *parser) fail(expected string) {
	switch rest := p.rest(); {
	case rest == "":
		panic(syntaxError{fmt.Errorf("expected %s at the end", expected)})
	case rest[0] == '=':
		panic(syntaxError{errors.New("values cannot be changed, since the past could then not be replayed; to compare, write ==")})
	default:
		panic(syntaxError{fmt.Errorf("expected %s at %s", expected, usertext.Quote(rest))})
	}
}

// rest skips spaces, and returns what is left.
func (p *parser) rest() string {
	rest := strings.TrimLeft(p.text[p.at:], " \t\r\n")
	p.at = len(p.text) - len(rest)
	return rest
}

func (p *parser) accept(token string) bool {
	found := strings.HasPrefix(p.rest(), token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail(token)
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func isWordChar(c byte) bool { return isLetter(c) || isDigit(c) }

// word reads letters, digits and any of the further characters.
func (p *parser) word(further string) string {
	start := p.at
	for p.at < len(p.text) && (isWordChar(p.text[p.at]) || strings.IndexByte(further, p.text[p.at]) >= 0) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) identifier() string {
	if rest := p.rest(); rest == "" || !isLetter(rest[0]) {
		return ""
	}
	return p.word("")
}

func (p *parser) nest() func() {
	p.depth++
	if p.depth > maxNesting {
		panic(syntaxError{fmt.Errorf("the expression nests deeper than the limit of %d", maxNesting)})
	}
	return func() { p.depth-- }
}

func (p *parser) conditional() *node {
	defer p.nest()()
	n := p.binary(0)
	if p.accept("?") {
		yes := p.conditional()
		p.expect(":")
		n = &node{op: opChoose, args: []*node{n, yes, p.conditional()}}
	}
	return n
}

// precedence lists the binary operators, from those that bind most loosely. As in gdb, @ comes
// between the shifts and the sums.
var precedence = [...]string{"||", "&&", "|", "^", "&", "== !=", "<= >= < >", "<< >>", "@", "+ -", "* / %"}

// operator returns the binary operator that text starts with, and how tightly it binds.
func operator(text string) (best string, binding int) {
	for i, level := range precedence {
		for op := range strings.FieldsSeq(level) {
			if len(op) > len(best) && strings.HasPrefix(text, op) {
				best, binding = op, i+1
			}
		}
	}
	return best, binding
}

func (p *parser) binary(looser int) *node {
	n := p.unary()
	for {
		op, binding := operator(p.rest())
		if binding <= looser || p.startsRegister() {
			return n
		}
		p.at += len(op)
		n = &node{op: op, args: []*node{n, p.binary(binding)}}
	}
}

// startsRegister reports whether a % is that of "%a %b", which is two registers and no remainder.
func (p *parser) startsRegister() bool {
	rest := p.rest()
	if len(rest) < 2 || rest[0] != '%' || !isWordChar(rest[1]) {
		return false
	}
	before := strings.Fields(p.text[:p.at])
	return p.text[p.at-1] == ' ' && strings.HasPrefix(before[len(before)-1], "%")
}

func (p *parser) unary() *node {
	defer p.nest()()
	for _, op := range [...]string{"-", "+", "!", "~", "*", "&"} {
		if p.accept(op) {
			return &node{op: op, args: []*node{p.unary()}}
		}
	}
	start := p.at
	if p.identifier() == "sizeof" {
		if n := p.typeName(); n != nil {
			n.op = opSizeOfType
			return n
		}
		return &node{op: opSizeOf, args: []*node{p.unary()}}
	}
	p.at = start
	if n := p.typeName(); n != nil {
		n.args = []*node{p.unary()}
		return n
	}
	return p.postfix(p.primary())
}

func isQualifier(word string) bool {
	switch strings.TrimPrefix(word, "__") {
	case "const", "volatile", "restrict", "global", "local", "private", "constant", "generic", "struct", "union", "enum":
		return true
	}
	return false
}

// typeName reads a type in brackets, or else reads nothing and returns nil.
func (p *parser) typeName() *node {
	start := p.at
	if p.accept("(") {
		name, stars := p.typeWords()
		if name != "" && p.accept(")") && (stars > 0 || p.isType(name)) {
			return &node{op: opCast, text: name, stars: stars}
		}
	}
	p.at = start
	return nil
}

// typeWords reads what may be a type: words, less qualifiers, and then stars. A product has no name.
func (p *parser) typeWords() (name string, stars int) {
	var words []string
	for {
		switch word := p.identifier(); {
		case word == "" && len(words) > 0 && p.accept("*"):
			stars++
		case word == "":
			return strings.Join(words, " "), stars
		case isQualifier(word):
		case stars > 0:
			return "", 0
		default:
			words = append(words, word)
		}
	}
}

func (p *parser) primary() *node {
	switch rest := p.rest(); {
	case rest == "":
	case p.accept("("):
		n := p.conditional()
		p.expect(")")
		return n
	case rest[0] == '%' || rest[0] == '@':
		if n := p.irName(); n.text != "" {
			return n
		}
	case rest[0] == '\'' && len(rest) > 2 && rest[2] == '\'':
		p.at += 3
		return &node{op: opNumber, text: fmt.Sprint(rest[1])}
	case isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		return p.number()
	case isLetter(rest[0]):
		return &node{op: opName, text: p.identifier()}
	}
	p.fail("a value")
	return nil
}

// irName reads %register or @global, whose name may be in quotes.
func (p *parser) irName() *node {
	n := &node{op: opRegister}
	if p.text[p.at] == '@' {
		n.op = opGlobal
	}
	p.at++
	if quoted, opened := strings.CutPrefix(p.text[p.at:], `"`); opened {
		if name, _, closed := strings.Cut(quoted, `"`); closed {
			n.text = name
			p.at += len(name) + len(`""`)
		}
		return n
	}
	n.text = p.word(".")
	return n
}

func (p *parser) number() *node {
	start := p.at
	text := strings.ToLower(p.word("."))
	exponent := "e"
	if strings.HasPrefix(text, "0x") {
		exponent = "p"
	}
	if strings.HasSuffix(text, exponent) && p.at < len(p.text) && (p.text[p.at] == '+' || p.text[p.at] == '-') {
		p.at++
		p.word("")
	}
	return &node{op: opNumber, text: strings.ToLower(p.text[start:p.at])}
}

func (p *parser) postfix(n *node) *node {
	for {
		switch {
		case p.accept("["):
			n = &node{op: opIndex, args: []*node{n, p.conditional()}}
			p.expect("]")
		case p.accept(".") || p.accept("->"):
			n = &node{op: opMember, text: p.identifier(), args: []*node{n}}
			if n.text == "" {
				p.fail("a member's name")
			}
		case n.op == opName && p.accept("("):
			n.op = opCall
			for !p.accept(")") {
				if len(n.args) > 0 {
					p.expect(",")
				}
				n.args = append(n.args, p.conditional())
			}
		default:
			return n
		}
	}
}
