package cuda

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// An edge that would let a kernel start early orders it fully here, so edges keep no data.

// GraphCreate is cudaGraphCreate.
func (a *API) GraphCreate(created *cu.Handle, flags uint32) {
	requireFlags(flags, 0)
	store(created, a.context().graphs.newGraph().handle())
}

// GraphClone is cudaGraphClone.
func (a *API) GraphClone(created *cu.Handle, original cu.Handle) {
	store(created, a.graph(original).clone().handle())
}

// GraphDestroy is cudaGraphDestroy.
func (a *API) GraphDestroy(h cu.Handle) {
	g := a.graph(h)
	requireValue(!g.isChild, "the graph belongs to a node")
	isCaptured := slices.ContainsFunc(g.all.captures, func(c *capture) bool { return c.graph == g })
	require(!isCaptured, cu.ErrorIllegalState, "a stream is being captured to the graph")
	g.destroy()
}

// GraphGetNodes is cudaGraphGetNodes.
func (a *API) GraphGetNodes(h cu.Handle, nodes *cu.Handle, count *uint64) {
	storeNodes(nodes, count, &a.graph(h).nodes)
}

// GraphGetRootNodes is cudaGraphGetRootNodes.
func (a *API) GraphGetRootNodes(h cu.Handle, nodes *cu.Handle, count *uint64) {
	storeNodes(nodes, count, &a.graph(h).roots)
}

// GraphGetEdges is cudaGraphGetEdges.
func (a *API) GraphGetEdges(h cu.Handle, from, to *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	var sources, targets []*node
	for _, n := range a.graph(h).nodes.all() {
		for _, dependency := range n.dependencies.all() {
			sources = append(sources, dependency)
			targets = append(targets, n)
		}
	}
	requireValue((from == nil) == (to == nil), "only one of the two arrays is NULL")
	clearEdges(edges, count)
	room := *deref(count)
	storeList(from, &room, handlesOf(sources))
	storeList(to, count, handlesOf(targets))
}

// storeNodes is storeList for nodes. It gives handles only to those that the host has room for.
func storeNodes(array *cu.Handle, count *uint64, list *nodeList) {
	if array == nil {
		store(count, uint64(list.len()))
		return
	}
	storeList(array, count, handlesOf(list.first(*deref(count))))
}

// clearEdges says that all edges are plain ones, if the host wants to know.
func clearEdges(edges *cu.GraphEdgeData, count *uint64) {
	if edges != nil {
		clear(sliceOf(edges, *deref(count)))
	}
}

// GraphNodeGetDependencies is cudaGraphNodeGetDependencies.
func (a *API) GraphNodeGetDependencies(h cu.Handle, nodes *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	n := a.node(h)
	clearEdges(edges, count)
	storeNodes(nodes, count, &n.dependencies)
}

// GraphNodeGetDependentNodes is cudaGraphNodeGetDependentNodes.
func (a *API) GraphNodeGetDependentNodes(h cu.Handle, nodes *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	n := a.node(h)
	clearEdges(edges, count)
	storeNodes(nodes, count, &n.dependents)
}

// GraphAddDependencies is cudaGraphAddDependencies.
func (a *API) GraphAddDependencies(h cu.Handle, from, to *cu.Handle, _ *cu.GraphEdgeData, count uint64) {
	g := a.graph(h)
	sources := g.nodesAt(from, count)
	for i, n := range g.nodesAt(to, count) {
		requireValue(n != sources[i], "a node cannot depend on itself")
		requireValue(!n.dependencies.has(sources[i]), "a dependency is there already")
		addEdge(sources[i], n)
	}
}

// GraphRemoveDependencies is cudaGraphRemoveDependencies.
func (a *API) GraphRemoveDependencies(h cu.Handle, from, to *cu.Handle, _ *cu.GraphEdgeData, count uint64) {
	g := a.graph(h)
	sources := g.nodesAt(from, count)
	for i, n := range g.nodesAt(to, count) {
		requireValue(n.dependencies.has(sources[i]), "a dependency is not there")
		removeEdge(sources[i], n)
	}
}

// GraphDestroyNode is cudaGraphDestroyNode.
func (a *API) GraphDestroyNode(h cu.Handle) {
	n := a.node(h)
	for _, c := range n.graph.all.captures {
		for _, s := range c.streams {
			s.frontier.remove(n)
		}
	}
	n.graph.remove(n)
}

// GraphNodeFindInClone is cudaGraphNodeFindInClone.
func (a *API) GraphNodeFindInClone(found *cu.Handle, original, clone cu.Handle) {
	wanted, g := a.node(original), a.graph(clone)
	n := g.clones[wanted]
	requireValue(g.nodes.has(n), "the graph has no clone of the node")
	store(found, n.handle())
}

// GraphNodeGetType is cudaGraphNodeGetType.
func (a *API) GraphNodeGetType(h cu.Handle, nodeType *cu.GraphNodeType) {
	store(nodeType, a.node(h).op.nodeType())
}

func (a *API) kernelNode(h cu.Handle) *node {
	n := a.node(h)
	requireValue(n.op.nodeType() == cu.GraphNodeTypeKernel, "the node is not a kernel's")
	return n
}

// GraphKernelNodeGetAttribute is cudaGraphKernelNodeGetAttribute.
func (a *API) GraphKernelNodeGetAttribute(h cu.Handle, attribute cu.LaunchAttributeID, value *cu.LaunchAttributeValue) {
	n := a.kernelNode(h)
	store(value, n.attributes[attribute])
	if attribute == cu.LaunchAttributeCooperative && operationOf[*kernelOperation](n).cooperative {
		*value.Cooperative() = 1
	}
}

// GraphKernelNodeSetAttribute is cudaGraphKernelNodeSetAttribute.
func (a *API) GraphKernelNodeSetAttribute(h cu.Handle, attribute cu.LaunchAttributeID, value *cu.LaunchAttributeValue) {
	n := a.kernelNode(h)
	if n.attributes == nil {
		n.attributes = attributes{}
	}
	n.attributes[attribute] = *deref(value)
	if attribute == cu.LaunchAttributeCooperative {
		n.op = operationOf[*kernelOperation](n).withCooperative(*value.Cooperative() != 0)
	}
}

// GraphKernelNodeCopyAttributes is cudaGraphKernelNodeCopyAttributes.
func (a *API) GraphKernelNodeCopyAttributes(to, from cu.Handle) {
	n, model := a.kernelNode(to), a.kernelNode(from)
	n.attributes = maps.Clone(model.attributes)
	n.op = operationOf[*kernelOperation](n).withCooperative(operationOf[*kernelOperation](model).cooperative)
}

var nodeLabels = map[cu.GraphNodeType]string{
	cu.GraphNodeTypeKernel: "kernel",
	cu.GraphNodeTypeMemcpy: "copy", cu.GraphNodeTypeMemset: "fill", cu.GraphNodeTypeHost: "host function", cu.GraphNodeTypeGraph: "graph",
	cu.GraphNodeTypeEmpty: "empty", cu.GraphNodeTypeWaitEvent: "wait for event", cu.GraphNodeTypeEventRecord: "record event",
	cu.GraphNodeTypeMemAlloc: "allocate", cu.GraphNodeTypeMemFree: "free", cu.GraphNodeTypeConditional: "conditional",
}

// GraphDebugDotPrint is cudaGraphDebugDotPrint. Its flags, which ask for more detail, are ignored.
func (a *API) GraphDebugDotPrint(h cu.Handle, path cu.Address, _ uint32) {
	text := []byte("digraph dot {\n")
	for _, n := range a.graph(h).nodes.all() {
		label := nodeLabels[n.op.nodeType()]
		if launch, ok := n.op.(*kernelOperation); ok {
			label = launch.Name
		}
		text = fmt.Appendf(text, "  %d [label=%q];\n", n.handle(), label)
		for _, dependency := range n.dependencies.all() {
			text = fmt.Appendf(text, "  %d -> %d;\n", dependency.handle(), n.handle())
		}
	}
	requireValue(path != 0, "the path is NULL")
	if err := os.WriteFile(path.Text(), append(text, "}\n"...), 0o666); err != nil {
		refuse(cu.ErrorOperatingSystem, "%v", err)
	}
}
