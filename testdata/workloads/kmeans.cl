// Assigns each point to its nearest centre. Features are stored column by column.
// kmeans.sim runs kmeans.ll, made by: clang-14 -O2 -target spir64 -cl-std=CL1.2 -cl-kernel-arg-info -S -emit-llvm kmeans.cl
kernel void kmeans(global const float *features, global const float *centres, global int *membership, int points,
                   int clusters, int dimensions) {
  int point = get_global_id(0), nearest = 0;
  if (point >= points)
    return;
  float least = FLT_MAX;
  for (int c = 0; c < clusters; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float delta = (int)features[d * points + point] % 251 - centres[c * dimensions + d];
      distance += delta * delta;
    }
    if (distance < least) {
      least = distance;
      nearest = c;
    }
  }
  membership[point] = nearest;
}
