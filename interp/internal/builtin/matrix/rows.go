package matrix

// ldmatrix and movmatrix work on blocks of 8 by 8 elements of 16 bits, a register for each.

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

const wordsInRow = lanes.SliceDepth

// LoadRows is ldmatrix: each 8 lanes give the addresses of one block's rows. A row is read by the
// lane that gives its address, and the addresses of further lanes are ignored.
func LoadRows(c *call.Call, row emit.Value, blocks int, transpose bool) []emit.Value {
	awaitWarp(c)
	gives := c.Bool(true)
	if rows := blocks * lanes.SliceLines; rows < lanes.WarpSize {
		gives = c.Less(collective.SubGroupLocalID(c), c.Int(emit.I32, int64(rows)), false)
	}
	unread := slices.Repeat([]emit.Value{c.Int(emit.I32, 0)}, wordsInRow)
	words := scalars.ReplaceIf(c.Builder, gives, unread, func() []emit.Value {
		return c.Load(row, emit.I32, wordsInRow, rowAlignment)
	})
	source := func(block, row, word int) (value, lane int) { return word, block*lanes.SliceLines + row }
	if transpose {
		return transposed(c, words, blocks, source)
	}
	return c.Permute(words, blocks, func(block, lane int) (int, int) {
		return source(block, lane/wordsInRow, lane%wordsInRow)
	})
}

// Transpose is movmatrix.
func Transpose(c *call.Call, register emit.Value) emit.Value {
	awaitWarp(c)
	source := func(_, row, word int) (value, lane int) { return 0, row*wordsInRow + word }
	return transposed(c, []emit.Value{register}, 1, source)[0]
}

// transposed returns the transposes of blocks, given where each word of each of their rows is. Lane
// 4i+j gets element i of rows 2j and 2j+1.
func transposed(c *call.Call, values []emit.Value, blocks int, source func(block, row, word int) (value, lane int)) []emit.Value {
	words := c.Permute(values, 2*blocks, func(result, lane int) (int, int) {
		block, parity := result/2, result%2
		return source(block, 2*(lane%wordsInRow)+parity, lane/wordsInRow/2)
	})
	oddElement := numeric.Masked(c, collective.SubGroupLocalID(c), wordsInRow)
	shift := c.Mul(oddElement, c.Int(emit.I32, 16/wordsInRow))
	halves := scalars.Map(words, func(word emit.Value) emit.Value { return c.Resize(c.Shr(word, shift, false), emit.I16, false) })
	return c.Reinterpret(halves, emit.I32, blocks)
}
