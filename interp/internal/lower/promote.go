package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// A private variable moves into registers when every use of it is a load or store at a constant
// offset that no check could object to. It is cut wherever an access begins or ends, and each piece
// becomes a variable of the graph. One more says whether it is alive. Promoting one variable may
// free another whose address it held, so this is done in rounds.

const maxPromotionRounds = 10

type promotion struct {
	escapes  bool
	cuts     []int64
	pointers map[int64]int64 // the sizes of accesses to pointers, by offset
	pieces   []emit.Var      // between one cut and the next
	alive    emit.Var
	origin   code.Origin
}

// promote does one round, and reports whether it changed anything.
func (u *unit) promote() bool {
	promotions := map[*flow.Node]*promotion{}
	u.Graph.Walk(func(n *flow.Node) {
		for i, arg := range n.Args {
			if arg.Op != code.Frame && (arg.Op != flow.Object || u.candidates[arg.Imm].Kind != code.PrivateObject) {
				continue
			}
			if promotions[arg] == nil {
				promotions[arg] = &promotion{}
			}
			promotions[arg].note(n, i, u.candidates[arg.Imm].Size)
		}
	})
	changed := false
	for _, block := range u.Graph.Blocks {
		nodes := block.Nodes
		u.Block, block.Nodes = block, nil
		for _, n := range nodes {
			var p *promotion
			if len(n.Args) > 0 {
				p = promotions[n.Args[0]]
			}
			if p == nil || p.escapes {
				block.Add(n)
				continue
			}
			u.rewrite(n, p)
			changed = true
		}
	}
	return changed
}

// note takes in that the variable is the ith argument of a node.
func (p *promotion) note(n *flow.Node, i int, size int64) {
	if i == 0 && n.Op == code.Lifetime {
		return
	}
	if i != 0 || n.Op != code.Load && n.Op != code.Store || n.Args[1].Op != flow.Const {
		p.escapes = true
		return
	}
	d, offset := n.Detail, int64(n.Args[1].Imm)
	if offset < 0 || offset > size-d.Size || offset%d.Align != 0 {
		p.escapes = true
	}
	for k, subscript := range n.Args[len(n.Args)-len(d.Bounds):] {
		p.escapes = p.escapes || subscript.Op != flow.Const || subscript.Imm >= uint64(d.Bounds[k])
	}
	for _, part := range d.Parts {
		p.cuts = append(p.cuts, offset+part.Offset, offset+part.Offset+part.Size)
		if part.Pointer {
			if p.pointers == nil {
				p.pointers = map[int64]int64{}
			}
			p.pointers[offset+part.Offset] = part.Size
		}
	}
}

func (u *unit) cut(p *promotion, o *code.Object) {
	slices.Sort(p.cuts)
	p.cuts = slices.Compact(p.cuts)
	described := o.Object
	p.origin, p.alive = u.newOrigin(&described), u.Declare(u.Bool(true))
	for i := 1; i < len(p.cuts); i++ {
		size := min(p.cuts[i]-p.cuts[i-1], 8) // a wider one is a gap that nothing touches
		t := emit.IntType(8 * int(size))
		if p.pointers[p.cuts[i-1]] == size {
			t.Kind, t.Space = emit.Pointer, memory.Generic
		}
		p.pieces = append(p.pieces, u.Declare(u.Undefined(t, p.origin)))
	}
}

func (u *unit) rewrite(n *flow.Node, p *promotion) {
	if p.origin == 0 {
		u.cut(p, u.candidates[n.Args[0].Imm])
	}
	d := n.Detail
	if n.Op == code.Lifetime {
		if u.Set(p.alive, u.Bool(d.Begins)); d.Begins {
			for _, piece := range p.pieces {
				u.Set(piece, u.Undefined(piece.Type, p.origin))
			}
		}
		return
	}
	alive := u.Get(p.alive)
	check := u.Block.Add(u.Graph.Node(code.Require, lanes.Bool, emit.Nodes(nil, alive)...))
	check.Detail = &code.Detail{Site: d.Site, Requirement: code.Alive, Object: u.kernel.Promoted[-p.origin-1], Size: d.Size, Displacement: int64(n.Args[1].Imm)}
	for i, part := range d.Parts {
		start, t := int64(n.Args[1].Imm)+part.Offset, emit.IntType(8*int(part.Size))
		first, _ := slices.BinarySearch(p.cuts, start)
		last, _ := slices.BinarySearch(p.cuts, start+part.Size)
		var pieces []emit.Value
		for k := first; k < last; k++ {
			if n.Op == code.Load {
				pieces = append(pieces, u.Get(p.pieces[k]))
			} else {
				u.Set(p.pieces[k], u.Extract([]emit.Value{emit.Make(t, n.Args[2+i])}, 8*int(p.cuts[k]-start), p.pieces[k].Type))
			}
		}
		if n.Op == code.Load {
			n.Results[i].Replace(emit.Nodes(nil, u.Select(alive, u.Extract(pieces, 0, t), u.zero(t)))[0])
		}
	}
}
