// A seven-point Jacobi step on a 3D grid, whose faces keep their values.
kernel void stencil3d(global const float *in, global float *out, float centre, float neighbour) {
  size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  size_t width = get_global_size(0), height = get_global_size(1), depth = get_global_size(2);
  size_t plane = width * height, i = z * plane + y * width + x;
  if (x == 0 || y == 0 || z == 0 || x == width - 1 || y == height - 1 || z == depth - 1) {
    out[i] = in[i];
    return;
  }
  float around = in[i - 1] + in[i + 1] + in[i - width] + in[i + width] + in[i - plane] + in[i + plane];
  out[i] = centre * in[i] + neighbour * around;
}
