// A transpose through a padded 32 by 32 tile in local memory, four rows for each work-item.
#define TILE 32
#define ROWS 8
kernel void transpose(global const uint *in, global uint *out) {
  local uint tile[TILE][TILE + 1];
  size_t width = get_num_groups(0) * TILE, height = get_num_groups(1) * TILE;
  size_t left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  int x = get_local_id(0), y = get_local_id(1);
  for (int row = y; row < TILE; row += ROWS) tile[row][x] = in[(top + row) * width + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int row = y; row < TILE; row += ROWS) out[(left + row) * height + top + x] = tile[x][row];
}
