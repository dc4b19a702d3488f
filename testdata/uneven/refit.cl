// Refits a bounding volume hierarchy from its leaves up. A counter in each node tells the child that
// arrives second to merge both boxes and climb on.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

typedef struct {
  float low[3], high[3];
} Box;

// Node 1 is the root, node n has the children 2n and 2n + 1, and the leaves come last.
kernel void refit(global const uint *spheres, volatile global Box *boxes, volatile global uint *arrivals) {
  uint g = get_global_id(0), node = get_global_size(0) + g;
  uint h = mix32(spheres[g]);
  float radius = 1 + (h >> 30);
  for (int axis = 0; axis < 3; axis++) {
    float centre = (h >> 10 * axis & 1023) + (g >> 4 * axis);
    boxes[node].low[axis] = centre - radius;
    boxes[node].high[axis] = centre + radius;
  }
  for (node /= 2; node; node /= 2) {
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (atomic_inc(arrivals + node) == 0) return;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    for (int axis = 0; axis < 3; axis++) {
      boxes[node].low[axis] = fmin(boxes[2 * node].low[axis], boxes[2 * node + 1].low[axis]);
      boxes[node].high[axis] = fmax(boxes[2 * node].high[axis], boxes[2 * node + 1].high[axis]);
    }
  }
}
