package command

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
)

// Mapping is a region that is handed to the host. What the host does there cannot be seen, so it is
// taken to access all of it, from Context.Map to Context.Unmap.
type Mapping struct {
	touch Touch
	by    *actor // the command that mapped it
}

// NewMapping returns a mapping that is not yet in force.
func NewMapping(r region.Region, mode hazard.Mode) *Mapping {
	m := &Mapping{touch: TouchOf(r, mode)}
	m.touch.isMapping = true
	return m
}

// Touch returns the access of the commands that begin and end the mapping.
func (m *Mapping) Touch() Touch { return m.touch }

// Writable reports whether the host may write the region.
func (m *Mapping) Writable() bool { return m.touch.mode.Writes() }

// conflict returns the bytes of a touch that the mapping forbids.
func (m *Mapping) conflict(t Touch) hazard.Set {
	if t.isMapping || !m.touch.mode.Conflicts(t.mode) {
		return hazard.Set{}
	}
	return m.touch.bytes.Intersect(t.bytes)
}

// Map puts a mapping in force, as the work of the command that is running.
func (c *Context) Map(e *queue.Event, m *Mapping) {
	m.by = actorOf(e, &c.words)
	a := c.allocationOf(m.touch.root)
	a.mappings = append(a.mappings, m)
	c.mappings++
}

// Unmap ends a mapping, if it is in force.
func (c *Context) Unmap(m *Mapping) {
	a := c.allocationOf(m.touch.root)
	i := slices.Index(a.mappings, m)
	if i < 0 {
		return
	}
	a.mappings = slices.Delete(a.mappings, i, i+1)
	c.mappings--
}

func (a *allocation) isMappedBy(command *actor) bool {
	return slices.ContainsFunc(a.mappings, func(m *Mapping) bool { return *m.by == *command })
}
