package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A loop is what one runner knows of one.
type loop struct {
	*code.Body
	hot *hotCode
	// maySolo says that its instructions allow that, and setup is the cost for each lane.
	maySolo bool
	setup   int64
	sites   []*plugins.Site
	named   []code.Reg // its inputs, and what it writes
	// exchanges says that it may read local memory that it writes. Old code counts on the lanes of a
	// warp doing that in step, which is reported as a race but should still give its result.
	exchanges bool
	// barredIn is the bindings' generation, if going solo has turned out badly in this batch.
	barredIn uint64
	// deciders is made when it is first probed.
	deciders map[int32][]code.Reg

	// These are made when it first goes solo.
	compiled *jit.Loop
	slots    *slots
}

func newLoop(hot *hotCode, body *code.Body) *loop {
	const forLane, forInput, forSite = 700, 30, 60
	l := &loop{Body: body, hot: hot, maySolo: true, named: slices.Concat(body.Inputs, body.Written)}
	for pc := body.Start; pc < body.End && l.maySolo; pc++ {
		in := &hot.function.Instrs[pc]
		l.maySolo = isOrderFree(in, hot.kernel.Kernel)
		if site := in.Site(); site != nil && (site.Reads || site.Writes || in.Op == code.Activate) && site.ID >= 0 {
			l.sites = append(l.sites, site)
		}
	}
	l.exchanges = exchangesLocally(l.sites, hot.kernel.Kernel)
	l.setup = forLane + forInput*int64(len(body.Inputs)) + forSite*int64(len(l.sites))
	return l
}

func exchangesLocally(sites []*plugins.Site, kernel *code.Kernel) bool {
	const anyObject = -1
	read, written := map[int]bool{}, map[int]bool{}
	for _, site := range sites {
		used := read
		if site.Writes {
			used = written
		}
		used[anyObject] = used[anyObject] || site.Targets == nil && site.Space.Reaches(memory.Local)
		for _, id := range site.Targets {
			used[id] = kernel.Objects[id].Space == memory.Local
		}
	}
	for a, isWritten := range written {
		for b, isRead := range read {
			if isWritten && isRead && (a == b || a == anyObject || b == anyObject) {
				return true
			}
		}
	}
	return false
}

func (l *loop) holds(other *loop) bool { return l.hot == other.hot && l.Holds(other.Body) }

// decidersAt returns the registers that decide what the loop does from its header, or from one inside it.
func (l *loop) decidersAt(header int32) []code.Reg {
	if l.deciders == nil {
		l.deciders = l.hot.function.Deciders(l.Body, l.isLibraryAssertion)
	}
	return l.deciders[header]
}

// isLibraryAssertion reports whether a block only fails in a library. libcu++ has one in each wait,
// on the time for which it sleeps.
func (l *loop) isLibraryAssertion(pc int32) bool {
	instrs := l.hot.function.Instrs
	for code.IsSilent(instrs[pc].Op) {
		pc++
	}
	if instrs[pc].Op != code.Native || instrs[pc+1].Op != code.Trap {
		return false
	}
	stack := instrs[pc].Site().Stack(l.hot.kernel.source)
	return len(stack) > 0 && program.IsLibrary(stack[0].File)
}

// isOrderFree reports whether, in a kernel without races, nothing shows in what order lanes run an instruction.
func isOrderFree(in *code.Instr, kernel *code.Kernel) bool {
	switch in.Op {
	case code.Load, code.Store:
		return !in.Site().Volatile && !in.Site().Pipelined
	case code.Atomic:
		site := in.Site()
		isGlobal := !slices.ContainsFunc(site.Targets, func(id int) bool { return !slices.Contains(kernel.AtomicTargets, id) })
		return !site.OrderShows && !site.Orders && isGlobal && !kernel.TakesTurns
	case code.BeginLife, code.EndLife, code.RequireDivisor, code.RequireAlive, code.Use, code.Activate,
		code.Jump, code.Branch, code.Loop:
		return true
	}
	return code.IsPure(in.Op)
}
