package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
)

// A register tile is a private array that only the counters of short loops index. Unrolling those
// loops gives every access a constant offset, so that the array can be promoted. No other loop is
// unrolled, since an instruction's cost is shared by a whole batch.

const (
	maxTrips    = 64
	maxTileSize = 1 << 10
	// maxUnrolled is how many effects unrolling may add to a function.
	maxUnrolled = 1 << 13
)

// A tile is a candidate, with the loops whose counters its offsets need.
type tile struct {
	loops   []*flow.Counted
	escapes bool
	refused bool
}

// unrollTiles unrolls the innermost of those loops, and reports whether there were any.
func (u *unit) unrollTiles() bool {
	u.Graph.FindLoops()
	loops := u.Graph.CountedLoops(maxTrips)
	if len(loops) == 0 {
		return false
	}
	tiles, order := u.findTiles(loops)
	wanted := map[*flow.Counted]bool{}
	for _, object := range order {
		t := tiles[object]
		mustStay := func(c *flow.Counted) bool { return !wanted[c] && !mayUnroll(c, tiles) }
		if t.escapes || t.refused || slices.ContainsFunc(t.loops, mustStay) {
			continue
		}
		added := slices.DeleteFunc(t.loops, func(c *flow.Counted) bool { return wanted[c] })
		for _, c := range added {
			wanted[c] = true
		}
		if len(added) > 0 && u.unrolled+growth(loops, wanted) > maxUnrolled {
			for _, c := range added {
				delete(wanted, c)
			}
		}
	}

	var innermost []*flow.Counted
	for _, c := range loops {
		if !wanted[c] {
			continue
		}
		for outer := c.Parent; outer != nil; outer = outer.Parent {
			delete(wanted, outer) // until the next round
		}
		u.unrolled += (c.Trips - 1) * effectsIn(c)
		innermost = append(innermost, c)
	}
	u.Graph.Unroll(innermost, copyDetail)
	return len(innermost) > 0
}

// findTiles returns the private variables, and their order of appearance.
func (u *unit) findTiles(loops []*flow.Counted) (tiles map[*flow.Node]*tile, order []*flow.Node) {
	counters := map[*flow.Node]*flow.Counted{}
	for _, c := range loops {
		for _, phi := range c.Counters {
			counters[phi] = c
		}
	}
	tiles = map[*flow.Node]*tile{}
	u.Graph.Walk(func(n *flow.Node) {
		for i, arg := range n.Args {
			if !u.isPrivate(arg) {
				continue
			}
			if tiles[arg] == nil {
				tiles[arg] = &tile{refused: u.candidates[arg.Imm].Size > maxTileSize}
				order = append(order, arg)
			}
			t := tiles[arg]
			switch access, isAccess := n.AsAccess(); {
			case n.Op == code.BeginLife || n.Op == code.EndLife:
			case !isAccess || i != 0 || n.Op == code.Atomic:
				t.escapes = true
			case !t.refused:
				t.addIndex(access.Offset(), counters)
			}
		}
	})
	return tiles, order
}

func (t *tile) addIndex(offset *flow.Node, counters map[*flow.Node]*flow.Counted) {
	for n := range behind([]*flow.Node{offset}, func(n *flow.Node) bool { return n.IsPure() }) {
		switch c := counters[n]; {
		case c == nil:
			t.refused = t.refused || n.Op != flow.Const && (!n.IsPure() || n.Op == code.Query || n.Op == code.Frame)
		case !slices.Contains(t.loops, c):
			t.loops = append(t.loops, c)
		}
	}
}

// mayUnroll reports whether nothing in a loop depends on its being one. A pointer to a variable of
// its body would have to become invalid in the next iteration.
func mayUnroll(c *flow.Counted, tiles map[*flow.Node]*tile) bool {
	for _, b := range c.Blocks {
		for _, n := range b.Nodes {
			switch n.Op {
			case code.BeginLife, code.EndLife:
				if t := tiles[n.Args[0]]; t == nil || t.escapes {
					return false
				}
			case code.Load, code.Store, code.RequireDivisor, code.RequireAlive, code.Use:
				if n.Site().Volatile {
					return false
				}
			default:
				return false
			}
		}
	}
	return true
}

func effectsIn(c *flow.Counted) (count int) {
	for _, b := range c.Blocks {
		count += 1 + len(b.Nodes)
	}
	return count
}

// growth returns how many effects unrolling some of the loops would add.
func growth(loops []*flow.Counted, wanted map[*flow.Counted]bool) int {
	inside := map[*flow.Counted]int{} // what those within a loop add
	for _, c := range loops {
		added := inside[c]
		if wanted[c] {
			added = min(added+(c.Trips-1)*(effectsIn(c)+added), maxUnrolled+1)
		}
		inside[c.Parent] += added
	}
	return inside[nil]
}

// copyDetail copies one of the details that mayUnroll allows, or a branch's.
func copyDetail(detail code.Detail) code.Detail {
	switch d := detail.(type) {
	case *code.AccessDetail:
		own := *d
		own.Site = new(*d.Site)
		own.Terms, own.Stored = slices.Clone(d.Terms), slices.Clone(d.Stored)
		return &own
	case *code.AliveDetail:
		return new(*d)
	}
	return new(*detail.Common())
}
