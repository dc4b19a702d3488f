// In each loop nothing changes for a long time but a count, which decides in the end.
kernel void count_decides_late(global uint *out)
{
    const uint late = 300000;
    uint first = 0, done = 0;
    while (!done) { // through a variable that a branch sets
        if (++first == late) {
            out[1] = 1;
            done = 1;
        }
    }
    uint second = 0;
    while (out[2] == 0) { // through memory
        if (++second == late)
            out[2] = 2;
    }
    uint third = 0, a = 0, b = 0, c = 0;
    while (a == 0) { // through a chain of iterations
        a = b;
        b = c;
        c = ++third / late;
    }
    uint fourth = 0, state = 0;
    while (state == 0) { // through the length of an inner loop
        fourth++;
        for (uint i = 0; i < fourth / late; i++)
            state += 4;
    }
    out[0] = first + second + third + fourth;
    out[3] = state;
}
