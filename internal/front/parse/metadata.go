package parse

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// A ref is a use of a metadata node: !7, or the node written in place. The zero ref is null.
type ref struct {
	at int32
	id int32 // -1 for a node in place
}

func (r ref) exists() bool { return r.at != 0 }

// An attachment is !name !7 on an instruction, function or global.
type attachment struct {
	name string
	ref  ref
}

// A note is the !dbg of something, to be decoded when all the nodes are known.
type note[T any] struct {
	on  *T
	ref ref
}

// A field is an operand of a tuple, or a named field of a node such as !DILocation.
type field struct {
	name  string
	text  string // a word, number or string, still escaped; flags with the bars between them
	ref   ref
	value ir.Value
}

// A node is a decoded tuple, whose kind is empty, or specialised node.
type node struct {
	kind   string
	fields []field
}

type metadata struct {
	nodeStarts  table[int32]
	namedNodes  []attachment
	instrNotes  []note[ir.Instr]
	globalNotes []note[ir.Global]
	fieldStack  []field
	bindings
}

func (p *parser) nodeID() int {
	id := number(p.tok.text)
	if id < 0 {
		p.unexpected("a metadata number")
	}
	return id
}

// noteNode notes where the node of a definition starts, and skips it.
func (p *parser) noteNode() {
	id := p.nodeID()
	if p.nodeStarts.get(id) != 0 {
		p.fail("!%d is defined twice", id)
	}
	p.next()
	if p.tok.kind != '=' {
		p.unexpected("'='")
	}
	p.nodeStarts.set(id, int32(p.pos))
	// LLVM writes one node a line, so there is seldom a need to scan it.
	end := p.lineEnd(p.pos)
	line := strings.TrimSuffix(p.src[p.pos:end], "\r")
	closed := strings.HasSuffix(line, ")") || strings.HasSuffix(line, "}")
	if closed && p.charAt(end+1) == '!' && strings.IndexByte(line, '=') < 0 {
		p.seek(int32(end))
		return
	}
	p.next()
	p.nodeRef()
}

func (p *parser) namedMetadata() {
	name := p.take(tokMetaName, "")
	p.expect('=')
	p.namedNodes = append(p.namedNodes, attachment{name: name, ref: p.nodeRef()})
}

func (p *parser) attachment() attachment {
	name := p.take(tokMetaName, "")
	return attachment{name: name, ref: p.nodeRef()}
}

// nodeRef reads a reference to a node, or skips a node in place.
func (p *parser) nodeRef() ref {
	r := ref{at: p.tok.at, id: -1}
	if p.tok.kind == tokMetaID {
		r.id = int32(p.nodeID())
		p.next()
		return r
	}
	p.acceptWord("distinct")
	opensTuple := p.accept('!') && p.tok.kind == '{'
	opens := opensTuple || p.accept(tokMetaName) && p.tok.kind == '('
	if !opens {
		p.unexpected("a metadata node")
	}
	p.skipGroup()
	return r
}

// metadataOperand reads a node, a string, null or a value.
func (p *parser) metadataOperand() (f field) {
	switch {
	case p.tok.kind == '!' && p.peek() == '"':
		p.next()
		f.text = p.take(tokString, "")
	case p.tok.kind == tokMetaID, p.tok.kind == tokMetaName, p.tok.kind == '!', p.isWord("distinct"):
		f.ref = p.nodeRef()
	case !p.acceptWord("null"):
		f.value = p.typedValue()
	}
	return f
}

// start returns the offset of the node that r refers to, which identifies it.
func (p *parser) start(r ref) int32 {
	if r.id < 0 || !r.exists() {
		return r.at
	}
	at := p.nodeStarts.get(int(r.id))
	if at == 0 {
		p.failAt(r.at, "!%d is not defined", r.id)
	}
	return at
}

// node decodes a node, whose fields last until it is released. A null node has none.
func (p *parser) node(r ref) node {
	if !r.exists() {
		return node{}
	}
	p.seek(p.start(r))
	p.acceptWord("distinct")
	var n node
	base := len(p.fieldStack)
	if p.accept('!') {
		p.expect('{')
		p.list('}', func() { p.fieldStack = append(p.fieldStack, p.metadataOperand()) })
	} else {
		n.kind = p.take(tokMetaName, "a metadata node")
		p.expect('(')
		p.list(')', func() { p.fieldStack = append(p.fieldStack, p.namedField()) })
	}
	n.fields = p.fieldStack[base:]
	return n
}

// release frees the fields of the last node that was decoded and not yet released.
func (p *parser) release(n node) { p.fieldStack = p.fieldStack[:len(p.fieldStack)-len(n.fields)] }

func (p *parser) namedField() (f field) {
	if p.tok.kind == tokLabel {
		f.name = p.take(tokLabel, "")
	}
	switch p.tok.kind {
	case tokMetaID, tokMetaName, '!':
		name := f.name
		f = p.metadataOperand()
		f.name = name
		return f
	case tokString:
		f.text = p.take(tokString, "")
		return f
	}
	start, end := p.tok.at, int(p.tok.at)
	for p.tok.kind != ',' && p.tok.kind != ')' {
		switch p.tok.kind {
		case tokEOF, tokLabel:
			p.unexpected("',' or ')'")
		case '(', '[', '{':
			p.skipGroup()
		default:
			end = p.pos
			p.next()
		}
	}
	f.text = p.src[start:end]
	return f
}

func (n node) field(name string) *field {
	for i := range n.fields {
		if n.fields[i].name == name {
			return &n.fields[i]
		}
	}
	return &noField
}

var noField field

func (n node) ref(name string) ref     { return n.field(name).ref }
func (n node) text(name string) string { return unescape(n.field(name).text) }

// count returns a field that is a size, offset or line, or 0 if it is no such number.
func (n node) count(name string) int64 {
	text := n.field(name).text
	if small := number(text); small >= 0 || text == "" {
		return int64(max(small, 0))
	}
	large, err := strconv.ParseUint(text, 10, 48)
	if err != nil {
		return 0
	}
	return int64(large)
}

func (n node) hasFlag(flag string) bool { return strings.Contains(n.field("flags").text, flag) }

// integer returns a tuple's operand that is a small integer, or 0.
func (f *field) integer() int {
	if c, ok := f.value.(*ir.Const); ok && c.Typ.Kind == ir.Int && c.Lo < 1<<31 {
		return int(c.Lo)
	}
	return 0
}
