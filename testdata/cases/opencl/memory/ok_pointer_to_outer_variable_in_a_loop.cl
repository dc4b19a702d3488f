// The pointer is carried round the inner loop, in which its variable lives on.
kernel void run(global const int *in, global int *out)
{
    for (int i = 0; i < 4; i++) {
        int even = 0, odd = 0, *next = &even;
        for (int k = 0; k <= i; k++) {
            *next += in[k];
            next = next == &even ? &odd : &even;
        }
        out[i] = even - odd + *next * 0;
    }
}
