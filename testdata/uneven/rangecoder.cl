// An adaptive binary range coder with an order-1 model: four streams, each a work-item in one long loop.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

// A letter of a text in which few letters are common.
uchar letter(uint word) {
  uint h = mix32(word);
  return 'a' + (h & h >> 8 & 31);
}

kernel void rangecoder(global const uint *text, global ushort *models, global uchar *packed, global uint *sizes, uint length) {
  size_t stream = get_global_id(0);
  global const uint *in = text + stream * length;
  global ushort *model = models + stream * 65536;
  global uchar *out = packed + stream * length;
  uint low = 0, high = UINT_MAX, size = 0;
  uchar previous = 0;
  for (uint i = 0; i < length; i++) {
    uchar symbol = letter(in[i]);
    uint node = 1;
    for (int shift = 7; shift >= 0; shift--) {
      uint bit = symbol >> shift & 1;
      global ushort *chance = model + previous * 256 + node;
      uint middle = low + ((high - low) >> 12) * *chance;
      if (bit) {
        high = middle;
        *chance += (4096 - *chance) >> 5;
      } else {
        low = middle + 1;
        *chance -= *chance >> 5;
      }
      node = 2 * node + bit;
      while ((low ^ high) >> 24 == 0) {
        if (size < length) out[size] = high >> 24;
        size++;
        low <<= 8;
        high = high << 8 | 255;
      }
    }
    previous = symbol;
  }
  sizes[stream] = size;
}
