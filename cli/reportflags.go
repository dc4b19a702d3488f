package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
)

// reportFlags say which findings are reported, and where.
type reportFlags struct {
	files, suppressions []string
	log, adopt          string
	maxErrors           uint32
	profile             profileFlags // registered only by the commands that have them
	live                *report.Live // nil unless findings are printed during the run
}

func (f *reportFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.files, "report", nil, "also write the findings to a .json or .sarif `FILE`; may be repeated")
	flags.StringVar(&f.log, "log", "", "write the text report to `FILE`, and only its summary to standard error")
	flags.StringArrayVar(&f.suppressions, "suppressions", nil, "silence the findings that `FILE` lists; may be repeated")
	flags.StringVar(&f.adopt, "write-suppressions", "", "add entries that silence this run's findings to `FILE`")
	flags.Uint32Var(&f.maxErrors, "max-errors", 1000, "show at most `N` findings; 0 for all")
}

// collector checks the flags, so that a mistake in them shows before the run.
func (f *reportFlags) collector(options device.Options) (*report.Collector, error) {
	c := &report.Collector{MaxErrors: int(f.maxErrors), Skipped: options.Skip.Names(), AsksOrders: options.AsksOrders()}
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
	if err := f.checkAdopt(); err != nil {
		return nil, err
	}
	if f.log != "" {
		return c, atomicfile.Check(f.log)
	}
	return c, nil
}

func (f *reportFlags) checkAdopt() error {
	if f.adopt == "" {
		return nil
	}
	if err := atomicfile.Check(f.adopt); err != nil {
		return err
	}
	if info, err := os.Stat(f.adopt); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot add suppressions to %s: it is not a plain file", f.adopt)
	}
	if _, err := report.ReadSuppressions(f.adopt); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// startLive starts the clock after which findings go to out as they happen, and write does not
// repeat them. The result takes those that found has yet to be given. With --log it prints nothing.
func (f *reportFlags) startLive(found *report.Collector, out io.Writer, style report.Text) *report.Live {
	live := found.StartLive(out, style)
	if f.log != "" {
		live.Close()
	}
	f.live = live
	return live
}

// write writes a report everywhere that it is wanted. It returns exitFindings if there are any.
func (f *reportFlags) write(r report.Report, stderr io.Writer) error {
	style := report.TextFor(stderr)
	if f.live != nil {
		style.Shown = f.live.Close()
	}
	failures := []error{f.profile.write(r.Findings, stderr)}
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
	if f.adopt != "" {
		failures = append(failures, f.writeSuppressions(r, stderr))
	}
	if err := errors.Join(failures...); err != nil || r.Errors() == 0 {
		return err
	}
	return exitFindings
}

func (f *reportFlags) writeSuppressions(r report.Report, stderr io.Writer) error {
	added, err := r.AppendSuppressions(f.adopt)
	if err != nil {
		return err
	}
	note := fmt.Sprintf("oclsim: added %s to %s; pass it to --suppressions", usertext.Count(added, "suppression"), f.adopt)
	_, _ = io.WriteString(stderr, usertext.EscapeLines(note)) // the file is written all the same
	return nil
}

// writeWhole is write for a run that is clean only if it was not stopped, and had every order that was asked for.
func (f *reportFlags) writeWhole(r report.Report, stderr io.Writer) error {
	err := f.write(r, stderr)
	if err == nil && (r.Summary.WasCutShort() || r.Summary.LacksAskedOrders()) {
		return exitCouldNotRun
	}
	return err
}
