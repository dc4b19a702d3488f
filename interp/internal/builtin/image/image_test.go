package image_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

func unpackColors(arg interp.Arg) []memory.Color {
	colors := make([]memory.Color, arg.Object.Size()/16)
	_, _ = binary.Decode(arg.Object.Bytes(), binary.LittleEndian, colors)
	return colors
}

func samplerArg(s memory.Sampler) interp.Arg {
	return interp.Arg{Bytes: binary.LittleEndian.AppendUint32(nil, uint32(s))}
}

// imageArg returns an image of up to 5 x 4 x 3 random texels, with padded rows.
func imageArg(t *testing.T, kind memory.ImageKind, f memory.Format) interp.Arg {
	description := memory.Image{Kind: kind, Order: f.Order, Type: f.Type, Width: 5, RowPitch: 7 * f.Layout().Size}
	for axis, extent := range []*int{&description.Height, &description.Depth}[:kind.Dimensions()-1] {
		*extent = 4 - axis
	}
	if kind.IsArray() {
		description.Layers = 3
	}
	image, err := memory.NewImage(description)
	if err != nil {
		t.Fatal(err)
	}
	object := memory.Wrap(make([]byte, image.Size()))
	_, _ = rand.NewChaCha8([32]byte{}).Read(object.Bytes())
	object.Image = image
	return interp.Arg{Object: object}
}

// imageKernels has kernels such as sample_image2d_f, for each kind of image and of colour.
func imageKernels() string {
	var source strings.Builder
	source.WriteString("#define I get_global_id(0)\n")
	for kind := range memory.Image3D + 1 {
		swizzle := [...]string{1: "x", "xy", "xyzw"}[kind.Coordinates()]
		for suffix, color := range map[string]string{"f": "float4", "i": "int4", "ui": "uint4"} {
			text := `
kernel void load_K_S(read_only K_t image, global int4 *at, global C *out) { out[I] = read_imageS(image, at[I].Z); }
kernel void store_K_S(write_only K_t image, global int4 *at, global C *in) { write_imageS(image, at[I].Z, in[I]); }`
			if kind != memory.Image1DBuffer {
				text += `
kernel void sample_K_S(read_only K_t image, sampler_t s, global float4 *at, global C *out) { out[I] = read_imageS(image, s, at[I].Z); }
kernel void index_K_S(read_only K_t image, sampler_t s, global int4 *at, global C *out) { out[I] = read_imageS(image, s, at[I].Z); }`
			}
			source.WriteString(strings.NewReplacer("K", kind.String(), "S", suffix, "C", color, "Z", swizzle).Replace(text))
		}
	}
	return source.String()
}

func imageKernel(verb string, kind memory.ImageKind, f memory.Format) string {
	return fmt.Sprintf("%s_%v_%s", verb, kind, [...]string{"f", "f", "f", "f", "i", "ui"}[f.Layout().Encoding])
}

// texelAt returns a texel's bytes, or nil outside the image.
func texelAt(o *memory.Object, at [4]int32) []byte {
	image := o.Image
	x := int(at[0])
	var y, z int
	if image.Kind.Dimensions() > 1 {
		y = int(at[1])
	}
	if image.Kind.IsArray() || image.Kind == memory.Image3D {
		z = int(at[image.Kind.Coordinates()-1])
	}
	if uint(x) >= uint(image.Width) || uint(y) >= uint(image.Height) || uint(z) >= uint(image.Depth*image.Layers) {
		return nil
	}
	return o.Bytes()[image.Offset(x, y, z):][:image.TexelSize()]
}

func everyTexel(image *memory.Image) (all [][4]int32) {
	for n := range image.Width * image.Height * image.Depth * image.Layers {
		var at [4]int32
		for axis, c := range image.Coordinates(image.Offset(n%image.Width, n/image.Width%image.Height, n/image.Width/image.Height)) {
			at[axis] = int32(c)
		}
		all = append(all, at)
	}
	return all
}

func sameColor(l memory.Layout, a, b memory.Color) bool {
	for i := range a {
		bothNaN := !l.Encoding.IsInteger() && a[i]<<1 > 0xff<<24 && b[i]<<1 > 0xff<<24
		if a[i] != b[i] && !bothNaN {
			return false
		}
	}
	return true
}

func TestImageFormats(t *testing.T) {
	r, random := kerneltest.New(t, "images.cl", imageKernels(), "-cl-std=CL3.0"), rand.New(rand.NewPCG(1, 2))
	for n, f := range memory.Formats() {
		kind, layout := memory.ImageKind(n%6), f.Layout()
		image := imageArg(t, kind, f)
		at := everyTexel(image.Object.Image)
		colors := make([]memory.Color, len(at))
		out := kerneltest.Buffer(colors...)
		r.Clean(imageKernel("load", kind, f), len(at), image, kerneltest.Buffer(at...), out)
		want := memory.Wrap(bytes.Clone(image.Object.Bytes()))
		want.Image = image.Object.Image
		for i, got := range unpackColors(out) {
			if read := layout.Decode(texelAt(want, at[i])); !sameColor(layout, got, read) {
				t.Fatalf("%v of %v at %v: read %x, want %x", kind, f, at[i], got, read)
			}
			for c := range 4 {
				colors[i][c] = uint32(int32(random.Uint32()) >> random.IntN(32))
				if !layout.Encoding.IsInteger() {
					choices := [...]float64{random.NormFloat64(), random.Float64(), float64(random.IntN(255)*2+1) / 510, math.Inf(c - 2), 1e10}
					colors[i][c] = math.Float32bits(float32(choices[random.IntN(len(choices))]))
				}
			}
			layout.Encode(texelAt(want, at[i]), colors[i])
		}
		r.Clean(imageKernel("store", kind, f), len(at), image, kerneltest.Buffer(at...), kerneltest.Buffer(colors...))
		if !bytes.Equal(image.Object.Bytes(), want.Bytes()) {
			t.Fatalf("%v of %v: wrote\n%x, want\n%x", kind, f, image.Object.Bytes(), want.Bytes())
		}
	}
}

// specifiedTaps gives the two indices along an axis and the weight of the second, as the specification writes them.
func specifiedTaps(sampler memory.Sampler, s float32, size int32) (i0, i1 int32, a float32) {
	floor := func(x float32) float32 { return float32(math.Floor(float64(x))) }
	mode := sampler & memory.AddressMask
	switch mode {
	case memory.AddressRepeat:
		s -= floor(s)
	case memory.AddressMirroredRepeat:
		s = float32(math.Abs(float64(s - 2*float32(math.RoundToEven(float64(s/2))))))
	}
	if sampler&memory.NormalizedCoords != 0 {
		s = float32(s * float32(size))
	}
	if sampler&memory.FilterLinear != 0 {
		s -= 0.5
		a = s - floor(s)
	}
	i0 = int32(max(min(floor(s), 1e6), -1e6))
	switch mode {
	case memory.AddressRepeat:
		return (i0 + size) % size, (i0 + 1) % size, a
	case memory.AddressClampToEdge, memory.AddressMirroredRepeat:
		return max(min(i0, size-1), 0), max(min(i0+1, size-1), 0), a
	}
	return i0, i0 + 1, a
}

func specifiedSample(o *memory.Object, sampler memory.Sampler, at [4]float32) (color memory.Color) {
	image, layout := o.Image, o.Image.Format().Layout()
	axes := image.Kind.Dimensions()
	var sum [4]float32
	for tap := range 1 << axes {
		var texel [4]int32
		texel[axes] = int32(max(min(math.RoundToEven(float64(at[axes])), float64(image.Layers-1)), 0))
		weight := float32(1)
		for axis, size := range []int{image.Width, image.Height, image.Depth}[:axes] {
			i0, i1, a := specifiedTaps(sampler, at[axis], int32(size))
			if tap>>axis&1 == 0 {
				i1, a = i0, 1-a
			}
			texel[axis], weight = i1, weight*a
		}
		color = memory.Color{}
		if data := texelAt(o, texel); data != nil {
			color = layout.Decode(data)
		} else if layout.OpaqueBorder {
			color = layout.Decode(make([]byte, layout.Size))
		}
		if sampler&memory.FilterLinear == 0 {
			return color
		}
		for i, bits := range color {
			sum[i] += float32(weight * math.Float32frombits(bits))
		}
	}
	for i, x := range sum {
		color[i] = math.Float32bits(x)
	}
	return color
}

func TestImageSampling(t *testing.T) {
	r, random := kerneltest.New(t, "images.cl", imageKernels(), "-cl-std=CL3.0"), rand.New(rand.NewPCG(3, 4))
	formats := []memory.Format{
		{Order: memory.OrderRGBA, Type: memory.UnormInt8}, {Order: memory.OrderRG, Type: memory.UnormInt16},
		{Order: memory.OrderR, Type: memory.SignedInt16}, {Order: memory.OrderRA, Type: memory.UnsignedInt32},
	}
	for n := range 6 * len(formats) * 20 {
		kind := memory.ImageKind(n % 6)
		f := formats[n/6%len(formats)]
		flags := n / 6 / len(formats)
		sampler := memory.Sampler(flags%10) | memory.FilterNearest<<(flags/10)
		mode := sampler & memory.AddressMask
		normalized := sampler&memory.NormalizedCoords != 0
		linear := sampler&memory.FilterLinear != 0
		undefined := mode >= memory.AddressRepeat && !normalized || linear && f.Layout().Encoding.IsInteger()
		if undefined || kind == memory.Image1DBuffer {
			continue
		}
		image := imageArg(t, kind, f)
		at := make([][4]float32, 128)
		whole := make([][4]int32, 128)
		for i := range 4 * len(at) {
			s := [...]float32{random.Float32()*6 - 3, float32(random.IntN(80)-40) / 8, -1e-9, float32(random.IntN(3)-1) * 2e9}[random.IntN(4)]
			if mode == memory.AddressNone {
				s = random.Float32() * 0.99
			}
			if !normalized {
				s *= 3
			}
			at[i/4][i%4] = s
			whole[i/4][i%4] = int32(max(min(math.Floor(float64(s)), math.MaxInt32), math.MinInt32))
		}
		check := func(verb string, coordinates interp.Arg) {
			out := kerneltest.Buffer(make([]memory.Color, len(at))...)
			r.Clean(imageKernel(verb, kind, f), len(at), image, samplerArg(sampler), coordinates, out)
			for i, got := range unpackColors(out) {
				if want := specifiedSample(image.Object, sampler, at[i]); got != want {
					t.Fatalf("%s %v of %v with %v at %v: got %x, want %x", verb, kind, f, sampler, at[i], got, want)
				}
			}
		}
		check("sample", kerneltest.Buffer(at...))
		if !normalized && !linear {
			for i := range 4 * len(at) {
				at[i/4][i%4] = float32(whole[i/4][i%4])
			}
			check("index", kerneltest.Buffer(whole...))
		}
	}
}
