package debugger

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

func (r *Run) step(m Motion) Stop {
	status := r.Status(r.focus)
	switch status {
	case interp.Unstarted:
		return r.switchTo(r.focus)
	case interp.Finished, interp.Skipped:
		r.focus = r.liveItem()
		return r.toNextStatement()
	}
	frames := r.Frames(r.focus)
	frame := frames[0]
	if m.Kind == Next || m.Kind == Finish {
		frame = frames[min(m.Frame, len(frames)-1)]
	}
	if status == interp.Ready { // it must first come to where it seems to be
		stop := r.advance(false, r.addWatches, r.stepGoal(r.focus, Stepped, anyPoint))
		if stop.Reason != Stepped {
			return stop
		}
	}
	reason := Stepped
	if m.Kind == Finish {
		reason = Returned
	}
	stop := r.forward(r.stepGoal(r.focus, reason, endOfStep(m.Kind, frame.position())), false)
	if stop.Reason == Returned && m.Frame+1 < len(frames) {
		stop.Result = r.result(frames[m.Frame+1].call.Instr, frame)
	}
	return stop
}

// endOfStep chooses the points where a step from a position may end.
func endOfStep(kind MotionKind, from position) pointFilter {
	switch kind {
	case Step:
		return func(p *point, at position) bool { return p.statement && at != from }
	case Next:
		return func(p *point, at position) bool { return p.statement && at != from && at.level <= from.level }
	case Finish:
		return func(p *point, at position) bool { return p.statement && at.level < from.level }
	}
	return anyPoint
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
	now := r.machine.Now()
	deepest := r.deepestLevel(m)
	last, found := r.backTo(now, func(p *point, at position) bool {
		return m.Kind == StepInstruction || p.statement && at.level <= deepest
	})
	if !found {
		r.seek(now)
		return r.refuse(fmt.Errorf("this is as far back as the %s goes", r.launch.Noun(memory.ScopeItem)))
	}
	if last.Reason == Interrupted || m.Kind == StepInstruction || m.Kind == Finish {
		return last
	}
	line := r.Frames(r.focus)[0].position()
	if m.Kind == Next {
		deepest = line.level
	}
	return r.backToStartOf(line, deepest)
}

// deepestLevel returns the deepest call that a step backwards may stop in.
func (r *Run) deepestLevel(m Motion) level {
	frames := r.Frames(r.focus)
	if !frames[0].Live() {
		return anyLevel
	}
	selected := frames[min(m.Frame, len(frames)-1)]
	switch m.Kind {
	case Next:
		return selected.level
	case Finish:
		return selected.level - 1
	}
	return anyLevel
}

// backTo goes to the chosen work-item's last point before end that accept chooses. If there is
// none, it leaves the machine anywhere.
func (r *Run) backTo(end interp.Time, accept pointFilter) (stop Stop, found bool) {
	stops := r.search(end, &r.focus, r.following(r.focus, Stepped, accept))
	if len(stops) == 0 {
		return Stop{}, false
	}
	return r.goTo(stops[0]), true
}

// backToStartOf goes to the first statement of the line that the chosen work-item is on: back to
// another line, no deeper than a level, and then forwards again.
func (r *Run) backToStartOf(line position, deepest level) Stop {
	now := r.machine.Now()
	before, found := r.backTo(now, func(p *point, at position) bool { return p.statement && at.level <= deepest && at != line })
	if before.Reason == Interrupted {
		return before
	}
	if !found {
		r.rewindToStart(r.focus, now)
	}
	onLine := func(p *point, at position) bool { return p.statement && at == line }
	s := r.newScan(false, r.following(r.focus, Stepped, onLine))
	for len(s.visit()) == 0 {
		r.machine.Run(now)
	}
	return s.found[0]
}

// rewindToStart goes from a time to before a work-item started, or as near to that as can be.
func (d *debuggee) rewindToStart(item workitem.Item, from interp.Time) {
	m := d.machine
	d.seek(from)
	for m.Now() > m.Earliest() && d.Status(item) != interp.Unstarted {
		m.Rewind(m.Now() - 1)
	}
}
