package cuda

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/plugins"
)

// replaceArrays turns a 3D copy's arrays into pitched memory, and its texels into bytes.
func (c *context) replaceArrays(p *cu.Memcpy3DParms) {
	var texel uint64
	replace := func(h cu.Handle, pitched *cu.PitchedPtr, position *cu.Pos) {
		if h == 0 {
			return
		}
		requireValue(pitched.Ptr == 0, "one side of the copy has both an array and a pointer")
		r := c.arrays.get(h)
		r.requireTexels(*position, p.Extent)
		requireValue(texel == 0 || texel == texelSize(r.format), "the two arrays have texels of different sizes")
		texel = texelSize(r.format)
		*pitched = r.pitched()
		position.X *= texel
	}
	replace(p.DstArray, &p.DstPtr, &p.DstPos)
	replace(p.SrcArray, &p.SrcPtr, &p.SrcPos)
	p.Extent.Width *= max(texel, 1)
}

func (r *array) requireTexels(position cu.Pos, size cu.Extent) {
	fits := func(start, length, limit uint64) bool { return region.MulAdd(start, 1, length) <= limit }
	has := r.texels()
	if !fits(position.X, size.Width, has.Width) || !fits(position.Y, size.Height, has.Height) || !fits(position.Z, size.Depth, has.Depth) {
		refuseBug(plugins.OutOfBounds, r.allocation, "copies %dx%dx%d texels at (%d,%d,%d) of an array of %dx%dx%d",
			size.Width, size.Height, size.Depth, position.X, position.Y, position.Z, has.Width, has.Height, has.Depth)
	}
}

// inArray returns the address and the pitch of a rectangle in an array. Its x and its width are in bytes.
func (a *API) inArray(h cu.Handle, x, y, width, height uint64) (cu.Address, uint64) {
	r := a.context().arrays.get(h)
	texel, pitch := texelSize(r.format), r.pitched().Pitch
	requireValue(x%texel == 0 && width%texel == 0, "the offset or the width is not a whole number of texels")
	r.requireTexels(cu.Pos{X: x / texel, Y: y}, cu.Extent{Width: width / texel, Height: height, Depth: 1})
	return r.address + cu.Address(y*pitch+x), pitch
}

// Memcpy2DToArray is cudaMemcpy2DToArray.
func (a *API) Memcpy2DToArray(h cu.Handle, x, y uint64, from cu.Address, fromPitch, width, height uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyHostToDevice)
	to, toPitch := a.inArray(h, x, y, width, height)
	a.Memcpy2D(to, toPitch, from, fromPitch, width, height, kind)
}

// Memcpy2DToArrayAsync is cudaMemcpy2DToArrayAsync.
func (a *API) Memcpy2DToArrayAsync(h cu.Handle, x, y uint64, from cu.Address, fromPitch, width, height uint64, kind cu.MemcpyKind,
	stream cu.Handle,
) {
	requireDirection(kind, cu.MemcpyHostToDevice)
	to, toPitch := a.inArray(h, x, y, width, height)
	a.Memcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, stream)
}

// Memcpy2DFromArray is cudaMemcpy2DFromArray.
func (a *API) Memcpy2DFromArray(to cu.Address, toPitch uint64, h cu.Handle, x, y, width, height uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyDeviceToHost)
	from, fromPitch := a.inArray(h, x, y, width, height)
	a.Memcpy2D(to, toPitch, from, fromPitch, width, height, kind)
}

// Memcpy2DFromArrayAsync is cudaMemcpy2DFromArrayAsync.
func (a *API) Memcpy2DFromArrayAsync(to cu.Address, toPitch uint64, h cu.Handle, x, y, width, height uint64, kind cu.MemcpyKind,
	stream cu.Handle,
) {
	requireDirection(kind, cu.MemcpyDeviceToHost)
	from, fromPitch := a.inArray(h, x, y, width, height)
	a.Memcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, stream)
}

// Memcpy2DArrayToArray is cudaMemcpy2DArrayToArray.
func (a *API) Memcpy2DArrayToArray(target cu.Handle, toX, toY uint64, source cu.Handle, x, y, width, height uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyDeviceToDevice)
	from, fromPitch := a.inArray(source, x, y, width, height)
	a.Memcpy2DToArray(target, toX, toY, from, fromPitch, width, height, kind)
}

// texelAt returns where a copy starts that runs on through an array's rows.
func (a *API) texelAt(h cu.Handle, x, y uint64) cu.Address {
	address, _ := a.inArray(h, x, y, 0, 1)
	return address
}

// MemcpyToArray is cudaMemcpyToArray.
func (a *API) MemcpyToArray(h cu.Handle, x, y uint64, from cu.Address, size uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyHostToDevice)
	a.Memcpy(a.texelAt(h, x, y), from, size, kind)
}

// MemcpyToArrayAsync is cudaMemcpyToArrayAsync.
func (a *API) MemcpyToArrayAsync(h cu.Handle, x, y uint64, from cu.Address, size uint64, kind cu.MemcpyKind, stream cu.Handle) {
	requireDirection(kind, cu.MemcpyHostToDevice)
	a.MemcpyAsync(a.texelAt(h, x, y), from, size, kind, stream)
}

// MemcpyFromArray is cudaMemcpyFromArray.
func (a *API) MemcpyFromArray(to cu.Address, h cu.Handle, x, y, size uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyDeviceToHost)
	a.Memcpy(to, a.texelAt(h, x, y), size, kind)
}

// MemcpyFromArrayAsync is cudaMemcpyFromArrayAsync.
func (a *API) MemcpyFromArrayAsync(to cu.Address, h cu.Handle, x, y, size uint64, kind cu.MemcpyKind, stream cu.Handle) {
	requireDirection(kind, cu.MemcpyDeviceToHost)
	a.MemcpyAsync(to, a.texelAt(h, x, y), size, kind, stream)
}

// MemcpyArrayToArray is cudaMemcpyArrayToArray.
func (a *API) MemcpyArrayToArray(target cu.Handle, toX, toY uint64, source cu.Handle, x, y, size uint64, kind cu.MemcpyKind) {
	requireDirection(kind, cu.MemcpyDeviceToDevice)
	a.Memcpy(a.texelAt(target, toX, toY), a.texelAt(source, x, y), size, kind)
}
