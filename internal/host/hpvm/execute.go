package hpvm

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// A value is what one port carries for all replicas of a node.
type value struct {
	typ *ir.Type
	// bits has an entry for each of some equal runs of consecutive replicas: usually just one. A
	// pointer is its address.
	bits []uint64
	// isLocal marks a pointer that stands for a block of local memory in each work-group. Its bits
	// are the block's size.
	isLocal bool
}

// of returns the bits for one of n replicas.
func (v value) of(replica, n uint64) uint64 { return v.bits[replica/(n/uint64(len(v.bits)))] }

// reduced returns the value for n runs of replicas, in each of which the last counts.
func (v value) reduced(n uint64) value {
	if run := uint64(len(v.bits)) / n; run > 1 {
		bits := make([]uint64, n)
		for i := range n {
			bits[i] = v.bits[(i+1)*run-1]
		}
		v.bits = bits
	}
	if !slices.ContainsFunc(v.bits, func(bits uint64) bool { return bits != v.bits[0] }) {
		v.bits = v.bits[:1]
	}
	return v
}

// An outcome is what a node leaves: its outputs, and the tasks that end it.
type outcome struct {
	outputs []value
	done    []*order.Task
}

// runGraph runs a graph's children for all replicas of its node. Bound gives the value of a binding,
// and after what a child waits for apart from edges. It also returns each child's outcome.
func (r *run) runGraph(g *graph, at *placement, bound func(*link) value, after func(*node) []*order.Task) (whole outcome, children []outcome, err error) {
	children = make([]outcome, len(g.children))
	firstBlock := len(r.blocks)
	carry := func(l *link) value {
		v := children[l.from.index].outputs[l.out]
		if l.oneToOne {
			return v
		}
		return v.reduced(at.replicas)
	}
	for _, n := range g.sorted {
		inputs, earlier := make([]value, len(n.inputs)), slices.Clip(after(n))
		for i, l := range n.inputs {
			if l.from == nil {
				inputs[i] = bound(l)
			} else {
				inputs[i], earlier = carry(l), append(earlier, children[l.from.index].done...)
			}
		}
		if children[n.index], err = r.runChild(g, n, at, inputs, earlier); err != nil {
			return whole, nil, err
		}
		whole.done = append(whole.done, children[n.index].done...)
	}
	for _, l := range g.outputs {
		whole.outputs = append(whole.outputs, carry(l))
	}
	r.releaseBlocks(firstBlock, whole.outputs)
	return whole, children, nil
}

func (r *run) runChild(g *graph, n *node, parent *placement, inputs []value, after []*order.Task) (outcome, error) {
	at, err := parent.inside(n)
	if err != nil {
		return outcome{}, err
	}
	for _, sibling := range g.children {
		if l := r.code.leafOf(ir.Of(sibling.Kernel)); sibling != n && (l == nil || !l.onlyAllocates) {
			groups := orderedGroups(n, sibling, parent.replicas)
			at.watched, at.byReplica = at.watched || groups == 0, at.byReplica || groups > 1
		}
	}
	if l := r.code.leafOf(ir.Of(n.Kernel)); l != nil {
		task := r.tasks.Start(after...)
		outputs, err := r.runLeaf(l, at, inputs, task)
		return outcome{outputs, []*order.Task{task}}, err
	}
	graphs, err := r.graphsOf(at, inputs)
	if err != nil {
		return outcome{}, err
	}
	if len(graphs) == 1 {
		return r.runInternal(g, graphs[0], at, inputs, after)
	}
	all := outcome{outputs: make([]value, len(graphs[0].outputs))}
	for replica := range at.replicas {
		own := slices.Clone(inputs)
		for i, input := range inputs {
			own[i].bits = []uint64{input.of(replica, at.replicas)}
		}
		one, err := r.runInternal(g, graphs[replica], at.pin(replica), own, after)
		if err != nil {
			return outcome{}, err
		}
		all.done = append(all.done, one.done...)
		for port := range n.uses {
			all.outputs[port] = value{typ: one.outputs[port].typ, bits: append(all.outputs[port].bits, one.outputs[port].bits[0])}
		}
	}
	return all, nil
}

// runInternal runs the graph of a child of outer, and checks its outputs against their uses there.
func (r *run) runInternal(outer, g *graph, at *placement, inputs []value, after []*order.Task) (outcome, error) {
	n := at.node()
	ports := slices.Sorted(maps.Keys(n.uses))
	for _, port := range ports {
		if !r.hasPort(outer, n.uses[port], n.Name, "output", port, len(g.outputs)) {
			return outcome{}, r.stop("a malformed graph")
		}
	}
	result, _, err := r.runGraph(g, at, func(l *link) value { return inputs[l.out] }, func(*node) []*order.Task { return after })
	if err != nil {
		return outcome{}, err
	}
	for _, port := range ports {
		if !r.checkType(outer, n.uses[port], result.outputs[port].typ) {
			return outcome{}, r.stop("a malformed graph")
		}
	}
	result.done = []*order.Task{r.tasks.Start(append(result.done, after...)...)}
	return result, nil
}

func (r *run) runLeaf(l *leaf, at *placement, inputs []value, task *order.Task) ([]value, error) {
	for _, f := range l.findings {
		r.report(f)
	}
	if l.findings = nil; l.malformed {
		return nil, r.stop("a malformed call")
	}
	if l.barrier != nil && !at.fitsGroup() {
		return nil, fmt.Errorf("%v: leaf %s has a barrier and %d replicas under one parent, past the limit of %d",
			r.code.placeOf(l.barrier), l.Name, at.node().extent.Volume(), workitem.MaxGroupSize)
	}
	k, err := r.code.kernelFor(l, at, inputs)
	if err != nil {
		return nil, err
	}
	launch, rows, isTemplate := interp.Launch{Kernel: k.Kernel, Range: oneItem()}, uint64(1), r.makesLocalMemory(l, at, inputs)
	if !isTemplate {
		rows = at.replicas
		if launch.Range, err = at.launchRange(); err != nil {
			return nil, fmt.Errorf("%v: leaf %s: %w", at.node().place, l.Name, err)
		}
	}
	call := &leafCall{run: r, leaf: l, kernel: k, at: at, task: task}
	defer call.release()
	if launch.Args, err = call.bind(inputs, rows); err != nil {
		return nil, err
	}
	watching, checkRaces := r.watchLeaf(call)
	r.placed = at
	err = r.launch(launch, call.reword, append(watching, call)...)
	if r.placed = nil; err != nil {
		return nil, err
	}
	call.conclude()
	checkRaces()
	outputs := call.outputs(inputs)
	for i, v := range outputs {
		if isTemplate && v.typ.Kind == ir.Pointer {
			outputs[i].isLocal = true
			if block, _ := r.locate(v.bits[0]); block != nil {
				v.bits[0] = uint64(block.Size())
			}
		}
	}
	return outputs, nil
}

// makesLocalMemory reports whether a leaf is an allocation node whose blocks each go to one
// work-group and no further. One replica then runs for all, only to tell the blocks' sizes.
func (r *run) makesLocalMemory(l *leaf, at *placement, inputs []value) bool {
	n := at.node()
	if !l.onlyAllocates || at.replicas == 1 || n.extent.Volume() > 1 || slices.ContainsFunc(inputs, func(v value) bool { return len(v.bits) > 1 }) {
		return false
	}
	for port, use := range n.uses {
		if l.outputs[port].typ.Kind != ir.Pointer {
			continue
		}
		if use.to == nil {
			return false
		}
		if to := r.code.leafOf(ir.Of(use.to.Kernel)); to == nil || to.returnsPointer() || use.to.extent.Volume() > workitem.MaxGroupSize {
			return false
		}
	}
	return true
}

// outputs returns what the replicas returned. One that did not reach a return has the values of the one before.
func (c *leafCall) outputs(inputs []value) []value {
	outputs := make([]value, len(c.leaf.outputs))
	for port, o := range c.leaf.outputs {
		v := value{typ: o.typ}
		switch origin := o.copyOf.(type) {
		case *ir.Param:
			v.bits = inputs[origin.ID].bits
		case *ir.Const:
			v.bits = []uint64{origin.Lo}
		default:
			var bits uint64
			for row := range slices.Chunk(c.rows.Bytes(), 8*(1+len(outputs))) {
				if row[0] != 0 {
					bits = c.canonical(o.typ, binary.LittleEndian.Uint64(row[8*(1+port):]))
				}
				v.bits = append(v.bits, bits)
			}
		}
		outputs[port] = v.reduced(c.at.replicas)
	}
	return outputs
}

// canonical turns a pointer into a part of a buffer into one into the whole.
func (r *run) canonical(t *ir.Type, bits uint64) uint64 {
	if t.Kind == ir.Pointer {
		if o, offset := r.locate(bits); o != nil {
			return r.addressOf(o, offset)
		}
	}
	return bits
}

func (r *run) allocateBlock(c *interp.Call) {
	p := r.libc.Reserve(c, uint64(c.Arg(0).Int()), nil)
	setPointer(c, p)
	block := c.Object(p).Buffer
	r.mu.Lock()
	defer r.mu.Unlock()
	r.blocks, r.buffers[block] = append(r.blocks, block), &buffer{isBlock: true}
}

// releaseBlocks ends the blocks from an index on, apart from those that are bound out.
func (r *run) releaseBlocks(first int, outputs []value) {
	kept := map[*memory.Object]bool{}
	for _, v := range outputs {
		for _, address := range v.bits {
			if v.typ.Kind == ir.Pointer {
				block, _ := r.locate(address)
				kept[block] = true
			}
		}
	}
	for _, block := range r.blocks[first:] {
		if !kept[block] {
			r.forget(block)
			r.libc.Release(block)
		}
	}
	r.blocks = r.blocks[:first+len(slices.DeleteFunc(r.blocks[first:], (*memory.Object).Released))]
}
