package command_test

import (
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

func TestLibrarysKernelLeadsWithItsLaunch(t *testing.T) {
	const library, own = "/opt/thrust/copy.h", "app.cu"
	at := func(file string, line int, role plugins.Role) plugins.Location {
		return plugins.Location{Place: program.Place{File: file, Line: line}, Role: role}
	}
	for first, want := range map[string][]int{library: {4, 2, 1}, own: {1, 2, 3, 4}} {
		race := []plugins.Location{
			at(first, 1, plugins.Primary), at(library, 2, plugins.Other), at(first, 3, plugins.Caller), at(own, 4, plugins.HostCall),
		}
		locations := command.LeadWithHost(race)
		hasLine := func(l plugins.Location, line int) bool { return l.Line == line }
		if !slices.EqualFunc(locations, want, hasLine) || locations[0].Role != plugins.Primary {
			t.Errorf("in %s: got %v, want lines %v", first, locations, want)
		}
	}
}
