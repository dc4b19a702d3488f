package image

// Textures are sampled as NVIDIA's GPUs were measured to do it:
//
//   - A normalised coordinate is cut to 21 bits after the point. A place in texels is then rounded to 8.
//   - A weight is a whole number of 256ths. The whole is split between two levels, each part between
//     two planes, then between columns and then between rows, with rounding each time.
//   - The sum is rounded once: to 16 bits for normalised integers, and to their own type for floats.
//
// A tap is one of the texels that a filter sums. One with no weight is not read.

import (
	"maps"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

const (
	weightBits     = 8
	wholeWeight    = 1 << weightBits
	normalizedBits = 21

	integerEncodings encodings = 1<<memory.EncodingSigned | 1<<memory.EncodingUnsigned
)

var (
	samplerProperties = [...]code.Property{code.TextureSamplerX, code.TextureSamplerY, code.TextureSamplerZ}
	borderProperties  = [...]code.Property{code.TextureBorderRed, code.TextureBorderGreen, code.TextureBorderBlue, code.TextureBorderAlpha}
)

// A texture is one level of a texture object. Its colours are I32 values: integers, or the bits of floats.
type texture struct {
	image
	isCube bool
}

func textureArg(c *call.Call, s shape, channels uint64) texture {
	c.Require(channels >= 1 && channels <= 4)
	t := texture{handleArg(c, s.kind, true), s.isCube}
	t.components = int(channels)
	return t
}

// axis returns the texture with the sampler of one axis.
func (t texture) axis(axis int) reader {
	return reader{image: t.image, sampler: t.property(samplerProperties[axis])}
}

// fetchElement takes a handle, a number of channels and an index. Outside the texture it gives zeros.
func fetchElement(c *call.Call) []emit.Value {
	t := textureArg(c, shape{kind: memory.Image1D}, c.Immediate(1))
	at := []emit.Value{placeArg(c, 2, emit.I32)}
	zeros := slices.Repeat([]emit.Value{t.int(0)}, t.components)
	return texelResult(c, t.readOr(at, zeros))
}

// gatherTexels takes a handle, two coordinates and a channel, and gives that channel of each tap.
func gatherTexels(c *call.Call) []emit.Value {
	t := textureArg(c, shape{kind: memory.Image2D}, 4)
	x := t.position(0, placeArg(c, 1, emit.F32), c.Bool(true))
	y := t.position(1, placeArg(c, 2, emit.F32), c.Bool(true))
	channel := placeArg(c, 3, emit.I32)
	tapOfResult := [...]int64{0b10, 0b11, 0b01, 0b00}
	results := newVars(c, len(tapOfResult), t.int(0))
	c.Repeat(t.int(4), func(tap emit.Value) {
		value := c.Pick(t.read(t.tapIndices([]emit.Value{x, y}, tap)), channel)
		setEach(c, results, func(i int) emit.Value {
			return c.Select(c.Equal(tap, t.int(tapOfResult[i])), value, c.Get(results[i]))
		})
	})
	return getAll(c, results)
}

// sampleTexture takes a handle, a shape, a number of channels, three coordinates, a layer and a level of detail.
func sampleTexture(c *call.Call) []emit.Value {
	t := textureArg(c, shapeArg(c, 1), c.Immediate(2))
	place := []emit.Value{placeArg(c, 3, emit.F32), placeArg(c, 4, emit.F32), placeArg(c, 5, emit.F32)}
	layer := placeArg(c, 6, emit.I32)
	levels := t.chooseLevels(placeArg(c, 7, emit.F32))
	if t.isCube {
		place, layer = t.onFace(place, layer)
	}
	sum := newBlend(t, c.Or(t.axis(0).linear(), levels.blended))
	c.Repeat(c.Select(levels.blended, t.int(2), t.int(1)), func(index emit.Value) {
		level := t
		level.object = imageAt(c, c.Pick(levels.addresses, index), t.Kind).object
		level.filter(place[:t.Kind.Dimensions()], layer, c.Pick(levels.weights, index), sum)
	})
	return texelResult(c, sum.color())
}

// filter adds the taps round a place to a sum, with weights that together are whole.
func (t texture) filter(place []emit.Value, layer, whole emit.Value, sum blend) {
	linear := t.axis(0).linear()
	positions := make([]emit.Value, len(place))
	for axis, coordinate := range place {
		positions[axis] = t.clampPosition(axis, t.position(axis, coordinate, linear))
	}
	taps := 1 << len(place)
	weights := scalars.ReplaceIf(t.Builder, linear, slices.Repeat([]emit.Value{whole}, taps), func() []emit.Value {
		return t.weights(positions, whole)
	})
	t.Repeat(t.Select(linear, t.int(int64(taps)), t.int(1)), func(tap emit.Value) {
		weight := t.Pick(weights, tap)
		t.If(t.NonZero(weight), func() {
			at := t.tapIndices(positions, tap)
			if t.Kind.IsArray() {
				at = append(at, t.clampIndex(len(at), layer))
			}
			if t.isCube {
				at = t.acrossSeam(at)
			}
			sum.add(t.read(at), weight)
		}, nil)
	})
}

// position returns where a coordinate lies, in 256ths of a texel: from the first one's centre where
// linear is true, and else from its edge. It is no further outside the image than it need be.
func (t texture) position(axis int, coordinate, linear emit.Value) emit.Value {
	const scale = 2 * wholeWeight // with a bit to round by
	r := t.axis(axis)
	size := t.extent(axis)
	scaled := t.NewVar(t.int(0))
	t.If(r.normalized(), func() {
		fraction := t.FloatCast(t.foldCoordinate(r, coordinate), emit.F64)
		t.Set(scaled, t.floorOf(fraction, t.ToFloat(t.Mul(size, t.int(scale)), emit.F64, true)))
	}, func() {
		t.Set(scaled, t.floorOf(coordinate, t.Float(emit.F32, scale)))
	})
	farthest := t.Mul(t.Add(size, t.int(1)), t.int(2*scale))
	near := t.clamp(t.Get(scaled), t.int(-2*scale), farthest)
	return t.ShiftRight(t.Add(near, t.Select(linear, t.int(1-scale/2), t.int(0))), 1, true)
}

// clampPosition keeps a position between the outer texels' centres, if its axis is clamped.
func (t texture) clampPosition(axis int, position emit.Value) emit.Value {
	last := t.ShiftLeft(t.lastIndex(axis), weightBits)
	return t.Select(t.axis(axis).addresses(memory.AddressClampToEdge), t.clamp(position, t.int(0), last), position)
}

// floorOf returns a product as an I32, which is 0 for a NaN.
func (t texture) floorOf(x, factor emit.Value) emit.Value {
	return t.ToInt(t.Floor(t.Mul(x, factor)), emit.I32, true)
}

// foldCoordinate cuts a normalised coordinate short, and takes whole periods off one that repeats.
func (t texture) foldCoordinate(r reader, x emit.Value) emit.Value {
	float := func(x float64) emit.Value { return t.Float(emit.F32, x) }
	x = t.Mul(t.Floor(t.Mul(x, float(1<<normalizedBits))), float(1.0/(1<<normalizedBits)))
	period := t.Select(r.addresses(memory.AddressMirroredRepeat), float(2), float(1))
	return t.Select(r.repeats(), t.Sub(x, t.Mul(period, t.Floor(t.Div(x, period, true)))), x)
}

// weights returns the weight of each tap. The bits of a tap say on which axes it is the second texel.
func (t texture) weights(positions []emit.Value, whole emit.Value) []emit.Value {
	const x, y, z = 0, 1, 2
	weights := map[int]emit.Value{0: whole}
	for _, axis := range [...]int{z, x, y} {
		if axis >= len(positions) {
			continue
		}
		fraction := numeric.Masked(t.Call, positions[axis], wholeWeight-1)
		for _, tap := range slices.Sorted(maps.Keys(weights)) {
			half := int64(wholeWeight / 2)
			if tiesGoToFirst := axis == y && tap&(1<<x) == 0; tiesGoToFirst {
				half--
			}
			second := t.ShiftRight(t.MulAdd(weights[tap], fraction, t.int(half)), weightBits, false)
			weights[tap|1<<axis] = second
			weights[tap] = t.Sub(weights[tap], second)
		}
	}
	list := scalars.Map(slices.Sorted(maps.Keys(weights)), func(tap int) emit.Value { return weights[tap] })
	if t.isCube {
		return t.shareCorner(positions, list)
	}
	return list
}

// tapIndices returns a tap's index on each axis. It is outside the image only at a border or a seam.
func (t texture) tapIndices(positions []emit.Value, tap emit.Value) (at []emit.Value) {
	for axis, position := range positions {
		r := t.axis(axis)
		size := t.extent(axis)
		index := t.NewVar(t.Add(t.ShiftRight(position, weightBits, true), numeric.Masked(t.Call, t.ShiftRight(tap, axis, false), 1)))
		change := func(mode memory.Sampler, changed func(i emit.Value) emit.Value) {
			t.If(r.addresses(mode), func() { t.Set(index, changed(t.Get(index))) }, nil)
		}
		change(memory.AddressClampToEdge, func(i emit.Value) emit.Value { return t.clampIndex(axis, i) })
		change(memory.AddressRepeat, func(i emit.Value) emit.Value { return t.wrapIndex(axis, i) })
		change(memory.AddressMirroredRepeat, func(i emit.Value) emit.Value {
			mirrored := t.Add(t.Add(size, size), t.Not(i))
			return t.Max(t.Min(i, mirrored, true), t.int(0), true)
		})
		at = append(at, t.Get(index))
	}
	return at
}

// read returns a texel's colour, or outside the image the border's.
func (t texture) read(at []emit.Value) []emit.Value {
	return t.readOr(at, scalars.Map(borderProperties[:t.components], t.property))
}

func (t texture) readOr(at, otherwise []emit.Value) []emit.Value {
	tx := t.texels()
	return scalars.ReplaceIf(t.Builder, t.Not(t.outside(at)), otherwise, func() []emit.Value {
		channels := tx.loadChannels(t.Offset(t.object, t.offset(at), 1))
		return scalars.ReplaceIf(t.Builder, t.Not(tx.encodedAsOneOf(integerEncodings)), channels, func() []emit.Value {
			return tx.decodeFloats(channels)
		})
	})
}
