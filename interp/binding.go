package interp

import (
	"encoding/binary"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A binding is an object as one batch sees it. A global object's bytes are the buffer's own. A
// local object has one copy for each group, end to end. A private one has a copy for each lane,
// interleaved a granule at a time, so that all lanes' copies of one element form a column.
type binding struct {
	fastPath
	base       unsafe.Pointer // of data
	generation uint64         // of the bindings, when this was set up
	batch      *workitem.Batch

	object  *plugins.Object
	static  *code.Object // nil for an object that turned up during the run
	address uint64
	size    int64
	start   int64 // the object's Start
	granule int64 // of a private object that has several lanes' copies
	pitch   int64 // of a private object: the granules from one row of copies to the next
	stride  int64 // of a local object that has several groups' copies

	data []byte
	// shadow lies like data, with a bit set for each undefined bit. Before definedUntil it is clear.
	shadow       []byte
	definedUntil int
	origins      []code.Origin // for each four bytes, where not the object itself; may be empty

	begun, dead workitem.Lanes // of a private object
	anyDead     bool
	listed      bool // among those that may have a fast path
}

// A fastPath gives the size of an object while a uniform access that is inside it needs no further
// thought, and otherwise 0. The shadowed ones are for a buffer whose shadow must be seen to as well.
type fastPath struct {
	load, store                 int64
	shadowedLoad, shadowedStore int64
}

// defined reports whether the object is known to have no undefined bit.
func (b *binding) defined() bool {
	if b.definedUntil < len(b.shadow) && b.shadow[b.definedUntil] == 0 && b.object.Buffer == nil {
		b.definedUntil += arena.FirstSet(b.shadow[b.definedUntil:])
	}
	return !b.mayBeUndefined()
}

// definePadding clears the shadow between a private object's rows, which no lane will write.
func (b *binding) definePadding() {
	used, row := b.granule*int64(b.batch.Lanes), b.granule*b.pitch
	for start := int64(0); used < row && start < int64(len(b.shadow)); start += row {
		clear(b.shadow[start+used : start+row])
	}
}

// mayBeUndefined is the opposite of defined, without the search.
func (b *binding) mayBeUndefined() bool { return b.definedUntil < len(b.shadow) }

func (b *binding) released() bool { return b.object.Buffer != nil && b.object.Buffer.Released() }

// holds reports whether an address is in the object or just past it.
func (b *binding) holds(address uint64) bool { return address-b.address <= uint64(b.size) }

// physical returns where a lane's byte at an offset lies in data, and how many follow it there.
func (b *binding) physical(lane int, offset int64) (at, run int64) {
	if g := b.granule; g != 0 {
		inside := offset & (g - 1)
		return (offset-inside)*b.pitch + int64(lane)*g + inside, g - inside
	}
	return offset + b.stride*int64(b.batch.GroupOf(lane)), b.size - offset
}

// eachRun calls visit with each piece of a lane's bytes: where it lies, and its span in those bytes.
func (b *binding) eachRun(lane int, offset, size int64, visit func(at, from, to int64)) {
	for done := int64(0); done < size; {
		at, run := b.physical(lane, offset+done)
		run = min(run, size-done)
		visit(at, done, done+run)
		done += run
	}
}

// readLane and writeLane move a scalar to and from one lane's copy in the object's data or shadow.
func (b *binding) readLane(from []byte, lane int, offset, size int64) uint64 {
	if at, run := b.physical(lane, offset); run >= size && size != 3 {
		return readScalar(unsafe.Pointer(&from[at]), size)
	}
	var bytes [8]byte
	b.eachRun(lane, offset, size, func(at, start, end int64) { copy(bytes[start:end], from[at:]) })
	return binary.LittleEndian.Uint64(bytes[:])
}

func (b *binding) writeLane(to []byte, lane int, offset, size int64, value uint64) {
	if at, run := b.physical(lane, offset); run >= size && size != 3 {
		writeScalar(unsafe.Pointer(&to[at]), size, value)
		return
	}
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], value)
	b.eachRun(lane, offset, size, func(at, start, end int64) { copy(to[at:], bytes[start:end]) })
}

func readScalar(at unsafe.Pointer, size int64) uint64 {
	switch size {
	case 4:
		return uint64(*(*uint32)(at))
	case 8:
		return *(*uint64)(at)
	case 1:
		return uint64(*(*uint8)(at))
	}
	return uint64(*(*uint16)(at))
}

func writeScalar(at unsafe.Pointer, size int64, value uint64) {
	switch size {
	case 4:
		*(*uint32)(at) = uint32(value)
	case 8:
		*(*uint64)(at) = value
	case 1:
		*(*uint8)(at) = uint8(value)
	default:
		*(*uint16)(at) = uint16(value)
	}
}

// scalarMask returns the bits of a scalar of the given size.
func scalarMask(size int64) uint64 { return 1<<(8*size) - 1 }
