package parse

import (
	"strconv"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// A forward stands for a value that is used before its definition, or for an alias.
type forward struct {
	name token
	typ  *ir.Type // as the use states it; nil for a callee
}

func (f *forward) Type() *ir.Type { return f.typ }

// A local is a value or a block: the two share a function's names and numbers.
type local struct {
	value ir.Value
	block *ir.Block
}

type symbols struct {
	globals     map[string]ir.Value
	aliases     map[string]*ir.Alias
	globalSlots []*ir.Value // those that hold a forward
	localSlots  []*ir.Value
	numbered    table[local]
	locals      map[string]local
	nextNumber  int // of the next unnamed value or block
	operands    []ir.Value

	earlyIntrinsics []intrinsicUse
}

// resolveLater has a slot filled in later if it holds a forward.
func (p *parser) resolveLater(slot *ir.Value) {
	f, ok := (*slot).(*forward)
	switch {
	case !ok:
	case f.name.kind == tokGlobal:
		p.globalSlots = append(p.globalSlots, slot)
	default:
		p.localSlots = append(p.localSlots, slot)
	}
}

// push adds an operand to the stack that keep takes them from.
func (p *parser) push(v ir.Value) ir.Value {
	p.operands = append(p.operands, v)
	return v
}

// keep pops the operands above base into their final storage.
func (p *parser) keep(base int) []ir.Value {
	values := p.valueSlab.clone(p.operands[base:]...)
	p.operands = p.operands[:base]
	for i := range values {
		p.resolveLater(&values[i])
	}
	return values
}

// reference reads the name of a value of type t, or of any type if t is nil.
func (p *parser) reference(t *ir.Type) ir.Value {
	name := p.tok
	p.next()
	var v ir.Value
	if name.kind == tokGlobal {
		v = p.globals[name.text]
	} else if p.fn == nil {
		p.failAt(name.at, "%%%s is used outside a function", name.text)
	} else {
		v = p.lookup(name.text).value
	}
	if v == nil {
		return &forward{name: name, typ: t}
	}
	p.checkUse(name, v, t)
	return v
}

func (p *parser) checkUse(name token, v ir.Value, t *ir.Type) {
	if t != nil && !t.Equal(v.Type()) {
		p.failAt(name.at, "%s has type %s, but is used as %s", withSigil(name), v.Type(), t)
	}
}

func withSigil(name token) string {
	if name.kind == tokGlobal {
		return "@" + name.text
	}
	return "%" + name.text
}

func (p *parser) lookup(name string) local {
	if n := number(name); n >= 0 {
		return p.numbered.get(n)
	}
	return p.locals[name]
}

func (p *parser) bind(name string, l local) {
	if n := number(name); n >= 0 {
		p.numbered.set(n, l)
		return
	}
	if p.locals == nil {
		p.locals = map[string]local{}
	}
	p.locals[name] = l
}

// claim returns the name of what is being defined, which is the next number if the text gives none.
func (p *parser) claim(name string) string {
	if name == "" {
		name = strconv.Itoa(p.nextNumber)
	}
	p.nextNumber = max(p.nextNumber, number(name)+1)
	return name
}

func (p *parser) defineLocal(name string, at int32, v ir.Value) string {
	name = p.claim(name)
	if p.lookup(name) != (local{}) {
		p.failAt(at, "%%%s is defined twice, or is also a label", name)
	}
	p.bind(name, local{value: v})
	return name
}

func (p *parser) resolveLocals() {
	for _, slot := range p.localSlots {
		f := (*slot).(*forward)
		*slot = p.lookup(f.name.text).value
		if *slot == nil {
			p.failAt(f.name.at, "%s is not defined", withSigil(f.name))
		}
		p.checkUse(f.name, *slot, f.typ)
	}
	p.localSlots = p.localSlots[:0]
	p.locals = nil
	p.nextNumber = 0
	p.numbered.reset()
}

func (p *parser) checkNewGlobal(name token) {
	if p.globals[name.text] != nil || p.aliases[name.text] != nil {
		p.failAt(name.at, "%s is defined twice", withSigil(name))
	}
}

func (p *parser) resolveGlobals() {
	for _, alias := range p.module.Aliases {
		p.checkAlias(alias)
	}
	for _, slot := range p.globalSlots {
		*slot = p.resolveGlobal(*slot)
	}
	p.globalSlots = nil
}

// resolveGlobal returns what a forward stands for, and any other value as it is.
func (p *parser) resolveGlobal(v ir.Value) ir.Value {
	f, ok := v.(*forward)
	if !ok {
		return v
	}
	if alias := p.aliases[f.name.text]; alias != nil {
		v = p.resolveGlobal(alias.Target)
	} else {
		v = p.globals[f.name.text]
	}
	if v == nil {
		p.failAt(f.name.at, "%s is not declared", withSigil(f.name))
	}
	p.checkUse(f.name, v, f.typ)
	return v
}

// checkAlias makes sure that an alias leads, by casts and constant offsets, to a variable or function.
func (p *parser) checkAlias(alias *ir.Alias) {
	v := alias.Target
	for range ir.MaxNesting {
		switch step := v.(type) {
		case *ir.Global, *ir.Function:
			return
		case *forward:
			next := p.aliases[step.name.text]
			if next == nil {
				return
			}
			v = next.Target
		case *ir.Const:
			if step.Kind != ir.ConstExpr || len(step.Expr.Args) == 0 {
				break
			}
			v = step.Expr.Args[0]
			for _, index := range step.Expr.Args[1:] {
				if c, ok := index.(*ir.Const); !ok || c.Kind != ir.ConstScalar {
					v = nil
				}
			}
		}
	}
	panic(&ir.Error{Pos: alias.Pos, Message: "alias @" + alias.Name + " does not lead to a variable or function"})
}
