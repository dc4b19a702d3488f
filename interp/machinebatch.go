package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
)

// A savedBatch is a copy of a batch, which nothing changes. It has all of its state but its output.
type savedBatch struct {
	index    uint64
	active   alu.LaneSet
	flow     flowState
	barriers barrierState
	copies   copyState
	progress progressState
	activity activity
	bindings []binding // of the local and private objects that it has touched
	bytes    int
}

// save copies a runner's batch. No probe may be on.
func save(r *runner) *savedBatch {
	saved := &savedBatch{
		index: r.alu.Batch.Index, active: r.alu.Active, flow: r.flow.clone(&r.flow.frames), barriers: r.barriers.clone(),
		copies: r.copies.clone(), progress: r.progress.progressState, activity: r.memory.activity,
	}
	for _, s := range r.flow.all() {
		for _, f := range s.frames {
			for i := range f.regs {
				saved.bytes += r.alu.SizeOf(&f.regs[i])
			}
		}
	}
	for id := range r.bindings.byID {
		if b := r.bindings.touched(uint64(id)); b != nil && b.object.Buffer == nil && b.data != nil {
			own := *b
			own.data, own.shadow = slices.Clone(b.data), slices.Clone(b.shadow)
			own.origins = slices.Clone(b.origins)
			saved.bindings = append(saved.bindings, own)
			saved.bytes += len(b.data) + len(b.shadow) + 4*len(b.origins)
		}
	}
	return saved
}

// restore gives an idle runner the batch.
func (saved *savedBatch) restore(r *runner) {
	r.start(saved.index)
	r.flow.discard()
	r.alu.Active = saved.active
	r.flow.flowState = saved.flow.clone(&r.flow.frames)
	r.barriers.barrierState = saved.barriers.clone()
	r.copies.copyState = saved.copies.clone()
	r.progress.progressState = saved.progress
	r.memory.activity = saved.activity
	r.saved = saved
	for i := range saved.bindings {
		from := &saved.bindings[i]
		b := r.bindings.get(uint64(from.object.ID))
		b.object, b.size = from.object, from.size
		r.bindings.reserve(b, int64(len(from.data)))
		copy(b.data, from.data)
		copy(b.shadow, from.shadow)
		b.origins = append(b.origins, from.origins...)
		b.definedUntil = from.definedUntil
		b.begun, b.dead = from.begun, from.dead
		b.anyDead = from.anyDead
		r.bindings.review(b)
	}
}

// clone copies the strands, with frames from a pool.
func (c *flowState) clone(pool *framePool) flowState {
	clone := flowState{calls: slices.Clone(c.calls), finished: c.finished, trapped: c.trapped}
	for _, s := range c.strands {
		clone.strands = append(clone.strands, s.clone(pool))
	}
	if c.strand != nil {
		clone.strand = c.strand.clone(pool)
		clone.frame = clone.strand.top()
	}
	return clone
}

func (s *strand) clone(pool *framePool) *strand {
	clone := *s
	clone.frames = pool.clone(s.frames, &pool.alu.All)
	for depth, f := range clone.frames {
		f.parked = append(f.parked, s.frames[depth].parked...)
		f.nextParked = s.frames[depth].nextParked
	}
	return &clone
}
