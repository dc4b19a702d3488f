package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
)

// maxSimplifyRounds bounds the time that a long chain of constant branches can take. Stopping early
// leaves the graph correct.
const maxSimplifyRounds = 12

// Simplify turns variables into phis, applies replacements, and folds what has become constant.
func (g *Graph) Simplify() {
	g.placePhis()
	g.dropTrivialPhis()
	for round := 0; ; round++ {
		g.resolveAll()
		if round == maxSimplifyRounds {
			break
		}
		folded := g.foldBranches()
		dropped := g.dropTrivialPhis()
		if !folded && !dropped {
			break
		}
	}
	g.Walk(func(*Node) {})
	g.dropUnreachedPhis()
	g.mergeBlocks()
}

// dropUnreachedPhis drops the phis that the Walk just made did not visit.
func (g *Graph) dropUnreachedPhis() {
	for _, b := range g.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *Node) bool { return phi.mark != g.epoch })
	}
}

func (n *Node) current() *Node {
	last := n
	for last.forward != nil {
		last = last.forward
	}
	for n != last {
		next := n.forward
		n.forward, n = last, next
	}
	return last
}

// dropTrivialPhis replaces each phi that has only one value to choose, and reports whether there was any.
func (g *Graph) dropTrivialPhis() (dropped bool) {
	for again := true; again; {
		again = false
		for _, b := range g.Blocks {
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *Node) bool {
				only, isTrivial := phi.onlyArgument()
				if isTrivial {
					phi.forward = only
					again, dropped = true, true
				}
				return isTrivial
			})
		}
	}
	return dropped
}

// onlyArgument returns a phi's argument, if all that are not the phi itself are the same.
func (n *Node) onlyArgument() (only *Node, ok bool) {
	for _, arg := range n.Args {
		arg = arg.current()
		if arg == n || arg == only {
			continue
		}
		if only != nil {
			return nil, false
		}
		only = arg
	}
	return only, true
}

func (g *Graph) resolveAll() {
	g.epoch++
	resolveArgs := func(n *Node) {
		for i, arg := range n.Args {
			n.Args[i] = g.resolve(arg)
		}
	}
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			resolveArgs(phi)
		}
		b.Nodes = slices.DeleteFunc(b.Nodes, func(n *Node) bool {
			resolveArgs(n)
			return n.alwaysPasses()
		})
		if b.End != nil {
			resolveArgs(b.End)
		}
	}
}

// alwaysPasses reports whether a node is a check that constants have settled.
func (n *Node) alwaysPasses() bool {
	switch n.Op {
	case code.RequireDivisor, code.RequireAlive:
		return n.Args[0].Is(1)
	case code.Use:
		return n.Args[0].Op == Const
	}
	return false
}

// resolve returns what n has become, building a pure node anew if its arguments have changed.
func (g *Graph) resolve(n *Node) *Node {
	n = n.current()
	if !n.IsPure() || n.mark == g.epoch {
		return n
	}
	n.mark = g.epoch
	var buffer [3]*Node
	args := buffer[:len(n.Args)]
	for i, arg := range n.Args {
		args[i] = g.resolve(arg)
	}
	if slices.Equal(args, n.Args) {
		return n
	}
	n.forward = g.rebuilt(n, args)
	return n.forward
}

// rebuilt returns what a pure node would be with other arguments.
func (g *Graph) rebuilt(n *Node, args []*Node) *Node {
	switch {
	case slices.Equal(args, n.Args):
		return n
	case n.Op == code.Apply:
		return g.Apply(n.function(), n.Class, args...)
	}
	return g.Pure(n.Op, n.Class, n.Imm, args...)
}

func (g *Graph) foldBranches() (folded bool) {
	for _, b := range g.Blocks {
		if len(b.Succs) == 2 && (b.End.Args[0].Op == Const || b.isLastCase()) {
			taken := b.Succs[0]
			if b.End.Args[0].Is(0) {
				taken = b.Succs[1]
			}
			b.Succs = append(b.Succs[:0], taken)
			b.End = nil
			folded = true
		}
	}
	if folded {
		g.order()
	}
	return folded
}

// Walk visits every effect and every value that one depends on, once each. A pure node comes
// after the pure nodes that it uses.
func (g *Graph) Walk(visit func(*Node)) {
	g.epoch++
	var phis []*Node
	var reach func(n *Node)
	reach = func(n *Node) {
		if n.mark == g.epoch {
			return
		}
		n.mark = g.epoch
		if n.Op == Phi {
			phis = append(phis, n)
		} else {
			for _, arg := range n.Args {
				reach(arg)
			}
		}
		visit(n)
	}
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			reach(n)
		}
		if b.End != nil {
			reach(b.End)
		}
	}
	for i := 0; i < len(phis); i++ {
		for _, arg := range phis[i].Args {
			reach(arg)
		}
	}
}
