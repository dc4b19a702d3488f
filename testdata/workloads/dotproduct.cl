// A reduction in one launch: the group that finishes last adds up the others' partial sums.
#define GROUP 96
long group_sum(local long *part, long mine) {
  int l = get_local_id(0);
  part[l] = mine;
  for (int n = GROUP; n > 1; n = (n + 1) / 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < n / 2)
      part[l] += part[l + (n + 1) / 2];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return part[0];
}
kernel void dotproduct(global const int *a, global const int *b, volatile global long *partial, global uint *finished,
                       global long *result, int n) {
  local long part[GROUP];
  local int last;
  long sum = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    sum += (long)a[i] * b[i];
  sum = group_sum(part, sum);
  if (get_local_id(0) == 0) {
    partial[get_group_id(0)] = sum;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    last = atomic_inc(finished) == get_num_groups(0) - 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (!last)
    return;
  sum = 0;
  for (int g = get_local_id(0); g < get_num_groups(0); g += GROUP)
    sum += partial[g];
  sum = group_sum(part, sum);
  if (get_local_id(0) == 0)
    *result = sum;
}
