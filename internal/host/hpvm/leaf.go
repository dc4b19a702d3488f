package hpvm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A leaf is what the code of a leaf node says of it.
type leaf struct {
	*program.Kernel
	source *ir.Function
	// rewritten holds the functions that it reaches and that each kernel needs its own copy of.
	rewritten map[*ir.Function]bool

	onGPU      bool
	barrier    *ir.Instr // one of its barriers, if it has any
	attributes program.Place
	in, out    []bool // by parameter: the lists that name it
	outputs    []output
	// onlyAllocates says that it returns fresh blocks and does nothing else, alike in every replica.
	onlyAllocates bool

	findings  []plugins.Finding // reported when it first runs
	malformed bool              // so that it cannot run
	kernels   map[string]*kernel
}

// An output is one of a leaf's returned values.
type output struct {
	typ *ir.Type
	// copyOf is the parameter or constant that every replica returns, if there is one. Then no
	// replica needs to store it.
	copyOf ir.Value
}

// gpuTarget is the operand of hint that puts a leaf on a GPU.
const gpuTarget = 2

// leafOf describes a node function, or returns nil if it is an internal node.
func (c *code) leafOf(f *ir.Function) *leaf {
	if l, known := c.leaves[f]; known {
		return l
	}
	if c.isInternal(f) {
		c.leaves[f] = nil
		return nil
	}
	var calls []*ir.Instr
	reached := c.reached(f)
	for _, g := range reached {
		for in := range c.original(g).Instrs() {
			if c.markerOf(in).roles&inLeaf != 0 {
				calls = append(calls, in)
			}
		}
	}
	l := &leaf{
		Kernel: c.kernelOf(f), source: c.original(f), rewritten: c.toRewrite(reached), kernels: map[string]*kernel{},
		in: make([]bool, len(f.Params)), out: make([]bool, len(f.Params)),
	}
	c.leaves[f] = l
	l.attributes = l.Place
	var earlierReturn *ir.Instr
	for _, call := range calls {
		switch m := c.markerOf(call); {
		case m.misfit(call) != "":
			l.fault(c.placeOf(call), "%s", m.misfit(call))
		case m.name == "barrier":
			l.barrier = call
		case m.name == "hint":
			target, _ := c.constant(call.Arguments()[0])
			l.onGPU = target == gpuTarget
		case m.name == "attributes":
			c.readAttributes(l, call)
		case m.name == "return":
			c.readReturn(l, call, earlierReturn)
			earlierReturn = call
		}
	}
	for i, p := range l.Params {
		if p.Kind == program.BufferParam && !l.in[i] && !l.out[i] && !l.malformed {
			l.findings = append(l.findings, finding(plugins.NodeAttributes, l.attributes,
				"the attributes of leaf %s list its pointer parameter %s as neither read nor written", l.Name, p.Name))
		}
	}
	l.onlyAllocates = c.onlyAllocates(l)
	return l
}

// toRewrite returns the functions that call a marker or were edited for the host, and their callers.
func (c *code) toRewrite(reached []*ir.Function) map[*ir.Function]bool {
	var pending []*ir.Function
	callers := map[*ir.Function][]*ir.Function{}
	for _, f := range reached {
		if c.originals[f] != nil {
			pending = append(pending, f)
		}
		for in := range c.original(f).Instrs() {
			if c.markerOf(in).name != "" {
				pending = append(pending, f)
			} else if callee := in.Callee(); callee != nil {
				callers[callee] = append(callers[callee], f)
			}
		}
	}
	rewritten := map[*ir.Function]bool{}
	for i := 0; i < len(pending); i++ {
		if f := pending[i]; !rewritten[f] {
			rewritten[f] = true
			pending = append(pending, callers[f]...)
		}
	}
	return rewritten
}

func (l *leaf) fault(at program.Place, format string, args ...any) {
	l.findings = append(l.findings, finding(plugins.APIError, at, format, args...))
	l.malformed = true
}

// attributeLists splits the operands of attributes, and reports whether their counts agree with them.
func (c *code) attributeLists(call *ir.Instr) (in, out []ir.Value, ok bool) {
	rest := call.Arguments()
	for _, list := range [...]*[]ir.Value{&in, &out} {
		if len(rest) == 0 {
			return nil, nil, false
		}
		n, known := c.constant(rest[0])
		if !known || n >= uint64(len(rest)) {
			return nil, nil, false
		}
		*list, rest = rest[1:1+n], rest[1+n:]
	}
	return in, out, len(rest) == 0
}

const attributeCountsMessage = "the counts of %s disagree with its operands: " +
	"it takes a count and the pointers read, then a count and those written"

// checkAttributeCounts is attributes in an internal node, whose lists mean nothing.
func (r *run) checkAttributeCounts(c *interp.Call) {
	if _, _, ok := r.code.attributeLists(ir.Of(c.Site())); !ok {
		misuse(c, attributeCountsMessage, c.Site().Builtin)
	}
}

func (c *code) readAttributes(l *leaf, call *ir.Instr) {
	l.attributes = c.placeOf(call)
	in, out, ok := c.attributeLists(call)
	if !ok {
		l.fault(l.attributes, attributeCountsMessage, call.Callee().Name)
	}
	for i, operand := range slices.Concat(in, out) {
		p, _ := c.origin(operand).(*ir.Param)
		switch index := slices.Index(l.source.Params, p); {
		case index < 0 || p.Typ.Kind != ir.Pointer:
			l.findings = append(l.findings, finding(plugins.NodeAttributes, l.attributes,
				"entry %d in the attributes of leaf %s is not one of its pointer parameters", i+1, l.Name))
		case i < len(in):
			l.in[index] = true
		default:
			l.out[index] = true
		}
	}
}

// returnedValues returns the operands of return(count, values...) that follow the count.
func returnedValues(call *ir.Instr) []ir.Value { return call.Arguments()[1:] }

func (c *code) readReturn(l *leaf, call, earlier *ir.Instr) {
	at := c.placeOf(call)
	symbol := call.Callee().Name
	values := returnedValues(call)
	outputs := make([]output, len(values))
	for i, v := range values {
		outputs[i].typ = v.Type()
		switch origin := c.origin(v).(type) {
		case *ir.Param:
			outputs[i].copyOf = origin
		case *ir.Const:
			if origin.IsBits() {
				outputs[i].copyOf = origin
			}
		}
	}
	count, known := c.constant(call.Arguments()[0])
	switch {
	case call.Block.Func != l.source:
		l.fault(at, "%s is called outside the function of leaf %s", symbol, l.Name)
	case !known || count != uint64(len(values)):
		l.fault(at, "the count of %s disagrees with its %s", symbol, usertext.Count(len(values), "value"))
	case earlier == nil:
		l.outputs = outputs
	case !slices.EqualFunc(outputs, l.outputs, func(a, b output) bool { return a.typ.Equal(b.typ) }):
		l.fault(at, "leaf %s returns (%s) here, but (%s) on line %d",
			l.Name, typeList(outputs), typeList(l.outputs), c.placeOf(earlier).Line)
	default:
		for i := range outputs {
			if outputs[i].copyOf != l.outputs[i].copyOf {
				l.outputs[i].copyOf = nil
			}
		}
	}
}

func typeList(outputs []output) string {
	var names []string
	for _, o := range outputs {
		names = append(names, typeName(o.typ))
	}
	return strings.Join(names, ", ")
}

func (l *leaf) returnsPointer() bool {
	return slices.ContainsFunc(l.outputs, func(o output) bool { return o.typ.Kind == ir.Pointer })
}

func (c *code) onlyAllocates(l *leaf) bool {
	if l.malformed || !l.returnsPointer() {
		return false
	}
	for in := range l.source.Instrs() {
		if !c.suitsAllocator(in) {
			return false
		}
	}
	return true
}

// suitsAllocator reports whether an instruction may be in a leaf that only allocates.
func (c *code) suitsAllocator(in *ir.Instr) bool {
	switch in.Op {
	case ir.Load, ir.Store:
		return c.accessesSlot(in)
	case ir.AtomicRMW, ir.CmpXchg:
		return false
	case ir.Call:
		switch name := c.markerOf(in).name; name {
		case "return":
			return c.returnsFreshBlocks(in)
		case "hint", "attributes", "malloc", "getNode", "getParentNode", "getNumDims":
			return true
		default:
			return in.IsLifetimeMarker() || strings.HasPrefix(name, "getNumNodeInstances_")
		}
	}
	return true
}

// returnsFreshBlocks reports whether each pointer that a call returns comes from its own malloc.
func (c *code) returnsFreshBlocks(call *ir.Instr) bool {
	returned := map[*ir.Instr]bool{}
	for _, v := range returnedValues(call) {
		if v.Type().Kind != ir.Pointer {
			continue
		}
		block, _ := c.origin(v).(*ir.Instr)
		if block == nil || c.markerOf(block).name != "malloc" || returned[block] {
			return false
		}
		returned[block] = true
	}
	return true
}

// checkPorts refuses a node whose inputs or outputs do not each fit in 64 bits.
func (c *code) checkPorts(f *ir.Function) error {
	const limit = "only pointers and values of up to 8 bytes are supported"
	k := c.kernelOf(f)
	fits := func(t *ir.Type) bool {
		return t.Kind != ir.Struct && t.Kind != ir.Array && c.layout.Size(t) <= wordSize
	}
	for i, p := range f.Params {
		if p.ByVal != nil || !fits(p.Typ) {
			return fmt.Errorf("%v: node %s takes %v, but %s", k.Place, k.Name, k.Params[i], limit)
		}
	}
	if l := c.leafOf(f); l != nil && slices.ContainsFunc(l.outputs, func(o output) bool { return !fits(o.typ) }) {
		return fmt.Errorf("%v: node %s returns (%s), but %s", k.Place, k.Name, typeList(l.outputs), limit)
	}
	return nil
}
