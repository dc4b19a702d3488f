package hazard

import (
	"cmp"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Footprint is a plugin that records which bytes of global memory one launch touches. The zero
// Footprint is ready for use.
type Footprint struct {
	// BySite keeps each site's accesses apart, so that a Use names the very one.
	BySite bool

	mu      sync.Mutex
	records map[recordKey]*record
}

type recordKey struct {
	object *plugins.Object
	mode   Mode
	site   *plugins.Site // in Footprint.records, nil unless BySite
}

type record struct {
	bytes     *byteSet
	firstSite *plugins.Site
}

// Use is the bytes of one object that a launch accessed in one mode.
type Use struct {
	Object *plugins.Object
	Mode   Mode
	Root   *memory.Object // the owner of the object's bytes
	Bytes  Ranges         // in Root
	Site   *plugins.Site  // of those that took part, the first in the code
}

// Name implements plugins.Plugin.
func (*Footprint) Name() string { return "footprint" }

// MayBeShared reports whether a site can access memory that outlives its launch.
func MayBeShared(s *plugins.Site) bool { return s.Space != memory.Private && s.Space != memory.Local }

// Attach implements plugins.Plugin.
func (f *Footprint) Attach(*plugins.Launch) plugins.Subscription {
	return plugins.Subscription{Wants: MayBeShared, Events: f.events}
}

func (f *Footprint) events(plugins.Runner) plugins.Events {
	known := map[recordKey]*record{} // spares the lock
	return plugins.Events{Access: func(a *plugins.Access) {
		if a.Object.Buffer == nil {
			return
		}
		key := recordKey{object: a.Object, mode: ModeOf(a), site: a.Site}
		r := known[key]
		if r == nil {
			r = f.recordFor(key)
			known[key] = r
		}
		r.add(a)
	}}
}

func (f *Footprint) recordFor(key recordKey) *record {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.records == nil {
		f.records = map[recordKey]*record{}
	}
	site := key.site
	if !f.BySite {
		key.site = nil
	}
	r := f.records[key]
	if r == nil {
		r = &record{bytes: newByteSet(key.object.Buffer.Size()), firstSite: site}
		f.records[key] = r
	}
	if site.ID < r.firstSite.ID {
		r.firstSite = site
	}
	return r
}

func (r *record) add(a *plugins.Access) {
	// Testing the whole span is worth it while that takes no more words than there are lanes.
	dense := a.High-a.Low <= wordBytes*int64(a.Lanes.Count())
	if dense && r.bytes.covers(Range{a.Low, a.High}) {
		return
	}
	var run Range
	for lane := range a.Lanes.All() {
		start := a.Offset(lane)
		if start < run.Start || start > run.End {
			r.bytes.add(run)
			run = Range{start, start + a.Size}
		} else {
			run.End = max(run.End, start+a.Size)
		}
	}
	r.bytes.add(run)
}

// Uses returns what the launch touched, once it is over.
func (f *Footprint) Uses() []Use {
	uses := make([]Use, 0, len(f.records))
	for key, r := range f.records {
		root, offset := key.object.Buffer.Root()
		uses = append(uses, Use{Object: key.object, Mode: key.mode, Root: root, Bytes: r.bytes.ranges(offset), Site: r.firstSite})
	}
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Object.ID, b.Object.ID), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Site.ID, b.Site.ID))
	})
	return uses
}
