package debugger

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A Location is a line of a file or, if Function is set, the start of a function.
type Location struct {
	File     string
	Line     int
	Function string
}

func (l Location) String() string {
	if l.Function != "" {
		return l.Function
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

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

// Breakpoints returns the breakpoints and watchpoints, oldest first.
func (s *Session) Breakpoints() []*Breakpoint { return slices.Clone(s.breakpoints) }

func (s *Session) add(b *Breakpoint) {
	s.lastID++
	b.ID, s.breakpoints = s.lastID, append(s.breakpoints, b)
	s.revision++
}

// Delete removes a breakpoint.
func (s *Session) Delete(b *Breakpoint) {
	s.breakpoints = slices.DeleteFunc(s.breakpoints, func(other *Breakpoint) bool { return other == b })
	s.revision++
}

// Enable turns a breakpoint on or off.
func (s *Session) Enable(b *Breakpoint, on bool) {
	b.Disabled = !on
	s.revision++
}

// Break adds a breakpoint. One that the program has no code for is an error, unless a later launch
// may bring another program.
func (r *Run) Break(b *Breakpoint) error {
	if b.Item != nil {
		if _, err := r.ItemAt(*b.Item); err != nil && r.Launches == 1 {
			return err
		}
	}
	entries, err := r.resolve(b)
	if err != nil && (r.Launches == 1 || b.Function == "" && r.hasFile(b.File)) {
		return err
	}
	if err := r.parseCondition(b); err != nil {
		return err
	}
	if b.condition != nil {
		for in := range entries {
			if err := r.checkNames(b.condition, r.scopeAt(in)); err != nil {
				return err
			}
		}
	}
	r.add(b)
	return nil
}

func (r *Run) parseCondition(b *Breakpoint) (err error) {
	if b.Condition != "" {
		b.condition, err = parseOne(b.Condition, r.source.isType)
	}
	return err
}

func (r *Run) hasFile(name string) bool {
	_, files := r.Names()
	return slices.ContainsFunc(files, func(file string) bool { return sameFile(file, name) })
}

// resolve returns the instructions of the run's program that a breakpoint is before.
func (r *Run) resolve(b *Breakpoint) (map[*ir.Instr]bool, error) {
	if entries, known := b.entries[r.source]; known {
		return entries, nil
	}
	if b.entries == nil {
		b.entries = map[*source]map[*ir.Instr]bool{}
	}
	entries, place, err := r.locate(b.Location)
	if b.entries[r.source] = entries; err == nil {
		b.Place = place
	}
	return entries, err
}

// Locate returns the line that a breakpoint at a location would be on.
func (r *Run) Locate(l Location) (program.Place, error) {
	_, place, err := r.locate(l)
	return place, err
}

// Function returns the function of the IR that a name's code is in.
func (r *Run) Function(name string) (f *ir.Function, err error) {
	entries, _, err := r.locate(Location{Function: name})
	for in := range entries {
		if f == nil || in.Block.Func.Pos.Line < f.Pos.Line {
			f = in.Block.Func
		}
	}
	return f, err
}

func (r *Run) locate(l Location) (entries map[*ir.Instr]bool, first program.Place, err error) {
	s := r.source
	if l.Function != "" {
		entries = s.entries(func(in *ir.Instr) bool { return s.namesFunction(l.Function, in) })
		for in := range entries {
			if place := s.lineOf(in); first.Function == "" || place.Line < first.Line {
				first = place
			}
		}
		if len(entries) == 0 {
			functions, _ := r.Names()
			err = unknown("function", l.Function, functions)
		}
		return entries, first, err
	}
	matches, known := map[string]bool{}, false
	for _, f := range ir.Of(s.Program).Functions {
		for in := range f.Instrs() {
			place := s.lineOf(in)
			if _, tried := matches[place.File]; !tried {
				matches[place.File] = sameFile(place.File, l.File)
			}
			if known = known || matches[place.File]; matches[place.File] && place.Line >= l.Line && (first.Line == 0 || place.Line < first.Line) && s.isStatement(in) {
				first = place
			}
		}
	}
	switch {
	case !known:
		_, files := r.Names()
		return nil, first, unknown("file", l.File, files)
	case first.Line == 0:
		return nil, first, fmt.Errorf("%s has no code on or after line %d", l.File, l.Line)
	}
	return s.entries(func(in *ir.Instr) bool {
		place := s.lineOf(in)
		return place.Line == first.Line && place.File == first.File
	}), first, nil
}

func unknown(kind, name string, candidates []string) error {
	return fmt.Errorf("no %s is named %s%s", kind, usertext.Quote(name), spell.Hint(name, candidates))
}

// Reaches reports whether the launch's kernel has code at a breakpoint.
func (r *Run) Reaches(b *Breakpoint) bool {
	entries, _ := r.resolve(b)
	return slices.ContainsFunc(r.points, func(p point) bool { return entries[p.instr.Original()] })
}

// addBreakpoints makes a scan stop at the enabled breakpoints: for every work-item, or only for one.
func (r *Run) addBreakpoints(s *scan, only *workitem.Item) {
	type armed struct {
		*Breakpoint
		screen screen
		seat   *seat
	}
	byPoint := make([][]armed, len(r.points))
	for _, b := range r.breakpoints {
		if b.Disabled || b.watch != nil {
			continue
		}
		a, id := armed{Breakpoint: b}, b.Item
		if only != nil && id != nil && *id != only.Global {
			continue
		} else if only != nil {
			id = &only.Global
		}
		if id != nil {
			group, local, inside := r.launch.Range.Locate(*id)
			if a.seat = (&seat{group, local}); !inside {
				continue
			}
		}
		entries, _ := r.resolve(b)
		for i, p := range r.points {
			if entries[p.instr.Original()] {
				a.screen = r.newScreen(b.condition, i)
				byPoint[i] = append(byPoint[i], a)
			}
		}
	}
	judge := func(a armed) verdict {
		if a.seat != nil && r.laneOf(*a.seat) < 0 {
			return holdsForNone
		}
		return a.screen(nil)
	}
	for i, here := range byPoint {
		if len(here) > 0 && !s.points[i] {
			s.points[i], s.screens[i] = true, func() bool { return slices.ContainsFunc(here, func(a armed) bool { return judge(a) != holdsForNone }) }
		}
	}
	s.atPoint(func(index int) {
		for _, a := range byPoint[index] {
			if judge(a) != holdsForNone {
				s.found = r.hits(s.found, a.Breakpoint, a.seat, a.screen)
			}
		}
	})
}

// hits appends the stops that a breakpoint gives at the machine's point. Work-items that arrive
// together share one, unless the condition tells them apart.
func (r *Run) hits(stops []Stop, b *Breakpoint, only *seat, screen screen) []Stop {
	batch, active, _ := r.machine.Running()
	arrived := *active
	if only != nil {
		arrived = workitem.Lanes{}
		arrived.Add(r.laneOf(*only))
	}
	stop := func(lane int, err error) Stop {
		return Stop{Reason: HitBreakpoint, Breakpoint: b, Item: r.launch.Range.Item(batch.Locate(lane)), Err: err, time: r.machine.Now()}
	}
	chosen := arrived
	if lane, err := r.sift(b.condition, screen, arrived, &chosen); err != nil {
		return append(stops, stop(lane, err))
	}
	if chosen != arrived {
		for lane := range chosen.All() {
			stops = append(stops, stop(lane, nil))
		}
		return stops
	}
	lane := r.laneOf(r.seatOf(r.focus))
	if lane < 0 || !arrived.Has(lane) {
		lane = arrived.First()
	}
	shared := stop(lane, nil)
	shared.Company = arrived.Count() - 1
	return append(stops, shared)
}

// fewLanes is how many lanes are quicker to evaluate than to screen further.
const fewLanes = 4

// sift takes out of chosen those of some lanes that a condition does not hold for. If it cannot be
// evaluated, it returns the first lane where that is so.
func (r *Run) sift(condition *node, screen screen, among workitem.Lanes, chosen *workitem.Lanes) (lane int, err error) {
	switch verdict := screen(&among); {
	case verdict == holdsForNone:
		chosen.Drop(&among)
	case verdict == holdsForAll:
	case among.Count() > fewLanes:
		lower, upper := workitem.Span(0, (among.First()+among.Last()+1)/2), among
		lower.Keep(&among)
		upper.Drop(&lower)
		if lane, err = r.sift(condition, screen, lower, chosen); err == nil {
			lane, err = r.sift(condition, screen, upper, chosen)
		}
	default:
		for lane := range among.All() {
			if holds, err := r.laneFrame(lane).holds(condition); err != nil {
				return lane, err
			} else if !holds {
				chosen.Remove(lane)
			}
		}
	}
	return lane, err
}
