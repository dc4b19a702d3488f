// A subscript passes the end of a union's short member, though the union has room.
kernel void union_member_shorter_than_union(global const uint *src, global int *dst)
{
    union { uint words[2]; uchar bytes[4]; } u = {{src[0], src[1]}};
    dst[get_global_id(0)] = u.bytes[get_global_id(0)]; // want: out-of-bounds
}
