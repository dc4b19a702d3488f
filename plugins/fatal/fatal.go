// Package fatal reports what keeps a kernel from finishing its work: traps and hangs. It is always on.
package fatal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "fatal".
func (Plugin) Name() string { return "fatal" }

// Attach subscribes to failures and hangs.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Failure: func(f *plugins.Failure) {
		if f.Kind == plugins.FailedTrap {
			l.ReportAt(plugins.Trap, &f.Event, f.Message, "reached")
		}
	}})
	s.Hang = func(loops []plugins.Event) { reportHang(l, loops) }
	return s
}

// reportHang blames the kernel's own loops. If it has none, some block has skipped a grid's barrier.
func reportHang(l *plugins.Launch, loops []plugins.Event) {
	own := slices.DeleteFunc(slices.Clone(loops), func(loop plugins.Event) bool {
		return loop.Site != nil && strings.HasSuffix(loop.Site.Function(), "grid_group::sync")
	})
	message := fmt.Sprintf("this loop never ends: its state repeats, and no other %s can change it", l.Noun(memory.ScopeItem))
	for i := range own {
		l.ReportAt(plugins.Hang, &own[i], message, "repeated")
	}
	if len(own) > 0 {
		return
	}
	for i := range loops {
		l.ReportAt(plugins.Divergence, &loops[i], "the grid's sync is not reached by every block, so this one waits for ever", "reached")
	}
}
