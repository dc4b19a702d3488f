package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// maxTerms is how many registers an access adds up itself.
const maxTerms = 4

// A sum is an offset, taken apart.
type sum struct {
	displacement int64
	terms        []term
}

type term struct {
	node *Node
	code.Term
}

// foldOffset lets an access do its own address arithmetic, which then needs no 64-bit columns.
func foldOffset(a Access) {
	var offset sum
	offset.add(a.Offset(), 1, maxTerms)
	for subscript, bound := range a.Subscripts() {
		offset.bound(subscript, bound)
	}
	n := a.Node
	n.Args = n.Args[:len(n.Args)-len(a.Terms)]
	a.Displacement = offset.displacement
	a.Terms = a.Terms[:0]
	for _, t := range offset.terms {
		n.Args = append(n.Args, t.node)
		a.Terms = append(a.Terms, t.Term)
	}
}

// add adds a multiple of a node, as at most room terms.
func (s *sum) add(n *Node, scale int64, room int) {
	byConstant := len(n.Args) == 2 && n.Args[1].Op == Const
	switch {
	case n.Op == Const:
		s.displacement += int64(n.Imm) * scale
	case n.Op == lanes.Add64 && byConstant:
		s.add(n.Args[0], scale, room)
		s.add(n.Args[1], scale, room)
	case (n.Op == lanes.Add64 || n.Op == lanes.Sub64) && room > 1:
		before := len(s.terms)
		s.add(n.Args[0], scale, room-1)
		if n.Op == lanes.Sub64 {
			scale = -scale
		}
		s.add(n.Args[1], scale, room-(len(s.terms)-before))
	case n.Op == lanes.Mul64 && byConstant:
		s.add(n.Args[0], scale*int64(n.Args[1].Imm), room)
	case n.Op == lanes.Shl64 && byConstant:
		s.add(n.Args[0], scale<<(n.Args[1].Imm%64), room)
	default:
		s.terms = append(s.terms, newTerm(n, scale))
	}
}

// bound has a subscript checked, in the term that it already has if there is one.
func (s *sum) bound(subscript *Node, bound int64) {
	if possibleBits(subscript) < uint64(bound) {
		return
	}
	t := newTerm(subscript, 0)
	same := slices.IndexFunc(s.terms, func(u term) bool { return u.node == t.node && u.Unsigned == t.Unsigned && u.Bound == 0 })
	if same < 0 {
		same = len(s.terms)
		s.terms = append(s.terms, t)
	}
	s.terms[same].Bound = bound
}

func newTerm(n *Node, scale int64) term {
	if isExtension(n) {
		return term{n.Args[0], code.Term{Unsigned: n.Op == lanes.ZExt, Scale: scale}}
	}
	return term{n, code.Term{Scale: scale}}
}
