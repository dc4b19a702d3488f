package emit

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Effect appends a node that has effects, with a site of its own and nothing more to say of it.
func (b *Builder) Effect(op code.Op, args ...*flow.Node) *flow.Node {
	return b.EffectWith(op, &code.Effect{}, args...)
}

// EffectWith is Effect for an instruction that has a detail. The arguments go in the order in which
// that visits its operands.
func (b *Builder) EffectWith(op code.Op, detail code.Detail, args ...*flow.Node) *flow.Node {
	return b.Block.Add(b.located(op, detail, args...))
}

// NewSite returns a site, not yet listed, for the code being built.
func (b *Builder) NewSite() *plugins.Site {
	site := b.Here
	site.ID = -1
	return &site
}

func (b *Builder) located(op code.Op, detail code.Detail, args ...*flow.Node) *flow.Node {
	detail.Common().Site = b.NewSite()
	n := b.Graph.Node(op, lanes.W32, args...)
	n.Detail = detail
	n.Block = b.Block
	return n
}

// Results gives a node with effects results of the given types.
func (b *Builder) Results(n *flow.Node, types ...Type) []Value {
	values := make([]Value, len(types))
	for i, t := range types {
		var nodes []*flow.Node
		for _, class := range t.Classes() {
			nodes = append(nodes, b.Graph.AddResult(n, class))
		}
		values[i] = Make(t, nodes...)
	}
	return values
}

// Var is a variable. It is how a value gets out of an If or round a While.
type Var struct {
	Type Type
	a, b flow.Var
}

// Declare returns a variable that holds a constant or undefined value until it is set.
func (b *Builder) Declare(initial Value) Var {
	v := Var{Type: initial.Type, a: b.Graph.NewVar(b.leaf(initial.a))}
	if initial.b != nil {
		v.b = b.Graph.NewVar(b.leaf(initial.b))
	}
	return v
}

func (b *Builder) leaf(n *flow.Node) *flow.Node {
	if !n.IsLeaf() {
		return b.Graph.Const(n.Class, 0)
	}
	return n
}

// NewVar returns a variable, set to a value.
func (b *Builder) NewVar(initial Value) Var {
	v := b.Declare(b.Bits(initial.Type, 0))
	b.Set(v, initial)
	return v
}

// Get returns a variable's value.
func (b *Builder) Get(v Var) Value {
	value := Value{Type: v.Type, a: b.Graph.Get(b.Block, v.a)}
	if v.Type.Kind == Pointer || v.Type.Bits > 64 {
		value.b = b.Graph.Get(b.Block, v.b)
	}
	return value
}

// Set gives a variable a value of its type.
func (b *Builder) Set(v Var, value Value) {
	b.Graph.Set(b.Block, v.a, value.a)
	if value.b != nil {
		b.Graph.Set(b.Block, v.b, value.b)
	}
}

// Tick returns, as an I64, how often the work-item has run a Tick in this call of the function.
func (b *Builder) Tick() Value {
	if b.clock == nil {
		b.clock = new(b.Declare(b.Int(I64, 0)))
	}
	now := b.Add(b.Get(*b.clock), b.Int(I64, 1))
	b.Set(*b.clock, now)
	return now
}

// Jump ends the current block. The caller then chooses the next by setting Block.
func (b *Builder) Jump(to *flow.Block) { b.Block.Link(to) }

// Branch ends the current block with a branch on an I1. An undefined one is reported.
func (b *Builder) Branch(condition Value, then, otherwise *flow.Block) {
	b.Block.End = b.located(code.Branch, &code.Effect{}, condition.a)
	b.Block.Link(then)
	b.Block.Link(otherwise)
}

// Return ends the current block, and the function.
func (b *Builder) Return(values ...Value) {
	nodes := Nodes(nil, values...)
	b.Block.End = b.located(code.Return, &code.ReturnDetail{Values: make([]code.Reg, len(nodes))}, nodes...)
}

// Trap ends the work-item with a finding. What is built after it is never reached.
func (b *Builder) Trap(message string) {
	b.Block.End = b.located(code.Trap, &code.TrapDetail{Message: message})
	b.Block = b.Graph.NewBlock()
}

// Exit ends the work-item, as a return from the kernel would.
func (b *Builder) Exit() { b.Trap("") }

// If builds then for the lanes where an I1 is true, and otherwise, which may be nil, for the rest.
// Values made inside must leave through a Var. It costs little when all lanes agree.
func (b *Builder) If(condition Value, then, otherwise func()) {
	if bits, known := condition.Constant(); known {
		if bits == 0 {
			then = otherwise
		}
		if then != nil {
			then()
		}
		return
	}
	ifTrue, ifFalse := b.Graph.NewBlock(), b.Graph.NewBlock()
	after := b.Graph.NewBlock()
	arm := func(block *flow.Block, build func()) {
		b.Block = block
		if build != nil {
			build()
		}
		b.Jump(after)
	}
	b.Branch(condition, ifTrue, ifFalse)
	arm(ifTrue, then)
	arm(ifFalse, otherwise)
	b.Block = after
}

// While builds a loop.
func (b *Builder) While(condition func() Value, body func()) {
	head := b.Graph.NewBlock()
	inside, after := b.Graph.NewBlock(), b.Graph.NewBlock()
	b.Jump(head)
	b.Block = head
	b.Branch(condition(), inside, after)
	b.Block = inside
	body()
	b.Jump(head)
	b.Block = after
}

// Use reports any undefined bit of the values as the given use.
func (b *Builder) Use(use plugins.Use, values ...Value) {
	for _, n := range Nodes(nil, values...) {
		if n.Op != flow.Const {
			b.Effect(code.Use, n).Imm = uint64(use)
		}
	}
}

// Native calls a Go function once for all active lanes. It sees a pointer as two operands or
// results, object then offset, and an integer of more than 64 bits as two, low then high.
// Its results must fit their types. Use NativeAccess if it reads or writes memory.
func (b *Builder) Native(f func(code.Context), results []Type, args ...Value) []Value {
	nodes := Nodes(nil, args...)
	n := b.EffectWith(code.Native, &code.NativeDetail{Run: f, Args: make([]code.Reg, len(nodes))}, nodes...)
	n.Site().Native = true
	return b.Results(n, results...)
}

// NativeAccess is Native for a function that reads memory and, if writes is set, writes it.
func (b *Builder) NativeAccess(f func(code.Context), writes bool, results []Type, args ...Value) []Value {
	values := b.Native(f, results, args...)
	site := b.Block.Nodes[len(b.Block.Nodes)-1].Site()
	site.Reads, site.Writes = true, writes
	site.Space = memory.Generic
	return values
}
