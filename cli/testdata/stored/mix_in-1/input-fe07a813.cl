typedef struct { int count; float gain; } Settings;

kernel void mix_in(global const int *partial, global int *whole, global int *part, local int *tile,
                   Settings settings, read_only image2d_t image, sampler_t sampler, global int *none) {
  int i = get_global_id(0);
  tile[get_local_id(0)] = partial[i - 1];
  float texel = read_imagef(image, sampler, (float2)(1.5f, 0.5f)).x;
  part[i] = tile[get_local_id(0)] + settings.count + (int)(settings.gain * texel) + BIAS + (none != 0);
  if (i == 2 && partial[3] > 0)
    whole[0] = -1;
}
