// Steps of a seven-point heat stencil over a 3D grid, as an HPVM graph.
//
//   oclsim run stencil.c support.c -- -o first.bin 64 64 16 10
//   oclsim run stencil.c support.c -- -i first.bin -o second.bin 64 64 16 10
#include "support.h"
#include <hpvm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TILE 8
#define GRIDS float *from, size_t from_bytes, float *to, size_t to_bytes, int nx, int ny, int nz
enum { GRID_PORTS = 7 };

// One replica for each column along z.
void column(GRIDS) {
  __hpvm__hint(GPU_TARGET);
  __hpvm__attributes(2, from, to, 1, to);
  void *me = __hpvm__getNode(), *tile = __hpvm__getParentNode(me);
  int x = 1 + __hpvm__getNodeInstanceID_x(tile) * TILE + __hpvm__getNodeInstanceID_x(me);
  int y = 1 + __hpvm__getNodeInstanceID_y(tile) * TILE + __hpvm__getNodeInstanceID_y(me);
  if (x >= nx - 1 || y >= ny - 1)
    return;
  for (int z = 1, plane = nx * ny; z < nz - 1; z++) {
    int i = z * plane + y * nx + x;
    to[i] = 0.25f * from[i] + 0.125f * (from[i - 1] + from[i + 1] + from[i - nx] + from[i + nx] + from[i - plane] + from[i + plane]);
  }
}

static void bind_grids(void *child) {
  for (int port = 0; port < GRID_PORTS; port++)
    __hpvm__bindIn(child, port, port, 0);
}

void tile(GRIDS) { bind_grids(__hpvm__createNodeND(2, column, (size_t)TILE, (size_t)TILE)); }

void step(GRIDS, size_t tiles_x, size_t tiles_y) { bind_grids(__hpvm__createNodeND(2, tile, tiles_x, tiles_y)); }

struct __attribute__((packed)) step_args {
  float *from;
  size_t from_bytes;
  float *to;
  size_t to_bytes;
  int nx, ny, nz;
  size_t tiles_x, tiles_y;
};

int main(int argc, char **argv) {
  struct options o = read_options(argc, argv);
  size_t cells = (size_t)o.nx * o.ny * o.nz, bytes = cells * sizeof(float);
  float *grids[2] = {read_grid(o.input, cells), malloc(bytes)};
  memcpy(grids[1], grids[0], bytes);

  __hpvm__init();
  llvm_hpvm_track_mem(grids[0], bytes);
  llvm_hpvm_track_mem(grids[1], bytes);
  double start = seconds();
  for (int s = 0; s < o.steps; s++) {
    struct step_args args = {grids[s % 2], bytes, grids[1 - s % 2], bytes, o.nx, o.ny, o.nz, (o.nx + TILE - 3) / TILE, (o.ny + TILE - 3) / TILE};
    __hpvm__wait(__hpvm__launch(0, step, &args));
  }
  fprintf(stderr, "%d steps in %.3f s\n", o.steps, seconds() - start);
  float *result = grids[o.steps % 2];
  llvm_hpvm_request_mem(result, bytes);
  llvm_hpvm_untrack_mem(grids[0]);
  llvm_hpvm_untrack_mem(grids[1]);
  __hpvm__cleanup();

  write_grid(o.output, result, cells);
  printf("centre %.6f\n", result[(o.nz / 2 * o.ny + o.ny / 2) * o.nx + o.nx / 2]);
  free(grids[0]);
  free(grids[1]);
  free(o.input);
  free(o.output);
}
