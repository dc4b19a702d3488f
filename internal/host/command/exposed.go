package command

import (
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// The undefined bits that a kernel stores are a finding once they reach the host: by a copy, by a
// mapping, or by lying in an exposed allocation at its end. That is one whose bytes the host has a
// pointer to, and may read at any time.

// Exposure says how the host comes by a pointer to an allocation's bytes.
type Exposure uint8

// The exposures.
const (
	// HostOwned bytes are the host's own memory.
	HostOwned Exposure = 1 + iota
	// Shared bytes are allocated for both sides. The host ought to map them, but may not.
	Shared
)

// Expose says that the host can access a root, which has been added, without any command.
func (c *Context) Expose(root *memory.Object, how Exposure) {
	a := c.allocationOf(root)
	a.exposure = how
	c.runner.exposed[root] = a
	if how == Shared {
		c.shared[root] = a
		a.poisoned = newPoisoned(region.Whole(root))
	}
}

// ReachHost reports the undefined bits of a region that the running command hands to the host.
func (c *Context) ReachHost(e *queue.Event, r region.Region) {
	a := c.allocationOf(r.Root())
	if a.exposure == Shared {
		c.runner.asksForShared = true
	}
	by := actorOf(e, &c.words)
	for row := range r.Rows() {
		for _, f := range device.ReachHost(r.Object, row.Start, row.End-row.Start, c.runner.config.Options) {
			at := hazard.Locate(by, plugins.Related, "read")
			at.Message = "it reaches the host here"
			if len(f.Locations) == 0 {
				at.Role, at.Message = plugins.Primary, ""
				f.Object = a.String()
			}
			f.Locations = append(f.Locations, at)
			c.runner.reportReached(f)
		}
	}
}

func (r *Runner) reportReached(f plugins.Finding) {
	novel := r.config.Recorder.Finding(f)
	if r.capturer != nil {
		r.capturer.SaveKept(f, novel)
	}
}

// endExposure reports the undefined bits that kernels have left where the host could read them.
// Shared memory is excused in a program that asks for it properly, since it may be scratch space.
func (r *Runner) endExposure(root *memory.Object) {
	a := r.exposed[root]
	delete(r.exposed, root)
	excused := a == nil || a.exposure == Shared && r.asksForShared && !r.storesToShared
	if excused {
		return
	}
	options := r.config.Options
	options.Strict = false // nothing says that the host reads the bytes which nothing wrote
	for _, f := range device.ReachHost(root, 0, root.Size(), options) {
		f.Hint = fmt.Sprintf("the bits are left in %v, which the host can read directly", a)
		r.reportReached(f)
	}
}

// Exit makes the checks that are due as the process ends.
func (r *Runner) Exit() {
	r.loans.reportWithheld()
	byAge := func(a, b *memory.Object) int { return r.exposed[a].serial - r.exposed[b].serial }
	for _, root := range slices.SortedFunc(maps.Keys(r.exposed), byAge) {
		r.endExposure(root)
	}
}

// catchUp learns what the host has done to a root, before a command accesses it.
func (c *Context) catchUp(root *memory.Object) {
	c.runner.loans.makeWayIn(root)
	a := c.allocations[root]
	if a == nil {
		return
	}
	if a.poisoned != nil && a.poisoned.learnStores() {
		c.runner.storesToShared = true
	}
	for _, m := range a.mappings {
		m.learnStores()
	}
}

// catchUpFor is catchUp for a launch. A stored pointer may lead to any shared allocation, but a
// large one that is not an argument is searched for the host's stores only once.
func (c *Context) catchUpFor(args []interp.Arg) {
	const large = 1 << 20
	for root, a := range c.shared {
		if root.Size() < large || a.poisoned == nil || !a.poisoned.scanned {
			c.catchUp(root)
		} else {
			c.runner.loans.makeWayIn(root)
		}
	}
	for _, arg := range args {
		if arg.Object != nil && !arg.Object.Released() {
			root, _ := arg.Object.Root()
			c.catchUp(root)
		}
	}
}
