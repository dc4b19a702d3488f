package libc

import (
	"cmp"
	"math"

	"github.com/oclsim/oclsim/interp"
)

// The lags of the generator: each word is the sum of those that came this many before it.
const (
	shortLag = 3
	longLag  = 31
)

// A generator is rand's additive lagged Fibonacci generator. It gives the sequence that programs
// get on GNU/Linux, so that their stored outputs still match.
type generator struct {
	words  [longLag]uint32 // a ring
	oldest int
}

func newGenerator() *generator {
	g := &generator{}
	g.seed(1)
	return g
}

func (g *generator) seed(seed uint32) {
	const multiplier, discarded = 16807, 10 * longLag
	word := int64(int32(cmp.Or(seed, 1)))
	for i := range g.words {
		g.words[i] = uint32(word)
		word = (word*multiplier%math.MaxInt32 + math.MaxInt32) % math.MaxInt32
	}
	g.oldest = shortLag
	for range discarded {
		g.next()
	}
}

func (g *generator) next() uint32 {
	sum := g.words[g.oldest] + g.words[(g.oldest+longLag-shortLag)%longLag]
	g.words[g.oldest] = sum
	g.oldest = (g.oldest + 1) % longLag
	return sum >> 1
}

func (g *generator) rand(c *interp.Call) { c.Result().SetUint(uint64(g.next())) }

func (g *generator) srand(c *interp.Call) { g.seed(uint32(c.Arg(0).Uint())) }
