package hpvm

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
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

// maxKernels is how many kernels of one leaf are kept for reuse.
const maxKernels = 256

func (c *code) kernelFor(l *leaf, at *placement, inputs []value) (*kernel, error) {
	key := fmt.Append(nil, at.pinned, at.first)
	for _, n := range at.path {
		key = fmt.Append(key, n.grid)
	}
	for _, input := range inputs {
		key = fmt.Append(key, len(input.bits), input.isLocal, ";")
	}
	if k := l.kernels[string(key)]; k != nil {
		return k, nil
	}
	if len(l.kernels) == maxKernels {
		clear(l.kernels)
	}
	b := kernelBuilder{code: c, leaf: l, stubs: stubs{at: at}, copies: map[*ir.Function]*ir.Function{}}
	k, err := b.build(inputs)
	l.kernels[string(key)] = k
	return k, err
}

type kernelBuilder struct {
	*code
	leaf   *leaf
	stubs  stubs
	copies map[*ir.Function]*ir.Function
	calls  []*ir.Instr // of the stubs, in their order
}

func (b *kernelBuilder) build(inputs []value) (*kernel, error) {
	described := *b.leaf.Kernel
	k, entry := &kernel{Kernel: &described}, b.leaf.source.Clone()
	ir.Tie(k.Kernel, entry)
	k.Params = slices.Clone(k.Params)
	addBuffer := func(name string) *ir.Param {
		param := &ir.Param{Name: name, Typ: &ir.Type{Kind: ir.Pointer}}
		entry.Params = append(entry.Params, param)
		k.Params = append(k.Params, &program.Param{
			Name: name, Index: len(k.Params), Kind: program.BufferParam, Space: memory.Global, Type: describe.Type(b.code.Program, nil),
		})
		return param
	}
	for i, input := range inputs {
		if input.isLocal {
			local := *k.Params[i]
			local.Kind, local.Space, k.Params[i] = program.LocalParam, memory.Local, &local
		} else if param := entry.Params[i]; len(input.bits) > 1 {
			fetch := newCall(entry.Blocks[0].Instrs[0], "", addBuffer("the values of "+k.Params[i].Name))
			fetch.Typ, fetch.Result = param.Typ, param.Name
			replaceUses(entry, param, fetch)
			prepend(entry, fetch)
			b.stubs.input(fetch, uint64(len(input.bits)))
			b.calls = append(b.calls, fetch)
		}
	}
	var outputs ir.Value
	if k.storesOutputs = slices.ContainsFunc(b.leaf.outputs, func(o output) bool { return o.copyOf == nil }); k.storesOutputs {
		outputs = addBuffer("the outputs")
	}
	b.rewrite(entry, outputs)
	entry.Renumber()

	generated, err := parse.Module(program.EmbeddedDir+"/hpvm.ll", b.stubs.module())
	if err != nil {
		return nil, fmt.Errorf("%v: cannot make a kernel of leaf %s: %w", k.Place, k.Name, err)
	}
	defined := slices.DeleteFunc(generated.Functions, (*ir.Function).IsDeclaration)
	for i, call := range b.calls {
		call.Args[0], call.Elem, call.ArgAttrs = defined[i], defined[i].Sig, nil
	}
	return k, nil
}

// rewrite redirects the calls in a copy of a function. Outputs is nil if a return stores nothing.
func (b *kernelBuilder) rewrite(f *ir.Function, outputs ir.Value) {
	for in := range f.Instrs() {
		switch m, callee := b.markerOf(in), in.Callee(); {
		case m.name == "return" && outputs != nil:
			in.Args[1] = outputs
			b.stubs.output(in, b.leaf.outputs)
		case m.name == "return" || m.name == "hint" || m.name == "attributes":
			in.Args = in.Args[:1]
			b.stubs.define(in, func() string { return "" })
		case m.name != "" && m.do == nil:
			b.stubs.marker(in, m.name)
		default:
			if b.leaf.rewritten[callee] {
				in.Args[0] = b.copyOf(callee)
			}
			continue
		}
		b.calls = append(b.calls, in)
	}
}

func (b *kernelBuilder) copyOf(f *ir.Function) *ir.Function {
	if b.copies[f] == nil {
		b.copies[f] = b.original(f).Clone()
		b.rewrite(b.copies[f], nil)
	}
	return b.copies[f]
}
