// Package arith reports integer division by zero, and the use of results that the language leaves
// undefined: overflows, shifts past the width and casts of floats that do not fit.
package arith

import (
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct {
	// Strict also reports a signed overflow that is only stored.
	Strict bool
}

// Name returns "arith".
func (Plugin) Name() string { return "arith" }

// Marks implements plugins.ArithmeticSubscriber.
func (p Plugin) Marks() plugins.Marks {
	if p.Strict {
		return plugins.MarkUndefined | plugins.MarkStoredOverflow
	}
	return plugins.MarkUndefined
}

// Attach subscribes to failures and marked results.
func (p Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{
		Failure: func(f *plugins.Failure) {
			if f.Kind == plugins.FailedDivision {
				l.ReportAt(plugins.DivisionByZero, &f.Event, "integer division by zero", "divided")
			}
		},
		Arithmetic: func(a *plugins.Arithmetic) {
			if p.objects(a) {
				report(l, a)
			}
		},
	})
	s.Definedness = true
	return s
}

func (p Plugin) objects(a *plugins.Arithmetic) bool {
	switch a.Kind {
	case plugins.SignedOverflow:
		return a.Use != plugins.UseStore || p.Strict
	case plugins.WrappedIndex:
		return a.Use == plugins.UseAddress
	}
	return a.Kind != plugins.NotFinite
}

// NaN is the check that reports the operation which first makes a NaN or an infinity, if that is
// stored to global memory or printed.
type NaN struct{}

// Name returns "nan".
func (NaN) Name() string { return "nan" }

// Marks implements plugins.ArithmeticSubscriber.
func (NaN) Marks() plugins.Marks { return plugins.MarkNotFinite }

// Attach subscribes to marked results.
func (NaN) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Arithmetic: func(a *plugins.Arithmetic) {
		if a.Kind == plugins.NotFinite && (a.Use == plugins.UseStore || a.Use == plugins.UsePrint) {
			report(l, a)
		}
	}})
	s.Definedness = true
	return s
}
