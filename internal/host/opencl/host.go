package opencl

import (
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

// Address is a host pointer.
type Address = hostptr.Address

const pointerSize = unsafe.Sizeof(Address(0))

// hostBytes returns the host's own memory at p.
func hostBytes(p Address, size uint64) []byte {
	require(size <= memory.MaxObjectSize, cl.INVALID_VALUE, "the size of the host's data is absurdly large")
	return p.Bytes(size)
}

// hostText returns a copy of the C string at p, or "" for NULL.
func hostText(p Address) string {
	if p == 0 {
		return ""
	}
	return p.Text()
}

func withCString(text string, use func(Address)) {
	block, err := arena.Allocate(int64(len(text)) + 1)
	if err != nil {
		return
	}
	defer block.Free()
	copy(block.Bytes, text)
	use(hostptr.Of(block.Bytes))
}

// List is a count and an array.
type List[T any] struct {
	Count uint32
	Items *T
}

// slice returns the host's array, which must be NULL just when the count is 0.
func (l List[T]) slice(what string, invalid cl.Status) []T {
	if (l.Count == 0) != (l.Items == nil) {
		refuse(invalid, "the list of %s must be NULL just when its count is 0, and the count is %d", what, l.Count)
	}
	return unsafe.Slice(l.Items, l.Count)
}

// nonEmpty is slice for a list that must have items.
func (l List[T]) nonEmpty(what string) []T {
	if l.Count == 0 || l.Items == nil {
		refuse(cl.INVALID_VALUE, "the list of %s is empty or NULL", what)
	}
	return unsafe.Slice(l.Items, l.Count)
}

// Listing is where a call puts a list of results: Room, the array, and their count.
type Listing[T any] struct {
	Room  uint32
	Items *T
	Count *uint32
}

func (l Listing[T]) fill(items ...T) {
	if l.Items != nil {
		require(l.Room > 0, cl.INVALID_VALUE, "there is an array for the results, but its size is 0")
		copy(unsafe.Slice(l.Items, l.Room), items)
	}
	store(l.Count, uint32(len(items)))
}

// Callback is a C function of the host's, and the data to pass to it.
type Callback struct {
	Function Address
	Data     uintptr
}

func (c Callback) check() {
	require(c.Function != 0 || c.Data == 0, cl.INVALID_VALUE, "there is user data but no callback")
}

// Query is the parameters of a clGet...Info call that follow the object.
type Query struct {
	Name   uint32
	Room   uint64
	Value  Address
	Needed *uint64
}

func (q Query) answer(value []byte) {
	if q.Value != 0 {
		q.requireRoom(uint64(len(value)))
		copy(hostBytes(q.Value, uint64(len(value))), value)
	}
	store(q.Needed, uint64(len(value)))
}

func (q Query) requireRoom(size uint64) {
	if q.Room < size {
		refuse(cl.INVALID_VALUE, "the value of query %#x takes %d bytes, and there is room for %d", q.Name, size, q.Room)
	}
}

func (q Query) unknown() { refuse(cl.INVALID_VALUE, "%#x is not a query of this call", q.Name) }

// put answers a query with values as they lie in memory.
func put[T any](q Query, values ...T) { q.answer(bytesOf(values)) }

func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

func (q Query) uint32(value uint32) { put(q, value) }

// uint64 answers with a cl_ulong, a bit field or a size_t.
func (q Query) uint64(values ...uint64) { put(q, values...) }

func (q Query) text(value string) { q.answer([]byte(value + "\x00")) }

func (q Query) bool(value bool) {
	if value {
		q.uint32(cl.TRUE)
	} else {
		q.uint32(cl.FALSE)
	}
}

// store sets an optional result.
func store[T any](to *T, value T) {
	if to != nil {
		*to = value
	}
}

// Properties is a list of names and values that ends with a zero, or NULL.
type Properties Address

// read visits each pair, and returns a copy of the list as queries give it back.
func (p Properties) read(duplicate cl.Status, visit func(name, value uint64)) []uint64 {
	if p == 0 {
		return nil
	}
	word := func(i int) uint64 { return *hostptr.At[uint64](Address(p) + Address(8*i)) }
	var list []uint64
	for at := 0; word(at) != 0; at += 2 {
		name, value := word(at), word(at+1)
		for earlier := 0; earlier < at; earlier += 2 {
			if list[earlier] == name {
				refuse(duplicate, "property %#x is given twice", name)
			}
		}
		visit(name, value)
		list = append(list, name, value)
	}
	return append(list, 0)
}
