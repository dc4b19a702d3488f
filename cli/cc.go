package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/front/cc"
	"github.com/oclsim/oclsim/internal/front/devicecode"
	"github.com/oclsim/oclsim/internal/front/nvcc"
	"github.com/oclsim/oclsim/internal/front/toolkit"
)

func (a *app) ccCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cc [OPTION...] FILE...",
		Short: "Build a CUDA or HIP program for oclsim exec",
		Long: `Compile and link CUDA and HIP source with clang, into a program whose kernels run in oclsim.
It takes the command lines of nvcc and hipcc, and under oclsim exec it has their names.

  -c, -dc, -dlink, -lib, -shared, -run    compile, with relocatable device code, link it, ...
  -E, -M, -MM, -MD, -MMD, -MF, -MT, -MP   preprocess, list dependencies
  -o, -I, -D, -U, -include, -l, -L, -x    as for any compiler; -x takes c, c++, cu or hip
  -arch, -gencode, --offload-arch         the architecture: sm_80 by default, up to sm_89; gfx90a
  -std, -rdc, --default-stream            the language
  -ccbin, -Xcompiler, -Xlinker, -O, -g    the host's side; unknown options go there too
  --options-file FILE, @FILE              more options
  -v, --dryrun, --version                 show the commands, only show them, show the version
  --driver-mode=nvcc, =hipcc              as the first option: whose command line this is

Options that steer the vendor's code generator are ignored. It writes no PTX, cubin or fat binary.

Exit status: that of the compiler, linker or program that failed, or 2 for a bad command line.`,
		Example: `  oclsim cc app.cu -o app && oclsim exec -- ./app
  oclsim cc -dc a.cu b.cu && oclsim cc a.o b.o main.cpp -lcublas -o app
  oclsim cc --offload-arch=gfx1030 app.hip -o app`,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE:                  a.cc,
	}
}

func (a *app) cc(cmd *cobra.Command, args []string) error {
	command, err := cc.Parse(args)
	if err != nil {
		return err
	}
	if command.Query == nvcc.Help {
		return cmd.Help()
	}
	library, noLibrary := findDriver()
	kit, err := openToolkit(library)
	if err != nil {
		return err
	}
	driver := cc.Driver{Toolkit: kit, Version: version(), NoLibrary: noLibrary, Stdin: a.stdin, Stdout: a.stdout, Stderr: a.stderr}
	// A signal stops the compilers, and leaves time to remove their files.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err = driver.Run(ctx, command)
	if status, ok := errors.AsType[cc.Status](err); ok {
		return exitStatus(status)
	}
	return err
}

// openToolkit returns the toolkit whose compilers start this program.
func openToolkit(library string) (toolkit.Toolkit, error) {
	self, err := os.Executable()
	if err != nil {
		return toolkit.Toolkit{}, err
	}
	return toolkit.Open(self, library)
}

// warnOfForeignCode says how to rebuild a program that the vendor's compiler has built. It may be
// the command, or an argument of one such as env or timeout.
func (a *app) warnOfForeignCode(command string, args []string) {
	for _, path := range append([]string{command}, args...) {
		if compiler := devicecode.ForeignCompiler(path); compiler != "" {
			a.say("oclsim: %s was built by the real %s, so its kernels cannot be checked; "+
				"rebuild it with oclsim cc, or run its build under oclsim exec", path, compiler)
			return
		}
	}
}
