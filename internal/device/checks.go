package device

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/arith"
	"github.com/oclsim/oclsim/plugins/divergence"
	"github.com/oclsim/oclsim/plugins/memcheck"
	"github.com/oclsim/oclsim/plugins/race"
	"github.com/oclsim/oclsim/plugins/restrict"
	"github.com/oclsim/oclsim/plugins/uninit"
)

// Checks is a set of the built-in checks. Traps and hangs are always reported.
type Checks uint8

// The checks.
const (
	CheckMemory Checks = 1 << iota
	CheckRace
	CheckDivergence
	CheckUninit
	CheckArith

	AllChecks = CheckMemory | CheckRace | CheckDivergence | CheckUninit | CheckArith
)

type builtinCheck struct {
	check  Checks
	plugin func(Options) plugins.Plugin
}

// builtinChecks lists the checks in the order in which they hear of events. Each goes by its plugin's name,
// which the rows of one check share.
var builtinChecks = [...]builtinCheck{
	{CheckMemory, func(Options) plugins.Plugin { return memcheck.Plugin{} }},
	{CheckMemory, func(o Options) plugins.Plugin { return restrict.Plugin{Strict: o.Strict} }},
	{CheckRace, func(o Options) plugins.Plugin { return race.Plugin{Strict: o.Strict} }},
	{CheckDivergence, func(Options) plugins.Plugin { return divergence.Plugin{} }},
	{CheckUninit, func(o Options) plugins.Plugin { return uninit.Plugin{Chained: o.Chained, Strict: o.Strict} }},
	{CheckArith, func(o Options) plugins.Plugin { return arith.Plugin{Strict: o.Strict} }},
}

func (c builtinCheck) name() string { return c.plugin(Options{}).Name() }

// ParseChecks reads a comma-separated list of check names, "all" or "none".
func ParseChecks(list string) (Checks, error) {
	var checks Checks
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(builtinChecks[:], func(c builtinCheck) bool { return c.name() == name })
		switch {
		case i >= 0:
			checks |= builtinChecks[i].check
		case name == "all":
			checks = AllChecks
		case name != "none":
			return 0, fmt.Errorf("no check is named %q: choose from %s, or all or none", name, strings.Join(AllChecks.Names(), ", "))
		}
	}
	return checks, nil
}

// Names returns the name of each check in the set.
func (c Checks) Names() (names []string) {
	for _, builtin := range builtinChecks {
		if c&builtin.check != 0 {
			names = append(names, builtin.name())
		}
	}
	return slices.Compact(names)
}

func (c Checks) String() string { return cmp.Or(strings.Join(c.Names(), ","), "none") }
