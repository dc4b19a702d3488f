package interp

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// What a debugger can see of a paused machine. Looking changes nothing that the run depends on.

// Status says how far a work-item has got.
type Status uint8

// The statuses. A work-item that is Running, Ready or Waiting has frames.
const (
	Unstarted Status = iota
	Running          // it is at the machine's point
	Ready            // it will run its instruction when others have moved
	Waiting          // it is part way through its instruction, as at a barrier
	Finished
	Skipped // a quick run leaves its group out
)

func (s Status) String() string {
	return [...]string{"not started", "running", "ready", "waiting", "finished", "skipped"}[s]
}

// A View is one work-item at the present time. It is valid until the machine moves.
type View struct {
	Status Status

	machine *Machine
	runner  *runner // nil unless its batch is under way
	lane    int
	frames  []*frame
	pc      int32 // in the last of frames
}

// Running returns the batch that is at the machine's point, those of its lanes that are, and how
// many calls that were not inlined they are in. The machine must not have ended.
func (m *Machine) Running() (batch *workitem.Batch, active *workitem.Lanes, depth int) {
	r := m.worker.runner
	return &r.alu.Batch, &r.alu.Active.Lanes, len(r.flow.calls)
}

// Lane returns the view of one of the lanes that are Running.
func (m *Machine) Lane(lane int) View {
	r := m.worker.runner
	return View{Status: Running, machine: m, runner: r, lane: lane, frames: r.flow.strand.frames, pc: r.flow.frame.pc - 1}
}

// View returns the view of a work-item, given its linear group and local indices.
func (m *Machine) View(group uint64, local int) View {
	l := m.launch
	holds := func(r *runner) bool { return group-r.alu.Batch.FirstGroup < uint64(r.alu.Batch.Groups) }
	if r := m.worker.runner; !m.ended && holds(r) {
		return m.find(r, group, local)
	}
	for _, a := range l.aside {
		if holds(a.Batch) {
			return m.find(a.Batch, group, local)
		}
	}
	v := View{Status: Finished, machine: m}
	if l.batches < l.partition.Count && group != 0 && group != l.partition.Groups.Volume()-1 {
		v.Status = Skipped
	} else if m.worker.policy.Next < l.batches {
		if next, _ := l.partition.Batch(l.batchIndex(m.worker.policy.Next)); group >= next {
			v.Status = Unstarted
		}
	}
	return v
}

func (m *Machine) find(r *runner, group uint64, local int) View {
	lane := int(group-r.alu.Batch.FirstGroup)*r.alu.Batch.GroupLanes + local
	if r.flow.strand != nil && r.alu.Active.Has(lane) {
		return m.Lane(lane)
	}
	v := View{Status: Finished, machine: m, runner: r, lane: lane}
	standAt := func(frames []*frame, pc int32) View {
		v.frames, v.pc = frames, pc
		v.Status = Ready
		if _, ahead := nextStep(frames[len(frames)-1].code, pc); !ahead {
			v.Status = Waiting
		}
		return v
	}
	for _, s := range r.flow.all() {
		if s != r.flow.strand && s.lanes.Has(lane) {
			return standAt(s.frames, s.top().pc)
		}
		for depth, f := range s.frames {
			for i := range f.parked {
				if f.parked[i].lanes.Has(lane) {
					return standAt(s.frames[:depth+1], f.parked[i].pc)
				}
			}
		}
	}
	return v
}

// nextStep returns the Step that lanes at pc will come to, if nothing that they do shows first.
func nextStep(f *code.Function, pc int32) (*code.Instr, bool) {
	for range f.Instrs {
		switch in := &f.Instrs[pc]; {
		case in.Op == code.Step:
			return in, true
		case in.Op == code.Jump || in.Op == code.Loop:
			pc = f.Edges[in.Imm].Target
		case code.IsSilent(in.Op):
			pc++
		default:
			return nil, false
		}
	}
	return nil, false
}

// lastStep returns the Step of the instruction of the IR that the code at pc is part of.
func lastStep(f *code.Function, pc int32) *code.Instr {
	isStep := func(in code.Instr) bool { return in.Op == code.Step }
	for ; pc >= 0; pc-- {
		if isStep(f.Instrs[pc]) {
			return &f.Instrs[pc]
		}
	}
	return &f.Instrs[slices.IndexFunc(f.Instrs, isStep)]
}

// A CallFrame is a work-item's call of one function of the IR, inlined or not.
type CallFrame struct {
	Instr *ir.Instr // that it is about to run, or is part way through
	Call  Inlining
	// Depth is how many calls that were not inlined lead to it.
	Depth int

	view  *View
	frame *frame
	pc    int32
}

// Frames returns the work-item's calls, innermost first.
func (v *View) Frames() (frames []CallFrame) {
	pc := v.pc
	for depth, f := range slices.Backward(v.frames) {
		step, ahead := nextStep(f.code, pc)
		if !ahead {
			step = lastStep(f.code, pc)
		}
		d := step.Detail.(*code.StepDetail)
		for in, a := ir.Of(d.Site), d.Activation; a != nil; in, a = a.Call, a.Caller {
			frames = append(frames, CallFrame{Instr: in, Call: Inlining{a}, Depth: depth, view: v, frame: f, pc: pc})
		}
		pc = f.returnPC - 1
	}
	return frames
}

// A Reference is an offset in one of the launch's objects, by ID.
type Reference struct {
	Object int
	Offset int64
}

// Held is the last value of a parameter or an instruction, as it would lie in memory.
type Held struct {
	// Undefined has a set bit for each bit of Data that is not initialised.
	Data, Undefined []byte
	// Target, if the value is one pointer, is what it points to.
	Target *Reference
	// Contents says that the instruction is an alloca that has no memory, and that this is what it holds.
	Contents bool
}

// Value returns the value of a parameter or instruction by ID, which means something only once that
// has run. It reports false if the code never computes it.
func (c *CallFrame) Value(id int) (Held, bool) {
	home, kept := c.Call.activation.Homes[id]
	homes := c.frame.code.Homes
	r, lane := c.view.runner, c.view.lane
	if !kept || home.First >= len(homes) || homes[home.First] == 0 {
		return Held{}, false
	}
	last := home.Parts[len(home.Parts)-1]
	size := last.Offset + last.Size
	both := make([]byte, 2*(size+8))
	held := Held{Data: both[:size], Undefined: both[size+8:][:size], Contents: home.Contents}
	index := home.First
	for _, part := range home.Parts {
		x := c.register(homes[index])
		bits, undefined := r.alu.Lane(x, lane), x.Undefined(lane).Bits
		index++
		if part.Pointer {
			offset := c.register(homes[index])
			target := Reference{int(bits), int64(r.alu.Lane(offset, lane))}
			bits = c.view.machine.Address(target)
			if undefined|offset.Undefined(lane).Bits != 0 {
				undefined = ^uint64(0)
			}
			index++
			if len(home.Parts) == 1 {
				held.Target = &target
			}
		} else if x.Class == lanes.Bool {
			undefined = -undefined
		}
		binary.LittleEndian.PutUint64(both[part.Offset:], bits) // parts rise, so the next covers any excess
		binary.LittleEndian.PutUint64(both[size+8+part.Offset:], undefined&(1<<(8*part.Size)-1))
	}
	return held, true
}

// register returns a home or, if the work-item has yet to copy a phi or a result there, its source.
func (c *CallFrame) register(home code.Reg) *alu.Register {
	for _, in := range c.frame.code.Instrs[c.pc:] {
		if in.Op != code.Keep {
			break
		}
		if in.Dst == home {
			return &c.frame.regs[in.A]
		}
	}
	return &c.frame.regs[home]
}

// Bounds returns a function for use while the machine is paused at the point. It gives limits on
// one scalar, a value's or a plain alloca's, read as a signed integer of 32 or 64 bits: tight ones over
// some Running lanes or, given nil, quick ones over them all. Bounds returns nil for anything else.
func (m *Machine) Bounds(p Point, id int) func(*workitem.Lanes) (low, high int64) {
	home, kept := p.detail.Activation.Homes[id]
	if !kept || len(home.Parts) != 1 || home.Parts[0].Pointer {
		return nil
	}
	var set alu.LaneSet
	return func(among *workitem.Lanes) (low, high int64) {
		r := m.worker.runner
		x := &r.flow.frame.regs[r.flow.frame.code.Homes[home.First]]
		switch {
		case x.Class == lanes.Bool && x.IsUniform():
			return int64(x.Bits), int64(x.Bits)
		case x.Class == lanes.Bool:
			return 0, 1
		case x.IsUniform() && x.Class == lanes.W32:
			return int64(int32(x.Bits)), int64(int32(x.Bits))
		case among != nil:
			set.Set(among)
			return set.Extremes(x.Class, r.alu.Materialise(x))
		case x.Flags&alu.Varying == 0:
			if v, exact := r.alu.Interval(x, true); exact {
				return v.Low, v.High
			}
		}
		return r.alu.Active.Extremes(x.Class, r.alu.Materialise(x))
	}
}

// KeepsContents reports whether an alloca has no memory, so that Held gives what it holds.
func (i Inlining) KeepsContents(id int) bool { return i.activation.Homes[id].Contents }

// Address returns the integer value of a pointer.
func (m *Machine) Address(at Reference) uint64 {
	e, _ := m.launch.objects.entry(uint64(at.Object))
	return e.address + uint64(at.Offset)
}

// Find is the inverse of Address. An address that leads nowhere is an offset from null, object 0.
func (m *Machine) Find(address uint64) Reference {
	t := &m.launch.objects
	t.mu.Lock()
	defer t.mu.Unlock()
	id := t.nearest(address)
	return Reference{int(id), int64(address - t.at(id).address)}
}

// Objects returns all the objects that the launch has met, by ID.
func (m *Machine) Objects() (all []*plugins.Object) {
	for _, e := range slices.Concat(m.launch.objects.named, m.launch.objects.later) {
		all = append(all, e.object)
	}
	return all
}

// Global returns the ID of the object for a variable of the program, or false if the kernel does not use it.
func (m *Machine) Global(index int) (int, bool) {
	v := m.launch.Kernel.Program.Variables[index]
	id := slices.IndexFunc(m.launch.kernel.Objects, func(o *code.Object) bool {
		if o.Kind == code.SharedObject {
			return v.Space == memory.Local && v.Size == 0
		}
		return (o.Kind == code.VariableObject || o.Kind == code.LocalObject) && o.Index == index
	})
	return id, id >= 0
}

// bound returns the binding of an object that the work-item's batch has touched, or nil.
func (v *View) bound(id int) *binding {
	if v.runner == nil {
		return nil
	}
	return v.runner.bindings.touched(uint64(id))
}

// Object describes an object as the work-item sees it. An unknown ID gives the null object.
func (v *View) Object(id int) *plugins.Object {
	if b := v.bound(id); b != nil {
		return b.object
	}
	if e, known := v.machine.launch.objects.entry(uint64(id)); known {
		return e.object
	}
	return v.machine.launch.Objects[0]
}

// Alive reports whether the work-item has begun the life of a private object, and not ended it.
func (v *View) Alive(id int) bool {
	b := v.bound(id)
	return b != nil && b.begun.Has(v.lane)
}

// Read fills data from the work-item's own copy of an object, and undefined with its shadow.
func (v *View) Read(at Reference, data, undefined []byte) error {
	o, size := v.Object(at.Object), int64(len(data))
	switch {
	case o.Null:
		return fmt.Errorf("address %#x is in no object", v.machine.Address(at))
	case o.Buffer != nil && o.Buffer.Released():
		return fmt.Errorf("%s has been released", o.Name)
	case at.Offset < 0 || at.Offset > o.Size-size:
		return fmt.Errorf("%s is out of bounds", o.Element(at.Offset, size))
	case o.Buffer == nil && v.runner == nil:
		return fmt.Errorf("%s exists only while its %s runs", o.Name, v.machine.launch.Noun(memory.ScopeGroup))
	}
	clear(undefined)
	switch b := v.bound(at.Object); {
	case o.Buffer != nil:
		copy(data, o.Buffer.Bytes()[at.Offset:])
		if e, _ := v.machine.launch.objects.entry(uint64(at.Object)); e.shadow != nil {
			copy(undefined, e.shadow[at.Offset:])
		}
	case b == nil || o.Space == memory.Private && !b.begun.Has(v.lane):
		clear(data)
		if v.runner.alu.Tracking {
			arena.Fill(undefined, 0xff)
		}
	default:
		b.eachRun(v.lane, at.Offset, size, func(place, from, to int64) {
			copy(data[from:to], b.data[place:])
			if b.shadow != nil {
				copy(undefined[from:to], b.shadow[place:])
			}
		})
	}
	return nil
}
