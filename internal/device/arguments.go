package device

import (
	"encoding/binary"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// OneItem returns the range of a launch that has a single work-item.
func OneItem() workitem.Range {
	return workitem.Range{Dims: 1, Global: workitem.ID{1, 1, 1}, Local: workitem.ID{1, 1, 1}}
}

// ScalarArg returns the argument for a parameter of up to 64 bits.
func ScalarArg(p *program.Param, bits uint64) interp.Arg {
	word := binary.LittleEndian.AppendUint64(nil, bits)
	return interp.Arg{Bytes: word[:min(int(p.Type.Size), len(word))]}
}

// Parts holds the parts of one object that kernels have been given. A kernel may store a pointer
// into a part, so each keeps its address for as long as the object lives. The zero value is empty.
type Parts struct{ made map[partBounds]*memory.Object }

type partBounds struct{ offset, size int64 }

// Of returns the part of the object with the given bounds, which is the same one every time.
func (p *Parts) Of(whole *memory.Object, offset, size int64) *memory.Object {
	if p.made == nil {
		p.made = map[partBounds]*memory.Object{}
	}
	bounds := partBounds{offset, size}
	if p.made[bounds] == nil {
		p.made[bounds] = whole.Part(offset, size)
	}
	return p.made[bounds]
}

// Release ends the life of every part.
func (p *Parts) Release() {
	for _, part := range p.made {
		part.Release()
	}
	p.made = nil
}
