// Package fatal reports what keeps a kernel from finishing its work: traps and hangs. It is always on.
package fatal

import (
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "fatal".
func (Plugin) Name() string { return "fatal" }

// Attach subscribes to failures and hangs.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Failure: func(f *plugins.Failure) {
		if f.Kind == plugins.FailedTrap {
			l.ReportAt(plugins.Trap, &f.Event, f.Message, "reached")
		}
	}})
	s.Hang = func(loops []plugins.Event) {
		message := fmt.Sprintf("this loop never ends: its state repeats, and no other %s can change it", l.Noun(memory.ScopeItem))
		for i := range loops {
			l.ReportAt(plugins.Hang, &loops[i], message, "repeated")
		}
	}
	return s
}
