package hpvm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/libc"
	"github.com/oclsim/oclsim/program"
)

// code is what is known of a program before it runs.
type code struct {
	*program.Program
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
		Program: p, main: findMain(p), markers: map[*ir.Function]marker{}, originals: map[*ir.Function]*ir.Function{},
		variables: map[*ir.Instr]stackVariable{}, slots: map[*ir.Function]slots{},
		kernels: map[*ir.Function]*program.Kernel{}, leaves: map[*ir.Function]*leaf{},
	}
	switch {
	case c.main == nil:
		return nil, errors.New("the program has no main")
	case ir.Of(p).Layout.PointerBits(0) != 64:
		return nil, fmt.Errorf("a host program needs 64-bit pointers, which target %s lacks", ir.Of(p).Triple)
	case slices.ContainsFunc(ir.Of(p).Globals, hasConstructors):
		return nil, errors.New("the program has constructors or destructors that run outside main, which is not supported")
	}
	bySymbol := map[string]marker{}
	for _, m := range markers() {
		for _, symbol := range m.spellings() {
			bySymbol[symbol] = m
		}
	}
	for _, f := range ir.Of(p).Functions {
		if m, ok := bySymbol[f.Name]; ok && f.IsDeclaration() {
			c.markers[f] = m
		}
	}
	libc.DefineStreams(ir.Of(p))
	if len(c.markers) > 0 {
		c.shareVariables()
	}
	beforeReturns(c.main, func(ret *ir.Instr) []*ir.Instr { return []*ir.Instr{newCall(ret, finishSymbol, ret.Args...)} })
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
	all, seen := []*ir.Function{f}, map[*ir.Function]bool{f: true}
	for i := 0; i < len(all); i++ {
		for in := range c.original(all[i]).Instrs() {
			if callee := in.Callee(); callee != nil && !callee.IsDeclaration() && !seen[callee] {
				all, seen[callee] = append(all, callee), true
			}
		}
	}
	return all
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

// slots holds the stores to each variable of a function that is only ever loaded and stored.
// Unoptimised code keeps every parameter and handle in one.
type slots map[ir.Value][]*ir.Instr

func (c *code) slotsOf(f *ir.Function) slots {
	if known := c.slots[f]; known != nil {
		return known
	}
	s := slots{}
	for in := range f.Instrs() {
		if in.Op == ir.Alloca {
			s[in] = nil
		}
	}
	for in := range f.Instrs() {
		for i, arg := range in.Args {
			arg = ir.WithoutCasts(arg)
			switch _, isSlot := s[arg]; {
			case !isSlot || in.Op == ir.Load || in.Op == ir.BitCast || in.IsLifetimeMarker():
			case in.Op == ir.Store && i == 1:
				s[arg] = append(s[arg], in)
			default:
				delete(s, arg)
			}
		}
	}
	c.slots[f] = s
	return s
}

// origin returns the value that v is evidently a copy of.
func (c *code) origin(v ir.Value) ir.Value {
	const mostCopies = 64 // a variable may be assigned to itself
	for range mostCopies {
		v = ir.WithoutCasts(v)
		load, ok := v.(*ir.Instr)
		if !ok || load.Op != ir.Load {
			break
		}
		var source *ir.Instr
		stores := c.slotsOf(load.Block.Func)[ir.WithoutCasts(load.Args[0])]
		for _, store := range stores {
			if len(stores) == 1 || store.Block == load.Block && store.ID < load.ID {
				source = store
			}
		}
		if source == nil || !source.Args[0].Type().Equal(load.Typ) {
			break
		}
		v = source.Args[0]
	}
	return v
}

// constant returns the integer that v evidently is.
func (c *code) constant(v ir.Value) (n uint64, ok bool) {
	if k, ok := c.origin(v).(*ir.Const); ok && k.Kind <= ir.ConstZero && k.Typ.Kind == ir.Int {
		return k.Lo, true
	}
	return 0, false
}

// newCall returns a call, at another instruction's place, of a Go function with no result.
func newCall(at *ir.Instr, symbol string, args ...ir.Value) *ir.Instr {
	void := &ir.Type{Kind: ir.Void}
	signature := &ir.Type{Kind: ir.Func, Elem: void, Variadic: true}
	callee := &ir.Function{Name: symbol, Typ: &ir.Type{Kind: ir.Pointer}, Sig: signature}
	return &ir.Instr{Op: ir.Call, Typ: void, Elem: signature, Args: append([]ir.Value{callee}, args...), Loc: at.Loc, Pos: at.Pos}
}

// beforeReturns puts instructions before each return of a function.
func beforeReturns(f *ir.Function, build func(ret *ir.Instr) []*ir.Instr) {
	for _, b := range f.Blocks {
		if last := len(b.Instrs) - 1; b.Instrs[last].Op == ir.Ret {
			b.Instrs = slices.Insert(slices.Clip(b.Instrs), last, build(b.Instrs[last])...)
		}
	}
	f.Renumber()
}

// replaceUses makes a function's instructions, and its debug records, use another value.
func replaceUses(f *ir.Function, old, replacement ir.Value) {
	for in := range f.Instrs() {
		for i, arg := range in.Args {
			if arg == old {
				in.Args[i] = replacement
			}
		}
		for i := range in.Bindings {
			if in.Bindings[i].Value == old {
				in.Bindings[i].Value = replacement
			}
		}
	}
}

func prepend(f *ir.Function, instrs ...*ir.Instr) {
	f.Blocks[0].Instrs = slices.Concat(instrs, f.Blocks[0].Instrs)
}
