// Package parse reads the IR text of LLVM 7 and later.
//
// One pass of recursive descent builds types, globals and functions. A name that is used before
// its definition gets a placeholder, which is replaced at the end of the function or module. That
// pass only notes where each metadata node starts; the nodes that instructions, functions and
// globals reach are decoded afterwards. Attributes, flags and metadata that decide nothing here
// are skipped by their shape, so what a later LLVM adds needs no change.
package parse

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// MaxFileSize is the size in bytes of the largest text that Module reads.
const MaxFileSize = 256 << 20

// A parser's state is grouped by what it is about: the text, types, names, the present function's
// body, metadata, and the slabs that the IR is allocated from.
type parser struct {
	scanner
	module *ir.Module
	depth  int

	typeTable
	symbols
	body
	metadata
	slabs

	functions  []functionNotes
	attrGroups map[string][]stringAttr
	sawPasses  bool // a function has a mark that only the optimiser's module passes leave

	sawPTXKernel bool
}

// Module parses and verifies the text of a module. The name is its file's, for messages.
func Module(name, text string) (m *ir.Module, err error) {
	switch {
	case len(text) > MaxFileSize:
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, MaxFileSize>>20)
	case strings.HasPrefix(text, "BC\xc0\xde"):
		return nil, fmt.Errorf("%s: the file is LLVM bitcode, not IR text", name)
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		return nil, fmt.Errorf("%s: the file is UTF-16; save it as UTF-8", name)
	}
	defer func() {
		if r := recover(); r != nil {
			failure, ok := r.(*ir.Error)
			if !ok {
				panic(r)
			}
			m, err = nil, failure
		}
	}()
	source := &ir.Text{Name: name, Content: strings.TrimPrefix(text, "\uFEFF")}
	p := &parser{
		scanner:    scanner{text: source, src: source.Content, line: 1},
		module:     &ir.Module{Texts: []*ir.Text{source}},
		typeTable:  typeTable{derived: map[typeKey]*ir.Type{}, named: map[string]*namedType{}},
		symbols:    symbols{globals: map[string]ir.Value{}},
		attrGroups: map[string][]stringAttr{},
	}
	return p.parseModule()
}

func (p *parser) parseModule() (*ir.Module, error) {
	p.next()
	for p.tok.kind != tokEOF {
		p.topLevel()
	}
	if p.module.Triple == "" && p.sawPTXKernel { // as Triton writes it
		p.module.Triple = "nvptx64-nvidia-cuda"
	}
	if p.module.Layout == nil {
		p.setLayout(ir.DefaultLayout(p.module.Triple), 0)
	}
	p.checkTypesDefined()
	p.declareIntrinsics()
	p.resolveGlobals()
	p.readKernelInfo()
	p.readDebugInfo()
	if err := ir.Verify(p.module); err != nil {
		return nil, err
	}
	if p.typedPointers {
		p.typeAddresses()
	}
	p.fillAlignments()
	p.markOptimized()
	return p.module, nil
}

func (p *parser) topLevel() {
	switch p.tok.kind {
	case tokMetaID:
		p.noteNode()
	case tokMetaName:
		p.namedMetadata()
	case tokLocal:
		p.typeDefinition()
	case tokGlobal:
		p.global()
	case tokComdat:
		p.next()
		p.expect('=')
		p.expectWord("comdat")
		p.take(tokWord, "a selection kind")
	case '^': // a module summary
		p.skipLine()
	default:
		p.topLevelWord()
	}
}

func (p *parser) topLevelWord() {
	switch {
	case p.isWord("define"), p.isWord("declare"):
		p.function()
	case p.acceptWord("attributes"):
		p.attributeGroup()
	case p.acceptWord("target"):
		p.target()
	case p.acceptWord("source_filename"):
		p.expect('=')
		p.stringLiteral()
	case p.acceptWord("module"):
		p.expectWord("asm")
		if p.tok.kind == '(' {
			p.skipGroup()
		}
		for p.accept(tokString) {
		}
	case p.isWord("uselistorder"), p.isWord("uselistorder_bb"), p.isWord("deplibs"):
		p.skipLine()
	default:
		p.unexpected("LLVM IR: a function, global, type or metadata")
	}
}

func (p *parser) target() {
	isLayout := p.acceptWord("datalayout")
	if !isLayout && !p.acceptWord("triple") {
		p.unexpected("'triple' or 'datalayout'")
	}
	p.expect('=')
	at := p.tok.at
	if value := p.stringLiteral(); !isLayout {
		p.module.Triple = value
	} else if value != "" {
		p.setLayout(value, at)
	}
}

func (p *parser) setLayout(spec string, at int32) {
	layout, err := ir.ParseLayout(spec)
	if err != nil {
		p.failAt(at, "%v", err)
	}
	p.module.Layout = layout
}

func (p *parser) ascend() { p.depth-- }

// descend counts one more level of nesting, until ascend.
func (p *parser) descend() {
	p.depth++
	if p.depth > ir.MaxNesting {
		p.tooDeep()
	}
}

// typeAddresses types the addresses that were made before a typed pointer showed that the module has those.
func (p *parser) typeAddresses() {
	for _, g := range p.module.Globals {
		g.Typ = p.addressOf(g.ValueType, g.Typ.AddrSpace)
	}
	for _, f := range p.module.Functions {
		f.Typ = p.addressOf(f.Sig, f.Typ.AddrSpace)
		for in := range f.Instrs() {
			if in.Op == ir.Alloca && in.Typ.Elem == nil {
				in.Typ = p.addressOf(in.Elem, in.Typ.AddrSpace)
			}
		}
	}
}

// fillAlignments supplies those that the text leaves out, now that every type has a size.
func (p *parser) fillAlignments() {
	layout := p.module.Layout
	for _, in := range p.unaligned {
		switch in.Op {
		case ir.Alloca:
			in.Align = int(layout.Align(in.Elem))
		case ir.Load:
			in.Align = int(layout.Align(in.Typ))
		case ir.Store:
			in.Align = int(layout.Align(in.Args[0].Type()))
		default: // an atomic operation is aligned to its size
			size := layout.Size(in.Args[1].Type())
			in.Align = int(size & -size) // the largest power of two that divides it
		}
	}
}
