package race

import (
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A record is one access by many lanes. Offsets count from the start of the area.
type record struct {
	site   *plugins.Site
	object *plugins.Object
	batch  *batch
	lanes  *workitem.Lanes

	base, size, low, high int64
	strides               workitem.Strides
	// A lane may have made several accesses in a row, each of one element. The first was shift bytes in.
	element, shift int64
	// column, values and varied have an entry for each lane from first to last or, if packed, for each of lanes.
	column             []int32
	values             []plugins.Part
	varied             []byte // not zero where a lane has written more than one value; may be nil
	first, last, count int32
	packed             bool

	// One lane may repeat its access, in a series or an asynchronous copy. Then column, values and
	// varied have an entry for each time. Without a column, the accesses are step bytes apart.
	copy, repeats int32
	step          int64

	writes, atomic, guess bool
	raisesFlag            bool // it writes its area's flag
	// covered marks a read of bytes that its lanes go on to write, and covers such a write.
	covered, covers bool
	// vetted says that it is known to race with nothing in its own group, so its moment need not be true.
	vetted   bool
	scope    memory.Scope
	grain    uint8 // log2 of a size that divides every offset and the size
	log      *accessLog
	sequence uint32
	*moment
}

const recordBytes = int64(unsafe.Sizeof(record{}))

func grainOf(multiples int64) uint8 { return uint8(bits.TrailingZeros64(uint64(multiples))) }

func (r *record) accesses() int { return int(r.count) * int(r.repeats) }

// usage says how the record conflicts with accesses that share the given scope with it.
func (r *record) usage(scope memory.Scope) usage {
	if r.raisesFlag && r.varied == nil {
		return flagWrite
	}
	return usageOf(r.writes, r.atomic && r.scope >= scope || r.guess)
}

// each visits every lane's offset, with its index in column and values.
func (r *record) each(visit func(lane, index int, offset int64)) {
	if r.repeats > 1 {
		for i := range int(r.repeats) {
			visit(int(r.first), i, r.offsetOfRepeat(i))
		}
		return
	}
	index := 0
	for first, end := range r.lanes.Spans() {
		if !r.packed {
			index = first - int(r.first)
		}
		if r.column != nil {
			for i, offset := range r.column[index:][:end-first] {
				visit(first+i, index+i, r.base+int64(offset))
			}
		} else {
			for i := range end - first {
				visit(first+i, index+i, r.base+r.strides.At(r.batch.Coordinates[first+i]))
			}
		}
		index += end - first
	}
}

func (r *record) offsetOfRepeat(i int) int64 {
	if r.column != nil {
		return r.base + int64(r.column[i])
	}
	return r.base + int64(i)*r.step
}

// eachRow visits the runs of the record's lanes that differ only in x.
func (r *record) eachRow(visit func(first, last int)) {
	b := r.batch
	for lane, end := range r.lanes.Spans() {
		for lane < end {
			next := min(lane+int(b.Size[0])-int(b.Coordinates[lane][0]), end)
			visit(lane, next-1)
			lane = next
		}
	}
}

// written copies what a lane wrote into value, which has the record's size.
func (r *record) written(index int, value []byte) {
	for _, part := range r.values {
		copy(value[part.Offset+r.shift:], part.Data[index*part.Step:][:part.Size])
	}
}

// own copies what the record borrows into a store, and returns how many bytes that took. If pack
// is set, it leaves out the lanes that take no part.
func (r *record) own(s *store, pack bool) int64 {
	before := s.used
	pack = pack && (r.count <= (r.last-r.first)*3/4 || len(r.values) > 0 && r.values[0].Size < int64(r.values[0].Step))
	keep := func(data []byte, step, size int) []byte {
		if !pack || step == 0 {
			return append(s.bytes(len(data))[:0], data...)
		}
		return r.pack(s.bytes(int(r.count)*size), data, step, size)
	}
	if r.column != nil {
		r.column = recast[int32](keep(recast[byte](r.column), 4, 4))
	}
	if r.varied != nil {
		r.varied = keep(r.varied, int(r.size), int(r.size))
	}
	r.values = s.parts.copyOf(r.values...)
	for i := range r.values {
		part := &r.values[i]
		part.Data = keep(part.Data, part.Step, int(part.Size))
		if pack && part.Step != 0 {
			part.Step = int(part.Size)
		}
	}
	r.packed = pack
	if s.lastLanes == nil || *s.lastLanes != *r.lanes {
		s.lastLanes = &s.lanes.copyOf(*r.lanes)[0]
	}
	r.lanes = s.lastLanes
	return s.used - before + recordBytes
}

// pack copies size bytes for each of the record's lanes, from entries that are step apart.
func (r *record) pack(to, from []byte, step, size int) []byte {
	at := 0
	for first, end := range r.lanes.Spans() {
		run := from[(first-int(r.first))*step:][:(end-first)*step]
		if step == size {
			at += copy(to[at:], run)
			continue
		}
		for i := 0; i < len(run); i, at = i+step, at+size { // 1 or 2 bytes of each 4
			to[at], to[at+size-1] = run[i], run[i+size-1]
		}
	}
	return to
}

// between trims a stored part to the lanes from first to last.
func between(part plugins.Part, first, last int) plugins.Part {
	part.Data = part.Data[first*part.Step : last*part.Step+max(part.Step, int(part.Size))]
	return part
}
