package opencl

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A refusal is why a call or a command failed.
type refusal struct {
	status cl.Status
	reason string
	blame  blame
}

type blame uint8

const (
	hostMisuse  blame = iota // the specification foresees it, so the host is left to handle it
	hostFault                // a bad host pointer, which would crash another driver
	cannotCheck              // the fault is not the host's, and some of its work goes unchecked
)

func refuse(status cl.Status, format string, args ...any) {
	panic(&refusal{status: status, reason: fmt.Sprintf(format, args...)})
}

// require refuses the call unless ok holds.
func require(ok bool, status cl.Status, reason string) {
	if !ok {
		panic(&refusal{status: status, reason: reason})
	}
}

// must refuses the call if oclsim could not do what was rightly asked of it.
func must(err error, status cl.Status) {
	if err != nil {
		panic(&refusal{status, err.Error(), cannotCheck})
	}
}

var refusals = command.Refusals[refusal]{
	BadPointer: func() *refusal {
		return &refusal{cl.INVALID_VALUE, "a host pointer leads to memory that is not there, or is read-only", hostFault}
	},
	Internal: func(reason string) *refusal { return &refusal{cl.OUT_OF_RESOURCES, reason, cannotCheck} },
}

// reportFailure tells the user, and the context's callback, that a call failed. c may be nil.
func (r *Runtime) reportFailure(call string, c *context, failure *refusal) {
	message := fmt.Sprintf("%s failed with %v: %s", call, failure.status, failure.reason)
	switch {
	case failure.blame == cannotCheck:
		r.config.Recorder.Failure(message)
	case failure.blame == hostFault || r.config.CheckAPI:
		at := plugins.Location{Place: program.Place{Function: call}, Role: plugins.Primary}
		r.config.Recorder.Finding(plugins.Finding{Kind: plugins.APIError, Message: message, Locations: []plugins.Location{at}})
	}
	if c == nil || c.notify.Function == 0 {
		return
	}
	r.commands.Later(func() {
		withCString(message, func(text Address) { r.invoke(c.notify, uintptr(text), 0, 0) })
	})
}
