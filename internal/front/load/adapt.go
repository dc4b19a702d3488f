package load

// The changes that are made to a module once it is parsed.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/replica"
)

// adaptTriton drops the loads of replicas, and gives parameters, which Triton only numbers, any names that metadata has.
func adaptTriton(m *ir.Module) {
	if !m.Triton {
		return
	}
	for _, f := range m.Functions {
		replica.DropLoads(m.Layout, f)
		for _, param := range f.Params {
			param.Name = cmp.Or(param.Info.Name, param.Name)
		}
	}
}

// nvvmAtomic starts the names of clang's atomic built-ins for NVPTX. Our headers do without them, so
// in source that lacks it, a sequentially consistent atomic is meant to be one.
const nvvmAtomic = "__nvvm_atom"

func embedsNVVMAtomics(m *ir.Module) bool {
	return slices.ContainsFunc(m.Files, func(f *ir.File) bool { return strings.Contains(f.Source, nvvmAtomic) })
}

// relaxCUDAAtomics undoes clang's habit of emitting __nvvm_atom_*, and so every atomic of NVIDIA's
// headers, as sequentially consistent. They are relaxed, and more would hide a missing fence.
func relaxCUDAAtomics(m *ir.Module) {
	if ir.FamilyOf(m.Triple) != ir.NVPTX || m.OpenCL {
		return
	}
	for _, f := range m.Functions {
		for in := range f.Instrs() {
			readModifyWrite := in.Op == ir.AtomicRMW || in.Op == ir.CmpXchg
			if !readModifyWrite || in.Ordering != ir.SeqCst || in.SyncScope != "" {
				continue
			}
			in.Ordering = ir.Monotonic
			if in.Op == ir.CmpXchg {
				in.FailOrdering = ir.Monotonic
			}
		}
	}
}
