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
// pointer to, and may read at any time. If a process makes a lone launch and reads nothing back,
// nothing tells its results from scratch space, so all its buffers count, as under `oclsim run`.

// reach is what a process knows of the ways in which bits get to its host.
type reach struct {
	options device.Options
	report  func(plugins.Finding)
	exposed map[*memory.Object]*allocation // by root
	// These say whether the host has read Shared memory by a command, and has written it without one.
	asksForShared, storesToShared bool
	launched                      bool
	ofLoneLaunch                  []plugins.Finding // until there is another, or the host reads anything
}

// Exposure says how the host comes by a pointer to an allocation's bytes.
type Exposure uint8

// The exposures.
const (
	unexposed Exposure = iota
	// HostOwned bytes are the host's own memory.
	HostOwned
	// Shared bytes are allocated for both sides. The host ought to map them, but may not.
	Shared
	// Observed bytes are the host's own too, but the host API learns of its reads, and calls ReachHost.
	Observed
)

// Expose says that the host can access a root, which has been added, without any command.
func (c *Context) Expose(root *memory.Object, how Exposure) {
	a := c.allocationOf(root)
	a.exposure = how
	c.runner.reach.exposed[root] = a
	if how != HostOwned {
		c.shared.add(root, a)
		a.poisoned = newPoisoned(region.Whole(root))
	}
}

// HostCanSee reports whether a launch could touch bytes that are exposed, or that a mapping bears on.
func (c *Context) HostCanSee(args []interp.Arg) bool {
	return !c.shared.byAddress.Empty() || slices.ContainsFunc(args, c.isHostVisible)
}

func (c *Context) isHostVisible(arg interp.Arg) bool {
	if arg.Object == nil {
		return false
	}
	root, _ := arg.Object.Root()
	a := c.allocations[root]
	return a != nil && (a.exposure != unexposed || len(a.mappings) > 0 || a.storedInVain != nil)
}

// ReachHost reports the undefined bits of a region that the running command hands to the host.
func (c *Context) ReachHost(e *queue.Event, r region.Region) {
	a := c.allocationOf(r.Root())
	if a.exposure == Shared {
		c.runner.reach.asksForShared = true
	}
	c.runner.reach.ofLoneLaunch = nil
	by := actorOf(e, &c.words)
	for row := range r.Rows() {
		for _, f := range device.ReachHost(r.Object, row.Start, row.End-row.Start, c.runner.config.Options) {
			at := hazard.Locate(by, plugins.Related, "read")
			at.Message = "it reaches the host here"
			if by.origin != nil {
				at.Role = plugins.HostCall
			}
			if len(f.Locations) == 0 {
				at.Role, at.Message = plugins.Primary, ""
				f.Object = a.String()
			}
			f.Locations = slices.Concat(f.Locations, []plugins.Location{at}, by.notes())
			c.runner.reach.report(f)
		}
	}
}

// noteLaunch keeps what a launch has left in its arguments, for as long as it is the only one.
func (r *reach) noteLaunch(args []interp.Arg) {
	r.ofLoneLaunch = nil
	if r.launched {
		return
	}
	r.launched = true
	seen := map[*memory.Object]bool{}
	for _, arg := range args {
		if !device.MayHoldUndefinedStores(arg.Object) {
			continue
		}
		root, _ := arg.Object.Root()
		if !seen[root] && r.exposed[root] == nil {
			r.ofLoneLaunch = append(r.ofLoneLaunch, r.storedIn(root)...)
		}
		seen[root] = true
	}
}

// storedIn returns the findings for the undefined bits that kernels have stored in a root.
func (r *reach) storedIn(root *memory.Object) []plugins.Finding {
	options := r.options
	options.Strict = false // nothing says that the host reads the bytes which nothing wrote
	return device.ReachHost(root, 0, root.Size(), options)
}

// endExposure reports the undefined bits that kernels have left where the host could read them.
// Shared memory is excused in a program that asks for it properly, since it may be scratch space.
func (r *reach) endExposure(root *memory.Object) {
	a := r.exposed[root]
	delete(r.exposed, root)
	readsOnlyByCommands := r.asksForShared && !r.storesToShared
	if a == nil || a.exposure == Observed || a.exposure == Shared && readsOnlyByCommands {
		return
	}
	for _, f := range r.storedIn(root) {
		f.Hint = fmt.Sprintf("the bits are left in %v, which the host can read directly", a)
		r.report(f)
	}
}

func (r *reach) exit() {
	for _, f := range r.ofLoneLaunch {
		r.report(f)
	}
	byAge := func(a, b *memory.Object) int { return r.exposed[a].serial - r.exposed[b].serial }
	for _, root := range slices.SortedFunc(maps.Keys(r.exposed), byAge) {
		r.endExposure(root)
	}
}
