package image

import (
	"math"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// texels loads and stores the texels of an image. It does for columns what memory.Layout's Decode and
// Encode do for one texel.
type texels struct{ image }

func (im image) texels() texels { return texels{im} }

// format returns the image's channel order and type as one I32.
func (tx texels) format() emit.Value {
	return tx.Or(tx.ShiftLeft(tx.property(code.ImageOrder), 16), tx.property(code.ImageType))
}

// layout returns a fact about the image's format or one of its components, as an I32.
func (tx texels) layout(fact layoutFact, component int) emit.Value {
	return tx.Apply(lookUpLayout, emit.I32, tx.format(), tx.int(int64(fact)), tx.int(int64(component)))
}

func (tx texels) encodedAs(e memory.Encoding) emit.Value {
	return tx.Equal(tx.layout(layoutEncoding, 0), tx.int(int64(e)))
}

func (tx texels) encodedAsOneOf(set encodings) emit.Value {
	return tx.NonZero(numeric.Masked(tx.Call, tx.layout(layoutEncodingBit, 0), int64(set)))
}

// forTexelSize builds an access for each size of texel, as count units of a type.
func (tx texels) forTexelSize(access func(unit emit.Type, count int)) {
	sizes := []int{4, 16, 8, 1, 2} // the commonest first
	switch {
	case tx.Depth:
		sizes = []int{4, 2}
	case !tx.Program.Target.Dialect.LikeCUDA():
		sizes = append(sizes, 3, 6, 12)
	}
	var choose func(sizes []int)
	choose = func(sizes []int) {
		unit := min(sizes[0]&-sizes[0], 4)
		build := func() { access(emit.IntType(8*unit), sizes[0]/unit) }
		if len(sizes) == 1 {
			build()
			return
		}
		tx.If(tx.Equal(tx.property(code.ImageTexelSize), tx.int(int64(sizes[0]))), build, func() { choose(sizes[1:]) })
	}
	choose(sizes)
}

func wordsIn(unit emit.Type, count int) int { return (unit.Bits*count + 31) / 32 }

// load returns the colour at p, as F32 or I32.
func (tx texels) load(p emit.Value, t emit.Type) []emit.Value {
	color := tx.loadChannels(p)
	if t == emit.F32 {
		color = tx.decodeFloats(color)
	}
	if len(color) > alpha {
		color[alpha] = tx.Or(color[alpha], tx.layout(layoutMissing, alpha))
	}
	return scalars.Map(color, func(x emit.Value) emit.Value { return tx.Bitcast(x, t) })
}

// loadChannels returns the channels at p, each extended to an I32. Those that the texel lacks are 0.
func (tx texels) loadChannels(p emit.Value) []emit.Value {
	vars := newVars(tx.Call, tx.components, tx.int(0))
	tx.forTexelSize(func(unit emit.Type, count int) {
		words := tx.Reinterpret(tx.Load(p, unit, count, 1), emit.I32, wordsIn(unit, count))
		setEach(tx.Call, vars, func(i int) emit.Value {
			if len(words) == 4 {
				return words[i]
			}
			return tx.Pick(words, tx.layout(layoutWord, i))
		})
	})
	color := scalars.Map(vars, tx.Get)
	for i, word := range color {
		extended := tx.Shr(tx.Shl(word, tx.layout(layoutAbove, i)), tx.layout(layoutSpare, i), true)
		color[i] = tx.And(extended, tx.layout(layoutReadMask, i))
	}
	return color
}

// decodeFloats turns channels into the bits of floats.
func (tx texels) decodeFloats(channels []emit.Value) []emit.Value {
	return tx.convertFloats(channels, conversions{tx.decodeNormalized, tx.decodeHalf, decodeSRGB})
}

// store writes a colour of F32 or I32 at p.
func (tx texels) store(p emit.Value, color []emit.Value) {
	float := color[0].Type == emit.F32
	color = scalars.Map(color, func(x emit.Value) emit.Value { return tx.Bitcast(x, emit.I32) })
	if float {
		color = tx.convertFloats(color, conversions{tx.encodeNormalized, tx.encodeHalf, encodeSRGB})
	}
	for i, x := range color {
		if !float {
			x = tx.Select(tx.encodedAs(memory.EncodingSigned), tx.saturate(i, x), tx.Min(x, tx.layout(layoutLargest, i), false))
		}
		color[i] = tx.Shl(tx.And(x, tx.layout(layoutWriteMask, i)), tx.layout(layoutBelow, i))
	}
	tx.forTexelSize(func(unit emit.Type, count int) {
		words := make([]emit.Value, wordsIn(unit, count))
		for w := range words {
			words[w] = tx.gather(color, w, len(words))
		}
		tx.Store(p, tx.Reinterpret(words, unit, count), 1)
	})
}

// gather returns one of a texel's words, from components that are already shifted into place.
func (tx texels) gather(components []emit.Value, index, words int) emit.Value {
	if words == 4 {
		return components[index]
	}
	word := tx.int(0)
	for i, x := range components {
		if words > 1 {
			x = tx.Select(tx.Equal(tx.layout(layoutWord, i), tx.int(int64(index))), x, tx.int(0))
		}
		word = tx.Or(word, x)
	}
	return word
}

// conversions go one way between channels and the bits of floats, for each kind of channel.
type conversions struct {
	normalized, half func(component int, x emit.Value) emit.Value
	sRGB             *code.Func
}

// convertFloats applies the conversion that suits the image.
func (tx texels) convertFloats(color []emit.Value, convert conversions) []emit.Value {
	isSRGB := tx.And(tx.NonZero(tx.layout(layoutSRGB, 0)), tx.Bool(!tx.Depth))
	vars := scalars.Map(color, tx.NewVar)
	halves := func() {
		setEach(tx.Call, vars, func(i int) emit.Value { return convert.half(i, color[i]) })
	}
	sRGB := func() {
		setEach(tx.Call, vars[:min(len(vars), alpha)], func(i int) emit.Value { return tx.Apply(convert.sRGB, emit.I32, color[i]) })
	}
	normalized := func() {
		setEach(tx.Call, vars, func(i int) emit.Value { return convert.normalized(i, color[i]) })
		tx.If(isSRGB, sRGB, nil)
	}
	tx.If(tx.Not(tx.encodedAs(memory.EncodingFloat)), func() {
		tx.If(tx.encodedAs(memory.EncodingHalf), halves, normalized)
	}, nil)
	return scalars.Map(vars, tx.Get)
}

func (tx texels) decodeHalf(_ int, channel emit.Value) emit.Value {
	half := tx.Bitcast(tx.Resize(channel, emit.I16, false), emit.F16)
	return tx.Bitcast(tx.FloatCast(half, emit.F32), emit.I32)
}

func (tx texels) encodeHalf(_ int, bits emit.Value) emit.Value {
	half := tx.FloatCast(tx.Bitcast(bits, emit.F32), emit.F16)
	return tx.Resize(tx.Bitcast(half, emit.I16), emit.I32, false)
}

func (tx texels) scale(component int) emit.Value {
	return tx.ToFloat(tx.layout(layoutLargest, component), emit.F32, true)
}

func (tx texels) decodeNormalized(component int, channel emit.Value) emit.Value {
	channel = tx.Max(channel, tx.Neg(tx.layout(layoutLargest, component)), true)
	return tx.Bitcast(tx.Div(tx.ToFloat(channel, emit.F32, true), tx.scale(component), true), emit.I32)
}

func (tx texels) encodeNormalized(component int, bits emit.Value) emit.Value {
	scaled := tx.Mul(tx.Bitcast(bits, emit.F32), tx.scale(component))
	return tx.saturate(component, tx.ToInt(tx.RoundEven(scaled), emit.I32, true))
}

func (tx texels) saturate(component int, x emit.Value) emit.Value {
	return tx.clamp(x, tx.layout(layoutSmallest, component), tx.layout(layoutLargest, component))
}

var linearFromSRGB = sync.OnceValue(func() *[256]float32 {
	table := new([256]float32)
	for channel := range table {
		table[channel] = memory.DecodeSRGB(uint8(channel))
	}
	return table
})

var decodeSRGB = &code.Func{Name: "from sRGB", Do: func(channel, _, _ uint64) uint64 {
	return uint64(math.Float32bits(linearFromSRGB()[uint8(channel)]))
}}

var encodeSRGB = &code.Func{Name: "to sRGB", Do: func(bits, _, _ uint64) uint64 {
	return uint64(memory.EncodeSRGB(math.Float32frombits(uint32(bits))))
}}
