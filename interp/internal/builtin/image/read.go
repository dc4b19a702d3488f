package image

// Reads follow the formulas in "Image Addressing and Filtering" of the OpenCL C specification.

import (
	"fmt"
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A reader is an image with the sampler through which a call reads it.
type reader struct {
	image
	sampler emit.Value // an I32
	color   emit.Type  // F32 or I32
}

func readImage(c *call.Call) []emit.Value {
	r := reader{image: imageArg(c), color: emit.F32}
	if len(c.Args) == 4 || len(c.Args) == 5 {
		c.Refuse(noMipmaps)
	}
	if len(c.Args) == 2 {
		r.sampler = r.int(int64(memory.AddressNone | memory.FilterNearest))
	} else {
		c.Arity(3)
		r.sampler = c.Bitcast(c.Scalar(1, call.Anything), emit.I32)
	}
	at := r.coordinates(len(c.Args) - 1)
	t := r.colorType()
	if t == emit.I32 {
		r.color = t
	}
	r.checkSampler(at[0].Type)
	if layer := r.Kind.Dimensions(); r.Kind.IsArray() {
		if at[layer].Type == emit.F32 {
			at[layer] = c.ToInt(c.RoundEven(at[layer]), emit.I32, true)
		}
		at[layer] = r.clampToExtent(layer, at[layer])
	}
	var color []emit.Value
	if at[0].Type == emit.I32 {
		color = r.fetch(r.clampToEdge(at), r.addresses(memory.AddressClamp))
	} else {
		color = r.sample(at)
	}
	if t == emit.F16 {
		color = numeric.CastFloats(c, color, t)
	}
	return color
}

func (r reader) samplerHas(mask, value memory.Sampler) emit.Value {
	return r.Equal(r.And(r.sampler, r.int(int64(mask))), r.int(int64(value)))
}

func (r reader) addresses(mode memory.Sampler) emit.Value {
	return r.samplerHas(memory.AddressMask, mode)
}

func (r reader) normalized() emit.Value {
	return r.samplerHas(memory.NormalizedCoords, memory.NormalizedCoords)
}

func (r reader) linear() emit.Value { return r.samplerHas(memory.FilterLinear, memory.FilterLinear) }

func (r reader) repeats() emit.Value {
	return r.Or(r.addresses(memory.AddressRepeat), r.addresses(memory.AddressMirroredRepeat))
}

// checkSampler ends the work-items whose sampler makes the read undefined.
func (r reader) checkSampler(coordinate emit.Type) {
	integerCoordinates := coordinate == emit.I32
	integerColor := r.color == emit.I32
	undefined := r.And(r.repeats(), r.Not(r.normalized()))
	if integerCoordinates {
		undefined = r.Or(undefined, r.normalized())
	}
	if integerCoordinates || integerColor {
		undefined = r.Or(undefined, r.linear())
	}
	r.trapDescribing(undefined, r.Name, r.sampler, func(bits uint32) string {
		s := memory.Sampler(bits)
		why := "repeating needs normalised coordinates"
		switch {
		case integerCoordinates:
			why = "integer coordinates cannot be normalised, repeated or filtered linearly"
		case integerColor && s&memory.FilterLinear != 0:
			why = "integers cannot be filtered linearly"
		}
		return fmt.Sprintf("is undefined with the sampler %v: %s", s, why)
	})
}

// sample reads at float coordinates. A layer among them is already an integer.
func (r reader) sample(at []emit.Value) []emit.Value {
	axes := r.Kind.Dimensions()
	linear := r.And(r.linear(), r.Bool(r.color == emit.F32))
	float := func(x float64) emit.Value { return r.Float(emit.F32, x) }
	fractions := make([]emit.Value, axes)
	within := linear
	for axis, s := range r.fold(at[:axes]) {
		size := r.ToFloat(r.extent(axis), emit.F32, true)
		u := r.Mul(s, r.Select(r.normalized(), size, float(1)))
		within = r.And(within, r.And(r.Compare(ir.OGE, u, float(0)), r.Compare(ir.OLE, u, size)))
		u = r.Sub(u, r.Select(linear, float(0.5), float(0)))
		fractions[axis] = r.Sub(u, r.Floor(u))
		at[axis] = r.Min(r.ToInt(r.Floor(u), emit.I32, true), r.int(math.MaxInt32-1), true)
	}
	// With no addressing mode it is the coordinate that must be inside: a filter may still overhang.
	bordered := r.Or(r.addresses(memory.AddressClamp), within)
	if filtered, known := linear.Constant(); known && filtered == 0 {
		return r.fetch(r.clampToEdge(r.wrap(at)), bordered)
	}
	return r.filter(at, fractions, linear, bordered)
}

// filter sums the texels round a point, each weighted by its nearness. The bits of tap say on which
// axes a texel is the second. Where linear is false, the first is taken as it is.
func (r reader) filter(at, fractions []emit.Value, linear, bordered emit.Value) []emit.Value {
	one := r.Float(emit.F32, 1)
	sum := newVars(r.Call, r.components, r.Neg(r.Float(emit.F32, 0)))
	taps := r.Select(linear, r.int(1<<len(fractions)), r.int(1))
	r.Repeat(taps, func(tap emit.Value) {
		texel := slices.Clone(at)
		weight := one
		for axis, fraction := range fractions {
			step := r.And(r.ShiftRight(tap, axis, false), r.int(1))
			texel[axis] = r.Add(at[axis], step)
			weight = r.Mul(weight, r.Select(r.NonZero(step), fraction, r.Sub(one, fraction)))
		}
		for i, x := range r.fetch(r.clampToEdge(r.wrap(texel)), bordered) {
			r.Set(sum[i], r.Select(linear, r.MulAdd(weight, x, r.Get(sum[i])), x))
		}
	})
	return scalars.Map(sum, r.Get)
}

// fold brings the coordinates of a repeating sampler to between 0 and 1.
func (r reader) fold(at []emit.Value) []emit.Value {
	at = changeIf(r.Call, r.addresses(memory.AddressRepeat), at, func(_ int, s emit.Value) emit.Value { return r.Sub(s, r.Floor(s)) })
	return changeIf(r.Call, r.addresses(memory.AddressMirroredRepeat), at, func(_ int, s emit.Value) emit.Value {
		half := r.RoundEven(r.Mul(s, r.Float(emit.F32, 0.5)))
		return r.Abs(r.Sub(s, r.Add(half, half)))
	})
}

// wrap takes an index just past one edge round to the other, if the sampler repeats.
func (r reader) wrap(at []emit.Value) []emit.Value {
	return changeIf(r.Call, r.addresses(memory.AddressRepeat), at, r.wrapIndex)
}

func (im image) wrapIndex(axis int, i emit.Value) emit.Value {
	size := im.extent(axis)
	return im.Select(im.Less(i, im.int(0), true), im.Add(i, size), im.Select(im.Less(i, size, true), i, im.Sub(i, size)))
}

// clampToEdge moves indices into the image, if the sampler clamps to the edge or mirrors.
func (r reader) clampToEdge(at []emit.Value) []emit.Value {
	clamps := r.Or(r.addresses(memory.AddressClampToEdge), r.addresses(memory.AddressMirroredRepeat))
	return changeIf(r.Call, clamps, at, r.clampToExtent)
}

// fetch reads a texel. Outside the image it gives the border colour where bordered is true, and is
// out of bounds elsewhere.
func (r reader) fetch(at []emit.Value, bordered emit.Value) []emit.Value {
	color := newVars(r.Call, r.components, r.Bits(r.color, 0))
	if !r.Depth {
		r.Set(color[alpha], r.Bitcast(r.texels().layout(layoutBorderAlpha, 0), r.color))
	}
	r.If(r.Not(r.And(bordered, r.outside(at))), func() {
		for i, x := range r.texels().load(r.texelPointer(at), r.color) {
			r.Set(color[i], x)
		}
	}, nil)
	return scalars.Map(color, r.Get)
}
