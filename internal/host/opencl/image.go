package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// ImageDesc is a cl_image_desc.
type ImageDesc struct {
	Type                         uint32
	Width, Height, Depth, Layers uint64
	RowPitch, SlicePitch         uint64
	MipLevels, Samples           uint32
	Parent                       Handle
}

// supports leaves out the orders with a padding channel, whose size or border colour the
// specification and the conformance tests disagree on.
func supports(kind memory.ImageKind, f memory.Format) bool {
	switch f.Order {
	case memory.OrderRx, memory.OrderRGx, memory.OrderRGBx, memory.OrderSRGBx:
		return false
	case memory.OrderDepth:
		return kind.Dimensions() == 2
	}
	return true
}

func imageKind(objectType uint32, invalid cl.Status) memory.ImageKind {
	switch objectType {
	case cl.MEM_OBJECT_IMAGE1D:
		return memory.Image1D
	case cl.MEM_OBJECT_IMAGE1D_BUFFER:
		return memory.Image1DBuffer
	case cl.MEM_OBJECT_IMAGE1D_ARRAY:
		return memory.Image1DArray
	case cl.MEM_OBJECT_IMAGE2D:
		return memory.Image2D
	case cl.MEM_OBJECT_IMAGE2D_ARRAY:
		return memory.Image2DArray
	}
	require(objectType == cl.MEM_OBJECT_IMAGE3D, invalid, "the type is not that of an image")
	return memory.Image3D
}

func hasSlices(kind memory.ImageKind) bool {
	return kind.IsArray() || kind == memory.Image3D
}

// GetSupportedImageFormats is clGetSupportedImageFormats.
func (a *API) GetSupportedImageFormats(context Handle, flags uint64, objectType uint32, result Listing[memory.Format]) {
	a.useContext(context)
	checkMemFlags(flags &^ cl.MEM_KERNEL_READ_AND_WRITE)
	kind := imageKind(objectType, cl.INVALID_VALUE)
	result.fill(slices.DeleteFunc(memory.Formats(), func(f memory.Format) bool { return !supports(kind, f) })...)
}

// CreateImage2D is clCreateImage2D.
func (a *API) CreateImage2D(context Handle, flags uint64, format *memory.Format, width, height, rowPitch uint64, host Address) Handle {
	desc := ImageDesc{Type: cl.MEM_OBJECT_IMAGE2D, Width: width, Height: height, RowPitch: rowPitch}
	return a.newImage(context, 0, flags, format, &desc, host, cl.INVALID_IMAGE_SIZE)
}

// CreateImage3D is clCreateImage3D.
func (a *API) CreateImage3D(
	context Handle, flags uint64, format *memory.Format, width, height, depth, rowPitch, slicePitch uint64, host Address,
) Handle {
	desc := ImageDesc{Type: cl.MEM_OBJECT_IMAGE3D, Width: width, Height: height, Depth: depth, RowPitch: rowPitch, SlicePitch: slicePitch}
	return a.newImage(context, 0, flags, format, &desc, host, cl.INVALID_IMAGE_SIZE)
}

// CreateImage is clCreateImage.
func (a *API) CreateImage(context Handle, flags uint64, format *memory.Format, desc *ImageDesc, host Address) Handle {
	return a.CreateImageWithProperties(context, 0, flags, format, desc, host)
}

// CreateImageWithProperties is clCreateImageWithProperties.
func (a *API) CreateImageWithProperties(
	context Handle, properties Properties, flags uint64, format *memory.Format, desc *ImageDesc, host Address,
) Handle {
	return a.newImage(context, properties, flags, format, desc, host, cl.INVALID_IMAGE_DESCRIPTOR)
}

// newImage makes an image. The older calls have their own error for a bad descriptor.
func (a *API) newImage(
	context Handle, properties Properties, flags uint64, format *memory.Format, desc *ImageDesc, host Address, badDesc cl.Status,
) Handle {
	c := a.useContext(context)
	m := &memObject{flags: flags, properties: readMemProperties(properties)}
	checkMemFlags(flags)
	require(format != nil && format.Valid(), cl.INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is NULL, or is not one that OpenCL defines")
	require(desc != nil, badDesc, "the descriptor is NULL")
	image := desc.shape(badDesc)
	require(supports(image.Kind, *format), cl.IMAGE_FORMAT_NOT_SUPPORTED, "the device lacks the format for this type of image")
	m.kind = desc.Type
	image.Order, image.Type = format.Order, format.Type
	if desc.Parent != 0 {
		a.deriveImage(c, m, image, desc)
	} else {
		a.allocateImage(c, m, image, desc, host, badDesc)
	}
	m.data.Image = image
	return a.registerMem(c, m, "image")
}

// allocateImage gives an image bytes of its own, or the host's, and sets its pitches.
func (a *API) allocateImage(c *context, m *memObject, image *memory.Image, desc *ImageDesc, host Address, badDesc cl.Status) {
	checkHostPointer(m.flags, host)
	hasPitch := desc.RowPitch != 0 || desc.SlicePitch != 0
	require(host != 0 || !hasPitch, badDesc, "there is a pitch but no host pointer")
	usesHost := m.flags&cl.MEM_USE_HOST_PTR != 0
	given := desc.layout(image, badDesc)
	own := region.Packed(given.Extent)
	if usesHost {
		own = given
	}
	size := region.MulAdd(own.SlicePitch, own.Depth, 0)
	a.checkAllocationSize(size, cl.MEM_OBJECT_ALLOCATION_FAILURE)
	if usesHost {
		size = own.Span() // the host need not have padded its last row
	}
	image.RowPitch, image.SlicePitch = int(own.RowPitch), int(own.SlicePitch)
	a.allocate(c, m, size, host, func() { m.place(own).copyFrom(hostRegion(host, given)) })
}

// shape returns an image with the descriptor's kind and extents.
func (d *ImageDesc) shape(invalid cl.Status) *memory.Image {
	image := &memory.Image{Kind: imageKind(d.Type, invalid), Height: 1, Depth: 1, Layers: 1}
	require(d.MipLevels == 0 && d.Samples == 0, invalid, "the numbers of mip levels and of samples must be 0")
	extent := func(size, limit uint64) int {
		if size == 0 || size > limit {
			refuse(cl.INVALID_IMAGE_SIZE, "an extent of the image is %d, and must be from 1 to %d", size, limit)
		}
		return int(size)
	}
	switch image.Kind {
	case memory.Image1DBuffer:
		require(d.Parent != 0, invalid, "there is no buffer for the image")
		image.Width = extent(d.Width, maxImageBufferSize)
	case memory.Image1D, memory.Image1DArray:
		image.Width = extent(d.Width, maxImage2DExtent)
	case memory.Image2D, memory.Image2DArray:
		image.Width, image.Height = extent(d.Width, maxImage2DExtent), extent(d.Height, maxImage2DExtent)
	case memory.Image3D:
		image.Width, image.Height = extent(d.Width, maxImage3DExtent), extent(d.Height, maxImage3DExtent)
		image.Depth = extent(d.Depth, maxImage3DExtent)
	}
	if image.Kind.IsArray() {
		image.Layers = extent(d.Layers, maxImageLayers)
	}
	return image
}

// layout returns the whole image as it lies in memory with the descriptor's pitches.
func (d *ImageDesc) layout(image *memory.Image, invalid cl.Status) region.Region {
	texel := uint64(image.TexelSize())
	size := region.Extent{Width: uint64(image.Width) * texel, Height: uint64(image.Height), Depth: uint64(image.Depth * image.Layers)}
	slicePitch := d.SlicePitch
	if !hasSlices(image.Kind) {
		slicePitch = 0
	}
	r, err := region.Pitched(size, d.RowPitch, slicePitch)
	if err != nil {
		refuse(invalid, "%v", err)
	}
	require(r.RowPitch%texel == 0, invalid, "the row pitch is not a multiple of the texel's size")
	require(r.SlicePitch%r.RowPitch == 0, invalid, "the slice pitch is not a multiple of the row pitch")
	return r
}

// deriveImage makes m an image over a buffer, or over a 2D image with another channel order.
func (a *API) deriveImage(c *context, m *memObject, image *memory.Image, desc *ImageDesc) {
	const invalid = cl.INVALID_IMAGE_DESCRIPTOR
	parent := lookupOr[*memObject](a, desc.Parent, invalid)
	require(parent.context == c, invalid, "the image is to be made from an object of another context")
	m.flags = parent.inheritFlags(m.flags)
	layout := desc.layout(image, invalid)
	if other := parent.data.Image; other != nil {
		same := *other
		same.Order = image.Order
		same.RowPitch, same.SlicePitch = 0, 0
		require(image.Kind == memory.Image2D && same == *image && image.TexelSize() == other.TexelSize(), invalid,
			"an image made from another is 2D, and differs only in the order of its channels")
		layout = pitched(layout.Extent, uint64(other.RowPitch), 0)
	}
	require(image.Kind == memory.Image1DBuffer || image.Kind == memory.Image2D, invalid, "this type of image cannot be made from a buffer")
	require(layout.Span() <= parent.size(), invalid, "the image is larger than its buffer")
	image.RowPitch, image.SlicePitch = int(layout.RowPitch), int(layout.SlicePitch)
	m.derive(parent, 0, min(layout.SlicePitch, parent.size()))
}

// GetImageInfo is clGetImageInfo.
func (a *API) GetImageInfo(h Handle, q Query) {
	m := lookup[*memObject](a, h)
	image := m.image()
	valueOrZero := func(has bool, value int) {
		if !has {
			value = 0
		}
		q.uint64(uint64(value))
	}
	kind := image.Kind
	switch q.Name {
	case cl.IMAGE_FORMAT:
		put(q, image.Format())
	case cl.IMAGE_ELEMENT_SIZE:
		q.uint64(uint64(image.TexelSize()))
	case cl.IMAGE_ROW_PITCH:
		q.uint64(uint64(image.RowPitch))
	case cl.IMAGE_SLICE_PITCH:
		valueOrZero(hasSlices(kind), image.SlicePitch)
	case cl.IMAGE_WIDTH:
		q.uint64(uint64(image.Width))
	case cl.IMAGE_HEIGHT:
		valueOrZero(kind.Dimensions() > 1, image.Height)
	case cl.IMAGE_DEPTH:
		valueOrZero(kind == memory.Image3D, image.Depth)
	case cl.IMAGE_ARRAY_SIZE:
		valueOrZero(kind.IsArray(), image.Layers)
	case cl.IMAGE_BUFFER:
		put(q, m.parentHandle())
	case cl.IMAGE_NUM_MIP_LEVELS, cl.IMAGE_NUM_SAMPLES:
		q.uint32(0)
	default:
		q.unknown()
	}
}

func (m *memObject) image() *memory.Image {
	require(m.data.Image != nil, cl.INVALID_MEM_OBJECT, "a buffer was given as the image")
	return m.data.Image
}
