package parse

import "github.com/oclsim/oclsim/internal/front/ir"

// slabs holds a slab for each thing that a module has many of.
type slabs struct {
	instrSlab   slab[ir.Instr]
	constSlab   slab[ir.Const]
	valueSlab   slab[ir.Value]
	blockSlab   slab[ir.Block]
	targetSlab  slab[*ir.Block]
	listSlab    slab[*ir.Instr]
	bindingSlab slab[ir.Binding]
}

// A slab hands out values from chunks, which start small so that a small file stays cheap.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.chunk = min(max(2*s.chunk, 8), 256)
		s.free = make([]T, max(s.chunk, n))
	}
	out := s.free[:n:n]
	s.free = s.free[n:]
	return out
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

func (s *slab[T]) clone(items ...T) []T {
	if len(items) == 0 {
		return nil
	}
	out := s.take(len(items))
	copy(out, items)
	return out
}

// A table maps the numbers of values or metadata nodes, which mostly count up from zero.
type table[T comparable] struct {
	dense  []T
	sparse map[int]T
}

func (t *table[T]) get(n int) T {
	var zero T
	if n < len(t.dense) && t.dense[n] != zero {
		return t.dense[n]
	}
	return t.sparse[n]
}

func (t *table[T]) set(n int, v T) {
	const maxGap = 64
	if n > len(t.dense)+maxGap {
		if t.sparse == nil {
			t.sparse = map[int]T{}
		}
		t.sparse[n] = v
		return
	}
	for len(t.dense) <= n {
		var zero T
		t.dense = append(t.dense, zero)
	}
	t.dense[n] = v
}

func (t *table[T]) reset() { t.dense, t.sparse = t.dense[:0], nil }
