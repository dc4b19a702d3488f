package testenv

import (
	"flag"
	"strconv"
	"testing"
)

// Seed makes rapid's property tests repeat, with the given number of checks each, unless the
// command line says otherwise. Call it from TestMain.
func Seed(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
