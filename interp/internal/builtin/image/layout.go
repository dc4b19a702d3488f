package image

// An expansion asks for the facts of a format while the kernel runs, once for all lanes.

import (
	"math"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// alpha is the index of the last component of a colour.
const alpha = 3

func unpackFormat(bits uint64) memory.Format {
	return memory.Format{Order: memory.ChannelOrder(bits >> 16), Type: memory.ChannelType(uint16(bits))}
}

// A layoutFact is a number that follows from a format's layout.
type layoutFact uint8

const (
	layoutEncoding    layoutFact = iota // all ones for an object that is no image
	layoutEncodingBit                   // the set that has only that encoding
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
	facts[layoutEncoding] = uint32(l.Encoding)
	facts[layoutEncodingBit] = 1 << l.Encoding
	facts[layoutSRGB] = lanes.Bit(l.SRGB)
	facts[layoutBorderAlpha] = one * lanes.Bit(l.OpaqueBorder)
	c := l.Components[component]
	if c.Bits == 0 {
		facts[layoutMissing] = one * lanes.Bit(component == alpha)
		facts[layoutLargest] = 1
		return facts
	}
	facts[layoutWord] = uint32(c.Offset / 32)
	facts[layoutBelow] = uint32(c.Offset % 32)
	facts[layoutAbove] = uint32(32 - c.Offset%32 - c.Bits)
	facts[layoutSpare] = uint32(32 - c.Bits)
	facts[layoutReadMask] = 1<<c.Bits - 1
	facts[layoutLargest] = l.Largest(c)
	if !c.Copy {
		facts[layoutWriteMask] = 1<<c.Bits - 1
	}
	if l.Encoding.IsSigned() {
		facts[layoutReadMask] = math.MaxUint32
		facts[layoutSmallest] = ^l.Largest(c)
	}
	return facts
}

// formatFacts is indexed by the low bits of the order and of the type, which tell them apart.
type formatFacts [32][32]*[4][numLayoutFacts]uint32

var factsByFormat = sync.OnceValue(func() *formatFacts {
	table := new(formatFacts)
	for _, f := range memory.Formats() {
		l := f.Layout()
		facts := new([4][numLayoutFacts]uint32)
		for component := range facts {
			facts[component] = layoutFacts(&l, component)
		}
		table[f.Order%32][f.Type%32] = facts
	}
	return table
})

var lookUpLayout = &code.Func{Name: "texel layout", Do: func(format, fact, component uint64) uint64 {
	f := unpackFormat(format)
	if facts := factsByFormat()[f.Order%32][f.Type%32]; facts != nil {
		return uint64(facts[component][fact])
	}
	if layoutFact(fact) == layoutEncodingBit {
		return 0
	}
	return math.MaxUint32
}}
