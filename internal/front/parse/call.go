package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// call reads a call from its flags on, and reports whether that was only debug information.
func (p *parser) call(in *ir.Instr) (isDebug bool) {
	p.skipFlags()
	t := p.typ()
	if name, ok := strings.CutPrefix(p.tok.text, debugIntrinsicPrefix); ok && p.tok.kind == tokGlobal && in.Op == ir.Call {
		p.debugIntrinsic(in, name)
		return true
	}
	callee := p.push(p.callee())
	base := len(p.operands)
	p.expect('(')
	p.list(')', func() { p.argument(in, base) })
	args := p.operands[base:]
	if in.ArgAttrs != nil {
		in.ArgAttrs = append(in.ArgAttrs, make([]ir.ArgAttr, len(args)-len(in.ArgAttrs))...)
	}
	in.Elem = t
	if t.Kind != ir.Func {
		in.Elem = signature(callee, t, args)
	}
	in.Typ = in.Elem.Elem
	if f, ok := callee.(*forward); ok && f.name.kind == tokGlobal && strings.HasPrefix(f.name.text, "llvm.") {
		p.earlyIntrinsics = append(p.earlyIntrinsics, intrinsicUse{name: f.name.text, call: in})
	}
	p.skipCallAttributes()
	return false
}

// An intrinsicUse is a call of an intrinsic that is not declared so far.
type intrinsicUse struct {
	name string
	call *ir.Instr
}

// declareIntrinsics supplies the declarations that LLVM lets hand-written IR leave out.
func (p *parser) declareIntrinsics() {
	for _, use := range p.earlyIntrinsics {
		if p.globals[use.name] != nil || p.aliases[use.name] != nil {
			continue
		}
		sig := use.call.Elem
		f := &ir.Function{Name: use.name, Typ: ptrType, Sig: sig, NumValues: len(sig.Fields), Pos: use.call.Pos}
		for i, t := range sig.Fields {
			f.Params = append(f.Params, &ir.Param{ID: i, Name: strconv.Itoa(i), Typ: t})
		}
		p.globals[f.Name] = f
		p.module.Functions = append(p.module.Functions, f)
	}
}

func (p *parser) callee() ir.Value {
	if p.tok.kind == tokGlobal || p.tok.kind == tokLocal {
		return p.reference(nil)
	}
	if !p.acceptWord("asm") {
		return p.value(ptrType)
	}
	for p.accept(tokWord) {
	}
	asm := &ir.InlineAsm{Typ: ptrType, Template: p.stringLiteral()}
	p.expect(',')
	asm.Constraints = p.stringLiteral()
	return asm
}

// argument pushes one argument; base is where the first went.
func (p *parser) argument(in *ir.Instr, base int) {
	if p.acceptWord("...") { // a musttail call passes its own on
		return
	}
	param := ir.Param{Typ: p.typ()}
	if param.Typ == metadataType {
		p.metadataOperand()
		return
	}
	p.paramAttributes(&param)
	if param.ByVal != nil || param.Align != 0 {
		in.ArgAttrs = append(in.ArgAttrs, make([]ir.ArgAttr, len(p.operands)-base-len(in.ArgAttrs))...)
		in.ArgAttrs = append(in.ArgAttrs, ir.ArgAttr{ByVal: param.ByVal, Align: param.Align})
	}
	p.push(p.value(param.Typ))
}

// signature returns the function type of a call that states only its result.
func signature(callee ir.Value, result *ir.Type, args []ir.Value) *ir.Type {
	if f, ok := callee.(*ir.Function); ok && f.Sig.Elem == result && !f.Sig.Variadic {
		hasType := func(arg ir.Value, t *ir.Type) bool { return arg.Type() == t }
		if slices.EqualFunc(args, f.Sig.Fields, hasType) {
			return f.Sig
		}
	}
	sig := &ir.Type{Kind: ir.Func, Elem: result, Fields: make([]*ir.Type, len(args))}
	for i, arg := range args {
		sig.Fields[i] = arg.Type()
	}
	return sig
}

// skipCallAttributes skips a call's function attributes and operand bundles.
func (p *parser) skipCallAttributes() {
	for p.atCallAttribute() {
		p.skipAttribute()
	}
	if p.tok.kind == '[' {
		p.skipGroup()
	}
}

// atCallAttribute tells an attribute from a debug record, from the next instruction, and from the rest of an invoke.
func (p *parser) atCallAttribute() bool {
	switch p.tok.kind {
	case tokHash:
		return isDigit(p.tok.text[0])
	case tokString:
		return !p.startsLine()
	case tokWord:
		return !p.startsLine() && !p.isWord("to") && !p.atOpcode()
	}
	return false
}

// unsupported reads an instruction that never runs, keeping its type and the blocks that it leads to.
func (p *parser) unsupported(in *ir.Instr) {
	switch in.Name {
	case "invoke":
		p.call(in)
		p.expectWord("to")
		p.label()
		p.expectWord("unwind")
		p.label()
	case "callbr":
		p.call(in)
		p.expectWord("to")
		p.label()
		p.expect('[')
		p.list(']', p.label)
	case "indirectbr":
		p.operand()
		p.expect(',')
		p.expect('[')
		p.list(']', p.label)
	case "resume":
		p.operand()
	case "landingpad":
		in.Typ = p.typ()
		p.acceptWord("cleanup")
		for p.acceptWord("catch") || p.acceptWord("filter") {
			p.operand()
		}
	default: // Windows exception handling
		if !strings.HasSuffix(in.Name, "ret") {
			in.Typ = tokenType
		}
		for !p.startsLine() && p.tok.kind != tokEOF {
			if p.isWord("label") {
				p.label()
			} else {
				p.next()
			}
		}
	}
}
