package hpvm

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

// wordSize is the bytes in a pointer, and the most that a port may carry.
const wordSize = 8

// An addressSpace gives objects the addresses by which they pass from launch to launch.
type addressSpace struct{ memory.Map }

func (s *addressSpace) addressOf(o *memory.Object, offset int64) uint64 {
	base, _ := s.Place(o, 64) // only 32-bit addresses run out
	return base + uint64(offset)
}

// locate returns the allocation that an address leads to, or nil, and the offset in it.
func (s *addressSpace) locate(address uint64) (*memory.Object, int64) {
	o, base := s.Find(address)
	if o == nil {
		return nil, 0
	}
	root, start := o.Root()
	return root, start + int64(address-base)
}

// canonical turns a pointer into a part of a buffer into one into the whole.
func (s *addressSpace) canonical(t *ir.Type, bits uint64) uint64 {
	if t.Kind == ir.Pointer {
		if o, offset := s.locate(bits); o != nil {
			return s.addressOf(o, offset)
		}
	}
	return bits
}

// allocateBlock is malloc in a leaf.
func (r *run) allocateBlock(c *interp.Call) {
	p := r.libc.Reserve(c, uint64(c.Arg(0).Int()), nil)
	setPointer(c, p)
	block := c.Object(p).Buffer
	r.mu.Lock()
	defer r.mu.Unlock()
	r.blocks = append(r.blocks, block)
	r.tracker.bufferOf(block).isBlock = true
}

// releaseBlocks ends the blocks from an index on, apart from those that are bound out.
func (r *run) releaseBlocks(first int, outputs []value) {
	kept := map[*memory.Object]bool{}
	for _, v := range outputs {
		if v.typ.Kind != ir.Pointer {
			continue
		}
		for _, address := range v.bits {
			block, _ := r.addresses.locate(address)
			kept[block] = true
		}
	}
	for _, block := range r.blocks[first:] {
		if !kept[block] {
			r.forget(block)
			r.libc.Release(block)
		}
	}
	live := slices.DeleteFunc(r.blocks[first:], (*memory.Object).Released)
	r.blocks = r.blocks[:first+len(live)]
}

// beforeFree counts the host's release of a block as a write of all of it.
func (r *run) beforeFree(c *interp.Call, p interp.Pointer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := c.Object(p)
	if b := r.tracker.buffers[o.Buffer]; b != nil && b.unsettled && r.role() == inHost {
		by := &actor{who: "the host's release", place: placeOfCall(c), object: o}
		r.races.touchByHost(o.Buffer, by, hazard.Write, hazard.Range{End: o.Size})
	}
	r.forget(o.Buffer)
}

// forget drops what is known of an allocation that is about to be released.
func (r *run) forget(root *memory.Object) {
	r.tracker.forget(root)
	r.races.Forget(root)
}
