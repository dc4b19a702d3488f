// A variable declared in a loop's body does not keep the previous turn's value.
kernel void loop_variable_fresh_each_turn(global const int *src, global int *dst)
{
    for (int k = 0; k < 2; k++) {
        int carried;
        if (k == 0)
            carried = src[0];
        dst[k] = carried; // want: uninitialized
    }
}
