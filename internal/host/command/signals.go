package command

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
)

// In CUDA a kernel may wait at a flag in memory that a command of another stream sets. A footprint
// does not say which accesses came before the flag and which after. So two commands that share a
// flag are both settled: they, and all that they follow, count as ordered before whatever is checked
// from then on. That can hide a race, and never invents one.
//
// A flag is bytes that one command reads atomically and the other writes, or that both update
// atomically where either fences or waits. Counters that several streams add to are thus no flags.

// orderBySignals settles the command that is running and those that it shares a flag with.
func (c *Context) orderBySignals(t Touch, access hazard.Access[*actor]) {
	if !c.Signals {
		return
	}
	for _, other := range c.races.Signals(t.root, access, t.bytes) {
		if polls(access) || polls(other) || exchanges(access, other) {
			other.Task.Settle()
			access.Task.Settle()
		}
	}
}

func polls(a hazard.Access[*actor]) bool { return a.Mode == hazard.Atomic|hazard.Read }

func exchanges(a, b hazard.Access[*actor]) bool {
	bothAtomic := a.Mode&b.Mode&hazard.Atomic != 0
	return bothAtomic && (a.By.kernel.signals || b.By.kernel.signals)
}

// mayAwaitRunningCommand reports whether a kernel could have shared a flag with a command that is
// still running beside it, and whose footprint is therefore not known.
func (c *Context) mayAwaitRunningCommand(uses []hazard.Use) bool {
	isAtomic := func(use hazard.Use) bool { return use.Mode&hazard.Atomic != 0 }
	return c.Signals && c.runner.Running() > 1 && slices.ContainsFunc(uses, isAtomic)
}
