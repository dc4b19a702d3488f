// One kernel for each sort of parameter. To make params.ll:
// clang -x cl -target spir64 -O1 -g -fdebug-compilation-dir=. -fno-ident -S -emit-llvm params.cl
typedef struct { char tag; float pos[2]; } Body;

kernel void ints(global int *a) {}
kernel void floats(global float *a) {}
kernel void points(global float3 *a, float3 v) {}
kernel void bodies(global Body *a, Body b) {}
kernel void mixed(global const float *in, global float *out, local int *tile, uint n) {}
kernel void pictures(read_only image2d_t a, sampler_t s) {}
