package debugger

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Evaluating a condition for each work-item would cost a hundred times more than running it. So a
// screen first works out limits on the condition over all that arrive together, from the limits on
// its variables, which the engine usually knows without looking at any lane. Only if that does not
// settle it are they halved, again and again, and in the end taken one by one.

type verdict uint8

const (
	holdsForSome verdict = iota // as far as is known
	holdsForNone
	holdsForAll
)

// A screen judges a condition while the machine is paused at one point: for some of the running lanes or, given nil, all.
type screen func(*workitem.Lanes) verdict

// limits are bounds on a number, which are exact in a float64. Unknown ones are NaN, which fails
// every comparison. They also stand for anything that might be an error.
type limits struct{ low, high float64 }

func unknownLimits() limits { return limits{math.NaN(), math.NaN()} }

// within returns the limits if they lie inside others, and otherwise unknown ones.
func (l limits) within(outer limits) limits {
	if l.low >= outer.low && l.high <= outer.high {
		return l
	}
	return unknownLimits()
}

// rangeOf returns the integers that a type and a float64 both hold.
func rangeOf(t *program.Type) limits {
	switch bits := min(8*t.Size, 53); {
	case t.Kind == ir.SourceBool:
		return limits{0, 1}
	case t.Kind == ir.SourceUnsigned:
		return limits{0, float64(int64(1)<<bits - 1)}
	case t.Kind == ir.SourceFloat && t.Size < 8:
		return limits{-(1 << 24), 1 << 24}
	default:
		return limits{-float64(int64(1) << (bits - 1)), float64(int64(1)<<(bits-1) - 1)}
	}
}

func (l limits) verdict() verdict {
	switch {
	case l.low > 0 || l.high < 0:
		return holdsForAll
	case l.low == 0 && l.high == 0:
		return holdsForNone
	}
	return holdsForSome
}

// An estimate gives limits on an expression of a type that is a number. The zero estimate gives none.
type estimate struct {
	typ    *program.Type
	limits func() limits
}

type screener struct {
	scope
	point interp.Point
	lanes *workitem.Lanes // that are being judged
}

func (r *Run) newScreen(condition *node, point int) screen {
	if condition == nil {
		return func(*workitem.Lanes) verdict { return holdsForAll }
	}
	s := &screener{scope: r.scopeAt(r.points[point].instr), point: r.machine.Point(point)}
	limits := s.condition(condition)
	return func(lanes *workitem.Lanes) verdict {
		s.lanes = lanes
		return limits().verdict()
	}
}

func (s *screener) condition(n *node) func() limits {
	if e := s.estimate(n); e.typ != nil {
		return e.limits
	}
	return unknownLimits
}

func (s *screener) estimate(n *node) estimate {
	switch {
	case n.op == opNumber:
		v := (&Frame{}).number(n.text)
		if v.err != nil || isInteger(v.Type) && v.integer() >= 1<<52 {
			return estimate{}
		}
		exact := limits{v.real(), v.real()}
		return estimate{v.Type, func() limits { return exact }}
	case n.op == opName || n.op == opRegister || n.op == "*" && len(n.args) == 1:
		return s.stored(n)
	case n.op == opCall && len(n.args) == 1 && n.args[0].op == opNumber && isFunction(n.text):
		return s.id(n.text, strings.Index("012", n.args[0].text[:1]), len(n.args[0].text), s.run.source.sizeType())
	case n.op == opMember && n.args[0].op == opName && s.local(n.args[0].text) == nil && !isFunction(n.args[0].text):
		return s.id(n.args[0].text, strings.Index("xyz", n.text[:1]), len(n.text), uintType)
	case n.op == "&&" || n.op == "||":
		return s.logical(n)
	case n.op == "!":
		return s.estimate(&node{op: "==", args: []*node{n.args[0], {op: opNumber, text: "0"}}})
	case n.op == "-" && len(n.args) == 1:
		return s.negation(s.estimate(n.args[0]))
	case len(n.args) == 2:
		return s.binary(n.op, s.estimate(n.args[0]), s.estimate(n.args[1]))
	}
	return estimate{}
}

// stored estimates a variable or a register that the engine holds as one scalar.
func (s *screener) stored(n *node) estimate {
	var t *program.Type
	var home ir.Value
	contents := n.op != opRegister
	if v := s.local(n.text); n.op == opName && v != nil && len(v.bindings) == 1 && v.bindings[0].Address && s.declared(v.Variable) {
		t, home = v.Type, v.bindings[0].Value
	} else if n.op == "*" && n.args[0].op == opRegister {
		if home = s.facts().registers[n.args[0].text]; allocaOf(home) != nil {
			t = describe.Type(s.run.source.Program, allocaOf(home).Elem)
		}
	} else if home = s.facts().registers[n.text]; n.op == opRegister && home != nil {
		t = describe.Type(s.run.source.Program, home.Type())
	}
	if t == nil || !isNumber(t) || t.Kind == ir.SourceFloat && t.Size == 2 {
		return estimate{}
	}
	var id int
	in, _ := home.(*ir.Instr)
	if contents {
		in = allocaOf(home)
	}
	if param, ok := home.(*ir.Param); ok && !contents {
		id = param.ID
	} else if in != nil && s.facts().Precedes(in, s.instr) && s.point.Call().KeepsContents(in.ID) == contents {
		id = in.ID
	} else {
		return estimate{}
	}
	bounds := s.run.machine.Bounds(s.point, id)
	if bounds == nil {
		return estimate{}
	}
	if isFloat(t) {
		return estimate{t, func() limits {
			low, high := bounds(s.lanes)
			return floatLimits(t, low, high)
		}}
	}
	all := rangeOf(t)
	return estimate{t, func() limits {
		low, high := bounds(s.lanes)
		return limits{float64(low), float64(high)}.within(all)
	}}
}

// floatLimits reads bounds on the bits of floats, which are in order while the sign is the same.
func floatLimits(t *program.Type, low, high int64) limits {
	a, b := math.Float64frombits(uint64(low)), math.Float64frombits(uint64(high))
	if t.Size == 4 {
		a, b = float64(math.Float32frombits(uint32(low))), float64(math.Float32frombits(uint32(high)))
	}
	if (low < 0) != (high < 0) {
		return unknownLimits()
	}
	return limits{min(a, b), max(a, b)}
}

// id estimates one dimension of an extent.
func (s *screener) id(name string, dimension, digits int, t *program.Type) estimate {
	of, _ := extentNamed(name)
	if of == nil || dimension < 0 || digits != 1 {
		return estimate{}
	}
	whole, all := s.run.launch.Range, rangeOf(t)
	// Within a group, an extent either is fixed or rises with the local id.
	var byGroup []limits
	var overall limits
	index := uint64(math.MaxUint64)
	return estimate{t, func() limits {
		batch, _, _ := s.run.machine.Running()
		if batch.Index != index {
			byGroup, overall, index = byGroup[:0], noLimits(), batch.Index
			for g := range uint64(batch.Groups) {
				at := func(local int) float64 { return float64(of(whole, whole.Item(batch.FirstGroup+g, local))[dimension]) }
				byGroup = append(byGroup, limits{at(0), at(batch.GroupLanes - 1)})
				overall = overall.including(byGroup[g].low).including(byGroup[g].high)
			}
		}
		if s.lanes == nil {
			return overall.within(all)
		}
		some := noLimits()
		for lane := range s.lanes.All() {
			group := byGroup[batch.GroupOf(lane)]
			some = some.including(min(group.low+float64(batch.Coordinates[lane][dimension]), group.high))
		}
		return some.within(all)
	}}
}

func noLimits() limits { return limits{math.Inf(1), math.Inf(-1)} }

func (l limits) including(x float64) limits { return limits{min(l.low, x), max(l.high, x)} }

func (s *screener) logical(n *node) estimate {
	first, second := s.condition(n.args[0]), s.condition(n.args[1])
	settling, settled := holdsForNone, limits{0, 0}
	if n.op == "||" {
		settling, settled = holdsForAll, limits{1, 1}
	}
	return estimate{intType, func() limits {
		x := first()
		if x.verdict() == settling {
			return settled
		}
		switch y := second(); {
		case y.verdict() == settling: // this hides an error in the first, for lanes that it would not have stopped
			return settled
		case x.verdict() != holdsForSome && y.verdict() != holdsForSome:
			return limits{1 - settled.low, 1 - settled.low}
		}
		return limits{0, 1}
	}}
}

func (s *screener) negation(x estimate) estimate {
	if x.typ == nil {
		return x
	}
	t := promoted(x.typ)
	return estimate{t, func() limits {
		l := x.limits()
		if l = (limits{-l.high, -l.low}); isFloat(t) {
			return l
		}
		return l.within(rangeOf(t))
	}}
}

func (s *screener) binary(op string, x, y estimate) estimate {
	if x.typ == nil || y.typ == nil {
		return estimate{}
	}
	t := commonType(x.typ, y.typ)
	common := rangeOf(t)
	converted := func(e estimate) func() limits {
		if all := rangeOf(e.typ); isFloat(e.typ) || all.within(common) == all {
			return e.limits
		}
		return func() limits { return e.limits().within(common) }
	}
	a, b := converted(x), converted(y)
	if isComparison(op) {
		compare := comparison(op)
		return estimate{intType, func() limits { return compare(a(), b()) }}
	}
	combine := arithmetic(op)
	if combine == nil || isFloat(t) {
		return estimate{}
	}
	return estimate{t, func() limits { return combine(a(), b()).within(common) }}
}

func comparison(op string) func(a, b limits) limits {
	truth := func(always, never bool) limits { return limits{float64(bit(always)), float64(bit(!never))} }
	same := func(a, b limits) bool { return a.low == a.high && a == b }
	apart := func(a, b limits) bool { return a.high < b.low || b.high < a.low }
	switch op {
	case "==":
		return func(a, b limits) limits { return truth(same(a, b), apart(a, b)) }
	case "!=":
		return func(a, b limits) limits { return truth(apart(a, b), same(a, b)) }
	case "<":
		return func(a, b limits) limits { return truth(a.high < b.low, a.low >= b.high) }
	case "<=":
		return func(a, b limits) limits { return truth(a.high <= b.low, a.low > b.high) }
	case ">":
		return func(a, b limits) limits { return truth(a.low > b.high, a.high <= b.low) }
	}
	return func(a, b limits) limits { return truth(a.low >= b.high, a.high < b.low) }
}

func arithmetic(op string) func(a, b limits) limits {
	switch op {
	case "+":
		return func(a, b limits) limits { return limits{a.low + b.low, a.high + b.high} }
	case "-":
		return func(a, b limits) limits { return limits{a.low - b.high, a.high - b.low} }
	case "*":
		return func(a, b limits) limits {
			p, q, r, s := a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high
			return limits{min(p, q, r, s), max(p, q, r, s)}
		}
	case "/", "%":
		return func(a, b limits) limits {
			if !(a.low >= 0 && b.low > 0 && b.low == b.high) {
				return unknownLimits()
			}
			low, high, k := int64(a.low), int64(a.high), int64(b.low)
			if op == "/" {
				return limits{float64(low / k), float64(high / k)}
			} else if low/k != high/k {
				return limits{0, b.low - 1}
			}
			return limits{float64(low % k), float64(high % k)}
		}
	}
	return nil
}
