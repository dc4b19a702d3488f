kernel void scale(global float *data, float factor) {
  data[get_global_id(0)] *= factor;
}

kernel void total(global const float *data, global float *sums, local float *tile) {
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    sums[get_group_id(0)] = tile[0] + tile[1] + tile[2] + tile[3] + BIAS;
}
