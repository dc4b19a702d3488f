package hpvm

import (
	"math"
	"math/bits"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/libc"
	"github.com/oclsim/oclsim/interp"
)

// A launch's private variables are hidden from every other launch, yet host code hands stack arrays
// to graphs. So a variable whose address may reach an HPVM call, or be stored where a graph could
// find it, moves to the heap under its own name and type, and is released when its function returns.

type stackVariable struct {
	libc.Variable
	size uint64 // of one element
}

// escaping returns the values that a graph may come to see.
func (c *code) escaping() map[ir.Value]bool {
	var pending []ir.Value
	sources := map[ir.Value][]ir.Value{} // a function stands for its result
	for _, f := range ir.Of(c.Program).Functions {
		for in := range f.Instrs() {
			switch callee := in.Callee(); in.Op {
			case ir.Store:
				if _, isSlot := c.slotsOf(f)[ir.WithoutCasts(in.Args[1])]; !isSlot {
					pending = append(pending, in.Args[0])
				}
			case ir.Load:
				for _, store := range c.slotsOf(f)[ir.WithoutCasts(in.Args[0])] {
					sources[in] = append(sources[in], store.Args[0])
				}
			case ir.Ret:
				sources[f] = append(sources[f], in.Args...)
			case ir.Call:
				switch {
				case callee == nil || c.markers[callee].roles == inHost:
					pending = append(pending, in.Args[1:]...)
				case callee.IsDeclaration(): // as strcpy does, it may return an argument
					if in.Typ.Kind == ir.Pointer {
						sources[in] = in.Args[1:]
					}
				default:
					sources[in] = []ir.Value{callee}
					for i, arg := range in.Args[1:] {
						if i >= len(callee.Params) {
							pending = append(pending, arg)
						} else if p := callee.Params[i]; p.ByVal == nil {
							sources[p] = append(sources[p], arg)
						}
					}
				}
			case ir.Alloca, ir.ICmp, ir.Sub: // a difference of pointers leads nowhere
			default:
				sources[in] = in.Args
			}
		}
	}
	escapes := map[ir.Value]bool{}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !escapes[v] {
			escapes[v], pending = true, append(pending, sources[v]...)
		}
	}
	return escapes
}

func (c *code) shareVariables() {
	escapes := c.escaping()
	for _, f := range ir.Of(c.Program).Functions {
		var params []*ir.Param
		var allocas []*ir.Instr
		for _, p := range f.Params {
			if p.ByVal != nil && escapes[p] && !f.IsDeclaration() {
				params = append(params, p)
			}
		}
		for in := range f.Instrs() {
			if in.Op == ir.Alloca && escapes[in] {
				allocas = append(allocas, in)
			}
		}
		if params != nil || allocas != nil {
			c.originals[f] = f.Clone()
			for _, p := range params {
				allocas = append(allocas, c.copyParameter(f, p))
			}
			c.moveToHeap(f, allocas)
			delete(c.slots, f)
		}
	}
}

// copyParameter makes a function use a variable in place of a struct that is passed by value.
func (c *code) copyParameter(f *ir.Function, p *ir.Param) *ir.Instr {
	first := f.Blocks[0].Instrs[0]
	variable := &ir.Instr{Op: ir.Alloca, Result: p.Name, Typ: p.Typ, Elem: p.ByVal, Block: f.Blocks[0], Pos: first.Pos}
	replaceUses(f, p, variable)
	prepend(f, variable, newCall(first, "llvm.memcpy", variable, p, integer(uint64(ir.Of(c.Program).Layout.Size(p.ByVal)))))
	return variable
}

func integer(n uint64) *ir.Const { return &ir.Const{Typ: &ir.Type{Kind: ir.Int, Bits: 64}, Lo: n} }

func (c *code) moveToHeap(f *ir.Function, allocas []*ir.Instr) {
	declared := map[ir.Value]*ir.Variable{}
	for in := range f.Instrs() {
		for _, b := range in.Bindings {
			if b.Address && b.FragmentBits == 0 {
				declared[b.Value] = b.Var
			}
		}
	}
	for _, in := range allocas {
		c.variables[in] = c.describe(in, declared[in])
		call := newCall(in, reserveSymbol, in.Args...)
		in.Op, in.Elem, in.Args = ir.Call, call.Elem, call.Args
	}
	beforeReturns(f, func(ret *ir.Instr) (calls []*ir.Instr) {
		for _, in := range allocas {
			if in.Block == f.Blocks[0] && f != c.main { // only those dominate every return
				calls = append(calls, newCall(ret, releaseSymbol, in))
			}
		}
		return calls
	})
}

func (c *code) describe(alloca *ir.Instr, declared *ir.Variable) stackVariable {
	v := stackVariable{size: uint64(ir.Of(c.Program).Layout.Size(alloca.Elem))}
	v.OnStack = true
	v.Name, v.Type, v.Elements = "%"+alloca.Result, describe.Type(c.Program, alloca.Elem), len(alloca.Args) > 0
	if declared != nil && declared.Name != "" {
		v.Name, v.Place = declared.Name, describe.VariablePlace(c.Program, declared)
		if declared.Type != nil && declared.Type.Size == int64(v.size) && !v.Elements {
			v.Type = declared.Type
		}
	}
	return v
}

func (r *run) reserveVariable(c *interp.Call) {
	v := r.code.variables[ir.Of(c.Site())]
	if c.NumArgs() > 0 {
		var overflow uint64
		if overflow, v.size = bits.Mul64(v.size, c.Arg(0).Uint()); overflow != 0 {
			v.size = math.MaxInt64
		}
	}
	c.Result().SetPointer(r.libc.Reserve(c, v.size, &v.Variable))
}

func (r *run) releaseVariable(c *interp.Call) {
	p := c.Arg(0).Pointer()
	r.beforeFree(c, p)
	r.libc.Release(c.Object(p).Buffer)
}
