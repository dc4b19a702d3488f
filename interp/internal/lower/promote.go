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

const maxPromotionRounds = 16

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
			if !u.isPrivate(arg) {
				continue
			}
			if promotions[arg] == nil {
				promotions[arg] = &promotion{}
			}
			o := u.candidates[arg.Imm]
			promotions[arg].note(n, i, o.Size)
			if access, ok := n.AsAccess(); ok && u.mayBeMisaligned(o, access.Align) {
				promotions[arg].escapes = true
			}
		}
	})
	changed := false
	for _, block := range u.Graph.Blocks {
		nodes := block.Nodes
		block.Nodes = nil
		u.Block = block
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
	if n.Op == code.BeginLife || n.Op == code.EndLife {
		return
	}
	access, isAccess := n.AsAccess()
	isItsObject := isAccess && i == 0
	if !isItsObject || n.Op == code.Atomic || !alwaysValid(access, size) {
		p.escapes = true
		return
	}
	offset := int64(access.Offset().Imm)
	for _, part := range access.Parts {
		p.cuts = append(p.cuts, offset+part.Offset, offset+part.Offset+part.Size)
		if part.Pointer {
			if p.pointers == nil {
				p.pointers = map[int64]int64{}
			}
			p.pointers[offset+part.Offset] = part.Size
		}
	}
}

// alwaysValid reports whether an access is at a constant place, in bounds and aligned.
func alwaysValid(access flow.Access, objectSize int64) bool {
	for subscript, bound := range access.Subscripts() {
		if subscript.Op != flow.Const || subscript.Imm >= uint64(bound) {
			return false
		}
	}
	offset := int64(access.Offset().Imm)
	return access.Offset().Op == flow.Const && offset >= 0 && offset <= objectSize-access.Size && offset%access.Align == 0
}

func (u *unit) cut(p *promotion, o *code.Object) {
	slices.Sort(p.cuts)
	p.cuts = slices.Compact(p.cuts)
	described := o.Object
	p.origin = u.newOrigin(&described)
	p.alive = u.Declare(u.Bool(true))
	for i := 1; i < len(p.cuts); i++ {
		size := min(p.cuts[i]-p.cuts[i-1], 8) // a wider one is a gap that nothing touches
		t := emit.IntType(8 * int(size))
		if p.pointers[p.cuts[i-1]] == size {
			t.Kind, t.Space = emit.Pointer, memory.Generic
		}
		p.pieces = append(p.pieces, u.Declare(u.Undefined(t, p.origin)))
	}
}

// unset returns what a piece holds when its variable's life begins. Padding counts as defined.
func (u *unit) unset(p *promotion, piece int) emit.Value {
	t := p.pieces[piece].Type
	value := u.Undefined(t, p.origin)
	if t.Kind == emit.Pointer {
		return value
	}
	padding := u.kernel.PromotedVariable(p.origin).PaddingIn(p.cuts[piece], t.Size())
	return u.And(value, u.Bits(t, ^padding))
}

// rewrite replaces one use of a variable in memory by uses of its pieces.
func (u *unit) rewrite(n *flow.Node, p *promotion) {
	if p.origin == 0 {
		u.cut(p, u.candidates[n.Args[0].Imm])
	}
	switch n.Op {
	case code.BeginLife:
		u.Set(p.alive, u.Bool(true))
		for i, piece := range p.pieces {
			u.Set(piece, u.unset(p, i))
		}
	case code.EndLife:
		u.Set(p.alive, u.Bool(false))
	default:
		access, _ := n.AsAccess()
		u.rewriteAccess(access, p)
	}
}

func (u *unit) rewriteAccess(access flow.Access, p *promotion) {
	offset := int64(access.Offset().Imm)
	alive := u.Get(p.alive)
	check := u.Block.Add(u.Graph.Node(code.RequireAlive, lanes.Bool, alive.Node()))
	check.Detail = &code.AliveDetail{
		Effect: code.Effect{Site: access.Site}, Variable: u.kernel.PromotedVariable(p.origin), Offset: offset, Size: access.Size,
	}
	for i, part := range access.Parts {
		start := offset + part.Offset
		t := emit.IntType(8 * int(part.Size))
		first, _ := slices.BinarySearch(p.cuts, start)
		end, _ := slices.BinarySearch(p.cuts, start+part.Size)
		if access.Node.Op == code.Load {
			value := u.Extract(u.getAll(p.pieces[first:end]), 0, t)
			access.Node.Results[i].Replace(u.Select(alive, value, u.zero(t)).Node())
			continue
		}
		stored := []emit.Value{emit.Make(t, access.Values()[i])}
		for k := first; k < end; k++ {
			u.Set(p.pieces[k], u.Extract(stored, 8*int(p.cuts[k]-start), p.pieces[k].Type))
		}
	}
}
