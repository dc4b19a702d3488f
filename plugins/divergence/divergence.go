// Package divergence reports barriers, collectives and asynchronous copies that a group does not
// reach alike, and the misuse of a copy's event.
package divergence

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "divergence".
func (Plugin) Name() string { return "divergence" }

// Attach subscribes to divergences and copies.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{
		Divergence: func(d *plugins.Diverged) {
			l.Report(plugins.Sighting{Kind: plugins.Divergence, Event: &d.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
				return describe(l, d), nil
			})
		},
		Copy: func(c *plugins.Copy) {
			switch {
			case c.Stage == plugins.CopyAbandoned:
				l.ReportAt(plugins.AsyncCopy, &c.Event, "the work-group ends without waiting for this copy", "started")
			case c.Stage == plugins.CopyUnknown && c.Value == 0:
				l.ReportAt(plugins.AsyncCopy, &c.Event, "wait on a zero event, which no copy returned", "awaited")
			case c.Stage == plugins.CopyUnknown:
				l.ReportAt(plugins.AsyncCopy, &c.Event, "wait on an event that belongs to no pending copy", "awaited")
			}
		},
	})
}

func describe(l *plugins.Launch, d *plugins.Diverged) plugins.Finding {
	name := cmp.Or(d.Site.Builtin, "a barrier")
	item, team := l.Noun(memory.ScopeItem), l.Noun(d.Scope)
	place, callers := l.Locations(d.Site, d.Calls, plugins.Primary, "reached", l.First(&d.Event))
	f := plugins.Finding{Locations: []plugins.Location{place}}
	if d.Differs != "" {
		f.Message = fmt.Sprintf("%s: the %s is not the same for every %s that takes part", name, d.Differs, item)
		f.Locations = append(f.Locations, callers...)
		return f
	}
	size := l.SubGroupSize
	if d.Scope == memory.ScopeGroup {
		size = d.Batch.GroupLanes
	}
	present := d.Lanes.CountSpan(d.Batch.Team(d.Lanes.First(), size))
	total, finished := present, ""
	for i := range d.Absent {
		absent := &d.Absent[i]
		who := usertext.Count(absent.Lanes.Count(), item)
		total += absent.Lanes.Count()
		if absent.Site == nil {
			finished = fmt.Sprintf("%s finished without reaching it, first %s", who, l.Who(l.First(absent)))
			continue
		}
		there, theirCallers := l.Locations(absent.Site, absent.Calls, plugins.Other, "reached", l.First(absent))
		switch {
		case absent.Site == d.Site && slices.Equal(absent.Calls, d.Calls):
			there.Message = "here on another iteration of the loop: " + who
		case there.Place == place.Place:
			there.Message = "here through another call: " + who
		default:
			there.Message = "waiting here instead: " + who
		}
		f.Locations = append(f.Locations, there)
		callers = append(callers, theirCallers...)
	}
	f.Locations = append(f.Locations, callers...)
	awaited := usertext.Count(total, item)
	f.Message = fmt.Sprintf("%s is reached by only %d of the %s that it waits for in a %s", name, present, awaited, team)
	f.Hint = cmp.Or(finished, "all must reach it through the same calls, on the same iteration of every loop")
	return f
}
