package opencl

import (
	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/memory"
)

// An extent is the bytes in a row, the rows in a slice, and the slices of a region.
type extent [3]uint64

// A region is a box of bytes in a memory object or in the host's memory. Every transfer, fill and
// mapping of a buffer, an image or SVM works on regions.
type region struct {
	mem                  *memObject // nil for the host's own memory
	data                 *memory.Object
	start                uint64
	rowPitch, slicePitch uint64
	extent               extent
}

func flat(start, size uint64) region {
	return region{start: start, rowPitch: size, slicePitch: size, extent: extent{size, 1, 1}}
}

// rectangle returns the region that a ...Rect call describes. A pitch of 0 packs tightly.
func rectangle(origin, size *[3]uint64, rowPitch, slicePitch uint64) region {
	requireBox(origin, size)
	require(min(size[0], size[1], size[2]) > 0, cl.INVALID_VALUE, "the region has an extent of 0")
	r := pitched(*size, rowPitch, slicePitch)
	require(r.slicePitch%r.rowPitch == 0, cl.INVALID_VALUE, "a slice pitch is not a multiple of its row pitch")
	r.start = mulAdd(origin[2], r.slicePitch, mulAdd(origin[1], r.rowPitch, origin[0]))
	return r
}

func requireBox(origin, size *[3]uint64) {
	require(origin != nil && size != nil, cl.INVALID_VALUE, "an origin or the region is NULL")
}

func pitched(size extent, rowPitch, slicePitch uint64) region {
	if rowPitch == 0 {
		rowPitch = size[0]
	}
	packedSlice := mulAdd(size[1], rowPitch, 0)
	if slicePitch == 0 {
		slicePitch = packedSlice
	}
	require(rowPitch >= size[0], cl.INVALID_VALUE, "a row pitch is less than the region's width")
	require(slicePitch >= packedSlice, cl.INVALID_VALUE, "a slice pitch is less than the region's height times the row pitch")
	return region{rowPitch: rowPitch, slicePitch: slicePitch, extent: size}
}

// span returns the distance from the region's first byte to its end.
func (r region) span() uint64 {
	return mulAdd(r.extent[2]-1, r.slicePitch, mulAdd(r.extent[1]-1, r.rowPitch, r.extent[0]))
}

// in places a region in a memory object.
func (r region) in(m *memObject) region {
	m.requireBytes(r.start, r.span())
	r.mem, r.data = m, m.data
	return r
}

// at places a region in the host's memory.
func (r region) at(host Address) region {
	require(host != 0, cl.INVALID_VALUE, "the host pointer is NULL")
	require(r.start <= memory.MaxObjectSize, cl.INVALID_VALUE, "the origin in the host's data is absurdly large")
	r.data = memory.Wrap((host + Address(r.start)).bytes(r.span()))
	r.start = 0
	return r
}

func (r region) rows() uint64 { return r.extent[1] * r.extent[2] }

// row returns the offset of a row, counted through all the slices.
func (r region) row(i uint64) int64 {
	return int64(r.start + i/r.extent[1]*r.slicePitch + i%r.extent[1]*r.rowPitch)
}

func (r region) address() Address { return addressOf(r.data.Bytes()) + Address(r.start) }

// ranges returns the region's bytes as offsets in the storage of its memory object.
func (r region) ranges() order.Ranges {
	if r.extent[0] == 0 {
		return nil
	}
	_, base := r.data.Root()
	var ranges order.Ranges
	for i := range r.rows() {
		start := base + r.row(i)
		ranges = ranges.Append(order.Range{Start: start, End: start + int64(r.extent[0])})
	}
	return ranges
}

func (r region) overlaps(other region) bool {
	return r.mem.storage == other.mem.storage && len(r.ranges().Intersect(other.ranges())) > 0
}

// copyFrom copies a region of the same extent, with the knowledge of which bits are initialised.
func (r region) copyFrom(source region) {
	for i := range r.rows() {
		must(memory.Copy(r.data, r.row(i), source.data, source.row(i), int64(r.extent[0])), cl.MEM_OBJECT_ALLOCATION_FAILURE)
	}
}

// fill repeats a pattern over each row.
func (r region) fill(pattern []byte) {
	for i := range r.rows() {
		arena.Tile(r.data.Bytes()[r.row(i):][:r.extent[0]], pattern)
	}
	r.define()
}

func (r region) define() {
	for i := range r.rows() {
		r.data.Define(r.row(i), int64(r.extent[0]))
	}
}

// use notes that a command accesses a region.
func (c *command) use(r region, mode order.Mode) {
	if r.mem != nil {
		c.needs = append(c.needs, r.mem)
		c.touches = append(c.touches, touch{storage: r.mem.storage, mode: mode, bytes: r.ranges()})
	}
}
