package builtin

import (
	"math"
	"math/big"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// rounded applies add, sub, mul, div, fma or sqrt in any rounding mode.
func (c *Call) rounded(operation string, mode roundingMode, x ...emit.Value) emit.Value {
	t := x[0].Type
	switch {
	case operation == "sub" && mode.directed():
		return c.rounded("add", mode, x[0], c.Neg(x[1]))
	case operation == "sub":
		return c.Sub(x[0], x[1])
	}
	nearest := c.nearestResult(operation, x)
	if !mode.directed() {
		return nearest
	}
	c.fits(t == emit.F32 || t == emit.F64)
	if mode == modeRTN && (operation == "add" || operation == "fma") {
		// A sum that cancels is -0 in this mode, which is the sum of the opposites, negated.
		opposites := append([]emit.Value{c.Neg(x[0])}, x[1:]...)
		opposites[len(x)-1] = c.Neg(x[len(x)-1])
		nearest = c.Neg(c.nearestResult(operation, opposites))
	}
	side := c.Apply(&code.Func{Name: "rounding of " + operation, Do: func(x, y, z uint64) uint64 {
		return uint64(1 + roundingError(operation, t, math.Float64frombits(x), math.Float64frombits(y), math.Float64frombits(z)))
	}}, emit.I32, c.floatsAs(x, emit.F64)...)
	return c.redirected(nearest, c.Equal(side, c.int32(2)), c.Equal(side, c.int32(0)), mode)
}

func (c *Call) nearestResult(operation string, x []emit.Value) emit.Value {
	switch operation {
	case "add":
		return c.Add(x[0], x[1])
	case "mul":
		return c.Mul(x[0], x[1])
	case "div":
		return c.Div(x[0], x[1], true)
	case "fma":
		return c.FMA(x[0], x[1], x[2])
	}
	return c.Sqrt(x[0])
}

// roundingError returns the sign of an operation's nearest result less its exact one.
func roundingError(operation string, t emit.Type, x, y, z float64) int {
	switch operation {
	case "add":
		y, z = 1, y
	case "mul", "div":
		z = 0
	case "sqrt":
		y, z = 1, 0
	}
	if math.IsNaN(0*x+0*y+0*z) || operation == "div" && y == 0 || operation == "sqrt" && x < 0 {
		return 0 // infinities and NaNs are exact
	}
	if operation == "sqrt" {
		root := math.Sqrt(x)
		if t == emit.F32 {
			root = float64(float32(root))
		}
		return exactFMA(root, root, -x).Sign()
	}
	// A quotient of doubles that is no double differs from every one within this many bits.
	exact := new(big.Float).SetPrec(256)
	if operation == "div" {
		exact.Quo(big.NewFloat(x), big.NewFloat(y))
	} else {
		exact = exactFMA(x, y, z)
	}
	_, accuracy := exact.Float64()
	if t == emit.F32 {
		_, accuracy = exact.Float32()
	}
	return int(accuracy)
}

func exactFMA(x, y, z float64) *big.Float {
	const enough = 4400 // from the greatest product of doubles down to the least
	product := new(big.Float).SetPrec(enough).Mul(big.NewFloat(x), big.NewFloat(y))
	return product.Add(product, big.NewFloat(z))
}
