package random

// MRG32k3a combines two recurrences, each on three words.
const (
	mrgOrder = 3
	mrgWords = 2 * mrgOrder

	firstModulus  = 4294967087
	secondModulus = 4294944443
)

// A modularMatrix has, for each word of a recurrence, what a 1 in that word alone turns into.
type modularMatrix struct {
	modulus uint64
	columns [mrgOrder][mrgOrder]uint32
}

type mrgMatrices struct{ first, second modularMatrix }

var mrgPowers = powersOf(func() linearMap {
	return &mrgMatrices{
		first:  modularMatrix{firstModulus, [mrgOrder][mrgOrder]uint32{{0, 0, firstModulus - 810728}, {1, 0, 1403580}, {0, 1, 0}}},
		second: modularMatrix{secondModulus, [mrgOrder][mrgOrder]uint32{{0, 0, secondModulus - 1370589}, {1, 0, 0}, {0, 1, 527612}}},
	}
})

func (m *modularMatrix) apply(words []uint32) {
	var sum [mrgOrder]uint32
	for i, word := range words {
		for j, factor := range m.columns[i] {
			sum[j] = uint32((uint64(sum[j]) + uint64(word)*uint64(factor)) % m.modulus)
		}
	}
	copy(words, sum[:])
}

func (m *mrgMatrices) apply(words []uint32) {
	m.first.apply(words[:mrgOrder])
	m.second.apply(words[mrgOrder:])
}

func (m *mrgMatrices) squared() linearMap {
	square := *m
	for i := range mrgOrder {
		m.first.apply(square.first.columns[i][:])
		m.second.apply(square.second.columns[i][:])
	}
	return &square
}
