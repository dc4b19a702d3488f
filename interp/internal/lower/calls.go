package lower

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// Every call is inlined unless it is recursive, indirect or variadic, or the kernel has grown past
// these sizes. Then a unit may still grow by a factor. That keeps the code in proportion to the program.
const (
	inlineAnyUntil   = 400_000
	inlineSmallUntil = 1_000_000
	inlineGrowth     = 4
	smallFunction    = 60 // instructions
	maxInlineDepth   = 100
)

func (f *frame) callInstruction(in *ir.Instr) []emit.Value {
	switch callee := ir.WithoutCasts(in.Args[0]).(type) {
	case *ir.InlineAsm:
		entry := builtin.Assembly(callee)
		if entry == nil {
			emit.Refuse("the inline assembly %q is not supported", callee.Template)
		}
		return f.expand(entry, in, callee.Template, "asm")
	case *ir.Function:
		if callee.IsDeclaration() {
			return f.callDeclared(in, callee)
		}
		if !f.fits(in, callee) {
			emit.Refuse("%s is called as %v but defined as %v", describe.FunctionName(callee), in.Elem, callee.Sig)
		}
		if f.shouldInline(callee) {
			return f.inline(in, callee)
		}
		return f.realCall(in, f.Graph.Const(lanes.W32, 0), f.callee(callee), callee.Sig)
	}
	f.reachCallees(in.Elem)
	return f.realCall(in, f.scalar(in.Args[0]).Object().Node(), nil, in.Elem)
}

// fits reports whether a call passes and expects the scalars that its callee has.
func (f *frame) fits(in *ir.Instr, callee *ir.Function) bool {
	same := func(a, b *ir.Type) bool {
		return slices.EqualFunc(f.fieldsOf(a), f.fieldsOf(b), func(x, y emit.Field) bool {
			return x.Type.Kind == y.Type.Kind && (x.Type.Bits == y.Type.Bits || x.Type.Kind == emit.Pointer)
		})
	}
	args := in.Args[1:]
	if len(args) < len(callee.Params) || len(args) > len(callee.Params) && !callee.Sig.Variadic {
		return false
	}
	for i, param := range callee.Params {
		if !same(args[i].Type(), param.Typ) {
			return false
		}
	}
	return in.Typ.Kind == ir.Void && callee.Sig.Elem.Kind == ir.Void || same(in.Typ, callee.Sig.Elem)
}

func (f *frame) shouldInline(callee *ir.Function) bool {
	for active := f; active != nil; active = active.caller {
		if active.source == callee {
			return false
		}
	}
	if callee.Sig.Variadic || f.depth >= maxInlineDepth {
		return false
	}
	size := f.loweredSize + f.size()
	isSmall := f.factsOf(callee).size <= smallFunction
	mayGrow := f.size() < inlineGrowth*(smallFunction+f.factsOf(f.code.Source).size)
	return size < inlineAnyUntil || isSmall && (size < inlineSmallUntil || mayGrow)
}

// size counts nodes or, where most has been folded away, the work of translating.
func (u *unit) size() int { return max(u.Graph.Size(), len(u.Graph.Blocks)*2, u.translated/2) }

func (f *frame) arguments(args []ir.Value) [][]emit.Value {
	values := make([][]emit.Value, len(args))
	for i, arg := range args {
		values[i] = f.value(arg)
	}
	return values
}

func (f *frame) inline(in *ir.Instr, callee *ir.Function) []emit.Value {
	args, call := f.arguments(in.Args[1:]), f.NewSite()
	inner := f.newFrame(callee, f, call)
	defer func() { f.Here = *call }()
	inner.checkSize()
	f.Here = *call // copying an argument is the caller's doing
	for i, param := range callee.Params {
		inner.bind(param, args[i])
	}
	inner.exit, inner.returned = f.Graph.NewBlock(), f.declare(in.Typ)
	inner.announceCall()
	inner.body()
	f.Block = inner.exit
	if inner.result != nil {
		return inner.result
	}
	return f.getAll(inner.returned)
}

// bind gives a parameter its argument or, if it is byval, a copy of what that points to.
func (f *frame) bind(param *ir.Param, values []emit.Value) {
	if t := param.ByVal; t != nil {
		p := f.parameterCopy(param, t)
		if size := f.layout.Size(t); size > maxLoopedCopy {
			f.Copy(p, values[0], f.Int(emit.I64, size), 1, 1)
		} else {
			f.copyBytes(place{pointer: p}, place{pointer: values[0], access: emit.Access{Align: int64(param.Align)}}, t, size)
		}
		values = []emit.Value{p}
	}
	f.define(param.ID, param.Typ, values)
}

func (f *frame) parameterCopy(param *ir.Param, t *ir.Type) emit.Value {
	p := f.pointerTo(f.privateObject(nil, f.describeParameter(param, t), t), param.Typ)
	f.lifetime(p, true)
	f.unmarked = append(f.unmarked, p)
	return p
}

func (f *frame) realCall(in *ir.Instr, function *flow.Node, callee *code.Function, signature *ir.Type) []emit.Value {
	args := f.arguments(in.Args[1:])
	var nodes []*flow.Node
	for _, arg := range args[:len(signature.Fields)] {
		nodes = emit.Nodes(nodes, arg...)
	}
	if signature.Variadic {
		nodes = emit.Nodes(nodes, f.packVarargs(in, len(signature.Fields)))
	}
	d := &code.CallDetail{Callee: callee, Args: make([]code.Reg, len(nodes))}
	n := f.EffectWith(code.Call, d, slices.Insert(nodes, 0, function)...)
	return f.Results(n, f.typesOf(in.Typ)...)
}

// callDeclared translates a call of a function that the program does not define.
func (f *frame) callDeclared(in *ir.Instr, callee *ir.Function) []emit.Value {
	if name, ok := strings.CutPrefix(callee.Name, "llvm."); ok {
		if values, done := f.ownIntrinsic(in, name); done {
			return values
		}
	} else if f.externals != nil {
		if entry := f.externals(callee); entry != nil {
			return f.expand(entry, in, callee.Name, callee.Name)
		}
	}
	entry, name := builtin.Lookup(callee.Name, f.program.Target)
	if entry == nil {
		emit.Refuse("the function %s is neither defined nor a built-in that oclsim has", describe.FunctionName(callee))
	}
	return f.expand(entry, in, callee.Name, name)
}

func (f *frame) expand(entry builtin.Entry, in *ir.Instr, symbol, name string) []emit.Value {
	f.Here.Builtin = name
	for _, v := range append([]ir.Value{in}, in.Args[1:]...) {
		if hasLimbs(v.Type()) {
			refuseLimbs(v.Type())
		}
	}
	args := f.arguments(in.Args[1:])
	results := entry(&builtin.Call{
		Builder: f.Builder, Program: f.program, Instr: in, Symbol: symbol,
		Args: args, Result: f.typesOf(in.Typ),
	})
	if f.Marked&plugins.MarkNotFinite != 0 {
		return f.markNotFiniteCall(name, results, args)
	}
	return results
}

// ownIntrinsic translates the intrinsics that need to know about frames and types.
func (f *frame) ownIntrinsic(in *ir.Instr, name string) (values []emit.Value, done bool) {
	base, rest, _ := strings.Cut(name, ".")
	takes := func(kinds ...ir.TypeKind) {
		if args := in.Args[1:]; len(args) < len(kinds) || in.Typ.Kind != ir.Void ||
			!slices.EqualFunc(args[:len(kinds)], kinds, func(arg ir.Value, kind ir.TypeKind) bool { return arg.Type().Kind == kind }) {
			emit.Refuse("llvm.%s is called with the wrong types", name)
		}
	}
	switch base {
	case "lifetime":
		if len(in.Args) > 2 {
			takes(ir.Int, ir.Pointer)
		} else {
			takes(ir.Pointer)
		}
		f.marker(in.Args[min(len(in.Args)-1, 2)], strings.HasPrefix(rest, "start"))
	case "memcpy", "memmove":
		takes(ir.Pointer, ir.Pointer, ir.Int)
		f.memcpy(in, base == "memmove")
	case "memset":
		takes(ir.Pointer, ir.Int, ir.Int)
		f.memset(in)
	case "va_start":
		takes(ir.Pointer)
		f.startVarargs(f.scalar(in.Args[1]))
	case "va_copy":
		takes(ir.Pointer, ir.Pointer)
		f.copyBytes(place{pointer: f.scalar(in.Args[1])}, place{pointer: f.scalar(in.Args[2])}, nil, f.varargs().listSize)
	case "va_end", "stacksave", "stackrestore":
		return f.filled(in.Typ, f.zero), true
	default:
		return nil, false
	}
	return nil, true
}
