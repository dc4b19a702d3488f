package describe

import "github.com/oclsim/oclsim/internal/front/ir"

// accessedTypes returns the type that the body first accesses through each pointer parameter,
// or nil. It follows casts, and the stack slots that unoptimised code keeps parameters in.
func accessedTypes(f *ir.Function) []*ir.Type {
	return findAccesses(f, map[*ir.Function][]*ir.Type{})
}

func findAccesses(f *ir.Function, known map[*ir.Function][]*ir.Type) []*ir.Type {
	if types, ok := known[f]; ok {
		return types
	}
	types := make([]*ir.Type, len(f.Params))
	known[f] = types
	t := pointerTracer{types: types, origins: map[ir.Value]origin{}, known: known}
	for i, param := range f.Params {
		t.origins[param] = origin{param: i}
	}
	for in := range f.Instrs() {
		t.visit(in)
	}
	return types
}

// An origin is the parameter that a pointer derives from.
type origin struct {
	param int
	slot  bool // the pointer is the address of a copy of the parameter
}

// A pointerTracer follows one function's parameters through its instructions, in their order.
type pointerTracer struct {
	types   []*ir.Type // by parameter
	origins map[ir.Value]origin
	known   map[*ir.Function][]*ir.Type
}

func (t *pointerTracer) visit(in *ir.Instr) {
	switch in.Op {
	case ir.GetElementPtr:
		pointer := in.Args[0]
		if !stepsInBytes(in) {
			t.access(pointer, in.Elem)
		}
		t.derive(in, pointer)
	case ir.BitCast, ir.AddrSpaceCast, ir.Phi:
		if len(in.Args) > 0 {
			t.derive(in, in.Args[0])
		}
	case ir.Load:
		pointer := in.Address()
		t.access(pointer, in.Typ)
		if o := t.origins[pointer]; o.slot {
			t.origins[in] = origin{param: o.param}
		}
	case ir.Store:
		value, pointer := in.Stored(), in.Address()
		o, derived := t.origins[value]
		if _, traced := t.origins[pointer]; !traced && derived && !o.slot {
			t.origins[pointer] = origin{param: o.param, slot: true}
		}
		t.access(pointer, value.Type())
	case ir.AtomicRMW, ir.CmpXchg:
		pointer, value := in.Args[0], in.Args[1]
		t.access(pointer, value.Type())
	case ir.Call:
		callee, direct := in.Args[0].(*ir.Function)
		args := in.Arguments()
		if direct && !callee.IsDeclaration() && len(callee.Params) <= len(args) {
			for i, accessed := range findAccesses(callee, t.known) {
				t.access(args[i], accessed)
			}
		}
	}
}

func (t *pointerTracer) derive(result, from ir.Value) {
	if o, ok := t.origins[from]; ok {
		t.origins[result] = o
	}
}

func (t *pointerTracer) access(pointer ir.Value, as *ir.Type) {
	if o, ok := t.origins[pointer]; ok && !o.slot && t.types[o.param] == nil {
		t.types[o.param] = as
	}
}

// stepsInBytes reports whether a getelementptr is a plain offset, as the optimiser makes over any type.
func stepsInBytes(in *ir.Instr) bool {
	indices := in.Args[1:]
	return isByte(in.Elem) || isByteArray(in.Elem) && len(indices) == 1
}
