package device

import (
	"fmt"
	"slices"
	"strings"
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

var checkNames = []string{"memory", "race", "divergence", "uninit", "arith"}

// ParseChecks reads a comma-separated list of check names, "all" or "none".
func ParseChecks(list string) (Checks, error) {
	var checks Checks
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		name = strings.TrimSpace(name)
		switch i := slices.Index(checkNames, name); {
		case i >= 0:
			checks |= 1 << i
		case name == "all":
			checks = AllChecks
		case name != "none":
			return 0, fmt.Errorf("no check is named %q: choose from %s, or all or none", name, strings.Join(checkNames, ", "))
		}
	}
	return checks, nil
}

func (c Checks) String() string {
	var names []string
	for i, name := range checkNames {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}
