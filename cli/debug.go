package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/debug/repl"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
)

func (a *app) debugCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "debug FILE... [-- ARG...]",
		Short: "Step through kernels, forwards and backwards",
		Long: `Run kernels as oclsim run does, in a debugger that stops before the first line and at every finding.
Its commands follow gdb's; write help at the prompt. They may also come from a pipe.

` + argumentHelp,
		Example: `  oclsim debug saxpy.sim
  printf 'break 12 if i == 40\ncontinue\ninfo locals\n' | oclsim debug saxpy.sim`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			f.interactive = true
			return a.runOrDebug(cmd, &f, args)
		},
	}
	f.register(cmd)
	cmd.Flags().Lookup("timeout").Usage = "interrupt any command that runs for longer than `TIME`, such as 30s"
	cmd.Flags().BoolVar(&f.echo, "echo", false, "repeat the commands that come from a pipe, to make a transcript")
	return cmd
}

func (a *app) debugInTerminal(ctx context.Context, f *runFlags, given operands) error {
	terminal := repl.New(repl.Options{Input: a.stdin, Output: a.stdout, Echo: f.echo, Timeout: time.Duration(f.timeout)})
	return a.debug(ctx, f, given, terminal.Session, terminal.Listen)
}

// A handler takes over a signal until stop is called.
type handler func() (stop func())

// debug is run under a debugger. While kernels run, handleInterrupts gives Ctrl-C to the front end.
func (a *app) debug(ctx context.Context, f *runFlags, given operands, session *debugger.Session, handleInterrupts handler) error {
	execute := func(ctx context.Context, job workload, options device.Options, found *report.Collector) (bool, error) {
		session.Launches = job.Count()
		session.Wanted = report.Novelty(found.Suppressions)
		options.Debugger = session
		options.Stdout = a.stdout
		stop := handleInterrupts()
		defer stop()
		return job.Execute(ctx, options, found)
	}
	return a.runWith(ctx, f, given, execute)
}
