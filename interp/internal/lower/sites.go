package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// What can be known of a kernel's accesses before it runs: which objects each may touch, between
// which barriers, and whether the order of work-groups can show.

// sharedAtomic is an atomic operation or a polling read that may touch global memory.
type sharedAtomic struct {
	node    *flow.Node
	kind    code.UpdateKind
	repeats bool
	offset  *flow.Node
}

func (u *unit) describeSites() {
	used := map[*flow.Node]bool{}
	u.Graph.Walk(func(n *flow.Node) {
		switch {
		case n.Op == flow.Result && n.Args[0].Op == code.Atomic:
			used[n.Args[0]] = true
		case n.Op == code.Address || n.Op == code.FindObject || n.Op == code.Native:
			u.kernel.UsesAddresses = true
		}
	})
	phases := u.phases()
	for _, block := range u.Graph.Blocks {
		phase := phases[block]
		for _, n := range block.Nodes {
			d := n.Detail
			switch n.Op {
			case code.Copy, code.AsyncCopy:
				u.list(d.FromSite, n.Args[2], phase)
				u.list(d.Site, n.Args[0], phase)
			case code.Load, code.Store, code.Fill:
				u.list(d.Site, n.Args[0], phase)
			case code.Atomic:
				u.list(d.Site, n.Args[0], phase)
				u.describeAtomic(n, used[n])
			case code.Fence:
				u.list(d.Site, nil, phase)
				d.Site.Orders, d.Site.Scope = true, narrowest(n.Args[2])
			case code.Native:
				u.list(d.Site, nil, phase)
			case code.Converge:
				u.list(d.Site, nil, phase)
				d.Site.Barrier, d.Site.Scope = !n.Args[0].Is(0), d.Barrier.Scope
				phase = phaseAfter(n, phase)
			}
		}
	}
}

func (u *unit) list(site *plugins.Site, object *flow.Node, phase uint64) {
	site.ID, site.Phases = len(u.kernel.Sites), phase
	u.kernel.Sites = append(u.kernel.Sites, site)
	if object != nil {
		site.Targets = u.targets(object)
	}
}

// origins returns the nodes that a value is chosen from by phis and selects, and by any further
// nodes that through accepts. It gives up, and returns nil, on a large search.
func origins(n *flow.Node, through func(*flow.Node) bool) (found []*flow.Node) {
	seen := []*flow.Node{n}
	for i := 0; i < len(seen); i++ {
		n := seen[i]
		args := n.Args
		if n.Op == lanes.Select32 || n.Op == lanes.Select64 {
			args = args[1:]
		} else if n.Op != flow.Phi && !through(n) {
			found, args = append(found, n), nil
		}
		for _, arg := range args {
			if !slices.Contains(seen, arg) {
				seen = append(seen, arg)
			}
		}
		if len(seen) > 64 {
			return nil
		}
	}
	return found
}

func (u *unit) targets(object *flow.Node) (ids []int) {
	for _, n := range origins(object, func(*flow.Node) bool { return false }) {
		switch n.Op {
		case flow.Object, code.Frame:
			ids = append(ids, int(u.objectID(n.Imm)))
		case flow.Const, flow.Undef:
			ids = append(ids, 0)
		default:
			return nil
		}
	}
	return ids
}

// mayTouch reports whether a site may access an object in the given space.
func (l *lowerer) mayTouch(site *plugins.Site, space memory.Space) bool {
	if site.Targets == nil {
		return site.Space == space || site.Space == memory.Generic
	}
	return slices.ContainsFunc(site.Targets, func(id int) bool { return l.kernel.Objects[id].Space == space })
}

// phases returns, for each block, the barriers that may be the last one passed on entering it.
func (u *unit) phases() map[*flow.Block]uint64 {
	phases := map[*flow.Block]uint64{u.Graph.Blocks[0]: 1}
	barriers := uint64(0)
	for changed := true; changed; {
		changed = false
		for _, block := range u.Graph.Blocks {
			phase := phases[block]
			for _, n := range block.Nodes {
				if n.Op == code.Converge {
					if n.Imm == 0 {
						barriers++
						n.Imm = barriers
					}
					phase = phaseAfter(n, phase)
				}
			}
			for _, succ := range block.Succs {
				changed = changed || phase&^phases[succ] != 0
				phases[succ] |= phase
			}
		}
	}
	return phases
}

func phaseAfter(meeting *flow.Node, before uint64) uint64 {
	fences := meeting.Args[0]
	if meeting.Detail.Barrier.Scope == memory.ScopeGroup && fences.Op == flow.Const && memory.Spaces(fences.Imm).Has(memory.Local) {
		return 1 << (meeting.Imm % 64)
	}
	return before
}

func (u *unit) describeAtomic(n *flow.Node, resultUsed bool) {
	site, kind := n.Detail.Site, n.Detail.Update.Kind
	site.Orders, site.Scope = !n.Args[2].Is(uint64(memory.Relaxed)), narrowest(n.Args[3])
	if kind == code.AtomicCompareExchange {
		markFirstGuess(n)
	}
	if resultUsed {
		kind = code.AtomicLoad
	}
	if u.mayTouch(site, memory.Global) {
		u.atomics = append(u.atomics, sharedAtomic{node: n, kind: kind, offset: n.Args[1]})
	}
}

// narrowest returns the narrowest scope that an operand may name.
func narrowest(scope *flow.Node) memory.Scope {
	if scope.Op == flow.Const {
		return memory.Scope(scope.Imm)
	}
	return memory.ScopeItem
}

// markFirstGuess finds the plain loads of the same place that a compare-and-swap's expected value
// comes from.
func markFirstGuess(swap *flow.Node) {
	for _, n := range origins(swap.Args[5], (*flow.Node).IsPure) {
		if n.Op != flow.Result || n.Args[0].Op != code.Load {
			continue
		}
		if load := n.Args[0]; load.Args[0] == swap.Args[0] && load.Args[1] == swap.Args[1] ||
			load.Args[0].Op != flow.Object && load.Detail.Site.Space != memory.Private && load.Detail.Size == swap.Detail.Size {
			load.Detail.Site.FirstGuess = true
		}
	}
}

// waits reports whether a loop that holds the node may be waiting for another work-item.
func (u *unit) waits(n *flow.Node) bool {
	return n.Op == code.Atomic || n.Op == code.Call || u.polls(n, memory.Global) || u.polls(n, memory.Local)
}

func (u *unit) polls(n *flow.Node, space memory.Space) bool {
	return n.Op == code.Load && n.Detail.Site.Volatile && u.mayTouch(n.Detail.Site, space)
}

// noteLoops finishes the unit's analysis, now that its loops are known.
func (u *unit) noteLoops() {
	for i := range u.atomics {
		a := &u.atomics[i]
		a.repeats = a.repeats || a.node.Block.InLoop() || !u.isKernel
	}
}

// mayMeet reports whether two atomic operations may touch the same bytes, if no buffer is passed twice.
func (a *sharedAtomic) mayMeet(b *sharedAtomic) bool {
	x, y := a.node.Detail, b.node.Detail
	if x.Site.Targets == nil || y.Site.Targets == nil {
		return true
	}
	apart := a.offset.Op == flow.Const && b.offset.Op == flow.Const &&
		min(a.offset.Imm-b.offset.Imm, b.offset.Imm-a.offset.Imm) >= uint64(max(x.Size, y.Size))
	return !apart && slices.ContainsFunc(x.Site.Targets, func(id int) bool { return slices.Contains(y.Site.Targets, id) })
}

// manyAtomics is how many atomic operations are not worth comparing in pairs.
const manyAtomics = 256

// settleOrder decides whether groups must take turns: when a global atomic's result is used, or
// its order matters in another way. Lanes run in the order of their groups, so several groups may
// still share a batch unless one place sees two instructions, or one of them twice.
func (l *lowerer) settleOrder() {
	k := l.kernel
	orders := slices.ContainsFunc(k.Sites, func(s *plugins.Site) bool { return s.Orders })
	interleaves := orders && len(l.atomics) > 1
	for i := range l.atomics {
		a := &l.atomics[i]
		ordered := orders || a.kind < code.AtomicSum
		k.TakesTurns, interleaves = k.TakesTurns || ordered, interleaves || ordered && a.repeats
		for j := range l.atomics[:min(i, manyAtomics)] {
			if b := &l.atomics[j]; (ordered || a.kind != b.kind) && (i >= manyAtomics || a.mayMeet(b)) {
				k.TakesTurns, interleaves = true, true
			}
		}
		k.AtomicTargets = append(k.AtomicTargets, a.node.Detail.Site.Targets...)
	}
	slices.Sort(k.AtomicTargets)
	k.AtomicTargets = slices.Compact(k.AtomicTargets)
	hasAtomics := slices.ContainsFunc(k.Sites, func(s *plugins.Site) bool { return s.Atomic })
	spins := slices.ContainsFunc(k.Functions, func(f *code.Function) bool {
		return slices.ContainsFunc(f.Edges, func(e code.Edge) bool { return e.Spins })
	})
	k.OneGroup = hasAtomics && spins || interleaves
	for _, site := range k.Sites {
		if len(k.Functions) > 1 || site.Async {
			site.Phases = ^uint64(0)
		}
	}
}
