package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Searches back from a value to what it is made of, which several passes share.

const maxOriginSearch = 64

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
			found = append(found, n)
			continue
		}
		for _, arg := range args {
			if !slices.Contains(seen, arg) {
				seen = append(seen, arg)
			}
		}
		if len(seen) > maxOriginSearch {
			return nil
		}
	}
	return found
}

// choices returns the nodes that a value is chosen from by phis and selects, or nil if they are many.
func choices(n *flow.Node) []*flow.Node { return origins(n, func(*flow.Node) bool { return false }) }

// loadsBehind returns the loads that a value is computed from.
func loadsBehind(value *flow.Node) (loads []flow.Access) {
	for _, n := range origins(value, (*flow.Node).IsPure) {
		if n.Op == flow.Result && n.Args[0].Op == code.Load {
			load, _ := n.Args[0].AsAccess()
			loads = append(loads, load)
		}
	}
	return loads
}

// addressesBehind returns the addresses that a value is computed from.
func addressesBehind(value *flow.Node) []*flow.Node {
	found := origins(value, func(n *flow.Node) bool { return n.IsPure() && n.Op != code.Address })
	return slices.DeleteFunc(found, func(n *flow.Node) bool { return n.Op != code.Address })
}

// behind returns some nodes, with the arguments of each among them that passes a test.
func behind(work []*flow.Node, through func(*flow.Node) bool) map[*flow.Node]bool {
	found := map[*flow.Node]bool{}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if !found[n] && through(n) {
			work = append(work, n.Args...)
		}
		found[n] = true
	}
	return found
}
