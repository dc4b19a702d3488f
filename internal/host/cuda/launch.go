package cuda

import (
	"fmt"
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/workitem"
)

const pointerSize = 8

// A kernelOperation is a launch. Its pointers are followed only when it runs.
type kernelOperation struct {
	kernel
	launchShape
	values [][]byte // of the arguments
}

type launchShape struct {
	grid, block   cu.Dim3
	dynamicShared uint64
	cooperative   bool
}

func idOf(size cu.Dim3) workitem.ID {
	return workitem.ID{uint64(size.X), uint64(size.Y), uint64(size.Z)}
}

// newLaunch checks a launch, and copies its arguments from an array of pointers to them.
func (a *API) newLaunch(stub cu.Address, shape launchShape, args *cu.Address) *kernelOperation {
	k := a.kernel(stub)
	staticShared, err := k.Image.Program.LocalMemory(k.Kernel)
	must(err, cu.ErrorNotSupported)
	k.checkShape(shape, staticShared)
	op := &kernelOperation{kernel: k, launchShape: shape, values: make([][]byte, len(k.Params))}
	for i, value := range sliceOf(args, uint64(len(k.Params))) {
		op.values[i] = slices.Clone(value.Bytes(sizeOf(k.Params[i])))
	}
	return op
}

func (k kernel) checkShape(shape launchShape, staticShared int64) {
	demand := device.Demand{
		Grid: idOf(shape.grid), Block: idOf(shape.block), MaxThreads: k.maxThreads(), StaticShared: staticShared,
		DynamicShared: int64(min(shape.dynamicShared, math.MaxInt64)), MaxDynamicShared: k.maxDynamicShared(),
	}
	if err := k.gpu.CheckLaunch(demand); err != nil {
		status := cu.ErrorInvalidValue
		if err.Limit == device.ShapeLimit {
			status = cu.ErrorInvalidConfiguration
		}
		k.refuseLaunch(status, err)
	}
	if !shape.cooperative {
		return
	}
	resident := k.gpu.SMs * k.residentBlocks(int(demand.Block.Volume()), shape.dynamicShared)
	if blocks := demand.Grid.Volume(); blocks > uint64(resident) {
		reason := fmt.Sprintf("it is cooperative and has %d blocks, of which the %s holds %d at once", blocks, k.gpu.Model, resident)
		const hint = "size the grid by the kernel's occupancy"
		k.refuseLaunch(cu.ErrorCooperativeLaunchTooLarge, &device.LaunchError{Reason: reason, Hint: hint})
	}
}

func (k kernel) refuseLaunch(status cu.Error, err *device.LaunchError) {
	panic(&refusal{status: status, reason: err.Reason, draft: err.Finding(k.Kernel)})
}

func (*kernelOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeKernel }

func (op *kernelOperation) space() workitem.Range {
	return device.Demand{Grid: idOf(op.grid), Block: idOf(op.block)}.Range()
}

func (a *API) launch(op *kernelOperation, stream cu.Handle) {
	e := a.submit(a.stream(stream), op)
	if e != nil && a.rt.config.LaunchBlocking {
		a.context().await(e)
	}
}

// LaunchKernel is cudaLaunchKernel.
func (a *API) LaunchKernel(stub cu.Address, grid, block cu.Dim3, args *cu.Address, dynamicShared uint64, stream cu.Handle) {
	a.launch(a.newLaunch(stub, launchShape{grid: grid, block: block, dynamicShared: dynamicShared}, args), stream)
}

// LaunchCooperativeKernel is cudaLaunchCooperativeKernel.
func (a *API) LaunchCooperativeKernel(stub cu.Address, grid, block cu.Dim3, args *cu.Address, dynamicShared uint64, stream cu.Handle) {
	a.launch(a.newLaunch(stub, launchShape{grid: grid, block: block, dynamicShared: dynamicShared, cooperative: true}, args), stream)
}

// LaunchKernelExC is cudaLaunchKernelExC. An attribute that lets a kernel start early is ignored,
// and an event that it would record early is recorded after it.
func (a *API) LaunchKernelExC(config *cu.LaunchConfig, stub cu.Address, args *cu.Address) {
	shape := launchShape{grid: deref(config).GridDim, block: config.BlockDim, dynamicShared: config.DynamicSmemBytes}
	var events []cu.Handle
	for _, attribute := range sliceOf(hostptr.At[cu.LaunchAttribute](config.Attrs), uint64(config.NumAttrs)) {
		switch value := &attribute.Val; attribute.Id {
		case cu.LaunchAttributeCooperative:
			shape.cooperative = *value.Cooperative() != 0
		case cu.LaunchAttributeClusterDimension:
			if idOf(cu.Dim3(*value.ClusterDim())).Volume() > 1 {
				unsupported("a launch with clusters")
			}
		case cu.LaunchAttributeProgrammaticEvent:
			events = append(events, value.ProgrammaticEvent().Event)
		case cu.LaunchAttributeLaunchCompletionEvent:
			events = append(events, value.LaunchCompletionEvent().Event)
		case cu.LaunchAttributeDeviceUpdatableKernelNode:
			if value.DeviceUpdatableKernelNode().DeviceUpdatable != 0 {
				unsupported("a kernel node that the device updates")
			}
		}
	}
	a.launch(a.newLaunch(stub, shape, args), config.Stream)
	for _, event := range events {
		a.EventRecord(event, config.Stream)
	}
}
