// A 3 by 3 convolution layer with bias and ReLU: each work-item keeps 4 pixels of 8 filters in registers.
#define PIXELS 4
#define FILTERS 8
kernel void convolve(global const float *restrict in, global const float *restrict weights, global const float *restrict bias,
                     global float *restrict out, int channels) {
  int width = get_global_size(0) * PIXELS, height = get_global_size(1);
  int x = get_global_id(0) * PIXELS, y = get_global_id(1), filter = get_global_id(2) * FILTERS;
  float sums[FILTERS][PIXELS];
  for (int f = 0; f < FILTERS; f++)
    for (int p = 0; p < PIXELS; p++) sums[f][p] = bias[filter + f];
  for (int c = 0; c < channels; c++)
    for (int dy = 0; dy < 3; dy++) {
      int top = y + dy - 1;
      if (top < 0 || top >= height) continue;
      float row[PIXELS + 2];
#pragma unroll
      for (int p = 0; p < PIXELS + 2; p++) {
        int left = x + p - 1;
        row[p] = left >= 0 && left < width ? in[(c * height + top) * width + left] : 0;
      }
#pragma unroll
      for (int f = 0; f < FILTERS; f++) {
        global const float *w = weights + (((filter + f) * channels + c) * 3 + dy) * 3;
#pragma unroll
        for (int p = 0; p < PIXELS; p++) sums[f][p] += w[0] * row[p] + w[1] * row[p + 1] + w[2] * row[p + 2];
      }
    }
  for (int f = 0; f < FILTERS; f++)
    for (int p = 0; p < PIXELS; p++) out[((filter + f) * height + y) * width + x + p] = fmax(sums[f][p], 0);
}
