package plugins

import (
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Site is a place in the lowered code. A function has its own sites for each call that it was
// inlined into, and a built-in may have several.
type Site struct {
	ID      int    // in Launch.Sites, or -1; rises in the order of the code
	Caller  *Site  // the call that this was inlined into
	Builtin string // the built-in function that it is part of

	// What a site may do to memory, as far as is known before the run.
	Reads, Writes bool
	Atomic        bool
	Volatile      bool
	// RelaxedIn holds the spaces in which a volatile access is a relaxed atomic one, as in PTX.
	RelaxedIn memory.Spaces
	// FirstGuess marks a plain read whose value is the first expectation of a compare-and-swap loop.
	FirstGuess bool
	// NonCoherent marks a read through the cache for data that does not change, as __ldg and ld.global.nc are.
	NonCoherent bool
	// Base is what its pointer is based on, in the innermost call with restrict parameters for which that is known.
	Base *Base
	// Starts, if set, is the inlined call with restrict parameters that begins here. See Events.Call.
	Starts *Site
	// Native marks a call of a function that is written in Go, as printf is.
	Native bool
	// Lasting marks such a call whose effects cannot be undone, as those of malloc.
	Lasting bool
	// OrderShows marks an atomic operation whose result is used, or which does not commute.
	OrderShows bool
	// Async marks the accesses of an asynchronous copy.
	Async bool
	// Pipelined marks the accesses of one work-item's copy that goes on until it is waited for, as cp.async does.
	Pipelined bool
	// Partial marks a barrier, or a step of one, that may involve only some of a group's sub-groups.
	Partial bool
	// MultiplyAdds is how many a warp makes, at the barrier that starts its matrix product.
	MultiplyAdds int64
	// Orders marks an atomic operation or fence that may release or acquire.
	Orders bool
	// Barrier marks a barrier that may fence memory.
	Barrier bool
	// Scope is the narrowest scope that an atomic operation, fence or barrier may have.
	Scope memory.Scope
	// Targets holds the IDs of the objects that it may access; nil for any object of Space.
	Targets []int
	Space   memory.Space
	// Phases is a set with a bit for each stretch between barriers that fence local memory. Two
	// sites with no bit in common never access a group's local memory without a barrier between.
	Phases uint64

	instrRef //nolint:unused // ir.Of reads it
}

// Base is the parameter or variable that a pointer is based on, within a call of a function that has
// restrict parameters. Sites with equal bases share one.
type Base struct {
	Call     *Site // nil for the kernel itself
	Function string
	Name     string
	Param    int // the parameter's index, or -1 for a variable
	Restrict bool
	Outer    *Base // the same for the next such call further out
}

// Stack returns the site's place and then those of its callers, leaving out places inside
// oclsim's own headers.
func (s *Site) Stack(p *program.Program) []program.Place {
	var stack []program.Place
	for at := s; at != nil; at = at.Caller {
		if at != s && describe.CallsOwnBody(ir.Of(at)) {
			continue
		}
		for _, place := range describe.Stack(p, ir.Of(at)) {
			if !program.IsEmbedded(place.File) {
				stack = append(stack, place)
			}
		}
	}
	return stack
}

// Function returns the name of the function that holds the site, even if that is one of oclsim's own.
func (s *Site) Function() string { return describe.FunctionName(ir.Of(s).Block.Func) }

// Misses reports whether the site is for global or local memory, and an object is somewhere else.
func (s *Site) Misses(o *Object) bool { return memory.Shared.Has(s.Space) && !s.Space.Reaches(o.Space) }

// Spaces returns the address spaces that a site may access.
func (l *Launch) Spaces(s *Site) (spaces memory.Spaces) {
	switch {
	case !s.Reads && !s.Writes:
	case s.Targets == nil && s.Space == memory.Generic:
		return memory.Generic.Set() - 1
	case s.Targets == nil:
		return s.Space.Set()
	}
	for _, id := range s.Targets {
		if id != 0 {
			spaces |= l.Objects[id].Space.Set()
		}
	}
	return spaces
}

// BasicBlock is a basic block of the program as it was given, on one path of inlined calls.
type BasicBlock struct {
	ID     int // in Launch.Blocks
	Caller *Site
	// From is nil for the block itself. Otherwise this stands for the edge from that block.
	From *BasicBlock

	blockRef //nolint:unused // ir.Of reads it
}

//nolint:unused // see their fields
type (
	instrRef = ir.Ref[ir.Instr]
	blockRef = ir.Ref[ir.Block]
)
