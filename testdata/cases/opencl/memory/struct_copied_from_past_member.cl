// A whole struct is copied from one past the end of a member array.
typedef struct { int x, y; } Point;
typedef struct { Point path[2]; Point goal; } Route;

kernel void struct_copied_from_past_member(global const Route *route, global Point *dst)
{
    dst[get_global_id(0)] = route->path[get_global_id(0)]; // want: out-of-bounds
}
