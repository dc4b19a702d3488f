package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Groups run side by side unless their order can show. This file finds out whether it can, from the
// kernel's atomic operations on global memory.

// A globalAtomic is an atomic operation that may touch global memory.
type globalAtomic struct {
	node   *flow.Node
	detail *code.AtomicDetail
	offset *flow.Node
	// ordered says that its order among others of its kind shows: its result is used, or it does not commute.
	ordered bool
	repeats bool // one work-item may run it more than once
}

func (u *unit) describeAtomic(n *flow.Node, d *code.AtomicDetail, resultUsed bool) {
	access, _ := n.AsAccess()
	d.Site.Orders = !n.Operand(&d.Order).Is(uint64(memory.Relaxed))
	d.Widened = u.isWidened(access)
	u.widensAtomics = u.widensAtomics || d.Widened
	d.Site.OrderShows = resultUsed || !d.Kind.Commutes()
	d.Site.Scope = narrowest(n.Operand(&d.Scope))
	if u.mayTouch(d.Site, memory.Global) {
		u.atomics = append(u.atomics, globalAtomic{node: n, detail: d, offset: access.Offset(), ordered: d.Site.OrderShows})
	}
}

// isWidened recognises libcu++'s operation on the 2 or 4 bytes round a narrower value, by its function's
// reserved name and by its address having been rounded down. The user's own code gets no such excuse.
func (u *unit) isWidened(atomic flow.Access) bool {
	if atomic.Size != 2 && atomic.Size != wordSize || !strings.Contains(atomic.Site.Function(), "__cuda_atomic_") {
		return false
	}
	summands := origins(atomic.Offset(), func(n *flow.Node) bool {
		return n.Op == code.FindOffset || n.Op == lanes.Add64 || n.Op == lanes.Sub64
	})
	mayBeRounded := func(n *flow.Node) bool { return roundsDown(n) || n.Op == flow.Param && !u.isKernel }
	return summands == nil || slices.ContainsFunc(summands, mayBeRounded)
}

// noteLoops finishes the unit's analysis, now that its loops are known.
func (u *unit) noteLoops() {
	for i := range u.atomics {
		a := &u.atomics[i]
		a.repeats = a.repeats || a.node.Block.InLoop() || !u.isKernel
	}
}

// mayAlias reports whether two atomic operations may touch the same bytes, if no buffer is passed twice.
func (a *globalAtomic) mayAlias(b *globalAtomic) bool {
	x, y := a.detail, b.detail
	if x.Site.Targets == nil || y.Site.Targets == nil {
		return true
	}
	apart := a.offset.Op == flow.Const && b.offset.Op == flow.Const &&
		min(a.offset.Imm-b.offset.Imm, b.offset.Imm-a.offset.Imm) >= uint64(max(x.Size, y.Size))
	return !apart && mayShareTarget(x.Site, y.Site)
}

// manyAtomics is how many atomic operations are not worth comparing in pairs.
const manyAtomics = 256

// settleOrder decides whether groups must take turns: when a global atomic's result is used, or
// its order matters in another way. Lanes run in the order of their groups, so several groups may
// still share a batch unless one place sees two instructions, or one of them twice.
func (l *lowerer) settleOrder() {
	k := l.kernel
	synchronises := slices.ContainsFunc(k.Sites, func(s *plugins.Site) bool { return s.Orders })
	signals := synchronises && slices.ContainsFunc(k.Sites, func(s *plugins.Site) bool {
		return s.RelaxedIn.Has(memory.Global) && l.mayTouch(s, memory.Global)
	})
	k.TakesTurns = signals
	k.GroupsInteract = signals || synchronises && len(l.atomics) > 0
	interleaves := signals || synchronises && len(l.atomics) > 1
	for i := range l.atomics {
		a := &l.atomics[i]
		ordered := synchronises || a.ordered
		k.TakesTurns = k.TakesTurns || ordered
		interleaves = interleaves || ordered && a.repeats
		for j := range l.atomics[:min(i, manyAtomics)] {
			b := &l.atomics[j]
			commute := !ordered && !b.ordered && a.detail.Kind == b.detail.Kind
			if !commute && (i >= manyAtomics || a.mayAlias(b)) {
				k.TakesTurns, interleaves = true, true
			}
		}
		k.AtomicTargets = append(k.AtomicTargets, a.detail.Site.Targets...)
	}
	slices.Sort(k.AtomicTargets)
	k.AtomicTargets = slices.Compact(k.AtomicTargets)
	hasAtomics := slices.ContainsFunc(k.Sites, func(s *plugins.Site) bool { return s.Atomic })
	spins := slices.ContainsFunc(k.Functions, func(f *code.Function) bool {
		return slices.ContainsFunc(f.Edges, func(e code.Edge) bool { return e.Spins })
	})
	k.OneGroup = hasAtomics && spins || interleaves
}
