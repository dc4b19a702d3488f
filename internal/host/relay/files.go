package relay

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/report/profiling"
)

// The files that a process may leave in the folder.
const (
	outcomeSuffix  = ".json"
	measuredSuffix = ".measured" // its profile and coverage
	forkedSuffix   = ".forked"   // see Recorder.ForkMarker
	partialSuffix  = ".part"     // one of the others, while it is being written
)

// writeJSON replaces a file in one step, so that a crash leaves the last whole one.
func writeJSON[T outcome | profiling.Data](path string, content T) error {
	text, err := json.Marshal(content)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+partialSuffix, text, 0o666); err != nil {
		return err
	}
	return os.Rename(path+partialSuffix, path)
}

// readJSON reads a file that writeJSON wrote. What names its content, for an error.
func readJSON[T outcome | profiling.Data](path, what string, content *T) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, content); err != nil {
		return fmt.Errorf("the %s of a process is damaged: %w", what, err)
	}
	return nil
}

// Gather merges the files that processes left in a folder into a collector.
func Gather(folder string, into *report.Collector) (remarks Remarks, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return remarks, err
	}
	for _, entry := range entries {
		switch filepath.Ext(entry.Name()) {
		case forkedSuffix:
			const failure = "a process was forked after its parent had used the device, and its own calls were refused; " +
				"start the child with exec, or for OpenCL fork before the first call"
			remarks.add(Remarks{Failures: []string{failure}})
		case partialSuffix:
			remarks.add(Remarks{Gaps: []string{"a process could not finish saving its report"}})
		case outcomeSuffix:
			o, err := readOutcome(filepath.Join(folder, entry.Name()))
			if err != nil {
				return remarks, err
			}
			o.mergeInto(into, &remarks)
		}
	}
	return remarks, nil
}

func readOutcome(path string) (o outcome, err error) {
	err = readJSON(path, "report", &o)
	return o, err
}

func (o outcome) mergeInto(found *report.Collector, remarks *Remarks) {
	found.Merge(o.Report)
	remarks.add(o.Remarks)
	for _, launch := range o.Running {
		summary := report.Summary{Launches: 1, Kernels: []string{launch.Kernel}}
		found.Merge(report.Report{Findings: launch.Findings, Summary: summary})
		remarks.add(Remarks{Gaps: []string{fmt.Sprintf("a launch of kernel %s did not finish", launch.Kernel)}})
	}
}
