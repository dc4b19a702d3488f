package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// MaxVariableSize is the size of the largest private or local variable.
const MaxVariableSize = 256 << 20

// objects lists all that the code might point to. An object gets its ID only if it is still
// needed once the code is optimised.
type objects struct {
	candidates   []*code.Object
	symbols      map[ir.Value]int
	positions    map[ir.Value]int
	addressTaken map[*ir.Function]bool // nil until there is an indirect call
	// uninitialized queues the variables whose initialisers are not translated yet.
	uninitialized []*ir.Global
	constants     *frame // translates those
	shared        int    // the index of dynamic shared memory, or 0
	widensAtomics bool   // some atomic operation takes the word round a narrower value
	// Each inlined copy of a variable is a candidate of its own, so that it can be promoted alone.
	// Those that are not share one object, since a work-item is in one copy at a time.
	copyOf  map[*code.Object]privateKey
	settled map[privateKey]int32
	origins map[*alloca]code.Origin
}

type privateKey struct {
	alloca   *alloca
	function *code.Function
}

const noID = -1

func (l *lowerer) startObjects(k *program.Kernel) {
	l.objects = objects{
		symbols: map[ir.Value]int{}, copyOf: map[*code.Object]privateKey{},
		settled: map[privateKey]int32{}, origins: map[*alloca]code.Origin{},
	}
	l.objectID(uint64(l.add(&code.Object{Object: plugins.Object{Name: "null", Space: memory.Generic, Null: true}})))
	for _, p := range k.Params {
		described := plugins.Object{Name: p.Name, Space: p.Space, Type: p.Type, Elements: true, Param: p, Place: p.Place}
		index := l.add(&code.Object{Object: described, Kind: code.ArgumentObject, Index: p.Index})
		if p.Kind != program.ValueParam && p.Kind != program.SamplerParam {
			l.objectID(uint64(index))
		}
	}
}

func argumentIndex(p *program.Param) int { return p.Index + 1 }

func (l *lowerer) add(o *code.Object) int {
	o.ID = noID
	l.candidates = append(l.candidates, o)
	return len(l.candidates) - 1
}

func (l *lowerer) objectID(index uint64) int32 {
	o := l.candidates[index]
	if o.ID != noID {
		return int32(o.ID)
	}
	key, isCopy := l.copyOf[o]
	if id, ok := l.settled[key]; isCopy && ok {
		return id
	}
	o.ID = len(l.kernel.Objects)
	l.kernel.Objects = append(l.kernel.Objects, o)
	if isCopy {
		l.settled[key] = int32(o.ID)
	}
	return int32(o.ID)
}

// pointerTo returns a pointer of type t to the start of a candidate.
func (u *unit) pointerTo(index int, t *ir.Type) emit.Value {
	op := flow.Object
	if u.candidates[index].Kind == code.FrameObject {
		op = code.Frame
	}
	pointer := u.fieldsOf(t)[0].Type
	if pointer.Kind != emit.Pointer {
		emit.Refuse("%s has type %v, which is not a pointer", u.candidates[index].Name, t)
	}
	return emit.Make(pointer, u.Graph.Intern(op, lanes.W32, uint64(index)), u.Graph.Const(lanes.W64, 0))
}

func checkSize(o *plugins.Object) {
	if o.Size < 0 || o.Size > MaxVariableSize {
		emit.Refuse("the %v variable %s is past the limit of %d MiB", o.Space, o.Name, MaxVariableSize>>20)
	}
}

// privateObject adds a variable of the unit. Its alloca and its IR type may be nil.
func (u *unit) privateObject(a *alloca, described plugins.Object, t *ir.Type) int {
	checkSize(&described)
	o := &code.Object{Object: described, Kind: code.PrivateObject, Granule: 8}
	if !u.isKernel {
		o.Kind = code.FrameObject
	}
	if t != nil && !u.hasWideScalar(t) {
		o.Granule = 4
	}
	if a != nil {
		u.copyOf[o] = privateKey{a, u.code}
		o.Align = int64(a.instr.Align)
	}
	return u.add(o)
}

func (l *lowerer) hasWideScalar(t *ir.Type) bool {
	switch t.Kind {
	case ir.Struct:
		if _, known := l.wideScalars[t]; !known {
			l.wideScalars[t] = slices.ContainsFunc(t.Fields, l.hasWideScalar)
		}
		return l.wideScalars[t]
	case ir.Array, ir.Vector:
		return l.hasWideScalar(t.Elem)
	}
	return l.layout.Size(t) >= 8
}

func (f *frame) describeVariable(v *ir.Variable, name string, t *ir.Type, count int64) plugins.Object {
	size := f.layout.Size(t)
	described := plugins.Object{Name: name, Size: min(count, MaxVariableSize+1) * min(size, MaxVariableSize+1), Elements: count != 1}
	if v != nil {
		described.Name, described.Place = v.Name, describe.VariablePlace(f.program, v)
	}
	if v != nil && v.Type != nil && v.Type.Size == size && count == 1 {
		described.Type = v.Type
	} else {
		described.Type = describe.Type(f.program, t)
	}
	return described
}

func (f *frame) describeAlloca(a *alloca, count int64) plugins.Object {
	name := "%" + a.instr.Result
	if a.instr.Result == "retval" {
		name = "the result of " + describe.FunctionName(f.source)
	}
	described := f.describeVariable(a.variable, name, a.instr.Elem, count)
	if a.variable == nil && f.source.Scope == nil {
		described.Place = describe.Stack(f.program, a.instr)[0]
	}
	return described
}

func (f *frame) describeParameter(param *ir.Param, t *ir.Type) plugins.Object {
	for _, in := range f.source.Blocks[0].Instrs {
		for _, binding := range in.Bindings {
			if binding.Value == param {
				return f.describeVariable(binding.Var, "", t, 1)
			}
		}
	}
	return f.describeVariable(nil, cmp.Or(param.Info.Name, "%"+param.Name), t, 1)
}

// originOf names a plain alloca as a source of undefined bits.
func (f *frame) originOf(a *alloca) code.Origin {
	if _, known := f.origins[a]; !known {
		described := f.describeAlloca(a, 1)
		f.origins[a] = f.newOrigin(&described)
	}
	return f.origins[a]
}

func (l *lowerer) newOrigin(o *plugins.Object) code.Origin {
	o.ID = noID
	l.kernel.Promoted = append(l.kernel.Promoted, o)
	return code.Origin(-len(l.kernel.Promoted))
}

// position returns the index of a variable or function in the module's list of them.
func (l *lowerer) position(symbol ir.Value) int {
	if l.positions == nil {
		l.positions = map[ir.Value]int{}
		for i, g := range ir.Of(l.program).Globals {
			l.positions[g] = i
		}
		for i, f := range ir.Of(l.program).Functions {
			l.positions[f] = i
		}
	}
	return l.positions[symbol]
}

func (l *lowerer) functionObject(f *ir.Function) int {
	if index, known := l.symbols[f]; known {
		return index
	}
	o := &code.Object{Kind: code.FunctionObject, Source: f, Index: l.position(f)}
	o.Name, o.Space = describe.FunctionName(f), memory.Constant
	if !f.IsDeclaration() {
		o.Function = l.callee(f)
	}
	l.symbols[f] = l.add(o)
	l.objectID(uint64(l.symbols[f]))
	return l.symbols[f]
}

// global returns the candidate for a module-level variable.
func (l *lowerer) global(g *ir.Global) int {
	if index, known := l.symbols[g]; known {
		return index
	}
	position := l.position(g)
	v := l.program.Variables[position]
	o := &code.Object{Kind: code.VariableObject, Index: position}
	o.Object = plugins.Object{Name: v.Name, Space: v.Space, Size: v.Size, Type: v.Type, Place: v.Place, Align: l.declaredAlignment(g)}
	switch {
	case v.Space == memory.Local && g.Init == nil && v.Size == 0:
		o.Kind = code.SharedObject
		o.Elements, o.Dynamic = true, true
		if g.Var == nil && len(ir.Of(l.program).Files) > 0 { // debug information leaves it out, and the IR is not the user's
			o.Place = program.Place{}
		}
		if v.Type.Elem != nil {
			o.Type = v.Type.Elem
		}
		if l.shared == 0 { // every such declaration names the same memory
			l.shared = l.add(o)
		}
		shared := l.candidates[l.shared]
		shared.Align = max(shared.Align, o.Align, dynamicSharedAlignment)
		l.symbols[g] = l.shared
		return l.shared
	case v.Space == memory.Local:
		o.Kind = code.LocalObject
		checkSize(&o.Object)
	case g.Init == nil && !l.isSupplied(g):
		emit.Refuse("the variable %s is not defined", v.Name)
	default:
		if g.Constant || v.Space == memory.Constant {
			o.Mode = memory.ReadOnly
		}
		if v.Space != memory.Constant {
			o.Space = memory.Global
		}
	}
	index := l.add(o)
	l.symbols[g] = index
	if o.Kind == code.VariableObject && g.Init != nil {
		l.objectID(uint64(index))
		l.uninitialized = append(l.uninitialized, g)
	}
	return index
}

// isSupplied reports whether a variable that is only declared may be named all the same: one whose
// loads are built-ins, or one of the empty structs behind CUDA's threadIdx.
func (l *lowerer) isSupplied(g *ir.Global) bool {
	t := g.ValueType
	return builtin.Variable(g.Name) != nil || t.Kind == ir.Struct && strings.Contains(t.Name, "_builtin_") && l.layout.Size(t) <= 1
}
