package race

import (
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

func (c *checker) report(a *area, r *record, found []conflict) {
	if len(found) == 0 {
		return
	}
	start := startOf(r.object)
	for i := range found {
		f := &found[i]
		if c.isSaturated(int32(r.site.ID), f.other.site) {
			continue // an earlier batch has had enough of it since this one logged it
		}
		event := &plugins.Event{Batch: &r.batch.Batch, Lanes: &f.lanes, Site: r.site}
		c.launch.Report(plugins.Sighting{
			Kind: plugins.DataRace, Event: event, Other: c.launch.Sites[f.other.site],
			Object: r.object, Low: f.low - start, High: f.high - start, Size: r.element, Count: f.count,
			Last: c.count(int32(r.site.ID), f.other.site, f.count),
		}, func() (plugins.Finding, func(plugins.Summary) string) {
			return c.describe(a, r, f, event, f.offset-start), nil
		})
	}
}

// words returns what an access is, and what it does to memory.
func words(flags witnessFlags) (noun, participle string) {
	noun, participle = "read", "read"
	if flags&wrote != 0 {
		noun, participle = "write", "written"
	}
	switch {
	case flags&isAtomic != 0:
		return "atomic " + noun, participle + " atomically"
	case flags&isInFlight != 0:
		return "asynchronous " + noun, participle + " asynchronously"
	case flags&isCopy != 0:
		return "asynchronous " + noun, participle + " for its group"
	}
	return noun, participle
}

func (c *checker) describe(a *area, r *record, f *conflict, event *plugins.Event, offset int64) plugins.Finding {
	l, other := c.launch, &f.other
	noun, participle := words(r.flags())
	otherNoun, otherParticiple := words(other.flags)
	here, callers := l.Locations(r.site, nil, plugins.Primary, participle, l.First(event))
	otherItem := l.Range.Item(uint64(other.group), int(other.local))
	there, otherCallers := l.Locations(l.Sites[other.site], nil, plugins.Other, otherParticiple, otherItem)

	both, second := noun+" and "+otherNoun, "the "+otherNoun
	if noun == otherNoun {
		both, second = noun+"s", "the other "+noun
	}
	size := min(r.element&-r.element, r.object.ElementSize()&-r.object.ElementSize(), 8)
	if other.bytes != 1<<cellSize-1 && size > 1 && r.element > 2 {
		size = 1
	}
	by := "different " + l.Noun(memory.ScopeItem) + "s"
	if l.SpeaksTriton() && otherItem.Group != l.First(event).Group {
		by = "different programs"
	}
	if otherItem == l.First(event) && other.flags&isInFlight != 0 {
		by = "one " + l.Noun(memory.ScopeItem)
	}
	finding := plugins.Finding{
		Message: fmt.Sprintf("data race on %s: %s by %s", r.object.Element(offset/size*size, size), both, by),
		Object:  l.Describe(r.object),
	}
	why := pair{checker: c, area: a, later: r, lane: f.lanes.First(), earlier: other}.explain()
	there.Message, finding.Hint = fmt.Sprintf("%s, %s", second, why.reason), why.hint
	finding.Locations = append(append([]plugins.Location{here, there}, callers...), otherCallers...)
	finding.Cause = why.cause
	if why.barrier != nil {
		barrier := plugins.Location{Place: l.Place(why.barrier), Role: plugins.Related, Message: why.fault}
		finding.Locations = append(finding.Locations, barrier)
		finding.Cause = fmt.Sprintf("%v: %s", barrier.Place, why.fault)
	}
	finding.Locations = append(finding.Locations, r.object.Declaration()...)
	return finding
}
