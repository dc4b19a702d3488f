package restrict

import "github.com/oclsim/oclsim/plugins"

// A usage is all that the rules ask of a site.
type usage struct {
	base        *plugins.Base
	writes      bool
	nonCoherent bool
	// isExact says that it is atomic or volatile, so that no compiler keeps its value in a register.
	isExact bool
}

func usageOf(s *plugins.Site) usage {
	return usage{base: s.Base, writes: s.Writes, nonCoherent: s.NonCoherent, isExact: s.Atomic || s.Volatile}
}

type rule uint8

const (
	noRule        rule = iota
	twoPointers        // of which one is restrict
	readOnlyCache      // holds bytes that are written
	sharedPointer      // one restrict pointer, by two work-items
)

// A clash is the rule that two accesses to one byte would break.
type clash struct {
	rule rule
	// The bases of the two in the call that made the promise; nil for readOnlyCache.
	earlier, later *plugins.Base
}

// call returns the call for whose length the promise holds, or nil for the whole launch.
func (c clash) call() *plugins.Site {
	if c.later == nil {
		return nil
	}
	return c.later.Call
}

func (c *checker) clashOf(earlier, later usage) clash {
	counts := earlier.writes || c.strict && later.writes
	switch {
	case !counts:
		return clash{}
	case earlier.nonCoherent || later.nonCoherent:
		return clash{rule: readOnlyCache}
	case earlier.isExact && later.isExact:
		return clash{}
	}
	var found clash // outer calls come last, and their promises last longest
	for second := later.base; second != nil; second = second.Outer {
		switch first := baseIn(second.Call, earlier.base); {
		case first == nil || !first.Restrict && !second.Restrict:
		case first.Param != second.Param:
			found = clash{twoPointers, first, second}
		case c.strict && earlier.writes && found.rule != twoPointers:
			found = clash{sharedPointer, first, second}
		}
	}
	return found
}

// baseIn returns which of a pointer's bases belongs to a call, or nil.
func baseIn(call *plugins.Site, base *plugins.Base) *plugins.Base {
	for base != nil && base.Call != call {
		base = base.Outer
	}
	return base
}
