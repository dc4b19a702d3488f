package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// In CUDA and HIP an aligned volatile access of up to 8 bytes is a relaxed atomic one, as in PTX.
// Two kinds stay plain, since they are bugs all the same: the read in *p += x, which loses updates,
// and an access to shared memory that counts on lockstep. There, only a flag that a loop waits on
// is atomic.

// relaxVolatiles sets RelaxedIn for the unit's sites, once they are described.
func (u *unit) relaxVolatiles(steering map[*flow.Node]bool) {
	if !u.program.Target.Dialect.LikeCUDA() {
		return
	}
	var stores []flow.Access
	var flags []*plugins.Site
	for _, block := range u.Graph.Blocks {
		for _, n := range block.Nodes {
			access, ok := n.AsAccess()
			if !ok || !access.Site.Volatile || access.Size > min(access.Align, 8) {
				continue
			}
			access.Site.RelaxedIn = memory.Global.Set()
			if n.Op == code.Store {
				stores = append(stores, access)
			} else if steering[n] && block.InLoop() {
				access.Site.RelaxedIn = memory.Shared
				flags = append(flags, access.Site)
			}
		}
	}
	for _, store := range stores {
		if slices.ContainsFunc(flags, func(flag *plugins.Site) bool { return mayShareTarget(flag, store.Site) }) {
			store.Site.RelaxedIn = memory.Shared
		}
		for _, load := range loadsBehind(store.Values()[0]) {
			if load.Object() == store.Object() && load.Offset() == store.Offset() && !slices.Contains(flags, load.Site) {
				load.Site.RelaxedIn = 0
			}
		}
	}
}

func mayShareTarget(a, b *plugins.Site) bool {
	isShared := func(id int) bool { return slices.Contains(b.Targets, id) }
	return a.Targets == nil || b.Targets == nil || slices.ContainsFunc(a.Targets, isShared)
}
