// Speed prints the tables of docs/performance.md, from folders of .sim workloads.
//
//	go run ./tools/speed oclgrind testdata/bench testdata/workloads
//	go run ./tools/speed native testdata/irregular testdata/uneven testdata/large
//	go run ./tools/speed cliffs --scale 1,10 testdata/cliffs
//	go run ./tools/speed threads --scale 100 testdata/workloads
//	go run ./tools/speed export --scale 100 --to compiled testdata/workloads
//
// It fails if oclsim gives a wrong verdict, or results that differ from a peer's. A peer that cannot
// run a workload only leaves a note.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout, stderr io.Writer) error {
	root := &cobra.Command{
		Use:               "speed",
		Short:             "Time oclsim on folders of .sim workloads, or on single ones",
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(oclgrindCommand(), nativeCommand(), cliffsCommand(), threadsCommand(), exportCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return root.Execute()
}

// A measurement is a subcommand that prints a table for each folder and scale, with a row for each workload.
type measurement struct {
	runner
	scales  []int
	threads int // 0 for a measurement that chooses them itself
	measure func(workload) (row, error)
	summary func([]row) string // of a table; optional
}

// everyCore is the default of the measurements that use the whole machine.
var everyCore = runtime.NumCPU()

// command returns the subcommand, whose flags default to the values that m has.
func (m *measurement) command(name, short string) *cobra.Command {
	cmd := &cobra.Command{Use: name + " FOLDER...", Short: short, Args: needWorkloads}
	flags := cmd.Flags()
	flags.StringVar(&m.oclsim, "oclsim", "", "time this `binary`, and build none")
	flags.BoolVar(&m.purego, "purego", false, "build oclsim with the portable loops alone")
	flags.IntVar(&m.runs, "runs", m.runs, "the `number` of timed runs of each kind")
	flags.DurationVar(&m.limit, "limit", 90*time.Second, "stop any process after this `time`")
	flags.IntSliceVar(&m.scales, "scale", []int{1}, "run at these `multiples` of the size")
	if m.threads > 0 {
		flags.IntVar(&m.threads, "threads", m.threads, "the `number` of threads")
	} else {
		m.threads = 1
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		return m.run(paths, cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	return cmd
}

func needWorkloads(_ *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name a folder of .sim files, such as testdata/bench, or one file; --help lists the flags")
	}
	return nil
}

func (m *measurement) checkFlags() error {
	switch {
	case slices.Min(append([]int{m.runs, m.threads}, m.scales...)) < 1 || m.limit <= 0:
		return errors.New("--runs, --threads, --scale and --limit must be positive")
	case m.purego && m.oclsim != "":
		return errors.New("--purego says how to build oclsim, and --oclsim builds none")
	}
	return nil
}

func (m *measurement) run(paths []string, stdout, progress io.Writer) (err error) {
	if err := m.checkFlags(); err != nil {
		return err
	}
	suites := make([][]workload, len(paths))
	for i, path := range paths {
		suites[i], err = findWorkloads(path)
		if err != nil {
			return err
		}
	}
	m.scratch, err = os.MkdirTemp("", "oclsim-speed")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(m.scratch)) }()
	m.scratch, err = filepath.Abs(m.scratch)
	if err != nil {
		return err
	}
	if err := m.findOclsim(); err != nil {
		return err
	}

	var failures []error
	for i, suite := range suites {
		for _, scale := range m.scales {
			rows, err := m.measureSuite(suite, scale, progress)
			failures = append(failures, err)
			if err := m.print(stdout, paths[i], scale, rows); err != nil {
				return err
			}
		}
	}
	return errors.Join(failures...)
}

// measureSuite goes on after a failure, and returns the rows of the other workloads.
func (m *measurement) measureSuite(suite []workload, scale int, progress io.Writer) ([]row, error) {
	var rows []row
	var failures []error
	for _, w := range suite {
		_, _ = fmt.Fprintln(progress, w.path)
		r, err := m.measureAt(w, scale)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", w.path, err))
			continue
		}
		rows = append(rows, r)
	}
	return rows, errors.Join(failures...)
}

func (m *measurement) measureAt(w workload, scale int) (row, error) {
	scaled, err := w.scaled(scale)
	if err != nil {
		return row{}, err
	}
	r, err := m.measure(scaled)
	r.name = w.name
	if scale > 1 && !w.scales() {
		r.notes = append(r.notes, "it has only one size")
	}
	return r, err
}

func (m *measurement) print(w io.Writer, title string, scale int, rows []row) error {
	if scale > 1 {
		title += fmt.Sprintf(", at %d times the size", scale)
	}
	text := "### " + title + "\n\n" + table(rows)
	if m.summary != nil {
		text += m.summary(rows) + "\n\n"
	}
	_, err := io.WriteString(w, text)
	return err
}
