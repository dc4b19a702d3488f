// Package arith reports integer division by zero.
package arith

import "github.com/oclsim/oclsim/plugins"

// Plugin is the check.
type Plugin struct{}

// Name returns "arith".
func (Plugin) Name() string { return "arith" }

// Attach subscribes to failures.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Failure: func(f *plugins.Failure) {
		if f.Kind == plugins.FailedDivision {
			l.ReportAt(plugins.DivisionByZero, &f.Event, "integer division by zero", "divided")
		}
	}})
}
