package restrict

import (
	"fmt"
	"math"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A breach is the lanes of one access that break a rule, after accesses at one site.
type breach struct {
	lanes   workitem.Lanes
	earlier mark // of the first lane
}

func addBreach(all []*breach, earlier mark, lane int) []*breach {
	i := slices.IndexFunc(all, func(b *breach) bool { return b.earlier.site == earlier.site })
	if i < 0 {
		i = len(all)
		all = append(all, &breach{earlier: earlier})
	}
	all[i].lanes.Add(lane)
	return all
}

// A verb has the forms that reports use for an access.
type verb struct{ noun, participle string }

func verbOf(s *plugins.Site) verb {
	if s.Writes {
		return verb{"write", "written"}
	}
	return verb{"read", "read"}
}

func (c *checker) report(a *plugins.Access, broken clash, b *breach) {
	l, event := c.launch, a.Event
	event.Lanes = &b.lanes
	other := l.Sites[b.earlier.site]
	s := plugins.Sighting{Kind: plugins.Restrict, Event: &event, Other: other, Object: a.Object, Low: math.MaxInt64, Size: a.Size}
	for lane := range b.lanes.All() {
		s.Low, s.High = min(s.Low, a.Offset(lane)), max(s.High, a.Offset(lane))
	}
	l.Report(s, func() (plugins.Finding, func(plugins.Summary) string) {
		first, second := verbOf(other), verbOf(a.Site)
		here, callers := l.Locations(a.Site, a.Calls, plugins.Primary, second.participle, l.First(&event))
		there, otherCallers := l.Locations(other, nil, plugins.Other, first.participle, l.Range.Item(b.earlier.group, int(b.earlier.local)))
		there.Message = "the earlier " + first.noun
		message, hint := c.explain(broken, a.Object.Element(a.Offset(b.lanes.First()), a.Size), first, second)
		locations := slices.Concat([]plugins.Location{here, there}, callers, otherCallers)
		return plugins.Finding{Message: message, Locations: locations, Object: l.Describe(a.Object), Hint: hint}, nil
	})
}

func (c *checker) explain(broken clash, element string, first, second verb) (message, hint string) {
	earlier, later := broken.earlier, broken.later
	switch broken.rule {
	case readOnlyCache:
		message = element + " is written, and then read through the read-only cache, which may hold the old value"
		if first.noun == "read" {
			message = element + " is read through the read-only cache, and then written in the same launch"
		}
		return message, "use a plain load, not __ldg or ld.global.nc, for what the launch writes"
	case sharedPointer:
		message = fmt.Sprintf("%s is written through %s of %s, and after a barrier %s by another %s",
			element, pointerName(later), later.Function, second.participle, c.launch.Noun(memory.ScopeItem))
		return message, fmt.Sprintf("drop restrict from %s: a compiler may move its accesses across the barrier", later.Name)
	}
	message = fmt.Sprintf("%s is %s through %s and then %s through %s, in one call of %s",
		element, first.participle, pointerName(earlier), second.participle, pointerName(later), later.Function)
	return message, fmt.Sprintf("give %s and %s memory that does not overlap, or drop restrict", earlier.Name, later.Name)
}

func pointerName(b *plugins.Base) string {
	if b.Restrict {
		return "the restrict pointer " + b.Name
	}
	return b.Name
}
