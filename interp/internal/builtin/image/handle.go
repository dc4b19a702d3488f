package image

// CUDA's texture and surface objects are handles: the addresses of objects that are images.

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// FindHeaderFunction finds what oclsim/textures.h calls, by its name after "__oclsim_image_".
func FindHeaderFunction(name string) call.Entry {
	switch name {
	case "fetch":
		return fetchElement
	case "gather":
		return gatherTexels
	case "sample":
		return sampleTexture
	case "level":
		return levelOfDetail
	case "load":
		return loadSurface
	case "store":
		return storeSurface
	}
	return nil
}

// A shape is what a function takes its image to be. A cube's faces are layers.
type shape struct {
	kind   memory.ImageKind
	isCube bool
}

// shapes is indexed by cudaTextureType1D and its kin. To a GPU, an image of one dimension is one row
// of two, so a filter blends it with the border above.
var shapes = map[uint64]shape{
	0x01: {kind: memory.Image2D},
	0x02: {kind: memory.Image2D},
	0x03: {kind: memory.Image3D},
	0xf1: {kind: memory.Image1DArray},
	0xf2: {kind: memory.Image2DArray},
	0x0c: {kind: memory.Image2DArray, isCube: true},
	0xfc: {kind: memory.Image2DArray, isCube: true},
}

func shapeArg(c *call.Call, i int) shape {
	s, known := shapes[c.Immediate(i)]
	c.Require(known)
	return s
}

// placeArg returns an argument that says where to read or write, having reported it if it is undefined.
func placeArg(c *call.Call, i int, t emit.Type) emit.Value {
	x := c.Scalar(i, call.Only(t))
	c.Use(plugins.UseAddress, x)
	return c.Freeze(x)
}

func imageAt(c *call.Call, address emit.Value, kind memory.ImageKind) image {
	object := c.Bitcast(address, emit.Type{Kind: emit.Pointer, Bits: 64, Space: memory.Global})
	return image{Call: c, ImageType: mangling.ImageType{Kind: kind}, object: object, components: 4}
}

// handleArg returns the image of the first argument, and ends the work-items for which that is no
// texture, or no surface, as wanted.
func handleArg(c *call.Call, kind memory.ImageKind, wantTexture bool) image {
	im := imageAt(c, placeArg(c, 0, emit.I64), kind)
	fits := im.NonZero(im.property(code.TextureLevels))
	message := "the handle is not that of a texture object"
	if !wantTexture {
		fits = im.And(im.Not(fits), im.NonZero(im.property(code.ImageWidth)))
		message = "the handle is not that of a surface object"
	}
	im.TrapIf(im.Not(fits), message)
	return im
}

// texelResult returns up to four I32 values as the header's texel.
func texelResult(c *call.Call, words []emit.Value) []emit.Value {
	return c.Reinterpret(words, emit.I32, 4)
}
