// Package uninit reports undefined bits that decide a branch, form an address or are printed, and
// those that a kernel stores and that then reach the host. The engine carries them, bit by bit and
// from launch to launch; copying them about is no bug.
package uninit

import (
	"sync"

	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct {
	// Chained says that the launch is one of several, whose caller sees to ReachHost. Otherwise all
	// that it leaves in buffers counts as reaching the host.
	Chained bool
}

// Name returns "uninit".
func (Plugin) Name() string { return "uninit" }

// A checker is the check's state for one launch.
type checker struct {
	launch *plugins.Launch

	mu     sync.Mutex
	stores map[storeKey]*store
}

// Attach asks for definedness, and subscribes to its uses.
func (p Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	c := &checker{launch: l}
	s := plugins.Subscribe(plugins.Events{Undefined: c.undefined})
	s.Definedness = true
	if !p.Chained {
		s.End = c.reportStores
	}
	return s
}

func (c *checker) undefined(u *plugins.UndefinedUse) {
	if u.Use == plugins.UseStore {
		u.Provenance = c.noteStore(u)
		return
	}
	l := c.launch
	l.Report(plugins.Sighting{Kind: plugins.Uninitialized, Event: &u.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
		use, label := u.Use.Words(u.Site)
		return c.sourceOf(u).finding(use, l.Trace(&u.Event, label)), nil
	})
}
