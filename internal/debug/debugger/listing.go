package debugger

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// The lists of variables and objects that a frame shows.

// A Variable is a value with its name.
type Variable struct {
	Name string
	*Value
}

// Arguments returns the parameters of the frame's function.
func (f *Frame) Arguments() (all []Variable) {
	if f.call == nil {
		for _, p := range f.debuggee.launch.Kernel.Params {
			all = append(all, Variable{Name: p.Name, Value: f.kernelArgument(p)})
		}
		return all
	}
	for _, v := range f.visible() {
		if v.Arg > 0 {
			all = append(all, Variable{Name: v.Name, Value: f.variable(v)})
		}
	}
	if len(f.facts().variables) == 0 {
		for _, param := range f.instr.Block.Func.Params {
			all = append(all, Variable{Name: "%" + param.Name, Value: f.register(param)})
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
		if v := f.debuggee.source.Variables[index]; ir.Of(v).Var.Scope != nil {
			all = append(all, Variable{Name: v.Name, Value: f.global(index)})
		}
	}
	for _, v := range f.visible() {
		if v.Arg == 0 {
			all = append(all, Variable{Name: v.Name, Value: f.variable(v)})
		}
	}
	if len(f.facts().variables) == 0 {
		for _, register := range f.Registers() {
			if in, ok := f.facts().registers[register.Name[1:]].(*ir.Instr); ok && in.Op == ir.Alloca {
				all = append(all, Variable{Name: "*" + register.Name, Value: register.dereference()})
			}
		}
	}
	return all
}

// Globals returns the variables at program scope that the kernel uses.
func (f *Frame) Globals() (all []Variable) {
	for index, v := range f.debuggee.source.Variables {
		if _, used := f.debuggee.machine.Global(index); !used || v.Name == "" || program.IsEmbedded(v.Place.File) {
			continue
		}
		if described := ir.Of(v).Var; described != nil && described.Scope == nil && described.Name != "" {
			all = append(all, Variable{Name: v.Name, Value: f.global(index)})
		} else if ir.Of(f.debuggee.launch.Kernel).Scope == nil {
			all = append(all, Variable{Name: "@" + ir.Of(v).Name, Value: f.global(index)})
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
		all = append(all, Variable{Name: "%" + param.Name, Value: f.register(param)})
	}
	for in := range function.Instrs() {
		if in.Result != "" && f.facts().Precedes(in, f.instr) {
			all = append(all, Variable{Name: "%" + in.Result, Value: f.register(in)})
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
	for _, listed := range f.debuggee.machine.Objects() {
		o := f.view.Object(listed.ID)
		constantBuffer := o.Space == memory.Constant && o.Buffer != nil
		inSpace := o.Space == space || space == memory.Global && constantBuffer
		if !inSpace || o.Null || o.Size <= 0 {
			continue
		}
		if space != memory.Private || f.view.Alive(o.ID) {
			all = append(all, Variable{Name: o.Name, Value: f.inMemory(interp.Reference{Object: o.ID}, arrayOf(byteType, o.Size))})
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
// space, unless that is Generic: size of them or, if that is 0, up to most.
func (f *Frame) MemoryAt(space memory.Space, address *Value, size, most int64) (Variable, error) {
	at, err := address.decay().target()
	if err != nil {
		return Variable{}, err
	}
	o := f.view.Object(at.Object)
	inSpace := space == memory.Generic || o.Space == space || space == memory.Global && o.Space == memory.Constant
	if !o.Null && !inSpace {
		return Variable{}, fmt.Errorf("%s is in %s memory", o.Name, f.debuggee.launch.SpaceName(o.Space))
	}
	if size == 0 {
		size = max(min(most, o.Size-at.Offset), 1)
	}
	v := f.inMemory(at, arrayOf(byteType, size))
	return Variable{Name: o.Name, Value: v}, v.loaded().err
}
