package memory

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// maxTexelSize is the size of the largest texel, in bytes.
const maxTexelSize = 16

// Encoding is how the bits of a channel stand for a number.
type Encoding uint8

// The encodings.
const (
	EncodingUnorm Encoding = iota // 0 to 1
	EncodingSnorm                 // -1 to 1
	EncodingHalf
	EncodingFloat
	EncodingSigned
	EncodingUnsigned
)

// IsInteger reports whether kernels see the channel as an integer, and not as a float.
func (e Encoding) IsInteger() bool { return e >= EncodingSigned }

// IsSigned reports whether the channel's bits are in two's complement.
func (e Encoding) IsSigned() bool { return e == EncodingSnorm || e == EncodingSigned }

// Layout says where and how a texel holds its colour.
type Layout struct {
	Size       int          // in bytes
	Components [4]Component // red, green, blue and alpha
	Encoding   Encoding
	// SRGB says that red, green and blue are stored on the sRGB curve. Clear it to reach the stored
	// values, as a file that is on that curve needs.
	SRGB bool
	// OpaqueBorder says that the alpha outside the image is 1, and not 0.
	OpaqueBorder bool
}

// Component is the place of red, green, blue or alpha in a little-endian texel. It never crosses a
// multiple of 32 bits. One of no bits reads as 0, or as 1 if it is alpha.
type Component struct {
	Offset, Bits int
	Copy         bool // it is read from red's channel, and never written
}

// Color is red, green, blue and alpha as a kernel holds them: the bits of a float4, or of an int4 or
// uint4 for an integer encoding.
type Color [4]uint32

// Largest returns the greatest integer that a component of the layout can store.
func (l *Layout) Largest(c Component) uint32 {
	all := uint32(1)<<c.Bits - 1
	if l.Encoding.IsSigned() {
		return all >> 1
	}
	return all
}

// Decode returns the colour that a kernel reads from a texel.
func (l *Layout) Decode(texel []byte) (color Color) {
	var padded [maxTexelSize]byte
	copy(padded[:], texel[:l.Size])
	for i, c := range l.Components {
		switch {
		case c.Bits > 0:
			top := binary.LittleEndian.Uint32(padded[c.Offset/32*4:]) << (32 - c.Offset%32 - c.Bits)
			raw := top >> (32 - c.Bits)
			if l.Encoding.IsSigned() {
				raw = uint32(int32(top) >> (32 - c.Bits))
			}
			color[i] = l.decodeComponent(i, raw)
		case i == 3 && l.Encoding.IsInteger():
			color[i] = 1
		case i == 3:
			color[i] = math.Float32bits(1)
		}
	}
	return color
}

func (l *Layout) decodeComponent(i int, raw uint32) uint32 {
	switch {
	case l.SRGB && i < 3:
		return math.Float32bits(DecodeSRGB(uint8(raw)))
	case l.Encoding == EncodingUnorm || l.Encoding == EncodingSnorm:
		return math.Float32bits(max(float32(int32(raw))/float32(l.Largest(l.Components[i])), -1))
	case l.Encoding == EncodingHalf:
		return math.Float32bits(float16.Frombits(uint16(raw)).Float32())
	}
	return raw
}

// Encode sets the first Size bytes of texel as a kernel's write of the colour does: values are
// rounded to nearest even, and saturate.
func (l *Layout) Encode(texel []byte, color Color) {
	var padded [maxTexelSize]byte
	for i, c := range l.Components {
		if c.Bits > 0 && !c.Copy {
			word := padded[c.Offset/32*4:]
			bits := l.encodeComponent(i, color[i]) & (1<<c.Bits - 1)
			binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)|bits<<(c.Offset%32))
		}
	}
	copy(texel[:l.Size], padded[:])
}

func (l *Layout) encodeComponent(i int, bits uint32) uint32 {
	largest, x := l.Largest(l.Components[i]), math.Float32frombits(bits)
	switch {
	case l.SRGB && i < 3:
		return uint32(EncodeSRGB(x))
	case l.Encoding == EncodingUnorm:
		return uint32(roundWithin(x*float32(largest), 0, int32(largest)))
	case l.Encoding == EncodingSnorm:
		return uint32(roundWithin(x*float32(largest), ^int32(largest), int32(largest)))
	case l.Encoding == EncodingHalf:
		return uint32(float16.Fromfloat32(x).Bits())
	case l.Encoding == EncodingSigned:
		return uint32(max(min(int32(bits), int32(largest)), ^int32(largest)))
	}
	return min(bits, largest)
}

// roundWithin rounds to nearest even, and saturates. NaN gives 0.
func roundWithin(x float32, low, high int32) int32 {
	if x != x {
		return 0
	}
	return int32(max(min(math.RoundToEven(float64(x)), float64(high)), float64(low)))
}

// DecodeSRGB returns the linear intensity that a channel on the sRGB curve stands for.
func DecodeSRGB(channel uint8) float32 {
	c := float64(channel) / 255
	if c <= 0.04045 {
		return float32(c / 12.92)
	}
	return float32(math.Pow((c+0.055)/1.055, 2.4))
}

// EncodeSRGB is the counterpart of DecodeSRGB.
func EncodeSRGB(linear float32) uint8 {
	c := float64(linear) * 12.92
	if linear >= 0.0031308 {
		c = float64(1.055*math.Pow(float64(linear), 1/2.4)) - 0.055
	}
	return uint8(roundWithin(float32(c*255), 0, 255))
}
