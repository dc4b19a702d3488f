// One row of half-precision activations for each work-item: embedded, then normalised in place.
kernel void layernorm(global const uint *tokens, global half *rows, global float *samples, int width) {
  size_t row = get_global_id(0);
  global half *mine = rows + row * width;
  float mean = 0, variance = 0;
  for (int i = 0; i < width; i++) {
    float v = ((tokens[row] + 37 * i) * (i + 3) % 509) / 64.0f;
    vstore_half(v, i, mine);
    mean += v;
  }
  mean /= width;
  for (int i = 0; i < width; i++) {
    float d = vload_half(i, mine) - mean;
    variance += d * d;
  }
  float scale = rsqrt(variance / width + 1e-5f);
  for (int i = 0; i < width; i++)
    vstore_half((vload_half(i, mine) - mean) * scale, i, mine);
  // The dump is of floats, which every simulator prints alike.
  samples[row] = vload_half(row % width, mine);
}
