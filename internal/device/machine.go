package device

import (
	"errors"

	"github.com/oclsim/oclsim/interp"
)

// ErrQuit is what a launch returns, beside its result so far, when the user of a Debugger wants no more.
var ErrQuit = errors.New("stopped by the debugger")

// A Debugger takes over launches: set Options.Debugger. It is handed one at a time, though Go code
// that a launch calls may start another on the same goroutine.
type Debugger interface {
	// Attached reports whether it wants the next launch, which otherwise runs as usual.
	Attached() bool
	// Debug runs a machine that is paused at its first point, and finishes it.
	Debug(*interp.Machine) (Result, error)
}

func (p *Program) debug(launch interp.Launch, options Options) (Result, error) {
	machine, err := p.engine.Start(launch, options.engine())
	if err != nil {
		return Result{}, err
	}
	result, err := options.Debugger.Debug(machine)
	if options.AsksOrders() {
		result.Untried = "the debugger runs only one"
	}
	return result, err
}
