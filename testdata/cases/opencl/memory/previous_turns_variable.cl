// Each turn of a loop reads the previous turn's variable through a pointer.
kernel void previous_turns_variable(global const int *src, global int *dst)
{
    int start = 0;
    int *previous = &start;
    for (int k = 0; k < 3; k++) {
        dst[k] = src[k] - *previous; // want: invalid-pointer
        int current = src[k];
        previous = &current;
    }
}
