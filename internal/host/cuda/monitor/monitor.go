// Package monitor finds the host's own accesses to pinned and managed memory that race with commands.
//
// From when a command is issued until the host has waited for it, it has claims on bytes: first
// those that it may touch, and once it has run, those that it did. Pages with a claim are protected.
// The host faults there, a handler logs the access and lets it go on, and the log is collected
// before any claim comes or goes. An access is judged against a command once that has run.
//
// The host and the device can also order one another with no call of the API. A host function may
// wait for a thread, so the commands behind it have no claims until they have run. A kernel may wait
// for a flag in memory, and while such a gate is running that holds for all commands.
//
// Every method is called with the scheduler's lock held.
package monitor

import (
	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// maxGroups bounds the accesses that are kept for a command that has not run.
const maxGroups = 4096

// Protection is what the host may do to a page without a fault.
type Protection uint8

// The protections. The handler has the same numbers.
const (
	Unmonitored Protection = iota // open, and a fault there is none of ours
	Open
	ReadOnly
	Closed
)

// Faults is the handler of the host's faults.
type Faults interface {
	// Protect sets the protection of whole pages.
	Protect(start, end cu.Address, p Protection)
	// Collect returns the accesses that have been logged since it was last called, in their order.
	Collect() []Access
}

// Access is one of the host's. The size of an instruction's access is not known, and counts as 1.
type Access struct {
	Address cu.Address
	Size    int64
	Mode    hazard.Mode
	Stack   *callstack.Stack // shared by repeats
}

// Race is the host's access to bytes that a command touches, and that it has not waited for.
type Race struct {
	Stack   callstack.Stack
	Mode    hazard.Mode
	Bytes   hazard.Set
	Command *Command
	Use     hazard.Use
}

// Command is one that may touch monitored memory.
type Command struct {
	*queue.Event
	Kernel *program.Kernel // nil for a copy or a fill

	claims   []*claim
	lifted   []*area
	accesses []*accessGroup // to its claims, before it had run
	ran      bool
	isGate   bool
	serial   uint64 // its place among those that have had claims, from 1
}

// Monitor holds the claims on the memory of one context.
type Monitor struct {
	faults    Faults
	addresses *memory.Map
	report    func(Race)
	areas     map[*memory.Object]*area
	claimants uint64                   // commands that have had claims
	pending   map[*Command]bool        // that have claims, and have not run
	unawaited hazard.Backlog[*Command] // that have run, and have claims
	gates     int
}

// New returns a monitor of nothing.
func New(faults Faults, addresses *memory.Map, report func(Race)) *Monitor {
	return &Monitor{faults: faults, addresses: addresses, report: report, areas: map[*memory.Object]*area{}, pending: map[*Command]bool{}}
}

// Add monitors an object that has a HostAddress. If that is also where commands reach its bytes,
// only the pages that it has to itself are protected, and none while a command works on it.
func (m *Monitor) Add(object *memory.Object) { m.areas[object] = newArea(object, m.faults) }

// Remove stops monitoring an object.
func (m *Monitor) Remove(object *memory.Object) {
	m.Collect()
	if a := m.areas[object]; a != nil {
		a.forget()
		delete(m.areas, object)
	}
}

// Issue notes a command, and what it may touch.
func (m *Monitor) Issue(c *Command, expected []hazard.Use) {
	if m.gates == 0 && !c.BehindHost() {
		m.Collect()
		m.claim(c, expected)
	}
	if c.claims != nil {
		m.pending[c] = true
	}
}

// Start is called just before a command works on the bytes that it was expected to touch.
func (m *Monitor) Start(c *Command, expected []hazard.Use) {
	for _, use := range expected {
		if a := m.areas[use.Root]; a != nil && !a.aliased {
			a.lift()
			c.lifted = append(c.lifted, a)
		}
	}
}

// HasOpenedPages reports whether a running command hides some of the host's accesses.
func (c *Command) HasOpenedPages() bool { return len(c.lifted) > 0 }

// End notes what a command did touch.
func (m *Monitor) End(c *Command, uses []hazard.Use) {
	m.Collect()
	expected := c.claims
	c.claims = nil
	c.ran = true
	delete(m.pending, c)
	if c.isGate {
		m.gates--
	} else if !m.judge(c, uses, c.accesses...) {
		m.claim(c, uses)
	}
	if c.claims != nil {
		m.unawaited.Add(c.Task, c)
	}
	c.accesses = nil
	release(expected) // only now, so that pages in both are not opened in between
	for _, a := range c.lifted {
		a.lower()
	}
}

// AddGate says that the host may wait for a running command, or make it wait, out of our sight.
func (m *Monitor) AddGate(gate *Command) {
	if gate.isGate {
		return
	}
	m.Collect()
	gate.isGate = true
	m.gates++
	m.releaseBefore(gate.Task)
	for c := range m.pending {
		c.releaseClaims()
	}
	clear(m.pending)
}

// Observe ends the claims of all that a task follows, once the host has seen it start or end.
func (m *Monitor) Observe(seen *hazard.Task) {
	m.Collect()
	m.releaseBefore(seen)
}

func (m *Monitor) releaseBefore(seen *hazard.Task) {
	for _, c := range m.unawaited.Take(seen) {
		c.releaseClaims()
	}
}

func (c *Command) releaseClaims() {
	release(c.claims)
	c.claims, c.accesses = nil, nil
}

func (m *Monitor) claim(c *Command, uses []hazard.Use) {
	for _, use := range uses {
		if a := m.areas[use.Root]; a != nil && !use.Bytes.Empty() {
			c.claims = append(c.claims, a.claim(c, use))
		}
	}
	if c.claims != nil && c.serial == 0 {
		m.claimants++
		c.serial = m.claimants
	}
}

// Collect takes in the accesses that the handler has logged.
func (m *Monitor) Collect() {
	if len(m.areas) == 0 {
		return
	}
	for _, group := range m.group(m.faults.Collect()) {
		for _, c := range group.claimants() {
			switch {
			case c.ran:
				m.judge(c, c.claimed(), group)
			case len(c.accesses) < maxGroups:
				c.accesses = append(c.accesses, group)
			}
		}
	}
}

func (c *Command) claimed() (uses []hazard.Use) {
	for _, held := range c.claims {
		uses = append(uses, held.Use)
	}
	return uses
}

// judge reports the races of a command that has run. But if the host polled for its result, that
// is the host's way of waiting for it, which judge then reports instead.
func (m *Monitor) judge(c *Command, uses []hazard.Use, groups ...*accessGroup) (awaited bool) {
	for _, group := range groups {
		for _, use := range uses {
			if use.Root != group.area.object || !use.Mode.Conflicts(group.mode) {
				continue
			}
			shared := use.Bytes.Intersect(group.bytes)
			if shared.Empty() {
				continue
			}
			if group.polls {
				m.releaseBefore(c.Task)
				return true
			}
			m.report(Race{Stack: *group.stack, Mode: group.mode, Bytes: shared, Command: c, Use: use})
		}
	}
	return false
}
