// Package uninit reports undefined bits that decide a branch, form an address or are printed, and
// those that a kernel stores and that then reach the host. The engine carries them, bit by bit and
// from launch to launch; copying them about is no bug.
package uninit

import (
	"sync"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Plugin is the check.
type Plugin struct {
	// Chained says that the launch is one of several, whose caller sees to ReachHost. Otherwise all
	// that it leaves in buffers counts as reaching the host.
	Chained bool
	// Strict also reports the branches on a library's own unset variables.
	Strict bool
}

// Name returns "uninit".
func (Plugin) Name() string { return "uninit" }

// A checker is the check's state for one launch.
type checker struct {
	launch *plugins.Launch
	strict bool

	mu     sync.Mutex
	stores map[storeKey]*store
	byKey  map[string]*store // each once, though its place may have several sites
}

// Attach asks for definedness, and subscribes to its uses.
func (p Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	c := &checker{launch: l, strict: p.Strict}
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
	if !c.strict && isSpeculation(u) {
		return
	}
	l := c.launch
	l.Report(plugins.Sighting{Kind: plugins.Uninitialized, Event: &u.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
		use, label := u.Use.Words(u.Site)
		return c.sourceOf(u).finding(use, l.Trace(&u.Event, label)), nil
	})
}

// isSpeculation recognises what CUB does by design: it passes a variable that is unset in some threads
// through an operator, which may branch, and discards the result there.
func isSpeculation(u *plugins.UndefinedUse) bool {
	return u.Use == plugins.UseBranch && u.Origin != nil && u.Origin.Space == memory.Private && program.IsLibrary(u.Origin.Place.File)
}
