package hpvm

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// A kernel is a leaf as the engine runs it, for one placement and one form of inputs. It is a copy
// of the leaf in which each marker's call goes to a generated stub, where extents are constants.
//
// After the leaf's own parameters it takes a table for each input that differs among replicas, and
// then, if any output may differ, a buffer with a row for each replica: a word that says that it
// returned, and one for each output.
type kernel struct {
	*program.Kernel
	storesOutputs bool
	// unread holds the parameters that no site can read through, once a launch has shown that.
	unread []bool
}

// rowWords returns the length of a row of outputs.
func rowWords(outputs []output) int { return 1 + len(outputs) }

// maxKernels is how many kernels of one leaf are kept for reuse.
const maxKernels = 256

func (c *code) kernelFor(l *leaf, at *placement, inputs []value) *kernel {
	key := fmt.Append(nil, at.pinned, at.first)
	for _, n := range at.path {
		key = fmt.Append(key, n.grid)
	}
	for _, input := range inputs {
		key = fmt.Append(key, len(input.bits), input.isLocal, ";")
	}
	if k := l.kernels[string(key)]; k != nil {
		return k
	}
	if len(l.kernels) == maxKernels {
		clear(l.kernels)
	}
	b := kernelBuilder{code: c, leaf: l, stubs: newStubBuilder(c.layout, at), copies: map[*ir.Function]*ir.Function{}}
	k := b.build(inputs)
	l.kernels[string(key)] = k
	return k
}

type kernelBuilder struct {
	code   *code
	leaf   *leaf
	stubs  *stubBuilder
	copies map[*ir.Function]*ir.Function
}

func (b *kernelBuilder) build(inputs []value) *kernel {
	described := *b.leaf.Kernel
	described.Params = slices.Clone(described.Params)
	k := &kernel{Kernel: &described}
	entry := b.leaf.source.Clone()
	ir.Tie(k.Kernel, entry)
	for i, input := range inputs {
		if input.isLocal {
			local := *k.Params[i]
			local.Kind, local.Space = program.LocalParam, memory.Local
			k.Params[i] = &local
		} else if input.varies() {
			table := k.addBuffer("the values of " + k.Params[i].Name)
			b.fetchParam(entry, entry.Params[i], table, uint64(len(input.bits)))
		}
	}
	k.storesOutputs = slices.ContainsFunc(b.leaf.outputs, func(o output) bool { return o.copyOf == nil })
	var outputs ir.Value
	if k.storesOutputs {
		outputs = k.addBuffer("the outputs")
	}
	b.rewrite(entry, outputs)
	entry.Renumber()
	return k
}

// addBuffer gives a kernel one more parameter.
func (k *kernel) addBuffer(name string) *ir.Param {
	k.Params = append(k.Params, &program.Param{
		Name: name, Index: len(k.Params), Kind: program.BufferParam, Space: memory.Global, Type: describe.Type(k.Program, nil),
	})
	return ir.Of(k.Kernel).AddParam(name, ptr)
}

// fetchParam makes each replica take a parameter's value from a table with the given number of them.
func (b *kernelBuilder) fetchParam(f *ir.Function, param, table *ir.Param, values uint64) {
	fetch := b.code.atEntry(f).Call(b.stubs.input(param.Typ, table, values), table)
	fetch.Result = param.Name
	f.ReplaceUses(param, fetch)
}

// rewrite redirects the calls in a copy of a function. Outputs is nil if a return stores nothing.
func (b *kernelBuilder) rewrite(f *ir.Function, outputs ir.Value) {
	for in := range f.Instrs() {
		switch m := b.code.markerOf(in); {
		case m.name == "return" && outputs != nil:
			b.stubs.output(in, outputs, b.leaf.outputs)
		case m.name == "return" || m.name == "hint" || m.name == "attributes":
			b.stubs.ignore(in)
		case m.name != "" && m.do == nil:
			b.stubs.implement(in, m.name)
		case b.leaf.rewritten[in.Callee()]:
			in.Args[0] = b.copyOf(in.Callee()) // the call keeps its own type and attributes
		}
	}
}

func (b *kernelBuilder) copyOf(f *ir.Function) *ir.Function {
	if b.copies[f] == nil {
		b.copies[f] = b.code.original(f).Clone()
		b.rewrite(b.copies[f], nil)
	}
	return b.copies[f]
}
