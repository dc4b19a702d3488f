package matrix

// Volta's shape of halves makes four products at once. The lanes 4q to 4q+3 and the four that are 16
// further on, a quad pair, make product q. Each has a whole row or column of A and of B.

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

var quadPairs = Shape{8, 8, 4}

const (
	quad            = 4
	halfWarp        = 16
	quadPairsInWarp = halfWarp / quad
)

func (p Product) inQuadPairs() bool { return p.Shape == quadPairs && p.A == F16 }

// member returns which of its quad pair's 8 lanes a lane is.
func member(lane int) int { return lane%quad + lane/halfWarp*quad }

// laneOfMember returns another lane of the same quad pair.
func laneOfMember(lane, member int) int {
	return lane%halfWarp/quad*quad + member%quad + member/quad*halfWarp
}

// sumPosition returns where a lane's i-th sum lies in its product.
func sumPosition(format Format, lane, i int) (row, column int) {
	m := member(lane)
	if format == F16 {
		return m, i
	}
	// For floats, bit 1 of the member and of the index change places.
	return m&^2 | i&2, i&^2 | m&2
}

// factorHolder returns the lane that holds an element of A or B, and its index there.
func factorHolder(wholeLines bool, lane, line, k int) (index, holder int) {
	if wholeLines {
		return k, laneOfMember(lane, line)
	}
	return line % quad, laneOfMember(lane, line/quad*quad+k)
}

func (p Product) multiplyInQuadPairs(c *call.Call, a, b, addends []emit.Value) []emit.Value {
	a, b = widenAll(c, F16, F16.unpack(c, a)), widenAll(c, F16, F16.unpack(c, b))
	sums := addends
	if p.C != p.D { // the change of places is its own inverse
		sums = c.Permute(addends, len(addends), func(i, lane int) (int, int) {
			row, column := sumPosition(F32, lane, i)
			return column, laneOfMember(lane, row)
		})
	}
	for i := range sums {
		left := c.Permute(a, p.Shape.K, func(k, lane int) (int, int) {
			row, _ := sumPosition(p.D, lane, i)
			return factorHolder(p.AByRows, lane, row, k)
		})
		right := c.Permute(b, p.Shape.K, func(k, lane int) (int, int) {
			_, column := sumPosition(p.D, lane, i)
			return factorHolder(!p.BByRows, lane, column, k)
		})
		dot := c.Float(emit.F32, 0)
		for k := range p.Shape.K {
			dot = c.FMA(left[k], right[k], dot)
		}
		sums[i] = c.Add(dot, sums[i])
	}
	return sums
}
