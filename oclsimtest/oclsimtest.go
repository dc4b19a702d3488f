// Package oclsimtest checks GPU kernels from go test.
//
//	func TestScale(t *testing.T) {
//		data := []float32{1, 2, 3, 4}
//		oclsimtest.Run(t, "scale.cl", oclsim.Launch{Global: oclsim.Size{4}}, oclsim.InOut(data), oclsim.Value(2))
//		oclsimtest.Equal(t, data, []float32{2, 4, 6, 8})
//	}
//
// Each finding fails the test, with the kernel's own file and line.
package oclsimtest

import (
	"context"
	"slices"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// T is the part of *testing.T and *testing.B that this package uses.
type T interface {
	Helper()
	Context() context.Context
	Cleanup(func())
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Code is where a kernel is: in the file at a path, or in a program that is already loaded.
type Code interface {
	string | *oclsim.Program
}

// Load is oclsim.Load for a test. The program is closed when the test ends.
func Load(t T, inputs ...oclsim.Input) *oclsim.Program {
	t.Helper()
	p, err := oclsim.Load(t.Context(), inputs...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

// Run launches a kernel, and fails the test once for each finding. What it prints goes to the log.
func Run[C Code](t T, code C, launch oclsim.Launch, args ...oclsim.Arg) oclsim.Result {
	t.Helper()
	result := run(t, code, launch, args)
	fail(t, result.Findings)
	return result
}

// Want describes a finding that a test expects.
type Want struct {
	Kind plugins.Kind
	Line int // a line that takes part in it; 0 for any
}

func (w Want) matches(f oclsim.Finding) bool {
	onLine := func(l plugins.Location) bool { return l.Line == w.Line }
	takesPart := func(f oclsim.Finding) bool { return slices.ContainsFunc(f.Locations, onLine) }
	return f.Kind == w.Kind && (w.Line == 0 || takesPart(f) || slices.ContainsFunc(f.Also, takesPart))
}

// Expect launches a kernel that has a bug, and returns the first finding that is as wanted. It fails
// the test if there is none, and for each finding that is not.
func Expect[C Code](t T, want Want, code C, launch oclsim.Launch, args ...oclsim.Arg) oclsim.Finding {
	t.Helper()
	findings := withoutConsequences(run(t, code, launch, args).Findings, []plugins.Kind{want.Kind})
	first := slices.IndexFunc(findings, want.matches)
	fail(t, slices.DeleteFunc(slices.Clone(findings), want.matches))
	switch {
	case first >= 0:
		return findings[first]
	case want.Line > 0:
		t.Errorf("no %s was found at line %d", want.Kind, want.Line)
	default:
		t.Errorf("no %s was found", want.Kind)
	}
	return oclsim.Finding{}
}

// dependsOnOrder reports whether a kind of bug leaves accesses unordered.
func dependsOnOrder(kind plugins.Kind) bool {
	return kind == plugins.DataRace || kind == plugins.Divergence || kind == plugins.AsyncCopy
}

// withoutConsequences drops the uninitialised values that an unordered read may or may not see.
func withoutConsequences(findings []oclsim.Finding, wanted []plugins.Kind) []oclsim.Finding {
	if !slices.ContainsFunc(wanted, dependsOnOrder) || slices.Contains(wanted, plugins.Uninitialized) {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f oclsim.Finding) bool { return f.Kind == plugins.Uninitialized })
}

func run[C Code](t T, code C, launch oclsim.Launch, args []oclsim.Arg) oclsim.Result {
	t.Helper()
	p, loaded := any(code).(*oclsim.Program)
	if !loaded {
		p = Load(t, oclsim.File(any(code).(string)))
	}
	result, err := p.Run(t.Context(), launch, args...)
	if result.Output != "" {
		t.Logf("the kernel printed:\n%s", result.Output)
	}
	if result.Untried != "" {
		t.Logf("the launch was not checked in other orders, since %s", result.Untried)
	}
	if err != nil {
		fail(t, result.Findings)
		t.Fatalf("%v", err)
	}
	if !result.Complete && len(result.Findings) == 0 { // as after a hang that a comment silences, or without the orders asked for
		t.Fatalf("%v", result)
	}
	return result
}

// fail starts each finding on a line of its own, where editors look for a file and line.
func fail(t T, findings []oclsim.Finding) {
	t.Helper()
	for _, f := range findings {
		t.Errorf("\n%s", report.Text{}.Finding(f))
	}
}
