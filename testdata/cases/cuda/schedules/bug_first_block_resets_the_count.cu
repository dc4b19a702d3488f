// The others may still be drawing.
__global__ void run(unsigned *count)
{
    if (atomicAdd(count, 1) == 2) // want: data-race
        *count = 100; // want: data-race
}
