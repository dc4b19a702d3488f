// Package restrict reports the broken promises of restrict pointers and of loads through a GPU's
// read-only cache. It is a part of the memory check.
//
// A restrict parameter promises that, for the length of one call, bytes that are written and that it
// reaches are reached in no other way (C11 6.7.3.1). A compiler then keeps values in registers and
// reorders accesses. What goes wrong is a write followed by an access through another pointer, so
// that is the finding. A read followed by a write, as when an element-wise function is called in
// place, is reported only under Strict.
//
// Lowering says what each site's pointer is based on. Sites that are alike in that have one usage,
// and only those whose usages clash in memory that they may share are subscribed to. Each usage leaves a
// trail in each area of memory, and an access looks at the trails of the usages that it clashes with.
//
// It misses pointers whose base lowering cannot tell, private memory, and what a trail has forgotten.
// Accesses of two work-items that nothing orders are left to the race check.
package restrict

import (
	"slices"
	"sync"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct {
	// Strict also reports a read and then a write, one restrict pointer through which work-items
	// share bytes across a barrier, and an image that is both source and target.
	Strict bool
}

// Name returns that of the check which it is a part of.
func (Plugin) Name() string { return "memory" }

// Attach subscribes to the sites that could break a promise, which are usually none.
func (p Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	if !p.Strict && !slices.ContainsFunc(l.Sites, makesPromise) {
		return plugins.Subscription{}
	}
	c := &checker{launch: l, strict: p.Strict, roles: make([]role, len(l.Sites)), calls: map[*plugins.Site]bool{}, global: trails{}}
	c.findClashes()
	if p.Strict {
		c.findImagesInPlace()
	}
	if !slices.ContainsFunc(c.roles, role.matters) {
		return plugins.Subscription{}
	}
	c.ordersGroups = slices.ContainsFunc(l.Sites, func(s *plugins.Site) bool { return s.Orders && s.Scope >= memory.ScopeDevice })
	return plugins.Subscription{Wants: c.wants, Events: c.newObserver}
}

func makesPromise(s *plugins.Site) bool { return s.Base != nil || s.NonCoherent }

// A checker is what the runners of one launch share.
type checker struct {
	launch *plugins.Launch
	strict bool
	roles  []role                 // by site
	calls  map[*plugins.Site]bool // those whose promises may be broken

	// ordersGroups says that one group may see what another wrote without a race. The trails in
	// global memory are then the launch's, and otherwise each batch has its own.
	ordersGroups bool
	mu           sync.Mutex
	global       trails
}

// A role says which part a site may have in a finding.
type role struct {
	earlier, later bool
	writesSource   bool // it may write an image that is also a read-only argument
}

func (r role) matters() bool { return r != role{} }

func (c *checker) wants(s *plugins.Site) bool {
	if s.Starts != nil {
		return c.calls[s.Starts]
	}
	return c.roles[s.ID].matters()
}

// An area is the memory behind some objects: a buffer with all its parts, or a local variable. The
// zero area stands for any.
type area struct {
	buffer *memory.Object
	local  int // the variable's ID
}

// areaOf returns an object's area and where it starts there, if it is one that is checked.
func areaOf(o *plugins.Object) (_ area, start int64, ok bool) {
	if o.Buffer != nil {
		root, start := o.Buffer.Root()
		return area{buffer: root}, start, true
	}
	return area{local: o.ID}, 0, o.Space == memory.Local
}

// users lists the sites that may access an area, by their usage.
type users map[usage][]*plugins.Site

func (c *checker) findClashes() {
	hasNonCoherent := slices.ContainsFunc(c.launch.Sites, func(s *plugins.Site) bool { return s.NonCoherent })
	byArea := map[area]users{{}: {}}
	add := func(a area, s *plugins.Site) {
		if byArea[a] == nil {
			byArea[a] = users{}
		}
		byArea[a][usageOf(s)] = append(byArea[a][usageOf(s)], s)
	}
	for _, s := range c.launch.Sites {
		if mayClash := makesPromise(s) || s.Writes && hasNonCoherent; !mayClash {
			continue
		}
		if s.Targets == nil {
			add(area{}, s)
		}
		for _, id := range s.Targets {
			if a, _, ok := areaOf(c.launch.Objects[id]); ok {
				add(a, s)
			}
		}
	}
	anywhere := byArea[area{}]
	for _, here := range byArea {
		c.assignRoles(here, here)
		c.assignRoles(here, anywhere)
		c.assignRoles(anywhere, here)
	}
}

func (c *checker) assignRoles(earlier, later users) {
	for first, firstSites := range earlier {
		for second, secondSites := range later {
			found := c.clashOf(first, second)
			if found.rule == noRule {
				continue
			}
			c.calls[found.call()] = true
			for _, s := range firstSites {
				c.roles[s.ID].earlier = true
			}
			for _, s := range secondSites {
				c.roles[s.ID].later = true
			}
		}
	}
}
