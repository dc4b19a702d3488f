// A struct is returned and stored whole with one real field unset, beside its padding.
typedef struct { char kind; int count; short spare; } Entry;

static Entry make(int count)
{
    Entry e;
    e.kind = 1;
    e.count = count;
    return e;
}

kernel void struct_field_forgotten(global Entry *dst)
{
    dst[get_global_id(0)] = make(get_global_id(0)); // want: uninitialized
}
