package plugins

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// First returns the work-item in an event's lowest lane.
func (l *Launch) First(e *Event) workitem.Item {
	return l.Range.Item(e.Batch.Locate(e.Lanes.First()))
}

// Locations returns where a work-item is: its place with the given role and label, and apart from
// that its callers. The label is followed by "by" and the work-item's name. The places are the
// user's own, unless all are in libraries.
func (l *Launch) Locations(site *Site, calls []*Site, role Role, label string, item workitem.Item) (Location, []Location) {
	whole := l.stack(site, calls)
	stack := program.UsersPlaces(whole)
	label += " by " + l.Who(item)
	if innermost := whole[0]; innermost != stack[0] {
		label += fmt.Sprintf(", inside %s:%d", filepath.Base(innermost.File), innermost.Line)
	}
	var callers []Location
	callerRole := Caller
	if role != Primary {
		callerRole = OtherCaller
	}
	for _, place := range stack[1:] {
		callers = append(callers, Location{Place: place, Role: callerRole, Message: "called from here"})
	}
	return Location{Place: stack[0], Role: role, Label: label, Item: &item}, callers
}

// Trace returns the locations of an event's first work-item: its place, then its callers.
func (l *Launch) Trace(e *Event, label string) []Location {
	place, callers := l.Locations(e.Site, e.Calls, Primary, label, l.First(e))
	return append([]Location{place}, callers...)
}

// Place returns the place that reports give for a site.
func (l *Launch) Place(site *Site) program.Place { return program.UsersPlaces(l.stack(site, nil))[0] }

func (l *Launch) stack(site *Site, calls []*Site) []program.Place {
	stack := site.Stack(l.Kernel.Program)
	for i := len(calls) - 1; i >= 0 && len(stack) < maxBacktrace; i-- {
		stack = append(stack, calls[i].Stack(l.Kernel.Program)...)
	}
	if len(stack) == 0 {
		return []program.Place{l.Kernel.Place}
	}
	return stack
}

// maxBacktrace keeps the report of a deep recursion readable.
const maxBacktrace = 16

// Declaration returns the location of an object's declaration, if it has one.
func (o *Object) Declaration() []Location {
	if o.Place.Line == 0 || program.IsEmbedded(o.Place.File) {
		return nil
	}
	return []Location{{Place: o.Place, Role: Declaration}}
}

// WithSource returns a copy of some locations in which each has the text of its line.
func (l *Launch) WithSource(locations []Location) []Location {
	locations = slices.Clone(locations)
	for i := range locations {
		if locations[i].Source == "" {
			locations[i].Source = l.Kernel.Program.SourceLine(locations[i].Place)
		}
	}
	return locations
}
