// Classifies samples with a random forest: each node names the next, and leaves lie at any depth.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define FEATURES 16
#define CLASSES 4
#define TREE 65536
typedef struct {
  uint split, children;
} Node;

uint classify(global const Node *tree, global const uint *sample) {
  uint at = 0;
  for (;;) {
    Node node = tree[at];
    uint split = mix32(node.split);
    // Two children lie side by side, somewhere after their parent.
    uint left = at + 1 + mul_hi(mix32(node.children), at + 16);
    bool isLeaf = left + 1 >= TREE || (at > 64 && (split >> 8 & 15) == 0);
    if (isLeaf) return split % CLASSES;
    at = sample[split % FEATURES] * 0x9e3779b1u < split ? left : left + 1;
  }
}

kernel void forest(global const Node *nodes, global const uint *samples, global uchar *classes, int trees) {
  size_t g = get_global_id(0);
  int votes[CLASSES] = {0};
  for (int t = 0; t < trees; t++) votes[classify(nodes + t * TREE, samples + g * FEATURES)]++;
  int winner = 0;
  for (int c = 1; c < CLASSES; c++)
    if (votes[c] > votes[winner]) winner = c;
  classes[g] = winner;
}
