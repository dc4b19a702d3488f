package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/debug/dap"
	"github.com/oclsim/oclsim/internal/debug/debugger"
)

func (a *app) dapCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "dap",
		Short: "Serve the debugger to an editor",
		Long: `Speak the Debug Adapter Protocol on standard input and output, for VS Code, Neovim and other editors.
A launch request names a "program" and, in "args", any further arguments of oclsim run.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return dap.Serve(a.stdin, a.stdout, func(args []string, session *debugger.Session, stdout, stderr io.Writer) int {
				inner := &app{plugins: a.plugins, stdout: stdout, stderr: stderr}
				return inner.status(inner.debuggee(session), args)
			})
		},
	}
}

// debuggee returns the command that an editor's launch request stands for.
func (a *app) debuggee(session *debugger.Session) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use: "oclsim run", Args: needFiles, SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.timeout != 0 {
				return errors.New("--timeout does not apply in an editor, which can pause the run")
			}
			return a.debug(cmd.Context(), &f, operandsOf(cmd, args), session, ignoreInterrupts)
		},
	}
	cmd.SetOut(a.stderr)
	f.register(cmd)
	return cmd
}

// ignoreInterrupts is for an editor, which pauses the run by a request.
func ignoreInterrupts() (stop func()) { return func() {} }
