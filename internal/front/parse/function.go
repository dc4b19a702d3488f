package parse

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// functionNotes are the references of a definition to what comes later in the text.
type functionNotes struct {
	fn          *ir.Function
	attrs       []stringAttr
	attrGroups  []string
	attachments []attachment
}

// A body is the state of reading a function's blocks.
type body struct {
	fn        *ir.Function
	instrs    []*ir.Instr // of the current block
	targets   []*ir.Block // of the current instruction
	labelUses []token     // those that came before their label
	unaligned []*ir.Instr // in the whole module
}

func (p *parser) function() {
	f := &ir.Function{Pos: p.here()}
	notes := functionNotes{fn: f}
	defines := p.isWord("define")
	p.next()
	for p.tok.kind == tokMetaName {
		p.attachment()
	}
	for p.tok.kind == tokString || p.atFlag() {
		p.readLinkage(&f.Linkage)
		f.Kernel = f.Kernel || p.atKernelConvention()
		p.sawPTXKernel = p.sawPTXKernel || p.isWord("ptx_kernel")
		p.skipFlag()
	}
	f.Sig = &ir.Type{Kind: ir.Func, Elem: p.typ()}
	name := p.tok
	f.Name = p.take(tokGlobal, "the function's name")
	p.checkNewGlobal(name)
	p.expect('(')
	p.list(')', func() { p.parameter(f) })
	f.NumValues = len(f.Params)
	f.Typ = p.addressOf(f.Sig, p.functionTrailer(&notes, defines))
	p.globals[f.Name] = f
	if defines {
		p.functionBody(f)
		p.functions = append(p.functions, notes)
	}
	p.resolveLocals()
	if defines || !strings.HasPrefix(f.Name, debugIntrinsicPrefix) {
		p.module.Functions = append(p.module.Functions, f)
	}
}

func (p *parser) atKernelConvention() bool {
	switch p.tok.text {
	case "spir_kernel", "ptx_kernel", "amdgpu_kernel", "cc76", "cc71", "cc91":
		return true
	case "cc":
		p.peek()
		n := number(p.src[p.pos:p.nameEnd(p.pos)])
		const spirKernel, ptxKernel, amdgpuKernel = 76, 71, 91
		return n == spirKernel || n == ptxKernel || n == amdgpuKernel
	}
	return false
}

func (p *parser) parameter(f *ir.Function) {
	if p.acceptEllipsis(f.Sig) {
		return
	}
	param := &ir.Param{ID: len(f.Params), Typ: p.typ()}
	p.paramAttributes(param)
	at := p.tok.at
	name := ""
	if p.tok.kind == tokLocal {
		name = p.take(tokLocal, "")
	}
	if param.Typ != metadataType {
		param.Name = p.defineLocal(name, at, param)
		f.Params = append(f.Params, param)
		f.Sig.Fields = append(f.Sig.Fields, param.Typ)
	}
}

// functionTrailer reads what follows the parameters, and returns the function's address space.
func (p *parser) functionTrailer(notes *functionNotes, defines bool) (space int) {
	if p.module.Layout != nil {
		space = p.module.Layout.ProgramSpace
	}
	for defines || !p.startsLine() || p.tok.kind == tokHash {
		switch {
		case p.tok.kind == tokHash:
			notes.attrGroups = append(notes.attrGroups, p.take(tokHash, ""))
		case p.tok.kind == tokString:
			notes.attrs = p.appendFunctionAttr(notes.attrs)
		case p.tok.kind == tokMetaName:
			notes.attachments = append(notes.attachments, p.attachment())
		case p.acceptWord("local_unnamed_addr"):
			p.sawPasses = true
		case p.isWord("addrspace"):
			space = p.addrSpace()
		case p.acceptWord("personality"), p.acceptWord("prefix"), p.acceptWord("prologue"):
			p.typedValue()
		case p.tok.kind == tokWord && !p.isWord("define") && !p.isWord("declare") && !p.atOpcode():
			p.skipAttribute()
		default:
			return space
		}
	}
	return space
}

func (p *parser) functionBody(f *ir.Function) {
	p.expect('{')
	p.fn = f
	p.block()
	for !p.accept('}') {
		if p.isWord("uselistorder") {
			p.skipLine()
		} else {
			p.block()
		}
	}
	for _, use := range p.labelUses {
		if p.lookup(use.text).block.Func == nil {
			p.failAt(use.at, "label %%%s is not defined", use.text)
		}
	}
	p.fn = nil
	p.labelUses = p.labelUses[:0]
}

func (p *parser) block() {
	label := token{at: p.tok.at}
	if p.tok.kind == tokLabel {
		label = p.tok
		p.next()
	}
	label.text = p.claim(label.text)
	b := p.blockNamed(label)
	if b.Func != nil {
		p.failAt(label.at, "label %%%s is defined twice", label.text)
	}
	b.Func, b.Index = p.fn, len(p.fn.Blocks)
	p.fn.Blocks = append(p.fn.Blocks, b)
	p.instrs = p.instrs[:0]
	for len(p.instrs) == 0 || !p.instrs[len(p.instrs)-1].IsTerminator() {
		switch p.tok.kind {
		case tokHash:
			p.debugRecord()
		case tokLabel, '}':
			p.fail("block %%%s does not end with a terminator such as br or ret", b.Name)
		default:
			p.instruction(b)
		}
	}
	b.Instrs = p.listSlab.clone(p.instrs...)
}

func (p *parser) blockNamed(name token) *ir.Block {
	l := p.lookup(name.text)
	if l.value != nil {
		p.failAt(name.at, "%%%s is a value, not a label", name.text)
	}
	if l.block == nil {
		l.block = p.blockSlab.one()
		l.block.Name = name.text
		p.bind(name.text, l)
		p.labelUses = append(p.labelUses, name)
	}
	return l.block
}

// blockName reads %name, as a target of the current instruction.
func (p *parser) blockName() {
	name := p.tok
	p.take(tokLocal, "a label")
	p.targets = append(p.targets, p.blockNamed(name))
}

// label reads label %name.
func (p *parser) label() {
	p.expectWord("label")
	p.blockName()
}
