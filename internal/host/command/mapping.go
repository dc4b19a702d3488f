package command

import (
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
)

// MapOptions say what the host may do with a mapped region.
type MapOptions struct {
	Read, Write bool
	Discard     bool // the old contents are given up
	Async       bool // the call returns before the host has waited for the command
}

// Mapping is a region that is handed to the host. What the host does there cannot be seen, so it is
// taken to access all of it, from Context.Map to Context.Unmap.
type Mapping struct {
	MapOptions
	region   region.Region
	touch    Touch
	by       *actor    // the command that mapped it
	poisoned *poisoned // nil unless the host may write, and something is uninitialised
	// guarded says that only a store by the host can make a region for reading differ from checksum.
	guarded  bool
	checksum uint32
}

// NewMapping returns a mapping that is not yet in force.
func NewMapping(r region.Region, options MapOptions) *Mapping {
	mode := hazard.Read
	if options.Write {
		mode = hazard.Write
	}
	m := &Mapping{MapOptions: options, region: r, touch: TouchOf(r, mode)}
	m.touch.isMapping = true
	return m
}

// Touch returns the access of the commands that begin and end the mapping.
func (m *Mapping) Touch() Touch { return m.touch }

// Overlaps reports whether two mappings share a byte.
func (m *Mapping) Overlaps(other *Mapping) bool {
	return m.touch.root == other.touch.root && !m.touch.bytes.Intersect(other.touch.bytes).Empty()
}

// conflict returns the bytes of a touch that the mapping forbids.
func (m *Mapping) conflict(t Touch) hazard.Set {
	if t.isMapping || !m.touch.mode.Conflicts(t.mode) {
		return hazard.Set{}
	}
	return m.touch.bytes.Intersect(t.bytes)
}

func (m *Mapping) learnStores() {
	if m.poisoned != nil {
		m.poisoned.learnStores()
	}
}

func (m *Mapping) isChanged() (changed bool) {
	succeeds(func() { changed = checksumOf(m.region) != m.checksum }) // the host may have freed its own memory
	return changed
}

// checkMappings reports a touch of bytes that are mapped, or that the host stored to while they were
// mapped for reading. Such a store is harmless until the device is meant to see it.
func (c *Context) checkMappings(a *allocation, t Touch, access hazard.Access[*actor]) {
	recorder := c.runner.config.Recorder
	for _, m := range a.mappings {
		if shared := m.conflict(t); !shared.Empty() {
			recorder.Finding(c.words.whileMapped(a, access, m, shared), programsOf(access.By)...)
		}
		if m.guarded && t.mode.Writes() && !m.touch.bytes.Intersect(t.bytes).Empty() {
			m.guarded = false
		}
	}
	m := a.storedInVain
	if m == nil {
		return
	}
	shared := m.touch.bytes.Intersect(t.bytes)
	switch {
	case shared.Empty():
	case t.mode.Writes():
		a.storedInVain = nil
	case !t.isMapping:
		recorder.Finding(a.afterStoreInVain(access, m, shared), programsOf(access.By)...)
	}
}

// Map puts a mapping in force, as the work of the command that is running, which has checked its Touch.
func (c *Context) Map(e *queue.Event, m *Mapping) error {
	m.by = actorOf(e, &c.words)
	a := c.allocationOf(m.touch.root)
	if m.Read {
		c.ReachHost(e, m.region)
	}
	inUse := slices.ContainsFunc(a.mappings, m.Overlaps)
	// The host may have stored to exposed bytes already, and be mapping them only to say so.
	discards := m.Discard && !inUse && a.exposure == unexposed && c.runner.config.Checks(device.CheckUninit)
	if discards {
		if err := m.region.Undefine(); err != nil {
			return err
		}
	}
	if m.Write {
		m.poisoned = newPoisoned(m.region)
		a.poisoned = nil // this host maps what it writes
	}
	if !m.Write && !inUse && c.runner.config.Checks(device.CheckMemory) {
		m.guarded, m.checksum = true, checksumOf(m.region)
	}
	if m.Async && !inUse && c.runner.checksRaces() {
		c.withhold(e, m.region)
	}
	a.mappings = append(a.mappings, m)
	c.hasMapped = true
	return nil
}

// withhold puts poison in a mapped region until the host has waited for the command.
func (c *Context) withhold(e *queue.Event, r region.Region) {
	l := c.borrow(e, r, r, mapped)
	if l.reserve() {
		l.withheld.CopyBytesFrom(r)
		r.Tile(poison[:])
		c.runner.loans.open(l)
	}
}

// Unmap ends a mapping, if it is in force.
func (c *Context) Unmap(m *Mapping) {
	a := c.allocationOf(m.touch.root)
	i := slices.Index(a.mappings, m)
	if i < 0 {
		return
	}
	c.runner.loans.endEach(func(l *loan) bool { return l.purpose == mapped && l.By.isSameCommand(m.by) })
	m.learnStores()
	if m.guarded && m.isChanged() {
		a.storedInVain = m
	}
	a.mappings = slices.Delete(a.mappings, i, i+1)
}

func (a *allocation) isMappedBy(command *actor) bool {
	return slices.ContainsFunc(a.mappings, func(m *Mapping) bool { return m.by.isSameCommand(command) })
}
