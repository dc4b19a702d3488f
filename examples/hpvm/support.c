// The command line, files and clock of stencil.c.
#include "support.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void fail(const char *what, const char *path) {
  char *message = malloc(strlen(what) + strlen(path) + sizeof " \n");
  sprintf(message, "%s %s\n", what, path);
  fputs(message, stderr);
  exit(3);
}

struct options read_options(int argc, char **argv) {
  struct options o = {0};
  int *numbers[] = {&o.nx, &o.ny, &o.nz, &o.steps}, count = 0;
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "-i") == 0 && i + 1 < argc)
      o.input = strdup(argv[++i]);
    else if (strcmp(argv[i], "-o") == 0 && i + 1 < argc)
      o.output = strdup(argv[++i]);
    else if (count < 4)
      *numbers[count++] = atoi(argv[i]);
  }
  if (!o.output || o.nx < 3 || o.ny < 3 || o.nz < 3 || count < 4) {
    fprintf(stderr, "usage: %s [-i IN] -o OUT NX NY NZ STEPS\n", argv[0]);
    exit(3);
  }
  return o;
}

// A file holds the number of cells as an unsigned, then the cells. Without one, the grid is a pattern.
float *read_grid(const char *path, size_t cells) {
  float *grid = malloc(cells * sizeof *grid);
  if (!path) {
    for (size_t i = 0; i < cells; i++)
      grid[i] = i * 37 % 64;
    return grid;
  }
  FILE *file = fopen(path, "rb");
  if (!file)
    fail("cannot open", path);
  fseek(file, 0, SEEK_END);
  long size = ftell(file);
  rewind(file);
  unsigned count;
  if (size != (long)(sizeof count + cells * sizeof *grid) || fread(&count, sizeof count, 1, file) != 1 ||
      fread(grid, sizeof *grid, count, file) != cells)
    fail("there is a grid of another size in", path);
  fclose(file);
  return grid;
}

void write_grid(const char *path, const float *grid, size_t cells) {
  FILE *file = fopen(path, "wb");
  unsigned count = cells;
  if (!file || fwrite(&count, sizeof count, 1, file) != 1 || fwrite(grid, sizeof *grid, cells, file) != cells || fclose(file))
    fail("cannot write", path);
}

double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}
