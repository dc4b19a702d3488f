package cuda

import (
	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

// These turn a node's parameters into its operation, and back.

func (a *API) newOperation(params *cu.GraphNodeParams) operation {
	given := &deref(params).Union
	switch params.Type {
	case cu.GraphNodeTypeEmpty:
		return emptyOperation{}
	case cu.GraphNodeTypeKernel:
		return a.newKernelNode(given.Kernel())
	case cu.GraphNodeTypeMemcpy:
		return a.newCopy(&given.Memcpy().CopyParams)
	case cu.GraphNodeTypeMemset:
		return a.newFill2D(given.Memset())
	case cu.GraphNodeTypeHost:
		return newHostOperation(given.Host())
	case cu.GraphNodeTypeGraph:
		return newChild(a.graph(given.Graph().Graph))
	case cu.GraphNodeTypeEventRecord:
		return a.newRecord(given.EventRecord().Event)
	case cu.GraphNodeTypeWaitEvent:
		return a.newWait(given.EventWait().Event)
	case cu.GraphNodeTypeMemAlloc:
		return a.newAllocateNode(given.Alloc())
	case cu.GraphNodeTypeMemFree:
		return a.freeInGraph(given.Free().Dptr)
	case cu.GraphNodeTypeConditional:
		return a.newConditional(given.Conditional())
	case cu.GraphNodeTypeExtSemaphoreSignal, cu.GraphNodeTypeExtSemaphoreWait:
		unsupported("a node for an external semaphore")
	}
	refuse(cu.ErrorInvalidValue, "%d is not a type of node", params.Type)
	return nil
}

func (a *API) newKernelNode(params *cu.KernelNodeParams) operation {
	if deref(params).Extra != 0 {
		unsupported("a kernel node whose arguments are in extra")
	}
	shape := launchShape{grid: params.GridDim, block: params.BlockDim, dynamicShared: uint64(params.SharedMemBytes)}
	return a.newLaunch(params.Func, shape, hostptr.At[cu.Address](params.KernelParams))
}

func (a *API) newRecord(h cu.Handle) operation {
	return recordOperation{event: a.context().events.get(h)}
}
func (a *API) newWait(h cu.Handle) operation { return waitOperation{event: a.context().events.get(h)} }

func operationOf[T operation](n *node) T {
	op, ok := n.op.(T)
	requireValue(ok, "the node is of another type")
	return op
}

func (n *node) childGraph() *graph {
	requireValue(n.op.nodeType() == cu.GraphNodeTypeGraph, "the node is not a graph's")
	return n.children()[0]
}

// GraphKernelNodeGetParams is cudaGraphKernelNodeGetParams.
func (a *API) GraphKernelNodeGetParams(h cu.Handle, params *cu.KernelNodeParams) {
	n := a.node(h)
	op := operationOf[*kernelOperation](n)
	store(params, cu.KernelNodeParams{
		Func: op.Stub, GridDim: op.grid, BlockDim: op.block, SharedMemBytes: uint32(op.dynamicShared), KernelParams: n.showArguments(op),
	})
}

// showArguments copies a launch's arguments to where the host may keep them, and returns an array of pointers to them.
func (n *node) showArguments(op *kernelOperation) cu.Address {
	offsets, count := op.paramOffsets(), uint64(len(op.values))
	valuesSize := (offsets[count] + pointerSize - 1) &^ (pointerSize - 1)
	if size := int64(valuesSize + count*pointerSize); int64(len(n.shown.Bytes)) < size {
		block, err := arena.Allocate(size)
		must(err, cu.ErrorMemoryAllocation)
		n.shown.Free()
		n.shown = block
	}
	start := hostptr.Of(n.shown.Bytes)
	array := start + cu.Address(valuesSize)
	pointers := sliceOf(hostptr.At[cu.Address](array), count)
	for i, value := range op.values {
		copy(n.shown.Bytes[offsets[i]:], value)
		pointers[i] = start + cu.Address(offsets[i])
	}
	return array
}

// GraphMemcpyNodeGetParams is cudaGraphMemcpyNodeGetParams.
func (a *API) GraphMemcpyNodeGetParams(h cu.Handle, params *cu.Memcpy3DParms) {
	store(params, operationOf[*copyOperation](a.node(h)).params)
}

// GraphMemsetNodeGetParams is cudaGraphMemsetNodeGetParams.
func (a *API) GraphMemsetNodeGetParams(h cu.Handle, params *cu.MemsetParams) {
	store(params, operationOf[*fillOperation](a.node(h)).params)
}

// GraphHostNodeGetParams is cudaGraphHostNodeGetParams.
func (a *API) GraphHostNodeGetParams(h cu.Handle, params *cu.HostNodeParams) {
	store(params, operationOf[*hostOperation](a.node(h)).HostNodeParams)
}

// GraphChildGraphNodeGetGraph is cudaGraphChildGraphNodeGetGraph.
func (a *API) GraphChildGraphNodeGetGraph(h cu.Handle, child *cu.Handle) {
	store(child, a.node(h).childGraph().handle())
}

// GraphEventRecordNodeGetEvent is cudaGraphEventRecordNodeGetEvent.
func (a *API) GraphEventRecordNodeGetEvent(h cu.Handle, event *cu.Handle) {
	store(event, operationOf[recordOperation](a.node(h)).event.handle)
}

// GraphEventWaitNodeGetEvent is cudaGraphEventWaitNodeGetEvent.
func (a *API) GraphEventWaitNodeGetEvent(h cu.Handle, event *cu.Handle) {
	store(event, operationOf[waitOperation](a.node(h)).event.handle)
}

// GraphMemAllocNodeGetParams is cudaGraphMemAllocNodeGetParams.
func (a *API) GraphMemAllocNodeGetParams(h cu.Handle, params *cu.MemAllocNodeParams) {
	m := operationOf[allocateOperation](a.node(h))
	properties := cu.MemPoolProps{AllocType: cu.MemAllocationTypePinned, Location: cu.MemLocation{Type: cu.MemLocationTypeDevice}}
	store(params, cu.MemAllocNodeParams{PoolProps: properties, Bytesize: m.size(), Dptr: m.address})
}

// GraphMemFreeNodeGetParams is cudaGraphMemFreeNodeGetParams.
func (a *API) GraphMemFreeNodeGetParams(h cu.Handle, pointer *cu.Address) {
	store(pointer, operationOf[freeOperation](a.node(h)).address)
}
