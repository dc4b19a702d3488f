// A pointer to a member is moved back to its struct.
typedef struct { int key; int payload[2]; } Entry;

static global const Entry *owner(global const int *payload)
{
    return (global const Entry *)((global const char *)payload - sizeof(int));
}

kernel void container_from_member_pointer(global const Entry *entries, global int *dst)
{
    dst[get_global_id(0)] = owner(entries[get_global_id(0)].payload)->key;
}
