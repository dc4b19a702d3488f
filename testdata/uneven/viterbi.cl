// Decodes a four-state convolutional code from soft bits: a group of four for each frame, a barrier for
// each step, and one work-item to trace the path back.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define STATES 4
#define STEPS 64
// The distance between a pair of soft bits and what the encoder sends for three input bits.
ushort branchCost(uchar2 soft, uint bits) {
  uchar first = popcount(bits & 7) & 1 ? 255 - soft.x : soft.x;
  uchar second = popcount(bits & 5) & 1 ? 255 - soft.y : soft.y;
  return first + second;
}

kernel void viterbi(global const uint *received, global ulong *messages) {
  local ushort metrics[2][STATES];
  local uchar survivors[STEPS][STATES];
  uint state = get_local_id(0);
  global const uint *frame = received + get_group_id(0) * STEPS;
  metrics[0][state] = state ? 1024 : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 0; step < STEPS; step++) {
    uchar2 soft = as_uchar4(mix32(frame[step])).xy;
    uint even = state >> 1, odd = even + STATES / 2;
    ushort a = metrics[step & 1][even] + branchCost(soft, state);
    ushort b = metrics[step & 1][odd] + branchCost(soft, state + STATES);
    metrics[~step & 1][state] = min(a, b);
    survivors[step][state] = b < a ? odd : even;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (state == 0) {
    uint at = 0;
    for (uint s = 1; s < STATES; s++)
      if (metrics[0][s] < metrics[0][at]) at = s;
    ulong message = 0;
    for (int step = STEPS - 1; step >= 0; step--) {
      message |= (ulong)(at & 1) << step;
      at = survivors[step][at];
    }
    messages[get_group_id(0)] = message;
  }
}
