package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// What can be known of a kernel's accesses before it runs: which objects each may touch, and
// between which barriers.

// describeSites lists the unit's sites in the order of the code, and fills in what is known of each.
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
	phases, firstSite := u.phases(), len(u.kernel.Sites)
	for _, block := range u.Graph.Blocks {
		phase := phases[block]
		for _, n := range block.Nodes {
			listEnd := func(end *code.End) { u.list(end.Site, n.Operand(&end.Object), phase) }
			switch d := n.Detail.(type) {
			case *code.AccessDetail:
				u.list(d.Site, n.Operand(&d.Object), phase)
				d.MayMissSpace = u.mayMissSpace(d.Site)
			case *code.AtomicDetail:
				u.list(d.Site, n.Operand(&d.Object), phase)
				u.describeAtomic(n, d, used[n])
			case *code.CopyDetail:
				listEnd(&d.From)
				listEnd(&d.To)
			case *code.AsyncCopyDetail:
				listEnd(&d.From)
				listEnd(&d.To)
			case *code.FillDetail:
				listEnd(&d.To)
			case *code.FenceDetail:
				u.list(d.Site, nil, phase)
				d.Site.Orders = true
				d.Site.Scope = narrowest(n.Operand(&d.Scope))
			case *code.ShuffleDetail:
				d.Absent = u.newOrigin(&plugins.Object{Name: "a shuffle", Shuffle: true, Place: u.placeOfSite(d.Site)})
			case *code.SyncDetail, *code.ArriveDetail:
				u.list(n.Site(), nil, phase)
			case *code.ActivateDetail:
				u.list(d.Site, nil, phase)
				d.Site.Starts = d.Call
				n.Imm = uint64(d.Site.ID)
			case *code.NativeDetail:
				u.list(d.Site, nil, phase)
			case *code.BarrierDetail:
				u.list(d.Site, nil, phase)
				d.Site.Barrier = !n.Operand(&d.Fences).Is(0)
				d.Site.Scope = d.Scope
				d.Site.Partial = d.Width != 0
				phase = phaseAfter(n, phase)
			}
		}
	}
	u.describeBases(u.kernel.Sites[firstSite:])
}

func (u *unit) list(site *plugins.Site, object *flow.Node, phase uint64) {
	site.ID, site.Phases = len(u.kernel.Sites), phase
	u.kernel.Sites = append(u.kernel.Sites, site)
	if object != nil {
		site.Targets = u.targets(object)
	}
}

func (u *unit) targets(object *flow.Node) (ids []int) {
	for _, n := range choices(object) {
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

// mayMissSpace reports whether a site may meet an object that is not in its address space. OpenCL's
// types rule that out, where the object is not known.
func (l *lowerer) mayMissSpace(site *plugins.Site) bool {
	if site.Targets == nil {
		return site.Space != memory.Generic && l.program.Target.Dialect.LikeCUDA()
	}
	return slices.ContainsFunc(site.Targets, func(id int) bool { return site.Misses(&l.kernel.Objects[id].Object) })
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

// phaseAfter takes a Converge whose Imm is its number.
func phaseAfter(barrier *flow.Node, before uint64) uint64 {
	d := barrier.Detail.(*code.BarrierDetail)
	fences := barrier.Operand(&d.Fences)
	if d.Scope == memory.ScopeGroup && d.Width == 0 && fences.Op == flow.Const && memory.Spaces(fences.Imm).Has(memory.Local) {
		return 1 << (barrier.Imm % 64)
	}
	return before
}

// settlePhases forgets the phases where calls or asynchronous copies may cross barriers unseen.
func (l *lowerer) settlePhases() {
	for _, site := range l.kernel.Sites {
		if len(l.kernel.Functions) > 1 || site.Async || site.Pipelined {
			site.Phases = ^uint64(0)
		}
	}
}

// narrowest returns the narrowest scope that an operand may name.
func narrowest(scope *flow.Node) memory.Scope {
	if scope.Op == flow.Const {
		return memory.Scope(scope.Imm)
	}
	return memory.ScopeItem
}

// waits reports whether a loop that holds the node may be waiting for another work-item.
func (u *unit) waits(n *flow.Node) bool {
	return n.Op == code.Atomic || n.Op == code.Call || u.polls(n, memory.Global) || u.polls(n, memory.Local)
}

func (u *unit) polls(n *flow.Node, space memory.Space) bool {
	return n.Op == code.Load && n.Site().Volatile && u.mayTouch(n.Site(), space)
}
