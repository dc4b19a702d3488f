// Package flow is the form in which a function is optimised: a graph of scalar values.
//
// Nodes with effects sit in blocks, in order, and are never moved, merged or dropped, which is why
// optimising changes no finding. Pure nodes float: each exists once, however often it was asked
// for, and is given a block only at the end, so sharing, hoisting and dropping dead arithmetic need
// no passes of their own. Variables are read and written by Get and Set nodes until they are
// turned into phis.
package flow

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// The kinds of node that never become instructions.
const (
	Const  code.Op = code.NumOps + iota // Imm
	Undef                               // Imm is a code.Origin
	Object                              // Imm indexes the lowering's objects
	Param                               // Imm is its position
	Result                              // one of the Results of Args[0]
	Phi                                 // an argument for each predecessor
	Get                                 // Imm is a Var
	Set                                 // Imm is a Var
)

// Node is a value, an effect, or both.
type Node struct {
	Op      code.Op
	Class   lanes.Class
	Args    []*Node
	Imm     uint64
	Detail  code.Detail
	Results []*Node
	Block   *Block // of a pure node, only once it is scheduled

	id      int32
	forward *Node // what replaces it
	mark    uint32
	small   [3]*Node // backs Args
}

// Block is a run of effects. It ends in a jump if it has one successor, in a branch on End's
// argument if it has two, and otherwise in End, which is a return or a trap.
type Block struct {
	Phis  []*Node
	Nodes []*Node
	End   *Node
	Succs []*Block
	Preds []*Block
	// Site is where the block starts, for a loop that has no other place.
	Site *plugins.Site
	// Uncounted marks the header of a loop whose iterations are not those of a loop in the source, so
	// that lanes may rightly reach a barrier on different ones.
	Uncounted bool

	index   int      // in Graph.Blocks
	edges   [2]int32 // its position among each successor's Preds, after numberEdges
	idom    *Block
	skip    *Block // a dominator further up
	depth   int    // in the dominator tree
	loop    *loop
	first   int32 // the instruction that it starts at
	last    int32
	enter   int // when a walk of the dominator tree enters and leaves it
	leave   int
	visited uint32
}

// Var is a variable of a graph.
type Var int32

// Graph is one function.
type Graph struct {
	Blocks []*Block // the entry is first
	Params []*Node

	vars  []variable
	pure  map[key]*Node
	slab  []Node
	nodes int32
	epoch uint32
	funcs map[*code.Func]uint64
	loops []*loop
}

type variable struct {
	class   lanes.Class
	initial *Node
}

type key struct {
	imm     uint64
	a, b, c int32
	op      uint16
	class   uint16
}

// New returns a graph with an entry block.
func New() *Graph {
	g := &Graph{pure: make(map[key]*Node, 128)}
	g.NewBlock()
	return g
}

// Size returns the number of nodes made so far.
func (g *Graph) Size() int { return int(g.nodes) }

// NewBlock returns an empty block.
func (g *Graph) NewBlock() *Block {
	b := &Block{index: len(g.Blocks)}
	g.Blocks = append(g.Blocks, b)
	return b
}

// Link adds an edge.
func (b *Block) Link(to *Block) {
	b.Succs = append(b.Succs, to)
	to.Preds = append(to.Preds, b)
}

// Node returns a new node that is in no block.
func (g *Graph) Node(op code.Op, class lanes.Class, args ...*Node) *Node {
	if len(g.slab) == 0 {
		g.slab = make([]Node, min(32+g.nodes/2, 1024))
	}
	n := &g.slab[0]
	g.slab = g.slab[1:]
	g.nodes++
	*n = Node{Op: op, Class: class, id: g.nodes}
	n.Args = append(n.small[:0], args...)
	return n
}

// Add appends a node with effects to the block.
func (b *Block) Add(n *Node) *Node {
	n.Block = b
	b.Nodes = append(b.Nodes, n)
	return n
}

// AddResult gives a node with effects one more result.
func (g *Graph) AddResult(n *Node, class lanes.Class) *Node {
	result := g.Node(Result, class, n)
	n.Results = append(n.Results, result)
	return result
}

// NewParam adds a parameter.
func (g *Graph) NewParam(class lanes.Class) *Node {
	n := g.Node(Param, class)
	n.Imm = uint64(len(g.Params))
	g.Params = append(g.Params, n)
	return n
}

// NewVar adds a variable, which holds the leaf initial until it is set.
func (g *Graph) NewVar(initial *Node) Var {
	g.vars = append(g.vars, variable{initial.Class, initial})
	return Var(len(g.vars) - 1)
}

// Get appends a read of a variable to a block.
func (g *Graph) Get(b *Block, v Var) *Node {
	n := g.Node(Get, g.vars[v].class)
	n.Imm = uint64(v)
	return b.Add(n)
}

// Set appends a write of a variable to a block.
func (g *Graph) Set(b *Block, v Var, value *Node) {
	n := g.Node(Set, value.Class, value)
	n.Imm = uint64(v)
	b.Add(n)
}

// Replace makes every use of n a use of with, from the next Simplify on.
func (n *Node) Replace(with *Node) { n.forward = with }

// IsPure reports whether the node floats.
func (n *Node) IsPure() bool { return code.IsPure(n.Op) }

// IsLeaf reports whether the node's value is there before the function starts.
func (n *Node) IsLeaf() bool {
	return n.Op == Const || n.Op == Undef || n.Op == Object || n.Op == Param
}

// Is reports whether n is the given constant.
func (n *Node) Is(value uint64) bool { return n.Op == Const && n.Imm == value&n.Class.Mask() }

// Const returns a constant.
func (g *Graph) Const(class lanes.Class, value uint64) *Node {
	return g.Intern(Const, class, value&class.Mask())
}

// Intern returns the one node that has the given form, without simplifying it.
func (g *Graph) Intern(op code.Op, class lanes.Class, imm uint64, args ...*Node) *Node {
	k := key{imm: imm, op: uint16(op), class: uint16(class)}
	if _, isChecked := code.Unchecked(op); isChecked { // one mark stands for all that compute the same
		_, unsigned := code.MarkOf(imm)
		k.imm = uint64(unsigned)
	}
	for i, id := range [...]*int32{&k.a, &k.b, &k.c} {
		if i < len(args) {
			*id = args[i].id
		}
	}
	n := g.pure[k]
	if n == nil {
		n = g.Node(op, class, args...)
		n.Imm = imm
		g.pure[k] = n
	}
	return n
}
