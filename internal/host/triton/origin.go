package triton

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// An origin is where in Python a call was made.
type origin struct {
	Frames []frame // innermost first
	Test   string  // as pytest names the one that is running: "test_add.py::test_sizes[3] (call)"
}

type frame struct {
	program.Place
	Package string // the top-level one of its module
}

// isLibrary reports whether a frame is of no use to the user.
func (f frame) isLibrary() bool {
	libraries := []string{"_oclsim", "triton", "torch", "pytest", "_pytest", "pluggy", "xdist", "execnet"}
	startsPytest := strings.HasSuffix(f.File, "/pytest/__main__.py") || strings.HasSuffix(f.File, "/bin/pytest")
	return startsPytest || slices.Contains(libraries, f.Package)
}

// Locations implements queue.Origin.
func (o origin) Locations() []plugins.Location {
	var places []program.Place
	for _, f := range o.Frames {
		if !f.isLibrary() {
			places = append(places, f.Place)
		}
	}
	return callstack.Locate(places)
}

// launchNotes is command.LaunchNotes that also names the test.
func (o origin) launchNotes(k *program.Kernel) []plugins.Location {
	notes := command.LaunchNotes(o.Locations(), k)
	if len(notes) > 0 && o.Test != "" {
		notes[0].Message += ", in test " + strings.TrimSuffix(o.Test, " (call)")
	}
	return notes
}
