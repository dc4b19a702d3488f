package uninit

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A source describes where undefined bits come from, in words that outlast their launch.
type source struct {
	value  string // "an uninitialised value from best"
	object string
	hint   string
	cause  string
	// notes holds the origin and then, once the bits have been through a buffer, their first store.
	notes     []plugins.Location
	wasStored bool
}

func (s source) finding(use string, locations []plugins.Location) plugins.Finding {
	return plugins.Finding{
		Kind: plugins.Uninitialized, Message: s.value + " " + use, Locations: slices.Concat(locations, s.notes),
		Object: s.object, Hint: s.hint, Cause: s.cause,
	}
}

func (c *checker) sourceOf(u *plugins.UndefinedUse) source {
	if earlier, ok := u.Stored.(*store); ok {
		return earlier.asSource()
	}
	l, origin := c.launch, u.Origin
	switch {
	case origin == nil:
		return source{value: "an undefined value", hint: "it comes from undef or poison in the IR"}
	case origin.Shuffle:
		return source{
			value: "an undefined value from a shuffle", hint: shuffleHint(l), cause: fmt.Sprint("the shuffle at ", origin.Place),
			notes: c.originNotes(origin, "this shuffle reads a lane that takes no part in it"),
		}
	}
	s := source{
		value: "an uninitialised value from " + origin.Name, object: l.Describe(origin), hint: hint(l, origin),
		notes: c.originNotes(origin, "the value comes from "+origin.Name),
	}
	if origin.Buffer != nil {
		s.cause = origin.Buffer.FirstName(fmt.Sprintf("%s of kernel %s", origin.Name, l.Kernel.Name))
	} else if origin.Place.Line > 0 {
		s.cause = fmt.Sprintf("%s, declared at %v", origin.Name, origin.Place)
	}
	return s
}

func (c *checker) originNotes(origin *plugins.Object, message string) []plugins.Location {
	notes := origin.Declaration()
	for i := range notes {
		notes[i].Role = plugins.Origin
		notes[i].Message = message
	}
	return c.launch.WithSource(notes)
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

func shuffleHint(l *plugins.Launch) string {
	size := int(l.Range.Local.Volume())
	if rest := size % l.SubGroupSize; rest != 0 {
		return fmt.Sprintf("a %s has %s, so lanes %d to %d of its last %s do not exist",
			l.Noun(memory.ScopeGroup), usertext.Count(size, l.Noun(memory.ScopeItem)), rest, l.SubGroupSize-1, l.Noun(memory.ScopeSubGroup))
	}
	return "read only from lanes that make the same call, and that its mask names"
}
