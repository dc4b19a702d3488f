package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// A compare-and-swap loop takes a guess at what is in memory, and goes round until the guess was
// right. So it does no harm that the first guess is stale, or that some of its bits are undefined.

// noteRetries finds the unit's compare-and-swaps that are retried, and reports whether it changed the graph.
func (u *unit) noteRetries(steering map[*flow.Node]bool) (changed bool) {
	u.Graph.Walk(func(n *flow.Node) {
		if expected := expectedBy(n); expected != nil && (steering[n] || !u.isKernel) { // a caller may have the loop
			swap, _ := n.AsAccess()
			markFirstGuess(swap, expected)
		}
		if steering[n] && testsSuccess(n) {
			n.Replace(u.Graph.Op(n.Op, u.frozen(n.Args[0]), u.frozen(n.Args[1])))
			changed = true
		}
	})
	return changed
}

func (u *unit) frozen(n *flow.Node) *flow.Node { return u.Graph.Pure(code.Freeze, n.Class, 0, n) }

// expectedBy returns what a compare-and-swap expects, or nil for any other node.
func expectedBy(n *flow.Node) *flow.Node {
	if d, ok := n.Detail.(*code.AtomicDetail); ok && d.Kind == code.AtomicCompareExchange {
		return n.Operand(&d.Expected)
	}
	return nil
}

// testsSuccess reports whether a node compares what a compare-and-swap found with a guess that it
// expected. A constant is no guess: a lock that starts undefined is a bug.
func testsSuccess(n *flow.Node) bool {
	if n.Op >= lanes.NumOps || n.Op.Narrow() != lanes.Eq32 && n.Op.Narrow() != lanes.Ne32 {
		return false
	}
	answers := func(found, guess *flow.Node) bool {
		isAnswer := func(n *flow.Node) bool { return n.Op == flow.Result && expectedBy(n.Args[0]) == guess }
		return !guess.IsLeaf() && slices.ContainsFunc(choices(found), isAnswer)
	}
	return answers(n.Args[0], n.Args[1]) || answers(n.Args[1], n.Args[0])
}

// markFirstGuess finds the plain loads of the same place that an expected value comes from.
func markFirstGuess(swap flow.Access, expected *flow.Node) {
	for _, load := range loadsBehind(expected) {
		elsewhere := load.Offset().Op == flow.Const && swap.Offset().Op == flow.Const && load.Offset() != swap.Offset()
		samePlace := load.Object() == swap.Object() && load.Offset() == swap.Offset()
		isUnknown := load.Object().Op != flow.Object && load.Site.Space != memory.Private
		mayShareObject := load.Object() == swap.Object() && !elsewhere || isUnknown
		if samePlace || mayShareObject && load.Size == swap.Size {
			load.Site.FirstGuess = true
		}
	}
}
