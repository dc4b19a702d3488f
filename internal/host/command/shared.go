package command

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

// sharedMemory holds a context's allocations that are exposed as Shared or Observed. A stored
// pointer may lead a kernel to any of them, but a launch visits only those where it may learn something.
type sharedMemory struct {
	byAddress hazard.RangeTree[*allocation]
	// unsearched holds, by root, those that the next launch must search for the host's stores.
	unsearched map[*memory.Object]*allocation
}

func (s *sharedMemory) add(root *memory.Object, a *allocation) {
	if a.shared == nil {
		a.shared = s.byAddress.Add(region.Whole(root).Addresses().Hull(), a)
	}
	s.unsearched[root] = a
}

func (s *sharedMemory) remove(root *memory.Object, a *allocation) {
	if a.shared != nil {
		s.byAddress.Remove(a.shared)
		delete(s.unsearched, root)
	}
}

// overlaps reports whether a loan has any of its bytes.
func (s *sharedMemory) overlaps(l *loan) bool {
	return s.byAddress.Overlapping(l.addresses.Hull()) != nil
}

// needsSearch reports whether a launch must look for the host's stores to a shared root that is not
// its argument. A large one is searched only once.
func (a *allocation) needsSearch(root *memory.Object) bool {
	const large = 1 << 20
	switch {
	case root.Undefined() == nil:
		return false
	case a.poisoned != nil:
		return root.Size() < large || !a.poisoned.scanned
	}
	return slices.ContainsFunc(a.mappings, func(m *Mapping) bool { return m.poisoned != nil })
}

// catchUp learns what the host has done to a root, before a command accesses it.
func (c *Context) catchUp(root *memory.Object) {
	c.runner.loans.makeWayIn(root)
	a := c.allocations[root]
	if a == nil {
		return
	}
	c.learnStores(a)
	if a.shared != nil { // the command may leave undefined bits there, or map it
		c.shared.unsearched[root] = a
	}
}

// catchUpFor is catchUp for a launch.
func (c *Context) catchUpFor(args []interp.Arg) {
	c.runner.loans.endEach(c.shared.overlaps)
	for root, a := range c.shared.unsearched {
		if a.needsSearch(root) {
			c.learnStores(a)
		} else {
			delete(c.shared.unsearched, root)
		}
	}
	for _, arg := range args {
		if arg.Object != nil && !arg.Object.Released() {
			root, _ := arg.Object.Root()
			c.catchUp(root)
		}
	}
}

func (c *Context) learnStores(a *allocation) {
	if a.poisoned != nil && a.poisoned.learnStores() {
		c.runner.reach.storesToShared = true
	}
	for _, m := range a.mappings {
		m.learnStores()
	}
}
