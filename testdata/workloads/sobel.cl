// Edge detection on bytes: clamped borders, groups of 20 by 12, a fresh output.
int pixel(global const uchar *image, int x, int y, int width, int height) {
  return image[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}
kernel void sobel(global const uchar *image, global uchar *edges, int width, int height) {
  const int across[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  int gx = 0, gy = 0;
  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++) {
      int p = pixel(image, x + i, y + j, width, height);
      gx += across[j + 1][i + 1] * p;
      gy += across[i + 1][j + 1] * p;
    }
  edges[y * width + x] = convert_uchar_sat((abs(gx) + abs(gy)) / 4);
}
