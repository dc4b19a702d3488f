// Each field of a padded struct has its own writer.
typedef struct { char tag; short count; int total; } Summary;

kernel void struct_fields_owned_separately(global Summary *summary)
{
    switch (get_global_id(0)) {
    case 0: summary->tag = 1; break;
    case 1: summary->count = 2; break;
    default: summary->total = 3;
    }
}
