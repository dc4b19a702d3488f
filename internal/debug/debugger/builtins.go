package debugger

import (
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// The functions and variables of OpenCL C and CUDA that an expression may use.

// An extent is what one of the work-item functions gives for each dimension.
type extent func(workitem.Range, workitem.Item) workitem.ID

// extentNamed finds an extent by OpenCL's name for it or CUDA's. Its second result is what a
// dimension past the third gives.
func extentNamed(name string) (extent, uint64) {
	switch name {
	case "get_global_id":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Global }, 0
	case "get_local_id", "threadIdx":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Local }, 0
	case "get_group_id", "blockIdx":
		return func(_ workitem.Range, i workitem.Item) workitem.ID { return i.Group }, 0
	case "get_global_offset":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Offset }, 0
	case "get_global_size":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Global }, 1
	case "get_local_size", "blockDim":
		return func(r workitem.Range, i workitem.Item) workitem.ID { return r.GroupSize(i.Group) }, 1
	case "get_num_groups", "gridDim":
		return func(r workitem.Range, _ workitem.Item) workitem.ID { return r.Groups() }, 1
	}
	return nil, 0
}

func isFunction(name string) bool { return strings.HasPrefix(name, "get_") }

// builtinVariable returns a function that gives the value of one of CUDA's variables, or nil.
func (s scope) builtinVariable(name string) func(*Frame) *Value {
	if name == "warpSize" {
		return func(f *Frame) *Value { return f.scalar(intType, uint64(s.debuggee.launch.SubGroupSize)) }
	}
	of, _ := extentNamed(name)
	if of == nil || isFunction(name) {
		return nil
	}
	return func(f *Frame) *Value {
		id := of(s.debuggee.launch.Range, f.Item)
		return f.vector(uintType, 3, func(d int64) *Value { return f.scalar(uintType, id[d]) })
	}
}

// callBuiltin evaluates a call of a work-item function or of as_TYPE.
func (f *Frame) callBuiltin(n *node) *Value {
	var result *Value
	switch len(n.args) {
	case 0:
		result = f.nullaryBuiltin(n.text)
	case 1:
		result = f.unaryBuiltin(n.text, n.args[0])
	}
	if result == nil {
		return f.errorf("%s cannot be called like that: only get_global_id(d), its like, and as_TYPE(x) can", usertext.Quote(n.text))
	}
	return result
}

// nullaryBuiltin returns nil if no such function has the name.
func (f *Frame) nullaryBuiltin(name string) *Value {
	launch := f.debuggee.launch
	local := uint64(f.debuggee.indexOf(f.Item).local)
	switch name {
	case "get_work_dim":
		return f.scalar(uintType, uint64(launch.Range.Dims))
	case "get_local_linear_id":
		return f.scalar(f.debuggee.source.sizeType(), local)
	case "get_sub_group_id":
		return f.scalar(uintType, local/uint64(launch.SubGroupSize))
	case "get_sub_group_local_id":
		return f.scalar(uintType, local%uint64(launch.SubGroupSize))
	}
	return nil
}

// unaryBuiltin returns nil if no such function has the name.
func (f *Frame) unaryBuiltin(name string, argument *node) *Value {
	if typeName, ok := strings.CutPrefix(name, "as_"); ok {
		if t := describe.BuiltinType(typeName); t != nil {
			return f.evaluate(argument).reinterpret(t)
		}
	}
	of, beyond := extentNamed(name)
	if of == nil || !isFunction(name) {
		return nil
	}
	dimension, err := f.evaluate(argument).Count()
	if err != nil {
		return f.failure(voidType, err)
	}
	size := f.debuggee.source.sizeType()
	if dimension < 0 || dimension > 2 {
		return f.scalar(size, beyond)
	}
	return f.scalar(size, of(f.debuggee.launch.Range, f.Item)[dimension])
}

func (v *Value) reinterpret(t *program.Type) *Value {
	if v.err == nil && v.Type.Size != t.Size {
		return v.frame.errorf("%v and %v differ in size", v.Type, t)
	}
	return v.part(0, t)
}
