// The SHA-256 compression of one block for each work-item. The round keys are an argument.
// sha256.sim runs sha256.ll, made by: clang-14 -O2 -target spir64 -cl-std=CL1.2 -cl-kernel-arg-info -S -emit-llvm sha256.cl
#define ROR(v, n) ((v) >> (n) | (v) << (32 - (n)))
kernel void sha256(global const uint *blocks, constant uint *round_keys, global uint *digests) {
  size_t id = get_global_id(0);
  uint w[64], h[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  for (int i = 0; i < 16; i++)
    w[i] = blocks[16 * id + i];
  for (int i = 16; i < 64; i++)
    w[i] = w[i - 16] + (ROR(w[i - 15], 7) ^ ROR(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
           (ROR(w[i - 2], 17) ^ ROR(w[i - 2], 19) ^ w[i - 2] >> 10);
  uint a = h[0], b = h[1], c = h[2], d = h[3], e = h[4], f = h[5], g = h[6], k = h[7];
  for (int i = 0; i < 64; i++) {
    uint t1 = k + (ROR(e, 6) ^ ROR(e, 11) ^ ROR(e, 25)) + ((e & f) ^ (~e & g)) + round_keys[i] + w[i];
    uint t2 = (ROR(a, 2) ^ ROR(a, 13) ^ ROR(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    k = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  uint state[8] = {a, b, c, d, e, f, g, k};
  for (int i = 0; i < 8; i++)
    digests[8 * id + i] = h[i] + state[i];
}
