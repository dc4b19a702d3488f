#include "check.h"

kernel void legacy_atomics(global int *zeros) {
  global int *p = zeros + 4 * get_global_linear_id();
  CHECK(atomic_dec(p) == 0 && atomic_max(p, -5) == -1 && atomic_min((global uint *)p, 9) == UINT_MAX);
  CHECK(atomic_sub(p, 2) == 9 && atomic_and(p, 12) == 7 && atomic_or(p, 1) == 4 && atom_xor(p, 6) == 5);
  CHECK(atomic_cmpxchg(p, 2, 8) == 3 && atomic_cmpxchg(p, 3, 8) == 3 && atom_inc(p) == 8 && *p == 9);
  CHECK(atomic_xchg((global float *)p + 1, 1.5f) == 0 && as_float(p[1]) == 1.5f);
  global long *wide = (global long *)p + 1;
  CHECK(atom_add(wide, -1L << 40) == 0 && atom_min(wide, 5) == -1L << 40 && *wide == -1L << 40);
}

kernel void c11_atomics(global int *zeros) {
  global int *p = zeros + 4 * get_global_linear_id();
  global atomic_uint *a = (global atomic_uint *)p;
  atomic_init(a, 7);
  CHECK(atomic_fetch_max(a, UINT_MAX) == 7 && atomic_exchange_explicit(a, 4, memory_order_relaxed) == UINT_MAX);
  uint guess = 3;
  CHECK(!atomic_compare_exchange_strong(a, &guess, 9) && guess == 4);
  CHECK(atomic_compare_exchange_weak_explicit(a, &guess, 9, memory_order_acq_rel, memory_order_acquire, memory_scope_work_group));
  CHECK(guess == 4 && atomic_load(a) == 9);
  global atomic_flag *flag = (global atomic_flag *)p + 1;
  CHECK(!atomic_flag_test_and_set(flag) && atomic_flag_test_and_set(flag));
  atomic_flag_clear(flag);
  CHECK(p[1] == 0);
#ifndef FOR_SPIRV // which exchanges only integers
  global atomic_double *real = (global atomic_double *)p + 1;
  atomic_store(real, NAN);
  double expected = NAN;
  CHECK(atomic_compare_exchange_strong(real, &expected, 2.0) && atomic_load(real) == 2.0);
#endif
}

#ifndef FOR_SPIRV // llvm-spirv stores it back always
kernel void success_leaves_expected_alone(global int *zeros) {
  CHECK(atomic_compare_exchange_strong((global atomic_int *)zeros + 1 + get_global_linear_id(), zeros, 1));
}
#endif

kernel void order_at_run_time(global int *zeros) {
  global atomic_int *ready = (global atomic_int *)zeros + 1;
  if (get_global_linear_id() == 0) {
    zeros[2] = 42;
    atomic_store_explicit(ready, 1, memory_order_release + zeros[0]);
  } else if (atomic_load_explicit(ready, memory_order_acquire + zeros[0]))
    CHECK(zeros[2] == 42);
}

kernel void vectors_in_memory(global int *zeros) {
  float f[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  vstore3(vload3(1, f + 1), 0, f);
  CHECK(f[0] == 4 && f[2] == 6 && f[3] == 3);
  global half *h = (global half *)(zeros + 4 * get_global_linear_id());
  vstorea_half3_rtp((float3)(1.0001f, -1.0001f, 1e9f), 1, h);
  vstore_half_rtz(1e9, 3, h);
  CHECK(all(vloada_half3(1, h) == (float3)(1 + 0x1p-10f, -1, INFINITY)));
  CHECK(vload_half3(1, h).x == 65504 && vload_half(7, h) == 0);
}

kernel void async_copies(global int *zeros) {
  local int3 tile[4];
  local int back[16];
  global int *mine = zeros + 256 * GROUP;
  if (LID < 4)
    tile[LID] = LID + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t e[2] = {async_work_group_strided_copy((global int3 *)mine, tile, 2, 3, 0),
                  async_work_group_copy((global int3 *)mine + 8, tile + 2, 2, 0)};
  wait_group_events(2 + zeros[1023], e);
  CHECK(mine[2] == 1 && mine[4] == 0 && mine[12] == 2 && mine[36] == 4);
  barrier(CLK_GLOBAL_MEM_FENCE);
  e[0] = async_work_group_strided_copy(back, mine, 4, 12, 0);
  async_work_group_copy(back + 4, mine + 32, 1, e[0]);
  wait_group_events(1, e);
  CHECK(back[1] == 2 && back[2] == 0 && back[3] == 4 && back[4] == 3);
}

kernel void generic_pointers(global int *zeros) {
  local int shared;
  int own;
  int *p = LID % 3 == 0 ? (int *)zeros : LID % 3 == 1 ? (int *)&shared : &own;
  CHECK(to_global(p) == (LID % 3 == 0 ? zeros : 0) && to_local(p) == (LID % 3 == 1 ? &shared : 0));
  CHECK(!to_private(p) == (LID % 3 != 2) && !to_private((int *)0));
  CHECK(LID % 3 == 2 || get_fence(p) == (LID % 3 ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE));
}

kernel void unchosen_bits_may_be_undefined(global int *zeros) {
  int unset, two = 2 + zeros[0];
  int2 half_set;
  half_set.x = -two;
  CHECK(bitselect(unset, two, 1 - two) == 2 && select(unset, two, two) == 2 && any(half_set));
  CHECK(shuffle(half_set, (uint2)(unset << 1)).y == -2);
  CHECK(select((int2)(0), (int2)(two), (int2)(unset | INT_MIN)).x == 2);
  float3 direction;
  normalize(direction);
}

kernel void extremes_among_ordinary_lanes(global int *zeros) {
  double scale = LID % 3 == 0 ? 0x1p1000 : LID % 3 == 1 ? 0x1p-1070 : 1;
  CHECK(length((double2)(3, 4) * scale) == 5 * scale && normalize((double2)(3, 4) * scale).y == 0.8);
}

#ifdef BUGS
kernel void init_is_not_atomic(global int *zeros) {
  atomic_init((global atomic_int *)zeros, LID); // want: data-race
}

kernel void scope_too_narrow(global int *zeros) {
  atomic_fetch_add_explicit((global atomic_int *)zeros, 1, memory_order_relaxed, memory_scope_work_group); // want: data-race
}

kernel void vector_past_the_end(global int *zeros) {
  vload3(341, zeros); // want: out-of-bounds
}

kernel void aligned_halves_misaligned(global int *zeros) {
  vloada_half4(0, (global half *)(zeros + 1)); // want: misaligned
}

kernel void copy_of_differing_counts(global int *zeros) {
  local int tile[2];
  event_t e = async_work_group_copy(tile, zeros, 1 + LID % 2, 0); // want: divergence
  wait_group_events(1, &e);
}

kernel void chosen_bits_may_not(global int *zeros) {
  int unset;
  zeros[get_global_linear_id()] = bitselect(0, unset, 16); // want: uninitialized
}
#endif
