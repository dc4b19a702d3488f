// A 5 by 5 median filter: insertion sort in a private array, at indexes that depend on the data.
kernel void median(global const ushort *image, global ushort *out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1), n = 0;
  ushort window[25];
  for (int v = max(y - 2, 0); v <= min(y + 2, height - 1); v++)
    for (int u = max(x - 2, 0); u <= min(x + 2, width - 1); u++) {
      ushort value = image[v * width + u];
      int at = n++;
      while (at > 0 && window[at - 1] > value) {
        window[at] = window[at - 1];
        at--;
      }
      window[at] = value;
    }
  out[y * width + x] = window[n / 2];
}
