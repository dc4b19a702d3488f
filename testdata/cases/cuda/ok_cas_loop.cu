// The usual atomic maximum of floats, whose first guess is a plain read.
__global__ void run(int *data)
{
    float *top = (float *)data;
    int old = *data, assumed;
    do {
        assumed = old;
        old = atomicCAS((int *)top, assumed, __float_as_int(fmaxf(__int_as_float(assumed), threadIdx.x * blockIdx.x)));
    } while (old != assumed);
}
