package hazard

import (
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// An Actor is what made an access. Its methods are called only for a finding, so they may be slow.
type Actor interface {
	// Who names it in a label: "leaf blur", "command 3 of queue 1".
	Who() string
	// Where returns the place of the access, and the text of that line if it is known.
	Where() (place program.Place, source string)
}

// Race is two accesses that conflict, and that nothing orders.
type Race[A Actor] struct {
	Later, Earlier Access[A] // as they happened to run
	Bytes          Set       // that both touch, as offsets in the root
	AtLeast        bool      // the later one may have more races, which were not looked for
}

// Locations returns the places of the two accesses, with a note on the earlier one.
func (r Race[A]) Locations(note string) []plugins.Location {
	later := Locate(r.Later.By, plugins.Primary, r.Later.Mode.Participle())
	earlier := Locate(r.Earlier.By, plugins.Other, r.Earlier.Mode.Participle())
	earlier.Message = note
	return []plugins.Location{later, earlier}
}

// Locate returns an actor's place, labelled with what was done there: "written by leaf blur".
func Locate(a Actor, role plugins.Role, done string) plugins.Location {
	place, source := a.Where()
	return plugins.Location{Place: place, Source: source, Role: role, Label: done + " by " + a.Who()}
}

// PlaceOf returns where a site is in the user's code, or fallback if it is only in oclsim's headers.
func PlaceOf(site *plugins.Site, p *program.Program, fallback program.Place) program.Place {
	if stack := site.Stack(p); len(stack) > 0 {
		return program.UsersPlaces(stack)[0]
	}
	return fallback
}
