package launch

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
)

// FlagSet is what the standard library's flag sets and pflag's have in common.
type FlagSet interface {
	BoolVar(p *bool, name string, value bool, usage string)
	IntVar(p *int, name string, value int, usage string)
	StringVar(p *string, name string, value string, usage string)
}

// OptionFlags are the flags that say what a run checks. The commands take them, and so do the
// comments of a test case.
type OptionFlags struct {
	// Options is filled as the flags are parsed, but for Skip and Seed, which Resolve sets.
	device.Options

	checks string
	seed   int
}

// Register adds the flags to a set. Those that are not given keep the values that they have.
func (f *OptionFlags) Register(flags FlagSet) {
	flags.StringVar(&f.checks, "checks", cmp.Or(f.checks, "all"),
		"the checks to run: a `LIST` of "+strings.Join(device.AllChecks.Names(), ", ")+"; or all or none")
	flags.BoolVar(&f.Strict, "strict", f.Strict,
		"also report what good code often does, such as racing writes of one value and overflows that are only stored")
	flags.BoolVar(&f.NaN, "nan", f.NaN, "also report the operation that first makes a NaN or an infinity, if that is stored or printed")
	flags.IntVar(&f.Schedules, "schedules", f.Schedules,
		"check each launch in `N` orders of groups, warps and lanes (default 2 where groups order one another, otherwise 1)")
	flags.IntVar(&f.seed, "seed", f.seed, "run in only the order `N`, which a finding names")
	flags.BoolVar(&f.Deterministic, "deterministic", f.Deterministic, "also report results that differ between orders (8, without --schedules)")
	flags.IntVar(&f.SubGroupSize, "sub-group-size", f.SubGroupSize,
		"put `N` work-items in a sub-group or warp (default the target's own)")
}

// Resolve checks the parsed flags, and completes Options.
func (f *OptionFlags) Resolve() error {
	const maxSubGroupSize = 64
	checks, err := device.ParseChecks(f.checks)
	if err != nil {
		return fmt.Errorf("--checks: %w", err)
	}
	f.Skip = device.AllChecks &^ checks
	switch {
	case f.seed < 0 || f.Schedules < 0:
		return errors.New("--seed and --schedules take a number that is not negative")
	case f.seed > 0 && (f.Schedules > 1 || f.Deterministic):
		return errors.New("--seed runs one order, so it cannot go with --schedules or --deterministic")
	}
	f.Seed = uint64(f.seed)
	if n := f.SubGroupSize; n < 0 || n > maxSubGroupSize || n&(n-1) != 0 {
		return fmt.Errorf("--sub-group-size is a power of two up to %d, not %d", maxSubGroupSize, n)
	}
	return nil
}
