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
	// FindsFlags gives volatile accesses the mode of atomic ones where CUDA does, and adds Flag to
	// atomic loads and to the volatile ones that a loop waits on.
	FindsFlags bool

	mu      sync.Mutex
	records map[recordKey]*record
}

type recordKey struct {
	object *plugins.Object
	mode   Mode
	site   *plugins.Site // in Footprint.records, nil unless BySite
}

type record struct {
	root      *memory.Object
	offset    int64   // of the object in root
	bytes     *bitmap // of root
	hull      Range   // of the marked bytes, as far as batches have finished
	firstSite *plugins.Site
}

// Use is the bytes of one object that a launch accessed in one mode.
type Use struct {
	Object *plugins.Object
	Mode   Mode
	Root   *memory.Object // the owner of the object's bytes
	Bytes  Set            // in Root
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

// Restart implements plugins.Restartable.
func (f *Footprint) Restart() { clear(f.records) }

func (f *Footprint) events(plugins.Runner) plugins.Events {
	m := &markers{footprint: f}
	return plugins.Events{Access: m.access, Series: m.series, Finish: m.flush}
}

// recordFor returns the record that takes a site's accesses, and notes that the site took part.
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
		root, offset := key.object.Buffer.Root()
		r = &record{root: root, offset: offset, bytes: newBitmap(root.Size()), firstSite: site}
		f.records[key] = r
	}
	if site.ID < r.firstSite.ID {
		r.firstSite = site
	}
	return r
}

// extend notes a range in which bytes of a record have been marked.
func (f *Footprint) extend(r *record, marked Range) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !r.hull.Empty() {
		marked = marked.hull(r.hull)
	}
	r.hull = marked
}

// Uses returns what the launch touched, once it is over.
func (f *Footprint) Uses() []Use {
	uses := make([]Use, 0, len(f.records))
	for key, r := range f.records {
		bytes := r.bytes.intersect(SetOf(r.hull))
		uses = append(uses, Use{Object: key.object, Mode: key.mode, Root: r.root, Bytes: bytes, Site: r.firstSite})
	}
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Object.ID, b.Object.ID), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Site.ID, b.Site.ID))
	})
	return uses
}
