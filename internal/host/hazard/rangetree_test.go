package hazard

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRangeTreeAgreesWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someRange := func() Range {
		start := random.Int64N(200)
		return Range{start, start + random.Int64N(1<<random.IntN(8))}
	}
	var tree RangeTree[int]
	var all []*Interval[int]
	for step := range 5000 {
		if random.IntN(100) < len(all) {
			i := random.IntN(len(all))
			tree.Remove(all[i])
			tree.Remove(all[i])
			all = slices.Delete(all, i, i+1)
		} else {
			all = append(all, tree.Add(someRange(), step))
		}
		asked := someRange()
		want := slices.DeleteFunc(slices.Clone(all), func(n *Interval[int]) bool { return n.Intersect(asked).Empty() })
		slices.SortStableFunc(want, func(a, b *Interval[int]) int { return cmp.Compare(a.Start, b.Start) })
		if got := tree.Overlapping(asked); !slices.Equal(got, want) {
			t.Fatalf("after step %d, %v overlaps %d intervals, want %d in order", step, asked, len(got), len(want))
		}
	}
}

func depthOf(n *Interval[int]) int {
	if n == nil {
		return 0
	}
	return 1 + max(depthOf(n.left), depthOf(n.right))
}

func TestRangeTreeStaysShallow(t *testing.T) {
	for _, stride := range []int64{-1, 0, 1} {
		var tree RangeTree[int]
		for i := range int64(10000) {
			tree.Add(Range{i * stride, i*stride + 1}, 0)
		}
		if depth := depthOf(tree.root); depth > 100 {
			t.Errorf("ranges that are %d apart make a depth of %d", stride, depth)
		}
	}
}
