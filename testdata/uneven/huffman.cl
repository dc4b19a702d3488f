// Finds the Huffman code lengths of one block for each work-item: a histogram, a binary heap and a stack,
// all in private arrays.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define SYMBOLS 32
#define BLOCK 96
// An entry is a weight above a node's number.
typedef struct {
  uint entries[SYMBOLS];
  int size;
} Heap;

void push(Heap *heap, uint entry) {
  int at = heap->size++;
  while (at > 0 && heap->entries[(at - 1) / 2] > entry) {
    heap->entries[at] = heap->entries[(at - 1) / 2];
    at = (at - 1) / 2;
  }
  heap->entries[at] = entry;
}

uint pop(Heap *heap) {
  uint top = heap->entries[0], last = heap->entries[--heap->size];
  int at = 0;
  for (int child = 1; child < heap->size; child = 2 * at + 1) {
    if (child + 1 < heap->size && heap->entries[child + 1] < heap->entries[child]) child++;
    if (last <= heap->entries[child]) break;
    heap->entries[at] = heap->entries[child];
    at = child;
  }
  heap->entries[at] = last;
  return top;
}

kernel void huffman(global const uint *text, global uchar *lengths) {
  size_t g = get_global_id(0);
  ushort counts[SYMBOLS] = {0};
  for (int i = 0; i < BLOCK; i++) {
    uint h = mix32(text[g * BLOCK + i]);
    counts[h & h >> 8 & (SYMBOLS - 1)]++;
  }
  Heap heap;
  heap.size = 0;
  for (uint s = 0; s < SYMBOLS; s++)
    if (counts[s]) push(&heap, counts[s] << 8 | s);
  uchar left[SYMBOLS], right[SYMBOLS];
  for (int inner = 0; heap.size > 1; inner++) {
    uint a = pop(&heap), b = pop(&heap);
    left[inner] = a & 255;
    right[inner] = b & 255;
    push(&heap, ((a >> 8) + (b >> 8)) << 8 | (SYMBOLS + inner));
  }
  struct {
    uchar node, depth;
  } stack[SYMBOLS];
  stack[0].node = pop(&heap) & 255;
  stack[0].depth = 0;
  for (int top = 1; top > 0;) {
    top--;
    uchar node = stack[top].node, depth = stack[top].depth;
    if (node < SYMBOLS) {
      lengths[g * SYMBOLS + node] = depth;
      continue;
    }
    stack[top].node = left[node - SYMBOLS];
    stack[top++].depth = depth + 1;
    stack[top].node = right[node - SYMBOLS];
    stack[top++].depth = depth + 1;
  }
}
