package order

import (
	"cmp"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Watcher is a plugin that records which bytes of global memory one launch touches. The zero
// Watcher is ready for use.
type Watcher struct {
	// BySite keeps each site's accesses apart, so that a Use names the very one.
	BySite bool

	mu    sync.Mutex
	marks map[markKey]*mark
}

type markKey struct {
	object *plugins.Object
	mode   Mode
	only   *plugins.Site // nil unless BySite
}

type mark struct {
	*footprint
	site *plugins.Site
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
func (*Watcher) Name() string { return "order" }

// Attach implements plugins.Plugin.
func (w *Watcher) Attach(*plugins.Launch) plugins.Subscription {
	return plugins.Subscription{
		Wants: func(s *plugins.Site) bool { return s.Space != memory.Private && s.Space != memory.Local },
		Events: func(plugins.Runner) plugins.Events {
			type route struct {
				site *plugins.Site
				markKey
			}
			known := map[route]*mark{} // spares the lock
			return plugins.Events{Access: func(a *plugins.Access) {
				if a.Object.Buffer == nil {
					return
				}
				r := route{a.Site, markKey{object: a.Object, mode: ModeOf(a)}}
				if known[r] == nil {
					known[r] = w.mark(r.markKey, a.Site)
				}
				known[r].addAccess(a)
			}}
		},
	}
}

// ModeOf returns the mode of an access.
func ModeOf(a *plugins.Access) (mode Mode) {
	if a.Write {
		mode = Write
	}
	if a.Atomic {
		mode |= Atomic
	}
	return mode
}

func (w *Watcher) mark(key markKey, site *plugins.Site) *mark {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.marks == nil {
		w.marks = map[markKey]*mark{}
	}
	if w.BySite {
		key.only = site
	}
	m := w.marks[key]
	if m == nil {
		m = &mark{newFootprint(key.object.Buffer.Size()), site}
		w.marks[key] = m
	}
	if site.ID < m.site.ID {
		m.site = site
	}
	return m
}

func (f *footprint) addAccess(a *plugins.Access) {
	if whole := (Range{a.Low, a.High}); a.High-a.Low <= 64*int64(a.Lanes.Count()) && f.covers(whole) {
		return
	}
	var run Range
	for lane := range a.Lanes.All() {
		if start := a.Offset(lane); start < run.Start || start > run.End {
			f.Add(run)
			run = Range{start, start + a.Size}
		} else {
			run.End = max(run.End, start+a.Size)
		}
	}
	f.Add(run)
}

// Uses returns what the launch touched, once it is over.
func (w *Watcher) Uses() []Use {
	uses := make([]Use, 0, len(w.marks))
	for key, m := range w.marks {
		root, offset := key.object.Buffer.Root()
		uses = append(uses, Use{key.object, key.mode, root, m.Ranges(offset), m.site})
	}
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Object.ID, b.Object.ID), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Site.ID, b.Site.ID))
	})
	return uses
}
