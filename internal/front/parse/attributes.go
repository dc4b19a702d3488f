package parse

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// A stringAttr is "key"="value".
type stringAttr struct{ key, value string }

func (p *parser) stringAttr() stringAttr {
	attr := stringAttr{key: p.stringLiteral()}
	if p.accept('=') {
		attr.value = p.stringLiteral()
	}
	return attr
}

// skipAttribute skips one attribute or flag, known or not, with its arguments.
func (p *parser) skipAttribute() {
	takesNumber := p.isWord("align") || p.isWord("cc")
	p.next()
	switch {
	case p.tok.kind == '(':
		p.skipGroup()
	case p.accept('='):
		p.next()
	case takesNumber:
		p.accept(tokNumber)
	}
}

// skipFlags skips the flags and attributes that stand before a type.
func (p *parser) skipFlags() {
	for p.tok.kind == tokString || p.atFlag() {
		p.skipFlag()
	}
}

// skipFlag skips one of them, unless what follows shows that it is a mistyped type.
func (p *parser) skipFlag() {
	flag := p.tok
	p.skipAttribute()
	switch p.tok.kind {
	case tokWord, tokString, '<', '[', '{':
		return
	case tokLocal:
		if p.named[p.tok.text] != nil || p.lookup(p.tok.text).value == nil {
			return
		}
	}
	p.seek(flag.at)
	p.unexpected("a type")
}

func (p *parser) alignment() int {
	at := p.tok.at
	n := p.count("an alignment", 1<<32)
	if n&(n-1) != 0 {
		p.failAt(at, "an alignment must be a power of two")
	}
	return int(n)
}

// paramAttributes reads the attributes between the type of a parameter or argument and its name or value.
func (p *parser) paramAttributes(param *ir.Param) {
	for p.tok.kind == tokString || p.tok.kind == tokWord && !p.atConstantWord() {
		switch {
		case p.tok.kind == tokString:
			p.skipAttribute()
		case p.acceptWord("byval"):
			param.ByVal = p.attributeType(param.Typ)
		case p.acceptWord("byref"):
			param.ByRef = p.attributeType(param.Typ)
		case p.acceptWord("sret"):
			param.SRet = p.attributeType(param.Typ)
		case p.acceptWord("signext"):
			param.SignExt = true
		case p.acceptWord("noalias"):
			param.NoAlias = true
		case p.acceptWord("align"):
			parenthesised := p.accept('(')
			param.Align = p.alignment()
			if parenthesised {
				p.expect(')')
			}
		default:
			p.skipAttribute()
		}
	}
}

// attributeType reads the (type) of byval and its like, which old IR leaves to the typed pointer.
func (p *parser) attributeType(pointer *ir.Type) *ir.Type {
	if p.tok.kind != '(' && pointer.Kind == ir.Pointer && pointer.Elem != nil {
		return pointer.Elem
	}
	p.expect('(')
	t := p.typ()
	p.expect(')')
	return t
}

func (p *parser) attributeGroup() {
	id := p.take(tokHash, "an attribute group's number")
	p.expect('=')
	p.expect('{')
	var attrs []stringAttr
	for !p.accept('}') {
		switch p.tok.kind {
		case tokString:
			attrs = p.appendFunctionAttr(attrs)
		case tokWord:
			p.skipAttribute()
		default:
			p.unexpected("an attribute or '}'")
		}
	}
	p.attrGroups[id] = attrs
}

// appendFunctionAttr reads a string attribute, and keeps it if applyAttribute has a use for it.
func (p *parser) appendFunctionAttr(attrs []stringAttr) []stringAttr {
	switch attr := p.stringAttr(); attr.key {
	case "uniform-work-group-size", "target-cpu", "target-features", "nvvm.kernel", "nvvm.reqntid", "nvvm.maxntid",
		"amdgpu-flat-work-group-size":
		return append(attrs, attr)
	}
	return attrs
}

func (p *parser) applyAttribute(f *ir.Function, attr stringAttr) {
	switch attr.key {
	case "uniform-work-group-size":
		f.Info.UniformGroups = attr.value != "false"
	case "target-cpu":
		p.module.Processor = attr.value
	case "target-features":
		if strings.Contains(attr.value, "+wavefrontsize64") {
			p.module.Wavefront = 64
		} else if strings.Contains(attr.value, "+wavefrontsize32") {
			p.module.Wavefront = 32
		}
	case "nvvm.kernel":
		f.Kernel = true
	case "nvvm.reqntid":
		for axis, extent := range strings.SplitN(attr.value, ",", 3) {
			requireExtent(f, axis, number(extent))
		}
	case "nvvm.maxntid":
		for _, extent := range strings.SplitN(attr.value, ",", 3) {
			boundExtent(f, number(extent))
		}
	case "amdgpu-flat-work-group-size":
		_, most, _ := strings.Cut(attr.value, ",")
		f.Info.MaxGroupSize = number(most)
	}
}

// boundExtent takes in the bound on one axis of a kernel's group size. Only their product counts.
func boundExtent(f *ir.Function, extent int) {
	f.Info.MaxGroupSize = max(f.Info.MaxGroupSize, 1) * max(extent, 1)
}

// requireExtent fixes one axis of a kernel's group size. Those that are never stated are 1.
func requireExtent(f *ir.Function, axis, extent int) {
	size := &f.Info.RequiredGroupSize
	if *size == [3]int{} {
		*size = [3]int{1, 1, 1}
	}
	size[axis] = max(extent, 1)
}
