package ir

import (
	"math/rand/v2"
	"testing"
)

// TestDominance compares with the definition on random graphs, irreducible ones included.
func TestDominance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 3000 {
		f := &Function{}
		for i := range 2 + random.IntN(14) {
			f.Blocks = append(f.Blocks, &Block{Index: i, Instrs: []*Instr{{Op: Switch}}})
		}
		for _, b := range f.Blocks {
			for range 1 + random.IntN(3) {
				b.Instrs[0].Blocks = append(b.Instrs[0].Blocks, f.Blocks[1+random.IntN(len(f.Blocks)-1)])
			}
		}
		d := newDominance(f, new(verifier).predecessors(f))
		for _, a := range f.Blocks {
			reached := map[*Block]bool{}
			var visit func(*Block)
			visit = func(b *Block) {
				if b != a && !reached[b] {
					reached[b] = true
					for _, next := range b.Instrs[0].Blocks {
						visit(next)
					}
				}
			}
			visit(f.Blocks[0])
			for _, b := range f.Blocks {
				if got := d.dominates(a, b); got == reached[b] {
					t.Fatalf("round %d: dominates(%d, %d) = %t", round, a.Index, b.Index, got)
				}
			}
		}
	}
}
