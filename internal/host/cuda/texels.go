package cuda

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
)

const (
	textureAlignment      = 512
	texturePitchAlignment = 32
	maxLinearTexels       = 1 << 28
	maxPitchedExtent      = 1 << 17
)

// A level is an image at an offset in an allocation's object.
type level struct {
	object *memory.Object
	offset int64
	image  memory.Image
}

// texels is the memory that a resource describes. Its images have no format yet.
type texels struct {
	levels  []level
	format  cu.ChannelFormatDesc
	isArray bool
	// alwaysNormalized is set for a cubemap or a mipmap, whose coordinates cannot count texels.
	isCube, alwaysNormalized bool
}

func (c *context) texelsOf(resource *cu.ResourceDesc) *texels {
	switch resource.ResType {
	case cu.ResourceTypeArray:
		return c.arrayTexels(resource.Res.Array().Array)
	case cu.ResourceTypeMipmappedArray:
		t := c.arrayTexels(c.mipmaps.get(resource.Res.Mipmap().Mipmap).levels...)
		t.alwaysNormalized = true
		return t
	case cu.ResourceTypeLinear:
		r := resource.Res.Linear()
		width := r.SizeInBytes / texelSize(r.Desc)
		requireValue(width <= maxLinearTexels, "a texture of linear memory has at most 2^28 texels")
		image := memory.Image{Kind: memory.Image1D, Width: int(width), Height: 1, RowPitch: int(r.SizeInBytes)}
		return c.linearTexels(r.DevPtr, r.Desc, image)
	case cu.ResourceTypePitch2D:
		r := resource.Res.Pitch2D()
		requireValue(r.PitchInBytes%texturePitchAlignment == 0, "the pitch is not a multiple of 32 bytes")
		requireValue(max(r.Width, r.Height, r.PitchInBytes/texturePitchAlignment) <= maxPitchedExtent, "the texture is too large")
		image := memory.Image{Kind: memory.Image2D, Width: int(r.Width), Height: int(r.Height), RowPitch: int(r.PitchInBytes)}
		return c.linearTexels(r.DevPtr, r.Desc, image)
	}
	refuse(cu.ErrorInvalidValue, "%d is not a type of resource", resource.ResType)
	return nil
}

// linearTexels allows an image that runs past its allocation, as CUDA does. Reading there is out of bounds.
func (c *context) linearTexels(start cu.Address, format cu.ChannelFormatDesc, image memory.Image) *texels {
	m, offset := c.rt.heap.find(start)
	requireValue(m != nil && uint64(offset) <= m.size(), "the pointer is not to device memory")
	if m.freed != nil {
		refuseFreed(m, hazard.Read)
	}
	requireValue(start%textureAlignment == 0 || offset%textureAlignment == 0, "the pointer is not a multiple of 512 bytes")
	image.Depth, image.Layers = 1, 1
	image.SlicePitch = image.RowPitch*(image.Height-1) + max(image.RowPitch, image.Width*int(texelSize(format)))
	return &texels{format: format, levels: []level{{m.object, offset, image}}}
}

func (c *context) arrayTexels(handles ...cu.Handle) *texels {
	t := &texels{isArray: true}
	for _, h := range handles {
		r := c.arrays.get(h)
		t.format = r.format
		t.isCube = r.flags&cu.ArrayCubemap != 0
		t.alwaysNormalized = t.isCube
		t.levels = append(t.levels, level{object: r.object, image: r.image()})
	}
	return t
}

func (r *array) image() memory.Image {
	size := r.texels()
	rowPitch := int(r.pitched().Pitch)
	image := memory.Image{
		Kind: memory.Image2D, Width: int(size.Width), Height: int(size.Height), Depth: 1, Layers: 1,
		RowPitch: rowPitch, SlicePitch: rowPitch * int(size.Height),
	}
	switch {
	case r.flags&(cu.ArrayLayered|cu.ArrayCubemap) != 0:
		image.Kind, image.Layers = memory.Image2DArray, int(size.Depth)
		if r.extent.Height == 0 {
			image.Kind = memory.Image1DArray
		}
	case r.extent.Depth > 0:
		image.Kind, image.Depth = memory.Image3D, int(size.Depth)
	case r.extent.Height == 0:
		image.Kind = memory.Image1D
	}
	return image
}

// viewChannels has the channels of the formats of a view, which come in threes: with 1, 2 and 4 of them.
var viewChannels = map[cu.ResourceViewFormat]channel{
	cu.ResViewFormatUnsignedChar1: {cu.ChannelFormatKindUnsigned, 8}, cu.ResViewFormatSignedChar1: {cu.ChannelFormatKindSigned, 8},
	cu.ResViewFormatUnsignedShort1: {cu.ChannelFormatKindUnsigned, 16}, cu.ResViewFormatSignedShort1: {cu.ChannelFormatKindSigned, 16},
	cu.ResViewFormatUnsignedInt1: {cu.ChannelFormatKindUnsigned, 32}, cu.ResViewFormatSignedInt1: {cu.ChannelFormatKindSigned, 32},
	cu.ResViewFormatHalf1: {cu.ChannelFormatKindFloat, 16}, cu.ResViewFormatFloat1: {cu.ChannelFormatKindFloat, 32},
}

func viewFormat(format cu.ResourceViewFormat) cu.ChannelFormatDesc {
	for first, c := range viewChannels {
		switch format - first {
		case 0:
			return cu.ChannelFormatDesc{X: c.bits, F: c.kind}
		case 1:
			return cu.ChannelFormatDesc{X: c.bits, Y: c.bits, F: c.kind}
		case 2:
			return cu.ChannelFormatDesc{X: c.bits, Y: c.bits, Z: c.bits, W: c.bits, F: c.kind}
		}
	}
	unsupported("a view of block-compressed texels")
	return cu.ChannelFormatDesc{}
}

// narrow keeps the levels and layers that a view has, in its format.
func (t *texels) narrow(view *cu.ResourceViewDesc) {
	if view.Format != cu.ResViewFormatNone {
		format := viewFormat(view.Format)
		requireValue(texelSize(format) == texelSize(t.format), "the view's texels are not of the array's size")
		t.format = format
	}
	hasLevels := view.FirstMipmapLevel <= view.LastMipmapLevel && int(view.LastMipmapLevel) < len(t.levels)
	requireValue(hasLevels, "the array lacks the view's levels")
	t.levels = t.levels[view.FirstMipmapLevel : view.LastMipmapLevel+1]
	first, end := int(view.FirstLayer), int(view.LastLayer)+1
	if t.isCube {
		first, end = first*cubeFaces, end*cubeFaces
	}
	for i := range t.levels {
		l := &t.levels[i]
		requireValue(first < end && end <= l.image.Layers, "the array lacks the view's layers")
		l.offset = int64(first * l.image.SlicePitch)
		l.image.Layers = end - first
	}
}

func (t *texels) levelsAs(format memory.Format) []level {
	for i := range t.levels {
		image := &t.levels[i].image
		image.Order, image.Type = format.Order, format.Type
	}
	return t.levels
}
