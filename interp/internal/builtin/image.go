package builtin

// An image's format, and often its sampler, are known only at run time, but are the same in all
// lanes. So an expansion is arithmetic on columns, steered by scalars: shifts, masks and limits that
// come from memory.Layout, and a few branches on which all lanes agree. Each texel is reached by one
// ordinary load or store, which is what gets it checked.

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

func imageFunction(name string) Entry {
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
		return refused(noMipmaps)
	case "get_image_num_samples":
		return refused(noMultisampling)
	}
	return nil
}

const (
	noMipmaps       = "mipmapped images (cl_khr_mipmap_image) are not supported"
	noMultisampling = "multisampled images (cl_khr_gl_msaa_sharing) are not supported"
)

func samplerInitializer(c *Call) []emit.Value {
	if bits, known := c.integer(0).Constant(); known {
		return []emit.Value{c.Bits(c.resultType(), bits)}
	}
	return []emit.Value{c.Bitcast(c.integer(0), c.resultType())}
}

func imageQuery(property code.Property) Entry {
	return func(c *Call) []emit.Value { return c.integerResult(c.Inspect(c.pointer(0), property)) }
}

func imageDimensions(c *Call) []emit.Value {
	im := c.image()
	c.fits(len(c.Result) == 2 || len(c.Result) == 4)
	return []emit.Value{im.extent(0), im.extent(1), im.extent(2), im.int(0)}[:len(c.Result)]
}

// imageCall is a call whose first argument is an image.
type imageCall struct {
	*Call
	ImageType
	object emit.Value
}

func (c *Call) image() imageCall {
	if strings.Contains(c.param(0).Named, "msaa") {
		refused(noMultisampling)(c)
	}
	t, ok := c.param(0).Image()
	c.fits(ok)
	return imageCall{c, t, c.pointer(0)}
}

func (im imageCall) int(n int64) emit.Value { return im.Int(emit.I32, n) }

func (im imageCall) property(p code.Property) emit.Value {
	return im.Resize(im.Inspect(im.object, p), emit.I32, false)
}

// extent returns the number of texels along an axis. An array's layers come after its other axes.
func (im imageCall) extent(axis int) emit.Value {
	if im.isLayer(axis) {
		return im.property(code.ImageLayers)
	}
	return im.property(code.ImageWidth + code.Property(axis))
}

func (im imageCall) isLayer(axis int) bool { return im.Kind.IsArray() && axis == im.Kind.Dimensions() }

// pitch returns the bytes between neighbours along an axis, as an I64.
func (im imageCall) pitch(axis int) emit.Value {
	if im.isLayer(axis) {
		axis = 2
	}
	return im.Inspect(im.object, [...]code.Property{code.ImageTexelSize, code.ImageRowPitch, code.ImageSlicePitch}[axis])
}

// coordinates returns the elements of an argument that the image uses, having reported undefined ones.
func (im imageCall) coordinates(arg int) []emit.Value {
	at := im.Args[arg][:im.Kind.Coordinates():len(im.Args[arg])]
	im.fits(at[0].Type == emit.I32 || at[0].Type == emit.F32)
	im.Use(plugins.UseAddress, at...)
	return mapScalars(at, im.Freeze)
}

func (im imageCall) outside(at []emit.Value) emit.Value {
	inside := im.Bool(true)
	for axis, i := range at {
		inside = im.And(inside, im.Less(i, im.extent(axis), false))
	}
	return im.Not(inside)
}

// texelPointer returns a pointer to a texel. For one outside the image it is out of bounds, with the
// coordinates in its offset as memory.Image.Coordinates expects them.
func (im imageCall) texelPointer(at []emit.Value) emit.Value {
	sum := im.Int(emit.I64, 0)
	for axis, i := range at {
		sum = im.Add(sum, im.Mul(im.Resize(i, emit.I64, true), im.pitch(axis)))
	}
	offset := im.NewVar(sum)
	im.If(im.outside(at), func() {
		bits := im.Kind.StrayBits()
		stray, largest := im.Int(emit.I64, memory.StrayOffset), im.int(1<<(bits-1)-1)
		for axis, i := range at {
			field := im.Resize(im.clamp(i, im.Not(largest), largest), emit.IntType(bits), false)
			stray = im.Or(stray, im.ShiftLeft(im.Resize(field, emit.I64, false), axis*bits))
		}
		im.Set(offset, stray)
	}, nil)
	return im.Offset(im.object, im.Get(offset), 1)
}

func (im imageCall) clamp(x, low, high emit.Value) emit.Value {
	return im.Min(im.Max(x, low, true), high, true)
}

// trapIf ends the work-items where a condition holds, with a message that describes an I32.
func (im imageCall) trapIf(condition, subject emit.Value, describe func(uint32) string) {
	name := im.Name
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
func (im imageCall) colorType() emit.Type {
	_, suffix, _ := strings.Cut(im.Name, "_image")
	t, first, last := emit.F32, memory.EncodingUnorm, memory.EncodingFloat
	switch suffix {
	case "h":
		t, last = emit.F16, memory.EncodingHalf
	case "i":
		t, first, last = emit.I32, memory.EncodingSigned, memory.EncodingSigned
		if ir.Of(im.Program).SPIRV { // the "ui" functions come back from it under this name too
			last = memory.EncodingUnsigned
		}
	case "ui":
		t, first, last = emit.I32, memory.EncodingUnsigned, memory.EncodingUnsigned
	}
	unsuited := im.Less(im.int(int64(last-first)), im.Sub(im.layout(layoutEncoding, 0), im.int(int64(first))), false)
	function := strings.TrimSuffix(im.Name, suffix)
	im.trapIf(unsuited, im.format(), func(format uint32) string {
		f := unpackFormat(uint64(format))
		if !f.Valid() {
			return "is given something that is not an image"
		}
		suited := [...]string{"f", "f", "f", "f", "i", "ui"}[f.Layout().Encoding]
		return fmt.Sprintf("is undefined for an image of channel type CL_%v: use %s%s", f.Type, function, suited)
	})
	return t
}

func writeImage(c *Call) []emit.Value {
	im := c.image()
	if len(c.Args) == 4 {
		refused(noMipmaps)(c)
	}
	c.arity(3)
	at, color := im.coordinates(1), c.Args[2]
	t := im.colorType()
	c.fits(at[0].Type == emit.I32 && color[0].Type == t && len(color) == im.components())
	if t == emit.F16 {
		color = mapScalars(color, func(x emit.Value) emit.Value { return c.FloatCast(x, emit.F32) })
	}
	im.storeTexel(im.texelPointer(at), color)
	return nil
}

// components returns the length of the function's colour.
func (im imageCall) components() int {
	if im.Depth {
		return 1
	}
	return 4
}

// variables returns n variables that start with one value.
func (im imageCall) variables(n int, initial emit.Value) []emit.Var {
	vars := make([]emit.Var, n)
	for i := range vars {
		vars[i] = im.NewVar(initial)
	}
	return vars
}

func (im imageCall) values(vars []emit.Var) []emit.Value {
	values := make([]emit.Value, len(vars))
	for i, v := range vars {
		values[i] = im.Get(v)
	}
	return values
}

// setting returns the arm of a branch that gives each variable the value for its index.
func (im imageCall) setting(vars []emit.Var, value func(i int) emit.Value) func() {
	return func() {
		for i, v := range vars {
			im.Set(v, value(i))
		}
	}
}

// changeAllIf returns values as change leaves them where a condition holds, and untouched elsewhere.
func (im imageCall) changeAllIf(condition emit.Value, values []emit.Value, change func([]emit.Var)) []emit.Value {
	vars := mapScalars(values, im.NewVar)
	im.If(condition, func() { change(vars) }, nil)
	return im.values(vars)
}

// changeIf is changeAllIf for a change to each value on its own.
func (im imageCall) changeIf(condition emit.Value, values []emit.Value, change func(int, emit.Value) emit.Value) []emit.Value {
	return im.changeAllIf(condition, values, func(vars []emit.Var) {
		im.setting(vars, func(i int) emit.Value { return change(i, values[i]) })()
	})
}
