package debugger

import (
	"math"

	"github.com/oclsim/oclsim/program"
)

// An interval bounds a number. Its ends are exact in a float64. Those of an unknown interval are
// NaN, which fails every comparison; it also stands for anything that might be an error.
type interval struct{ low, high float64 }

func between(low, high float64) interval { return interval{low: low, high: high} }

func exactly(x float64) interval { return between(x, x) }

func unknownInterval() interval { return between(math.NaN(), math.NaN()) }

func emptyInterval() interval { return between(math.Inf(1), math.Inf(-1)) }

func (i interval) including(x float64) interval { return between(min(i.low, x), max(i.high, x)) }

// within returns the interval if it lies inside another, and otherwise the unknown one.
func (i interval) within(outer interval) interval {
	if i.low >= outer.low && i.high <= outer.high {
		return i
	}
	return unknownInterval()
}

func (i interval) verdict() verdict {
	switch {
	case i.low > 0 || i.high < 0:
		return holdsForAll
	case i.low == 0 && i.high == 0:
		return holdsForNone
	}
	return holdsForSome
}

// rangeOf returns the integers that a type and a float64 both hold.
func rangeOf(t *program.Type) interval {
	switch bits := min(8*t.Size, 53); {
	case t.Kind == program.BoolType:
		return between(0, 1)
	case t.Kind == program.UnsignedType:
		return between(0, float64(int64(1)<<bits-1))
	case t.Kind == program.FloatType && t.Size < 8:
		return between(-(1 << 24), 1<<24)
	default:
		return between(-float64(int64(1)<<(bits-1)), float64(int64(1)<<(bits-1)-1))
	}
}

// floatInterval reads bounds on the bits of floats, which are in order while the sign is the same.
func floatInterval(t *program.Type, low, high int64) interval {
	a, b := math.Float64frombits(uint64(low)), math.Float64frombits(uint64(high))
	if t.Size == 4 {
		a, b = float64(math.Float32frombits(uint32(low))), float64(math.Float32frombits(uint32(high)))
	}
	if (low < 0) != (high < 0) {
		return unknownInterval()
	}
	return between(min(a, b), max(a, b))
}

// comparison returns an operator on intervals, which gives bounds on its truth value.
func comparison(op string) func(a, b interval) interval {
	truth := func(always, never bool) interval { return between(float64(bit(always)), float64(bit(!never))) }
	same := func(a, b interval) bool { return a.low == a.high && a == b }
	apart := func(a, b interval) bool { return a.high < b.low || b.high < a.low }
	switch op {
	case "==":
		return func(a, b interval) interval { return truth(same(a, b), apart(a, b)) }
	case "!=":
		return func(a, b interval) interval { return truth(apart(a, b), same(a, b)) }
	case "<":
		return func(a, b interval) interval { return truth(a.high < b.low, a.low >= b.high) }
	case "<=":
		return func(a, b interval) interval { return truth(a.high <= b.low, a.low > b.high) }
	case ">":
		return func(a, b interval) interval { return truth(a.low > b.high, a.high <= b.low) }
	}
	return func(a, b interval) interval { return truth(a.low >= b.high, a.high < b.low) }
}

// arithmetic returns an operator on intervals of integers, or nil if it is not modelled.
func arithmetic(op string) func(a, b interval) interval {
	switch op {
	case "+":
		return func(a, b interval) interval { return between(a.low+b.low, a.high+b.high) }
	case "-":
		return func(a, b interval) interval { return between(a.low-b.high, a.high-b.low) }
	case "*":
		return func(a, b interval) interval {
			return exactly(a.low * b.low).including(a.low * b.high).including(a.high * b.low).including(a.high * b.high)
		}
	case "/", "%":
		return func(a, b interval) interval {
			if provable := a.low >= 0 && b.low > 0 && b.low == b.high; !provable {
				return unknownInterval()
			}
			low, high := int64(a.low), int64(a.high)
			divisor := int64(b.low)
			switch {
			case op == "/":
				return between(float64(low/divisor), float64(high/divisor))
			case low/divisor != high/divisor:
				return between(0, b.low-1)
			}
			return between(float64(low%divisor), float64(high%divisor))
		}
	}
	return nil
}
