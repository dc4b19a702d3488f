package opencl

import (
	"math"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// EnqueueNDRangeKernel is clEnqueueNDRangeKernel.
func (a *API) EnqueueNDRangeKernel(h, kernel Handle, dimensions uint32, offset, global, local *uint64, events Events) {
	q, k := a.kernelIn(h, kernel)
	require(dimensions >= 1 && dimensions <= 3, cl.INVALID_WORK_DIMENSION, "the number of dimensions is not 1, 2 or 3")
	sizes := func(first *uint64) []uint64 {
		if first == nil {
			return nil
		}
		return unsafe.Slice(first, dimensions)
	}
	if global == nil || slices.Contains(sizes(global), 0) { // since OpenCL 2.1, this does nothing
		a.enqueue(q, events, request{kind: cl.COMMAND_NDRANGE_KERNEL})
		return
	}
	a.enqueueKernel(q, cl.COMMAND_NDRANGE_KERNEL, k, a.newRange(k, sizes(global), sizes(local), sizes(offset)), events)
}

// EnqueueTask is clEnqueueTask.
func (a *API) EnqueueTask(h, kernel Handle, events Events) {
	q, k := a.kernelIn(h, kernel)
	a.enqueueKernel(q, cl.COMMAND_TASK, k, a.newRange(k, []uint64{1}, []uint64{1}, nil), events)
}

func (a *API) kernelIn(queueHandle, h Handle) (*commandQueue, *kernel) {
	q, k := lookup[*commandQueue](a, queueHandle), lookup[*kernel](a, h)
	requireContext(k, q.context)
	for i, arg := range k.args {
		k.requireArg(k.Params[i], arg.isSet, cl.INVALID_KERNEL_ARGS, "has not been set")
	}
	return q, k
}

func (a *API) newRange(k *kernel, global, local, offset []uint64) workitem.Range {
	limit, required := a.rt.config.Limits.GroupSize, k.requiredGroupSize()
	if local == nil && required[0] != 0 {
		local = required[:len(global)]
	}
	for d, start := range offset {
		require(start <= math.MaxUint64-global[d], cl.INVALID_GLOBAL_OFFSET, "the offset plus the global size overflows")
	}
	items := uint64(1)
	for _, extent := range local {
		items = region.MulAdd(items, extent, 0)
		if extent > limit {
			refuse(cl.INVALID_WORK_ITEM_SIZE, "a local size of %d is past the limit of %d (see --max-wgsize)", extent, limit)
		}
	}
	if items == 0 || items > limit {
		refuse(cl.INVALID_WORK_GROUP_SIZE, "a work-group must have from 1 to %d work-items (see --max-wgsize), not %d", limit, items)
	}
	r, err := workitem.NewRange(global, local, offset)
	if err != nil {
		refuse(cl.INVALID_GLOBAL_WORK_SIZE, "%v", err)
	}
	shrinkGroups(&r, limit) // only a size that was chosen for the host can be too large
	if required[0] != 0 && r.Local != required {
		refuse(cl.INVALID_WORK_GROUP_SIZE, "kernel %s requires a local size of %v, not %v", k.Name, required, r.Local)
	}
	if ir.Of(k.Kernel).Info.UniformGroups && !r.Uniform() {
		refuse(cl.INVALID_WORK_GROUP_SIZE, "the local size of kernel %s must divide its global size: %v", k.Name, r)
	}
	return r
}

// shrinkGroups makes work-groups no larger than a limit, from the last dimension down, to sizes
// that divide the global size.
func shrinkGroups(r *workitem.Range, limit uint64) {
	for d := 2; r.Local.Volume() > limit; d-- {
		for r.Local[d] > 1 && (r.Local.Volume() > limit || r.Global[d]%r.Local[d] != 0) {
			r.Local[d]--
		}
	}
}

func (a *API) enqueueKernel(q *commandQueue, kind uint32, k *kernel, r workitem.Range, events Events) {
	limits := a.rt.config.Limits
	must(k.owner.loaded.Prepare(k.Kernel), cl.INVALID_PROGRAM_EXECUTABLE)
	if size := k.localMemory(); size > limits.LocalMemory {
		refuse(cl.OUT_OF_RESOURCES, "kernel %s needs %d bytes of local memory, and there are %d (see --local-mem-size)",
			k.Name, size, limits.LocalMemory)
	}
	launch := interp.Launch{Kernel: k.Kernel, Range: r, Args: make([]interp.Arg, len(k.args))}
	needs := make([]resource, 0, len(k.args)+3) // with room for the kernel, the event and the queue
	needs = append(needs, k)
	for i, arg := range k.args {
		launch.Args[i] = arg.Arg
		if arg.mem == nil || arg.Object.Released() {
			continue
		}
		fits := k.Params[i].Space != memory.Constant || arg.mem.size() <= limits.ConstantMemory
		k.requireArg(k.Params[i], fits, cl.OUT_OF_RESOURCES,
			"is given a buffer that is too large for constant memory (see --constant-mem-size)")
		needs = append(needs, arg.mem)
	}
	a.enqueue(q, events, request{
		kind:   kind,
		needs:  needs,
		launch: &command.Launch{Launch: launch, Program: k.owner.loaded, Source: k.owner},
		unseen: !k.owner.prints && !q.context.commands.HostCanSee(launch.Args),
	})
}
