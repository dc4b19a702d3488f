package opencl

import (
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// A memRegion is a region of a memory object or of the host's memory. Every transfer, fill and
// mapping of a buffer, an image or SVM works on these.
type memRegion struct {
	region.Region
	mem *memObject // nil for the host's own memory
}

// place puts a region in a memory object.
func (m *memObject) place(r region.Region) memRegion {
	m.requireBytes(r.Start, r.Span())
	r.Object = m.data
	return memRegion{r, m}
}

// slice returns a flat region of a memory object.
func (m *memObject) slice(offset, size uint64) memRegion { return m.place(region.Flat(offset, size)) }

// hostRegion puts a region in the host's memory.
func hostRegion(p Address, r region.Region) memRegion {
	require(p != 0, cl.INVALID_VALUE, "the host pointer is NULL")
	require(r.Start <= memory.MaxObjectSize, cl.INVALID_VALUE, "the origin in the host's data is absurdly large")
	r.Object = memory.Wrap(hostBytes(p+Address(r.Start), r.Span()))
	r.Start = 0
	return memRegion{Region: r}
}

// hostRange returns a flat region of the host's memory.
func hostRange(p Address, size uint64) memRegion { return hostRegion(p, region.Flat(0, size)) }

func (r memRegion) address() Address { return hostptr.Of(r.Object.Bytes()) + Address(r.Start) }

func (r memRegion) copyFrom(source memRegion) {
	must(r.CopyFrom(source.Region), cl.MEM_OBJECT_ALLOCATION_FAILURE)
}

// rectangle returns the region that a ...Rect call describes.
func rectangle(origin, size *[3]uint64, rowPitch, slicePitch uint64) region.Region {
	requireBox(origin, size)
	require(min(size[0], size[1], size[2]) > 0, cl.INVALID_VALUE, "the region has an extent of 0")
	r := pitched(region.Extent{Width: size[0], Height: size[1], Depth: size[2]}, rowPitch, slicePitch)
	require(r.SlicePitch%r.RowPitch == 0, cl.INVALID_VALUE, "a slice pitch is not a multiple of its row pitch")
	r.Start = r.Offset(origin[0], origin[1], origin[2])
	return r
}

func requireBox(origin, size *[3]uint64) {
	require(origin != nil && size != nil, cl.INVALID_VALUE, "an origin or the region is NULL")
}

// pitched is region.Pitched for pitches that the host gave.
func pitched(size region.Extent, rowPitch, slicePitch uint64) region.Region {
	r, err := region.Pitched(size, rowPitch, slicePitch)
	if err != nil {
		refuse(cl.INVALID_VALUE, "%v", err)
	}
	return r
}
