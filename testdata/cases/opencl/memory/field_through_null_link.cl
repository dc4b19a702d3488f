// A list walk reads a later field of the node after the last.
typedef struct Node { struct Node *next; int weights[8]; int value; } Node;

kernel void field_through_null_link(global int *dst)
{
    Node last = {0, {0}, 2}, first = {&last, {0}, 1};
    Node *n = &first;
    for (int k = 0; k < get_global_id(0); k++)
        n = n->next;
    dst[get_global_id(0)] = n->value; // want: invalid-pointer
}
