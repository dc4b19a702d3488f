package parse

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
)

func (p *parser) instruction(b *ir.Block) {
	in := p.instrSlab.one()
	in.Pos = p.here()
	in.Block = b
	in.Typ = voidType
	at := p.tok.at
	name := ""
	if p.tok.kind == tokLocal {
		name = p.take(tokLocal, "")
		p.expect('=')
	}
	word := p.tok.text
	op, ok := opcodes()[word]
	if !ok || p.tok.kind != tokWord {
		p.unexpected("an instruction")
	}
	p.next()
	in.Op = op
	p.targets = p.targets[:0]
	base := len(p.operands)
	switch form := syntaxOf(op); {
	case form == terminatorSyntax:
		p.terminator(in)
	case op == ir.Call:
		if word != "call" {
			p.fn.Optimized = p.fn.Optimized || word == "tail"
			p.expectWord("call")
		}
		if isDebug := p.call(in); isDebug {
			return
		}
	case op == ir.Unsupported:
		in.Name = word
		p.unsupported(in)
	case form == memorySyntax:
		p.memoryOperation(in)
	default:
		p.operationFlags(in)
		p.operation(in)
	}
	in.Args = p.keep(base)
	in.Blocks = p.targetSlab.clone(p.targets...)
	in.Bindings = p.takeBindings()
	if loc := p.trailer(in); loc.exists() {
		p.instrNotes = append(p.instrNotes, note[ir.Instr]{on: in, ref: loc})
	}
	if in.Align == 0 && hasAlignment(op) {
		p.unaligned = append(p.unaligned, in)
	}
	if in.Typ.Kind != ir.Void {
		in.Result = p.defineLocal(name, at, in)
	} else if name != "" {
		p.failAt(at, "this %s yields no value to name", word)
	}
	in.ID = p.fn.NumValues
	p.fn.NumValues++
	p.instrs = append(p.instrs, in)
}

// trailer reads an instruction's alignment, address space and metadata, and returns its !dbg.
func (p *parser) trailer(in *ir.Instr) (loc ref) {
	for p.accept(',') {
		switch {
		case p.tok.kind == tokMetaName:
			if a := p.attachment(); a.name == "dbg" {
				loc = a.ref
			}
		case hasAlignment(in.Op) && p.acceptWord("align"):
			in.Align = p.alignment()
		case in.Op == ir.Alloca && p.isWord("addrspace"):
			in.Typ = p.addressOf(in.Elem, p.addrSpace())
		default:
			p.unexpected("metadata or the end of the instruction")
		}
	}
	return loc
}

// more consumes a comma if another operand follows it, and not metadata.
func (p *parser) more() bool { return p.tok.kind == ',' && p.peek() != '!' && p.accept(',') }

// operand reads a type and a value, pushes the value and returns the type.
func (p *parser) operand() *ir.Type {
	t := p.typ()
	p.push(p.value(t))
	return t
}

// nextOperand reads a comma and an operand.
func (p *parser) nextOperand() *ir.Type {
	p.expect(',')
	return p.operand()
}

func (p *parser) terminator(in *ir.Instr) {
	switch in.Op {
	case ir.Ret:
		if t := p.typ(); t != voidType {
			p.push(p.value(t))
		}
	case ir.Br:
		if !p.isWord("label") {
			p.operand()
			p.expect(',')
			p.label()
			p.expect(',')
		}
		p.label()
	case ir.Switch:
		p.operand()
		p.expect(',')
		p.label()
		p.expect('[')
		for !p.accept(']') {
			p.operand()
			p.expect(',')
			p.label()
		}
	}
}

// operationFlags reads what stands between the opcode and the operands of a pure operation.
func (p *parser) operationFlags(in *ir.Instr) {
	switch {
	case in.Op == ir.ICmp:
		in.Pred = p.predicate(in.Op, ir.IntEQ, ir.IntSLE)
	case in.Op == ir.FCmp:
		in.Pred = p.predicate(in.Op, ir.FalsePred, ir.TruePred)
	case in.Block != nil:
		for p.isWord("nuw") || p.isWord("nsw") {
			in.NoSignedWrap = in.NoSignedWrap || p.isWord("nsw")
			p.skipFlag()
		}
		p.skipFlags()
	default:
		p.skipConstantFlags()
	}
}

// skipConstantFlags differs from skipFlags since a constant's operands are in parentheses, which
// are no argument of its last flag.
func (p *parser) skipConstantFlags() {
	for p.tok.kind == tokWord {
		if p.isWord("inrange") {
			p.skipAttribute()
		} else {
			p.next()
		}
	}
}

// predicate skips flags, and reads one of a range of predicates.
func (p *parser) predicate(op ir.Opcode, first, last ir.Predicate) ir.Predicate {
	at := p.tok.at
	for p.atFlag() {
		for pred := first; pred <= last; pred++ {
			if p.acceptWord(pred.String()) {
				return pred
			}
		}
		p.next()
	}
	p.seek(at)
	p.unexpected("a predicate of " + op.String())
	return first
}

// operation reads the operands of a pure instruction or a constant expression, and works out its type.
func (p *parser) operation(in *ir.Instr) {
	switch in.Op {
	case ir.GetElementPtr:
		p.elementAddress(in)
		return
	case ir.Phi:
		p.phi(in)
		return
	}
	at := p.tok.at
	t := p.operand()
	in.Typ = t
	op := in.Op
	switch form := syntaxOf(op); {
	case form == binarySyntax:
		p.expect(',')
		if in.Block == nil { // a constant states the type again
			p.operand()
		} else {
			p.push(p.value(t))
		}
		if op == ir.ICmp || op == ir.FCmp {
			in.Typ = p.shaped(i1Type, t)
		}
	case form == castSyntax:
		p.expectWord("to")
		in.Typ = p.typ()
	case op == ir.Select:
		in.Typ = p.nextOperand()
		p.nextOperand()
	case op == ir.ExtractElement:
		in.Typ = t.Scalar()
		p.nextOperand()
	case op == ir.InsertElement:
		p.nextOperand()
		p.nextOperand()
	case op == ir.ShuffleVector:
		p.nextOperand()
		p.expect(',')
		in.Indices = p.shuffleMask()
		in.Typ = p.derive(ir.Vector, int64(len(in.Indices)), t.Scalar())
	case op == ir.InsertValue:
		p.nextOperand()
		in.Indices = p.memberIndices()
	case op == ir.ExtractValue:
		in.Indices = p.memberIndices()
		member, err := ir.MemberType(t, in.Indices)
		if err != nil {
			p.failAt(at, "%v", err)
		}
		in.Typ = member
	}
}

func (p *parser) phi(in *ir.Instr) {
	in.Typ = p.typ()
	for more := p.tok.kind == '['; more; more = p.more() {
		p.expect('[')
		p.push(p.value(in.Typ))
		p.expect(',')
		p.blockName()
		p.expect(']')
	}
}

func (p *parser) memberIndices() (indices []int) {
	p.expect(',')
	for more := true; more; more = p.more() {
		indices = append(indices, int(p.count("an index", math.MaxInt32)))
	}
	return indices
}

func (p *parser) shuffleMask() []int {
	const problem = "a shuffle's mask must be a vector of i32 constants"
	at := p.tok.at
	mask, ok := p.typedValue().(*ir.Const)
	if !ok || mask.Typ.Kind != ir.Vector || mask.Typ.Elem != i32Type {
		p.failAt(at, problem)
	}
	if mask.Kind == ir.ConstAggregate && int64(len(mask.Elems)) != mask.Typ.Len {
		p.failAt(at, problem)
	}
	indices := make([]int, mask.Typ.Len)
	for i := range indices {
		elem := mask
		if mask.Kind == ir.ConstAggregate {
			elem, _ = mask.Elems[i].(*ir.Const)
		}
		switch {
		case elem == nil || elem.Kind == ir.ConstExpr || elem.Typ.Scalar() != i32Type:
			p.failAt(at, problem)
		case elem.Kind == ir.ConstUndef:
			indices[i] = -1
		default:
			indices[i] = int(elem.Lo)
		}
	}
	return indices
}

func (p *parser) elementAddress(in *ir.Instr) {
	at, base := p.tok.at, len(p.operands)
	in.Elem = p.typ()
	pointer := p.nextOperand()
	shape := pointer
	for p.more() {
		p.acceptWord("inrange")
		if t := p.operand(); t.Kind == ir.Vector {
			shape = t
		}
	}
	elem, err := ir.IndexedType(in.Elem, p.operands[base+1:])
	if err != nil {
		p.failAt(at, "%v", err)
	}
	in.Typ = p.shaped(p.addressOf(elem, pointer.Scalar().AddrSpace), shape)
}

func (p *parser) memoryOperation(in *ir.Instr) {
	atomic := in.Op == ir.Fence || in.Op == ir.CmpXchg || in.Op == ir.AtomicRMW
	for in.Op != ir.Fence && p.atFlag() {
		atomic = atomic || p.isWord("atomic")
		in.Volatile = in.Volatile || p.isWord("volatile")
		if in.Op == ir.AtomicRMW && !p.isWord("volatile") {
			in.Name = p.tok.text
		}
		p.skipFlag()
	}
	switch in.Op {
	case ir.Alloca:
		in.Elem = p.typ()
		in.Typ = p.addressOf(in.Elem, 0)
		// No type starts as align and addrspace do.
		if p.tok.kind == ',' && p.peek() != 'a' && p.more() {
			p.operand()
		}
	case ir.Load:
		in.Typ = p.typ()
		p.nextOperand()
	case ir.Store:
		p.operand()
		p.nextOperand()
	case ir.CmpXchg:
		p.operand()
		in.Typ = &ir.Type{Kind: ir.Struct, Fields: []*ir.Type{p.nextOperand(), i1Type}}
		p.nextOperand()
	case ir.AtomicRMW:
		p.operand()
		in.Typ = p.nextOperand()
	case ir.VAArg:
		p.operand()
		p.expect(',')
		in.Typ = p.typ()
	}
	if atomic {
		p.synchronisation(in)
	}
}

// synchronisation reads the scope and the memory orders of an atomic instruction.
func (p *parser) synchronisation(in *ir.Instr) {
	if p.acceptWord("syncscope") {
		p.expect('(')
		in.SyncScope = p.stringLiteral()
		p.expect(')')
	}
	in.Ordering = p.ordering()
	if in.Op == ir.CmpXchg {
		in.FailOrdering = p.ordering()
	}
}

func (p *parser) ordering() ir.Ordering {
	for _, o := range [...]ir.Ordering{ir.Monotonic, ir.Acquire, ir.Release, ir.AcqRel, ir.SeqCst} {
		if p.acceptWord(o.String()) {
			return o
		}
	}
	if !p.acceptWord("unordered") {
		p.unexpected("a memory order such as monotonic or seq_cst")
	}
	return ir.Monotonic
}
