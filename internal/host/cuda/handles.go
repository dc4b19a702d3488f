package cuda

import (
	"unsafe"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// Handles look like pointers, and none is given out twice.
const (
	firstHandle   cu.Handle = 0x1000
	handleSpacing cu.Handle = 16
)

// A table holds the live objects of one kind.
type table[T any] struct {
	noun    string
	invalid cu.Error   // for a handle that it lacks
	last    *cu.Handle // shared by all tables
	live    map[cu.Handle]*T
}

func newTable[T any](r *Runtime, noun string, invalid cu.Error) table[T] {
	return table[T]{noun: noun, invalid: invalid, last: &r.handles, live: map[cu.Handle]*T{}}
}

func (t table[T]) add(object *T) cu.Handle {
	*t.last += handleSpacing
	t.live[*t.last] = object
	return *t.last
}

// addAt adds an object whose handle is an address of the program's, in place of any that was there.
func (t table[T]) addAt(h cu.Handle, object *T) {
	if h == 0 {
		refuse(cu.ErrorInvalidValue, "the %s is NULL", t.noun)
	}
	t.live[h] = object
}

func (t table[T]) get(h cu.Handle) *T {
	object := t.live[h]
	switch {
	case object != nil:
	case h == 0:
		refuse(t.invalid, "the %s is NULL", t.noun)
	default:
		refuse(t.invalid, "the %s has been destroyed, or was never created", t.noun)
	}
	return object
}

// take is get that also ends the handle.
func (t table[T]) take(h cu.Handle) *T {
	object := t.get(h)
	delete(t.live, h)
	return object
}

// sliceOf returns an array of the host's.
func sliceOf[T any](first *T, count uint64) []T {
	const absurd = 1 << 32
	requireValue(first != nil || count == 0, "a list is NULL, and its count is not 0")
	requireValue(count < absurd, "the count of a list is absurdly large")
	return unsafe.Slice(first, count)
}

// storeList answers a query for a list: with its length if there is no array, and otherwise with as
// much as *count has room for.
func storeList[T any](array *T, count *uint64, items []T) {
	if array == nil {
		store(count, uint64(len(items)))
		return
	}
	room := sliceOf(array, *deref(count))
	clear(room)
	*count = uint64(copy(room, items))
}
