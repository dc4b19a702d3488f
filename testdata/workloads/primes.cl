// Miller-Rabin on 64-bit candidates: wide products, remainders and early exits.
ulong power(ulong base, ulong exponent, ulong modulus) {
  ulong result = 1;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1)
      result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}
bool passes(ulong n, ulong witness) {
  ulong odd = n - 1;
  int twos = 0;
  while (odd % 2 == 0) {
    odd /= 2;
    twos++;
  }
  ulong x = power(witness, odd, n);
  if (x == 1)
    return true;
  for (int i = 0; i < twos; i++) {
    if (x == n - 1)
      return true;
    x = x * x % n;
  }
  return false;
}
kernel void primes(global const ulong *candidates, global char *prime) {
  size_t i = get_global_id(0);
  ulong n = candidates[i];
  prime[i] = passes(n, 2) && passes(n, 7) && passes(n, 61);
}
