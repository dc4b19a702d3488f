package debugger

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A Frame is a work-item's call of a function of the source. It is valid until the next motion.
type Frame struct {
	Place program.Place
	Item  workitem.Item

	scope
	view  *interp.View
	call  *interp.CallFrame // nil if the work-item is not under way
	level level
}

// Frames returns a work-item's calls, innermost first. One that is not under way has a single frame,
// in which only the kernel's arguments and the program's variables can be seen.
func (d *debuggee) Frames(item workitem.Item) (frames []*Frame) {
	view := d.view(d.indexOf(item))
	calls := view.Frames()
	for i := range calls {
		if i == 0 || !describe.CallsOwnBody(calls[i].Instr) {
			frames = append(frames, d.sourceFrames(item, &view, &calls[i])...)
		}
	}
	if len(frames) == 0 {
		return []*Frame{{Place: d.launch.Kernel.Place, Item: item, scope: scope{debuggee: d}, view: &view}}
	}
	setLevels(frames)
	return frames
}

// sourceFrames returns a frame for a call of the IR and for each that the optimiser inlined into
// it, innermost first. Those in oclsim's own headers are left out.
func (d *debuggee) sourceFrames(item workitem.Item, view *interp.View, call *interp.CallFrame) (frames []*Frame) {
	p := d.source.Program
	loc := describe.NearestLoc(call.Instr)
	for _, place := range describe.Stack(p, call.Instr) {
		for loc != nil && describe.PlaceOf(p, loc) != place {
			loc = loc.InlinedAt
		}
		if !program.IsEmbedded(place.File) {
			names := scope{debuggee: d, instr: call.Instr, loc: loc}
			frames = append(frames, &Frame{Place: place, Item: item, scope: names, view: view, call: call})
		}
		loc = inlinedAt(loc)
	}
	return frames
}

func setLevels(frames []*Frame) {
	var caller *Frame
	inlined := 0
	for _, f := range slices.Backward(frames) {
		if caller != nil && caller.call.Depth != f.call.Depth {
			inlined = 0
		}
		inlined++
		f.level = levelOf(f.call.Depth, inlined)
		caller = f
	}
}

// laneFrame returns the innermost frame of a running lane, with only what an expression needs.
func (d *debuggee) laneFrame(lane int) *Frame {
	batch, _, _ := d.machine.Running()
	view := d.machine.Lane(lane)
	call := &view.Frames()[0]
	return &Frame{Item: d.launch.Range.Item(batch.Locate(lane)), scope: d.scopeAt(call.Instr), view: &view, call: call}
}

// Live reports whether the frame's work-item is under way.
func (f *Frame) Live() bool { return f.call != nil }

// Instruction returns the instruction that the frame is at, or nil if it is not Live.
func (f *Frame) Instruction() *ir.Instr { return f.instr }

// Peer returns the same call as the frame's in another work-item, or nil if that is not in it. If
// the frame is not Live, any will do.
func (f *Frame) Peer(item workitem.Item) *Frame {
	for _, other := range f.debuggee.Frames(item) {
		if !f.Live() || other.Live() && f.sameCall(other) {
			return other
		}
	}
	return nil
}

func (f *Frame) sameCall(other *Frame) bool {
	return f.call.Call == other.call.Call && f.level == other.level && inlinedAt(f.loc) == inlinedAt(other.loc)
}
