package image_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

var (
	rgba8       = memory.Format{Order: memory.OrderRGBA, Type: memory.UnormInt8}
	redFloat    = memory.Format{Order: memory.OrderR, Type: memory.Float}
	redUnsigned = memory.Format{Order: memory.OrderR, Type: memory.UnsignedInt8}
)

func TestImageMisuse(t *testing.T) {
	r := kerneltest.New(t, "images.cl", imageKernels(), "-cl-std=CL3.0")
	flat := imageArg(t, memory.Image2D, rgba8)
	integers := imageArg(t, memory.Image2D, redUnsigned)
	colors := kerneltest.Buffer(memory.Color{}, memory.Color{1: 0x3f800000})
	origin, none := kerneltest.Buffer([4]int32{}, [4]int32{}), samplerArg(memory.FilterNearest)

	r.Finds(plugins.OutOfBounds, "texel (5, 1)", "load_image2d_f", 1, flat, kerneltest.Buffer([4]int32{5, 1}), kerneltest.Buffer(memory.Color{}))
	r.Finds(plugins.OutOfBounds, "texel (-1, 2)", "store_image2d_f", 1, flat, kerneltest.Buffer([4]int32{-1, 2}), colors)
	r.Finds(plugins.OutOfBounds, "texel (0, 4, 0)", "store_image3d_f", 1, imageArg(t, memory.Image3D, rgba8), kerneltest.Buffer([4]int32{0, 4}), colors)
	r.Finds(plugins.OutOfBounds, "texel (0, 3)", "store_image1d_array_f", 1, imageArg(t, memory.Image1DArray, rgba8), kerneltest.Buffer([4]int32{0, 3}), colors)
	r.Finds(plugins.OutOfBounds, "texel (5, 0)", "sample_image2d_f", 1, flat, none, kerneltest.Buffer([4]float32{5}), kerneltest.Buffer(memory.Color{}))
	r.Finds(plugins.OutOfBounds, "texel", "sample_image2d_f", 1, flat, samplerArg(memory.FilterLinear), kerneltest.Buffer([4]float32{5.25, 1}), kerneltest.Buffer(memory.Color{}))
	r.Finds(plugins.DataRace, "texel (0, 0)", "store_image2d_f", 2, flat, origin, colors)

	r.Finds(plugins.Trap, "CL_UNORM_INT8: use read_imagef", "load_image2d_ui", 1, flat, origin, colors)
	r.Finds(plugins.Trap, "CL_UNSIGNED_INT8: use write_imageui", "store_image2d_i", 1, integers, origin, colors)
	r.Finds(plugins.Trap, "integers cannot be filtered", "sample_image2d_ui", 1, integers, samplerArg(memory.FilterLinear), origin, colors)
	r.Finds(plugins.Trap, "integer coordinates", "index_image2d_f", 1, flat, samplerArg(memory.NormalizedCoords), origin, colors)
	r.Finds(plugins.Trap, "needs normalised", "sample_image2d_f", 1, flat, samplerArg(memory.AddressRepeat), origin, colors)
}

func TestImageDefinedness(t *testing.T) {
	r := kerneltest.New(t, "defined.cl", `
kernel void red(read_only image2d_t image, global float *out) { *out = read_imagef(image, (int2)(0)).x; }
kernel void green(read_only image2d_t image, global float *out) { *out = read_imagef(image, (int2)(0)).y; }
kernel void border(read_only image2d_t image, global float4 *out) {
	const sampler_t clamped = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
	*out = read_imagef(image, clamped, (float2)(-3, 1));
}
kernel void partial(write_only image2d_t image) { float4 color; color.x = 1; write_imagef(image, (int2)(0), color); }
kernel void lost(read_only image3d_t image) { int4 at; at.xy = 0; read_imagef(image, at); }
kernel void spare(read_only image3d_t image) { int4 at; at.xyz = 0; read_imagef(image, at); }`, "")
	image, out := imageArg(t, memory.Image2D, rgba8), kerneltest.Buffer(memory.Color{})
	if err := image.Object.Undefine(); err != nil {
		t.Fatal(err)
	}
	defer image.Object.Release()
	image.Object.Define(0, 1)
	r.Clean("red", 1, image, out)
	r.Finds(plugins.Uninitialized, "", "green", 1, image, out)
	r.Clean("border", 1, image, out)
	r.Clean("partial", 1, imageArg(t, memory.Image2D, redFloat))
	r.Finds(plugins.Uninitialized, "", "partial", 1, imageArg(t, memory.Image2D, rgba8))
	r.Finds(plugins.Uninitialized, "", "lost", 1, imageArg(t, memory.Image3D, rgba8))
	r.Clean("spare", 1, imageArg(t, memory.Image3D, rgba8))
}

func TestImageQueriesHalvesAndDepth(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		r := kerneltest.New(t, "queries.cl", `
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant sampler_t edge = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void ask(read_only image3d_t a, write_only image2d_array_t b, global int4 *out) {
	out[0] = get_image_dim(a);
	out[1] = (int4)(get_image_dim(b), get_image_array_size(b), get_image_channel_order(b) == CLK_R);
	out[2] = (int4)(get_image_width(a), get_image_height(a), get_image_depth(a), get_image_channel_data_type(a) == CLK_UNORM_INT8);
}
kernel void halve(read_write image1d_t image) { write_imageh(image, 1, read_imageh(image, 0) / 2); }
kernel void deepen(read_only image2d_depth_t from, write_only image2d_array_depth_t to) {
	write_imagef(to, (int4)(0), read_imagef(from, edge, (float2)(0.2f, -1)));
}`, "-cl-std=CL2.0")
		out := kerneltest.Buffer(make([]memory.Color, 3)...)
		r.Clean("ask", 1, imageArg(t, memory.Image3D, rgba8), imageArg(t, memory.Image2DArray, redFloat), out)
		if got := unpackColors(out); !slices.Equal(got, []memory.Color{{5, 4, 3, 0}, {5, 4, 3, 1}, {5, 4, 3, 1}}) {
			t.Errorf("the queries gave %v", got)
		}

		halves := imageArg(t, memory.Image1D, memory.Format{Order: memory.OrderR, Type: memory.HalfFloat})
		binary.LittleEndian.PutUint16(halves.Object.Bytes(), 0x4200)
		r.Clean("halve", 1, halves)
		if got := binary.LittleEndian.Uint16(halves.Object.Bytes()[2:]); got != 0x3e00 {
			t.Errorf("half of 3 is %#x", got)
		}

		depth := memory.Format{Order: memory.OrderDepth, Type: memory.UnormInt16}
		from, to := imageArg(t, memory.Image2D, depth), imageArg(t, memory.Image2DArray, depth)
		copy(from.Object.Bytes(), []byte{10, 0, 30, 0})
		r.Clean("deepen", 1, from, to)
		if got := binary.LittleEndian.Uint16(to.Object.Bytes()); got != 20 {
			t.Errorf("midway between depths 10 and 30 is %d", got)
		}
	})
}

// PoCL gives other results for each of these; the values are the specification's.
func TestImageCorners(t *testing.T) {
	r := kerneltest.New(t, "images.cl", imageKernels(), "-cl-std=CL3.0")
	const one, half = 0x3f800000, 0x3f000000
	const edge, border = memory.AddressClampToEdge | memory.FilterNearest, memory.AddressClamp | memory.FilterNearest
	for name, c := range map[string]struct {
		kind    memory.ImageKind
		format  memory.Format
		sampler memory.Sampler
		at      [4]float32
		want    memory.Color // where the first texel is all ones, and the rest zero
	}{
		"a layer is not normalised": {memory.Image1DArray, rgba8, edge | memory.NormalizedCoords, [4]float32{0, 0.4}, memory.Color{one, one, one, one}},
		"red's border is opaque":    {memory.Image2D, redFloat, border, [4]float32{-1}, memory.Color{3: one}},
		"an integer's alpha is 1":   {memory.Image2D, redUnsigned, edge, [4]float32{}, memory.Color{255, 0, 0, 1}},
		"alpha alone is filtered": {memory.Image1D, memory.Format{Order: memory.OrderA, Type: memory.UnormInt8},
			memory.FilterLinear, [4]float32{1}, memory.Color{3: half}},
	} {
		image, out := imageArg(t, c.kind, c.format), kerneltest.Buffer(memory.Color{})
		clear(image.Object.Bytes())
		arena.Fill(texelAt(image.Object, [4]int32{}), 0xff)
		r.Clean(imageKernel("sample", c.kind, c.format), 1, image, samplerArg(c.sampler), kerneltest.Buffer(c.at), out)
		if got := unpackColors(out)[0]; got != c.want {
			t.Errorf("%s: got %x, want %x", name, got, c.want)
		}
	}
}

func TestImageSignInSPIRV(t *testing.T) {
	r := kerneltest.New(t, "translated.ll", `
%opencl.image1d_rw_t = type opaque
declare <4 x i32> @_Z11read_imagei14ocl_image1d_rwi(%opencl.image1d_rw_t addrspace(1)*, i32)
declare void @_Z12write_imagei14ocl_image1d_rwiDv4_i(%opencl.image1d_rw_t addrspace(1)*, i32, <4 x i32>)
define spir_kernel void @double(%opencl.image1d_rw_t addrspace(1)* %image) {
  %x = call <4 x i32> @_Z11read_imagei14ocl_image1d_rwi(%opencl.image1d_rw_t addrspace(1)* %image, i32 0)
  %y = add <4 x i32> %x, %x
  call void @_Z12write_imagei14ocl_image1d_rwiDv4_i(%opencl.image1d_rw_t addrspace(1)* %image, i32 0, <4 x i32> %y)
  ret void
}
!spirv.Generator = !{!0}
!0 = !{i16 6, i16 14}`, "")
	image := imageArg(t, memory.Image1D, redUnsigned)
	image.Object.Bytes()[0] = 200
	r.Clean("double", 1, image)
	if image.Object.Bytes()[0] != 255 {
		t.Errorf("twice 200 saturated to %d", image.Object.Bytes()[0])
	}
}
