package device

import (
	"cmp"
	"fmt"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// fallbackArchs gives the GPU for code that names no architecture, or one that is not modelled.
var fallbackArchs = map[program.Dialect]string{program.CUDA: DefaultArch, program.Triton: DefaultArch, program.HIP: "gfx90a"}

// Refusal returns the finding, if any, for a launch of a CUDA or HIP kernel that the GPU which it was
// compiled for would refuse. It is for a launch that no host program makes, and so takes it that the
// kernel has opted in to all the shared memory that it may have. Unless the user gave the size of a
// block, the shape of the launch is not theirs and is not judged.
func (p *Program) Refusal(launch interp.Launch, blockIsGiven bool) []plugins.Finding {
	if !p.Target.Dialect.LikeCUDA() {
		return nil
	}
	k := launch.Kernel
	staticShared, err := p.LocalMemory(k)
	if err != nil { // Launch says why
		return nil
	}
	gpu, isModelled := p.gpu()
	one := workitem.ID{1, 1, 1}
	demand := Demand{Grid: one, Block: one, MaxThreads: ir.Of(k).Info.MaxGroupSize}
	if blockIsGiven {
		demand.Grid, demand.Block = launch.Range.Groups(), launch.Range.Local
	}
	if isModelled { // the other limits are the same for all of one maker's GPUs
		demand.StaticShared, demand.DynamicShared = staticShared, launch.SharedMem
		demand.MaxDynamicShared = gpu.SharedOptIn - staticShared
	}
	refused := gpu.CheckLaunch(demand)
	if refused == nil {
		return nil
	}
	finding := refused.Finding(k)
	finding.Locations = []plugins.Location{{Place: k.Place, Role: plugins.Primary, Source: p.SourceLine(k.Place)}}
	if refused.Limit == SharedLimit {
		finding.Hint = fmt.Sprintf("that is the limit of %s (%s), which the kernel was compiled for", gpu.Arch, gpu.Model)
	}
	return []plugins.Finding{finding}
}

// Finding returns the finding for a refused launch of a kernel, in the words of its dialect. The
// caller adds where the launch is made.
func (e *LaunchError) Finding(k *program.Kernel) plugins.Finding {
	dialect := k.Program.Target.Dialect
	return plugins.Finding{
		Kind: plugins.InvalidLaunch, Kernel: k.Name, Dialect: dialect, Count: 1, Hint: e.Hint,
		Message: fmt.Sprintf("a GPU would refuse the launch of kernel %s: %s", k.Name, dialect.Words(e.Reason)),
	}
}

// gpu returns the GPU that the program was compiled for or, if that is not modelled, one of the same maker.
func (p *Program) gpu() (gpu GPU, isModelled bool) {
	fallback := fallbackArchs[p.Target.Dialect]
	if gpu, err := FindGPU(cmp.Or(ir.Of(p.Program).Processor, fallback)); err == nil {
		return gpu, true
	}
	gpu, _ = FindGPU(fallback)
	return gpu, false
}
