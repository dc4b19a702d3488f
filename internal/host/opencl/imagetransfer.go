package opencl

import (
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// texels returns a box of an image's texels. The layers of a 1D array are its second coordinate
// in the API, so they are the region's rows.
func (m *memObject) texels(origin, size *[3]uint64) memRegion {
	image := m.image()
	requireBox(origin, size)
	bounds := [3]uint64{uint64(image.Width), uint64(image.Height), uint64(image.Depth * image.Layers)}
	r := region.Region{RowPitch: uint64(image.RowPitch), SlicePitch: uint64(image.SlicePitch)}
	if image.Kind == memory.Image1DArray {
		bounds = [3]uint64{uint64(image.Width), uint64(image.Layers), 1}
		r.RowPitch = r.SlicePitch
	}
	for d, bound := range bounds {
		if size[d] == 0 || origin[d] >= bound || size[d] > bound-origin[d] {
			refuse(cl.INVALID_VALUE, "a region of %v at %v is empty or does not fit in %v, whose extents are %v", *size, *origin, m, bounds)
		}
	}
	texel := uint64(image.TexelSize())
	r.Start = r.Offset(origin[0]*texel, origin[1], origin[2])
	r.Extent = region.Extent{Width: size[0] * texel, Height: size[1], Depth: size[2]}
	return m.place(r)
}

// hostTexels returns the host's counterpart of a box of texels.
func hostTexels(texels memRegion, rowPitch, slicePitch uint64, host Address) memRegion {
	switch kind := texels.Object.Image.Kind; {
	case kind == memory.Image1DArray:
		rowPitch = pitched(region.Extent{Width: texels.Width, Height: 1, Depth: 1}, rowPitch, slicePitch).SlicePitch
		slicePitch = 0
	case !hasSlices(kind):
		require(slicePitch == 0, cl.INVALID_VALUE, "there is a slice pitch for an image that has no slices")
	}
	return hostRegion(host, pitched(texels.Extent, rowPitch, slicePitch))
}

// packedIn returns the place in a buffer of a tightly packed box of texels.
func packedIn(buffer *memObject, offset uint64, texels memRegion) memRegion {
	r := region.Packed(texels.Extent)
	r.Start = offset
	return buffer.place(r)
}

// EnqueueReadImage is clEnqueueReadImage.
func (a *API) EnqueueReadImage(
	h, image Handle, blocking uint32, origin, size *[3]uint64, rowPitch, slicePitch uint64, host Address, events Events,
) {
	q := lookup[*commandQueue](a, h)
	from := a.memIn(q, image).texels(origin, size)
	a.enqueueRead(q, cl.COMMAND_READ_IMAGE, blocking, hostTexels(from, rowPitch, slicePitch, host), from, events)
}

// EnqueueWriteImage is clEnqueueWriteImage.
func (a *API) EnqueueWriteImage(
	h, image Handle, blocking uint32, origin, size *[3]uint64, rowPitch, slicePitch uint64, host Address, events Events,
) {
	q := lookup[*commandQueue](a, h)
	to := a.memIn(q, image).texels(origin, size)
	a.enqueueWrite(q, cl.COMMAND_WRITE_IMAGE, blocking, to, hostTexels(to, rowPitch, slicePitch, host), events)
}

// EnqueueCopyImage is clEnqueueCopyImage.
func (a *API) EnqueueCopyImage(h, source, target Handle, sourceOrigin, targetOrigin, size *[3]uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	from, to := a.memIn(q, source), a.memIn(q, target)
	require(from.image().Format() == to.image().Format(), cl.IMAGE_FORMAT_MISMATCH, "the images differ in format")
	a.enqueueCopy(q, cl.COMMAND_COPY_IMAGE, cl.FALSE, to.texels(targetOrigin, size), from.texels(sourceOrigin, size), events)
}

// EnqueueCopyImageToBuffer is clEnqueueCopyImageToBuffer.
func (a *API) EnqueueCopyImageToBuffer(h, image, buffer Handle, origin, size *[3]uint64, offset uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	to := a.bufferIn(q, buffer)
	from := a.memIn(q, image).texels(origin, size)
	a.enqueueCopy(q, cl.COMMAND_COPY_IMAGE_TO_BUFFER, cl.FALSE, packedIn(to, offset, from), from, events)
}

// EnqueueCopyBufferToImage is clEnqueueCopyBufferToImage.
func (a *API) EnqueueCopyBufferToImage(h, buffer, image Handle, offset uint64, origin, size *[3]uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	from := a.bufferIn(q, buffer)
	to := a.memIn(q, image).texels(origin, size)
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER_TO_IMAGE, cl.FALSE, to, packedIn(from, offset, to), events)
}

// EnqueueFillImage is clEnqueueFillImage.
func (a *API) EnqueueFillImage(h, image Handle, color Address, origin, size *[3]uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	to := a.memIn(q, image).texels(origin, size)
	require(color != 0, cl.INVALID_VALUE, "the colour is NULL")
	var channels memory.Color
	if to.Object.Image.Order == cl.DEPTH {
		channels[0] = *hostptr.At[uint32](color)
	} else {
		channels = *hostptr.At[memory.Color](color)
	}
	layout := to.Object.Image.Format().Layout()
	texel := make([]byte, layout.Size)
	layout.Encode(texel, channels)
	a.enqueueFill(q, cl.COMMAND_FILL_IMAGE, to, texel, events)
}

// EnqueueMapImage is clEnqueueMapImage.
func (a *API) EnqueueMapImage(
	h, image Handle, blocking uint32, flags uint64, origin, size *[3]uint64, rowPitch, slicePitch *uint64, events Events,
) Address {
	q := lookup[*commandQueue](a, h)
	r := a.memIn(q, image).texels(origin, size)
	sliced := hasSlices(r.Object.Image.Kind)
	require(rowPitch != nil && (slicePitch != nil || !sliced), cl.INVALID_VALUE, "there is nowhere to put a pitch")
	store(rowPitch, uint64(r.Object.Image.RowPitch))
	if sliced {
		store(slicePitch, r.SlicePitch)
	} else {
		store(slicePitch, 0)
	}
	return a.enqueueMap(q, cl.COMMAND_MAP_IMAGE, blocking, flags, r, events)
}
