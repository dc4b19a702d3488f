package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
)

// reportFlags say which findings are reported, and where.
type reportFlags struct {
	files, suppressions []string
	log                 string
	maxErrors           uint32
	profile             profileFlags // registered only by the commands that have them
}

func (f *reportFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.files, "report", nil, "also write the findings to a .json or .sarif `FILE`; may be repeated")
	flags.StringVar(&f.log, "log", "", "write the text report to `FILE`, and only its summary to standard error")
	flags.StringArrayVar(&f.suppressions, "suppressions", nil, "silence the findings that `FILE` lists; may be repeated")
	flags.Uint32Var(&f.maxErrors, "max-errors", 1000, "show at most `N` findings; 0 for all")
}

// collector checks the flags, so that a mistake in them shows before the run.
func (f *reportFlags) collector(skipped device.Checks) (*report.Collector, error) {
	c := &report.Collector{MaxErrors: int(f.maxErrors), Skipped: skipped.Names()}
	for _, path := range f.suppressions {
		list, err := report.ReadSuppressions(path)
		if err != nil {
			return nil, err
		}
		c.Suppressions = append(c.Suppressions, list...)
	}
	for _, path := range f.files {
		if err := report.CheckPath(path); err != nil {
			return nil, err
		}
	}
	if err := f.profile.outputs().Check(); err != nil {
		return nil, err
	}
	if f.log != "" {
		return c, atomicfile.Check(f.log)
	}
	return c, nil
}

// write writes a report everywhere that it is wanted. It returns exitFindings if there are any.
func (f *reportFlags) write(r report.Report, stderr io.Writer) error {
	failures := []error{f.profile.write(r.Findings, stderr)}
	style := report.TextFor(stderr)
	render := style.Report
	if f.log != "" {
		err := atomicfile.WriteBytes(f.log, []byte(report.Text{}.Report(r)))
		failures = append(failures, err)
		if err == nil {
			render = style.Summary
		}
	}
	_, _ = io.WriteString(stderr, render(r)) // the exit status still tells
	for _, path := range f.files {
		failures = append(failures, r.WriteFile(path, version()))
	}
	if err := errors.Join(failures...); err != nil || r.Errors() == 0 {
		return err
	}
	return exitFindings
}
