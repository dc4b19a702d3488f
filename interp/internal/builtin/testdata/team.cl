#include "check.h"

kernel void work_item_functions(global int *zeros) {
  uint past = 2 + zeros[0], far = 77 + zeros[0];
#ifdef FOR_SPIRV // which has no answers past the third dimension
  far = past;
#endif
  CHECK(get_work_dim() == 2 && get_global_size(0) == 80 && get_num_groups(1) == 2);
  CHECK(get_global_id(0) == 5 + 40 * get_group_id(0) + get_local_id(0) && get_global_offset(1) == 7);
  CHECK(get_enqueued_local_size(1) == 2 && get_local_size(1) == 2 - get_group_id(1));
  CHECK(get_global_id(past) + get_local_id(far) + get_group_id(far) + get_global_offset(far) == 0);
  CHECK(get_global_size(far) * get_local_size(past) * get_num_groups(far) * get_enqueued_local_size(far) == 1);
  CHECK(get_global_linear_id() == (get_global_id(1) - 7) * 80 + get_global_id(0) - 5);
  CHECK(LID == get_local_id(1) * 40 + get_local_id(0) && LANE == LID % 32 && get_sub_group_id() == LID / 32);
  CHECK(LANES == min(32, SIZE - LID / 32 * 32) && get_max_sub_group_size() == 32);
  CHECK(get_num_sub_groups() == (SIZE + 31) / 32 && get_enqueued_num_sub_groups() == 3);
}

kernel void work_group_functions(global int *zeros) {
  CHECK(work_group_reduce_add(LID) == SIZE * (SIZE - 1) / 2);
  CHECK(work_group_scan_inclusive_add(0.5) == 0.5 * (LID + 1));
  CHECK(work_group_scan_exclusive_min(-(long)LID) == (LID ? 1 - LID : LONG_MAX));
  CHECK(work_group_scan_exclusive_max((float)LID) == (LID ? LID - 1 : -INFINITY));
  CHECK(work_group_reduce_max((uint)(LID - 1)) == UINT_MAX && work_group_reduce_min(LID - 1) == -1);
  CHECK(work_group_any(LID == 39 ? 256 : 0) && !work_group_all(LID) && work_group_all(LID + 1));
  CHECK(work_group_broadcast(LID + GROUP, 3, get_local_size(1) - 1) == SIZE - 37 + GROUP);
}

kernel void sub_group_functions(global int *zeros) {
  CHECK(sub_group_reduce_add((char)9) == (char)(9 * LANES));
  CHECK(sub_group_scan_exclusive_min((short)-LANE) == (LANE ? 1 - LANE : SHRT_MAX));
  CHECK(sub_group_scan_inclusive_add((half)1) == LANE + 1);
  CHECK(all(sub_group_broadcast((int3)(LID, 1, LANE), 2) == (int3)(LID - LANE + 2, 1, 2)));
  CHECK(sub_group_shuffle((double)LANE, LANES - 1 - LANE) == LANES - 1 - LANE);
  CHECK(sub_group_shuffle_xor(LID, 5) == (LID ^ 5));
  int up = sub_group_shuffle_up(LID, 2), down = sub_group_shuffle_down(LID, 3);
  CHECK(LANE < 2 || up == LID - 2);
  CHECK(LANE + 3 >= LANES || down == LID + 3);
  CHECK(sub_group_clustered_reduce_add(LANE, 4) == LANE / 4 * 16 + 6);
  CHECK(sub_group_clustered_reduce_logical_xor(LANE % 4 * 2, 4) == 1);
#if __clang_major__ >= 15
  CHECK(LANES < 32 || sub_group_rotate(LANE, -3) == (LANE + 29) % 32);
  CHECK(sub_group_clustered_rotate(LANE, 3, 8) == LANE / 8 * 8 + (LANE + 3) % 8);
#endif
}

kernel void non_uniform_functions(global int *zeros) {
  if (LANE % 4 != 1)
    return;
  uint active = 0x22222222u >> (32 - LANES);
  CHECK(sub_group_elect() == (LANE == 1) && sub_group_broadcast_first(LANE) == 1);
  CHECK(all(sub_group_ballot(LANE != 5) == (uint4)(active & ~32u, 0, 0, 0)));
  CHECK(sub_group_non_uniform_all(LANE & 1) && !sub_group_non_uniform_any(LANE & 2));
  CHECK(sub_group_non_uniform_all_equal(LANE == 1 ? 0.0f : -0.0f) && !sub_group_non_uniform_all_equal(LANE));
  CHECK(sub_group_non_uniform_scan_exclusive_mul(2) == 1 << LANE / 4);
  CHECK(sub_group_non_uniform_scan_exclusive_and(~(1 << LANE)) == ~(active & ((1u << LANE) - 1)));
  CHECK(sub_group_non_uniform_scan_exclusive_logical_and(0) == (LANE == 1));
  CHECK(sub_group_non_uniform_broadcast(LANE, 5) == 5);
}

kernel void ballot_functions(global int *zeros) {
  uint4 bits = (uint4)(0x00f00f10, 0xff, 0, 1);
  uint lower = (1u << LANE) - 1;
  CHECK(sub_group_inverse_ballot(bits) == (bits.x >> LANE & 1) && sub_group_ballot_bit_extract(bits, 20));
  CHECK(sub_group_ballot_bit_count(bits) == 9 && sub_group_ballot_exclusive_scan(bits) == popcount(bits.x & lower));
  CHECK(sub_group_ballot_inclusive_scan(bits) == popcount(bits.x & (2 * lower + 1)));
  CHECK(sub_group_ballot_find_lsb(bits) == 4 && sub_group_ballot_find_msb(bits) == 23);
  CHECK(get_sub_group_lt_mask().x == lower && get_sub_group_eq_mask().x == lower + 1);
  CHECK(all(get_sub_group_ge_mask() == (uint4)(~lower, 0, 0, 0)) && get_sub_group_gt_mask().x == ~get_sub_group_le_mask().x);
}

#ifndef FOR_SPIRV // llvm-spirv 14 takes only constant flags
kernel void flags_at_run_time(global int *zeros) {
  local int ring[80];
  ring[LID] = LID;
  work_group_barrier(CLK_LOCAL_MEM_FENCE + zeros[0], memory_scope_device + zeros[0]);
  CHECK(ring[SIZE - 1 - LID] == SIZE - 1 - LID);
}
#endif

#ifdef BUGS
kernel void flags_that_differ(global int *zeros) {
  barrier(LID ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // want: divergence
}

kernel void broadcast_from_several(global int *zeros) {
  sub_group_broadcast(1, LANE % 2); // want: divergence
}

kernel void reduction_by_some(global int *zeros) {
  if (LID < 9)
    work_group_reduce_add(1); // want: divergence
}

kernel void reduction_is_no_fence(global int *zeros) {
  local int x;
  if (LID == 0)
    x = 1; // want: data-race
  work_group_any(0);
  zeros[get_global_linear_id()] = x; // want: data-race
}

kernel void shuffle_from_nobody(global int *zeros) {
  zeros[get_global_linear_id()] = sub_group_shuffle_up(1, 1); // want: uninitialized
}
#endif
