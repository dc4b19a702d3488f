package debugger

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

func (r *Run) perform(m Motion) Stop {
	if m.Item != nil && m.Kind != Switch {
		r.focus = *m.Item
	}
	switch {
	case m.Kind == Quit:
		return Stop{Reason: left}
	case m.Kind == Detach:
		return r.detach()
	case m.Kind == Switch:
		return r.switchTo(*m.Item)
	case m.Kind == LastWrite:
		return r.lastWrite(m.Target)
	case m.Kind == OtherAccess:
		return r.otherAccess()
	case m.Kind == Restart:
		return r.toStart()
	case m.Reverse && m.Kind == Continue:
		return r.reverseContinue()
	case m.Reverse:
		return r.reverseStep(m)
	case r.machine.Ended() && len(r.withFindings(nil)) == 0:
		r.stepping = m.Kind != Continue
		return Stop{Reason: left}
	case m.Kind == Continue && m.Afresh:
		return r.forward(nil, true)
	case m.Kind == Continue:
		return r.resume()
	}
	return r.step(m)
}

func (r *Run) refuse(err error) Stop { return Stop{Reason: Refused, Item: r.focus, Err: err} }

func (r *Run) detach() Stop {
	m := r.machine
	for m.Arm(nil, false, false); !m.Ended(); m.Run(m.Now() + pollInterval) {
		if r.frontend.Interrupted(r) {
			r.motion.Kind = Quit
			break
		}
	}
	return Stop{Reason: left}
}

// present returns the stops that breakpoints and findings give at the present time.
func (r *Run) present() []Stop {
	return append(r.newScan(false, func(s *scan) { r.addBreakpoints(s, nil) }).visit(), r.findingsAt(r.machine.Now())...)
}

func (a Stop) same(b Stop) bool {
	return a.Reason == b.Reason && a.Breakpoint == b.Breakpoint && a.finding == b.finding && (a.Item == b.Item || a.Company > 0)
}

// resume continues, first with the work-items that a breakpoint picks at the present time.
func (r *Run) resume() Stop {
	for _, stop := range r.present() {
		if stop.Reason == HitBreakpoint && stop.Item != r.focus && !slices.ContainsFunc(r.shown, func(s Stop) bool { return stop.same(s) || s.Item == stop.Item }) {
			return stop
		}
	}
	return r.forward(nil, false)
}

func (r *Run) reverseContinue() Stop {
	now, stops := r.machine.Now(), r.present()
	if i := slices.IndexFunc(stops, r.shown[len(r.shown)-1].same); i > 0 {
		stops = stops[:i]
	} else if stops = r.search(now, nil, r.traps(true, nil), r.pastFindings); len(stops) == 0 {
		return r.toStart()
	}
	stop := r.goTo(stops[len(stops)-1])
	r.shown, r.shownAt = stops[:len(stops)-1], stop.time
	return stop
}

// toStart goes to the first line that can be reached.
func (r *Run) toStart() Stop {
	m := r.machine
	r.seek(m.Earliest())
	for !m.Ended() && !r.points[m.At()].statement && m.Now() < m.Frontier() {
		m.Run(m.Now() + 1)
	}
	r.shown = nil
	stop := Stop{Reason: AtStart, Item: r.someone()}
	if m.Earliest() > 1 {
		stop.Err = errors.New("what came before cannot be replayed: it freed memory, or called Go code that may write")
	}
	return stop
}

// A level orders calls by depth: first by those that were not inlined, and then by those that were.
type level int64

const anyLevel = level(math.MaxInt64)

func levelOf(real, inlined int) level { return level(real)<<32 + level(inlined) }

// A position is a line in a call.
type position struct {
	level level
	line  program.Place
}

func (f *Frame) position() position {
	line := f.Place
	line.Column = 0
	return position{f.level, line}
}

// following is the goal of the points where a work-item runs, and that accept chooses.
func (r *Run) following(item workitem.Item, reason Reason, accept func(*point, position) bool) goal {
	seat := r.seatOf(item)
	return func(s *scan) {
		for i := range s.points {
			s.arm(i)
		}
		s.atPoint(func(index int) {
			if batch, active, depth := r.machine.Running(); seat.in(batch, active) >= 0 {
				if p := &r.points[index]; accept(p, position{levelOf(depth, p.calls), p.line}) {
					s.stop(reason, item)
				}
			}
		})
	}
}

// untilFinished adds to a goal the end of the work-item.
func (r *Run) untilFinished(item workitem.Item, target goal) goal {
	seat := r.seatOf(item)
	return func(s *scan) {
		target(s)
		ran := true
		s.visits = append(s.visits, func() {
			running := r.laneOf(seat) >= 0
			if ran && !running && !r.machine.Ended() && r.view(seat).Status == interp.Finished {
				s.stop(ItemFinished, item)
			}
			ran = running
		})
	}
}

// arrival is the goal of a work-item's next statement.
func (r *Run) arrival(item workitem.Item) goal {
	return r.untilFinished(item, r.following(item, Stepped, func(p *point, _ position) bool { return p.statement }))
}

func (r *Run) step(m Motion) Stop {
	status := r.Status(r.focus)
	switch status {
	case interp.Unstarted:
		return r.switchTo(r.focus)
	case interp.Finished, interp.Skipped:
		r.focus = r.someone()
		return r.forward(r.arrival(r.focus), true)
	}
	frames := r.Frames(r.focus)
	frame := frames[min(m.Frame, len(frames)-1)]
	if m.Kind != Next && m.Kind != Finish {
		frame = frames[0]
	}
	from, reason := frame.position(), Stepped
	accept := func(p *point, at position) bool {
		switch m.Kind {
		case Step:
			return p.statement && at != from
		case Next:
			return p.statement && at != from && at.level <= from.level
		case Finish:
			return p.statement && at.level < from.level
		}
		return true
	}
	if m.Kind == Finish {
		reason = Returned
	}
	if status == interp.Ready { // it must first come to where it seems to be
		target := r.untilFinished(r.focus, r.following(r.focus, Stepped, func(*point, position) bool { return true }))
		if stop := r.advance(false, r.traps(false, nil), target); stop.Reason != Stepped {
			return stop
		}
	}
	stop := r.forward(r.untilFinished(r.focus, r.following(r.focus, reason, accept)), false)
	if stop.Reason == Returned && m.Frame+1 < len(frames) {
		stop.Result = r.result(frames[m.Frame+1].call.Instr, frame)
	}
	return stop
}

// result returns the value of a call that the chosen work-item has just come back from, or nil.
func (r *Run) result(call *ir.Instr, callee *Frame) *Variable {
	f := r.Frames(r.focus)[0]
	if call == callee.call.Instr || call.Typ.Kind == ir.Void || f.call.Instr.Block.Func != call.Block.Func {
		return nil
	}
	v := f.register(call)
	if v.err != nil {
		return nil
	}
	return &Variable{Name: "%" + call.Result, Value: v}
}

// reverseStep goes to the start of the line before or, from within a line, to the start of that one.
func (r *Run) reverseStep(m Motion) Stop {
	item, now, deepest := r.focus, r.machine.Now(), anyLevel
	if frames := r.Frames(item); frames[0].call != nil && (m.Kind == Next || m.Kind == Finish) {
		if deepest = frames[min(m.Frame, len(frames)-1)].level; m.Kind == Finish {
			deepest--
		}
	}
	var line position
	back := func(end interp.Time, accept func(*point, position) bool) (Stop, bool) {
		stops := r.search(end, &item, r.following(item, Stepped, accept))
		if len(stops) == 0 {
			return Stop{}, false
		}
		return r.goTo(stops[0]), true
	}
	last, found := back(now, func(p *point, at position) bool {
		return m.Kind == StepInstruction || p.statement && at.level <= deepest
	})
	if !found {
		r.seek(now)
		return r.refuse(fmt.Errorf("this is as far back as the %s goes", r.launch.Noun(memory.ScopeItem)))
	} else if last.Reason == Interrupted || m.Kind == StepInstruction || m.Kind == Finish {
		return last
	}
	if line = r.Frames(item)[0].position(); m.Kind == Next {
		deepest = line.level
	}
	before, found := back(last.time, func(p *point, at position) bool { return p.statement && at.level <= deepest && at != line })
	if before.Reason == Interrupted {
		return before
	} else if !found {
		r.rewindToStart(item, last.time)
	}
	s := r.newScan(false, r.following(item, Stepped, func(p *point, at position) bool { return p.statement && at == line }))
	for len(s.visit()) == 0 {
		r.machine.Run(last.time)
	}
	return s.found[0]
}

// rewindToStart goes from a time to before a work-item started, or as near to that as can be.
func (r *Run) rewindToStart(item workitem.Item, from interp.Time) {
	m := r.machine
	for r.seek(from); m.Now() > m.Earliest() && r.Status(item) != interp.Unstarted; {
		m.Rewind(m.Now() - 1)
	}
}

func (r *Run) switchTo(item workitem.Item) Stop {
	now, seat := r.machine.Now(), r.seatOf(item)
	switch r.Status(item) {
	case interp.Skipped:
		return r.refuse(fmt.Errorf("--quick runs only the first and the last %s", r.launch.Noun(memory.ScopeGroup)))
	case interp.Unstarted:
		stop := r.advance(false, nil, func(s *scan) {
			s.arm(r.entry)
			s.atPoint(func(int) {
				if r.laneOf(seat) >= 0 {
					s.stop(Stepped, item)
				}
			})
		})
		if stop.Reason == Stepped {
			stop = r.advance(true, nil, r.arrival(item))
		}
		if stop.Reason != Stepped {
			return stop
		}
	case interp.Finished:
		stops := r.search(now, &item, r.following(item, Switched, func(p *point, _ position) bool { return p.statement }))
		if len(stops) > 0 {
			return r.goTo(stops[0])
		}
		r.seek(now)
	}
	return Stop{Reason: Switched, Item: item}
}
