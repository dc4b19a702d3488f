// Package callstack says where in its source a host program made a call, and whether it looks at
// the result. A stack costs only its return addresses until a finding needs it. Then the line tables
// of this process's own executable and libraries are read.
package callstack

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Stack is the return addresses of the calls in progress on a thread, innermost first.
type Stack []uintptr

// maxLines is how many of the user's lines are worth showing.
const maxLines = 4

func isUsers(place program.Place) bool {
	return place.Line > 0 && !program.IsLibrary(place.File)
}

// Locations implements queue.Origin. Where the user's code has no line tables, it gives the function.
func (s Stack) Locations() []plugins.Location { return Locate(s.places()) }

// Launch is the stack of a launch with <<< >>>, which goes through a stub that the compiler writes.
type Launch struct {
	Stack
	// StubHasLines says that the stub has a place of its own even where it is inlined, as in CUDA and not HIP.
	StubHasLines bool
}

// Locations implements queue.Origin.
func (l Launch) Locations() []plugins.Location {
	places := l.places()
	if len(places) > 0 && (l.StubHasLines || strings.Contains(places[0].Function, "__device_stub__")) {
		places = places[1:]
	}
	return Locate(places)
}

func (s Stack) places() (places []program.Place) {
	for _, address := range s {
		places = append(places, process.placesAt(address-1)...) // which is inside the call
		if n := len(places); n > 0 && places[n-1].Function == "main" {
			break
		}
	}
	return places
}

// Locate returns the user's lines among the places of some calls, innermost first.
func Locate(places []program.Place) (locations []plugins.Location) {
	for _, place := range places {
		if !isUsers(place) {
			continue
		}
		source := process.sourceLine(place)
		leavesSource := len(locations) > 0 && locations[0].Source != "" && source == "" // as for an interpreter that calls a library
		if leavesSource || len(locations) == maxLines {
			break
		}
		place.File = usertext.ShortPath(place.File)
		locations = append(locations, plugins.Location{Place: place, Role: plugins.Caller, Source: source})
	}
	if locations == nil {
		i := slices.IndexFunc(places, func(place program.Place) bool { return place.Line == 0 && place.Function != "" })
		if i < 0 {
			return nil
		}
		locations = []plugins.Location{{Place: program.Place{Function: places[i].Function}}}
	}
	locations[0].Role = plugins.Primary
	return locations
}
