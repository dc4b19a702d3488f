package plugins

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/program"
)

// Sighting is one occurrence of a bug, in any number of lanes. Sightings of one kind at the same
// places merge into one finding, which shows the earliest in the lowest group.
type Sighting struct {
	Kind  Kind
	Event *Event
	Other *Site // the second place of a race
	// Count is how many times it happened; 0 means once for each lane.
	Count int64
	// Last says that no further sightings will be counted, though there may be more.
	Last bool
	// Object, if set, was touched at offsets from Low to High by accesses of Size bytes.
	Object          *Object
	Low, High, Size int64
}

// Summary is all the sightings of one finding.
type Summary struct {
	Count, Groups int64
	Low, High     int64
}

// Report notes a sighting. It calls describe only if this is the one to show; Kind, Kernel, the
// counts and source lines of the result are filled in later. Hint, if not nil, is called when the
// findings are collected, to say what all the sightings suggest.
func (l *Launch) Report(s Sighting, describe func() (finding Finding, hint func(Summary) string)) {
	t := &l.tally
	t.mu.Lock()
	e, isNew := t.entryFor(l, &s)
	event := s.Event
	if first, _ := event.Batch.Locate(event.Lanes.First()); isNew || first < e.firstGroup {
		e.finding, e.hint = describe()
		e.firstGroup, e.size = first, s.Size
		if e.object != s.Object {
			e.object = s.Object
			e.Low, e.High = s.Low, s.High
		}
	}
	if s.Object == e.object {
		e.Low, e.High = min(e.Low, s.Low), max(e.High, s.High)
	}
	e.atLeast = e.atLeast || s.Last
	e.Count += cmp.Or(s.Count, int64(event.Lanes.Count()))
	for lane := event.Lanes.First(); lane >= 0; {
		g := event.Batch.GroupOf(lane)
		group := event.Batch.FirstGroup + uint64(g)
		e.groups[group/64] |= 1 << (group % 64)
		lane = event.Lanes.Next((g + 1) * event.Batch.GroupLanes)
	}
	t.mu.Unlock()
	if isNew && l.OnFinding != nil {
		l.OnFinding(l.complete(e))
	}
}

// ReportAt notes a bug that needs only a message. The label says what the event's first work-item
// did there: "read", "reached".
func (l *Launch) ReportAt(kind Kind, e *Event, message, label string) {
	l.Report(Sighting{Kind: kind, Event: e}, func() (Finding, func(Summary) string) {
		return Finding{Message: message, Locations: l.Trace(e, label)}, nil
	})
}

// Add reports a whole finding, which no event stands for.
func (l *Launch) Add(f Finding) {
	l.tally.mu.Lock()
	l.tally.whole = append(l.tally.whole, f)
	l.tally.mu.Unlock()
	if l.OnFinding != nil {
		l.OnFinding(f)
	}
}

type tally struct {
	whole    []Finding
	mu       sync.Mutex
	bySites  map[siteKey]*entry
	byPlaces map[placeKey]*entry
}

type siteKey struct {
	kind              Kind
	site, other, call *Site
}

type placeKey struct {
	kind         Kind
	place, other program.Place
}

type entry struct {
	Summary
	key        placeKey
	finding    Finding
	hint       func(Summary) string
	firstGroup uint64
	groups     map[uint64]uint64 // a sparse bit set
	object     *Object
	size       int64
	atLeast    bool
}

func (t *tally) entryFor(l *Launch, s *Sighting) (e *entry, isNew bool) {
	sites := siteKey{kind: s.Kind, site: s.Event.Site, other: s.Other}
	if calls := s.Event.Calls; len(calls) > 0 {
		sites.call = calls[len(calls)-1]
	}
	if e := t.bySites[sites]; e != nil {
		return e, false
	}
	if t.bySites == nil {
		t.bySites, t.byPlaces = map[siteKey]*entry{}, map[placeKey]*entry{}
	}
	places := placeKey{kind: s.Kind, place: l.stack(s.Event.Site, s.Event.Calls)[0]}
	if s.Other != nil {
		places.other = l.Place(s.Other)
		if comparePlaces(places.place, places.other) > 0 {
			places.place, places.other = places.other, places.place
		}
	}
	e, known := t.byPlaces[places]
	if !known {
		e = &entry{key: places, groups: map[uint64]uint64{}}
		t.byPlaces[places] = e
	}
	t.bySites[sites] = e
	return e, !known
}

func comparePlaces(a, b program.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Function, b.Function), cmp.Compare(a.Instruction, b.Instruction))
}

// Findings returns what has been reported so far, in the order of the source, and then what was added whole.
func (l *Launch) Findings() []Finding {
	t := &l.tally
	t.mu.Lock()
	var entries []*entry
	for _, e := range t.byPlaces {
		entries = append(entries, e)
	}
	whole := slices.Clone(t.whole)
	t.mu.Unlock()
	slices.SortFunc(entries, func(a, b *entry) int {
		return cmp.Or(comparePlaces(a.key.place, b.key.place), comparePlaces(a.key.other, b.key.other), cmp.Compare(a.key.kind, b.key.kind))
	})
	var findings []Finding
	for _, e := range entries {
		findings = append(findings, l.complete(e))
	}
	return append(findings, whole...)
}

func (l *Launch) complete(e *entry) Finding {
	l.tally.mu.Lock()
	defer l.tally.mu.Unlock()
	f, summary := e.finding, e.Summary
	for _, word := range e.groups {
		summary.Groups += int64(bits.OnesCount64(word))
	}
	f.Kind = e.key.kind
	f.Kernel, f.Dialect = l.Kernel.Name, l.Kernel.Program.Target.Dialect
	f.Count = summary.Count
	f.Groups, f.OfGroups = summary.Groups, int64(l.Range.Groups().Volume())
	f.AtLeast = e.atLeast
	if o := e.object; o != nil {
		f.Elements = o.Element(summary.Low, e.size)
		if summary.High != summary.Low {
			f.Elements += " to " + o.Element(summary.High, e.size)
		}
	}
	if e.hint != nil {
		f.Hint = e.hint(summary)
	}
	f.Locations = l.WithSource(f.Locations)
	return f
}
