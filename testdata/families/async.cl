// Async copies, plain and strided.
kernel void async(global const float4 *in, global float4 *out) {
  local float4 tile[256];
  size_t group = get_group_id(0);
  event_t e = async_work_group_copy(tile, in + 256 * group, 256, 0);
  wait_group_events(1, &e);
  tile[get_local_id(0)] *= 2.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  e = async_work_group_strided_copy(out + group, tile, 256, get_num_groups(0), 0);
  wait_group_events(1, &e);
}
