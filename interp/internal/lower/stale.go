package lower

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A variable that is declared in a loop is one object for all iterations, though each has its own.
// So a pointer to it that is carried to the next iteration is turned to a twin that never lives.

// endCarriedPointers reports whether it changed the graph.
func (u *unit) endCarriedPointers() bool {
	begins, ends := map[*flow.Node]*flow.Block{}, map[*flow.Node]*flow.Block{}
	for _, block := range u.Graph.Blocks {
		if !block.InLoop() {
			continue
		}
		for _, n := range block.Nodes {
			switch n.Op {
			case code.BeginLife:
				begins[n.Args[0]] = block
			case code.EndLife:
				ends[n.Args[0]] = block
			}
		}
	}
	if len(ends) == 0 {
		return false
	}
	twins := map[*flow.Node]*flow.Node{}
	u.Graph.ReplaceCarried(func(carried *flow.Node, inLoop func(*flow.Block) bool) *flow.Node {
		next := carried
		for _, object := range choices(carried) {
			isVariable := object.Op == flow.Object || object.Op == code.Frame
			if !isVariable || begins[object] == nil || ends[object] == nil || !inLoop(begins[object]) || !inLoop(ends[object]) {
				continue
			}
			if twins[object] == nil {
				twins[object] = u.deadTwin(u.candidates[object.Imm])
			}
			next = u.Graph.Op(lanes.Select32, u.Graph.Op(lanes.Eq32, carried, object), twins[object], next)
		}
		return next
	})
	return len(twins) > 0
}

// deadTwin returns a new object like a variable, whose life ends as the function starts.
func (u *unit) deadTwin(variable *code.Object) *flow.Node {
	index := u.add(&code.Object{Object: variable.Object, Kind: code.PrivateObject, Granule: 8})
	twin := u.Graph.Intern(flow.Object, lanes.W32, uint64(index))
	u.Block = u.Graph.Blocks[0]
	u.Effect(code.EndLife, twin)
	return twin
}
