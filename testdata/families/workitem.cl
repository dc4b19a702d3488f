// Work-item functions, with a dimension that is not constant.
kernel void workitem(global uint *out) {
  uint sum = get_work_dim();
  for (uint d = 0; d < 3; d++)
    sum = sum * 31 + get_global_id(d) + get_local_id(d) * get_local_size(d) + get_group_id(d) * get_num_groups(d) +
          get_global_size(d) + get_global_offset(d);
  out[get_global_id(0)] = sum;
}
