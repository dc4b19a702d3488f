package hpvm

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An outcome is what a node leaves: its outputs, and the tasks that end it.
type outcome struct {
	outputs []value
	done    []*hazard.Task
}

// runGraph runs a graph's children for all replicas of its node. Bound gives the value of a binding,
// and after what a child waits for apart from edges. It also returns each child's outcome.
func (r *run) runGraph(
	g *graph, at *placement, bound func(*link) value, after func(*node) []*hazard.Task,
) (whole outcome, children []outcome, err error) {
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
		inputs := make([]value, len(n.inputs))
		earlier := slices.Clip(after(n))
		for i, l := range n.inputs {
			if l.from == nil {
				inputs[i] = bound(l)
			} else {
				inputs[i] = carry(l)
				earlier = append(earlier, children[l.from.index].done...)
			}
		}
		children[n.index], err = r.runChild(g, n, at, inputs, earlier)
		if err != nil {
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

func (r *run) runChild(g *graph, n *node, parent *placement, inputs []value, after []*hazard.Task) (outcome, error) {
	at, err := parent.inside(n)
	if err != nil {
		return outcome{}, err
	}
	for _, sibling := range g.children {
		l := r.code.leafOf(ir.Of(sibling.Kernel))
		if sibling == n || l != nil && l.onlyAllocates {
			continue
		}
		groups := orderedGroups(n, sibling, parent.replicas)
		at.mayRace = at.mayRace || groups == 0
		at.partlyOrdered = at.partlyOrdered || groups > 1
	}
	if l := r.code.leafOf(ir.Of(n.Kernel)); l != nil {
		task := r.races.Start(after...)
		outputs, err := r.runLeaf(l, at, inputs, task)
		return outcome{outputs, []*hazard.Task{task}}, err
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
			gathered, output := &all.outputs[port], one.outputs[port]
			gathered.typ = output.typ
			gathered.bits = append(gathered.bits, output.bits[0])
		}
	}
	return all, nil
}

// runInternal runs the graph of a child of outer, and checks its outputs against their uses there.
func (r *run) runInternal(outer, g *graph, at *placement, inputs []value, after []*hazard.Task) (outcome, error) {
	n := at.node()
	ports := slices.Sorted(maps.Keys(n.uses))
	for _, port := range ports {
		if !outer.hasPort(n.uses[port], n.Name, "output", port, len(g.outputs)) {
			return outcome{}, r.stop("a malformed graph")
		}
	}
	result, _, err := r.runGraph(g, at, func(l *link) value { return inputs[l.out] }, func(*node) []*hazard.Task { return after })
	if err != nil {
		return outcome{}, err
	}
	for _, port := range ports {
		if !outer.checkType(n.uses[port], result.outputs[port].typ) {
			return outcome{}, r.stop("a malformed graph")
		}
	}
	result.done = []*hazard.Task{r.races.Start(append(result.done, after...)...)}
	return result, nil
}

func (r *run) runLeaf(l *leaf, at *placement, inputs []value, task *hazard.Task) ([]value, error) {
	if err := r.checkLeaf(l, at); err != nil {
		return nil, err
	}
	call := &leafCall{run: r, leaf: l, kernel: r.code.kernelFor(l, at, inputs), at: at, task: task}
	defer call.release()
	makesLocalMemory := r.makesLocalMemory(l, at, inputs)
	launch := interp.Launch{Kernel: call.kernel.Kernel, Range: device.OneItem()}
	replicas := uint64(1)
	var err error
	if !makesLocalMemory {
		replicas = at.replicas
		launch.Range, err = at.launchRange()
		if err != nil {
			return nil, fmt.Errorf("%v: leaf %s: %w", at.node().place, l.Name, err)
		}
	}
	launch.Args, err = call.bind(inputs, replicas)
	if err != nil {
		return nil, err
	}
	if err := r.launchLeaf(call, launch); err != nil {
		return nil, err
	}
	outputs := call.outputs(inputs)
	if makesLocalMemory {
		r.blocksToLocal(outputs)
	}
	return outputs, nil
}

// checkLeaf reports what is wrong with a leaf's code, the first time, and says if it cannot run.
func (r *run) checkLeaf(l *leaf, at *placement) error {
	for _, f := range l.findings {
		r.report(f)
	}
	l.findings = nil
	if l.malformed {
		return r.stop("a malformed call")
	}
	if l.barrier != nil && !at.fitsGroup() {
		return fmt.Errorf("%v: leaf %s has a barrier and %d replicas under one parent, past the limit of %d",
			r.code.placeOf(l.barrier), l.Name, at.node().extent.Volume(), workitem.MaxGroupSize)
	}
	return nil
}

// launchLeaf runs a leaf's kernel, records its footprints where they could show a race, and checks them.
func (r *run) launchLeaf(c *leafCall, launch interp.Launch) error {
	checksRaces := r.checks(device.CheckRace) && !c.leaf.onlyAllocates
	var extra []plugins.Plugin
	var whole *hazard.Footprint
	if checksRaces && c.at.mayRace {
		whole = &hazard.Footprint{BySite: true}
		extra = append(extra, whole)
	}
	var byReplica *replicaFootprint
	if checksRaces && c.at.partlyOrdered {
		byReplica = newReplicaFootprint(c.at)
		extra = append(extra, byReplica)
	}
	r.placed = c.at
	err := r.launch(launch, c.reword, append(extra, c)...)
	r.placed = nil
	if err != nil {
		return err
	}
	c.conclude()
	if whole != nil {
		r.races.checkLeaf(c, r.host.current, whole)
	}
	if byReplica != nil {
		r.races.compareReplicas(byReplica)
	}
	return nil
}

// blocksToLocal makes each returned block stand for local memory of its size.
func (r *run) blocksToLocal(outputs []value) {
	for i := range outputs {
		v := &outputs[i]
		if v.typ.Kind != ir.Pointer {
			continue
		}
		v.isLocal = true
		if block, _ := r.addresses.locate(v.bits[0]); block != nil {
			v.bits[0] = uint64(block.Size())
		}
	}
}

// makesLocalMemory reports whether a leaf is an allocation node whose blocks each go to one
// work-group and no further. One replica then runs for all, only to tell the blocks' sizes.
func (r *run) makesLocalMemory(l *leaf, at *placement, inputs []value) bool {
	n := at.node()
	onePerParent := at.replicas > 1 && n.extent.Volume() == 1
	if !l.onlyAllocates || !onePerParent || slices.ContainsFunc(inputs, value.varies) {
		return false
	}
	for port, use := range n.uses {
		if l.outputs[port].typ.Kind != ir.Pointer {
			continue
		}
		if use.to == nil {
			return false
		}
		to := r.code.leafOf(ir.Of(use.to.Kernel))
		if to == nil || to.returnsPointer() || use.to.extent.Volume() > workitem.MaxGroupSize {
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
			for row := range slices.Chunk(c.rows.Bytes(), wordSize*rowWords(c.leaf.outputs)) {
				if returned := row[0] != 0; returned {
					bits = c.addresses.canonical(o.typ, binary.LittleEndian.Uint64(row[wordSize*(1+port):]))
				}
				v.bits = append(v.bits, bits)
			}
		}
		outputs[port] = v.reduced(c.at.replicas)
	}
	return outputs
}
