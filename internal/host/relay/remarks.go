package relay

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// maxRemarks bounds the remarks of each sort that one process keeps.
const maxRemarks = 100

// Remarks are what there is to say besides findings.
type Remarks struct {
	Failures []string // what oclsim could not run
	Gaps     []string // what it ran but did not check
	Notes    []string
	// FailedBuilds holds the first error of each program that did not compile or link.
	FailedBuilds []string
	// Quit says that the user of the debugger ended the run, which accounts for any gap.
	Quit bool
}

// add keeps the remarks that are new, and returns them.
func (r *Remarks) add(other Remarks) (fresh Remarks) {
	fresh.Failures = addNew(&r.Failures, other.Failures)
	fresh.Gaps = addNew(&r.Gaps, other.Gaps)
	fresh.Notes = addNew(&r.Notes, other.Notes)
	fresh.FailedBuilds = addNew(&r.FailedBuilds, other.FailedBuilds)
	r.Quit = r.Quit || other.Quit
	return fresh
}

func addNew(kept *[]string, texts []string) (added []string) {
	for _, text := range texts {
		if len(*kept) < maxRemarks && !slices.Contains(*kept, text) {
			*kept = append(*kept, text)
			added = append(added, text)
		}
	}
	return added
}

// String returns a line for each remark.
func (r Remarks) String() (text string) {
	for _, reason := range r.FailedBuilds {
		text += "oclsim: a build failed: " + usertext.Escape(reason) + "\n"
	}
	for _, remark := range slices.Concat(r.Notes, r.Gaps, r.Failures) {
		text += "oclsim: " + remark + "\n"
	}
	return text
}
