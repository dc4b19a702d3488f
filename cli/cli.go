// Package cli is the oclsim command. Call Main with plugins to build a binary with checks of your own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// exitStatus is an error that ends the command silently, since all has been said.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	exitFindings    exitStatus = 1
	exitCouldNotRun exitStatus = 2
)

// gcPercent trades a little memory for time: most runs end before their first collection.
const gcPercent = 300

// Main runs the command line with the given plugins beside the built-in checks. It exits with 0
// for a clean run, 1 if there were findings, and 2 if it could not run.
func Main(extra ...plugins.Plugin) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	a := &app{plugins: extra, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.main(os.Args[1:]))
}

// Command returns the tree of commands and their help, for tools that document them.
func Command() *cobra.Command { return new(app).rootCommand() }

// app is what every command shares.
type app struct {
	plugins        []plugins.Plugin
	stdin          io.Reader
	stdout, stderr io.Writer
}

func (a *app) main(args []string) int {
	if len(args) > 0 && looksLikePath(args[0]) { // as Oclgrind is called
		a.say("oclsim: %s is not a command; write oclsim run FILE for kernels, or oclsim exec -- PROGRAM for an OpenCL program", args[0])
		return int(exitCouldNotRun)
	}
	return a.status(a.rootCommand(), args)
}

func looksLikePath(arg string) bool {
	return strings.ContainsAny(arg, "./") && !strings.HasPrefix(arg, "-")
}

// status runs a command, and returns its exit status.
func (a *app) status(root *cobra.Command, args []string) (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			a.say("oclsim: internal error: %v", fault)
			a.say("This is a fault in oclsim, not in your kernel. Please report it with the command, its files and this text.\n\n"+
				"oclsim %s\n%s", version(), debug.Stack())
			status = int(exitCouldNotRun)
		}
	}()
	root.SetArgs(args)
	err := root.Execute()
	if code, silent := errors.AsType[exitStatus](err); silent || err == nil {
		return int(code)
	}
	a.say("oclsim: %v", err)
	return int(exitCouldNotRun)
}

// say writes lines to standard error. They may quote users' files, so they are escaped.
func (a *app) say(format string, args ...any) {
	_, _ = io.WriteString(a.stderr, usertext.EscapeLines(fmt.Sprintf(format, args...))) // there is nowhere left to report a failure
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "oclsim",
		Short: "Run GPU kernels on the CPU and find their bugs",
		Long: `oclsim runs OpenCL, CUDA and HIP kernels on the CPU, and reports data races, invalid memory
accesses, barrier divergence and uninitialised values.

Exit status: 0 if nothing was found, 1 if there were findings, 2 if it could not run.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		a.runCommand(),
		a.debugCommand(),
		a.dapCommand(),
		a.execCommand(),
		a.ccCommand(),
		a.inspectCommand(),
		a.mergeCommand(),
		a.versionCommand(),
	)
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// needFiles checks that a command is given something to load.
func needFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usageError(cmd, errors.New("no file is given"))
	}
	return nil
}
