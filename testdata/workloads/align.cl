// Edit distances between a query and many reads, a row of the table in private memory.
#define LENGTH 24
kernel void align(global const char *reads, constant char *query, global short *distances) {
  global const char *read = reads + get_global_id(0) * LENGTH;
  short row[LENGTH + 1];
  for (int j = 0; j <= LENGTH; j++)
    row[j] = j;
  for (int i = 1; i <= LENGTH; i++) {
    short diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= LENGTH; j++) {
      short best = diagonal + ((read[i - 1] & 3) != query[j - 1]);
      diagonal = row[j];
      if (row[j] + 1 < best)
        best = row[j] + 1;
      if (row[j - 1] + 1 < best)
        best = row[j - 1] + 1;
      row[j] = best;
    }
  }
  distances[get_global_id(0)] = row[LENGTH];
}
