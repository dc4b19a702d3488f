package debugger

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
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

// Status returns how far a work-item has got.
func (r *Run) Status(item workitem.Item) interp.Status { return r.view(r.seatOf(item)).Status }

// Frames returns a work-item's calls, innermost first. One that is not under way has a single frame,
// in which only the kernel's arguments and the program's variables can be seen.
func (r *Run) Frames(item workitem.Item) (frames []*Frame) {
	view := r.view(r.seatOf(item))
	calls := view.Frames()
	for i := range calls {
		call := &calls[i]
		if i > 0 && describe.CallsOwnBody(call.Instr) {
			continue
		}
		loc := describe.NearestLoc(call.Instr)
		for _, place := range describe.Stack(r.source.Program, call.Instr) {
			for loc != nil && describe.PlaceOf(r.source.Program, loc) != place {
				loc = loc.InlinedAt
			}
			if !program.IsEmbedded(place.File) {
				frames = append(frames, &Frame{Place: place, Item: item, scope: scope{r, call.Instr, loc}, view: &view, call: call})
			}
			loc = inlinedAt(loc)
		}
	}
	inlined := 0
	for i, f := range slices.Backward(frames) {
		if inlined++; i+1 < len(frames) && frames[i+1].call.Depth != f.call.Depth {
			inlined = 1
		}
		f.level = levelOf(f.call.Depth, inlined)
	}
	if len(frames) == 0 {
		return []*Frame{{Place: r.launch.Kernel.Place, Item: item, scope: scope{run: r}, view: &view}}
	}
	return frames
}

// laneFrame returns the innermost frame of a running lane, with only what an expression needs.
func (r *Run) laneFrame(lane int) *Frame {
	batch, _, _ := r.machine.Running()
	view := r.machine.Lane(lane)
	call := &view.Frames()[0]
	return &Frame{Item: r.launch.Range.Item(batch.Locate(lane)), scope: r.scopeAt(call.Instr), view: &view, call: call}
}

// Live reports whether the frame's work-item is under way.
func (f *Frame) Live() bool { return f.call != nil }

// Instruction returns the instruction that the frame is at, or nil if it is not Live.
func (f *Frame) Instruction() *ir.Instr { return f.instr }

// ItemAt returns the work-item with a global id.
func (r *Run) ItemAt(global workitem.ID) (workitem.Item, error) {
	group, local, inside := r.launch.Range.Locate(global)
	if !inside {
		text := "global size " + r.launch.Range.Format(r.launch.Range.Global)
		if offset := r.launch.Range.Offset; offset != (workitem.ID{}) {
			text += " from " + offset.String()
		}
		return workitem.Item{}, fmt.Errorf("there is no %s %v: the launch has %s", r.launch.Noun(memory.ScopeItem), global, text)
	}
	return r.launch.Range.Item(group, local), nil
}

// Group returns the work-items of a work-item's group, in order.
func (r *Run) Group(item workitem.Item) []workitem.Item {
	group := r.seatOf(item).group
	items := make([]workitem.Item, r.launch.Range.GroupSize(item.Group).Volume())
	for local := range items {
		items[local] = r.launch.Range.Item(group, local)
	}
	return items
}

// Peer returns the same call as the frame's in another work-item, or nil if that is not in it. If
// the frame is not Live, any will do.
func (f *Frame) Peer(item workitem.Item) *Frame {
	frames := f.run.Frames(item)
	i := slices.IndexFunc(frames, func(g *Frame) bool {
		return f.call == nil || g.call != nil && g.call.Call == f.call.Call && g.level == f.level && inlinedAt(g.loc) == inlinedAt(f.loc)
	})
	if i < 0 {
		return nil
	}
	return frames[i]
}

// A Variable is a value with its name.
type Variable struct {
	Name string
	*Value
}

// Arguments returns the parameters of the frame's function.
func (f *Frame) Arguments() (all []Variable) {
	if f.call == nil {
		for _, p := range f.run.launch.Kernel.Params {
			all = append(all, Variable{p.Name, f.kernelArgument(p)})
		}
		return all
	}
	for _, v := range f.visible() {
		if v.Arg > 0 {
			all = append(all, Variable{v.Name, f.variable(v)})
		}
	}
	if function := f.instr.Block.Func; len(f.facts().variables) == 0 {
		for _, param := range function.Params {
			all = append(all, Variable{"%" + param.Name, f.register(param)})
		}
	}
	return all
}

// Locals returns the variables in scope, outermost first. Without debug information they are what
// the allocas hold.
func (f *Frame) Locals() (all []Variable) {
	if f.call == nil {
		return nil
	}
	for _, index := range f.statics() {
		if v := f.run.source.Variables[index]; ir.Of(v).Var.Scope != nil {
			all = append(all, Variable{v.Name, f.global(index)})
		}
	}
	for _, v := range f.visible() {
		if v.Arg == 0 {
			all = append(all, Variable{v.Name, f.variable(v)})
		}
	}
	if len(f.facts().variables) == 0 {
		for _, register := range f.Registers() {
			if in, ok := f.facts().registers[register.Name[1:]].(*ir.Instr); ok && in.Op == ir.Alloca {
				all = append(all, Variable{"*" + register.Name, register.dereference()})
			}
		}
	}
	return all
}

// Globals returns the variables at program scope that the kernel uses.
func (f *Frame) Globals() (all []Variable) {
	for index, v := range f.run.source.Variables {
		if _, used := f.run.machine.Global(index); !used || v.Name == "" || program.IsEmbedded(v.Place.File) {
			continue
		}
		if described := ir.Of(v).Var; described != nil && described.Scope == nil && described.Name != "" {
			all = append(all, Variable{v.Name, f.global(index)})
		} else if ir.Of(f.run.launch.Kernel).Scope == nil {
			all = append(all, Variable{"@" + ir.Of(v).Name, f.global(index)})
		}
	}
	return all
}

// Registers returns the parameters and results of the IR that have a value where the frame is.
func (f *Frame) Registers() (all []Variable) {
	if f.call == nil {
		return nil
	}
	function := f.instr.Block.Func
	for _, param := range function.Params {
		all = append(all, Variable{"%" + param.Name, f.register(param)})
	}
	for in := range function.Instrs() {
		if in.Result != "" && f.facts().Precedes(in, f.instr) {
			all = append(all, Variable{"%" + in.Result, f.register(in)})
		}
	}
	return all
}

// Names returns what can be named in an expression.
func (f *Frame) Names() (names []string) {
	for _, v := range slices.Concat(f.Arguments(), f.Locals(), f.Globals(), f.Registers()) {
		names = append(names, v.Name)
	}
	return names
}

// Memory returns the objects of an address space that the frame's work-item has, as arrays of
// bytes. Global memory includes constant, and private memory the variables that are in registers.
func (f *Frame) Memory(space memory.Space) (all []Variable) {
	for _, listed := range f.run.machine.Objects() {
		o := f.view.Object(listed.ID)
		inSpace := o.Space == space || space == memory.Global && o.Space == memory.Constant && o.Buffer != nil
		if inSpace && !o.Null && o.Size > 0 && (space != memory.Private || f.view.Alive(o.ID)) {
			all = append(all, Variable{o.Name, f.inMemory(interp.Reference{Object: o.ID}, arrayOf(byteType, o.Size))})
		}
	}
	if space == memory.Private {
		for _, v := range slices.Concat(f.Arguments(), f.Locals()) {
			if v.kept != nil {
				all = append(all, v)
			}
		}
	}
	return all
}

// MemoryAt returns the bytes that a pointer or an address leads to, which must be in an address
// space: size of them or, if that is 0, up to most.
func (f *Frame) MemoryAt(space memory.Space, address *Value, size, most int64) (Variable, error) {
	at, err := address.decay().target()
	if err != nil {
		return Variable{}, err
	}
	o := f.view.Object(at.Object)
	if !o.Null && o.Space != space && (space != memory.Global || o.Space != memory.Constant) {
		return Variable{}, fmt.Errorf("%s is in %s memory", o.Name, f.run.launch.SpaceName(o.Space))
	}
	if size == 0 {
		size = max(min(most, o.Size-at.Offset), 1)
	}
	v := f.inMemory(at, arrayOf(byteType, size))
	return Variable{o.Name, v}, v.loaded().err
}
