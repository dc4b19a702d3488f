package interp

import (
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/workitem"
)

// A savedBatch is a copy of a batch, which nothing changes.
type savedBatch struct {
	state
	bindings []binding // of the local and private objects that it has touched
	bytes    int
}

func (r *runner) allStrands() []*strand {
	if r.strand == nil {
		return r.strands
	}
	return append([]*strand{r.strand}, r.strands...)
}

func (r *runner) save() *savedBatch {
	saved := &savedBatch{state: r.cloneState(&r.state)}
	for _, s := range r.allStrands() {
		for _, f := range s.frames {
			for i := range f.regs {
				saved.bytes += r.sizeOf(&f.regs[i])
			}
		}
	}
	for _, b := range r.bindings {
		if b != nil && b.batch == r.batches && b.object.Buffer == nil && b.data != nil {
			own := *b
			own.data, own.shadow, own.origins = slices.Clone(b.data), slices.Clone(b.shadow), slices.Clone(b.origins)
			saved.bindings, saved.bytes = append(saved.bindings, own), saved.bytes+len(b.data)+len(b.shadow)+4*len(b.origins)
		}
	}
	return saved
}

// restore gives an idle runner a saved batch.
func (r *runner) restore(saved *savedBatch) {
	r.start(saved.batch.Index)
	r.dropFrame(r.frame)
	r.state = r.cloneState(&saved.state)
	for i := range saved.bindings {
		from := &saved.bindings[i]
		b := r.binding(uint64(from.object.ID))
		own := *b
		*b = *from
		b.data, b.shadow, b.origins, b.batch, b.listed = own.data, own.shadow, own.origins, own.batch, own.listed
		r.reserve(b, int64(len(from.data)))
		copy(b.data, from.data)
		copy(b.shadow, from.shadow)
		b.origins, b.definedUntil, b.base = append(b.origins, from.origins...), from.definedUntil, unsafe.Pointer(unsafe.SliceData(b.data))
		r.review(b)
	}
}

// cloneState copies all of a batch's state but its output. No watch may be on.
func (r *runner) cloneState(from *state) state {
	to := *from
	to.calls, to.strands, to.output = slices.Clone(from.calls), nil, output{}
	to.copies.recent, to.copies.events = slices.Clone(from.copies.recent), slices.Clone(from.copies.events)
	for _, s := range from.strands {
		to.strands = append(to.strands, r.cloneStrand(s))
	}
	if from.strand != nil {
		to.strand = r.cloneStrand(from.strand)
		to.frame = to.strand.top()
	}
	return to
}

func (r *runner) cloneStrand(from *strand) *strand {
	to := *from
	to.frames = make([]*frame, len(from.frames))
	for depth, f := range from.frames {
		clone := r.cloneFrame(f, &r.whole)
		clone.parked, clone.nextParked = append(clone.parked, f.parked...), f.nextParked
		to.frames[depth] = clone
	}
	return &to
}

// sizeOf returns about how many bytes a copy of a register takes.
func (r *runner) sizeOf(x *register) int {
	size := int(unsafe.Sizeof(*x))
	if x.flags&varying != 0 {
		size += r.chunks * int(x.class.ChunkBytes())
	}
	if x.flags&undefined != 0 {
		size += int(unsafe.Sizeof(workitem.Lanes{})) + len(x.shadow.each)*int(unsafe.Sizeof(doubt{}))
	}
	return size
}
