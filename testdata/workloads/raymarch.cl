// Sphere tracing of a distance field, in float3: rays end after very different numbers of steps.
float box(float3 p, float3 size) {
  float3 q = fabs(p) - size;
  return length(fmax(q, 0.0f)) + fmin(fmax(q.x, fmax(q.y, q.z)), 0.0f);
}
float scene(float3 p) {
  float ball = length(p - (float3)(-0.9f, 0, 4)) - 1;
  float crate = box(p - (float3)(1.2f, -0.3f, 4.5f), (float3)(0.6f, 0.7f, 0.6f));
  return fmin(fmin(ball, crate), p.y + 1);
}
kernel void raymarch(global float *brightness, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  float2 uv = ((float2)(x, y) - 0.5f * (float2)(width, height)) / height;
  float3 direction = normalize((float3)(uv.x, -uv.y, 1));
  float t = 0;
  for (int i = 0; i < 64 && t < 20; i++) {
    float d = scene(t * direction);
    t += d;
    if (d < 1e-3f)
      break;
  }
  // Fog hides the far plane, so a ray's last step hardly shows.
  brightness[y * width + x] = exp(-0.5f * t);
}
