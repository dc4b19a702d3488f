// Common functions.
kernel void common(global float4 *out) {
  float4 x = get_global_id(0) / 65536.0f + (float4)(0.0f, 0.25f, -0.5f, 0.75f);
  for (int turn = 0; turn < 4; turn++) {
    x = mix(clamp(x, -1.0f, 1.0f), smoothstep(-1.0f, 2.0f, x), 0.25f);
    x = radians(degrees(x)) + 0.125f * step(-2.0f, x) * sign(max(x, 0.5f));
  }
  out[get_global_id(0)] = x;
}
