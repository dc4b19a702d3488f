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
	flow := pointerFlow{code: c, sources: map[ir.Value][]ir.Value{}}
	for _, f := range ir.Of(c.Program).Functions {
		for in := range f.Instrs() {
			flow.add(in)
		}
	}
	escapes := map[ir.Value]bool{}
	pending := flow.exposed
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !escapes[v] {
			escapes[v] = true
			pending = append(pending, flow.sources[v]...)
		}
	}
	return escapes
}

// A pointerFlow says what each value of a program may be derived from.
type pointerFlow struct {
	code    *code
	sources map[ir.Value][]ir.Value // a function stands for its result
	exposed []ir.Value              // which go where they can no longer be followed
}

func (p *pointerFlow) derive(v ir.Value, from ...ir.Value) {
	p.sources[v] = append(p.sources[v], from...)
}

func (p *pointerFlow) add(in *ir.Instr) {
	switch in.Op {
	case ir.Store:
		if !p.code.accessesSlot(in) {
			p.exposed = append(p.exposed, in.Stored())
		}
	case ir.Load:
		for _, store := range p.code.storesFor(in) {
			p.derive(in, store.Stored())
		}
	case ir.Ret:
		p.derive(in.Block.Func, in.Args...)
	case ir.Call:
		p.addCall(in)
	case ir.Alloca, ir.ICmp, ir.Sub: // a difference of pointers leads nowhere
	default:
		p.derive(in, in.Args...)
	}
}

func (p *pointerFlow) addCall(call *ir.Instr) {
	switch callee := call.Callee(); {
	case callee == nil || p.code.markers[callee].roles == inHost:
		p.exposed = append(p.exposed, call.Arguments()...)
	case callee.IsDeclaration(): // as strcpy does, it may return an argument
		if call.Typ.Kind == ir.Pointer {
			p.derive(call, call.Arguments()...)
		}
	default:
		p.derive(call, callee)
		for i, arg := range call.Arguments() {
			if i >= len(callee.Params) {
				p.exposed = append(p.exposed, arg)
			} else if param := callee.Params[i]; param.ByVal == nil {
				p.derive(param, arg)
			}
		}
	}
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
	b := c.atEntry(f)
	variable := b.Alloca(p.ByVal)
	variable.Result = p.Name
	f.ReplaceUses(p, variable)
	b.Call(goFunction("llvm.memcpy", ir.VoidType()), variable, p, word(uint64(c.layout.Size(p.ByVal))))
	return variable
}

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
		in.SetCall(goFunction(reserveSymbol, in.Typ), in.Args...)
	}
	release := goFunction(releaseSymbol, ir.VoidType())
	c.beforeReturns(f, func(b *ir.Builder, _ *ir.Instr) {
		for _, in := range allocas {
			if in.Block == f.Blocks[0] && f != c.main { // only those dominate every return
				b.Call(release, in)
			}
		}
	})
}

func (c *code) describe(alloca *ir.Instr, declared *ir.Variable) stackVariable {
	v := stackVariable{size: uint64(c.layout.Size(alloca.Elem))}
	v.OnStack = true
	v.Name = "%" + alloca.Result
	v.Type = describe.Type(c.Program, alloca.Elem)
	v.Elements = len(alloca.Args) > 0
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
		overflow, size := bits.Mul64(v.size, c.Arg(0).Uint())
		if overflow != 0 {
			size = math.MaxInt64
		}
		v.size = size
	}
	c.Result().SetPointer(r.libc.Reserve(c, v.size, &v.Variable))
}

func (r *run) releaseVariable(c *interp.Call) {
	p := c.Arg(0).Pointer()
	r.beforeFree(c, p)
	r.libc.Release(c.Object(p).Buffer)
}
