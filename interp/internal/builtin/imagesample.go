package builtin

// Reads follow the formulas in "Image Addressing and Filtering" of the OpenCL C specification.

import (
	"fmt"
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// imageRead is a call that reads an image.
type imageRead struct {
	imageCall
	sampler emit.Value // an I32
	color   emit.Type  // F32 or I32
}

func readImage(c *Call) []emit.Value {
	r := imageRead{imageCall: c.image(), color: emit.F32}
	switch len(c.Args) {
	case 2:
		r.sampler = r.int(int64(memory.AddressNone | memory.FilterNearest))
	case 3:
		r.sampler = c.Bitcast(c.scalar(1), emit.I32)
	case 4, 5:
		refused(noMipmaps)(c)
	default:
		c.misfit()
	}
	at, t := r.coordinates(len(c.Args)-1), r.colorType()
	if t == emit.I32 {
		r.color = t
	}
	r.checkSampler(at[0].Type)
	if layer := r.Kind.Dimensions(); r.Kind.IsArray() {
		if at[layer].Type == emit.F32 {
			at[layer] = c.ToInt(c.RoundEven(at[layer]), emit.I32, true)
		}
		at[layer] = r.clamp(at[layer], r.int(0), c.Sub(r.extent(layer), r.int(1)))
	}
	var color []emit.Value
	if at[0].Type == emit.I32 {
		color = r.fetch(r.clampToEdge(at), r.addresses(memory.AddressClamp))
	} else {
		color = r.sample(at)
	}
	if t == emit.F16 {
		color = mapScalars(color, func(x emit.Value) emit.Value { return c.FloatCast(x, t) })
	}
	return color
}

func (r imageRead) samplerHas(mask, value memory.Sampler) emit.Value {
	return r.Equal(r.And(r.sampler, r.int(int64(mask))), r.int(int64(value)))
}

func (r imageRead) addresses(mode memory.Sampler) emit.Value {
	return r.samplerHas(memory.AddressMask, mode)
}

func (r imageRead) normalized() emit.Value {
	return r.samplerHas(memory.NormalizedCoords, memory.NormalizedCoords)
}

func (r imageRead) linear() emit.Value { return r.samplerHas(memory.FilterLinear, memory.FilterLinear) }

func (r imageRead) repeats() emit.Value {
	return r.Or(r.addresses(memory.AddressRepeat), r.addresses(memory.AddressMirroredRepeat))
}

// checkSampler ends the work-items whose sampler makes the read undefined.
func (r imageRead) checkSampler(coordinate emit.Type) {
	integerCoordinates, integerColor := coordinate == emit.I32, r.color == emit.I32
	undefined := r.And(r.repeats(), r.Not(r.normalized()))
	if integerCoordinates {
		undefined = r.Or(undefined, r.normalized())
	}
	if integerCoordinates || integerColor {
		undefined = r.Or(undefined, r.linear())
	}
	r.trapIf(undefined, r.sampler, func(bits uint32) string {
		s, why := memory.Sampler(bits), "repeating needs normalised coordinates"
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
func (r imageRead) sample(at []emit.Value) []emit.Value {
	axes, linear := r.Kind.Dimensions(), r.And(r.linear(), r.Bool(r.color == emit.F32))
	float := func(x float64) emit.Value { return r.Float(emit.F32, x) }
	fractions, within := make([]emit.Value, axes), linear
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

	tap, sum := r.NewVar(r.int(0)), r.variables(r.components(), r.Neg(float(0)))
	r.While(func() emit.Value { return r.Less(r.Get(tap), r.Select(linear, r.int(1<<axes), r.int(1)), false) }, func() {
		texel, weight := append([]emit.Value(nil), at...), float(1)
		for axis, fraction := range fractions {
			step := r.And(r.ShiftRight(r.Get(tap), axis, false), r.int(1))
			texel[axis] = r.Add(at[axis], step)
			weight = r.Mul(weight, r.Select(r.NonZero(step), fraction, r.Sub(float(1), fraction)))
		}
		for i, x := range r.fetch(r.clampToEdge(r.wrap(texel)), bordered) {
			r.Set(sum[i], r.Select(linear, r.MulAdd(weight, x, r.Get(sum[i])), x))
		}
		r.Set(tap, r.Add(r.Get(tap), r.int(1)))
	})
	return r.values(sum)
}

// fold brings the coordinates of a repeating sampler to between 0 and 1.
func (r imageRead) fold(at []emit.Value) []emit.Value {
	at = r.changeIf(r.addresses(memory.AddressRepeat), at, func(_ int, s emit.Value) emit.Value { return r.Sub(s, r.Floor(s)) })
	return r.changeIf(r.addresses(memory.AddressMirroredRepeat), at, func(_ int, s emit.Value) emit.Value {
		half := r.RoundEven(r.Mul(s, r.Float(emit.F32, 0.5)))
		return r.Abs(r.Sub(s, r.Add(half, half)))
	})
}

// wrap takes an index just past one edge round to the other, if the sampler repeats.
func (r imageRead) wrap(at []emit.Value) []emit.Value {
	return r.changeIf(r.addresses(memory.AddressRepeat), at, func(axis int, i emit.Value) emit.Value {
		size := r.extent(axis)
		return r.Select(r.Less(i, r.int(0), true), r.Add(i, size), r.Select(r.Less(i, size, true), i, r.Sub(i, size)))
	})
}

// clampToEdge moves indices into the image, if the sampler clamps to the edge or mirrors.
func (r imageRead) clampToEdge(at []emit.Value) []emit.Value {
	clamps := r.Or(r.addresses(memory.AddressClampToEdge), r.addresses(memory.AddressMirroredRepeat))
	return r.changeIf(clamps, at, func(axis int, i emit.Value) emit.Value {
		return r.clamp(i, r.int(0), r.Sub(r.extent(axis), r.int(1)))
	})
}

// fetch reads a texel. Outside the image it gives the border colour where bordered is true, and is
// out of bounds elsewhere.
func (r imageRead) fetch(at []emit.Value, bordered emit.Value) []emit.Value {
	color := r.variables(r.components(), r.Bits(r.color, 0))
	if !r.Depth {
		r.Set(color[3], r.Bitcast(r.layout(layoutBorderAlpha, 0), r.color))
	}
	r.If(r.Not(r.And(bordered, r.outside(at))), func() {
		for i, x := range r.loadTexel(r.texelPointer(at), r.color) {
			r.Set(color[i], x)
		}
	}, nil)
	return r.values(color)
}
