package parse

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

const debugIntrinsicPrefix = "llvm.dbg."

// A bindingNote is a debug record or intrinsic call whose nodes are still to be decoded.
type bindingNote struct {
	binding             *ir.Binding
	variable, expr, loc ref
	value               ir.Value
	declares            bool     // value is the variable's address
	storage             ir.Value // where an assignment also keeps the variable
	storageExpr         ref
}

type bindings struct {
	bindingNotes []bindingNote
	placed       int // the notes before this one have their instruction
}

// debugRecord reads #dbg_value(value, variable, expression, location) and its like.
func (p *parser) debugRecord() {
	name, ok := strings.CutPrefix(p.tok.text, "dbg_")
	if !ok {
		p.unexpected("an instruction")
	}
	p.next()
	var buffer [7]field
	if args := p.debugOperands(buffer[:0]); len(args) > 0 {
		p.noteBinding(name, args[:len(args)-1], args[len(args)-1].ref)
	}
}

// debugIntrinsic reads the call that stood for a record before LLVM 19, from its callee on.
func (p *parser) debugIntrinsic(in *ir.Instr, name string) {
	p.next()
	var buffer [6]field
	args := p.debugOperands(buffer[:0])
	p.skipCallAttributes()
	p.noteBinding(name, args, p.trailer(in))
}

func (p *parser) debugOperands(args []field) []field {
	p.expect('(')
	p.list(')', func() {
		p.acceptWord("metadata")
		args = append(args, p.metadataOperand())
	})
	return args
}

// noteBinding takes the operands of a record: a value, a variable and an expression, and for an
// assignment also its id, an address and that one's expression.
func (p *parser) noteBinding(name string, args []field, loc ref) {
	declares := name == "declare" || name == "addr"
	binds := declares || name == "value" || name == "assign"
	if !binds || len(args) < 3 {
		return
	}
	n := bindingNote{value: args[0].value, variable: args[1].ref, expr: args[2].ref, loc: loc, declares: declares}
	if !n.variable.exists() {
		return
	}
	if name == "assign" && len(args) == 6 {
		address, addressExpr := args[4].value, args[5].ref
		if in, ok := address.(*ir.Instr); ok && in.Op == ir.Alloca {
			n.storage, n.storageExpr = in, addressExpr
		}
	}
	p.bindingNotes = append(p.bindingNotes, n)
}

// takeBindings returns the bindings that were read since the last instruction.
func (p *parser) takeBindings() []ir.Binding {
	notes := p.bindingNotes[p.placed:]
	if len(notes) == 0 {
		return nil
	}
	p.placed += len(notes)
	out := p.bindingSlab.take(len(notes))
	for i := range notes {
		notes[i].binding = &out[i]
		if c, ok := notes[i].value.(*ir.Const); !ok || c.Kind != ir.ConstUndef {
			out[i].Value = notes[i].value
			p.resolveLater(&out[i].Value)
		}
	}
	return out
}

// An expression is what a DIExpression does to a value.
type expression struct {
	derefs                       int
	complex                      bool // it does more than dereference
	fragmentOffset, fragmentBits int
}

func (p *parser) expression(r ref) (e expression) {
	if strings.HasPrefix(p.src[r.at:], "!DIExpression()") {
		return e
	}
	n := p.node(r)
	defer p.release(n)
	for ops := n.fields; len(ops) > 0; ops = ops[1:] {
		switch op := ops[0].text; {
		case op == "DW_OP_deref":
			e.derefs++
		case op == "DW_OP_LLVM_fragment" && len(ops) == 3:
			e.fragmentOffset, e.fragmentBits = max(number(ops[1].text), 0), max(number(ops[2].text), 0)
			return e
		case op == "DW_OP_constu" && len(ops) >= 4 && ops[2].text == "DW_OP_swap" && ops[3].text == "DW_OP_xderef":
			ops = ops[3:] // this only names the address space
		case op != "DW_OP_stack_value":
			e.complex = true
		}
	}
	return e
}

func (d *debugReader) completeBinding(n *bindingNote) {
	b := n.binding
	e := d.expression(n.expr)
	b.Var = d.variable(n.variable)
	b.Loc = d.location(n.loc)
	b.FragmentOffset, b.FragmentBits = e.fragmentOffset, e.fragmentBits
	if n.declares {
		e.derefs++
	}
	b.Address = e.derefs > 0
	switch {
	case n.storage != nil && e.fragmentBits == 0 && d.expression(n.storageExpr) == expression{}:
		b.Value, b.Address = n.storage, true
	case e.complex || e.derefs > 1:
		b.Value = nil
	}
}
