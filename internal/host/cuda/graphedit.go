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
	storeList(nodes, count, handlesOf(a.graph(h).nodes))
}

// GraphGetRootNodes is cudaGraphGetRootNodes.
func (a *API) GraphGetRootNodes(h cu.Handle, nodes *cu.Handle, count *uint64) {
	storeList(nodes, count, handlesOf(a.graph(h).filter(func(n *node) bool { return len(n.dependencies) == 0 })))
}

// GraphGetEdges is cudaGraphGetEdges.
func (a *API) GraphGetEdges(h cu.Handle, from, to *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	var sources, targets []*node
	for _, n := range a.graph(h).nodes {
		sources = append(sources, n.dependencies...)
		targets = append(targets, slices.Repeat([]*node{n}, len(n.dependencies))...)
	}
	requireValue((from == nil) == (to == nil), "only one of the two arrays is NULL")
	storeList(from, new(*deref(count)), handlesOf(sources))
	storeEdges(to, edges, count, targets)
}

func storeEdges(nodes *cu.Handle, edges *cu.GraphEdgeData, count *uint64, ends []*node) {
	if edges != nil {
		clear(sliceOf(edges, *deref(count)))
	}
	storeList(nodes, count, handlesOf(ends))
}

// GraphNodeGetDependencies is cudaGraphNodeGetDependencies.
func (a *API) GraphNodeGetDependencies(h cu.Handle, nodes *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	storeEdges(nodes, edges, count, a.node(h).dependencies)
}

// GraphNodeGetDependentNodes is cudaGraphNodeGetDependentNodes.
func (a *API) GraphNodeGetDependentNodes(h cu.Handle, nodes *cu.Handle, edges *cu.GraphEdgeData, count *uint64) {
	n := a.node(h)
	storeEdges(nodes, edges, count, n.graph.filter(func(other *node) bool { return slices.Contains(other.dependencies, n) }))
}

// GraphAddDependencies is cudaGraphAddDependencies.
func (a *API) GraphAddDependencies(h cu.Handle, from, to *cu.Handle, _ *cu.GraphEdgeData, count uint64) {
	g := a.graph(h)
	sources := g.nodesAt(from, count)
	for i, n := range g.nodesAt(to, count) {
		requireValue(n != sources[i], "a node cannot depend on itself")
		requireValue(!slices.Contains(n.dependencies, sources[i]), "a dependency is there already")
		n.dependencies = append(n.dependencies, sources[i])
	}
}

// GraphRemoveDependencies is cudaGraphRemoveDependencies.
func (a *API) GraphRemoveDependencies(h cu.Handle, from, to *cu.Handle, _ *cu.GraphEdgeData, count uint64) {
	g := a.graph(h)
	sources := g.nodesAt(from, count)
	for i, n := range g.nodesAt(to, count) {
		requireValue(slices.Contains(n.dependencies, sources[i]), "a dependency is not there")
		n.dependencies = without(n.dependencies, sources[i])
	}
}

func without(nodes []*node, unwanted *node) []*node {
	return slices.DeleteFunc(nodes, func(n *node) bool { return n == unwanted })
}

// GraphDestroyNode is cudaGraphDestroyNode.
func (a *API) GraphDestroyNode(h cu.Handle) {
	n := a.node(h)
	g := n.graph
	g.nodes = without(g.nodes, n)
	for _, other := range g.nodes {
		other.dependencies = without(other.dependencies, n)
	}
	for _, c := range g.all.captures {
		for _, s := range c.streams {
			s.frontier = without(s.frontier, n)
		}
	}
	n.destroy()
}

// GraphNodeFindInClone is cudaGraphNodeFindInClone.
func (a *API) GraphNodeFindInClone(found *cu.Handle, original, clone cu.Handle) {
	wanted := a.node(original)
	matches := a.graph(clone).filter(func(n *node) bool { return n.original == wanted })
	requireValue(len(matches) > 0, "the graph has no clone of the node")
	store(found, matches[0].handle())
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
}

// GraphKernelNodeCopyAttributes is cudaGraphKernelNodeCopyAttributes.
func (a *API) GraphKernelNodeCopyAttributes(to, from cu.Handle) {
	a.kernelNode(to).attributes = maps.Clone(a.kernelNode(from).attributes)
}

var nodeLabels = map[cu.GraphNodeType]string{
	cu.GraphNodeTypeMemcpy: "copy", cu.GraphNodeTypeMemset: "fill", cu.GraphNodeTypeHost: "host function", cu.GraphNodeTypeGraph: "graph",
	cu.GraphNodeTypeEmpty: "empty", cu.GraphNodeTypeWaitEvent: "wait for event", cu.GraphNodeTypeEventRecord: "record event",
	cu.GraphNodeTypeMemAlloc: "allocate", cu.GraphNodeTypeMemFree: "free", cu.GraphNodeTypeConditional: "conditional",
}

// GraphDebugDotPrint is cudaGraphDebugDotPrint. Its flags, which ask for more detail, are ignored.
func (a *API) GraphDebugDotPrint(h cu.Handle, path cu.Address, _ uint32) {
	text := []byte("digraph dot {\n")
	for _, n := range a.graph(h).nodes {
		label := nodeLabels[n.op.nodeType()]
		if launch, ok := n.op.(*kernelOperation); ok {
			label = launch.Name
		}
		text = fmt.Appendf(text, "  %d [label=%q];\n", n.handle(), label)
		for _, dependency := range n.dependencies {
			text = fmt.Appendf(text, "  %d -> %d;\n", dependency.handle(), n.handle())
		}
	}
	requireValue(path != 0, "the path is NULL")
	if err := os.WriteFile(path.Text(), append(text, "}\n"...), 0o666); err != nil {
		refuse(cu.ErrorOperatingSystem, "%v", err)
	}
}
