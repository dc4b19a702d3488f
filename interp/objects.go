package interp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// The first GiB of addresses: null and small offsets from it, then functions, then the launch's
// local and private objects, each with a margin on both sides. All groups' copies of a local object
// have one address, as on a GPU, and so do all work-items' copies of a private one.
const (
	firstFunctionAddress = code.NullAddresses
	functionSpacing      = 16
	firstVariableAddress = 2 * code.NullAddresses
	variableMargin       = 16 << 10
	maxStrays            = 1 << 16
	// A variable-length array gets as many addresses as a host's stack has, until they grow scarce.
	minVariableRoom, maxVariableRoom = 64 << 10, 8 << 20
)

// objectTable is a launch's objects by ID. Those that the code names come first and never change.
type objectTable struct {
	named       []entry
	addresses   *memory.Map
	pointerBits int
	placed      bool // objects have addresses

	mu         sync.Mutex
	later      []entry
	byBuffer   map[*memory.Object]uint32
	byCall     map[frameVariable]uint32
	frameBytes int64    // that those of byCall take in a batch
	low        []uint32 // the objects in the first GiB, by address
	nextLow    uint64
	// strays remembers the objects of pointers whose addresses lead elsewhere.
	strays map[uint64]uint32
	// provenances lists those of the undefined bits that have been loaded from buffers.
	provenances []memory.Provenance
}

type entry struct {
	object *plugins.Object
	static *code.Object
	// addressed is the buffer whose address a named object has: its own, or the one that it stands in for.
	addressed *memory.Object
	address   uint64
	room      uint64 // the addresses that it has in the first GiB, without margins
	shadow    []byte // of a buffer
}

type frameVariable struct{ id, depth int32 }

func (t *objectTable) entry(id uint64) (entry, bool) {
	if id < uint64(len(t.named)) {
		return t.named[id], true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	id -= uint64(len(t.named))
	if id < uint64(len(t.later)) {
		return t.later[id], true
	}
	return entry{}, false
}

func (t *objectTable) at(id uint32) *entry {
	if int(id) < len(t.named) {
		return &t.named[id]
	}
	return &t.later[int(id)-len(t.named)]
}

// bindArgument returns the object for a pointer or image argument.
func bindArgument(o plugins.Object, arg Arg) *plugins.Object {
	switch p := o.Param; {
	case p.Kind == program.LocalParam:
		o.Size = arg.LocalSize
	case arg.Object == nil:
		o.Null = true
	default:
		o.Buffer, o.Size = arg.Object, arg.Object.Size()
		o.Origin = arg.Offset
		o.Shape = arg.Shape
		o.Mode = arg.Object.Mode
		if p.Space == memory.Constant {
			o.Mode = memory.ReadOnly
		} else if p.Kind == program.ImageParam {
			o.Mode = cmp.Or(o.Mode, p.Mode)
		}
	}
	return &o
}

// place gives the named objects their addresses.
func (t *objectTable) place() (err error) {
	t.placed = true
	t.byBuffer = map[*memory.Object]uint32{}
	t.nextLow = firstVariableAddress
	for id := len(t.named) - 1; id > 0; id-- { // so that of two names for a buffer the first is kept
		if buffer := t.named[id].addressed; buffer != nil {
			t.byBuffer[buffer] = uint32(id)
		}
	}
	for id := range t.named {
		switch e := &t.named[id]; {
		case e.object.Buffer != nil:
			e.address, err = t.addresses.Place(e.addressed, t.pointerBits)
		case e.static.Kind == code.FunctionObject:
			e.address = functionAddress(e.static)
		case !e.object.Null && e.static.Kind != code.FrameObject:
			err = t.placeLow(uint32(id))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *objectTable) placeLow(id uint32) error {
	e := t.at(id)
	margin := uint64(variableMargin)
	if t.nextLow > memory.FirstGlobalAddress/2 || e.static.Kind == code.FrameObject {
		margin = memory.Alignment
	}
	e.room = uint64(e.object.Size)
	if e.room == 0 && e.object.Space == memory.Private { // its length is not known yet
		e.room = minVariableRoom
		if t.nextLow < memory.FirstGlobalAddress/4 {
			e.room = maxVariableRoom
		}
	}
	e.address = t.nextLow + margin + uint64(e.object.Start)%margin
	t.low = append(t.low, id)
	t.nextLow = (e.address + e.room + 2*margin - 1) / margin * margin
	if t.nextLow > memory.FirstGlobalAddress {
		return errors.New("the kernel's private and local variables do not fit in 1 GiB of addresses")
	}
	return nil
}

func (t *objectTable) add(e entry) uint32 {
	e.object.ID = len(t.named) + len(t.later)
	t.later = append(t.later, e)
	return uint32(e.object.ID)
}

// adopt returns the ID of a buffer that the code does not name.
func (t *objectTable) adopt(buffer *memory.Object) (uint32, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.adoptLocked(buffer)
}

func (t *objectTable) adoptLocked(buffer *memory.Object) (uint32, error) {
	if id, known := t.byBuffer[buffer]; known {
		return id, nil
	}
	address, err := t.addresses.Place(buffer, t.pointerBits)
	if err != nil {
		return 0, err
	}
	o := &plugins.Object{
		Name: cmp.Or(buffer.Name, fmt.Sprintf("the buffer at %#x", address)), Space: memory.Global,
		Size: buffer.Size(), Buffer: buffer, Mode: buffer.Mode,
	}
	t.byBuffer[buffer] = t.add(entry{object: o, address: address, shadow: buffer.Undefined()})
	return t.byBuffer[buffer], nil
}

// nearest returns the object whose addresses or margins hold an address, or null.
func (t *objectTable) nearest(address uint64) uint32 {
	switch {
	case address < firstFunctionAddress:
	case address < firstVariableAddress:
		id := slices.IndexFunc(t.named, func(e entry) bool { return e.address == address })
		return uint32(max(id, 0))
	case address < t.nextLow:
		i := sort.Search(len(t.low), func(i int) bool { return t.at(t.low[i]).address > address })
		if i == 0 {
			return t.low[0]
		}
		if before := t.at(t.low[i-1]); i < len(t.low) && address > (before.address+before.room+t.at(t.low[i]).address)/2 {
			return t.low[i]
		}
		return t.low[i-1]
	default:
		if buffer, _ := t.addresses.Find(address); buffer != nil {
			id, _ := t.adoptLocked(buffer) // it has its address, so that cannot fail
			return id
		}
	}
	return 0
}

// frameObject returns the ID of a called function's variable, of which a batch has some copies.
func (t *objectTable) frameObject(key frameVariable, copies int) (uint32, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if id, known := t.byCall[key]; known {
		return id, nil
	}
	declared := t.named[key.id]
	object := *declared.object
	t.frameBytes += object.Size * int64(copies)
	if t.frameBytes > maxBatchMemory {
		return 0, fmt.Errorf("%v: with %s at a depth of %d calls, the variables of called functions are past the limit of %d MiB",
			object.Place, object.Name, key.depth, maxBatchMemory>>20)
	}
	if t.byCall == nil {
		t.byCall = map[frameVariable]uint32{}
	}
	id := t.add(entry{object: &object, static: declared.static})
	t.byCall[key] = id
	if t.placed {
		return id, t.placeLow(id)
	}
	return id, nil
}

// noteStray remembers the object of an address that may lead elsewhere.
func (t *objectTable) noteStray(address uint64, id uint32) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.nearest(address) != id && len(t.strays) < maxStrays {
		if t.strays == nil {
			t.strays = map[uint64]uint32{}
		}
		t.strays[address] = id
	}
}

// find returns the pointer that an address stands for.
func (t *objectTable) find(address uint64) code.Pointer {
	t.mu.Lock()
	defer t.mu.Unlock()
	id := t.nearest(address)
	if e := t.at(id); address-e.address > max(uint64(e.object.Size), e.room) || id == 0 {
		id = cmp.Or(t.strays[address], id)
	}
	return code.Pointer{Object: id, Offset: int64(address - t.at(id).address)}
}

// storedOrigin returns the origin that stands for a provenance.
func (t *objectTable) storedOrigin(provenance memory.Provenance) code.Origin {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.Index(t.provenances, provenance)
	if i < 0 {
		i = len(t.provenances)
		t.provenances = append(t.provenances, provenance)
	}
	return code.FirstStoredOrigin + code.Origin(i)
}

// provenance is the inverse of storedOrigin.
func (t *objectTable) provenance(origin code.Origin) memory.Provenance {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.provenances[origin-code.FirstStoredOrigin]
}

// shadowAll gives each named buffer that may be written a shadow now, so that a debugger can undo
// what is stored there.
func (t *objectTable) shadowAll() error {
	for i := range t.named {
		e := &t.named[i]
		if o := e.object; o.Buffer != nil && o.Mode != memory.ReadOnly && !o.Buffer.Released() {
			shadow, err := o.Buffer.Shadow()
			if err != nil {
				return err
			}
			e.shadow = shadow
		}
	}
	return nil
}
