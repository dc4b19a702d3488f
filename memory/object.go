// Package memory holds what kernels read and write: objects, their address spaces and addresses,
// and which of their bits are initialised.
package memory

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/base/arena"
)

// MaxObjectSize is the size of the largest object, in bytes.
const MaxObjectSize = 16 << 30

// Alignment is the alignment of buffers, local arguments and dynamic shared memory.
const Alignment = arena.Alignment

// Object is a block of global or constant memory. No pointer into it reaches any other object.
// Its owner must call Release, since the bytes may live outside the Go heap.
type Object struct {
	Mode  Mode
	Image *Image // nil for a buffer
	// Name is used for an object that a kernel reaches through a stored pointer.
	Name string
	// HostAddress, if not zero, is the address that kernels see: shared virtual memory.
	HostAddress uint64

	root     *Object // the object that owns the bytes; itself unless it is a part
	offset   int64   // in root
	data     []byte
	released atomic.Bool

	mu     sync.Mutex
	block  arena.Block // root only
	shadow arena.Block // root only: a set bit for each undefined bit, empty while all are defined
	// definedUntil, in a root, is how much of the shadow is known to be clear.
	definedUntil int
	maps         []*Map
	firstName    string // root only

	provenances atomic.Pointer[provenances] // root only
}

// New returns an object of size bytes, all initialised to zero.
func New(size int64) (*Object, error) {
	if size < 0 || size > MaxObjectSize {
		return nil, fmt.Errorf("a buffer of %d bytes is past the limit of %d GiB", size, MaxObjectSize>>30)
	}
	block, err := arena.Allocate(size)
	if err != nil {
		return nil, err
	}
	o := Wrap(block.Bytes)
	o.block = block
	return o, nil
}

// Wrap returns an initialised object over bytes that the caller owns.
func Wrap(data []byte) *Object {
	o := &Object{data: data}
	o.root = o
	return o
}

// Part returns an object that shares size bytes of o, as a sub-buffer does. They must lie in o.
func (o *Object) Part(offset, size int64) *Object {
	return &Object{Mode: o.Mode, root: o.root, offset: o.offset + offset, data: o.data[offset : offset+size : offset+size]}
}

// Root returns the object that owns o's bytes, and where they start in it.
func (o *Object) Root() (*Object, int64) { return o.root, o.offset }

// Size returns the object's size in bytes.
func (o *Object) Size() int64 { return int64(len(o.data)) }

// Bytes returns the object's own bytes. They must not be used after Release.
func (o *Object) Bytes() []byte { return o.data }

// Released reports whether the object, or the one that it is part of, has been released.
func (o *Object) Released() bool { return o.released.Load() || o.root.released.Load() }

// Release ends the object's life and gives its memory back. No launch may be using it.
func (o *Object) Release() {
	if o.released.Swap(true) {
		return
	}
	o.mu.Lock()
	maps := o.maps
	o.maps = nil
	o.block.Free()
	o.shadow.Free()
	if p := o.provenances.Swap(nil); p != nil {
		p.block.Free()
	}
	o.mu.Unlock()
	for _, m := range maps {
		m.retire(o)
	}
}
