package memory

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func floats(r, g, b, a float32) Color {
	return Color{math.Float32bits(r), math.Float32bits(g), math.Float32bits(b), math.Float32bits(a)}
}

func ints(r, g, b, a int32) Color { return Color{uint32(r), uint32(g), uint32(b), uint32(a)} }

func TestTexels(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		format        Format
		written, read Color
		texel         []byte
	}{
		{Format{OrderRGBA, UnormInt8}, floats(0.5, -1, 2, nan), floats(128.0/255, 0, 1, 0), []byte{128, 0, 255, 0}},
		{Format{OrderBGRA, UnormInt8}, floats(1, 0.2, 0, 0.4), floats(1, 0.2, 0, 0.4), []byte{0, 51, 255, 102}},
		{Format{OrderARGB, UnsignedInt8}, ints(1, 2, 300, -1), ints(1, 2, 255, 255), []byte{255, 1, 2, 255}},
		{Format{OrderABGR, SignedInt8}, ints(1, -2, 300, -300), ints(1, -2, 127, -128), []byte{0x80, 127, 0xfe, 1}},
		{Format{OrderRA, SnormInt8}, floats(-inf, 1, 1, 1), floats(-1, 0, 0, 1), []byte{0x80, 127}},
		{Format{OrderA, SignedInt16}, ints(1, 2, 3, -4), ints(0, 0, 0, -4), []byte{0xfc, 0xff}},
		{Format{OrderR, UnsignedInt32}, ints(-1, 2, 3, 4), ints(-1, 0, 0, 1), []byte{255, 255, 255, 255}},
		{Format{OrderRx, SignedInt8}, ints(1, 2, 3, 4), ints(1, 0, 0, 1), []byte{1, 0}},
		{Format{OrderRG, HalfFloat}, floats(1, 1e6, 3, 4), floats(1, inf, 0, 1), []byte{0, 0x3c, 0, 0x7c}},
		{Format{OrderIntensity, Float}, floats(2, 3, 4, 5), floats(2, 2, 2, 2), []byte{0, 0, 0, 0x40}},
		{Format{OrderLuminance, UnormInt16}, floats(0.2, 1, 1, 0), floats(0.2, 0.2, 0.2, 1), []byte{0x33, 0x33}},
		{Format{OrderRGB, UnormShort565}, floats(1, 1.0/63, 0, 0), floats(1, 1.0/63, 0, 1), []byte{0x20, 0xf8}},
		{Format{OrderRGBx, UnormShort555}, floats(1, 0, 1.0/31, 0), floats(1, 0, 1.0/31, 1), []byte{1, 0x7c}},
		{Format{OrderRGB, UnormInt101010}, floats(1, 0, 1, 0), floats(1, 0, 1, 1), []byte{0xff, 3, 0xf0, 0x3f}},
		{Format{OrderRGBA, UnormInt1010102}, floats(1, 0, 0, 1.0/3), floats(1, 0, 0, 1.0/3), []byte{1, 0, 0xc0, 0xff}},
		{Format{OrderSBGRA, UnormInt8}, floats(0.5, 0, 2, 0.2), floats(0.50288646, 0, 1, 0.2), []byte{255, 0, 188, 51}},
	} {
		layout := c.format.Layout()
		texel := make([]byte, layout.Size)
		layout.Encode(texel, c.written)
		if !bytes.Equal(texel, c.texel) {
			t.Errorf("%v: wrote %x, want %x", c.format, texel, c.texel)
		}
		if got := layout.Decode(c.texel); got != c.read {
			t.Errorf("%v: read %x, want %x", c.format, got, c.read)
		}
	}
}

func TestWritingWhatWasReadKeepsTheColor(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, f := range Formats() {
		layout := f.Layout()
		texel := make([]byte, layout.Size)
		for range 500 {
			_, _ = random.Read(texel)
			color := layout.Decode(texel)
			layout.Encode(texel, color)
			if layout.Decode(texel) != color {
				t.Fatalf("%v: %x came back as %x", f, color, layout.Decode(texel))
			}
		}
	}
}

func TestFormatNames(t *testing.T) {
	for _, f := range Formats() {
		order, err := ParseChannelOrder(strings.ToLower(f.Order.String()))
		channel, err2 := ParseChannelType("CL_" + f.Type.String())
		if got := (Format{order, channel}); got != f || err != nil || err2 != nil {
			t.Errorf("%v came back as %v: %v, %v", f, got, err, err2)
		}
	}
	if _, err := ParseChannelOrder(""); err == nil || !strings.Contains(err.Error(), "RGBA") {
		t.Errorf("an empty name gave %v, want the choices", err)
	}
	if OrderABGR != 0x10c3 || UnormInt1010102 != 0x10e0 {
		t.Error("the values are not OpenCL's")
	}
}

func TestNewImage(t *testing.T) {
	got, err := NewImage(Image{Kind: Image2DArray, Order: OrderRG, Type: Float, Width: 3, Height: 2, Layers: 5, RowPitch: 32})
	if err != nil || got.Depth != 1 || got.SlicePitch != 64 || got.Size() != 320 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if at := got.Coordinates(got.Offset(2, 1, 4)); !slices.Equal(at, []int64{2, 1, 4}) {
		t.Errorf("texel (2, 1, 4) came back as %v", at)
	}
	const most = maxImageExtent
	for want, change := range map[string]func(*Image){
		"goes with":       func(i *Image) { i.Order = OrderBGRA },
		"not a channel":   func(i *Image) { i.Order = 7 },
		"has no depth":    func(i *Image) { i.Depth = 2 },
		"the height":      func(i *Image) { i.Height = 0 },
		"row pitch":       func(i *Image) { i.RowPitch = 16 },
		"a multiple of 8": func(i *Image) { i.RowPitch = 25 },
		"slice pitch":     func(i *Image) { i.SlicePitch = -64 },
		"past the limit": func(i *Image) {
			i.Width, i.Height = most, most
			i.Layers = most
			i.RowPitch = 0
		},
		"past the limit of": func(i *Image) { i.Layers = most },
	} {
		bad := *got
		change(&bad)
		if _, err := NewImage(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", bad, err, want)
		}
	}
}

func TestParseSampler(t *testing.T) {
	for text, want := range map[string]Sampler{
		"CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR": 0x29,
		"Clamp-To-Edge": 0x12, "normalised,repeat": 0x17, "clamp linear": 0x24, "0x14": 0x14, "0": 0x10,
	} {
		got, err := ParseSampler(text)
		again, _ := ParseSampler(got.String())
		if got != want || again != want || err != nil {
			t.Errorf("%q gave %#x, then %#x, %v; want %#x", text, uint32(got), uint32(again), err, uint32(want))
		}
	}
	for _, text := range []string{"", "cubic", "clamp|repeat", "nearest|linear", "0x1e", "0x30"} {
		if got, err := ParseSampler(text); err == nil {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
