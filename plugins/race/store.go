package race

import (
	"fmt"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A store hands out memory that is all given back at once.
type store struct {
	records   slab[record]
	parts     slab[plugins.Part]
	lanes     slab[workitem.Lanes]
	lastLanes *workitem.Lanes

	// scratch is for a store that is reset often, and lives on the Go heap. Any other takes
	// blocks from outside it, where large ones cost fewer page faults.
	scratch bool
	heap    slab[uint64]
	blocks  []arena.Block
	rest    []byte
	used    int64
}

// A slab is a growing array whose elements never move.
type slab[T record | plugins.Part | workitem.Lanes | uint64] struct{ current []T }

func (s *slab[T]) take(n int) []T {
	if cap(s.current)-len(s.current) < n {
		most := (1 << 20) / int(unsafe.Sizeof(s.current[0]))
		s.current = make([]T, 0, max(n, 4, min(2*cap(s.current), most)))
	}
	start := len(s.current)
	s.current = s.current[:start+n]
	return s.current[start : start+n : start+n]
}

func (s *slab[T]) copyOf(values ...T) []T { return append(s.take(len(values))[:0], values...) }

func (s *slab[T]) reset() { s.current = s.current[:0] }

func (s *store) bytes(n int) []byte {
	rounded := (n + 7) &^ 7
	s.used += int64(rounded)
	if s.scratch {
		return recast[byte](s.heap.take(rounded / 8))[:n]
	}
	if len(s.rest) < rounded {
		block, err := arena.AllocateDirty(int64(max(rounded, 32<<10<<min(len(s.blocks), 5)-memory.Alignment)))
		if err != nil {
			panic(plugins.Abort{Err: fmt.Errorf("the race check: %w", err)})
		}
		s.blocks, s.rest = append(s.blocks, block), block.Bytes
	}
	taken := s.rest[:n:n]
	s.rest = s.rest[rounded:]
	return taken
}

// reset lets a scratch store be used again.
func (s *store) reset() {
	s.records.reset()
	s.parts.reset()
	s.lanes.reset()
	s.heap.reset()
	s.lastLanes, s.used = nil, 0
}

func (s *store) free() {
	for i := range s.blocks {
		s.blocks[i].Free()
	}
	*s = store{}
}

type plain interface {
	byte | uint16 | int32 | uint32 | uint64 | [4]uint64 | witness | screenCell | traceNode
}

// recast returns the same memory as elements of another type.
func recast[To, From plain](from []From) []To {
	size := len(from) * int(unsafe.Sizeof(*new(From))) / int(unsafe.Sizeof(*new(To)))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), size)
}

// zeroed returns n zero elements.
func zeroed[T plain](s *store, n int) []T {
	data := s.bytes(n * int(unsafe.Sizeof(*new(T))))
	clear(data)
	return recast[T](data)
}
