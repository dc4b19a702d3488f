// Shuffles, swizzles and bitselect take only the lanes and bits that were set.
kernel void shuffle_picks_set_lanes(global const int *src, global int4 *dst)
{
    int4 v;
    v.xz = (int2)(src[0], src[1]);
    dst[0] = shuffle(v, (uint4)(2, 0, 0, 2));
    dst[1] = (v * 2).xxzz;
    dst[2] = bitselect(v, (int4)(7), (int4)(0, -1, 0, -1));
}
