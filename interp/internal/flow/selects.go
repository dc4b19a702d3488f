package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// A branch whose arms only compute a little becomes selects, so that lanes need not part and meet
// again. Its condition must still be defined, which a Use now sees to.

const (
	// maxArm is how many operations may be run for lanes that would have skipped them.
	maxArm = 8
	// maxChoices is how many nodes are looked through to learn that a value is one of some constants.
	maxChoices = 16
)

// MakeSelects converts the innermost such branches of a simplified graph, and reports whether there were
// any. Unless all is set, it takes only those that tell constants apart.
func (g *Graph) MakeSelects(all bool) (changed bool) {
	uses := map[*Node]int{}
	g.Walk(func(n *Node) {
		for _, arg := range n.Args {
			uses[arg]++
		}
	})
	for _, b := range g.Blocks {
		if len(b.Succs) != 2 || !all && !comparesConstants(b.End.Args[0]) {
			continue
		}
		then, otherwise := armOf(b, 0), armOf(b, 1)
		if then.join == otherwise.join && then.cost(uses) <= maxArm && otherwise.cost(uses) <= maxArm {
			g.convert(b, then, otherwise)
			changed = true
		}
	}
	if changed {
		g.order()
	}
	return changed
}

// An arm is one way from a branch to a join. last is the branch's own block if it has no other.
type arm struct {
	last, join *Block
	uses       []*Node
}

func armOf(branch *Block, way int) arm {
	b := branch.Succs[way]
	isEffect := func(n *Node) bool { return n.Op != code.Use || n.Args[0].Class != lanes.Bool }
	if len(b.Preds) > 1 || len(b.Succs) != 1 || len(b.Phis) > 0 || slices.ContainsFunc(b.Nodes, isEffect) {
		return arm{last: branch, join: b}
	}
	return arm{last: b, join: b.Succs[0], uses: b.Nodes}
}

func (a arm) edge() int { return slices.Index(a.join.Preds, a.last) }

// cost counts the operations that only the arm needs.
func (a arm) cost(uses map[*Node]int) (cost int) {
	const manyPreds = 64
	if len(a.join.Preds) > manyPreds {
		return maxArm + 1
	}
	var work []*Node
	for _, phi := range a.join.Phis {
		work = append(work, phi.Args[a.edge()])
	}
	for _, use := range a.uses {
		work = append(work, use.Args[0])
	}
	own := map[*Node]int{}
	for len(work) > 0 && cost <= maxArm {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		own[n]++
		if !n.IsPure() || own[n] < uses[n] {
			continue
		}
		work = append(work, n.Args...)
		cost++
		if _, isChecked := code.Unchecked(n.Op); !isChecked && n.Op != code.Freeze && (n.Op >= lanes.NumOps || lanes.Infos[n.Op].Costly) {
			cost += maxArm
		}
	}
	return cost
}

func (g *Graph) convert(b *Block, then, otherwise arm) {
	branch, join := b.End, then.join
	condition := branch.Args[0]
	if branch.Site() != nil && !comparesConstants(condition) {
		use := b.Add(g.Node(code.Use, lanes.Bool, condition))
		use.Imm, use.Detail = uint64(plugins.UseBranch), branch.Detail
		condition = g.Pure(code.Freeze, lanes.Bool, 0, condition)
	}
	for _, use := range then.uses {
		b.Add(use).Args[0] = g.Op(lanes.AndBool, condition, use.Args[0])
	}
	for _, use := range otherwise.uses {
		b.Add(use).Args[0] = g.Op(lanes.AndBool, g.Not(condition), use.Args[0])
	}
	first, second := then.edge(), otherwise.edge()
	for _, phi := range join.Phis {
		op := lanes.Select32.Wide(phi.Class)
		if phi.Class == lanes.Bool {
			op = lanes.SelectBool
		}
		phi.Args[first] = g.Op(op, condition, phi.Args[first], phi.Args[second])
		phi.Args = slices.Delete(phi.Args, second, second+1)
	}
	join.Preds[first] = b
	join.Preds = slices.Delete(join.Preds, second, second+1)
	b.Succs, b.End = []*Block{join}, nil
}

func comparesConstants(condition *Node) bool {
	return condition.Op == lanes.Eq32 && condition.Args[1].Op == Const && constantChoices(condition.Args[0]) != nil
}

// constantChoices returns the constants that phis choose a value from, or nil if there may be anything else.
func constantChoices(n *Node) (values []uint64) {
	seen := []*Node{n}
	for i := 0; i < len(seen); i++ {
		n := seen[i].current()
		if n.Op == Const {
			values = append(values, n.Imm)
			continue
		}
		if n.Op != Phi || len(seen)+len(n.Args) > maxChoices {
			return nil
		}
		for _, arg := range n.Args {
			if !slices.Contains(seen, arg) {
				seen = append(seen, arg)
			}
		}
	}
	return values
}

// isLastCase reports whether a block's branch tests for the only constant that the tests just before
// it have left. clang ends a scope that has a continue or break with such a switch.
func (b *Block) isLastCase() bool {
	test := b.End.Args[0]
	if test.Op != lanes.Eq32 || test.Args[1].Op != Const || test.Args[0].Op != Phi {
		return false
	}
	left := constantChoices(test.Args[0])
	if left == nil {
		return false
	}
	for range maxChoices {
		value := b.End.Args[0].Args[1].Imm
		left = slices.DeleteFunc(left, func(choice uint64) bool { return choice == value })
		if len(left) == 0 || len(b.Preds) != 1 || len(b.Preds[0].Succs) != 2 || b.Preds[0].Succs[1] != b {
			break
		}
		b = b.Preds[0]
		if earlier := b.End.Args[0]; !comparesConstants(earlier) || earlier.Args[0] != test.Args[0] {
			break
		}
	}
	return len(left) == 0
}
