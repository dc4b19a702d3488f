package cuda

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNodeListAgreesWithASlice(t *testing.T) {
	nodes := make([]node, 3*fewNodes)
	random := rand.New(rand.NewPCG(1, 2))
	var list nodeList
	var want []*node
	for step := range 20000 {
		n := &nodes[random.IntN(len(nodes))]
		isGrowing := step/200%2 == 0
		if isAgainstTrend := random.IntN(8) == 0; isGrowing == isAgainstTrend {
			list.remove(n)
			want = slices.DeleteFunc(want, func(other *node) bool { return other == n })
		} else {
			list.add(n)
			if !slices.Contains(want, n) {
				want = append(want, n)
			}
		}
		if list.len() != len(want) || list.has(n) != slices.Contains(want, n) {
			t.Fatalf("after step %d the list has %d nodes, want %d; has the last one: %t", step, list.len(), len(want), list.has(n))
		}
		if !slices.Equal(list.first(3), want[:min(3, len(want))]) {
			t.Fatalf("after step %d the list starts with other nodes", step)
		}
		if step%37 == 0 && !slices.Equal(list.all(), want) {
			t.Fatalf("after step %d the list has other nodes, or another order", step)
		}
	}
}
