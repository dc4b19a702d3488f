package hpvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// reportCall reports a bug in the call that is being made.
func reportCall(c *interp.Call, kind plugins.Kind, format string, args ...any) {
	c.Launch().ReportAt(kind, c.Event(), fmt.Sprintf(format, args...), "called")
}

func misuse(c *interp.Call, format string, args ...any) {
	reportCall(c, plugins.APIError, format, args...)
}

func placeOfCall(c *interp.Call) program.Place { return c.Launch().Place(c.Site()) }

// finding returns a bug that is seen outside any launch.
func finding(kind plugins.Kind, at program.Place, format string, args ...any) plugins.Finding {
	return plugins.Finding{
		Kind: kind, Message: fmt.Sprintf(format, args...), Kernel: at.Function, Dialect: program.C,
		Locations: []plugins.Location{{Place: at, Role: plugins.Primary}},
	}
}

func note(at program.Place, format string, args ...any) plugins.Location {
	return plugins.Location{Place: at, Role: plugins.Related, Message: fmt.Sprintf(format, args...)}
}

// A reporter collects the findings that are made outside any launch.
type reporter struct {
	found   *report.Collector
	program *program.Program
	checks  func(device.Checks) bool // see device.Options
}

func (r *reporter) report(f plugins.Finding, notes ...plugins.Location) {
	f.Locations = append(slices.Clip(f.Locations), notes...)
	for i, l := range f.Locations {
		f.Locations[i].Source = r.program.SourceLine(l.Place)
	}
	r.found.Add(f)
}

// errStopped ends a run at a finding that leaves nothing sensible to do.
var errStopped = errors.New("stopped at a finding")

func (r *reporter) stop(at string) error {
	r.found.Stop("stopped at " + at)
	return errStopped
}

func (r *reporter) placeOfSite(site *plugins.Site) program.Place {
	return hazard.PlaceOf(site, r.program, program.Place{})
}

// doneBy returns the rewording for a launch of one work-item.
func doneBy(who string) func(*plugins.Finding) {
	return func(f *plugins.Finding) {
		reword(f, func(workitem.Item) string { return who })
		f.Object = strings.TrimPrefix(strings.TrimPrefix(f.Object, "global "), "private ")
	}
}

func (c *leafCall) reword(f *plugins.Finding) {
	reword(f, func(item workitem.Item) string { return c.at.who(c.at.replicaOf(item)) })
	if f.Kind != plugins.Uninitialized {
		return
	}
	for i := range c.pointers {
		name := c.leaf.Params[i].Name
		if c.pointers[i].hidden && strings.HasSuffix(f.Hint, " of "+name) {
			f.Hint = "the attributes list " + name + " only as written, so the leaf does not receive its old contents"
		}
	}
}

// These replace the engine's words by HPVM's.
var (
	messageWords = strings.NewReplacer(
		"barrier(CLK_LOCAL_MEM_FENCE)", "__hpvm__barrier()",
		"barrier(CLK_GLOBAL_MEM_FENCE)", "__hpvm__barrier()",
		"in another work-group", "under another replica of the parent",
		"split the kernel", "split the leaf",
		" in a work-group", "",
		"an earlier kernel", "an earlier node",
		"work-item", "replica",
		"vloadn and vstoren need only the alignment of one element", "",
	)
	objectWords = strings.NewReplacer(" of kernel ", " of ", " in kernel ", " in ")
)

// reword turns a launch's finding from the engine's words into HPVM's.
func reword(f *plugins.Finding, who func(workitem.Item) string) {
	f.Message, f.Hint = messageWords.Replace(f.Message), messageWords.Replace(f.Hint)
	for i := range f.Locations {
		l := &f.Locations[i]
		l.Message = messageWords.Replace(l.Message)
		if did, _, ok := strings.Cut(l.Label, " by work-item "); ok && l.Item != nil {
			l.Label = did + " by " + who(*l.Item)
		}
	}
	f.Object = objectWords.Replace(f.Object)
}
