package profile

// Unoptimised IR keeps every variable in memory. A GPU's compiler keeps them in registers, arrays
// too if unrolling loops makes their subscripts constant. So a private access costs nothing, and nor
// does its address, unless a subscript comes from the launch: from an id, a kernel's argument or memory.
// Stepping a loop's counter, testing it against a constant, and plain jumps go with the unrolling.

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// registers tells which of a kernel's instructions a GPU would not issue.
type registers struct {
	kernel *ir.Function
	// stored has, for each function that was asked about, the values stored to each of its variables.
	stored map[*ir.Function]map[ir.Value][]ir.Value
}

// freeIn returns the free instructions of a block, given a test for its private accesses.
func (r *registers) freeIn(block *ir.Block, privatePointers func(*ir.Instr) []ir.Value) map[*ir.Instr]bool {
	free := map[*ir.Instr]bool{}
	var freeAddress func(ir.Value)
	freeAddress = func(v ir.Value) {
		if in, ok := v.(*ir.Instr); ok && isArithmetic(in) && !free[in] {
			free[in] = true
			for _, arg := range in.Args {
				freeAddress(arg)
			}
		}
	}
	for _, in := range block.Instrs {
		if r.controlsLoop(in) {
			free[in] = true
		}
		pointers := privatePointers(in)
		if declaresVariable(in) || len(pointers) > 0 && !slices.ContainsFunc(pointers, r.varies) {
			free[in] = true
			for _, pointer := range pointers {
				freeAddress(pointer)
			}
		}
	}
	return free
}

func (r *registers) controlsLoop(v ir.Value) bool {
	in, _ := v.(*ir.Instr)
	if in != nil && in.Op == ir.Br {
		return len(in.Args) == 0 || r.controlsLoop(in.Args[0])
	}
	counter := cmp.Or(variableAgainstConstant(v, ir.ICmp), variableAgainstConstant(v, ir.Add))
	return counter != nil && r.isCounter(counter)
}

// isCounter reports whether a variable is only set to constants and stepped by them.
func (r *registers) isCounter(variable *ir.Instr) bool {
	stepped := false
	for _, value := range r.storedTo(variable) {
		_, isConstant := value.(*ir.Const)
		if variableAgainstConstant(value, ir.Add) == variable {
			stepped = true
		} else if !isConstant {
			return false
		}
	}
	return stepped
}

// variableAgainstConstant returns the variable in "variable op constant", or nil for any other value.
func variableAgainstConstant(v ir.Value, op ir.Opcode) *ir.Instr {
	in, _ := v.(*ir.Instr)
	if in == nil || in.Op != op {
		return nil
	}
	load, _ := in.Args[0].(*ir.Instr)
	_, isConstant := in.Args[1].(*ir.Const)
	if load == nil || load.Op != ir.Load || !isConstant {
		return nil
	}
	return variableOf(load.Args[0])
}

func isArithmetic(in *ir.Instr) bool {
	return in.Op == ir.GetElementPtr || in.Op.IsCast() || in.Op.IsBinary()
}

// declaresVariable includes the markers of a variable's life.
func declaresVariable(in *ir.Instr) bool { return in.IsLifetimeMarker() || variableOf(in) != nil }

// variableOf returns the alloca that a value is, or is a cast of, or nil.
func variableOf(v ir.Value) *ir.Instr {
	in, _ := v.(*ir.Instr)
	switch {
	case in == nil || in.Op == ir.Alloca:
		return in
	case in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast:
		return variableOf(in.Args[0])
	}
	return nil
}

// varies reports whether a pointer has a subscript that comes from the launch. It follows values
// through the variables of one function, and takes what other functions pass or return as constant.
func (r *registers) varies(pointer ir.Value) bool {
	seen := map[ir.Value]bool{pointer: true}
	for work := []ir.Value{pointer}; len(work) > 0; work = work[1:] {
		sources, fromLaunch := r.sourcesOf(work[0])
		if fromLaunch {
			return true
		}
		for _, source := range sources {
			if !seen[source] {
				seen[source] = true
				work = append(work, source)
			}
		}
	}
	return false
}

func (r *registers) sourcesOf(v ir.Value) (sources []ir.Value, fromLaunch bool) {
	switch v := v.(type) {
	case *ir.Param:
		return nil, v.Typ.Kind != ir.Pointer && slices.Contains(r.kernel.Params, v)
	case *ir.Instr:
		switch v.Op {
		case ir.Load:
			if variable := variableOf(v.Args[0]); variable != nil {
				return r.storedTo(variable), false
			}
			return nil, v.Typ.Kind != ir.Pointer
		case ir.Call:
			callee := v.Callee()
			return nil, callee == nil || callee.IsDeclaration()
		}
		return v.Args, false
	}
	return nil, false
}

func (r *registers) storedTo(variable *ir.Instr) []ir.Value {
	f := variable.Block.Func
	if r.stored[f] == nil {
		r.stored[f] = map[ir.Value][]ir.Value{}
		for _, block := range f.Blocks {
			for _, in := range block.Instrs {
				if in.Op != ir.Store {
					continue
				}
				value, pointer := in.Args[0], in.Args[1]
				if target := variableOf(pointer); target != nil {
					r.stored[f][target] = append(r.stored[f][target], value)
				}
			}
		}
	}
	return r.stored[f][variable]
}
