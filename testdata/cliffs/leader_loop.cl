// One work-item of each group scans a row.
kernel void k(global uint *rows, uint n) {
  global uint *row = rows + get_group_id(0) * n;
  if (get_local_id(0) == 0)
    for (uint i = 1; i < n; i++) row[i] += row[i - 1];
}
