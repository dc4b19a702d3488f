package debugger

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Evaluating a condition for each work-item would cost a hundred times more than running it. So a
// screen first bounds the condition over all that come to a point together, by interval arithmetic
// on the bounds of its variables, which the engine usually knows without looking at any lane. Only if
// that does not settle it are they halved, again and again, and in the end taken one by one.

type verdict uint8

const (
	holdsForSome verdict = iota // as far as is known
	holdsForNone
	holdsForAll
)

// A screen judges a condition while the machine is paused at one point: for some of the running lanes or, given nil, all.
type screen func(*workitem.Lanes) verdict

// An estimate bounds an expression whose type is a number. The zero estimate says nothing.
type estimate struct {
	typ    *program.Type
	bounds func() interval
}

// A screener compiles a condition at one point to an estimate.
type screener struct {
	scope
	point interp.Point
	lanes *workitem.Lanes // that are being judged
}

func (d *debuggee) newScreen(condition *node, point int) screen {
	if condition == nil {
		return func(*workitem.Lanes) verdict { return holdsForAll }
	}
	s := &screener{scope: d.scopeAt(d.points[point].instr), point: d.machine.Point(point)}
	bounds := s.condition(condition)
	return func(lanes *workitem.Lanes) verdict {
		s.lanes = lanes
		return bounds().verdict()
	}
}

func (s *screener) condition(n *node) func() interval {
	if e := s.estimate(n); e.typ != nil {
		return e.bounds
	}
	return unknownInterval
}

func (s *screener) estimate(n *node) estimate {
	unary := len(n.args) == 1
	switch {
	case n.op == opNumber:
		return literalEstimate(n.text)
	case n.op == opName:
		return s.variable(n.text)
	case n.op == opRegister:
		return s.register(n.text)
	case n.op == "*" && unary && n.args[0].op == opRegister:
		return s.pointee(n.args[0].text)
	case n.op == opCall && unary && n.args[0].op == opNumber && isFunction(n.text): // get_global_id(0)
		return s.id(n.text, slices.Index([]string{"0", "1", "2"}, n.args[0].text), s.debuggee.source.sizeType())
	case n.op == opMember && s.isBuiltinVariable(n.args[0]): // threadIdx.x
		return s.id(n.args[0].text, slices.Index([]string{"x", "y", "z"}, n.text), uintType)
	case n.op == "&&" || n.op == "||":
		return s.logical(n)
	case n.op == "!":
		return s.binary("==", s.estimate(n.args[0]), literalEstimate("0"))
	case n.op == "-" && unary:
		return s.negation(s.estimate(n.args[0]))
	case len(n.args) == 2:
		return s.binary(n.op, s.estimate(n.args[0]), s.estimate(n.args[1]))
	}
	return estimate{}
}

func literalEstimate(text string) estimate {
	v := (&Frame{}).number(text)
	if v.err != nil || isInteger(v.Type) && v.integer() >= 1<<52 {
		return estimate{}
	}
	exact := exactly(v.real())
	return estimate{typ: v.Type, bounds: func() interval { return exact }}
}

func (s *screener) isBuiltinVariable(n *node) bool {
	return n.op == opName && s.local(n.text) == nil && s.builtinVariable(n.text) != nil
}

func (s *screener) variable(name string) estimate {
	v := s.local(name)
	if v == nil || len(v.bindings) != 1 || !v.bindings[0].Address || !s.declared(v.Variable) {
		return estimate{}
	}
	return s.contents(allocaOf(v.bindings[0].Value), v.Type)
}

// pointee estimates *%register.
func (s *screener) pointee(register string) estimate {
	alloca := allocaOf(s.facts().registers[register])
	if alloca == nil {
		return estimate{}
	}
	return s.contents(alloca, describe.Type(s.debuggee.source.Program, alloca.Elem))
}

// contents estimates what an alloca holds, if the engine keeps that in a register.
func (s *screener) contents(alloca *ir.Instr, t *program.Type) estimate {
	if alloca == nil || !s.facts().Precedes(alloca, s.instr) || !s.point.Call().KeepsContents(alloca.ID) {
		return estimate{}
	}
	return s.held(alloca.ID, t)
}

func (s *screener) register(name string) estimate {
	switch v := s.facts().registers[name].(type) {
	case *ir.Param:
		return s.held(v.ID, describe.Type(s.debuggee.source.Program, v.Typ))
	case *ir.Instr:
		if s.facts().Precedes(v, s.instr) && !s.point.Call().KeepsContents(v.ID) {
			return s.held(v.ID, describe.Type(s.debuggee.source.Program, v.Typ))
		}
	}
	return estimate{}
}

// held estimates the scalar that the engine holds for a value of the IR.
func (s *screener) held(id int, t *program.Type) estimate {
	if t == nil || !isNumber(t) || isFloat(t) && t.Size == 2 {
		return estimate{}
	}
	bounds := s.debuggee.machine.Bounds(s.point, id)
	if bounds == nil {
		return estimate{}
	}
	if isFloat(t) {
		return estimate{typ: t, bounds: func() interval {
			low, high := bounds(s.lanes)
			return floatInterval(t, low, high)
		}}
	}
	all := rangeOf(t)
	return estimate{typ: t, bounds: func() interval {
		low, high := bounds(s.lanes)
		return between(float64(low), float64(high)).within(all)
	}}
}

// id estimates one dimension of an extent.
func (s *screener) id(name string, dimension int, t *program.Type) estimate {
	of, _ := extentNamed(name)
	if of == nil || dimension < 0 {
		return estimate{}
	}
	whole := s.debuggee.launch.Range
	all := rangeOf(t)
	// Within a group, an extent either is fixed or rises with the local id.
	var byGroup []interval
	var overall interval
	index := uint64(math.MaxUint64)
	return estimate{typ: t, bounds: func() interval {
		batch, _, _ := s.debuggee.machine.Running()
		if batch.Index != index {
			index = batch.Index
			byGroup = byGroup[:0]
			overall = emptyInterval()
			for g := range uint64(batch.Groups) {
				at := func(local int) float64 { return float64(of(whole, whole.Item(batch.FirstGroup+g, local))[dimension]) }
				byGroup = append(byGroup, between(at(0), at(batch.GroupLanes-1)))
				overall = overall.including(byGroup[g].low).including(byGroup[g].high)
			}
		}
		if s.lanes == nil {
			return overall.within(all)
		}
		some := emptyInterval()
		for lane := range s.lanes.All() {
			group := byGroup[batch.GroupOf(lane)]
			some = some.including(min(group.low+float64(batch.Coordinates[lane][dimension]), group.high))
		}
		return some.within(all)
	}}
}

func (s *screener) logical(n *node) estimate {
	first, second := s.condition(n.args[0]), s.condition(n.args[1])
	// One operand with the settling verdict decides the result. Two with the other verdict give its opposite.
	settling := holdsForNone
	settled, opposite := exactly(0), exactly(1)
	if n.op == "||" {
		settling = holdsForAll
		settled, opposite = opposite, settled
	}
	return estimate{typ: intType, bounds: func() interval {
		x := first()
		if x.verdict() == settling {
			return settled
		}
		switch y := second(); {
		case y.verdict() == settling: // this hides an error in the first, for lanes that it would not have stopped
			return settled
		case x.verdict() != holdsForSome && y.verdict() != holdsForSome:
			return opposite
		}
		return between(0, 1)
	}}
}

func (s *screener) negation(x estimate) estimate {
	if x.typ == nil {
		return x
	}
	t := promoted(x.typ)
	return estimate{typ: t, bounds: func() interval {
		operand := x.bounds()
		negated := between(-operand.high, -operand.low)
		if isFloat(t) {
			return negated
		}
		return negated.within(rangeOf(t))
	}}
}

func (s *screener) binary(op string, x, y estimate) estimate {
	if x.typ == nil || y.typ == nil {
		return estimate{}
	}
	t := commonType(x.typ, y.typ)
	common := rangeOf(t)
	converted := func(e estimate) func() interval {
		if all := rangeOf(e.typ); isFloat(e.typ) || all.within(common) == all {
			return e.bounds
		}
		return func() interval { return e.bounds().within(common) }
	}
	a, b := converted(x), converted(y)
	if isComparison(op) {
		compare := comparison(op)
		return estimate{typ: intType, bounds: func() interval { return compare(a(), b()) }}
	}
	combine := arithmetic(op)
	if combine == nil || isFloat(t) {
		return estimate{}
	}
	return estimate{typ: t, bounds: func() interval { return combine(a(), b()).within(common) }}
}
