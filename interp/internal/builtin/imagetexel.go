package builtin

// This file does for columns what memory.Layout's Decode and Encode do for one texel.

import (
	"math"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// format returns the image's channel order and type as one I32.
func (im imageCall) format() emit.Value {
	return im.Or(im.ShiftLeft(im.property(code.ImageOrder), 16), im.property(code.ImageType))
}

func unpackFormat(bits uint64) memory.Format {
	return memory.Format{Order: memory.ChannelOrder(bits >> 16), Type: memory.ChannelType(uint16(bits))}
}

// A layoutFact is a number that follows from a format's layout.
type layoutFact uint8

const (
	layoutEncoding    layoutFact = iota // all ones for an object that is no image
	layoutSRGB                          // 0 or 1
	layoutBorderAlpha                   // the bits of the alpha outside the image
	layoutMissing                       // the bits of what a component reads as if the texel lacks it, else 0
	layoutWord                          // which 32 bits of the texel hold a component
	layoutBelow                         // the bits below it there
	layoutAbove                         // the bits above it there
	layoutSpare                         // both together
	layoutReadMask                      // the bits to keep once it is sign-extended
	layoutWriteMask                     // the bits to store
	layoutLargest                       // the limits of the integer that it stores
	layoutSmallest
	numLayoutFacts
)

func layoutFacts(l *memory.Layout, component int) (facts [numLayoutFacts]uint32) {
	one := math.Float32bits(1)
	if l.Encoding.IsInteger() {
		one = 1
	}
	facts[layoutEncoding], facts[layoutSRGB] = uint32(l.Encoding), lanes.Bit(l.SRGB)
	facts[layoutBorderAlpha] = one * lanes.Bit(l.OpaqueBorder)
	c := l.Components[component]
	if c.Bits == 0 {
		facts[layoutMissing], facts[layoutLargest] = one*lanes.Bit(component == 3), 1
		return facts
	}
	facts[layoutWord], facts[layoutBelow] = uint32(c.Offset/32), uint32(c.Offset%32)
	facts[layoutAbove], facts[layoutSpare] = uint32(32-c.Offset%32-c.Bits), uint32(32-c.Bits)
	facts[layoutReadMask], facts[layoutLargest] = 1<<c.Bits-1, l.Largest(c)
	if !c.Copy {
		facts[layoutWriteMask] = 1<<c.Bits - 1
	}
	if l.Encoding.IsSigned() {
		facts[layoutReadMask], facts[layoutSmallest] = math.MaxUint32, ^l.Largest(c)
	}
	return facts
}

// formatFacts is indexed by the low bits of the order and of the type, which tell them apart.
type formatFacts [32][32]*[4][numLayoutFacts]uint32

var factsByFormat = sync.OnceValue(func() *formatFacts {
	table := new(formatFacts)
	for _, f := range memory.Formats() {
		l := f.Layout()
		table[f.Order%32][f.Type%32] = &[4][numLayoutFacts]uint32{layoutFacts(&l, 0), layoutFacts(&l, 1), layoutFacts(&l, 2), layoutFacts(&l, 3)}
	}
	return table
})

var lookUpLayout = &code.Func{Name: "texel layout", Do: func(format, fact, component uint64) uint64 {
	f := unpackFormat(format)
	if facts := factsByFormat()[f.Order%32][f.Type%32]; facts != nil {
		return uint64(facts[component][fact])
	}
	return math.MaxUint32
}}

// layout returns a fact about the image's format or one of its components, as an I32.
func (im imageCall) layout(fact layoutFact, component int) emit.Value {
	return im.Apply(lookUpLayout, emit.I32, im.format(), im.int(int64(fact)), im.int(int64(component)))
}

func (im imageCall) encodedAs(e memory.Encoding) emit.Value {
	return im.Equal(im.layout(layoutEncoding, 0), im.int(int64(e)))
}

// forTexelSize builds an access for each size of texel, as count units of a type.
func (im imageCall) forTexelSize(access func(unit emit.Type, count int)) {
	sizes := []int{4, 16, 8, 1, 2, 3, 6, 12} // the commonest first
	if im.Depth {
		sizes = []int{4, 2}
	}
	var choose func(sizes []int)
	choose = func(sizes []int) {
		unit := min(sizes[0]&-sizes[0], 4)
		build := func() { access(emit.IntType(8*unit), sizes[0]/unit) }
		if len(sizes) == 1 {
			build()
			return
		}
		im.If(im.Equal(im.property(code.ImageTexelSize), im.int(int64(sizes[0]))), build, func() { choose(sizes[1:]) })
	}
	choose(sizes)
}

func wordsIn(unit emit.Type, count int) int { return (unit.Bits*count + 31) / 32 }

// loadTexel returns the colour at p, as F32 or I32.
func (im imageCall) loadTexel(p emit.Value, t emit.Type) []emit.Value {
	vars := im.variables(im.components(), im.int(0))
	im.forTexelSize(func(unit emit.Type, count int) {
		words := im.Reinterpret(im.Load(p, unit, count, 1), emit.I32, wordsIn(unit, count))
		im.setting(vars, func(i int) emit.Value {
			if len(words) == 4 {
				return words[i]
			}
			return im.Pick(words, im.layout(layoutWord, i))
		})()
	})
	color := im.values(vars)
	for i, word := range color {
		extended := im.Shr(im.Shl(word, im.layout(layoutAbove, i)), im.layout(layoutSpare, i), true)
		color[i] = im.And(extended, im.layout(layoutReadMask, i))
	}
	if t == emit.F32 {
		color = im.convertFloats(color, im.decodeNormalized, decodeSRGB, func(x emit.Value) emit.Value {
			return im.Bitcast(im.FloatCast(im.Bitcast(im.Resize(x, emit.I16, false), emit.F16), emit.F32), emit.I32)
		})
	}
	for i, x := range color {
		if i == 3 {
			x = im.Or(x, im.layout(layoutMissing, i))
		}
		color[i] = im.Bitcast(x, t)
	}
	return color
}

// storeTexel writes a colour of F32 or I32 at p.
func (im imageCall) storeTexel(p emit.Value, color []emit.Value) {
	float := color[0].Type == emit.F32
	color = mapScalars(color, func(x emit.Value) emit.Value { return im.Bitcast(x, emit.I32) })
	if float {
		color = im.convertFloats(color, im.encodeNormalized, encodeSRGB, func(x emit.Value) emit.Value {
			return im.Resize(im.Bitcast(im.FloatCast(im.Bitcast(x, emit.F32), emit.F16), emit.I16), emit.I32, false)
		})
	}
	for i, x := range color {
		if !float {
			x = im.Select(im.encodedAs(memory.EncodingSigned), im.saturate(i, x), im.Min(x, im.layout(layoutLargest, i), false))
		}
		color[i] = im.Shl(im.And(x, im.layout(layoutWriteMask, i)), im.layout(layoutBelow, i))
	}
	im.forTexelSize(func(unit emit.Type, count int) {
		words := make([]emit.Value, wordsIn(unit, count))
		for w := range words {
			words[w] = im.int(0)
			for i, x := range color {
				switch {
				case len(words) == 4:
					x = im.Select(im.Bool(i == w), x, im.int(0))
				case len(words) > 1:
					x = im.Select(im.Equal(im.layout(layoutWord, i), im.int(int64(w))), x, im.int(0))
				}
				words[w] = im.Or(words[w], x)
			}
		}
		im.Store(p, im.Reinterpret(words, unit, count), 1)
	})
}

// convertFloats converts between channels and the bits of floats, with the function that suits the image.
func (im imageCall) convertFloats(color []emit.Value, normalized func(int, emit.Value) emit.Value, sRGB *code.Func, half func(emit.Value) emit.Value) []emit.Value {
	isSRGB := im.And(im.NonZero(im.layout(layoutSRGB, 0)), im.Bool(!im.Depth))
	return im.changeAllIf(im.Not(im.encodedAs(memory.EncodingFloat)), color, func(vars []emit.Var) {
		im.If(im.encodedAs(memory.EncodingHalf), im.setting(vars, func(i int) emit.Value { return half(color[i]) }), func() {
			im.setting(vars, func(i int) emit.Value { return normalized(i, color[i]) })()
			im.If(isSRGB, im.setting(vars[:min(len(vars), 3)], func(i int) emit.Value { return im.Apply(sRGB, emit.I32, color[i]) }), nil)
		})
	})
}

func (im imageCall) scale(component int) emit.Value {
	return im.ToFloat(im.layout(layoutLargest, component), emit.F32, true)
}

func (im imageCall) decodeNormalized(component int, channel emit.Value) emit.Value {
	channel = im.Max(channel, im.Neg(im.layout(layoutLargest, component)), true)
	return im.Bitcast(im.Div(im.ToFloat(channel, emit.F32, true), im.scale(component), true), emit.I32)
}

func (im imageCall) encodeNormalized(component int, bits emit.Value) emit.Value {
	return im.saturate(component, im.ToInt(im.RoundEven(im.Mul(im.Bitcast(bits, emit.F32), im.scale(component))), emit.I32, true))
}

func (im imageCall) saturate(component int, x emit.Value) emit.Value {
	return im.clamp(x, im.layout(layoutSmallest, component), im.layout(layoutLargest, component))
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
