package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/launch"
)

// checkFlags say how kernels are run and checked.
type checkFlags struct {
	launch.OptionFlags
	// Oclgrind's flags can only add to what the others say, in whatever order they come.
	dataRaces, uninitialized, uniformWrites bool
}

func (f *checkFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.Register(flags)
	flags.BoolVarP(&f.Quick, "quick", "q", false, "run only the first and the last work-group or block")
	flags.Var((*threadsFlag)(&f.Threads), "num-threads", "run on `N` threads (default one for each core)")
	flags.BoolVar(&f.dataRaces, "data-races", false, "add race to --checks")
	flags.BoolVar(&f.uninitialized, "uninitialized", false, "add uninit to --checks")
	flags.BoolVar(&f.uniformWrites, "uniform-writes", false, "the same as --strict")
	hide(cmd, "data-races", "uninitialized", "uniform-writes")
	lists := append([]string{"all", "none"}, device.AllChecks.Names()...)
	complete(cmd, "checks", cobra.FixedCompletions(lists, cobra.ShellCompDirectiveNoFileComp))
}

// options checks the flags, and returns what they say.
func (f *checkFlags) options() (device.Options, error) {
	if err := f.Resolve(); err != nil {
		return device.Options{}, err
	}
	if f.dataRaces {
		f.Skip &^= device.CheckRace
	}
	if f.uninitialized {
		f.Skip &^= device.CheckUninit
	}
	if f.uniformWrites {
		f.Strict = true
	}
	return f.Options, nil
}

// threadsFlag is a number of threads, up to 65,535.
type threadsFlag int

func (f *threadsFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 0, 16)
	*f = threadsFlag(n)
	return err
}

func (f *threadsFlag) String() string { return strconv.Itoa(int(*f)) }
func (f *threadsFlag) Type() string   { return "threads" }

// hide keeps flags out of the help. They are Oclgrind's names, which the manual lists.
func hide(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().Lookup(name).Hidden = true
	}
}

func complete(cmd *cobra.Command, flag string, f cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, f); err != nil {
		panic(err)
	}
}
