package interp

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/plugins"
)

// externalSite is what a call of an External keeps for the run. Floats cross as doubles, and
// integer results as 64 bits, so that the engine does the rounding and truncating.
type externalSite struct {
	name   string
	do     func(*Call)
	instr  *ir.Instr
	args   [][]externalScalar
	result []externalScalar
}

type externalScalar struct {
	typ   *ir.Type
	kind  emit.Kind // Int, Float or Pointer
	index int
}

func findExternals(all []External) lower.Externals {
	if len(all) == 0 {
		return nil
	}
	all = slices.Clone(all)
	return func(f *ir.Function) builtin.Entry {
		for _, name := range [...]string{f.Name, describe.FunctionName(f)} {
			if i := slices.IndexFunc(all, func(e External) bool { return e.Name == name }); i >= 0 {
				return all[i].expand
			}
		}
		return nil
	}
}

func (e External) expand(c *builtin.Call) []emit.Value {
	if e.Do == nil {
		emit.Refuse("the Go function %s has no body", e.Name)
	}
	c.Here.Builtin = e.Name
	site := &externalSite{name: e.Name, do: e.Do, instr: c.Instr}
	var operands []emit.Value
	next, takesPointer := 0, false
	for i, arg := range c.Args {
		c.Use(plugins.UseArgument, arg...)
		scalars := e.describe(nil, c.Instr.Args[i+1].Type(), &next)
		for j, x := range arg {
			x = c.Freeze(x) // so that the result does not report it again
			if x.Type.IsFloat() {
				x = c.FloatCast(x, emit.F64)
			}
			operands = append(operands, x)
			takesPointer = takesPointer || scalars[j].kind == emit.Pointer
		}
		site.args = append(site.args, scalars)
	}
	site.result = e.describe(nil, c.Instr.Typ, new(int))
	types := slices.Clone(c.Result)
	for i, t := range types {
		if t.IsFloat() {
			types[i] = emit.F64
		} else if t.Kind == emit.Int {
			types[i] = emit.I64
		}
	}
	c.Here.Lasting = true
	var results []emit.Value
	if takesPointer {
		results = c.NativeAccess(site.run, !e.ReadOnly, types, operands...)
	} else {
		results = c.Native(site.run, types, operands...)
	}
	for i, t := range c.Result {
		if t.IsFloat() {
			results[i] = c.FloatCast(results[i], t)
		} else if t.Kind == emit.Int {
			results[i] = c.Resize(results[i], t, false)
		}
	}
	return results
}

// describe appends the scalars of a type, numbering their operands from next on.
func (e External) describe(scalars []externalScalar, t *ir.Type, next *int) []externalScalar {
	s := externalScalar{typ: t, index: *next}
	switch {
	case t.Kind == ir.Void:
		return scalars
	case t.Kind == ir.Vector || t.Kind == ir.Array:
		for i := int64(0); i < t.Len; i++ {
			scalars = e.describe(scalars, t.Elem, next)
			if *next == s.index {
				break // its elements are empty
			}
		}
		return scalars
	case t.Kind == ir.Struct:
		for _, field := range t.Fields {
			scalars = e.describe(scalars, field, next)
		}
		return scalars
	case t.Kind == ir.Pointer || t.Kind == ir.TargetExt:
		s.kind = emit.Pointer
		*next++
	case t.IsFloat():
		s.kind = emit.Float
	case t.Kind != ir.Int || t.Bits > 64:
		emit.Refuse("the Go function %s cannot take or return %v", e.Name, t)
	}
	*next++
	return append(scalars, s)
}

func (s *externalSite) run(ctx code.Context) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case plugins.Abort:
			panic(cause)
		case error:
			ctx.Abort(fmt.Errorf("the Go function %s panicked: %w", s.name, cause))
		default:
			ctx.Abort(fmt.Errorf("the Go function %s panicked: %v", s.name, cause))
		}
	}()
	c := &Call{externalSite: s, ctx: ctx, site: ctx.(*nativeCall).detail.Site}
	for lane := range ctx.Lanes().All() {
		c.lane = lane
		s.do(c)
	}
}
