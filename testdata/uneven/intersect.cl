// Answers two-word queries by merging sorted lists of documents. The lists' lengths follow Zipf's law,
// so a few queries take a thousand times as long as most.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define DOCUMENTS 131072
typedef struct {
  global const uint *postings;
  uint length, gap, at;
} Cursor;

Cursor lookUp(global const uint *postings, uint word) {
  uint rank = 1 + mix32(word) % 4096;
  Cursor c = {postings, DOCUMENTS / (4 * rank), 4 * rank, 0};
  return c;
}

// A list has one document in each stretch of its gap.
uint document(const Cursor *c) {
  uint posting = c->postings[c->at];
  return posting * c->gap + mul_hi((posting + c->gap) * 0x9e3779b1u, c->gap);
}

kernel void intersect(global const uint2 *queries, global const uint *postings, global uint2 *answers) {
  size_t g = get_global_id(0);
  Cursor a = lookUp(postings, queries[g].x), b = lookUp(postings, queries[g].y);
  uint hits = 0, newest = 0;
  while (a.at < a.length && b.at < b.length) {
    uint x = document(&a), y = document(&b);
    if (x < y) {
      a.at++;
    } else if (y < x) {
      b.at++;
    } else {
      hits++;
      newest = x;
      a.at++;
      b.at++;
    }
  }
  answers[g] = (uint2)(hits, newest);
}
