package launch

// Buffers get other addresses in a replay, so a snapshot lists the pointers that are stored in what it
// saves. Types are often hidden behind bytes, so any aligned 64-bit word counts that is an address in a
// live buffer, unless its type rules that out. Addresses of 32 bits look too much like numbers, and
// count only where the type has a pointer.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// maxSavedPointers keeps a snapshot within maxPipelineSize.
const maxSavedPointers = 1 << 14

// A pointerSearch is the state of looking for a snapshot's pointers.
type pointerSearch struct {
	addresses *memory.Map
	word      number // that an address takes
	pending   []typedObject
	found     int
}

type typedObject struct {
	*memory.Object
	element *program.Type
}

func newPointerSearch(p *device.Program) pointerSearch {
	return pointerSearch{addresses: p.Addresses(), word: number{unsigned, int64(max(p.Target.PointerBits, 32) / 8)}}
}

func (p *pointerSearch) add(o *memory.Object, element *program.Type) {
	if o.Image == nil {
		p.pending = append(p.pending, typedObject{o, element})
	}
}

// targetAt returns where the word at an offset points, or nil.
func (p *pointerSearch) targetAt(o *memory.Object, at int64) (*memory.Object, int64) {
	address := p.word.load(o.Bytes()[at:])
	if address < memory.FirstGlobalAddress || address > math.MaxInt64>>4 { // which spares most numbers the search
		return nil, 0
	}
	to, base := p.addresses.Find(address)
	if to == nil || to.Released() || address-base > uint64(to.Size()) {
		return nil, 0
	}
	if shadow := o.Undefined(); shadow != nil && p.word.load(shadow[at:]) != 0 {
		return nil, 0
	}
	return to, int64(address - base)
}

// mayHoldPointers reports false for a type that is known to be made of other things than addresses and bytes.
func mayHoldPointers(t *program.Type) bool {
	scalars, complete := flatten.Scalars(flatten.Innermost(t))
	return !complete || slices.ContainsFunc(scalars, func(s flatten.Scalar) bool {
		isWordOrByte := s.Type.Kind != program.FloatType && (s.Type.Size == 8 || s.Type.Size == 1)
		return isWordOrByte || s.InUnion || s.Type.Kind == program.PointerType
	})
}

// followPointers saves all that the saved objects lead to.
func (s *Snapshot) followPointers() {
	for len(s.pointers.pending) > 0 {
		next := s.pointers.pending[0]
		s.pointers.pending = s.pointers.pending[1:]
		name := s.names[next.Object]
		s.buffers[name].Pointers = s.pointersIn(name, next.Object, next.element)
	}
}

// pointersIn saves the targets of an object's pointers. It returns them by offset, or nil if there are none.
func (s *Snapshot) pointersIn(name string, o *memory.Object, t *program.Type) *yaml.Node {
	if !mayHoldPointers(t) {
		return nil
	}
	node := flowNode(yaml.MappingNode)
	size := s.pointers.word.size
	for at := int64(0); at+size <= o.Size(); at += size {
		to, offset := s.pointers.targetAt(o, at)
		if to == nil {
			continue
		}
		pointer := flatten.PointerAt(t, at)
		switch {
		case pointer == nil && size < 8:
		case to.Image != nil:
			s.Omitted = "its textures and surfaces"
		case s.pointers.found == maxSavedPointers:
			s.Omitted = fmt.Sprintf("the stored pointers past the first %d", maxSavedPointers)
		default:
			s.pointers.found++
			buffer := s.object(targetName(name, t, at), to, flatten.Pointee(pointer))
			node.Content = append(node.Content, scalarNode(fmt.Sprint(at)), pointerNode(buffer, offset))
		}
	}
	if node.Content == nil {
		return nil
	}
	return node
}

// targetName suggests a name for what the pointer at an offset in a row of some type points to.
func targetName(holder string, t *program.Type, at int64) string {
	path := t.Path(at%max(t.Size, 1), 1)
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		member, _ := flatten.SplitPath(path[dot+1:])
		return member
	}
	stem, _, _ := strings.Cut(holder, "_at")
	return fmt.Sprintf("%s_at%d", stem, at)
}
