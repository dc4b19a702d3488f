// One step of Gaussian elimination, in place in one large matrix: all read the pivot's row and column.
#pragma OPENCL FP_CONTRACT OFF // the terms nearly cancel, so fusing them would change the results
kernel void eliminate(global float *a, int n, int pivot) {
  int column = pivot + 1 + get_global_id(0), row = pivot + 1 + get_global_id(1);
  if (row < n && column < n)
    a[row * n + column] += a[row * n + pivot] / a[pivot * n + pivot] * -a[pivot * n + column];
}
