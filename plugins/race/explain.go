package race

import (
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// An explanation says why nothing orders two accesses.
type explanation struct {
	reason, hint string
	barrier      *plugins.Site // one that lies between them, and has the given fault
	fault        string
	cause        string // of a race that no barrier explains, if others may share it
}

// A pair is the two accesses of a race that a report shows.
type pair struct {
	*checker
	area    *area
	later   *record
	lane    int // of later
	earlier *witness
}

func (p pair) explain() explanation {
	l, r := p.launch, p.later
	group, _ := r.batch.Locate(p.lane)
	flag := p.area.space.flag()
	switch {
	case r.atomic && p.earlier.flags&isAtomic != 0:
		scope := min(r.scope, memory.Scope(p.earlier.flags&scopeBits))
		return explanation{
			reason: fmt.Sprintf("outside the %s that is the scope of one of them", l.Noun(scope)),
			hint:   "give both a scope that covers both",
		}
	case uint32(group) != p.earlier.group:
		return p.acrossGroups()
	case p.earlier.flags&isInFlight != 0:
		return explanation{
			reason: "which goes on until it is waited for",
			hint:   "commit the copy and wait for its group first; a barrier alone does not wait for it",
		}
	case p.earlier.flags&isCopy != 0:
		return explanation{reason: "which goes on until it is waited for", hint: "call wait_group_events on the copy's event first"}
	case r.wrongSpace.time > p.earlier.time:
		return explanation{
			reason:  fmt.Sprintf("with a barrier between that does not fence %v memory", p.area.space),
			hint:    "add " + flag + " to the barrier's flags",
			barrier: r.wrongSpace.site, fault: "this barrier lacks " + flag,
		}
	case r.tooNarrow.time > p.earlier.time && (!p.shareSubGroup() || r.copy != 0):
		return explanation{
			reason: "in another " + l.Noun(memory.ScopeSubGroup), hint: "use " + p.groupBarrier() + " instead",
			barrier: r.tooNarrow.site, fault: "this barrier orders only its own " + l.Noun(memory.ScopeSubGroup),
		}
	}
	if l.Sites[p.earlier.site].Pipelined && !r.site.Pipelined {
		return explanation{
			reason: "with no barrier between the wait for it and this",
			hint:   "a thread waits only for its own copies: put a barrier after the wait",
		}
	}
	return p.withoutBarrier()
}

func (p pair) shareSubGroup() bool {
	_, local := p.later.batch.Locate(p.lane)
	return local/p.launch.SubGroupSize == int(p.earlier.local)/p.launch.SubGroupSize
}

func (p pair) groupBarrier() string {
	if p.launch.SpeaksTriton() {
		return "tl.debug_barrier()"
	}
	if p.launch.SpeaksCUDA() {
		return "__syncthreads()"
	}
	return "barrier(" + p.area.space.flag() + ")"
}

func (p pair) acrossGroups() explanation {
	l := p.launch
	group := l.Noun(memory.ScopeGroup)
	if !p.hasAtomics {
		return explanation{
			reason: fmt.Sprintf("in another %s, which no barrier can order", group),
			hint:   "give each its own element, use atomics, or split the kernel in two",
		}
	}
	noun, _ := words(p.later.flags())
	e := explanation{
		reason: fmt.Sprintf("in another %s, with no release after it that the %s has acquired", group, noun),
		hint: "an atomic orders other accesses only with a release before it and an acquire after it, " +
			"both for global memory at device scope",
		cause: fmt.Sprintf("the groups of kernel %s share %s with no release and acquire", l.Kernel.Name, p.later.object.Name),
	}
	switch {
	case l.SpeaksTriton():
		e.hint = `an atomic orders other accesses only if it is not sem="relaxed", with tl.debug_barrier() between them and the release`
	case l.SpeaksCUDA():
		e.hint = "an atomic orders other accesses only with __threadfence() before it on one side, and after it on the other"
	}
	return e
}

func (p pair) withoutBarrier() explanation {
	r, earlierSite := p.later, p.launch.Sites[p.earlier.site]
	noun, _ := words(r.flags())
	e := explanation{reason: "with no barrier between it and the " + noun}
	if otherNoun, _ := words(p.earlier.flags); otherNoun == noun {
		e.reason = "with no barrier between the two"
	}
	barrier, caveat := p.fittingBarrier()
	first, second := p.linesInOneFunction(earlierSite, r.site)
	bothWrite := r.writes && p.earlier.flags&wrote != 0
	switch {
	case earlierSite == r.site || first == second && bothWrite:
		e.hint = "give each its own element, or use an atomic operation"
		return e
	case first < second:
		e.hint = fmt.Sprintf("put %s between lines %d and %d", barrier, first, second)
	case first > second:
		e.hint = fmt.Sprintf("put %s after line %d, before line %d is reached again", barrier, first, second)
	case r.writes:
		e.hint = fmt.Sprintf("on line %d, read into a variable, call %s, then write", first, barrier)
	default:
		e.hint = fmt.Sprintf("put %s between the write and the read on line %d", barrier, first)
	}
	e.hint += caveat
	return e
}

// fittingBarrier returns the barrier to suggest. One for the whole group would diverge where only
// some of it runs the access.
func (p pair) fittingBarrier() (barrier, caveat string) {
	l, r := p.launch, p.later
	if p.partialBarriers {
		return "a barrier that both take part in", ""
	}
	present := r.lanes.CountSpan(r.batch.Team(p.lane, workitem.MaxGroupSize))
	inSubGroup := r.lanes.CountSpan(r.batch.Team(p.lane, l.SubGroupSize))
	switch {
	case present == r.batch.GroupLanes || r.copy != 0 || l.SpeaksTriton():
		return p.groupBarrier(), ""
	case l.SpeaksCUDA() && present == inSubGroup && p.shareSubGroup():
		if present < min(l.SubGroupSize, r.batch.GroupLanes) {
			caveat = "; its mask must name just the threads that reach it"
		}
		return "__syncwarp()", caveat
	}
	return p.groupBarrier(), fmt.Sprintf(", where the whole %s reaches it", l.Noun(memory.ScopeGroup))
}

// linesInOneFunction returns where two sites are in the innermost call that holds both.
func (p pair) linesInOneFunction(a, b *plugins.Site) (int, int) {
	source := p.launch.Kernel.Program
	x, y := program.UsersPlaces(a.Stack(source)), program.UsersPlaces(b.Stack(source))
	if len(x) == 0 || len(y) == 0 {
		return 0, 0
	}
	for len(x) > 1 && len(y) > 1 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return x[len(x)-1].Line, y[len(y)-1].Line
}
