package command

import (
	"fmt"
	"runtime/debug"
)

// A host API refuses a call by panicking, from any depth, with a refusal of its own type.

// Refusals makes an API's refusals for the panics that are not its own.
type Refusals[R any] struct {
	// BadPointer is for an access to memory that is not there, or is read-only.
	BadPointer func() *R
	// Internal is for a fault in oclsim.
	Internal func(reason string) *R
}

// Attempt runs f and returns why it failed, or nil.
func (r Refusals[R]) Attempt(f func()) (failure *R) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *R:
			failure = cause
		case memoryFault:
			failure = r.BadPointer()
		default:
			failure = r.Internal(fmt.Sprintf("internal error (this is a bug in oclsim): %v\n%s", cause, debug.Stack()))
		}
	}()
	f()
	return nil
}

// A memoryFault is what a bad access panics with, under debug.SetPanicOnFault.
type memoryFault interface{ Addr() uintptr }
