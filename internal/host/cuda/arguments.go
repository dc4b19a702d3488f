package cuda

import (
	"encoding/binary"
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// arguments returns the launch's arguments as they are now.
func (op *kernelOperation) arguments(h *heap) []interp.Arg {
	args := make([]interp.Arg, len(op.values))
	for i, value := range op.values {
		if op.Params[i].Kind == program.ValueParam {
			args[i].Bytes = value
		} else {
			args[i] = h.pointerArgument(addressIn(value))
		}
	}
	return args
}

func addressIn(word []byte) cu.Address { return cu.Address(binary.LittleEndian.Uint64(word)) }

func (h *heap) pointerArgument(address cu.Address) interp.Arg {
	m, offset := h.find(address)
	if m == nil {
		return interp.Arg{Offset: int64(address)}
	}
	if m.isGone() && !m.object.Released() { // a graph may allocate it again
		released := m.object.Part(0, m.object.Size())
		released.Release()
		return interp.Arg{Object: released, Offset: offset}
	}
	return interp.Arg{Object: m.object, Offset: offset}
}

// The search for the memory that a kernel can reach goes so far into each allocation, and finds so many.
const maxSearched, maxReached = 256, 64

// expectedUses returns the pinned and managed memory that the arguments lead to, also through a
// struct there, and the managed variables.
func (op *kernelOperation) expectedUses(h *heap) []hazard.Use {
	search := reachSearch{heap: h}
	for i, value := range op.values {
		mode := hazard.Write
		if p := op.Params[i]; p.Kind == program.BufferParam && p.Type.Const {
			mode = hazard.Read
		}
		search.scan(value, mode)
	}
	for _, variable := range op.Image.Managed {
		search.add(h.allocationOf(variable), 0, hazard.Write)
	}
	for len(search.pending) > 0 && len(search.uses) < maxReached {
		bytes := search.pending[0]
		search.pending = search.pending[1:]
		search.scan(bytes, hazard.Write)
	}
	return search.uses
}

type reachSearch struct {
	heap    *heap
	uses    []hazard.Use
	pending [][]byte // where pointers that were found lead
}

func (s *reachSearch) scan(bytes []byte, mode hazard.Mode) {
	for word := range slices.Chunk(bytes, pointerSize) {
		if len(word) < pointerSize || addressIn(word) == 0 {
			continue
		}
		m, offset := s.heap.find(addressIn(word))
		if m != nil && m.kind.isHostVisible() && !m.object.Released() {
			s.add(m, offset, mode)
		}
	}
}

func (s *reachSearch) add(m *allocation, offset int64, mode hazard.Mode) {
	known := slices.IndexFunc(s.uses, func(use hazard.Use) bool { return use.Root == m.object })
	if known >= 0 {
		s.uses[known].Mode |= mode
		return
	}
	s.uses = append(s.uses, m.use(mode))
	if m.kind != registeredMemory { // whose pages may be protected against us too
		bytes := m.object.Bytes()[offset&^(pointerSize-1):]
		s.pending = append(s.pending, bytes[:min(len(bytes), maxSearched)])
	}
}
