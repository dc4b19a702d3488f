package cuda

import (
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/region"
)

const cubeFaces = 6

// An array is texels with no gaps between rows or slices. Its layers, or faces, are its slices.
type array struct {
	*allocation
	format  cu.ChannelFormatDesc
	extent  cu.Extent // as it was given, with 0 for a dimension that it lacks
	flags   uint32
	isLevel bool // of a mipmap
}

// A mipmap is the handles of its levels.
type mipmap struct{ levels []cu.Handle }

// texelSize returns the bytes of a format's texel.
func texelSize(format cu.ChannelFormatDesc) uint64 {
	channels := []int32{format.X, format.Y, format.Z, format.W}
	for len(channels) > 1 && channels[len(channels)-1] == 0 {
		channels = channels[:len(channels)-1]
	}
	size := uint64(len(channels)) * uint64(format.X/8)
	isUniform := len(channels) != 3 && len(slices.Compact(channels)) == 1
	hasWidth := format.X == 8 && format.F != cu.ChannelFormatKindFloat || format.X == 16 || format.X == 32
	const reason = "a texel must have 1, 2 or 4 channels, all of 8, 16 or 32 bits"
	require(isUniform && hasWidth && format.F != cu.ChannelFormatKindNone, cu.ErrorInvalidChannelDescriptor, reason)
	return size
}

// texels returns the array's size, with 1 for a dimension that it lacks.
func (r *array) texels() cu.Extent {
	return cu.Extent{Width: r.extent.Width, Height: max(r.extent.Height, 1), Depth: max(r.extent.Depth, 1)}
}

func (r *array) pitched() cu.PitchedPtr {
	return cu.PitchedPtr{Ptr: r.address, Pitch: r.extent.Width * texelSize(r.format), Xsize: r.extent.Width, Ysize: r.texels().Height}
}

func checkArrayShape(extent cu.Extent, flags uint32) {
	if flags&(cu.ArraySparse|cu.ArrayDeferredMapping) != 0 {
		unsupported("a sparse array, or one that is mapped later")
	}
	requireFlags(flags, cu.ArrayLayered|cu.ArraySurfaceLoadStore|cu.ArrayCubemap|cu.ArrayTextureGather|cu.ArrayColorAttachment)
	isLayered := flags&cu.ArrayLayered != 0
	requireValue(extent.Width > 0, "the width is 0")
	requireValue(extent.Height > 0 || extent.Depth == 0 || isLayered, "an array with a depth needs a height")
	requireValue(extent.Depth > 0 || !isLayered, "a layered array needs layers")
	if flags&cu.ArrayCubemap != 0 {
		hasFaces := extent.Depth == cubeFaces || isLayered && extent.Depth%cubeFaces == 0
		requireValue(extent.Width == extent.Height && hasFaces, "a cubemap needs six square faces")
	}
}

func (a *API) newArray(format *cu.ChannelFormatDesc, extent cu.Extent, flags uint32) *array {
	h := a.heap()
	checkArrayShape(extent, flags)
	r := &array{format: *deref(format), extent: extent, flags: flags}
	size := r.texels()
	texels := region.MulAdd(size.Width, region.MulAdd(size.Height, size.Depth, 0), 0)
	r.allocation = h.allocate(arrayMemory, region.MulAdd(texels, texelSize(r.format), 0), a.site())
	return r
}

// MallocArray is cudaMallocArray.
func (a *API) MallocArray(created *cu.Handle, format *cu.ChannelFormatDesc, width, height uint64, flags uint32) {
	a.Malloc3DArray(created, format, cu.Extent{Width: width, Height: height}, flags)
}

// Malloc3DArray is cudaMalloc3DArray.
func (a *API) Malloc3DArray(created *cu.Handle, format *cu.ChannelFormatDesc, extent cu.Extent, flags uint32) {
	store(created, 0)
	*created = a.context().arrays.add(a.newArray(format, extent, flags))
}

// MallocMipmappedArray is cudaMallocMipmappedArray.
func (a *API) MallocMipmappedArray(created *cu.Handle, format *cu.ChannelFormatDesc, extent cu.Extent, levels, flags uint32) {
	c := a.context()
	store(created, 0)
	shrinking := []*uint64{&extent.Width, &extent.Height}
	if flags&(cu.ArrayLayered|cu.ArrayCubemap) == 0 {
		shrinking = append(shrinking, &extent.Depth)
	}
	most := 1
	for _, length := range shrinking {
		most = max(most, bits.Len64(*length))
	}
	m := &mipmap{}
	for range min(max(int(levels), 1), most) {
		level := a.newArray(format, extent, flags)
		level.isLevel = true
		m.levels = append(m.levels, c.arrays.add(level))
		for _, length := range shrinking {
			*length = max(*length/2, min(*length, 1))
		}
	}
	*created = c.mipmaps.add(m)
}

// GetMipmappedArrayLevel is cudaGetMipmappedArrayLevel.
func (a *API) GetMipmappedArrayLevel(level *cu.Handle, h cu.Handle, index uint32) {
	levels := a.context().mipmaps.get(h).levels
	requireValue(int(index) < len(levels), "the array has no such level")
	store(level, levels[index])
}

// ArrayGetInfo is cudaArrayGetInfo.
func (a *API) ArrayGetInfo(format *cu.ChannelFormatDesc, extent *cu.Extent, flags *uint32, h cu.Handle) {
	r := a.context().arrays.get(h)
	storeOptional(format, r.format)
	storeOptional(extent, r.extent)
	storeOptional(flags, r.flags)
}

// GetChannelDesc is cudaGetChannelDesc.
func (a *API) GetChannelDesc(format *cu.ChannelFormatDesc, h cu.Handle) {
	a.ArrayGetInfo(deref(format), nil, nil, h)
}

// FreeArray is cudaFreeArray.
func (a *API) FreeArray(h cu.Handle) {
	arrays := a.context().arrays
	if h != 0 {
		requireValue(!arrays.get(h).isLevel, "the array is a level of a mipmapped one")
		a.free(arrays.take(h).allocation)
	}
}

// FreeMipmappedArray is cudaFreeMipmappedArray.
func (a *API) FreeMipmappedArray(h cu.Handle) {
	c := a.context()
	if h == 0 {
		return
	}
	for _, level := range c.mipmaps.take(h).levels {
		a.free(c.arrays.take(level).allocation)
	}
}
