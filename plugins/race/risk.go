package race

import (
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// usage is how an access can conflict with another.
type usage uint8

const (
	plainRead usage = iota
	plainWrite
	atomicRead // at a scope that covers the other
	atomicWrite
	flagWrite // of the one value that many write, which is no race among them
	usages
)

// A family is usages that never conflict with each other.
type family uint8

const (
	noFamily family = iota
	atomics
	flagWrites
)

var usageTable = [usages]struct {
	writes bool
	family family
}{
	plainWrite:  {writes: true},
	atomicRead:  {family: atomics},
	atomicWrite: {writes: true, family: atomics},
	flagWrite:   {writes: true, family: flagWrites},
}

func usageOf(writes, atomic bool) usage {
	switch {
	case writes && atomic:
		return atomicWrite
	case writes:
		return plainWrite
	case atomic:
		return atomicRead
	}
	return plainRead
}

func (u usage) writes() bool { return usageTable[u].writes }

func (u usage) family() family { return usageTable[u].family }

// rank puts writes above reads.
func (u usage) rank() int {
	if u.writes() {
		return 1
	}
	return 0
}

func (u usage) conflicts(v usage) bool {
	return (u.writes() || v.writes()) && (u.family() == noFamily || u.family() != v.family())
}

// An area is the memory behind one or more objects: a local variable, or a buffer with all its
// parts and aliases.
type area struct {
	id   int32
	name string
	// sameValue says that unordered writes were excused for having one value.
	sameValue atomic.Bool

	space  space
	root   *memory.Object
	size   int64
	phases [usages]uint64 // in which the kernel's sites may use it so

	// The rest is for a global area, which all batches share.
	flag atomic.Uint64
	history
}

func (a *area) atRisk(u usage, phases uint64) bool {
	if a.space != local {
		phases = ^uint64(0)
	}
	for v, theirs := range a.phases {
		if theirs&phases != 0 && u.conflicts(usage(v)) {
			return true
		}
	}
	return false
}

// risks is what the kernel's code and arguments say of where races can be.
type risks struct {
	areas    []*area
	byObject []*area
	byRoot   map[*memory.Object]*area // of those that turn up during the run
	// anywhere stands for the sites whose objects are not known.
	anywhere [spaces]area
	// synchronizes says that atomics may order accesses, at scopes from narrowest up.
	synchronizes                              bool
	narrowest                                 memory.Scope
	hasBarriers, subGroupBarriers, hasAtomics bool
	matters                                   [spaces]bool // it has something at risk
	// partialBarriers says that any set of a group's work-items may be ordered apart from the rest.
	partialBarriers bool
	hasAtomicStores bool
	// ordersBatches says that they may do so through global memory.
	ordersBatches    bool
	hasGlobalAtomics bool
	// pipelines and copies say that it has copies that go on by themselves, for a work-item or a group.
	pipelines, copies bool
	// relays says that what one relaxed read has seen may matter to a volatile access or another's fence.
	relays bool
	// keepsSpacesApart says that an atomic orders only its own space.
	keepsSpacesApart bool
}

func (c *checker) usage(site *plugins.Site, s space) usage {
	covers := site.Atomic && site.Scope >= s.scope() || site.RelaxedIn.Has(s.addressSpace())
	return usageOf(site.Writes, covers || site.FirstGuess && !c.strict)
}

// eachArea visits the areas that a site may access.
func (c *checker) eachArea(site *plugins.Site, visit func(*area)) {
	if !site.Reads && !site.Writes {
		return
	}
	for _, id := range site.Targets {
		if a := c.byObject[id]; a != nil && (!site.Writes || c.launch.Objects[id].Mode != memory.ReadOnly) {
			visit(a)
		}
	}
	if site.Targets != nil {
		return
	}
	for _, s := range [...]space{global, local} { // an image is always an argument
		if site.Space.Reaches(s.addressSpace()) {
			visit(&c.anywhere[s])
		}
	}
	for _, a := range c.areas {
		if site.Space.Reaches(a.space.addressSpace()) {
			visit(a)
		}
	}
}

// assess works out the risks, and reports whether there are any.
func (c *checker) assess() bool {
	l := c.launch
	if l.Range.Global.Volume() == 1 && !slices.ContainsFunc(l.Sites, func(s *plugins.Site) bool { return s.Async || s.Pipelined }) {
		return false
	}
	c.anywhere[local].space, c.narrowest = local, memory.ScopeDevice
	c.byObject = make([]*area, len(l.Objects))
	for id, o := range l.Objects {
		if o.Buffer != nil || o.Space == memory.Local {
			c.byObject[id] = c.areaOf(o)
			c.byObject[id].space = min(c.byObject[id].space, spaceOf(o)) // a buffer that is also an image is a buffer
		}
	}
	orders := false
	for _, site := range l.Sites {
		c.eachArea(site, func(a *area) { a.phases[c.usage(site, a.space)] |= site.Phases })
		c.noteKind(site)
		orders = orders || site.Orders
	}
	for _, site := range l.Sites {
		c.eachArea(site, func(a *area) {
			c.matters[a.space] = c.matters[a.space] || a.atRisk(c.usage(site, a.space), site.Phases)
		})
	}
	c.keepsSpacesApart = !l.SpeaksCUDA()
	c.synchronizes = orders && c.hasAtomics
	c.ordersBatches = orders && c.hasGlobalAtomics
	return slices.Contains(c.matters[:], true)
}

// noteKind takes in how a site may synchronise.
func (c *checker) noteKind(site *plugins.Site) {
	if site.Orders || site.Atomic {
		c.narrowest = min(c.narrowest, max(site.Scope, memory.ScopeSubGroup))
	}
	atomic, fence := site.Atomic || site.RelaxedIn != 0, site.Orders && !site.Atomic
	c.hasAtomics = c.hasAtomics || atomic
	if atomic {
		relaxed := site.RelaxedIn
		if site.Atomic {
			relaxed = memory.Shared
		}
		c.hasGlobalAtomics = c.hasGlobalAtomics || (c.launch.Spaces(site) & relaxed).Has(memory.Global)
	}
	c.copies = c.copies || site.Async
	c.hasAtomicStores = c.hasAtomicStores || atomic && !site.Reads
	c.relays = c.relays || fence || site.Volatile
	c.pipelines = c.pipelines || site.Pipelined
	c.partialBarriers = c.partialBarriers || site.Partial
	joinsWave := fence && c.launch.InLockstep()
	c.hasBarriers = c.hasBarriers || site.Barrier || joinsWave
	c.subGroupBarriers = c.subGroupBarriers || site.Barrier && site.Scope == memory.ScopeSubGroup || joinsWave
}

// areaOf finds or makes the area of an object. Once the launch runs, the caller must hold c.mu.
func (c *checker) areaOf(o *plugins.Object) *area {
	var root *memory.Object
	size := o.Size
	if o.Buffer != nil {
		root, _ = o.Buffer.Root()
		size = root.Size()
		named := c.areas[:min(len(c.areas), len(c.byObject))]
		if i := slices.IndexFunc(named, func(a *area) bool { return a.root == root }); i >= 0 {
			return named[i]
		}
		if a := c.byRoot[root]; a != nil {
			return a
		}
	}
	a := &area{id: int32(len(c.areas)), name: o.Name, space: spaceOf(o), root: root, size: size}
	a.phases, a.store.scratch = c.anywhere[a.space].phases, size < smallArea
	if len(c.areas) >= len(c.byObject) {
		if c.byRoot == nil {
			c.byRoot = map[*memory.Object]*area{}
		}
		c.byRoot[root] = a
	}
	c.areas = append(c.areas, a)
	return a
}

func (c *checker) wants(site *plugins.Site) (wanted bool) {
	c.eachArea(site, func(a *area) { wanted = wanted || a.atRisk(c.usage(site, a.space), site.Phases) })
	return wanted || c.synchronizes && (site.Atomic || site.RelaxedIn != 0)
}
