// A sub-group for each row, with reductions across its lanes. The result holds for any sub-group size.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
float logit(global const float *row, int i) { return fmod(row[i] * 3, 17.0f) * 0.25f; }
kernel void softmax(global const float *in, global float *out, int rows_per_group, int width) {
  for (int r = get_sub_group_id(); r < rows_per_group; r += get_num_sub_groups()) {
    size_t start = (get_group_id(0) * rows_per_group + r) * width;
    int lane = get_sub_group_local_id(), lanes = get_sub_group_size();
    float top = -INFINITY, sum = 0;
    for (int i = lane; i < width; i += lanes)
      top = fmax(top, logit(in + start, i));
    top = sub_group_reduce_max(top);
    for (int i = lane; i < width; i += lanes)
      sum += out[start + i] = exp(logit(in + start, i) - top);
    sum = sub_group_reduce_add(sum);
    for (int i = lane; i < width; i += lanes)
      out[start + i] *= width / sum;
  }
}
