// options: -cl-std=CL2.0
// Work-group and sub-group functions.
kernel void collective(global uint *out) {
  uint x = get_global_id(0);
  for (int turn = 0; turn < 4; turn++) {
    x += work_group_scan_exclusive_add(x) ^ work_group_broadcast(x, turn);
    x += sub_group_reduce_max(x) ^ sub_group_shuffle_xor(x, 1) ^ sub_group_ballot(x & 1).x;
  }
  out[get_global_id(0)] = x;
}
