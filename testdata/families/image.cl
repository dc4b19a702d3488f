constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// 5x5 box blur: whole coordinates and a constant sampler.
kernel void blur(read_only image2d_t in, write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = -2; y <= 2; y++)
    for (int x = -2; x <= 2; x++)
      sum += read_imagef(in, edge, at + (int2)(x, y));
  write_imagef(out, at, sum / 25);
}

// Spin blur about the centre: scattered normalised coordinates, with the sampler as an argument.
kernel void spin(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 arm = convert_float2(at) / convert_float2(get_image_dim(out)) - 0.5f;
  float4 sum = 0;
  for (int step = 0; step < 16; step++) {
    sum += read_imagef(in, sampler, arm + 0.5f);
    arm += 0.02f * (float2)(-arm.y, arm.x);
  }
  write_imagef(out, at, sum / 16);
}
