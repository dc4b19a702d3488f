// Package report gathers the findings of a run and renders them as text, JSON and SARIF.
package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Report is the outcome of a run. Its JSON form is the file that --report writes.
type Report struct {
	Findings []plugins.Finding `json:"findings"`
	Summary  Summary           `json:"summary"`
}

// Result is what one launch found. The engine's result has the same fields, and converts to it.
type Result struct {
	Findings          []plugins.Finding
	GroupsRun, Groups uint64
	Stopped           []plugins.Location // where the work-items of a cancelled launch were
	Unreached         []program.Place    // the accesses that no work-item made
	SameValueWrites   []string           // the objects where unordered writes were excused for having one value
}

// Collector merges the findings of any number of launches. Goroutines may share it.
type Collector struct {
	MaxErrors    int // how many findings to keep; 0 for all
	Suppressions []Suppression
	Skipped      []string // the checks that the launches leave out

	mu      sync.Mutex
	report  Report
	indices map[string]int // by identity: where in report.Findings, or one of the marks below
}

const (
	silencedMark = -1
	omittedMark  = -2
)

// AddLaunch records a launch and what it found. It returns the findings that are new.
func (c *Collector) AddLaunch(kernel *program.Kernel, space workitem.Range, result Result) []plugins.Finding {
	c.mu.Lock()
	summary := &c.report.Summary
	if summary.Launches == 0 {
		summary.Dialect = kernel.Program.Target.Dialect
		summary.firstRange = space
	}
	summary.add(Summary{
		Launches: 1, Kernels: []string{kernel.Name},
		GroupsRun: result.GroupsRun, Groups: result.Groups, StoppedAt: result.Stopped,
		Unreached: unreachedIn(kernel, result.Unreached),
	})
	c.mu.Unlock()
	return c.Add(result.Findings...)
}

// Add records findings that belong to no launch. It returns those that are new.
func (c *Collector) Add(findings ...plugins.Finding) (fresh []plugins.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range findings {
		if c.add(f) {
			fresh = append(fresh, f)
		}
	}
	return fresh
}

// Novelty returns a function that reports whether a finding is neither silenced nor one that it has had before.
func Novelty(suppressions []Suppression) func(plugins.Finding) bool {
	c := &Collector{Suppressions: suppressions}
	return func(f plugins.Finding) bool { return len(c.Add(f)) > 0 }
}

// Merge adds the report of another process.
func (c *Collector) Merge(other Report) {
	c.Add(other.Findings...)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.report.Summary.add(other.Summary)
}

// Stop records why the run ended early: "timed out after 5s".
func (c *Collector) Stop(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.report.Summary.Stopped = reason
}

// Report returns all that has been collected so far.
func (c *Collector) Report() Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := Report{Findings: append([]plugins.Finding{}, c.report.Findings...), Summary: c.report.Summary}
	r.Summary.Unreached = slices.Clone(r.Summary.Unreached)
	r.Summary.Skipped = c.Skipped
	r.Summary.Complete = r.Summary.Stopped == "" && r.Summary.GroupsRun == r.Summary.Groups
	return r
}

func (c *Collector) add(f plugins.Finding) (fresh bool) {
	f.Count = max(f.Count, 1)
	if f.Locations == nil {
		f.Locations = []plugins.Location{} // so that the JSON has a list
	}
	key := identity(f)
	suppressed := slices.ContainsFunc(c.Suppressions, func(s Suppression) bool { return s.matches(f) })
	silenced := suppressed || silencedByComment(f)
	if silenced {
		key += " silenced" // another kernel may reach the same place, and not be silenced
	}
	if index, known := c.indices[key]; known {
		if index >= 0 {
			merge(&c.report.Findings[index], f)
		}
		return false
	}
	if c.indices == nil {
		c.indices = map[string]int{}
	}
	switch {
	case silenced:
		c.indices[key] = silencedMark
		c.report.Summary.Silenced++
	case c.MaxErrors > 0 && len(c.report.Findings) >= c.MaxErrors:
		c.indices[key] = omittedMark
		c.report.Summary.Omitted++
	default:
		c.indices[key] = len(c.report.Findings)
		c.report.Findings = append(c.report.Findings, f)
		return true
	}
	return false
}

func merge(into *plugins.Finding, f plugins.Finding) {
	into.Count += f.Count
	into.AtLeast = into.AtLeast || f.AtLeast
	into.Groups += f.Groups
	into.OfGroups += f.OfGroups
	if into.Elements != f.Elements {
		into.Elements = ""
	}
}

// identity is the same for repeats of a bug. Either access of a race may come first, so places
// are sorted. Programs built from strings may share a file name, so the line's text counts too.
func identity(f plugins.Finding) string {
	var places []string
	for _, l := range f.Locations {
		if l.Role != plugins.Declaration {
			places = append(places, fmt.Sprintf("%q:%d:%d %q %q", l.File, l.Line, l.Column, l.Instruction, l.Source))
		}
	}
	if len(places) == 0 || f.Locations[0].Line == 0 && f.Locations[0].Instruction == "" {
		places = append(places, f.Message)
	}
	slices.Sort(places)
	return string(f.Kind) + " " + strings.Join(places, " ")
}

// Errors returns the number of findings, with those that --max-errors left out.
func (r Report) Errors() int { return len(r.Findings) + r.Summary.Omitted }
