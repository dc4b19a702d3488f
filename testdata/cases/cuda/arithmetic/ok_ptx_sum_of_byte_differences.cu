// The bytes are ff 01 02 02 and 01 00 03 05.
__global__ void run(const unsigned *in, unsigned *out)
{
    asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(*out) : "r"(in[0]), "r"(in[1]), "r"(1000));
}
