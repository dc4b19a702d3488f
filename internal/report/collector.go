// Package report gathers the findings of a run and renders them as text, JSON and SARIF.
package report

import (
	"sync"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Report is the outcome of a run. Its JSON form is the file that --report writes.
type Report struct {
	Findings []plugins.Finding `json:"findings"`
	Summary  Summary           `json:"summary"`

	omitted []plugins.Finding // past MaxErrors
}

// Result is what one launch found. The engine's result has the same fields, and converts to it.
type Result struct {
	Findings          []plugins.Finding
	GroupsRun, Groups uint64
	Stopped           []plugins.Location // where the work-items of a cancelled launch were
	Unreached         []program.Place    // the accesses that no work-item made
	SameValueWrites   []string           // the objects where unordered writes were excused for having one value
	Untried           string             // why it was not run in some other order that was due
	Hung              bool
}

// Collector merges the findings of any number of launches. Goroutines may share it.
//
// Silencing comes first, and sees each place and kernel by itself. What is left merges into bugs.
type Collector struct {
	MaxErrors    int // how many findings to report; 0 for all
	Suppressions []Suppression
	Skipped      []string // the checks that the launches leave out
	AsksOrders   bool     // the user wants them run in other orders, which otherwise are only tried
	Live         *Live    // if set, it is told of each new finding

	mu       sync.Mutex
	summary  Summary
	bugs     bugs
	silenced map[string]bool // by identity
	used     map[int]bool    // by index in Suppressions
}

// AddLaunch records a launch and what it found. It returns the findings that are new.
func (c *Collector) AddLaunch(kernel *program.Kernel, space workitem.Range, result Result) []plugins.Finding {
	launch := Summary{
		Launches: 1, Kernels: []string{kernel.Name},
		GroupsRun: result.GroupsRun, Groups: result.Groups, StoppedAt: result.Stopped,
		Unreached: unreachedIn(kernel, result.Unreached),
		Dialect:   kernel.Program.Target.Dialect, firstRange: space,
	}
	for _, object := range result.SameValueWrites {
		launch.SameValueWrites = append(launch.SameValueWrites, KernelObject{kernel.Name, object})
	}
	if result.Untried != "" {
		launch.Untried = []Untried{{Kernel: kernel.Name, Reason: result.Untried, Asked: c.AsksOrders}}
	}
	c.addSummary(launch)
	return c.Add(result.Findings...)
}

// AddLibraryCall records a call that does a library's work without a kernel, and whose operands were checked.
func (c *Collector) AddLibraryCall() { c.addSummary(Summary{LibraryCalls: 1}) }

// AddFailedBuilds records programs that did not compile or link.
func (c *Collector) AddFailedBuilds(count int) { c.addSummary(Summary{FailedBuilds: count}) }

// Add records findings that belong to no launch. It returns those that are new: at a place or in a
// kernel that it has not had, though perhaps with a cause that it has.
func (c *Collector) Add(findings ...plugins.Finding) (fresh []plugins.Finding) {
	c.mu.Lock()
	for _, f := range Flatten(findings) {
		if !c.silence(f) && c.bugs.add(f, c.MaxErrors) {
			fresh = append(fresh, f)
		}
	}
	c.mu.Unlock()
	if c.Live != nil {
		c.Live.Add(fresh...)
	}
	return fresh
}

// silence reports whether a comment or a suppression covers f, and counts it if so.
func (c *Collector) silence(f plugins.Finding) bool {
	if c.silenced == nil {
		c.silenced, c.used = map[string]bool{}, map[int]bool{}
	}
	if !silencedByComment(f) && !c.suppress(f) {
		return false
	}
	c.silenced[identity(f)] = true
	return true
}

func (c *Collector) suppress(f plugins.Finding) (matched bool) {
	for i, s := range c.Suppressions {
		if s.matches(f) {
			c.used[i] = true
			matched = true
		}
	}
	return matched
}

// Novelty returns a function that reports whether a finding is neither silenced nor one that it has had before.
func Novelty(suppressions []Suppression) func(plugins.Finding) bool {
	c := &Collector{Suppressions: suppressions}
	return func(f plugins.Finding) bool { return len(c.Add(f)) > 0 }
}

// Merge adds the report of another process.
func (c *Collector) Merge(other Report) {
	c.Add(other.Findings...)
	c.addSummary(other.Summary)
}

// Stop records why the run ended early: "timed out after 5s".
func (c *Collector) Stop(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.summary.Stopped = reason
	c.summary.Tolerated = false
}

func (c *Collector) addSummary(other Summary) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.summary.add(other)
}

// Report returns all that has been collected so far.
func (c *Collector) Report() Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.bugs.findings()
	r := Report{Findings: all}
	if c.MaxErrors > 0 && len(all) > c.MaxErrors {
		r.Findings, r.omitted = all[:c.MaxErrors], all[c.MaxErrors:]
	}
	own := Summary{Skipped: c.Skipped, Silenced: len(c.silenced), Omitted: len(r.omitted)}
	for i, s := range c.Suppressions {
		s.use.Used = c.used[i]
		own.Suppressions = append(own.Suppressions, s.use)
	}
	r.Summary.add(own)
	r.Summary.add(c.summary)
	r.Summary.Complete = r.Summary.isComplete()
	return r
}

// Errors returns the number of findings, with those that --max-errors left out.
func (r Report) Errors() int { return len(r.Findings) + r.Summary.Omitted }
