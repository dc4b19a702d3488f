package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/report/profiling"
	"github.com/oclsim/oclsim/plugins"
)

// profileFlags say what is measured besides the checks.
type profileFlags struct {
	profiles   []string
	coverage   string
	instCounts bool
	// data returns the measurements. It is nil until they have begun.
	data func() profiling.Data
}

// onTerminal is the value of a --profile that names no file.
const onTerminal = "-"

func (f *profileFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.profiles, "profile", nil, "print the costliest lines, or write a .html or .pprof `FILE`; may be repeated")
	flags.Lookup("profile").NoOptDefVal = onTerminal
	flags.StringVar(&f.coverage, "coverage", "", "write line and branch coverage to an lcov `FILE`, ending in .info or .lcov")
	flags.BoolVar(&f.instCounts, "inst-counts", false, "print how often each kind of instruction ran, after each launch")
}

// claim takes an argument as the file of a --profile that has none, if it is named like one. The
// flag's value is optional, so the parser has left it among the arguments.
func (f *profileFlags) claim(arg string) bool {
	i := slices.Index(f.profiles, onTerminal)
	if i < 0 || !profiling.IsProfile(arg) {
		return false
	}
	f.profiles[i] = arg
	return true
}

// claimAmong returns run's files less those claimed.
func (f *profileFlags) claimAmong(files []string) (rest []string) {
	for _, file := range files {
		if !f.claim(file) {
			rest = append(rest, file)
		}
	}
	return rest
}

// claimBeforeCommand goes on parsing exec's flags, which a profile's name has ended too soon.
func (f *profileFlags) claimBeforeCommand(cmd *cobra.Command, command []string) ([]string, error) {
	for cmd.ArgsLenAtDash() != 0 && len(command) > 0 && f.claim(command[0]) {
		if err := cmd.Flags().Parse(command[1:]); err != nil {
			return nil, usageError(cmd, err)
		}
		command = cmd.Flags().Args()
	}
	if len(command) == 0 || len(command) == 1 && f.claim(command[0]) {
		return nil, usageError(cmd, errors.New("no command is given"))
	}
	return command, nil
}

func (f *profileFlags) outputs() profiling.Outputs {
	o := profiling.Outputs{Coverage: f.coverage}
	for _, path := range f.profiles {
		if path == onTerminal {
			o.Summary = true
		} else {
			o.Profiles = append(o.Profiles, path)
		}
	}
	return o
}

func (f *profileFlags) wanted() profiling.Wanted {
	wanted := f.outputs().Wanted()
	wanted.InstCounts = f.instCounts
	return wanted
}

// start returns the plugins that measure launches in this process.
func (f *profileFlags) start() []plugins.Plugin {
	session := f.wanted().Start()
	f.data = session.Data
	return session.Plugins
}

func (f *profileFlags) write(findings []plugins.Finding, stderr io.Writer) error {
	if f.data == nil {
		return nil
	}
	text, err := f.outputs().Write(f.data(), findings)
	if text != "" {
		_, _ = io.WriteString(stderr, text) // the files and the exit status do not depend on it
	}
	return err
}
