package memory

import (
	"fmt"
	"slices"
	"strings"
)

// ChannelOrder lists the channels of a texel. Values are OpenCL's CL_R, CL_RGBA and so on.
type ChannelOrder uint32

// The channel orders.
const (
	OrderR ChannelOrder = 0x10b0 + iota
	OrderA
	OrderRG
	OrderRA
	OrderRGB
	OrderRGBA
	OrderBGRA
	OrderARGB
	OrderIntensity
	OrderLuminance
	OrderRx
	OrderRGx
	OrderRGBx
	OrderDepth
	_ // depth with stencil comes only from OpenGL
	OrderSRGB
	OrderSRGBx
	OrderSRGBA
	OrderSBGRA
	OrderABGR
)

// ChannelType is the encoding of a channel. Values are OpenCL's CL_UNORM_INT8 and so on.
type ChannelType uint32

// The channel types.
const (
	SnormInt8 ChannelType = 0x10d0 + iota
	SnormInt16
	UnormInt8
	UnormInt16
	UnormShort565
	UnormShort555
	UnormInt101010
	SignedInt8
	SignedInt16
	SignedInt32
	UnsignedInt8
	UnsignedInt16
	UnsignedInt32
	HalfFloat
	Float
	_ // 24-bit depth comes only from OpenGL
	UnormInt1010102
)

// Sets of channel types, with a bit for each.
const (
	unorm8Type   = 1 << (UnormInt8 - SnormInt8)
	byteTypes    = 1 | unorm8Type | 1<<(SignedInt8-SnormInt8) | 1<<(UnsignedInt8-SnormInt8)
	depthTypes   = 1<<(UnormInt16-SnormInt8) | 1<<(Float-SnormInt8)
	realTypes    = 1 | 1<<(SnormInt16-SnormInt8) | unorm8Type | 1<<(HalfFloat-SnormInt8) | depthTypes
	plainTypes   = realTypes | 0b111111<<(SignedInt8-SnormInt8)
	packed3Types = 0b111 << (UnormShort565 - SnormInt8)
	packed4Type  = 1 << (UnormInt1010102 - SnormInt8)
)

// An order's channels are listed as they lie in memory: r, g, b and a, x for padding, l for a
// channel that gives red, green and blue, and i for one that gives alpha too.
type orderInfo struct {
	name, channels string
	types          uint32
}

var orders = [...]orderInfo{
	0:                       {"R", "r", plainTypes},
	OrderA - OrderR:         {"A", "a", plainTypes},
	OrderRG - OrderR:        {"RG", "rg", plainTypes},
	OrderRA - OrderR:        {"RA", "ra", plainTypes},
	OrderRGB - OrderR:       {"RGB", "rgb", packed3Types},
	OrderRGBA - OrderR:      {"RGBA", "rgba", plainTypes | packed4Type},
	OrderBGRA - OrderR:      {"BGRA", "bgra", byteTypes},
	OrderARGB - OrderR:      {"ARGB", "argb", byteTypes},
	OrderIntensity - OrderR: {"INTENSITY", "i", realTypes},
	OrderLuminance - OrderR: {"LUMINANCE", "l", realTypes},
	OrderRx - OrderR:        {"Rx", "rx", plainTypes},
	OrderRGx - OrderR:       {"RGx", "rgx", plainTypes},
	OrderRGBx - OrderR:      {"RGBx", "rgbx", packed3Types},
	OrderDepth - OrderR:     {"DEPTH", "r", depthTypes},
	OrderSRGB - OrderR:      {"sRGB", "rgb", unorm8Type},
	OrderSRGBx - OrderR:     {"sRGBx", "rgbx", unorm8Type},
	OrderSRGBA - OrderR:     {"sRGBA", "rgba", unorm8Type},
	OrderSBGRA - OrderR:     {"sBGRA", "bgra", unorm8Type},
	OrderABGR - OrderR:      {"ABGR", "abgr", byteTypes},
}

// A packed type gives the widths of red, green, blue and alpha, of which the last is lowest, and
// its bits are those of the whole texel.
type typeInfo struct {
	name     string
	encoding Encoding
	bits     int
	packed   [4]int
}

var types = [...]typeInfo{
	0:                           {name: "SNORM_INT8", encoding: EncodingSnorm, bits: 8},
	SnormInt16 - SnormInt8:      {name: "SNORM_INT16", encoding: EncodingSnorm, bits: 16},
	UnormInt8 - SnormInt8:       {name: "UNORM_INT8", encoding: EncodingUnorm, bits: 8},
	UnormInt16 - SnormInt8:      {name: "UNORM_INT16", encoding: EncodingUnorm, bits: 16},
	UnormShort565 - SnormInt8:   {"UNORM_SHORT_565", EncodingUnorm, 16, [4]int{5, 6, 5}},
	UnormShort555 - SnormInt8:   {"UNORM_SHORT_555", EncodingUnorm, 16, [4]int{5, 5, 5}},
	UnormInt101010 - SnormInt8:  {"UNORM_INT_101010", EncodingUnorm, 32, [4]int{10, 10, 10}},
	SignedInt8 - SnormInt8:      {name: "SIGNED_INT8", encoding: EncodingSigned, bits: 8},
	SignedInt16 - SnormInt8:     {name: "SIGNED_INT16", encoding: EncodingSigned, bits: 16},
	SignedInt32 - SnormInt8:     {name: "SIGNED_INT32", encoding: EncodingSigned, bits: 32},
	UnsignedInt8 - SnormInt8:    {name: "UNSIGNED_INT8", encoding: EncodingUnsigned, bits: 8},
	UnsignedInt16 - SnormInt8:   {name: "UNSIGNED_INT16", encoding: EncodingUnsigned, bits: 16},
	UnsignedInt32 - SnormInt8:   {name: "UNSIGNED_INT32", encoding: EncodingUnsigned, bits: 32},
	HalfFloat - SnormInt8:       {name: "HALF_FLOAT", encoding: EncodingHalf, bits: 16},
	Float - SnormInt8:           {name: "FLOAT", encoding: EncodingFloat, bits: 32},
	UnormInt1010102 - SnormInt8: {"UNORM_INT_101010_2", EncodingUnorm, 32, [4]int{10, 10, 10, 2}},
}

func (o ChannelOrder) info() orderInfo {
	if o-OrderR < ChannelOrder(len(orders)) {
		return orders[o-OrderR]
	}
	return orderInfo{}
}

func (t ChannelType) info() typeInfo {
	if t-SnormInt8 < ChannelType(len(types)) {
		return types[t-SnormInt8]
	}
	return typeInfo{}
}

// String returns OpenCL's name for the order, without CL_.
func (o ChannelOrder) String() string { return nameOrNumber(o.info().name, uint32(o)) }

// String returns OpenCL's name for the type, without CL_.
func (t ChannelType) String() string { return nameOrNumber(t.info().name, uint32(t)) }

func nameOrNumber(name string, number uint32) string {
	if name == "" {
		return fmt.Sprintf("%#x", number)
	}
	return name
}

// ParseChannelOrder reads a name such as "rgba" or "CL_RGBA".
func ParseChannelOrder(name string) (ChannelOrder, error) {
	i, err := findName("channel order", name, orders[:], func(o orderInfo) string { return o.name })
	return OrderR + ChannelOrder(i), err
}

// ParseChannelType reads a name such as "unorm_int8" or "CL_UNORM_INT8".
func ParseChannelType(name string) (ChannelType, error) {
	i, err := findName("channel type", name, types[:], func(t typeInfo) string { return t.name })
	return SnormInt8 + ChannelType(i), err
}

// bareName returns a constant's name in upper case, without the prefix that OpenCL gives it.
func bareName(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), "CLK_"), "CL_")
}

func findName[T any](what, name string, table []T, nameOf func(T) string) (int, error) {
	var names []string
	for i, entry := range table {
		if known := nameOf(entry); known != "" {
			if strings.EqualFold(known, bareName(name)) {
				return i, nil
			}
			names = append(names, known)
		}
	}
	return 0, fmt.Errorf("no %s is named %q: choose from %s", what, name, strings.Join(names, ", "))
}

// Format is the form of an image's texels.
type Format struct {
	Order ChannelOrder
	Type  ChannelType
}

func (f Format) String() string { return f.Order.String() + " " + f.Type.String() }

// Formats returns every pair of an order and a type that OpenCL allows.
func Formats() []Format {
	var formats []Format
	for o := range ChannelOrder(len(orders)) {
		for t := range ChannelType(len(types)) {
			if f := (Format{OrderR + o, SnormInt8 + t}); f.Valid() {
				formats = append(formats, f)
			}
		}
	}
	return formats
}

// Valid reports whether f is one of Formats.
func (f Format) Valid() bool { return f.Order.info().types>>(f.Type-SnormInt8)&1 != 0 }

func (f Format) check() error {
	if f.Valid() {
		return nil
	}
	var allowed []string
	for _, other := range Formats() {
		if other.Order == f.Order {
			allowed = append(allowed, other.Type.String())
		}
	}
	if allowed == nil {
		return fmt.Errorf("%v is not a channel order", f.Order)
	}
	return fmt.Errorf("channel order %v goes with %s, not with %v", f.Order, strings.Join(allowed, ", "), f.Type)
}

// Layout returns where and how a texel holds its colour. It is zero unless f is valid.
func (f Format) Layout() Layout {
	if !f.Valid() {
		return Layout{}
	}
	order, t := f.Order.info(), f.Type.info()
	l := Layout{Encoding: t.encoding, SRGB: order.name[0] == 's', OpaqueBorder: !strings.ContainsAny(order.channels, "axi")}
	if t.packed[0] != 0 {
		l.Size = t.bits / 8
		at := 0
		for i, bits := range slices.Backward(t.packed[:]) {
			l.Components[i], at = Component{Offset: at, Bits: bits}, at+bits
		}
		return l
	}
	l.Size = len(order.channels) * t.bits / 8
	for i, sources := range [4]string{"rli", "gli", "bli", "ai"} {
		if channel := strings.IndexAny(order.channels, sources); channel >= 0 {
			l.Components[i] = Component{Offset: channel * t.bits, Bits: t.bits, Copy: i > 0 && order.channels[channel] != sources[0]}
		}
	}
	return l
}
