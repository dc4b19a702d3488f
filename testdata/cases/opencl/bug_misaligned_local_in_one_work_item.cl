// A local array of float follows three more floats, and one work-item uses it as a long.
kernel void run(global float *out)
{
    local float head[3];
    local float tile[4];
    head[0] = 1;
    tile[0] = 2;
    local long *wide = (local long *)tile;
    for (int i = 0; i < 4; i++)
        *wide = i; // want: misaligned
    *out = head[0] + tile[0];
}
