#pragma once
#include <stddef.h>

struct options {
  char *input, *output;
  int nx, ny, nz, steps;
};

struct options read_options(int argc, char **argv);
float *read_grid(const char *path, size_t cells);
void write_grid(const char *path, const float *grid, size_t cells);
double seconds(void);
