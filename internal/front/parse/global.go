package parse

import "github.com/oclsim/oclsim/internal/front/ir"

// readLinkage updates l if the current word is a linkage.
func (p *parser) readLinkage(l *ir.Linkage) {
	switch p.tok.text {
	case "internal", "private":
		*l = ir.Internal
	case "weak", "weak_odr", "linkonce", "linkonce_odr", "common", "extern_weak":
		*l = ir.Weak
	case "available_externally":
		*l = ir.AvailableExternally
	case "appending":
		*l = ir.Appending
	}
}

func (p *parser) global() {
	name := p.tok
	g := &ir.Global{Name: name.text, Pos: p.here()}
	p.checkNewGlobal(name)
	p.next()
	p.expect('=')
	var declared, setByHost bool
	space := 0
	for !p.isWord("global") && !p.isWord("constant") {
		switch {
		case p.acceptWord("alias"):
			p.alias(g)
			return
		case p.isWord("ifunc"):
			p.fail("ifunc is not supported")
		case p.isWord("addrspace"):
			space = p.addrSpace()
		case p.atFlag():
			declared = declared || p.isWord("external") || p.isWord("extern_weak")
			setByHost = setByHost || p.isWord("externally_initialized")
			p.readLinkage(&g.Linkage)
			p.skipAttribute()
		default:
			p.unexpected("'global' or 'constant'")
		}
	}
	g.Constant = p.isWord("constant") && !setByHost
	p.next()
	g.ValueType = p.typ()
	g.Typ = p.addressOf(g.ValueType, space)
	p.globals[g.Name] = g
	if !declared {
		g.Init = p.value(g.ValueType)
		p.resolveLater(&g.Init)
	}
	p.globalTrailer(g)
	switch g.Name {
	case "llvm.used", "llvm.compiler.used", "llvm.global.annotations": // notes for the compiler
	default:
		p.module.Globals = append(p.module.Globals, g)
	}
}

func (p *parser) globalTrailer(g *ir.Global) {
	for p.accept(',') {
		switch {
		case p.tok.kind == tokMetaName:
			if a := p.attachment(); a.name == "dbg" {
				p.globalNotes = append(p.globalNotes, note[ir.Global]{on: g, ref: a.ref})
			}
		case p.acceptWord("align"):
			g.Align = p.alignment()
		case p.tok.kind == tokWord:
			p.skipAttribute()
			p.accept(tokString)
		default:
			p.unexpected("a property of the variable")
		}
	}
	for !p.startsLine() && (p.tok.kind == tokHash || p.tok.kind == tokString) {
		p.skipAttribute()
	}
}

// alias reads the rest of an alias, whose name and linkage are in g.
func (p *parser) alias(g *ir.Global) {
	alias := &ir.Alias{Name: g.Name, Linkage: g.Linkage, Pos: g.Pos}
	p.typ()
	p.expect(',')
	if p.atFlag() {
		alias.Target = p.constantExpr()
	} else {
		alias.Target = p.typedValue()
	}
	p.resolveLater(&alias.Target)
	p.globalTrailer(g)
	if p.aliases == nil {
		p.aliases = map[string]*ir.Alias{}
	}
	p.aliases[alias.Name] = alias
	p.module.Aliases = append(p.module.Aliases, alias)
}
