// Each work-item sets, reads and updates its own lane of a fresh vector, picked at run time.
kernel void vector_lanes_by_subscript(global int4 *rows)
{
    int g = get_global_id(0), lane = g % 4;
    rows[g / 4][lane] = g;
    int own = rows[g / 4][lane];
    rows[g / 4][lane] += 10 * own;
}
