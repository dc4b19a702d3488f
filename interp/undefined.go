package interp

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Undefined bits in memory lie in their object's shadow. A local or private object notes where they
// came from for itself. A buffer outlives the launch, so it keeps a provenance for them, which a
// plugin supplies when it hears of the store.
//
// Padding counts as defined, however it is copied: its bits are dropped whenever they are loaded
// from an object whose type has it, or stored to such a buffer.
//
// A buffer that starts wholly defined has no shadow, and may get one while other batches have bound
// it without. Those can be ordered after the store only through an atomic, and so catch up there.

// originAt returns where the undefined bits at a place in a binding's data came from.
func (t *bindings) originAt(b *binding, at int64) code.Origin {
	if len(b.origins) > 0 && b.origins[at/4] != code.OwnOrigin {
		return b.origins[at/4]
	}
	if b.isGlobal() {
		if provenance := b.object.Buffer.ProvenanceAt(at); provenance != nil {
			if provenance != t.lastProvenance {
				t.lastProvenance, t.lastOrigin = provenance, t.launch.objects.storedOrigin(provenance)
			}
			return t.lastOrigin
		}
	}
	return code.Origin(b.object.ID)
}

// withOrigin adds their origin to the undefined bits of a scalar in memory.
func (t *bindings) withOrigin(b *binding, lane int, offset int64, undefined uint64) alu.UndefinedBits {
	if undefined == 0 {
		return alu.UndefinedBits{}
	}
	at, _ := b.physical(lane, offset+int64(bits.TrailingZeros64(undefined)/8))
	return alu.UndefinedBits{Bits: undefined, Origin: t.originAt(b, at)}
}

// addShadow makes sure that a buffer has a shadow.
func (t *bindings) addShadow(b *binding) {
	if b.shadow != nil {
		return
	}
	if _, err := b.object.Buffer.Shadow(); err != nil {
		panic(plugins.Abort{Err: err})
	}
	t.launch.newShadows.Add(1)
	t.catchUpOnShadows()
}

// catchUpOnShadows gives buffers the shadows that they have got since they were bound.
func (t *bindings) catchUpOnShadows() {
	count := t.launch.newShadows.Load()
	if count == t.knownShadows {
		return
	}
	t.knownShadows = count
	for id := range t.byID {
		if b := t.touched(uint64(id)); b != nil && b.object.Buffer != nil && b.shadow == nil && !b.released() {
			b.shadow = b.object.Buffer.ShadowIfAny()
			t.review(b)
		}
	}
}

// isGlobal reports whether the object is a buffer, other than one that stands for a private variable.
func (b *binding) isGlobal() bool { return b.object.Buffer != nil && b.object.Space != memory.Private }

// hasOneOrigin reports whether all of the object's undefined bits are as it began.
func (b *binding) hasOneOrigin() bool {
	return len(b.origins) == 0 && (b.object.Buffer == nil || !b.object.Buffer.HasProvenance())
}

// writeUndefined stores the undefined bits of one lane's scalar in a local or private object.
func (b *binding) writeUndefined(lane int, offset, size int64, undefined alu.UndefinedBits) {
	b.writeLane(b.shadow, lane, offset, size, undefined.Bits)
	b.eachRun(lane, offset, size, func(at, from, to int64) { b.noteUndefined(at, to-from, undefined.Origin) })
}

// noteUndefined must follow the setting of bits at a place in a local or private object's shadow.
func (b *binding) noteUndefined(at, size int64, origin code.Origin) {
	if len(b.origins) == 0 {
		b.origins = append(b.origins, make([]code.Origin, len(b.data)/4+1)...)
	}
	for i := at / 4; i <= (at+size-1)/4; i++ {
		b.origins[i] = origin
	}
	if buffer := b.object.Buffer; buffer != nil {
		buffer.Reconsider(at)
	}
	b.definedUntil = min(b.definedUntil, int(at))
	b.load, b.store = 0, 0
}

// padding finds the padding in scalars of one object and size. Lanes mostly ask about the same member.
type padding struct {
	object *plugins.Object
	size   int64
	period int64 // of the object's type; 0 if that has no padding
	inside int64 // the offset in that period for which bits holds
	bits   uint64
}

func paddingOf(o *plugins.Object, size int64) padding {
	t := o.Type
	for t != nil && t.Kind == program.ArrayType {
		t = t.Elem
	}
	p := padding{object: o, size: size, inside: -1}
	if t != nil && (t.Fields != nil || t.Kind == program.VectorType && t.Len*t.Elem.Size < t.Size) {
		p.period = t.Size
	}
	return p
}

func (p *padding) isNone() bool { return p.period == 0 }

// at returns the padding bits of the scalar at an offset.
func (p *padding) at(offset int64) uint64 {
	if p.isNone() || offset < p.object.Origin {
		return 0
	}
	if inside := offset % p.period; inside != p.inside {
		p.inside = inside
		p.bits = p.object.PaddingIn(offset, p.size)
	}
	return p.bits
}

// undefinedStores gathers the undefined bits that one instruction stores to a buffer.
type undefinedStores struct {
	bindings *bindings
	events   *notifier
	pending  []undefinedStore
}

type undefinedStore struct {
	alu.UndefinedBits
	lane         int
	offset, size int64
}

// write sets one lane's undefined bits in a buffer's shadow. Those in kept are only put back as
// they were, and so are not this store's doing.
func (s *undefinedStores) write(b *binding, store undefinedStore, kept uint64) {
	if store.Bits == 0 {
		return
	}
	if _, isMark := store.Origin.Mark(); !isMark { // a mark ends with its announcement
		s.bindings.addShadow(b)
		b.writeLane(b.shadow, store.lane, store.offset, store.size, store.Bits)
	}
	store.Bits &^= kept
	s.pending = append(s.pending, store)
}

// commit announces what was written, an origin at a time, and marks it with its provenance.
func (s *undefinedStores) commit(site *plugins.Site, b *binding) {
	if len(s.pending) == 0 {
		return
	}
	isTrial := s.bindings.launch.trial != nil // whose provenances could not be undone
	lowest := slices.MinFunc(s.pending, func(x, y undefinedStore) int { return cmp.Compare(x.offset, y.offset) })
	if b.shadow != nil {
		b.object.Buffer.Reconsider(lowest.offset)
	}
	s.pending = slices.DeleteFunc(s.pending, func(store undefinedStore) bool { return store.Bits == 0 })
	for len(s.pending) > 0 {
		first := s.pending[0]
		var lanes workitem.Lanes
		for _, store := range s.pending {
			if store.Origin == first.Origin {
				lanes.Add(store.lane)
			}
		}
		event := plugins.UndefinedUse{Use: plugins.UseStore, Object: b.object, Offset: first.offset, Size: first.size}
		if provenance := s.events.undefined(site, lanes, first.Origin, event); provenance != nil && !isTrial {
			s.mark(b.object.Buffer, first.Origin, provenance)
		}
		s.pending = slices.DeleteFunc(s.pending, func(store undefinedStore) bool { return store.Origin == first.Origin })
	}
}

func (s *undefinedStores) mark(buffer *memory.Object, origin code.Origin, provenance memory.Provenance) {
	marker, err := buffer.Marker(provenance)
	if err != nil {
		panic(plugins.Abort{Err: err})
	}
	for _, store := range s.pending {
		for i := range store.size {
			if store.Origin == origin && byte(store.Bits>>(8*i)) != 0 {
				marker.Mark(store.offset + i)
			}
		}
	}
}
