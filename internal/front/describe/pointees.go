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
	type origin struct {
		param int
		slot  bool // the value is the address of a copy of the parameter
	}
	origins := map[ir.Value]origin{}
	for i, param := range f.Params {
		origins[param] = origin{param: i}
	}
	access := func(pointer ir.Value, t *ir.Type) {
		if o, ok := origins[pointer]; ok && !o.slot && types[o.param] == nil {
			types[o.param] = t
		}
	}
	for in := range f.Instrs() {
		if len(in.Args) == 0 {
			continue
		}
		o, derived := origins[in.Args[0]]
		switch in.Op {
		case ir.GetElementPtr:
			elem := in.Elem
			if elem.Kind == ir.Array && elem.Elem.Kind == ir.Int && elem.Elem.Bits == 8 && len(in.Args) == 2 {
				elem = elem.Elem
			}
			if elem.Kind != ir.Int || elem.Bits != 8 { // the optimiser steps in bytes over any type
				access(in.Args[0], elem)
			}
			fallthrough
		case ir.BitCast, ir.AddrSpaceCast, ir.Phi:
			if derived {
				origins[in] = o
			}
		case ir.Load:
			if access(in.Args[0], in.Typ); o.slot {
				origins[in] = origin{param: o.param}
			}
		case ir.Store:
			if _, ok := origins[in.Args[1]]; !ok && derived && !o.slot {
				origins[in.Args[1]] = origin{param: o.param, slot: true}
			}
			access(in.Args[1], in.Args[0].Type())
		case ir.AtomicRMW, ir.CmpXchg:
			access(in.Args[0], in.Args[1].Type())
		case ir.Call:
			if callee, ok := in.Args[0].(*ir.Function); ok && !callee.IsDeclaration() && len(callee.Params) < len(in.Args) {
				for i, t := range findAccesses(callee, known) {
					access(in.Args[i+1], t)
				}
			}
		}
	}
	return types
}
