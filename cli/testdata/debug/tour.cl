typedef struct { int a; float b; } Pair;
enum Side { LEFT, RIGHT };
constant int weights[3] = {1, 10, 100};

int scale(int x, int by) {
  int product = x * by;
  return product;
}

kernel void tour(global Pair *out, global const int *in, int n) {
  local int tile[8];
  int lid = get_local_id(0), gid = get_global_id(0);
  float4 v = (float4)(1.5f, 2, 3, gid);
  int history[3];
  enum Side side;
  if (lid % 2 == 0) {
    side = LEFT;
    tile[lid] = scale(in[gid], n);
  } else {
    side = RIGHT;
    tile[lid] = -in[gid];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (int k = 0; k < 3; k++) {
    history[k] = tile[(lid + k) % 8];
    sum += history[k] * weights[k];
  }
  out[gid].a = sum;
  out[gid].b = v.x + v.w + side;
}

kernel void racy(global int *out) {
  local int tile[4];
  int lid = get_local_id(0);
  tile[lid] = lid * 10;
  int mirror = 3 - lid;
  int sum = tile[mirror];
  out[get_global_id(0) + 1] = sum;
}

kernel void diverges(global int *out) {
  int lid = get_local_id(0);
  if (lid < 3)
    barrier(CLK_GLOBAL_MEM_FENCE);
  else
    barrier(CLK_GLOBAL_MEM_FENCE);
  out[lid] = lid;
}

kernel void spins(global volatile int *flag) {
  printf("waiting\n");
  while (flag[0] == 0)
    ;
}

kernel void endless(global ulong *out) {
  for (ulong turns = 1; turns != 0; turns++)
    out[0] = turns;
}
