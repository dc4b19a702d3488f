package ir

import "github.com/oclsim/oclsim/internal/base/dominators"

// dominance answers whether one block of a function is on every path to another. It holds, by
// Block.Index, the interval that each block's subtree takes in a preorder of the dominator tree.
// That of a block which the entry does not reach is empty.
type dominance []struct{ first, size int32 }

func newDominance(f *Function, preds [][]*Block) dominance {
	preorder, parents, numbers := search(f)
	idom := dominators.Graph[*Block]{
		Parents: parents,
		Preds:   func(w int32) []*Block { return preds[preorder[w].Index] },
		Number:  func(b *Block) int32 { return numbers[b.Index] - 1 },
	}.Immediate()

	d := make(dominance, len(f.Blocks))
	for w := len(preorder) - 1; w >= 0; w-- {
		own := &d[preorder[w].Index]
		own.size++
		if w > 0 {
			d[preorder[idom[w]].Index].size += own.size
		}
	}
	free := make([]int32, len(preorder)) // where each block's next child starts
	free[0] = 1
	for w := 1; w < len(preorder); w++ {
		own := &d[preorder[w].Index]
		own.first = free[idom[w]]
		free[w] = own.first + 1
		free[idom[w]] += own.size
	}
	return d
}

// search goes depth first from the entry. It numbers the blocks that it reaches from 1, by Block.Index.
func search(f *Function) (preorder []*Block, parents, numbers []int32) {
	type edge struct {
		from int32
		to   *Block
	}
	numbers = make([]int32, len(f.Blocks))
	for stack := []edge{{0, f.Blocks[0]}}; len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if numbers[e.to.Index] != 0 {
			continue
		}
		n := int32(len(preorder))
		preorder = append(preorder, e.to)
		parents = append(parents, e.from)
		numbers[e.to.Index] = n + 1
		for _, next := range e.to.Terminator().Blocks {
			stack = append(stack, edge{n, next})
		}
	}
	return preorder, parents, numbers
}

// dominates reports whether every path to b goes through a, as it does if there is no path.
func (d dominance) dominates(a, b *Block) bool {
	above, below := d[a.Index], d[b.Index]
	return below.size == 0 || above.first <= below.first && below.first < above.first+above.size
}

func (d dominance) reaches(b *Block) bool { return d[b.Index].size != 0 }
