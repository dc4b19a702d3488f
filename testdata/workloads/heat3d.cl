// A seven-point step of the heat equation in doubles, on a 3D range with groups of 10 by 6 by 3.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define AT(x, y, z) (((z) * ny + (y)) * nx + (x))
kernel void heat3d(global const double *t, global const double *power, global double *next, int nx, int ny, int nz) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  double centre = t[AT(x, y, z)];
  double west = x > 0 ? t[AT(x - 1, y, z)] : centre, east = x < nx - 1 ? t[AT(x + 1, y, z)] : centre;
  double north = y > 0 ? t[AT(x, y - 1, z)] : centre, south = y < ny - 1 ? t[AT(x, y + 1, z)] : centre;
  double below = z > 0 ? t[AT(x, y, z - 1)] : centre, above = z < nz - 1 ? t[AT(x, y, z + 1)] : centre;
  next[AT(x, y, z)] = 0.4 * centre + 0.12 * (west + east) + 0.11 * (north + south) + 0.07 * (below + above) +
                      1e-3 * power[AT(x, y, z)];
}
