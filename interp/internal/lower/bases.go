package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A restrict parameter makes a promise for the length of one call, about the pointers that are based
// on it. So for each call that has one, and that a site is inside, the site is told which parameter
// or variable its pointer is based on. That is traced back through the IR, and left out where it is
// not certain: for a pointer that came out of memory, an integer or a call, or that may have two bases.

func isRestrict(p *ir.Param) bool {
	return p.NoAlias && p.SRet == nil && p.ByVal == nil && p.ByRef == nil
}

func hasRestrict(f *ir.Function) bool { return slices.ContainsFunc(f.Params, isRestrict) }

// announceCall marks the start of an inlined call whose parameters make promises.
func (f *frame) announceCall() {
	if f.isKernel && hasRestrict(f.source) {
		f.EffectWith(code.Activate, &code.ActivateDetail{Call: f.call})
	}
}

// describeBases fills in Base and NonCoherent for the sites of a unit.
func (u *unit) describeBases(sites []*plugins.Site) {
	t := baseTracer{lowerer: u.lowerer, bases: map[plugins.Base]*plugins.Base{}, stores: map[*ir.Function]storedPointers{}}
	for _, site := range sites {
		if site.Reads && u.program.Target.Dialect == program.CUDA && isInside(site, isLdg) {
			site.NonCoherent = true
		}
		// A function that is really called may have several calls in progress, which its sites cannot tell apart.
		if u.isKernel && isInside(site, hasRestrict) {
			site.Base = t.baseOf(accessedPointer(site), site)
		}
	}
}

func isLdg(f *ir.Function) bool {
	return strings.HasPrefix(f.Name, "_Z") && strings.Contains(f.Name, "5__ldgI")
}

// isInside reports whether a site's function, or one that it was inlined into, passes a test.
func isInside(site *plugins.Site, test func(*ir.Function) bool) bool {
	for ; site != nil; site = site.Caller {
		if test(ir.Of(site).Block.Func) {
			return true
		}
	}
	return false
}

// accessedPointer returns the operand through which a site accesses memory, or nil.
func accessedPointer(site *plugins.Site) ir.Value {
	switch in := ir.Of(site); {
	case !site.Reads && !site.Writes, site.Native:
	case in.Op == ir.Load, in.Op == ir.CmpXchg, in.Op == ir.AtomicRMW:
		return in.Args[0]
	case in.Op == ir.Store:
		return in.Args[1]
	case site.Builtin != "":
		return onlyPointer(in.Args[1:])
	case in.Callee() != nil && strings.HasPrefix(in.Callee().Name, "llvm.mem"):
		if site.Writes {
			return in.Args[1]
		}
		return in.Args[2]
	}
	return nil
}

func onlyPointer(values []ir.Value) (pointer ir.Value) {
	for _, v := range values {
		if v.Type().Kind != ir.Pointer {
			continue
		}
		if pointer != nil {
			return nil
		}
		pointer = v
	}
	return pointer
}

type baseTracer struct {
	*lowerer
	bases  map[plugins.Base]*plugins.Base // so that equal ones are one
	stores map[*ir.Function]storedPointers
}

// storedPointers gives all that is stored in each plain variable of a function. A nil among them
// says that its address goes elsewhere.
type storedPointers map[*alloca][]ir.Value

// baseOf returns the bases of a pointer that is used at a site, from the site's function outwards.
func (t *baseTracer) baseOf(pointer ir.Value, at *plugins.Site) *plugins.Base {
	function := ir.Of(at).Block.Func
	base := plugins.Base{Call: at.Caller, Param: -1}
	var outside ir.Value // what the pointer is based on in the caller
	switch root := t.rootOf(pointer, function).(type) {
	case *ir.Global:
		base.Name = t.program.Variables[t.position(root)].Name
		outside = root
	case *ir.Param:
		if root.ByVal != nil {
			return nil
		}
		base.Param = slices.Index(function.Params, root)
		base.Name, base.Restrict = nameOf(root), isRestrict(root)
		if at.Caller != nil {
			outside = ir.Of(at.Caller).Args[1+base.Param]
		}
	default:
		return nil
	}
	if at.Caller != nil {
		base.Outer = t.baseOf(outside, at.Caller)
	}
	if !hasRestrict(function) {
		return base.Outer
	}
	if t.bases[base] == nil {
		named := base
		named.Function = describe.FunctionName(function)
		t.bases[base] = &named
	}
	return t.bases[base]
}

func nameOf(p *ir.Param) string {
	if p.Var != nil {
		return p.Var.Name
	}
	return cmp.Or(p.Info.Name, strings.TrimSuffix(p.Name, ".coerce"))
}

// rootOf returns the one parameter or variable that a pointer of a function is based on, or nil.
func (t *baseTracer) rootOf(pointer ir.Value, f *ir.Function) (root ir.Value) {
	const maxSearch = 128
	seen := []ir.Value{pointer}
	for i := 0; i < len(seen); i++ {
		switch v := seen[i].(type) {
		case *ir.Param, *ir.Global:
			if root != nil {
				return nil
			}
			root = v
			continue
		case *ir.Const:
			if v.Kind == ir.ConstZero { // no access goes through null
				continue
			}
		}
		sources := t.sourcesOf(ir.AsInstr(seen[i]), f)
		if sources == nil || len(seen) > maxSearch {
			return nil
		}
		for _, source := range sources {
			if !slices.Contains(seen, source) {
				seen = append(seen, source)
			}
		}
	}
	return root
}

// sourcesOf returns the pointers that an instruction's result may be based on, or nil if they are not known.
func (t *baseTracer) sourcesOf(in *ir.Instr, f *ir.Function) []ir.Value {
	switch {
	case in == nil:
	case in.Op == ir.GetElementPtr, in.IsPointerCast():
		return in.Args[:1]
	case in.Op == ir.Phi:
		return in.Args
	case in.Op == ir.Select:
		return in.Args[1:]
	case in.Op == ir.Load:
		return t.storedIn(f)[t.factsOf(f).allocaOf(in.Args[0])]
	}
	return nil
}

func (t *baseTracer) storedIn(f *ir.Function) storedPointers {
	if known := t.stores[f]; known != nil {
		return known
	}
	facts, stored := t.factsOf(f), storedPointers{}
	t.stores[f] = stored
	for _, block := range facts.order {
		for _, in := range block.Instrs {
			for i, arg := range in.Args {
				switch a := facts.allocaOf(arg); {
				case a == nil || a.instr.Elem.Kind != ir.Pointer:
				case in.Op == ir.Load, in.IsPointerCast(), in.IsLifetimeMarker():
				case in.Op == ir.Store && i == 1:
					stored[a] = append(stored[a], in.Args[0])
				default:
					stored[a] = append(stored[a], nil)
				}
			}
		}
	}
	return stored
}
