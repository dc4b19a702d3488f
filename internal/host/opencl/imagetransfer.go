package opencl

import (
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

// texels returns a box of an image's texels. The layers of a 1D array are its second coordinate
// in the API, so they are the region's rows.
func (m *memObject) texels(origin, size *[3]uint64) region {
	image := m.image()
	requireBox(origin, size)
	bounds := extent{uint64(image.Width), uint64(image.Height), uint64(image.Depth * image.Layers)}
	r := region{rowPitch: uint64(image.RowPitch), slicePitch: uint64(image.SlicePitch)}
	if image.Kind == memory.Image1DArray {
		bounds[1], bounds[2], r.rowPitch = bounds[2], 1, r.slicePitch
	}
	for d, bound := range bounds {
		if size[d] == 0 || origin[d] >= bound || size[d] > bound-origin[d] {
			refuse(cl.INVALID_VALUE, "a region of %v at %v is empty or does not fit in %v, whose extents are %v", *size, *origin, m, bounds)
		}
	}
	texel := uint64(image.TexelSize())
	r.start, r.extent = origin[0]*texel+origin[1]*r.rowPitch+origin[2]*r.slicePitch, extent{size[0] * texel, size[1], size[2]}
	return r.in(m)
}

// hostTexels returns the host's counterpart of a box of texels.
func hostTexels(texels region, rowPitch, slicePitch uint64, host Address) region {
	switch kind := texels.data.Image.Kind; {
	case kind == memory.Image1DArray:
		rowPitch = pitched(extent{texels.extent[0], 1, 1}, rowPitch, slicePitch).slicePitch
		slicePitch = 0
	case !hasSlices(kind):
		require(slicePitch == 0, cl.INVALID_VALUE, "there is a slice pitch for an image that has no slices")
	}
	return pitched(texels.extent, rowPitch, slicePitch).at(host)
}

// packedIn returns the place in a buffer of a tightly packed box of texels.
func packedIn(buffer *memObject, offset uint64, texels region) region {
	r := pitched(texels.extent, 0, 0)
	r.start = offset
	return r.in(buffer)
}

// EnqueueReadImage is clEnqueueReadImage.
func (a *API) EnqueueReadImage(h, image Handle, blocking uint32, origin, size *[3]uint64, rowPitch, slicePitch uint64, host Address, events Events) {
	q := lookup[*queue](a, h)
	from := a.memIn(q, image).texels(origin, size)
	a.enqueueRead(q, cl.COMMAND_READ_IMAGE, blocking, hostTexels(from, rowPitch, slicePitch, host), from, events)
}

// EnqueueWriteImage is clEnqueueWriteImage.
func (a *API) EnqueueWriteImage(h, image Handle, blocking uint32, origin, size *[3]uint64, rowPitch, slicePitch uint64, host Address, events Events) {
	q := lookup[*queue](a, h)
	to := a.memIn(q, image).texels(origin, size)
	a.enqueueWrite(q, cl.COMMAND_WRITE_IMAGE, blocking, to, hostTexels(to, rowPitch, slicePitch, host), events)
}

// EnqueueCopyImage is clEnqueueCopyImage.
func (a *API) EnqueueCopyImage(h, source, target Handle, sourceOrigin, targetOrigin, size *[3]uint64, events Events) {
	q := lookup[*queue](a, h)
	from, to := a.memIn(q, source), a.memIn(q, target)
	require(from.image().Order == to.image().Order && from.image().Type == to.image().Type, cl.IMAGE_FORMAT_MISMATCH, "the images differ in format")
	a.enqueueCopy(q, cl.COMMAND_COPY_IMAGE, cl.FALSE, to.texels(targetOrigin, size), from.texels(sourceOrigin, size), events)
}

// EnqueueCopyImageToBuffer is clEnqueueCopyImageToBuffer.
func (a *API) EnqueueCopyImageToBuffer(h, image, buffer Handle, origin, size *[3]uint64, offset uint64, events Events) {
	q := lookup[*queue](a, h)
	to := a.bufferIn(q, buffer)
	from := a.memIn(q, image).texels(origin, size)
	a.enqueueCopy(q, cl.COMMAND_COPY_IMAGE_TO_BUFFER, cl.FALSE, packedIn(to, offset, from), from, events)
}

// EnqueueCopyBufferToImage is clEnqueueCopyBufferToImage.
func (a *API) EnqueueCopyBufferToImage(h, buffer, image Handle, offset uint64, origin, size *[3]uint64, events Events) {
	q := lookup[*queue](a, h)
	from := a.bufferIn(q, buffer)
	to := a.memIn(q, image).texels(origin, size)
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER_TO_IMAGE, cl.FALSE, to, packedIn(from, offset, to), events)
}

// EnqueueFillImage is clEnqueueFillImage.
func (a *API) EnqueueFillImage(h, image Handle, color Address, origin, size *[3]uint64, events Events) {
	q := lookup[*queue](a, h)
	to := a.memIn(q, image).texels(origin, size)
	require(color != 0, cl.INVALID_VALUE, "the colour is NULL")
	var channels memory.Color
	if to.data.Image.Order == cl.DEPTH {
		channels[0] = *(*uint32)(color.pointer())
	} else {
		channels = *(*memory.Color)(color.pointer())
	}
	layout := to.data.Image.Format().Layout()
	texel := make([]byte, layout.Size)
	layout.Encode(texel, channels)
	a.enqueueFill(q, cl.COMMAND_FILL_IMAGE, to, texel, events)
}

// EnqueueMapImage is clEnqueueMapImage.
func (a *API) EnqueueMapImage(h, image Handle, blocking uint32, flags uint64, origin, size *[3]uint64, rowPitch, slicePitch *uint64, events Events) Address {
	q := lookup[*queue](a, h)
	r := a.memIn(q, image).texels(origin, size)
	sliced := hasSlices(r.data.Image.Kind)
	require(rowPitch != nil && (slicePitch != nil || !sliced), cl.INVALID_VALUE, "there is nowhere to put a pitch")
	store(rowPitch, uint64(r.data.Image.RowPitch))
	if store(slicePitch, 0); sliced {
		*slicePitch = r.slicePitch
	}
	return a.enqueueMap(q, cl.COMMAND_MAP_IMAGE, blocking, flags, r, events)
}
