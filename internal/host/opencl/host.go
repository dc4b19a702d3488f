package opencl

import (
	"bytes"
	"runtime"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

// Address is a host pointer. It is an integer to Go, whose runtime would abort on seeing some of
// the values that C programs pass as pointers.
type Address uintptr

const pointerSize = unsafe.Sizeof(Address(0))

func (p Address) pointer() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&p)) }

// bytes returns the host's own memory at p.
func (p Address) bytes(size uint64) []byte {
	require(size <= memory.MaxObjectSize, cl.INVALID_VALUE, "the size of the host's data is absurdly large")
	return unsafe.Slice((*byte)(p.pointer()), size)
}

// text returns a copy of the C string at p, or "" for NULL.
func (p Address) text() string {
	if p == 0 {
		return ""
	}
	const page = 4096 // reading on to the end of a page cannot fault
	for at := p; ; at += page - at%page {
		if n := bytes.IndexByte(at.bytes(uint64(page-at%page)), 0); n >= 0 {
			return string(p.bytes(uint64(at-p) + uint64(n)))
		}
	}
}

// probe faults now, while the call can still fail, if either end of the host's data is not there.
func probe(data []byte) { runtime.KeepAlive(bytes.Count(data[:1], data[len(data)-1:])) }

func addressOf(data []byte) Address { return Address(unsafe.Pointer(unsafe.SliceData(data))) }

func withCString(text string, use func(Address)) {
	block, err := arena.Allocate(int64(len(text)) + 1)
	if err != nil {
		return
	}
	defer block.Free()
	copy(block.Bytes, text)
	use(addressOf(block.Bytes))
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
		copy(q.Value.bytes(uint64(len(value))), value)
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
	word := func(i int) uint64 { return *(*uint64)((Address(p) + Address(8*i)).pointer()) }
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
