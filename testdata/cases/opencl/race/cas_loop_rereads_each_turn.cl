// A compare-and-swap multiply takes each guess with a plain read, through a union.
kernel void cas_loop_rereads_each_turn(global const float *factors, volatile global float *product)
{
    union { uint bits; float value; } old, next;
    do {
        old.value = *product;
        next.value = old.value * factors[get_global_id(0)];
    } while (atomic_cmpxchg((volatile global uint *)product, old.bits, next.bits) != old.bits);
}
