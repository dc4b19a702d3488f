package debugger

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// Debug information binds a variable to values of the IR. In unoptimised code it has one binding,
// to its address. In optimised code each fragment of it has many, to values or addresses, and the
// one that counts is the last on every path to here.

var errOptimisedOut = errors.New("optimised out")

// A keptVariable is an alloca that has no memory, in one call.
type keptVariable struct {
	alloca *ir.Instr
	call   interp.Inlining
	depth  int
}

// variable returns the value of a variable that is in scope.
func (f *Frame) variable(v *variable) *Value {
	t := v.Type
	if t == nil {
		t = voidType
	}
	value := f.bound(v, t)
	if value.err == nil && !f.declared(v.Variable) { // it may hold the last iteration's value
		value = value.loaded()
		value.undefined = slices.Repeat([]byte{0xff}, len(value.data))
	}
	value.name = v.Name
	return value.referent()
}

func (f *Frame) bound(v *variable, t *program.Type) *Value {
	if b := v.bindings[0]; len(v.bindings) == 1 && b.Address && b.FragmentBits == 0 && b.Value != nil {
		if alloca := allocaOf(b.Value); alloca != nil && !f.facts().Precedes(alloca, f.instr) {
			return f.uninitialised(t)
		}
		return f.through(b.Value, t)
	}
	return f.assemble(v, t)
}

// assemble puts a variable together from the bindings of its fragments that reach here.
func (f *Frame) assemble(v *variable, t *program.Type) *Value {
	whole := f.uninitialised(t)
	whole.optimisedOut = true
	found := false
	for i, b := range v.bindings {
		sameFragment := func(other ir.Binding) bool {
			return other.FragmentOffset == b.FragmentOffset && other.FragmentBits == b.FragmentBits
		}
		if slices.ContainsFunc(v.bindings[:i], sameFragment) {
			continue
		}
		latest := f.reaching(func(other ir.Binding) bool { return v.boundBy(other) && sameFragment(other) })
		if latest == nil || latest.Value == nil {
			continue
		}
		piece := f.operand(latest.Value)
		if latest.Address && b.FragmentBits == 0 {
			return f.through(latest.Value, t)
		}
		if latest.Address {
			piece = f.through(latest.Value, arrayOf(byteType, int64(b.FragmentBits/8))).loaded()
		}
		if piece.err != nil || b.FragmentOffset%8 != 0 || b.FragmentOffset/8 >= len(whole.data) {
			continue
		}
		found = true
		if b.FragmentBits == 0 {
			whole.provenance = piece.provenance
			whole.optimisedOut = false
			clear(whole.undefined)
		}
		copy(whole.data[b.FragmentOffset/8:], piece.data)
		copy(whole.undefined[b.FragmentOffset/8:], piece.undefined)
	}
	if !found {
		return f.failure(t, errOptimisedOut)
	}
	return whole
}

// reaching returns the last of some bindings on the way here, or nil unless all ways agree on its value.
func (f *Frame) reaching(matches func(ir.Binding) bool) (agreed *ir.Binding) {
	lastIn := func(instrs []*ir.Instr) *ir.Binding {
		for _, in := range slices.Backward(instrs) {
			for i := range slices.Backward(in.Bindings) {
				if matches(in.Bindings[i]) {
					return &in.Bindings[i]
				}
			}
		}
		return nil
	}
	here := f.instr.Block
	preds := f.facts().Predecessors
	if b := lastIn(here.Instrs[:slices.Index(here.Instrs, f.instr)+1]); b != nil {
		return b
	}
	seen := map[*ir.Block]bool{}
	for queue := slices.Clone(preds[here.Index]); len(queue) > 0; queue = queue[1:] {
		block := queue[0]
		if seen[block] {
			continue
		}
		seen[block] = true
		switch b := lastIn(block.Instrs); {
		case b == nil && block.Index > 0:
			queue = append(queue, preds[block.Index]...)
		case b == nil || b.Value == nil:
			return nil
		case agreed == nil:
			agreed = b
		case agreed.Value != b.Value && ir.Operand(agreed.Value) != ir.Operand(b.Value):
			return nil
		}
	}
	return agreed
}

// through returns the value of type t that an operand points to.
func (f *Frame) through(pointer ir.Value, t *program.Type) *Value {
	if alloca := allocaOf(pointer); alloca != nil {
		pointer = alloca
	}
	p := f.operand(pointer)
	if p.err != nil {
		return f.failure(t, p.err)
	}
	p.Type = f.pointerTo(t, p.Type.Size)
	return p.dereference()
}

func (f *Frame) operand(v ir.Value) *Value {
	t := describe.Type(f.debuggee.source.Program, v.Type())
	switch v := v.(type) {
	case *ir.Param, *ir.Instr:
		return f.register(v)
	case *ir.Global:
		return f.global(slices.Index(ir.Of(f.debuggee.source.Program).Globals, v)).address()
	case *ir.Const:
		return f.constant(v, t)
	}
	return f.failure(t, errOptimisedOut)
}

func (f *Frame) constant(c *ir.Const, t *program.Type) *Value {
	value := f.zeroed(t)
	switch c.Kind {
	case ir.ConstZero:
	case ir.ConstScalar:
		putBits(value.data, c.Lo)
	case ir.ConstAggregate:
		for i, element := range c.Elems {
			if t.Elem == nil {
				return f.failure(t, errOptimisedOut)
			}
			copy(value.data[int64(i)*t.Elem.Size:], f.operand(element).data)
		}
	default:
		return f.failure(t, errOptimisedOut)
	}
	return value
}

// register returns the value of a parameter or instruction of the frame's function.
func (f *Frame) register(v ir.Value) *Value {
	t := f.registerType(v)
	var id int
	switch v := v.(type) {
	case *ir.Param:
		id = v.ID
	case *ir.Instr:
		if !f.facts().Precedes(v, f.instr) {
			return f.failure(t, fmt.Errorf("%%%s has no value here", v.Result))
		}
		if alloca := allocaOf(v); alloca != nil && f.call.Call.KeepsContents(alloca.ID) {
			return f.keptContents(alloca).address()
		}
		id = v.ID
	}
	held, kept := f.call.Value(id)
	if !kept {
		return f.failure(t, errOptimisedOut)
	}
	return f.fromHeld(held, t)
}

// keptContents returns what an alloca that has no memory holds.
func (f *Frame) keptContents(alloca *ir.Instr) *Value {
	held, _ := f.call.Value(alloca.ID)
	contents := f.fromHeld(held, describe.Type(f.debuggee.source.Program, alloca.Elem))
	contents.kept = &keptVariable{alloca: alloca, call: f.call.Call, depth: f.call.Depth}
	contents.name = "*%" + alloca.Result
	return contents
}

// registerType is the type of a value of the IR, with a pointee if anything says what that is.
func (f *Frame) registerType(v ir.Value) *program.Type {
	p := f.debuggee.source.Program
	t := describe.Type(p, v.Type())
	if v.Type().Kind != ir.Pointer {
		return t
	}
	pointee := v.Type().Elem
	switch v := v.(type) {
	case *ir.Param:
		if declared := f.kernelParam(v.ID); declared != nil && declared.Type.Size > 0 {
			return f.pointerTo(declared.Type, t.Size)
		}
	case *ir.Instr:
		switch v.Op {
		case ir.Alloca:
			pointee = v.Elem
		case ir.GetElementPtr:
			indices := v.Args[1:]
			if len(indices) > 1 || ir.Of(p).Layout.Size(v.Elem) > 1 { // a byte offset says nothing
				pointee, _ = ir.IndexedType(v.Elem, indices)
			}
		}
	}
	return f.pointerTo(describe.Type(p, pointee), t.Size)
}

// kernelParam returns a parameter of the kernel, or nil if the frame is in another function.
func (f *Frame) kernelParam(index int) *program.Param {
	k := f.debuggee.launch.Kernel
	if index >= len(k.Params) || !abbreviates(k.Name, describe.FunctionName(f.instr.Block.Func)) {
		return nil
	}
	return k.Params[index]
}

// global returns the value of one of the program's variables.
func (f *Frame) global(index int) *Value {
	v := f.debuggee.source.Variables[index]
	id, used := f.debuggee.machine.Global(index)
	if !used {
		return f.failure(v.Type, fmt.Errorf("kernel %s does not use %s", f.debuggee.launch.Kernel.Name, v.Name))
	}
	t := v.Type
	if size := f.view.Object(id).Size; t.Kind == program.ArrayType && t.Size == 0 && t.Elem.Size > 0 {
		t = arrayOf(t.Elem, size/t.Elem.Size) // dynamic shared memory
	}
	return f.inMemory(interp.Reference{Object: id}, t)
}

// kernelArgument returns what the launch passed for a parameter.
func (f *Frame) kernelArgument(p *program.Param) *Value {
	for _, o := range f.debuggee.launch.Objects {
		if o.Param == p {
			return f.pointer(interp.Reference{Object: o.ID, Offset: o.Origin}, p.Type)
		}
	}
	v := f.zeroed(p.Type)
	copy(v.data, f.debuggee.machine.Argument(p.Index))
	return v
}
