package cuda

import "github.com/oclsim/oclsim/internal/host/cuda/cu"

func (a *API) addNode(created *cu.Handle, h cu.Handle, after *cu.Handle, count uint64, op operation) {
	g := a.graph(h)
	dependencies := g.nodesAt(after, count)
	store(created, 0)
	*created = g.add(op, a.site(), dependencies).handle()
}

// GraphAddNode is cudaGraphAddNode.
func (a *API) GraphAddNode(created *cu.Handle, g cu.Handle, after *cu.Handle, _ *cu.GraphEdgeData, count uint64,
	params *cu.GraphNodeParams,
) {
	a.addNode(created, g, after, count, a.newOperation(params))
	if params.Type == cu.GraphNodeTypeConditional {
		params.Union.Conditional().PhGraphOut = a.node(*created).showBodies()
	}
}

// GraphAddEmptyNode is cudaGraphAddEmptyNode.
func (a *API) GraphAddEmptyNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64) {
	a.addNode(created, g, after, count, emptyOperation{})
}

// GraphAddKernelNode is cudaGraphAddKernelNode.
func (a *API) GraphAddKernelNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, params *cu.KernelNodeParams) {
	a.addNode(created, g, after, count, a.newKernelNode(params))
}

// GraphAddMemcpyNode is cudaGraphAddMemcpyNode.
func (a *API) GraphAddMemcpyNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, params *cu.Memcpy3DParms) {
	a.addNode(created, g, after, count, a.newCopy(params))
}

// GraphAddMemcpyNode1D is cudaGraphAddMemcpyNode1D.
func (a *API) GraphAddMemcpyNode1D(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64,
	to, from cu.Address, size uint64, kind cu.MemcpyKind,
) {
	a.addNode(created, g, after, count, a.newCopy(copy1D(to, from, size, kind)))
}

// GraphAddMemcpyNodeToSymbol is cudaGraphAddMemcpyNodeToSymbol.
func (a *API) GraphAddMemcpyNodeToSymbol(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64,
	symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind,
) {
	a.addNode(created, g, after, count, a.newCopy(a.copyToSymbol(symbol, from, size, offset, kind)))
}

// GraphAddMemcpyNodeFromSymbol is cudaGraphAddMemcpyNodeFromSymbol.
func (a *API) GraphAddMemcpyNodeFromSymbol(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64,
	to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind,
) {
	a.addNode(created, g, after, count, a.newCopy(a.copyFromSymbol(to, symbol, size, offset, kind)))
}

// GraphAddMemsetNode is cudaGraphAddMemsetNode.
func (a *API) GraphAddMemsetNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, params *cu.MemsetParams) {
	a.addNode(created, g, after, count, a.newFill2D(params))
}

// GraphAddHostNode is cudaGraphAddHostNode.
func (a *API) GraphAddHostNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, params *cu.HostNodeParams) {
	a.addNode(created, g, after, count, newHostOperation(params))
}

// GraphAddEventRecordNode is cudaGraphAddEventRecordNode.
func (a *API) GraphAddEventRecordNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, event cu.Handle) {
	a.addNode(created, g, after, count, a.newRecord(event))
}

// GraphAddEventWaitNode is cudaGraphAddEventWaitNode.
func (a *API) GraphAddEventWaitNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, event cu.Handle) {
	a.addNode(created, g, after, count, a.newWait(event))
}

// GraphAddChildGraphNode is cudaGraphAddChildGraphNode.
func (a *API) GraphAddChildGraphNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, child cu.Handle) {
	a.addNode(created, g, after, count, newChild(a.graph(child)))
}

// GraphAddMemAllocNode is cudaGraphAddMemAllocNode.
func (a *API) GraphAddMemAllocNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, params *cu.MemAllocNodeParams) {
	a.addNode(created, g, after, count, a.newAllocateNode(params))
}

// GraphAddMemFreeNode is cudaGraphAddMemFreeNode.
func (a *API) GraphAddMemFreeNode(created *cu.Handle, g cu.Handle, after *cu.Handle, count uint64, pointer cu.Address) {
	a.addNode(created, g, after, count, a.freeInGraph(pointer))
}
