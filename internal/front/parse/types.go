package parse

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
)

var (
	voidType     = &ir.Type{Kind: ir.Void}
	i1Type       = &ir.Type{Kind: ir.Int, Bits: 1}
	i8Type       = &ir.Type{Kind: ir.Int, Bits: 8}
	i32Type      = &ir.Type{Kind: ir.Int, Bits: 32}
	i64Type      = &ir.Type{Kind: ir.Int, Bits: 64}
	halfType     = &ir.Type{Kind: ir.Half, Bits: 16}
	bfloatType   = &ir.Type{Kind: ir.BFloat, Bits: 16}
	floatType    = &ir.Type{Kind: ir.Float, Bits: 32}
	doubleType   = &ir.Type{Kind: ir.Double, Bits: 64}
	ptrType      = &ir.Type{Kind: ir.Pointer}
	labelType    = &ir.Type{Kind: ir.Label}
	metadataType = &ir.Type{Kind: ir.Metadata}
	tokenType    = &ir.Type{Kind: ir.Token}
)

// A typeTable shares the common types, so that most comparisons are of pointers.
type typeTable struct {
	derived       map[typeKey]*ir.Type
	named         map[string]*namedType
	typedPointers bool
}

type typeKey struct {
	elem *ir.Type
	n    int64 // the width, address space or length, with the kind in the low byte
}

type namedType struct {
	typ      *ir.Type
	firstUse int32
	defined  bool
}

// derive returns the one integer, pointer, vector or array type with a width, address space or length.
func (p *parser) derive(kind ir.TypeKind, n int64, elem *ir.Type) *ir.Type {
	key := typeKey{elem: elem, n: n<<8 | int64(kind)}
	t := p.derived[key]
	if t == nil {
		t = &ir.Type{Kind: kind, Elem: elem}
		switch kind {
		case ir.Int:
			t.Bits = int(n)
		case ir.Pointer:
			t.AddrSpace = int(n)
		default:
			t.Len = n
		}
		p.derived[key] = t
	}
	return t
}

// addressOf returns the type of a pointer to elem, which is opaque unless the module's are typed.
func (p *parser) addressOf(elem *ir.Type, space int) *ir.Type {
	if !p.typedPointers {
		elem = nil
	}
	if elem == nil && space == 0 {
		return ptrType
	}
	return p.derive(ir.Pointer, int64(space), elem)
}

// shaped returns elem, as a vector if like is one.
func (p *parser) shaped(elem, like *ir.Type) *ir.Type {
	if like.Kind == ir.Vector {
		return p.derive(ir.Vector, like.Len, elem)
	}
	return elem
}

// wordType returns the type that the current word names, or nil.
func (p *parser) wordType() *ir.Type {
	switch word := p.tok.text; word {
	case "i32":
		return i32Type
	case "ptr":
		return ptrType
	case "i64":
		return i64Type
	case "i8":
		return i8Type
	case "i1":
		return i1Type
	case "float":
		return floatType
	case "double":
		return doubleType
	case "void":
		return voidType
	case "half":
		return halfType
	case "bfloat":
		return bfloatType
	case "label":
		return labelType
	case "metadata":
		return metadataType
	case "token":
		return tokenType
	case "fp128", "ppc_fp128":
		return &ir.Type{Kind: ir.ExoticFloat, Bits: 128, Name: word}
	case "x86_fp80":
		return &ir.Type{Kind: ir.ExoticFloat, Bits: 80, Name: word}
	case "target", "x86_mmx", "x86_amx":
		return &ir.Type{Kind: ir.TargetExt, Name: word}
	default:
		if word[0] != 'i' && word[0] != 'b' { // the byte type b8 holds what i8 does
			return nil
		}
		bits := number(word[1:])
		if bits < 0 {
			return nil
		}
		if bits == 0 || bits > ir.MaxIntBits {
			p.fail("an integer's width must be from 1 to %d bits", ir.MaxIntBits)
		}
		return p.derive(ir.Int, int64(bits), nil)
	}
}

// atFlag reports whether the current token is a word that does not start a type.
func (p *parser) atFlag() bool { return p.tok.kind == tokWord && p.wordType() == nil }

func (p *parser) typ() *ir.Type {
	outer := p.depth
	p.descend()
	t := p.baseType()
	for {
		switch {
		case p.tok.kind == '*', p.isWord("addrspace"):
			space := p.addrSpace()
			switch t.Kind {
			case ir.Void, ir.Label, ir.Metadata, ir.Token:
				p.fail("there is no pointer to %s; use ptr or i8*", t)
			}
			p.expect('*')
			p.typedPointers = true
			t = p.addressOf(t, space)
		case p.tok.kind == '(':
			t = p.funcType(t)
		default:
			p.depth = outer
			return t
		}
		p.descend()
	}
}

func (p *parser) baseType() *ir.Type {
	switch p.tok.kind {
	case tokWord:
		t := p.wordType()
		if t == nil {
			break
		}
		p.next()
		if t == ptrType {
			return p.addressOf(nil, p.addrSpace())
		}
		if t.Name == "target" {
			p.targetParameters(t)
		}
		return t
	case tokLocal:
		t := p.namedType().typ
		p.next()
		return t
	case '[':
		p.next()
		return p.sequenceType(ir.Array, p.count("an array's length", ir.MaxTypeSize), ']')
	case '{':
		return p.structType(false)
	case '<':
		p.next()
		if p.tok.kind == '{' {
			return p.structType(true)
		}
		if p.isWord("vscale") {
			p.fail("scalable vectors are not supported")
		}
		return p.sequenceType(ir.Vector, p.count("a vector's length", ir.MaxVectorLen), '>')
	}
	p.unexpected("a type")
	return nil
}

func (p *parser) sequenceType(typeKind ir.TypeKind, n int64, closer kind) *ir.Type {
	p.expectWord("x")
	t := p.derive(typeKind, n, p.typ())
	p.expect(closer)
	return t
}

func (p *parser) structType(packed bool) *ir.Type {
	t := &ir.Type{Kind: ir.Struct, Packed: packed}
	p.expect('{')
	p.list('}', func() { t.Fields = append(t.Fields, p.typ()) })
	if packed {
		p.expect('>')
	}
	return t
}

// funcType reads a list of parameter types. Metadata is left out, as it is from calls.
func (p *parser) funcType(result *ir.Type) *ir.Type {
	t := &ir.Type{Kind: ir.Func, Elem: result}
	p.expect('(')
	p.list(')', func() {
		if p.acceptEllipsis(t) {
			return
		}
		if param := p.typ(); param != metadataType {
			t.Fields = append(t.Fields, param)
		}
	})
	return t
}

func (p *parser) acceptEllipsis(sig *ir.Type) bool {
	if sig.Variadic {
		p.fail("'...' must be the last parameter")
	}
	sig.Variadic = p.acceptWord("...")
	return sig.Variadic
}

func (p *parser) targetParameters(t *ir.Type) {
	p.expect('(')
	t.Name = p.stringLiteral()
	for p.accept(',') {
		if p.tok.kind == tokNumber {
			t.Ints = append(t.Ints, int(p.count("a type's parameter", math.MaxUint32)))
		} else {
			t.Fields = append(t.Fields, p.typ())
		}
	}
	p.expect(')')
}

// addrSpace reads an optional addrspace(n).
func (p *parser) addrSpace() int {
	if !p.acceptWord("addrspace") {
		return 0
	}
	p.expect('(')
	var space int
	if p.tok.kind != tokString {
		space = int(p.count("an address space", 1<<24-1))
	} else {
		space = p.namedSpace()
	}
	p.expect(')')
	return space
}

// namedSpace reads the letter by which the data layout names an address space.
func (p *parser) namedSpace() (space int) {
	layout := p.module.Layout
	if layout == nil {
		layout = &ir.Layout{}
	}
	switch p.tok.text {
	case "A":
		space = layout.AllocaSpace
	case "G":
		space = layout.GlobalSpace
	case "P":
		space = layout.ProgramSpace
	default:
		p.unexpected(`a number, "A", "G" or "P"`)
	}
	p.next()
	return space
}

// namedType returns the entry for the current token. A struct is opaque until it is defined.
func (p *parser) namedType() *namedType {
	entry := p.named[p.tok.text]
	if entry == nil {
		entry = &namedType{typ: &ir.Type{Kind: ir.Struct, Name: p.tok.text, Opaque: true}, firstUse: p.tok.at}
		p.named[p.tok.text] = entry
	}
	return entry
}

func (p *parser) typeDefinition() {
	const maxAliasLength = 1024 // aliases of aliases could otherwise make a type of any size
	name := p.tok
	entry := p.namedType()
	if entry.defined {
		p.fail("type %%%s is defined twice", name.text)
	}
	p.next()
	p.expect('=')
	p.expectWord("type")
	if !p.acceptWord("opaque") {
		switch body := p.typ(); {
		case body.Kind == ir.Struct && body.Name == "":
			entry.typ.Fields = body.Fields
			entry.typ.Packed = body.Packed
			entry.typ.Opaque = false
		case entry.firstUse != name.at || mentions(body, entry.typ):
			p.failAt(name.at, "type %%%s is not a struct, so it must be defined before its use", name.text)
		case len(body.String()) > maxAliasLength:
			p.failAt(name.at, "type %%%s is not a struct, and is longer than the limit of %d characters", name.text, maxAliasLength)
		default:
			entry.typ = body
		}
	}
	entry.defined = true
}

// mentions reports whether the text of t has the named struct in it.
func mentions(t, named *ir.Type) bool {
	if t == nil || t.Kind == ir.Struct && t.Name != "" {
		return t == named
	}
	for _, field := range t.Fields {
		if mentions(field, named) {
			return true
		}
	}
	return mentions(t.Elem, named)
}

func (p *parser) checkTypesDefined() {
	var first *namedType
	for _, entry := range p.named {
		if !entry.defined && (first == nil || entry.firstUse < first.firstUse) {
			first = entry
		}
	}
	if first != nil {
		p.failAt(first.firstUse, "type %s is not defined", first.typ)
	}
}
