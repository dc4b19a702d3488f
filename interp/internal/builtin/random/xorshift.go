package random

import "math/bits"

const xorshiftWords = 5

// A bitMatrix has, for each bit of the xorshift's words, what that bit alone turns into.
type bitMatrix [32 * xorshiftWords][xorshiftWords]uint32

var xorshiftPowers = powersOf(func() linearMap {
	step := new(bitMatrix)
	for bit := range step {
		words := &step[bit]
		words[bit/32] = 1 << (bit % 32)
		oldest := words[0] ^ words[0]>>2
		copy(words[:], words[1:])
		newest := &words[xorshiftWords-1]
		*newest ^= *newest<<4 ^ oldest ^ oldest<<1
	}
	return step
})

func (m *bitMatrix) apply(words []uint32) {
	var sum [xorshiftWords]uint32
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			for j, term := range &m[32*i+bits.TrailingZeros32(word)] {
				sum[j] ^= term
			}
		}
	}
	copy(words, sum[:])
}

func (m *bitMatrix) squared() linearMap {
	square := *m
	for bit := range square {
		m.apply(square[bit][:])
	}
	return &square
}
