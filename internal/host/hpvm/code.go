package hpvm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// code is what is known of a program before it runs.
type code struct {
	*program.Program
	layout  *ir.Layout
	main    *ir.Function
	markers map[*ir.Function]marker // by declaration
	// originals holds functions as they were before their variables moved to the heap.
	originals map[*ir.Function]*ir.Function
	variables map[*ir.Instr]stackVariable

	slots   map[*ir.Function]slots
	kernels map[*ir.Function]*program.Kernel
	leaves  map[*ir.Function]*leaf // nil for an internal node
}

// prepare edits a host program's module, and describes the result.
func prepare(p *program.Program) (*code, error) {
	c := &code{
		Program:   p,
		layout:    ir.Of(p).Layout,
		main:      findMain(p),
		markers:   map[*ir.Function]marker{},
		originals: map[*ir.Function]*ir.Function{},
		variables: map[*ir.Instr]stackVariable{},
		slots:     map[*ir.Function]slots{},
		kernels:   map[*ir.Function]*program.Kernel{},
		leaves:    map[*ir.Function]*leaf{},
	}
	switch {
	case c.main == nil:
		return nil, errors.New("the program has no main")
	case c.layout.PointerBits(0) != 64:
		return nil, fmt.Errorf("a host program needs 64-bit pointers, which target %s lacks", ir.Of(p).Triple)
	case slices.ContainsFunc(ir.Of(p).Globals, hasConstructors):
		return nil, c.refuseConstructors()
	}
	bySymbol := map[string]marker{}
	for _, m := range markers() {
		for _, symbol := range m.symbols() {
			bySymbol[symbol] = m
		}
	}
	for _, f := range ir.Of(p).Functions {
		if m, ok := bySymbol[f.Name]; ok && f.IsDeclaration() {
			c.markers[f] = m
		}
	}
	c.translateIntrinsics(bySymbol)
	if len(c.markers) > 0 {
		c.shareVariables()
	}
	finish := goFunction(finishSymbol, ir.VoidType())
	c.beforeReturns(c.main, func(b *ir.Builder, ret *ir.Instr) { b.Call(finish, ret.Args...) })
	return c, nil
}

func hasConstructors(g *ir.Global) bool {
	return (g.Name == "llvm.global_ctors" || g.Name == "llvm.global_dtors") && g.ValueType.Len > 0
}

// kernelOf describes a function as an entry point.
func (c *code) kernelOf(f *ir.Function) *program.Kernel {
	if c.kernels[f] == nil {
		c.kernels[f] = describe.Kernel(c.Program, f)
	}
	return c.kernels[f]
}

func (c *code) original(f *ir.Function) *ir.Function { return cmp.Or(c.originals[f], f) }

// markerOf returns the marker that an instruction calls, or one with no name.
func (c *code) markerOf(in *ir.Instr) marker { return c.markers[in.Callee()] }

func (c *code) placeOf(in *ir.Instr) program.Place { return describe.Stack(c.Program, in)[0] }

// reached returns a function and the defined ones that it calls, directly or not.
func (c *code) reached(f *ir.Function) []*ir.Function {
	all := []*ir.Function{f}
	seen := map[*ir.Function]bool{f: true}
	for i := 0; i < len(all); i++ {
		for in := range c.original(all[i]).Instrs() {
			if callee := in.Callee(); callee != nil && !callee.IsDeclaration() && !seen[callee] {
				all = append(all, callee)
				seen[callee] = true
			}
		}
	}
	return all
}

// isInternal reports whether a node function creates or binds other nodes.
func (c *code) isInternal(f *ir.Function) bool {
	for _, g := range c.reached(f) {
		for in := range c.original(g).Instrs() {
			if c.markerOf(in).roles == inInternal {
				return true
			}
		}
	}
	return false
}

// roots returns the calls that launch a graph.
func (c *code) roots() (launches []*ir.Instr) {
	for _, f := range ir.Of(c.Program).Functions {
		for in := range f.Instrs() {
			if c.markerOf(in).name == "launch" {
				launches = append(launches, in)
			}
		}
	}
	return launches
}

// beforeReturns puts instructions before each return of a function.
func (c *code) beforeReturns(f *ir.Function, build func(b *ir.Builder, ret *ir.Instr)) {
	b := ir.NewBuilder(c.layout)
	for _, block := range f.Blocks {
		if last := block.Terminator(); last.Op == ir.Ret {
			b.Before(last)
			build(b, last)
		}
	}
	f.Renumber()
}

// atEntry returns a builder that inserts before all of a function's instructions.
func (c *code) atEntry(f *ir.Function) *ir.Builder {
	b := ir.NewBuilder(c.layout)
	b.Before(f.Blocks[0].Instrs[0])
	return b
}
