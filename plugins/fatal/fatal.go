// Package fatal reports what keeps a kernel from finishing its work: traps and hangs. It is always on.
package fatal

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/gridsync"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "fatal".
func (Plugin) Name() string { return "fatal" }

// Attach subscribes to failures and hangs.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	c := &check{launch: l}
	return plugins.Subscription{Events: c.events, Hang: c.hang}
}

type check struct {
	launch *plugins.Launch
	// yielded holds the arrivals of the batches that have let others run. Only one does so at a time.
	yielded map[*workitem.Batch]*arrivals
}

func (c *check) events(plugins.Runner) plugins.Events {
	if !slices.ContainsFunc(c.launch.Sites, func(s *plugins.Site) bool { return s.Partial }) {
		return plugins.Events{Failure: c.failure}
	}
	a := &arrivals{}
	yield := func(b *workitem.Batch) {
		if c.yielded == nil {
			c.yielded = map[*workitem.Batch]*arrivals{}
		}
		c.yielded[b] = a
	}
	return plugins.Events{Failure: c.failure, Start: a.start, Sync: a.sync, Yield: yield}
}

func (c *check) failure(f *plugins.Failure) {
	if f.Kind == plugins.FailedTrap {
		c.launch.ReportAt(plugins.Trap, &f.Event, f.Message, "reached")
	}
}

// hang blames the kernel's own loops. If it has none, some block has skipped a grid's barrier.
func (c *check) hang(loops []plugins.Event) {
	l := c.launch
	own := slices.DeleteFunc(slices.Clone(loops), func(loop plugins.Event) bool { return l.Crowded == 0 && isGridSync(loop.Site) })
	for i := range own {
		l.ReportAt(plugins.Hang, &own[i], c.describe(&own[i]), "repeated")
	}
	if len(own) > 0 {
		return
	}
	for i := range loops {
		l.ReportAt(plugins.Divergence, &loops[i], "the grid's sync is not reached by every block, so this one waits for ever", "reached")
	}
}

// isGridSync reports whether a loop is the wait of a grid's barrier.
func isGridSync(loop *plugins.Site) bool { return loop != nil && loop.Function() == gridsync.Wait }

func (c *check) describe(loop *plugins.Event) string {
	if l := c.launch; l.Crowded > 0 {
		resident := usertext.Count(l.Crowded, l.Noun(memory.ScopeGroup))
		return fmt.Sprintf("this loop never ends: the GPU holds %s at once and all of them wait, so the others never start", resident)
	}
	if a := c.yielded[loop.Batch]; a != nil {
		if missing := a.missing(c.launch, loop); missing != "" {
			return "this wait never ends: " + missing
		}
	}
	return fmt.Sprintf("this loop never ends: its state repeats, and no other %s can change it", c.launch.Noun(memory.ScopeItem))
}
