// A debugging printf shows a sum that has not been started.
kernel void printed_before_set(global const int *src)
{
    int sum;
    sum += src[0];
    printf("sum %d\n", sum); // want: uninitialized
}
