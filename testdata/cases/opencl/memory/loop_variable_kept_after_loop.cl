// The best candidate is remembered by address, though it lives only in the loop's body.
kernel void loop_variable_kept_after_loop(global const int *src, global int *dst)
{
    int none[2] = {0, 0}, top = -1;
    int *best = none;
    for (int k = 0; k < 4; k++) {
        int candidate[2] = {src[k], k};
        if (candidate[0] > top) {
            top = candidate[0];
            best = candidate;
        }
    }
    dst[get_global_id(0)] = best[1]; // want: invalid-pointer
}
