package cuda

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// reportHostRace words a race of the host's own access with a command.
func (r *Runtime) reportHostRace(race monitor.Race) {
	other := site{race.Command.Name, race.Command.Origin}
	f := plugins.Finding{Kind: plugins.DataRace, Locations: site{"the host", race.Stack}.locations()}
	f.Locations[0].Label = race.Mode.Participle() + " by the host"
	lines := other.locations()
	access, notes := lines[0], command.HostNotes(lines, "")[1:]
	var programs []*program.Program
	if k := race.Command.Kernel; k != nil {
		f.Kind, f.Kernel = plugins.UnorderedCommands, k.Name
		other.name = "kernel " + k.Name
		access.Place = hazard.PlaceOf(race.Use.Site, k.Program, k.Place)
		access.Source = k.Program.SourceLine(access.Place)
		notes = command.LaunchNotes(lines, k)
		programs = append(programs, k.Program)
	}
	access.Role = plugins.Other
	access.Message = "the command, which may still be running"
	access.Label = race.Use.Mode.Participle() + " by " + other.name
	f.Message = fmt.Sprintf("the host %s bytes that %s %s, and has not waited for it", race.Mode.Verb(), other.name, race.Use.Mode.Verb())
	f.Locations = slices.Concat(f.Locations[:1], []plugins.Location{access}, f.Locations[1:], notes)
	m := r.heap.allocationOf(race.Use.Root)
	f.Object = fmt.Sprintf("byte %d of %v, which is %s", race.Bytes.Hull().Start, m, m.kind)
	f.Hint = "first wait for the command's stream, for an event after it, or for the device"
	r.config.Recorder.Finding(f, programs...)
}
