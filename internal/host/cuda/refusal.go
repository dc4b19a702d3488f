package cuda

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A refusal is why a call or a command failed.
type refusal struct {
	status cu.Error
	blame  blame
	reason string
	// draft is its finding, less the message and the places. It names a kernel whose launch is refused.
	draft  plugins.Finding
	memory *allocation // that it concerns, if any
}

type blame uint8

const (
	hostMisuse blame = iota // a program may expect it, so it is a finding only if nothing reads the error
	hostBug                 // a finding in any case
	cannotRun               // the fault is not the host's, and some of its work goes unchecked
	reported                // it follows from something that the user has been told of
)

func refuse(status cu.Error, format string, args ...any) {
	panic(&refusal{status: status, draft: plugins.Finding{Kind: plugins.APIError}, reason: fmt.Sprintf(format, args...)})
}

// require refuses the call unless ok holds.
func require(ok bool, status cu.Error, reason string) {
	if !ok {
		refuse(status, "%s", reason)
	}
}

// requireValue is require for the usual status.
func requireValue(ok bool, reason string) { require(ok, cu.ErrorInvalidValue, reason) }

func requireFlags(flags, known uint32) {
	if unknown := flags &^ known; unknown != 0 {
		refuse(cu.ErrorInvalidValue, "the flags have the bits %#x, which the call does not take", unknown)
	}
}

// refuseBug refuses a call that misuses an allocation.
func refuseBug(kind plugins.Kind, misused *allocation, format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	panic(&refusal{status: cu.ErrorInvalidValue, blame: hostBug, draft: plugins.Finding{Kind: kind}, reason: reason, memory: misused})
}

// must refuses the call if oclsim could not do what was rightly asked of it.
func must(err error, status cu.Error) {
	if err != nil {
		panic(&refusal{status: status, blame: cannotRun, reason: err.Error()})
	}
}

// unsupported refuses something that CUDA has and oclsim lacks.
func unsupported(what string) { must(fmt.Errorf("%s is not supported", what), cu.ErrorNotSupported) }

var refusals = command.Refusals[refusal]{
	BadPointer: func() *refusal {
		const reason = "is given a pointer to host memory that is not there or is read-only, or to device memory in its stead"
		return &refusal{status: cu.ErrorInvalidValue, blame: hostBug, draft: plugins.Finding{Kind: plugins.InvalidPointer}, reason: reason}
	},
	Internal: func(reason string) *refusal {
		return &refusal{status: cu.ErrorUnknown, blame: cannotRun, reason: reason}
	},
}

// A site is a call in the host's code.
type site struct {
	name string
	queue.Origin
}

// locations returns the site as the place of a finding, with its callers.
func (s site) locations() []plugins.Location {
	if lines := s.Locations(); lines != nil {
		return lines
	}
	return []plugins.Location{{Place: program.Place{Function: s.name}, Role: plugins.Primary}}
}

// report tells the user of a failure that is not for the program to handle.
func (r *Runtime) report(at site, failure *refusal) {
	switch failure.blame {
	case hostBug:
		r.config.Recorder.Finding(failure.finding(at, at.name+" "+failure.reason))
	case cannotRun:
		r.config.Recorder.Failure(fmt.Sprintf("%v: %s", at.locations()[0].Place, failure.reason))
	}
}

func (f *refusal) finding(at site, message string) plugins.Finding {
	finding := f.draft
	finding.Message = message
	finding.Locations = at.locations()
	if f.memory != nil {
		f.memory.describeIn(&finding)
	}
	return finding
}

// deref returns what a pointer of the host's leads to.
func deref[T any](pointer *T) *T {
	requireValue(pointer != nil, "a pointer that the call needs is NULL")
	return pointer
}

// store sets a result.
func store[T any](to *T, value T) { *deref(to) = value }

// storeOptional sets a result that the host may not want.
func storeOptional[T any](to *T, value T) {
	if to != nil {
		*to = value
	}
}
