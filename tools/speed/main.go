// Speed prints the tables of docs/performance.md: oclsim beside Oclgrind and PoCL on folders of
// .sim workloads.
//
//	go run ./tools/speed testdata/bench testdata/workloads
//
// The simulators are timed as whole processes, without their dumps; oclsim's time is the median of
// several runs with a warm compile cache, and Oclgrind runs once. PoCL's time is the kernel's alone.
// A further run of each gives the dumps, which must agree. A missing tool leaves its columns empty.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/pflag"
)

type settings struct {
	oclsim    string // the binary; built if empty
	purego    bool
	oclgrind  string // empty to leave it out
	assembler string // makes bitcode that Oclgrind reads
	python    string // empty to leave PoCL out
	threads   []int
	scales    []int
	runs      int
	patience  time.Duration
	scratch   string
}

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout, stderr io.Writer) (err error) {
	s, paths, err := parseFlags(args, stderr)
	if err != nil {
		return err
	}
	suites := make([][]workload, len(paths))
	for i, path := range paths {
		suites[i], err = findWorkloads(path)
		if err != nil {
			return err
		}
	}
	s.scratch, err = os.MkdirTemp("", "oclsim-speed")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.scratch)) }()
	if err := s.findOclsim(); err != nil {
		return err
	}

	var failures []error
	for i, suite := range suites {
		var results []result
		for _, w := range suite {
			_, _ = fmt.Fprintln(stderr, w.path)
			if r, err := s.measure(w); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", w.path, err))
			} else {
				results = append(results, r)
			}
		}
		if _, err := fmt.Fprintf(stdout, "### %s\n\n%s", paths[i], s.tables(results)); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func parseFlags(args []string, stderr io.Writer) (s settings, paths []string, err error) {
	flags := pflag.NewFlagSet("speed", pflag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&s.oclsim, "oclsim", "", "time this `binary`, and build none")
	flags.BoolVar(&s.purego, "purego", false, "build oclsim with the portable loops alone")
	flags.StringVar(&s.oclgrind, "oclgrind", "oclgrind-kernel", "Oclgrind's `command`; empty to leave it out")
	flags.StringVar(&s.assembler, "llvm-as", "llvm-as-14", "the assembler `command` of Oclgrind's LLVM version, for workloads in IR")
	flags.StringVar(&s.python, "python", "/usr/bin/python3", "a Python `command` with pyopencl; empty to leave PoCL out")
	flags.IntSliceVar(&s.threads, "threads", []int{1},
		"thread `counts`: every tool gets the first, and oclsim is timed again with the others")
	flags.IntSliceVar(&s.scales, "scale", nil,
		"also time oclsim at these `multiples` of the size, on workloads with \""+scaleMark+"\" lines")
	flags.IntVar(&s.runs, "runs", 5, "the `number` of runs whose median is oclsim's or PoCL's time")
	flags.DurationVar(&s.patience, "patience", 90*time.Second, "how long Oclgrind may take with every check; it never finishes some locks")
	if err := flags.Parse(args); err != nil {
		return s, nil, err
	}
	for _, n := range slices.Concat([]int{s.runs}, s.threads, s.scales) {
		if n < 1 {
			return s, nil, errors.New("--runs, --threads and --scale take positive numbers")
		}
	}
	switch {
	case flags.NArg() == 0:
		return s, nil, errors.New("name a folder of .sim files, such as testdata/bench, or one file; --help lists the flags")
	case s.purego && s.oclsim != "":
		return s, nil, errors.New("--purego says how to build oclsim, and --oclsim builds none")
	}
	return s, flags.Args(), nil
}

// findOclsim builds oclsim unless one was named, and makes its path absolute.
func (s *settings) findOclsim() (err error) {
	if s.oclsim != "" {
		s.oclsim, err = exec.LookPath(s.oclsim)
		if err == nil {
			s.oclsim, err = filepath.Abs(s.oclsim)
		}
		return err
	}
	s.oclsim = filepath.Join(s.scratch, "oclsim")
	tags := "-tags="
	if s.purego {
		tags += "purego"
	}
	build := exec.Command("go", "build", tags, "-o", s.scratch, "github.com/oclsim/oclsim/cmd/oclsim")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build oclsim: %w\n%s", err, out)
	}
	return nil
}
