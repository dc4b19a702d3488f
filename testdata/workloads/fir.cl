// A fixed-point filter over interleaved stereo samples, with taps in constant memory.
#define TAPS 15
constant short taps[TAPS] = {-120, -310, 0, 905, 2301, 3890, 5120, 5600, 5120, 3890, 2301, 905, 0, -310, -120};
kernel void fir(global const short *in, global short *out) {
  int frame = get_global_id(0);
  for (int channel = 0; channel < 2; channel++) {
    int sum = 1 << 14;
    for (int k = 0; k < TAPS; k++)
      if (frame >= k)
        sum += taps[k] * in[2 * (frame - k) + channel];
    out[2 * frame + channel] = convert_short_sat(sum >> 15);
  }
}
