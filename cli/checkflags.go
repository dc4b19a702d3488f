package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// checkFlags say how kernels are run and checked.
type checkFlags struct {
	checks                   string
	dataRaces, uninitialized bool
	strict, uniformWrites    bool
	quick                    bool
	threads, subGroupSize    uint16
}

func (f *checkFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.checks, "checks", "all", "the checks to run: a `LIST` of memory, race, divergence, uninit, arith; or all or none")
	flags.BoolVar(&f.strict, "strict", false, "also report racing writes of the same value, and the first read of a compare-and-swap loop")
	flags.BoolVarP(&f.quick, "quick", "q", false, "run only the first and the last work-group")
	flags.Uint16Var(&f.threads, "num-threads", 0, "run on `N` threads (default one for each core)")
	flags.Uint16Var(&f.subGroupSize, "sub-group-size", 0, "put `N` work-items in a sub-group or warp (default the target's own)")
	flags.BoolVar(&f.dataRaces, "data-races", false, "add race to --checks")
	flags.BoolVar(&f.uninitialized, "uninitialized", false, "add uninit to --checks")
	flags.BoolVar(&f.uniformWrites, "uniform-writes", false, "the same as --strict")
	hide(cmd, "data-races", "uninitialized", "uniform-writes")
	complete(cmd, "checks", cobra.FixedCompletions([]string{"all", "none", "memory", "race", "divergence", "uninit", "arith"}, cobra.ShellCompDirectiveNoFileComp))
}

func (f *checkFlags) options(extra []plugins.Plugin) (device.Options, error) {
	const maxSubGroupSize = 64
	checks, err := device.ParseChecks(f.checks)
	if err != nil {
		return device.Options{}, fmt.Errorf("--checks: %w", err)
	}
	if f.dataRaces {
		checks |= device.CheckRace
	}
	if f.uninitialized {
		checks |= device.CheckUninit
	}
	if n := f.subGroupSize; n > maxSubGroupSize || n&(n-1) != 0 {
		return device.Options{}, fmt.Errorf("--sub-group-size is a power of two up to %d, not %d", maxSubGroupSize, n)
	}
	return device.Options{
		Skip: device.AllChecks &^ checks, Strict: f.strict || f.uniformWrites,
		Options: interp.Options{Quick: f.quick, Threads: int(f.threads), SubGroupSize: int(f.subGroupSize), Plugins: extra},
	}, nil
}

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
