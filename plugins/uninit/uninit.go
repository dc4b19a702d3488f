// Package uninit reports undefined bits that decide a branch, form an address, are printed or are
// stored to global memory. The engine carries them, bit by bit; copying them about is no bug.
package uninit

import (
	"cmp"
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "uninit".
func (Plugin) Name() string { return "uninit" }

// Attach asks for definedness, and subscribes to its uses.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Undefined: func(u *plugins.UndefinedUse) { report(l, u) }})
	s.Definedness = true
	return s
}

func report(l *plugins.Launch, u *plugins.UndefinedUse) {
	l.Report(plugins.Sighting{Kind: plugins.Uninitialized, Event: &u.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
		use, label := describe(u)
		finding := plugins.Finding{Message: "an undefined value " + use, Locations: l.Trace(&u.Event, label)}
		origin := u.Origin
		if origin == nil {
			finding.Hint = "it comes from undef or poison in the IR, or from a lane that took no part in a shuffle"
			return finding, nil
		}
		finding.Message = fmt.Sprintf("an uninitialised value from %s %s", origin.Name, use)
		finding.Object, finding.Hint = l.Describe(origin), hint(l, origin)
		for _, declaration := range origin.Declaration() {
			declaration.Role, declaration.Message = plugins.Origin, "the value comes from "+origin.Name
			finding.Locations = append(finding.Locations, declaration)
		}
		return finding, nil
	})
}

func describe(u *plugins.UndefinedUse) (use, label string) {
	switch u.Use {
	case plugins.UseBranch:
		return "decides a branch", "tested"
	case plugins.UseAddress:
		return "forms an address", "used"
	case plugins.UsePrint:
		return "is printed", "printed"
	case plugins.UseStore:
		return "is stored to " + u.Object.Element(u.Offset, u.Size), "stored"
	}
	return "is passed to " + cmp.Or(u.Site.Builtin, "a function"), "passed"
}

func hint(l *plugins.Launch, origin *plugins.Object) string {
	switch origin.Space {
	case memory.Private:
		return "set " + origin.Name + " on every path that leads here"
	case memory.Local:
		return fmt.Sprintf("%s memory starts uninitialised in every %s", l.SpaceName(memory.Local), l.Noun(memory.ScopeGroup))
	}
	return "neither the host nor an earlier kernel wrote this part of " + origin.Name
}
