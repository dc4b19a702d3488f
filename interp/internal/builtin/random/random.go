// Package random skips ahead in the generators of curand_kernel.h.
//
// A step of either generator is a linear map of its words. The maps for 1, 2, 4 and so on steps are
// worked out once, each the square of the last, and a skip applies one for each bit of its count.
package random

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// maxShift is the logarithm of the longest unit of a skip, which is a sequence of MRG32k3a.
const maxShift = 127

// Find finds a function by its name after "__oclsim_random_".
func Find(name string) call.Entry {
	switch name {
	case "skip_xorshift":
		return skip(xorshiftWords, xorshiftPowers)
	case "skip_mrg32k3a":
		return skip(mrgWords, mrgPowers)
	}
	return nil
}

// A linearMap moves a generator's words on by some number of steps.
type linearMap interface {
	apply(words []uint32)
	squared() linearMap
}

// powersOf returns a function that lists a step's powers of two, as far as any skip needs them.
func powersOf(step func() linearMap) func() []linearMap {
	return sync.OnceValue(func() []linearMap {
		powers := []linearMap{step()}
		for i := range maxShift + 64 {
			powers = append(powers, powers[i].squared())
		}
		return powers
	})
}

// skip returns the entry whose arguments are a pointer to n words, a count and a constant by which
// that is shifted left.
func skip(n int, powers func() []linearMap) call.Entry {
	return func(c *call.Call) []emit.Value {
		state := c.Pointer(0)
		count := c.Scalar(1, call.Only(emit.I64))
		shift := c.Immediate(2)
		c.Require(shift <= maxShift)
		run := func(ctx code.Context) { skipLanes(ctx, n, powers()[shift:]) }
		c.If(c.NonZero(count), func() {
			operands := append(c.Load(state, emit.I32, n, 4), count)
			c.Store(state, c.Native(run, slices.Repeat([]emit.Type{emit.I32}, n), operands...), 4)
		}, nil)
		return nil
	}
}

// skipLanes takes n words and then the count, and gives the words.
func skipLanes(ctx code.Context, n int, powers []linearMap) {
	words := make([]uint32, n)
	for lane := range ctx.Lanes().All() {
		for i := range words {
			words[i] = uint32(ctx.Arg(i, lane))
		}
		for count := ctx.Arg(n, lane); count != 0; count &= count - 1 {
			powers[bits.TrailingZeros64(count)].apply(words)
		}
		for i, word := range words {
			ctx.SetResult(i, lane, uint64(word))
		}
	}
}
