// Package syntax parses the PTX that a piece of inline assembly may hold.
//
//	text        = { "{" | "}" | label ":" | declaration | pragma | instruction }
//	declaration = ".reg" type name [ "<" count ">" ] { "," name [ "<" count ">" ] } ";"
//	instruction = [ "@" expression ] opcode { modifier } [ operand { "," operand } ] ";"
//	operand     = element [ "|" name ] | "[" element { "," element } "]"
//	element     = expression | "{" expression { "," expression } "}"
//
// Expressions have C's unary and binary operators on integers. Braces open a scope for registers and
// labels, and need not be balanced, since one piece of assembly may close what another opened.
package syntax

import "fmt"

// A Statement is an instruction or, if it has a Label, the place of that label.
type Statement struct {
	Label       *Symbol
	Guard       Expression // or nil
	Instruction string     // the opcode with its modifiers, such as "ld.global.L1::evict_last.f32"
	Operands    []Operand
	Place       Place
}

// A Place is where a statement is, for errors.
type Place struct {
	Line int    // in the piece of assembly, from 1
	Text string // of the statement
}

func (p Place) String() string { return fmt.Sprintf("%q, line %d of the assembly", p.Text, p.Line) }

// An Operand has one element, or several for {a, b}, a|p and [a, {x, y}].
type Operand struct {
	Elements []Expression
	Address  bool // it is in square brackets
}

// An Expression is a *Symbol, Integer, Float, Unary or Binary.
type Expression interface{ expression() }

// A Symbol is a register, a label or the sink "_".
type Symbol struct {
	Name string
	// Scope tells apart symbols of one name. It is 0 for one that no braces declare.
	Scope int
}

// An Integer is a literal.
type Integer uint64

// A Float is a literal, as the bits of a float or a double.
type Float struct {
	Bits  uint64
	Width int
}

// A Unary is an operator before its operand.
type Unary struct {
	Operator string
	X        Expression
}

// A Binary is an operator between its operands.
type Binary struct {
	Operator string
	X, Y     Expression
}

func (*Symbol) expression() {}
func (Integer) expression() {}
func (Float) expression()   {}
func (Unary) expression()   {}
func (Binary) expression()  {}

// An Error says why a text cannot be parsed.
type Error struct {
	Place   Place
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s, in %v", e.Message, e.Place) }
