package debugger

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A Breakpoint stops a run at a location or, if it is a watchpoint, at an access.
type Breakpoint struct {
	Location
	Condition string
	Item      *workitem.ID // the only work-item that it is for, by global id
	Temporary bool         // it is deleted when it is hit

	// The session sets the rest.
	ID       int
	Hits     int
	Disabled bool
	// Place is where it was set; it has no line while no program has code for the location.
	Place program.Place
	// Watched is the expression of a watchpoint.
	Watched string

	condition *node
	watch     *watch
	entries   map[*source]map[*ir.Instr]bool
}

// A breakpointTable holds a session's breakpoints and watchpoints.
type breakpointTable struct {
	breakpoints []*Breakpoint
	lastID      int
	revision    int // counts changes, so that a motion under way can notice one
}

// Breakpoints returns the breakpoints and watchpoints, oldest first.
func (t *breakpointTable) Breakpoints() []*Breakpoint { return slices.Clone(t.breakpoints) }

func (t *breakpointTable) add(b *Breakpoint) {
	t.lastID++
	b.ID = t.lastID
	t.breakpoints = append(t.breakpoints, b)
	t.revision++
}

// Delete removes a breakpoint.
func (t *breakpointTable) Delete(b *Breakpoint) {
	t.breakpoints = slices.DeleteFunc(t.breakpoints, func(other *Breakpoint) bool { return other == b })
	t.revision++
}

// Enable turns a breakpoint on or off.
func (t *breakpointTable) Enable(b *Breakpoint, on bool) {
	b.Disabled = !on
	t.revision++
}

// dropWatches deletes the watchpoints on what ends with a launch.
func (t *breakpointTable) dropWatches(d *debuggee) {
	for _, b := range t.Breakpoints() {
		if b.watch != nil && b.watch.launch == d {
			t.Delete(b)
		}
	}
}

// Break adds a breakpoint. One that the program has no code for is an error, unless a later launch
// may bring another program.
func (r *Run) Break(b *Breakpoint) error {
	onlyLaunch := r.Launches == 1
	if b.Item != nil && onlyLaunch {
		if _, err := r.ItemAt(*b.Item); err != nil {
			return err
		}
	}
	entries, err := b.resolve(r.source)
	if err != nil {
		inThisProgram := b.Function == "" && r.source.hasFile(b.File)
		if onlyLaunch || inThisProgram {
			return err
		}
	}
	if err := b.parseCondition(r.source); err != nil {
		return err
	}
	if b.condition != nil {
		for in := range entries {
			if err := r.scopeAt(in).checkNames(b.condition); err != nil {
				return err
			}
		}
	}
	r.add(b)
	return nil
}

func (b *Breakpoint) parseCondition(s *source) (err error) {
	if b.Condition != "" {
		b.condition, err = parseOne(b.Condition, s.isType)
	}
	return err
}

// resolve returns the instructions of a program that the breakpoint is before.
func (b *Breakpoint) resolve(s *source) (map[*ir.Instr]bool, error) {
	if entries, known := b.entries[s]; known {
		return entries, nil
	}
	if b.entries == nil {
		b.entries = map[*source]map[*ir.Instr]bool{}
	}
	entries, place, err := s.locate(b.Location)
	b.entries[s] = entries
	if err == nil {
		b.Place = place
	}
	return entries, err
}

// Reaches reports whether the launch's kernel has code at a breakpoint.
func (d *debuggee) Reaches(b *Breakpoint) bool {
	entries, _ := b.resolve(d.source)
	return slices.ContainsFunc(d.points, func(p point) bool { return entries[p.instr.Original()] })
}
