package libm

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A Pair is a function of floats that has two results for each element.
type Pair struct {
	arity int
	apply func(c *call.Call, operands []emit.Value) (first, second emit.Value)
}

// FindPair finds one of OpenCL's functions with two results.
func FindPair(name string) *Pair {
	switch name {
	case "sincos":
		return lanePair(lanes.SinF32, lanes.CosF32)
	case "frexp":
		return unaryPair(frexp)
	case "modf":
		return unaryPair(modf)
	case "fract":
		return unaryPair(fract)
	case "lgamma_r":
		return unaryPair(lgammaAndSign)
	case "remquo":
		return &Pair{2, func(c *call.Call, x []emit.Value) (_, _ emit.Value) { return remquo(c, x[0], x[1]) }}
	}
	return nil
}

// SinCosPi returns the Pair of sinpi and cospi, which OpenCL lacks.
func SinCosPi() *Pair { return lanePair(lanes.SinpiF32, lanes.CospiF32) }

func unaryPair(f func(c *call.Call, x emit.Value) (first, second emit.Value)) *Pair {
	return &Pair{1, func(c *call.Call, x []emit.Value) (_, _ emit.Value) { return f(c, x[0]) }}
}

func lanePair(first, second lanes.Op) *Pair {
	return unaryPair(func(c *call.Call, x emit.Value) (_, _ emit.Value) {
		return laneFunction(c, first, x), laneFunction(c, second, x)
	})
}

// Results applies the function to each element of the call's first arguments.
func (p *Pair) Results(c *call.Call) (firsts, seconds []emit.Value) {
	firsts = scalars.Zip(c.Alike(p.arity, call.Floats), func(operands []emit.Value) emit.Value {
		first, second := p.apply(c, operands)
		seconds = append(seconds, second)
		return first
	})
	return firsts, seconds
}

// StoringSecond is the entry in OpenCL's form: the second result goes through a pointer.
func (p *Pair) StoringSecond(c *call.Call) []emit.Value {
	c.Arity(p.arity + 1)
	firsts, seconds := p.Results(c)
	align := seconds[0].Type.Size() * int64(scalars.PaddedWidth(len(seconds)))
	c.Store(c.Pointer(p.arity), seconds, align)
	return firsts
}

// ReturningBoth is the entry in LLVM's form: a struct, in which an integer may have any width.
func (p *Pair) ReturningBoth(c *call.Call) []emit.Value {
	c.Arity(p.arity)
	firsts, seconds := p.Results(c)
	c.Require(len(c.Result) == len(firsts)+len(seconds))
	for i, t := range c.Result[len(firsts):] {
		if call.Integers(t) && call.Integers(seconds[i].Type) {
			seconds[i] = c.Resize(seconds[i], t, true)
		}
	}
	return append(firsts, seconds...)
}

func modf(c *call.Call, x emit.Value) (fraction, whole emit.Value) {
	whole = c.Trunc(x)
	fraction = c.Select(numeric.IsInf(c, x), c.Float(x.Type, 0), c.Sub(x, whole))
	return c.CopySign(fraction, x), whole
}

func fract(c *call.Call, x emit.Value) (fraction, floor emit.Value) {
	floor = c.Floor(x)
	limit := numeric.JustBelow(c, x.Type, 1)
	fraction = c.Sub(x, floor)
	fraction = c.Select(c.Less(limit, fraction, true), limit, fraction)
	givesZero := c.Or(numeric.IsInf(c, x), numeric.IsZero(c, x))
	return c.Select(givesZero, c.CopySign(c.Float(x.Type, 0), x), fraction), floor
}

// lgammaAndSign gives the sign 0 at the poles, as OpenCL has it.
func lgammaAndSign(c *call.Call, x emit.Value) (logarithm, sign emit.Value) {
	logarithm = laneFunction(c, lanes.LgammaF32, x)
	x = numeric.Widen(c, x)
	one := c.Int(emit.I32, 1)
	floor := c.Floor(x)
	half := c.Mul(floor, c.Float(x.Type, 0.5))
	evenFloor := c.Compare(ir.OEQ, c.Floor(half), half)
	betweenPoles := c.Less(floor, x, true)
	ofNegative := c.Select(betweenPoles, c.Select(evenFloor, one, c.Int(emit.I32, -1)), c.Int(emit.I32, 0))
	return logarithm, c.Select(c.Less(c.Float(x.Type, 0), x, true), one, ofNegative)
}
