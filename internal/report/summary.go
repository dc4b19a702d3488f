package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Summary says how much was run and checked.
type Summary struct {
	Complete  bool               `json:"complete"` // every work-group of every launch ran to its end, in each order asked for
	Launches  int                `json:"launches"`
	Kernels   []string           `json:"kernels,omitempty"`
	GroupsRun uint64             `json:"groups_run"`
	Groups    uint64             `json:"groups"`
	Skipped   []string           `json:"checks_left_out,omitempty"`
	Silenced  int                `json:"silenced,omitempty"`
	Omitted   int                `json:"omitted,omitempty"`   // findings past --max-errors
	Stopped   string             `json:"stopped,omitempty"`   // why the run ended early
	Tolerated bool               `json:"tolerated,omitempty"` // that reason alone does not fail the run
	StoppedAt []plugins.Location `json:"stopped_at,omitempty"`
	Unreached []Unreached        `json:"unreached,omitempty"`

	LibraryCalls int       `json:"library_calls,omitempty"` // of cuBLAS, which launch no kernel here
	FailedBuilds int       `json:"failed_builds,omitempty"`
	Untried      []Untried `json:"untried,omitempty"`

	SameValueWrites []KernelObject   `json:"same_value_writes,omitempty"`
	Suppressions    []SuppressionUse `json:"suppressions,omitempty"`

	Dialect    program.Dialect `json:"dialect,omitempty"` // of the first launch
	firstRange workitem.Range
}

// KernelObject is an object, by a kernel's name for it.
type KernelObject struct {
	Kernel string `json:"kernel"`
	Object string `json:"object"`
}

func (s *Summary) add(other Summary) {
	if s.Launches == 0 {
		s.Dialect = other.Dialect
		s.firstRange = other.firstRange
	}
	s.Launches += other.Launches
	s.LibraryCalls += other.LibraryCalls
	s.FailedBuilds += other.FailedBuilds
	s.Untried = union(s.Untried, other.Untried)
	s.addUnreached(other)
	s.Kernels = union(s.Kernels, other.Kernels)
	s.Skipped = union(s.Skipped, other.Skipped)
	s.SameValueWrites = union(s.SameValueWrites, other.SameValueWrites)
	s.addUses(other.Suppressions)
	s.GroupsRun += other.GroupsRun
	s.Groups += other.Groups
	s.Silenced += other.Silenced
	s.Omitted += other.Omitted
	if s.Stopped == "" || other.WasCutShort() && !s.WasCutShort() {
		s.Stopped = other.Stopped
		s.Tolerated = other.Tolerated
	}
	s.StoppedAt = append(s.StoppedAt, other.StoppedAt...)
}

// WasCutShort reports whether the run ended early for a reason that fails it.
func (s Summary) WasCutShort() bool { return s.Stopped != "" && !s.Tolerated }

// RanNothing reports whether no kernel and no routine of a library was run.
func (s Summary) RanNothing() bool { return s.Launches == 0 && s.LibraryCalls == 0 }

func (s Summary) isComplete() bool {
	return s.Stopped == "" && s.GroupsRun == s.Groups && !s.LacksAskedOrders()
}

// union appends the elements of more that list lacks.
func union[T comparable](list, more []T) []T {
	for _, element := range more {
		if !slices.Contains(list, element) {
			list = append(list, element)
		}
	}
	return list
}

// firstFew joins the start of a list, and counts the rest: "a, b, c and 2 more lines".
func firstFew(list []string, noun string) string {
	const mostShown = 3
	if len(list) <= mostShown {
		return strings.Join(list, ", ")
	}
	return strings.Join(list[:mostShown], ", ") + " and " + usertext.Count(len(list)-mostShown, "more "+noun)
}

// verdict is the summary line's opening. Only a whole run earns the words "no errors".
func (r Report) verdict() string {
	var seen int64
	var bound string
	for _, f := range Flatten(r.Findings) {
		seen += f.Count
		if f.AtLeast {
			bound = "at least "
		}
	}
	switch errors := r.Errors(); {
	case errors == 0 && !r.Summary.Complete:
		return "partial run: nothing found so far"
	case errors == 0:
		return "no errors"
	case seen > int64(errors) && r.Summary.Omitted == 0:
		return fmt.Sprintf("%s, seen %s%d times,", usertext.Count(errors, "error"), bound, seen)
	default:
		return usertext.Count(errors, "error")
	}
}

// scope says what ran: "in kernel diff (global size 1000, local size 100)".
func (s Summary) scope() string {
	calls := usertext.Count(s.LibraryCalls, "BLAS call")
	switch {
	case s.LibraryCalls == 0:
		return s.launchScope()
	case s.Launches == 0:
		return "in " + calls
	}
	return s.launchScope() + " and " + calls
}

func (s Summary) launchScope() string {
	if len(s.Kernels) != 1 {
		return fmt.Sprintf("in %s of %s", usertext.Count(s.Launches, "launch"), usertext.Count(len(s.Kernels), "kernel"))
	}
	switch {
	case s.Launches > 1 || s.firstRange.Dims == 0:
		return fmt.Sprintf("in %s of kernel %s", usertext.Count(s.Launches, "launch"), s.Kernels[0])
	case s.Dialect == program.C:
		return "in " + s.Kernels[0]
	}
	return fmt.Sprintf("in kernel %s (%s)", s.Kernels[0], s.Dialect.Sizes(s.firstRange))
}

// caveats lists whatever qualifies the verdict.
func (s Summary) caveats() string {
	var out strings.Builder
	if s.Stopped != "" {
		fmt.Fprintf(&out, "; %s", s.Stopped)
	}
	if s.FailedBuilds > 0 {
		fmt.Fprintf(&out, "; %s", s.FailedBuildsCaveat())
	}
	if s.GroupsRun < s.Groups {
		fmt.Fprintf(&out, "; %d of %s finished", s.GroupsRun, usertext.Count(s.Groups, s.Dialect.Words("group")))
	}
	for _, caveat := range s.untriedCaveats() {
		fmt.Fprintf(&out, "; %s", caveat)
	}
	if s.Omitted > 0 {
		fmt.Fprintf(&out, "; %d not shown (--max-errors)", s.Omitted)
	}
	if s.Silenced > 0 {
		fmt.Fprintf(&out, "; %d silenced", s.Silenced)
	}
	if unused := s.unusedSuppressions(); len(unused) > 0 {
		fmt.Fprintf(&out, "; %s unused", usertext.Count(len(unused), "suppression"))
	}
	if len(s.SameValueWrites) > 0 {
		fmt.Fprintf(&out, "; %s", s.sameValueCaveat())
	}
	if len(s.Skipped) > 0 {
		fmt.Fprintf(&out, "; checks left out: %s", strings.Join(s.Skipped, ", "))
	}
	return out.String()
}

// FailedBuildsCaveat warns of the programs that did not compile or link.
func (s Summary) FailedBuildsCaveat() string {
	return usertext.Count(s.FailedBuilds, "build") + " failed, whose kernels were not checked"
}

// sameValueCaveat warns that other inputs may turn writes that were excused into a race.
func (s Summary) sameValueCaveat() string {
	var names []string
	for _, w := range s.SameValueWrites {
		name := w.Object
		if len(s.Kernels) > 1 {
			name += " in " + w.Kernel
		}
		names = append(names, name)
	}
	return fmt.Sprintf("racing writes of the same value were excused on %s (%s): vary the inputs, or pass --strict",
		usertext.Count(len(names), "object"), firstFew(names, "object"))
}
