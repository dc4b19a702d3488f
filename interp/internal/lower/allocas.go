package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/program"
)

// An alloca that runs again before its memory is given back, as alloca() does in a loop, must yield
// new memory. It has only one object here, which gives the right results unless an earlier pointer
// is kept. So a kernel that may keep one is refused.

// refuseKeptAllocas needs FindLoops.
func (u *unit) refuseKeptAllocas() {
	if len(u.lateAllocas) == 0 {
		return
	}
	begins := map[*flow.Node]*flow.Block{}
	u.Graph.Walk(func(n *flow.Node) {
		if n.Op == code.BeginLife {
			begins[n.Args[0]] = n.Block
		}
		for _, object := range storedObjects(n) {
			u.refuseIfRepeated(object)
		}
	})
	u.Graph.ReplaceCarried(func(carried *flow.Node, inLoop func(*flow.Block) bool) *flow.Node {
		for _, object := range choices(carried) {
			if begins[object] != nil && inLoop(begins[object]) {
				u.refuseIfRepeated(object)
			}
		}
		return carried
	})
}

// storedObjects returns the objects whose addresses a node stores.
func storedObjects(n *flow.Node) (objects []*flow.Node) {
	if n.Op != code.Store {
		return nil
	}
	store, _ := n.AsAccess()
	for i, value := range store.Values() {
		if !store.Parts[i].Pointer {
			continue
		}
		for _, address := range addressesBehind(value) {
			objects = append(objects, choices(address.Args[0])...)
		}
	}
	return objects
}

func (u *unit) refuseIfRepeated(object *flow.Node) {
	in := u.lateAllocas[object]
	delete(u.lateAllocas, object)
	if in != nil && repeatsWithoutRestore(in.Block) {
		place := func() program.Place { return describe.Stack(u.program, in)[0] }
		u.attempt(place, func() { emit.Refuse("keeping a pointer from an alloca in a loop is not supported") })
	}
}

// repeatsWithoutRestore reports whether a block can run again with no llvm.stackrestore on the way.
func repeatsWithoutRestore(start *ir.Block) bool {
	restoresStack := func(in *ir.Instr) bool {
		return in.Callee() != nil && strings.HasPrefix(in.Callee().Name, "llvm.stackrestore")
	}
	reached := map[*ir.Block]bool{}
	for work := []*ir.Block{start}; len(work) > 0 && !reached[start]; work = work[1:] {
		if slices.ContainsFunc(work[0].Instrs, restoresStack) {
			continue
		}
		for _, next := range successors(work[0]) {
			if !reached[next] {
				reached[next] = true
				work = append(work, next)
			}
		}
	}
	return reached[start]
}
