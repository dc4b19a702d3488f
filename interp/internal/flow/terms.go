package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// maxTerms is how many registers an access adds up itself.
const maxTerms = 4

type term struct {
	node *Node
	code.Term
}

// foldOffset lets an access do its own address arithmetic, which then needs no 64-bit columns. The
// node's offset and subscripts give way to one last argument for each of Detail.Terms.
func foldOffset(n *Node) {
	d := n.Detail
	var terms []term
	var add func(n *Node, scale int64, room int)
	add = func(n *Node, scale int64, room int) {
		byConstant := len(n.Args) == 2 && n.Args[1].Op == Const
		switch {
		case n.Op == Const:
			d.Displacement += int64(n.Imm) * scale
		case n.Op == lanes.Add64 && byConstant:
			add(n.Args[0], scale, room)
			add(n.Args[1], scale, room)
		case (n.Op == lanes.Add64 || n.Op == lanes.Sub64) && room > 1:
			before := len(terms)
			add(n.Args[0], scale, room-1)
			if n.Op == lanes.Sub64 {
				scale = -scale
			}
			add(n.Args[1], scale, room-(len(terms)-before))
		case n.Op == lanes.Mul64 && byConstant:
			add(n.Args[0], scale*int64(n.Args[1].Imm), room)
		case n.Op == lanes.Shl64 && byConstant:
			add(n.Args[0], scale<<(n.Args[1].Imm%64), room)
		default:
			terms = append(terms, newTerm(n, scale))
		}
	}
	add(n.Args[1], 1, maxTerms)

	subscripts := n.Args[len(n.Args)-len(d.Bounds):]
	for i, subscript := range subscripts {
		bound := d.Bounds[i]
		if possibleBits(subscript) < uint64(bound) {
			continue
		}
		t := newTerm(subscript, 0)
		same := slices.IndexFunc(terms, func(u term) bool { return u.node == t.node && u.Unsigned == t.Unsigned && u.Bound == 0 })
		if same < 0 {
			same, terms = len(terms), append(terms, t)
		}
		terms[same].Bound = bound
	}
	n.Args = slices.Delete(n.Args[:len(n.Args)-len(d.Bounds)], 1, 2)
	d.Bounds = nil
	for _, t := range terms {
		n.Args, d.Terms = append(n.Args, t.node), append(d.Terms, t.Term)
	}
}

func newTerm(n *Node, scale int64) term {
	if isExtension(n) {
		return term{n.Args[0], code.Term{Unsigned: n.Op == lanes.ZExt, Scale: scale}}
	}
	return term{n, code.Term{Scale: scale}}
}
