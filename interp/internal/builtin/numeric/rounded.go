package numeric

// The engine rounds only to nearest. For another mode, exact arithmetic finds on which side of the
// true result the nearest one lies, and that is then moved to its neighbour if need be.

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// RoundedArity returns how many operands Rounded takes for an operation, or 0 if it is none of its own.
func RoundedArity(operation string) int {
	switch operation {
	case "sqrt":
		return 1
	case "add", "sub", "mul", "div":
		return 2
	case "fma":
		return 3
	}
	return 0
}

// Rounded applies add, sub, mul, div, fma or sqrt to floats, in any rounding mode.
func Rounded(c *call.Call, operation string, mode Rounding, operands ...emit.Value) emit.Value {
	c.Require(len(operands) == RoundedArity(operation))
	if !mode.directed() {
		return nearestResult(c, operation, operands)
	}
	t := operands[0].Type
	c.Require(t == emit.F32 || t == emit.F64)
	if operation == "sub" {
		minuend, subtrahend := operands[0], operands[1]
		return Rounded(c, "add", mode, minuend, c.Neg(subtrahend))
	}
	var nearest emit.Value
	if sums := operation == "add" || operation == "fma"; sums && mode == TowardsNegative {
		// A sum that cancels is -0 in this mode, which is the sum of the opposites, negated.
		opposites := slices.Clone(operands)
		addend := len(operands) - 1
		opposites[0] = c.Neg(operands[0])
		opposites[addend] = c.Neg(operands[addend])
		nearest = c.Neg(nearestResult(c, operation, opposites))
	} else {
		nearest = nearestResult(c, operation, operands)
	}
	accuracy := c.Apply(accuracyFunc(operation, t), emit.I32, CastFloats(c, operands, emit.F64)...)
	is := func(a big.Accuracy) emit.Value { return c.Equal(accuracy, c.Bits(emit.I32, accuracyBits(a))) }
	return redirect(c, nearest, is(big.Above), is(big.Below), mode)
}

func nearestResult(c *call.Call, operation string, x []emit.Value) emit.Value {
	switch operation {
	case "add":
		return c.Add(x[0], x[1])
	case "sub":
		return c.Sub(x[0], x[1])
	case "mul":
		return c.Mul(x[0], x[1])
	case "div":
		return c.Div(x[0], x[1], true)
	case "fma":
		return c.FMA(x[0], x[1], x[2])
	}
	return c.Sqrt(x[0])
}

func accuracyBits(a big.Accuracy) uint64 { return uint64(a - big.Below) }

func accuracyFunc(operation string, t emit.Type) *code.Func {
	return &code.Func{Name: "rounding of " + operation, Do: func(x, y, z uint64) uint64 {
		return accuracyBits(accuracyOf(operation, t, math.Float64frombits(x), math.Float64frombits(y), math.Float64frombits(z)))
	}}
}

// accuracyOf says where an operation's nearest result in type t lies from its exact one.
func accuracyOf(operation string, t emit.Type, x, y, z float64) big.Accuracy {
	switch operation {
	case "add":
		return fmaAccuracy(t, x, 1, y)
	case "mul":
		return fmaAccuracy(t, x, y, 0)
	case "div":
		return quotientAccuracy(t, x, y)
	case "sqrt":
		return rootAccuracy(t, x)
	}
	return fmaAccuracy(t, x, y, z)
}

// finite is false for infinities and NaNs, on which every operation is exact.
func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func fmaAccuracy(t emit.Type, x, y, z float64) big.Accuracy {
	if !finite(x) || !finite(y) || !finite(z) {
		return big.Exact
	}
	switch isOrdinary := ordinary(x) && ordinary(y) && ordinary(z); {
	case isOrdinary && z == 0:
		product := float64(x * y)
		return accuracyOfSum(t, product, math.FMA(x, y, -product))
	case isOrdinary && y == 1:
		sum := x + z
		rest := sum - x
		return accuracyOfSum(t, sum, (x-(sum-rest))+(z-rest))
	}
	return accuracyIn(t, exactFMA(x, y, z))
}

func quotientAccuracy(t emit.Type, x, y float64) big.Accuracy {
	if !finite(x) || !finite(y) || y == 0 {
		return big.Exact
	}
	if ordinary(x) && ordinary(y) {
		quotient := x / y
		return accuracyOfSum(t, quotient, math.FMA(-quotient, y, x)/y)
	}
	const enough = 256 // a quotient of doubles that is no double differs from every one within this many bits
	return accuracyIn(t, new(big.Float).SetPrec(enough).Quo(big.NewFloat(x), big.NewFloat(y)))
}

func rootAccuracy(t emit.Type, x float64) big.Accuracy {
	if !finite(x) || x < 0 {
		return big.Exact
	}
	root := math.Sqrt(x)
	if t == emit.F32 {
		root = float64(float32(root))
	}
	return big.Accuracy(exactFMA(root, root, -x).Sign())
}

// ordinary reports whether a product or quotient of two such numbers is far from a float's limits.
func ordinary(x float64) bool {
	size := math.Abs(x)
	return x == 0 || size > 0x1p-60 && size < 0x1p60
}

// accuracyOfSum is accuracyIn for the nearest double to a result, and the sign of what that lacks.
func accuracyOfSum(t emit.Type, nearest, rest float64) big.Accuracy {
	if narrow := float64(float32(nearest)); t == emit.F32 && narrow != nearest {
		rest = nearest - narrow
	}
	return big.Accuracy(cmp.Compare(0, rest))
}

func accuracyIn(t emit.Type, exact *big.Float) big.Accuracy {
	if t == emit.F32 {
		_, accuracy := exact.Float32()
		return accuracy
	}
	_, accuracy := exact.Float64()
	return accuracy
}

func exactFMA(x, y, z float64) *big.Float {
	const enough = 4400 // from the greatest product of doubles down to the least
	product := new(big.Float).SetPrec(enough).Mul(big.NewFloat(x), big.NewFloat(y))
	return product.Add(product, big.NewFloat(z))
}
