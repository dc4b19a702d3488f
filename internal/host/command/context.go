package command

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// Context is some queues and the memory that they share.
type Context struct {
	// Signals says that commands may order one another through flags in memory: see signals.go.
	Signals bool

	runner      *Runner
	words       Words
	races       hazard.Checker[*actor]
	allocations map[*memory.Object]*allocation // by root
	pruneAt     int                            // how many allocations call for dropping those that are gone
	shared      sharedMemory
	hasMapped   bool // anything, ever
}

// An allocation is the bytes that an object and all its views share.
type allocation struct {
	name     fmt.Stringer // nil for a program-scope variable
	serial   int
	mappings []*Mapping // that are in force
	// storedInVain is the last mapping for reading that the host stored to, until something overwrites it.
	storedInVain *Mapping
	exposure     Exposure
	shared       *hazard.Interval[*allocation] // in Context.shared, or nil
	poisoned     *poisoned                     // of Shared or Observed bytes that the host has never mapped for writing
}

func (a *allocation) String() string {
	if a.name == nil {
		return "a variable"
	}
	return a.name.String()
}

// NewContext returns an empty context, whose findings use an API's words.
func (r *Runner) NewContext(words Words) *Context {
	c := &Context{runner: r, words: words, allocations: map[*memory.Object]*allocation{}}
	c.shared.unsearched = map[*memory.Object]*allocation{}
	c.races.OnSettle = r.loans.endSettled
	return c
}

// NewQueue returns an in-order queue.
func (c *Context) NewQueue() *queue.Queue { return c.runner.NewQueue(&c.races.Graph) }

// Add tells the context of an object that owns its bytes, and what findings call it.
func (c *Context) Add(root *memory.Object, name fmt.Stringer) {
	c.runner.allocations++
	c.allocations[root] = &allocation{name: name, serial: c.runner.allocations}
}

// Remove forgets an object that is about to be released.
func (c *Context) Remove(root *memory.Object) {
	a := c.allocations[root]
	if a == nil {
		return
	}
	if a.exposure != HostOwned && !root.Released() {
		c.runner.loans.makeWayIn(root)
	}
	c.runner.reach.endExposure(root)
	c.shared.remove(root, a)
	delete(c.allocations, root)
	c.races.Forget(root)
}

// allocationOf returns a root's allocation. One that was never added is a program-scope variable,
// or from a kernel's malloc.
func (c *Context) allocationOf(root *memory.Object) *allocation {
	if c.allocations[root] == nil {
		c.prune()
		c.Add(root, nil)
	}
	return c.allocations[root]
}

// prune drops the allocations whose release nobody has reported. Doing so only once their number
// has doubled keeps the cost linear.
func (c *Context) prune() {
	if len(c.allocations) < c.pruneAt {
		return
	}
	for root := range c.allocations {
		if root.Released() {
			c.Remove(root)
		}
	}
	c.pruneAt = 2 * len(c.allocations)
}

// Touch is a command's access to one allocation.
type Touch struct {
	root      *memory.Object
	mode      hazard.Mode
	bytes     hazard.Set
	isMapping bool // the command maps or unmaps the bytes
}

// TouchOf returns the access of a copy or a fill to a region.
func TouchOf(r region.Region, mode hazard.Mode) Touch {
	return Touch{root: r.Root(), mode: mode, bytes: r.Set()}
}

// Check reports what is wrong with the touches of the command that is running.
func (c *Context) Check(e *queue.Event, touches ...Touch) {
	for _, t := range touches {
		c.catchUp(t.root)
		access := hazard.Access[*actor]{Task: e.Task, Mode: t.mode, By: actorOf(e, &c.words)}
		c.orderBySignals(t, e.Task)
		c.check(t, access)
	}
	c.checkComplete()
}

// CheckFree reports the commands that may still be using a root, which a call is freeing at once.
func (c *Context) CheckFree(call string, root *memory.Object) {
	now := c.races.Start()
	touch := TouchOf(region.Whole(root), hazard.Write)
	touch.isMapping = true // what is still mapped may be freed
	c.check(touch, hazard.Access[*actor]{Task: now, Mode: hazard.Write, By: &actor{words: &c.words, call: call, frees: true}})
	now.Settle()
}

func (c *Context) checkComplete() {
	if c.races.Incomplete() {
		c.runner.config.Recorder.Gap(fmt.Sprintf("more than %d commands that could run at once were never waited for, "+
			"so the order of the oldest was not checked", hazard.MaxChains))
	}
}

func (c *Context) check(t Touch, access hazard.Access[*actor]) {
	recorder := c.runner.config.Recorder
	a := c.allocationOf(t.root)
	c.checkMappings(a, t, access)
	if !c.runner.checksRaces() {
		return
	}
	for _, race := range c.races.Touch(t.root, access, t.bytes) {
		reportedAsMapped := !t.isMapping && a.isMappedBy(race.Earlier.By)
		if !reportedAsMapped {
			recorder.Finding(c.words.unordered(a, race), programsOf(race.Later.By, race.Earlier.By)...)
		}
	}
}
