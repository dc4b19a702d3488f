// Geometric functions.
kernel void geometric(global float *out) {
  float3 v = (float3)(get_global_id(0) / 65536.0f, 1.0f, 2.0f), axis = (float3)(0.5f, -1.0f, 0.25f);
  float sum = 0.0f;
#pragma unroll
  for (int turn = 0; turn < 4; turn++) {
    v = normalize(v + cross(v, axis));
    sum += dot(v, axis) + distance(v, axis) + length(v + axis) + fast_length(v);
  }
  out[get_global_id(0)] = sum;
}
