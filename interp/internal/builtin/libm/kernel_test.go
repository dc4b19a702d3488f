package libm_test

import (
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/plugins"
)

func TestMathResultsThroughPointers(t *testing.T) {
	r := kerneltest.New(t, "parts.cl", `
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void parts(void) {
	float x = 2.5f + get_global_id(0);
	int3 exponent;
	local double2 cosine[2];
	half whole;
	int quotient;
	float3 fraction = frexp((float3)(x, -4 * x, 0), &exponent);
	double2 sine = sincos((double2)(x, 1e22), &cosine[get_global_id(0)]);
	float rest = modf((half)-x, &whole), nearest = remquo(x, -1.0f, &quotient);
	printf("%v3hlg %v3hld %.4v2lf %.4v2lf %g %g %g %d\n", fraction, exponent, sine, cosine[get_global_id(0)], rest, (float)whole, nearest, quotient);
}
kernel void overrun(void) { local float4 whole[1]; fract((float4)1.5f, whole + get_global_id(0)); }
kernel void unusedLane(void) { float2 v; v.x = 1e20f; printf("%.3f", sin(v).x); }
kernel void usedLane(void) { float2 v; v.x = 1; printf("%f", exp(v).y); }`, "")
	r.Prints("0.625,-0.625,0 2,4,0 0.5985,-0.8522 -0.8011,0.5232 -0.5 -2 0.5 -2\n"+
		"0.875,-0.875,0 2,4,0 -0.3508,-0.8522 -0.9365,0.5232 -0.5 -3 -0.5 -4\n", "parts", 2)
	r.Finds(plugins.OutOfBounds, "whole", "overrun", 2)
	r.Prints("0.657", "unusedLane", 1)
	r.Finds(plugins.Uninitialized, "", "usedLane", 1)
}
