package memory

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
)

// Undefined bits are either as the object began, or were stored there. For those that were stored,
// the object remembers how, byte by byte, so that a later launch or the host can say.

// A Provenance says how undefined bits came to be stored. What it holds is up to whoever stores them.
type Provenance interface {
	// Key is the same for provenances that may stand for each other. An object keeps the latest.
	Key() string
}

// provenances is a root's record of them. A byte's tag counts only while the byte has an undefined bit.
type provenances struct {
	block arena.Block
	tags  []uint16
	list  atomic.Pointer[[]Provenance] // by tag; nil for 0
	byKey map[string]uint16
}

// HasProvenance reports whether undefined bits may have been stored in the object.
func (o *Object) HasProvenance() bool { return o.root.provenances.Load() != nil }

// ProvenanceAt returns how the undefined bits of a byte were stored, or nil if nothing ever wrote them.
func (o *Object) ProvenanceAt(offset int64) Provenance {
	p := o.root.provenances.Load()
	if p == nil {
		return nil
	}
	tag := p.tags[o.offset+offset]
	return (*p.list.Load())[tag]
}

// A Marker gives bytes of one object one provenance.
type Marker struct {
	tags []uint16
	tag  uint16
}

// Mark records the provenance of the byte at an offset.
func (m Marker) Mark(offset int64) { m.tags[offset] = m.tag }

// Marker returns the marker for a provenance.
func (o *Object) Marker(provenance Provenance) (Marker, error) {
	root := o.root
	root.mu.Lock()
	defer root.mu.Unlock()
	p := root.provenances.Load()
	if p == nil {
		block, err := arena.Allocate(2 * root.Size())
		if err != nil {
			return Marker{}, err
		}
		tags := unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(block.Bytes))), root.Size())
		p = &provenances{block: block, tags: tags, byKey: map[string]uint16{}}
		p.list.Store(&[]Provenance{nil})
		root.provenances.Store(p)
	}
	return Marker{p.tags[o.offset:][:len(o.data)], p.tagOf(provenance)}, nil
}

func (p *provenances) tagOf(provenance Provenance) uint16 {
	if provenance == nil {
		return 0
	}
	list := *p.list.Load()
	tag, known := p.byKey[provenance.Key()]
	switch {
	case known && list[tag] == provenance:
		return tag
	case known:
		list = slices.Clone(list) // since readers take no lock
		list[tag] = provenance
	case len(list) > math.MaxUint16: // the bits are still reported, as if from the last store that had room
		return math.MaxUint16
	default:
		tag = uint16(len(list))
		list = append(list, provenance)
		p.byKey[provenance.Key()] = tag
	}
	p.list.Store(&list)
	return tag
}

// forgetProvenance makes some bytes count as never written, should they be undefined.
func (o *Object) forgetProvenance(offset, size int64) {
	if p := o.root.provenances.Load(); p != nil {
		clear(p.tags[o.offset+offset:][:size])
	}
}

// copyProvenance is for the bytes of a copy that have undefined bits, given their shadow.
func copyProvenance(to *Object, toOffset int64, from *Object, fromOffset int64, shadow []byte) error {
	source := from.root.provenances.Load()
	if source == nil {
		to.forgetProvenance(toOffset, int64(len(shadow)))
		return nil
	}
	tags := source.tags[from.offset+fromOffset:][:len(shadow)]
	if to.root == from.root {
		copy(source.tags[to.offset+toOffset:], tags)
		return nil
	}
	markers := map[uint16]Marker{}
	for i := range arena.EachSet(shadow) {
		marker, known := markers[tags[i]]
		if !known {
			added, err := to.Marker((*source.list.Load())[tags[i]])
			if err != nil {
				return err
			}
			markers[tags[i]] = added
			marker = added
		}
		marker.Mark(toOffset + int64(i))
	}
	return nil
}

// FirstName returns the first name that it was given for the object or any that shares its bytes.
// That lets launches which call one buffer by different names agree on one.
func (o *Object) FirstName(name string) string {
	root := o.root
	root.mu.Lock()
	defer root.mu.Unlock()
	root.firstName = cmp.Or(root.firstName, name)
	return root.firstName
}
