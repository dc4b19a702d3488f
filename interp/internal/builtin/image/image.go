// Package image has OpenCL's functions on images and samplers, and CUDA's on textures and surfaces.
//
// An image's format, and often its sampler, are known only at run time, but are the same in all
// lanes. So an expansion is arithmetic on columns, steered by scalars: shifts, masks and limits that
// come from memory.Layout, and a few branches on which all lanes agree. Each texel is reached by one
// ordinary load or store, which is what gets it checked.
package image

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Find finds a function by its name.
func Find(name string) call.Entry {
	switch name {
	case "__translate_sampler_initializer":
		return samplerInitializer
	case "read_imagef", "read_imageh", "read_imagei", "read_imageui":
		return readImage
	case "write_imagef", "write_imageh", "write_imagei", "write_imageui":
		return writeImage
	case "get_image_width":
		return imageQuery(code.ImageWidth)
	case "get_image_height":
		return imageQuery(code.ImageHeight)
	case "get_image_depth":
		return imageQuery(code.ImageDepth)
	case "get_image_array_size":
		return imageQuery(code.ImageLayers)
	case "get_image_channel_order":
		return imageQuery(code.ImageOrder)
	case "get_image_channel_data_type":
		return imageQuery(code.ImageType)
	case "get_image_dim":
		return imageDimensions
	case "get_image_num_mip_levels":
		return call.Refused(noMipmaps)
	case "get_image_num_samples":
		return call.Refused(noMultisampling)
	}
	return nil
}

const (
	noMipmaps       = "mipmapped images (cl_khr_mipmap_image) are not supported"
	noMultisampling = "multisampled images (cl_khr_gl_msaa_sharing) are not supported"
)

// samplerInitializer turns a sampler's bits into a sampler, which is a pointer with that address.
func samplerInitializer(c *call.Call) []emit.Value {
	flags := c.Integer(0)
	t := c.ResultType(call.Anything)
	if constant, known := flags.Constant(); known {
		return []emit.Value{c.Bits(t, constant)}
	}
	return []emit.Value{c.Bitcast(flags, t)}
}

func imageQuery(property code.Property) call.Entry {
	return func(c *call.Call) []emit.Value { return c.IntegerResult(c.Inspect(c.Pointer(0), property)) }
}

func imageDimensions(c *call.Call) []emit.Value {
	im := imageArg(c)
	c.Require(len(c.Result) == 2 || len(c.Result) == 4)
	return []emit.Value{im.extent(0), im.extent(1), im.extent(2), im.int(0)}[:len(c.Result)]
}

// An image is the first argument of a call, for which it builds arithmetic on coordinates.
type image struct {
	*call.Call
	mangling.ImageType
	object     emit.Value
	components int // of the function's colour
}

func imageArg(c *call.Call) image {
	if strings.Contains(c.Param(0).Named, "msaa") {
		c.Refuse(noMultisampling)
	}
	t, ok := c.Param(0).Image()
	c.Require(ok)
	im := image{Call: c, ImageType: t, object: c.Pointer(0), components: 4}
	if t.Depth {
		im.components = 1
	}
	return im
}

func (im image) int(n int64) emit.Value { return im.Int(emit.I32, n) }

func (im image) property(p code.Property) emit.Value {
	return im.Resize(im.Inspect(im.object, p), emit.I32, false)
}

// extent returns the number of texels along an axis. An array's layers come after its other axes.
func (im image) extent(axis int) emit.Value {
	if im.isLayer(axis) {
		return im.property(code.ImageLayers)
	}
	return im.property([...]code.Property{code.ImageWidth, code.ImageHeight, code.ImageDepth}[axis])
}

func (im image) isLayer(axis int) bool { return im.Kind.IsArray() && axis == im.Kind.Dimensions() }

// pitch returns the bytes between neighbours along an axis, as an I64.
func (im image) pitch(axis int) emit.Value {
	if im.isLayer(axis) {
		return im.Inspect(im.object, code.ImageSlicePitch)
	}
	return im.Inspect(im.object, [...]code.Property{code.ImageTexelSize, code.ImageRowPitch, code.ImageSlicePitch}[axis])
}

// coordinates returns the elements of an argument that the image uses, having reported undefined ones.
func (im image) coordinates(arg int) []emit.Value {
	at := im.Vector(arg, func(t emit.Type) bool { return t == emit.I32 || t == emit.F32 })
	im.Require(len(at) >= im.Kind.Coordinates())
	at = at[:im.Kind.Coordinates()]
	im.Use(plugins.UseAddress, at...)
	return scalars.Map(at, im.Freeze)
}

func (im image) outside(at []emit.Value) emit.Value {
	inside := im.Bool(true)
	for axis, i := range at {
		inside = im.And(inside, im.Less(i, im.extent(axis), false))
	}
	return im.Not(inside)
}

// texelPointer returns a pointer to a texel. For one outside the image it is out of bounds, with the
// coordinates in its offset as memory.Image.Coordinates expects them.
func (im image) texelPointer(at []emit.Value) emit.Value {
	return im.pointerOrStray(im.offset(at), im.outside(at), at)
}

// offset returns where a texel starts, as an I64.
func (im image) offset(at []emit.Value) emit.Value {
	sum := im.Int(emit.I64, 0)
	for axis, i := range at {
		sum = im.Add(sum, im.Mul(im.Resize(i, emit.I64, true), im.pitch(axis)))
	}
	return sum
}

// pointerOrStray returns a pointer with an offset or, where an I1 is true, to a texel that is out of bounds.
func (im image) pointerOrStray(inside, isOutside emit.Value, at []emit.Value) emit.Value {
	offset := im.NewVar(inside)
	im.If(isOutside, func() {
		bits := im.Kind.StrayBits()
		stray := im.Int(emit.I64, memory.StrayOffset)
		largest := im.int(1<<(bits-1) - 1)
		for axis, i := range at {
			field := im.Resize(im.clamp(i, im.Not(largest), largest), emit.IntType(bits), false)
			stray = im.Or(stray, im.ShiftLeft(im.Resize(field, emit.I64, false), axis*bits))
		}
		im.Set(offset, stray)
	}, nil)
	return im.Offset(im.object, im.Get(offset), 1)
}

func (im image) clamp(x, low, high emit.Value) emit.Value {
	return numeric.Clamp(im.Call, x, low, high, true)
}

func (im image) lastIndex(axis int) emit.Value { return im.Sub(im.extent(axis), im.int(1)) }

func (im image) clampToExtent(axis int, i emit.Value) emit.Value {
	return im.clamp(i, im.int(0), im.lastIndex(axis))
}

// trapDescribing is TrapIf with a message that starts with a name, and goes on to describe an I32.
func (im image) trapDescribing(condition emit.Value, name string, subject emit.Value, describe func(uint32) string) {
	im.If(condition, func() {
		im.Native(func(ctx code.Context) {
			for lane := range ctx.Lanes().All() {
				ctx.Trap(lane, name+" "+describe(uint32(ctx.Arg(0, lane))))
			}
		}, nil, subject)
	}, nil)
}

// colorType returns the type of colour that the function's name asks for, and ends the work-items
// whose image has a channel type for which the specification leaves the function undefined.
func (im image) colorType() emit.Type {
	_, suffix, _ := strings.Cut(im.Name, "_image")
	color := colorKinds[suffix]
	if suffix == "i" && ir.Of(im.Program).SPIRV { // the "ui" functions come back from it under this name too
		color.encodings |= 1 << memory.EncodingUnsigned
	}
	function := strings.TrimSuffix(im.Name, suffix)
	texels := im.texels()
	im.trapDescribing(im.Not(texels.encodedAsOneOf(color.encodings)), im.Name, texels.format(), func(format uint32) string {
		f := unpackFormat(uint64(format))
		if !f.Valid() {
			return "is given something that is not an image"
		}
		return fmt.Sprintf("is undefined for an image of channel type CL_%v: use %s%s", f.Type, function, suitedSuffix(f.Layout().Encoding))
	})
	return color.t
}

// encodings is a set, with a bit for each memory.Encoding.
type encodings uint32

const halfEncodings encodings = 1<<memory.EncodingUnorm | 1<<memory.EncodingSnorm | 1<<memory.EncodingHalf

// colorKinds has, for each suffix of a function's name, its type of colour and the images that it suits.
var colorKinds = map[string]struct {
	t         emit.Type
	encodings encodings
}{
	"f":  {emit.F32, halfEncodings | 1<<memory.EncodingFloat},
	"h":  {emit.F16, halfEncodings},
	"i":  {emit.I32, 1 << memory.EncodingSigned},
	"ui": {emit.I32, 1 << memory.EncodingUnsigned},
}

func suitedSuffix(e memory.Encoding) string {
	switch e {
	case memory.EncodingSigned:
		return "i"
	case memory.EncodingUnsigned:
		return "ui"
	}
	return "f"
}

func writeImage(c *call.Call) []emit.Value {
	im := imageArg(c)
	if len(c.Args) == 4 {
		c.Refuse(noMipmaps)
	}
	c.Arity(3)
	at := im.coordinates(1)
	t := im.colorType()
	color := c.Vector(2, call.Only(t))
	c.Require(at[0].Type == emit.I32 && len(color) == im.components)
	if t == emit.F16 {
		color = numeric.CastFloats(c, color, emit.F32)
	}
	im.texels().store(im.texelPointer(at), color)
	return nil
}
