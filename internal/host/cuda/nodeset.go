package cuda

import "github.com/oclsim/oclsim/internal/host/cuda/cu"

// Each change comes in two forms: to the node in its graph, and to its clone in an executable graph.

// GraphKernelNodeSetParams is cudaGraphKernelNodeSetParams.
func (a *API) GraphKernelNodeSetParams(h cu.Handle, params *cu.KernelNodeParams) {
	a.node(h).set(a.newKernelNode(params), a.site())
}

// GraphExecKernelNodeSetParams is cudaGraphExecKernelNodeSetParams.
func (a *API) GraphExecKernelNodeSetParams(exec, h cu.Handle, params *cu.KernelNodeParams) {
	a.execNode(exec, h).set(a.newKernelNode(params), a.site())
}

// GraphMemcpyNodeSetParams is cudaGraphMemcpyNodeSetParams.
func (a *API) GraphMemcpyNodeSetParams(h cu.Handle, params *cu.Memcpy3DParms) {
	a.node(h).set(a.newCopy(params), a.site())
}

// GraphExecMemcpyNodeSetParams is cudaGraphExecMemcpyNodeSetParams.
func (a *API) GraphExecMemcpyNodeSetParams(exec, h cu.Handle, params *cu.Memcpy3DParms) {
	a.execNode(exec, h).set(a.newCopy(params), a.site())
}

// GraphMemcpyNodeSetParams1D is cudaGraphMemcpyNodeSetParams1D.
func (a *API) GraphMemcpyNodeSetParams1D(h cu.Handle, to, from cu.Address, size uint64, kind cu.MemcpyKind) {
	a.node(h).set(a.newCopy(copy1D(to, from, size, kind)), a.site())
}

// GraphExecMemcpyNodeSetParams1D is cudaGraphExecMemcpyNodeSetParams1D.
func (a *API) GraphExecMemcpyNodeSetParams1D(exec, h cu.Handle, to, from cu.Address, size uint64, kind cu.MemcpyKind) {
	a.execNode(exec, h).set(a.newCopy(copy1D(to, from, size, kind)), a.site())
}

// GraphMemcpyNodeSetParamsToSymbol is cudaGraphMemcpyNodeSetParamsToSymbol.
func (a *API) GraphMemcpyNodeSetParamsToSymbol(h cu.Handle, symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind) {
	a.node(h).set(a.newCopy(a.copyToSymbol(symbol, from, size, offset, kind)), a.site())
}

// GraphExecMemcpyNodeSetParamsToSymbol is cudaGraphExecMemcpyNodeSetParamsToSymbol.
func (a *API) GraphExecMemcpyNodeSetParamsToSymbol(exec, h cu.Handle,
	symbol, from cu.Address, size, offset uint64, kind cu.MemcpyKind,
) {
	a.execNode(exec, h).set(a.newCopy(a.copyToSymbol(symbol, from, size, offset, kind)), a.site())
}

// GraphMemcpyNodeSetParamsFromSymbol is cudaGraphMemcpyNodeSetParamsFromSymbol.
func (a *API) GraphMemcpyNodeSetParamsFromSymbol(h cu.Handle, to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind) {
	a.node(h).set(a.newCopy(a.copyFromSymbol(to, symbol, size, offset, kind)), a.site())
}

// GraphExecMemcpyNodeSetParamsFromSymbol is cudaGraphExecMemcpyNodeSetParamsFromSymbol.
func (a *API) GraphExecMemcpyNodeSetParamsFromSymbol(exec, h cu.Handle,
	to, symbol cu.Address, size, offset uint64, kind cu.MemcpyKind,
) {
	a.execNode(exec, h).set(a.newCopy(a.copyFromSymbol(to, symbol, size, offset, kind)), a.site())
}

// GraphMemsetNodeSetParams is cudaGraphMemsetNodeSetParams.
func (a *API) GraphMemsetNodeSetParams(h cu.Handle, params *cu.MemsetParams) {
	a.node(h).set(a.newFill2D(params), a.site())
}

// GraphExecMemsetNodeSetParams is cudaGraphExecMemsetNodeSetParams.
func (a *API) GraphExecMemsetNodeSetParams(exec, h cu.Handle, params *cu.MemsetParams) {
	a.execNode(exec, h).set(a.newFill2D(params), a.site())
}

// GraphHostNodeSetParams is cudaGraphHostNodeSetParams.
func (a *API) GraphHostNodeSetParams(h cu.Handle, params *cu.HostNodeParams) {
	a.node(h).set(newHostOperation(params), a.site())
}

// GraphExecHostNodeSetParams is cudaGraphExecHostNodeSetParams.
func (a *API) GraphExecHostNodeSetParams(exec, h cu.Handle, params *cu.HostNodeParams) {
	a.execNode(exec, h).set(newHostOperation(params), a.site())
}

// GraphEventRecordNodeSetEvent is cudaGraphEventRecordNodeSetEvent.
func (a *API) GraphEventRecordNodeSetEvent(h, event cu.Handle) {
	a.node(h).set(a.newRecord(event), a.site())
}

// GraphExecEventRecordNodeSetEvent is cudaGraphExecEventRecordNodeSetEvent.
func (a *API) GraphExecEventRecordNodeSetEvent(exec, h, event cu.Handle) {
	a.execNode(exec, h).set(a.newRecord(event), a.site())
}

// GraphEventWaitNodeSetEvent is cudaGraphEventWaitNodeSetEvent.
func (a *API) GraphEventWaitNodeSetEvent(h, event cu.Handle) {
	a.node(h).set(a.newWait(event), a.site())
}

// GraphExecEventWaitNodeSetEvent is cudaGraphExecEventWaitNodeSetEvent.
func (a *API) GraphExecEventWaitNodeSetEvent(exec, h, event cu.Handle) {
	a.execNode(exec, h).set(a.newWait(event), a.site())
}

// GraphNodeSetParams is cudaGraphNodeSetParams.
func (a *API) GraphNodeSetParams(h cu.Handle, params *cu.GraphNodeParams) {
	a.node(h).set(a.newOperation(params), a.site())
}

// GraphExecNodeSetParams is cudaGraphExecNodeSetParams.
func (a *API) GraphExecNodeSetParams(exec, h cu.Handle, params *cu.GraphNodeParams) {
	n := a.execNode(exec, h)
	switch deref(params).Type {
	case cu.GraphNodeTypeGraph:
		a.updateChild(n, params.Union.Graph().Graph)
	case cu.GraphNodeTypeMemAlloc, cu.GraphNodeTypeMemFree, cu.GraphNodeTypeConditional:
		refuse(cu.ErrorInvalidValue, "a node that allocates, frees or is conditional cannot be changed")
	default:
		n.set(a.newOperation(params), a.site())
	}
}

// GraphExecChildGraphNodeSetParams is cudaGraphExecChildGraphNodeSetParams.
func (a *API) GraphExecChildGraphNodeSetParams(exec, h, child cu.Handle) {
	a.updateChild(a.execNode(exec, h), child)
}
