package builtin_test

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Each example is a symbol, its arguments, "=" and its result. A value is TYPE:ELEMENT,ELEMENT.
const workedExamples = `
_Z8upsamplech i8:-2 i8:3 = i16:-509
_Z8upsampleDv2_jS_ i32:1,2 i32:5,-1 = i64:0x100000005,0x2ffffffff
_Z5mad24iii i32:-3 i32:1000 i32:7 = i32:-2993
_Z3maxDv2_jj i32:-1,2 i32:5 = i32:-1,5
_Z15bitfield_insertjjjj i32:-1 i32:0x12 i32:4 i32:8 = i32:0xfffff12f
_Z15bitfield_insertjjjj i32:7 i32:9 i32:0 i32:32 = i32:9
_Z15bitfield_inserthhjj i8:7 i8:9 i32:8 i32:0 = i8:7
_Z23bitfield_extract_signedmjj i64:0xb0 i32:4 i32:4 = i64:-5
_Z23bitfield_extract_signedijj i32:-9 i32:0 i32:32 = i32:-9
_Z23bitfield_extract_signedijj i32:-9 i32:3 i32:0 = i32:0
_Z25bitfield_extract_unsignedcjj i8:-1 i32:2 i32:6 = i8:63
_Z3dotDv4_hDv4_c i8:255,1,2,3 i8:-1,1,1,1 = i32:-249
_Z11dot_acc_satDv4_hS_j i8:255,1,2,3 i8:255,1,1,1 i32:-100 = i32:-1
_Z20dot_4x8packed_su_intjj i32:0x01ff i32:0x02ff = i32:-253
_Z28dot_acc_sat_4x8packed_ss_intjji i32:0x80 i32:0x7f i32:-0x7fffffff = i32:-0x80000000
_Z5clampDv3_fff f32:-1,nan,9 f32:0 f32:2 = f32:0,0,2
_Z7degreesd f64:3.141592653589793 = f64:180
_Z7radiansDh f16:180 = f16:3.140625
_Z3mixDv2_fS_f f32:0,8 f32:4,0 f32:0.25 = f32:1,6
_Z4stepfDv3_f f32:1 f32:0.5,1,nan = f32:0,1,1
_Z10smoothstepffDv3_f f32:1 f32:5 f32:0,2,6 = f32:0,0.15625,1
_Z4signDv4_f f32:-1e-40,-0,nan,inf = f32:-1,-0,0,1
_Z3dotDv3_fS_ f32:1,2,3 f32:4,5,6 = f32:32
_Z5crossDv4_fS_ f32:1,2,3,9 f32:4,5,6,9 = f32:-3,6,-3,0
_Z6lengthDv2_f f32:0x3p120,0x4p120 = f32:0x5p120
_Z6lengthDv2_f f32:0x3p-149,0x4p-149 = f32:0x5p-149
_Z6lengthDv2_Dh f16:3072,4096 = f16:5120
_Z6lengthDv2_d f64:0x3p1020,0x4p1020 = f64:0x5p1020
_Z6lengthDv2_d f64:0x3p-1074,0x4p-1074 = f64:0x5p-1074
_Z6lengthDv2_d f64:0,-inf = f64:inf
_Z6lengthd f64:-1e300 = f64:1e300
_Z8distanceDv2_dS_ f64:0x4p600,0 f64:0x1p600,0x4p600 = f64:0x5p600
_Z11fast_lengthDv2_f f32:3,4 = f32:5
_Z9normalizeDv2_f f32:3,-4 = f32:0.6,-0.8
_Z9normalizeDv2_d f64:0x3p1020,0x4p1020 = f64:0.6,0.8
_Z9normalizeDv2_d f64:0x3p-1074,0x4p-1074 = f64:0.6,0.8
_Z9normalizeDv2_f f32:0,-0 = f32:0,-0
_Z9normalizeDv3_f f32:-inf,-5,1 = f32:-1,-0,0
_Z9normalizeDv3_f f32:inf,nan,1 = f32:nan,nan,nan
_Z9normalizef f32:-7 = f32:-1
_Z14fast_normalizeDv2_f f32:0,0 = f32:0,0
_Z7isequaldd f64:0 f64:-0 = i32:1
_Z10isnotequalDv2_dS_ f64:nan,1 f64:nan,1 = i64:-1,0
_Z13islessgreaterDv3_DhS_ f16:nan,1,2 f16:1,1,1 = i16:0,0,-1
_Z8isnormalDv4_f f32:-0x1p-126,0x1p-127,inf,0 = i32:-1,0,0,0
_Z8isfiniteDv4_Dh f16:65504,-inf,nan,-0 = i16:-1,0,0,-1
_Z7signbitDv2_f f32:-0,0 = i32:-1,0
_Z3anyDv2_s i16:1,-5 = i32:1
_Z3allDv2_s i16:1,-5 = i32:0
_Z6selectffi f32:1 f32:2 i32:1 = f32:2
_Z6selectDv2_fS_Dv2_j f32:1,1 f32:2,2 i32:1,-1 = f32:1,2
_Z9bitselectfff f32:1 f32:-2 f32:-0 = f32:-1
_Z7shuffleDv4_fDv2_j f32:5,6,7,8 i32:6,-1 = f32:7,8
_Z8shuffle2Dv2_lS_Dv4_m i64:5,6 i64:7,8 i64:3,0,6,1 = i64:8,5,7,6
_Z15convert_int_satf f32:nan = i32:0
_Z16convert_half_rtzd f64:nan = f16:nan
llvm.sshl.sat.v3i8 i8:3,-3,3 i8:6,6,2 = i8:127,-128,12
llvm.ushl.sat.v2i8 i8:3,5 i8:6,6 = i8:192,255
llvm.uadd.with.overflow.v2i8 i8:255,1 i8:2,2 = i8:1,3 i1:1,0
llvm.fptoui.sat.v3i4.v3f32 f32:-1,7.9,99 = i4:0,7,15
llvm.convert.to.fp16.f64 f64:1 = i16:0x3c00
llvm.convert.from.fp16.f32 i16:0xc000 = f32:-2
llvm.is.fpclass.v4f64 f64:nan,-inf,inf,-0 i32:0x26 = i1:1,1,0,1
llvm.is.fpclass.v4f32 f32:nan,1e-40,-1e-40,1 i32:0x181 = i1:0,1,0,1
llvm.vector.reduce.umin.v3i8 i8:-1,9,4 = i8:4
llvm.experimental.vector.reduce.xor.i32.v3i32 i32:1,3,8 = i32:10
llvm.experimental.vector.reduce.v2.fadd.f32.v2f32 f32:1e30 f32:-1e30,1 = f32:1
llvm.vector.reduce.fmax.v2f32 f32:nan,1 = f32:1
llvm.vector.reduce.fmaximum.v2f32 f32:nan,1 = f32:nan
llvm.vector.extract.v2i8.v4i8 i8:1,2,3,4 i64:2 = i8:3,4
llvm.vector.deinterleave2.v4i8 i8:1,2,3,4 = i8:1,3,2,4
llvm.get.active.lane.mask.v4i1.i32 i32:6 i32:8 = i1:1,1,0,0
llvm.amdgcn.perm i32:0x77665544 i32:0x33221100 i32:0x01070403 = i32:0x11774433
llvm.amdgcn.perm i32:0x00808000 i32:0x80000080 i32:0x0b0a0908 = i32:0x00ffff00
llvm.amdgcn.perm i32:0x77665544 i32:0x33221100 i32:0x800d0c02 = i32:0xffff0022
__nv_vavgs4 i32:0x7f80ff01 i32:0x7e81fe02 = i32:0x7f80fe02
__nv_vavgs4 i32:0x0000ff01 i32:0xff010100 = i32:0xff010001
llvm.expect.i64 i64:5 i64:1 = i64:5
llvm.objectsize.i64.p0 i64:0 i1:0 i1:1 i1:0 = i64:-1
_Z17__spirv_ocl_u_maxii i32:-1 i32:1 = i32:-1
_Z17__spirv_ocl_s_maxjj i32:-1 i32:1 = i32:1
_Z18__spirv_ocl_fclampfff f32:3 f32:0 f32:1 = f32:1
_Z16__spirv_ocl_sqrtf f32:9 = f32:3
_Z34__spirv_ConvertFToU_Ruchar_sat_rtpf f32:1.5 = i8:2
_Z29__spirv_SatConvertUToS_Rchar2Dv2_j i32:-1,5 = i8:127,5
_Z13__spirv_IsNanDv2_f f32:nan,1 = i8:1,0
_Z11__spirv_AllDv2_c i8:1,1 = i1:1
`

func parseScalars(t *testing.T, b *emit.Builder, text string) (values []emit.Value) {
	name, elements, _ := strings.Cut(text, ":")
	bits, _ := strconv.Atoi(name[1:])
	for element := range strings.SplitSeq(elements, ",") {
		if x, ok := new(big.Int).SetString(element, 0); ok && name[0] == 'i' {
			values = append(values, builtintest.Integer(b, emit.IntType(bits), x))
		} else if x, err := strconv.ParseFloat(element, 64); err == nil {
			values = append(values, b.Float(emit.Type{Kind: emit.Float, Bits: bits}, x))
		} else {
			t.Fatal(err)
		}
	}
	return values
}

func TestWorkedExamples(t *testing.T) {
	for line := range strings.Lines(workedExamples[1:]) {
		b := emit.NewBuilder()
		call, result, _ := strings.Cut(line, "=")
		var args [][]emit.Value
		var want []emit.Value
		for _, arg := range strings.Fields(call)[1:] {
			args = append(args, parseScalars(t, b, arg))
		}
		for part := range strings.FieldsSeq(result) {
			want = append(want, parseScalars(t, b, part)...)
		}
		for i, got := range builtintest.Expand(t, b, strings.Fields(call)[0], scalars.Types(want), args...) {
			bothNaN := got.Type.IsFloat() && math.IsNaN(builtintest.FloatValue(t, got)) && math.IsNaN(builtintest.FloatValue(t, want[i]))
			if got != want[i] && !bothNaN {
				bits, _ := got.Constant()
				t.Errorf("element %d is %#x in %s", i, bits, line)
			}
		}
	}
}
