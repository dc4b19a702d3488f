package flow

import (
	"iter"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
)

// The Args of a node with effects lie in the order in which its Detail visits its operands. These
// methods reach them by name.

// Site returns where a node with effects comes from.
func (n *Node) Site() *plugins.Site { return n.Detail.Common().Site }

// Operand returns the argument that will fill one of the registers in the node's Detail.
func (n *Node) Operand(field *code.Reg) (operand *Node) {
	next := 0
	n.Detail.Operands(func(_ string, reg *code.Reg) {
		if reg == field {
			operand = n.Args[next]
		}
		next++
	})
	return operand
}

// Access is a Load, Store or Atomic. Until it is assembled, its first term is its whole offset and
// the others are subscripts.
type Access struct {
	Node *Node
	*code.AccessDetail
}

// AsAccess returns the node as an Access, if it is one.
func (n *Node) AsAccess() (Access, bool) {
	d := code.AccessOf(n.Detail)
	return Access{n, d}, d != nil
}

// Object returns the object of the access's pointer.
func (a Access) Object() *Node { return a.Node.Args[0] }

// Offset returns the offset of the access's pointer.
func (a Access) Offset() *Node { return a.terms()[0] }

// Values returns what a Store stores, one for each part.
func (a Access) Values() []*Node { return a.Node.Args[1:][:len(a.Stored)] }

// Subscripts yields each subscript with its bound.
func (a Access) Subscripts() iter.Seq2[*Node, int64] {
	return func(yield func(*Node, int64) bool) {
		for i, subscript := range a.terms()[1:] {
			if !yield(subscript, a.Terms[1+i].Bound) {
				return
			}
		}
	}
}

func (a Access) terms() []*Node { return a.Node.Args[len(a.Node.Args)-len(a.Terms):] }
