// One lane is stored in a vector that lies past its member array.
typedef struct { float4 rows[2]; float4 offset; } Transform;

kernel void lane_of_vector_past_member(global Transform *t)
{
    t->rows[get_global_id(0)].y = 1; // want: out-of-bounds
}
