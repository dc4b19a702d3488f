package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// CheckPath returns an error unless path names a report file that can be written.
func CheckPath(path string) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".json" && ext != ".sarif" && path != "/dev/stdout" {
		return fmt.Errorf("cannot tell the format of the report %s: end its name in .json or .sarif", path)
	}
	return atomicfile.Check(path)
}

// WriteFile writes SARIF to a file named .sarif or .sarif.json, and JSON to any other. SARIF
// names the version of oclsim.
func (r Report) WriteFile(path, version string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".json"), ".sarif") {
			return writeJSON(w, r.sarif(version))
		}
		return writeJSON(w, r)
	})
}

const maxReportSize = 1 << 30

// ReadFile reads a report that was written as JSON.
func ReadFile(path string) (Report, error) {
	text, err := usertext.Read(path, maxReportSize)
	if err != nil {
		return Report{}, err
	}
	var file struct {
		Findings []plugins.Finding
		Summary  *Summary
	}
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		line := 1 + strings.Count(text[:offsetOf(err)], "\n")
		return Report{}, fmt.Errorf("%s:%d: this is not a JSON report: %w", path, line, err)
	}
	if file.Findings == nil || file.Summary == nil {
		return Report{}, fmt.Errorf("%s:1: this is not a report that --report FILE.json wrote: it lacks the findings or the summary", path)
	}
	r := Report{Findings: file.Findings, Summary: *file.Summary}
	if !r.isConsistent() {
		return Report{}, fmt.Errorf("%s:1: the report is damaged: a finding lacks its kind, or the counts do not agree", path)
	}
	return r, nil
}

// offsetOf returns how far the decoder had read when it failed.
func offsetOf(err error) int64 {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return syntax.Offset
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return mismatch.Offset
	}
	return 0
}

func (r Report) isConsistent() bool {
	s := r.Summary
	lacksKind := slices.ContainsFunc(Flatten(r.Findings), func(f plugins.Finding) bool { return f.Kind == "" })
	countsFit := min(s.Launches, s.LibraryCalls, s.FailedBuilds, s.Silenced, s.Omitted) >= 0 && s.GroupsRun <= s.Groups
	return !lacksKind && countsFit && s.Complete == s.isComplete()
}

func writeJSON[T Report | sarifLog](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
